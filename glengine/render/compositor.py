"""Carries out an order: runs in their blend modes, and layers for masks, filters and groups."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.boxes import Box, is_empty, overlap, size_of, union, widened
from glengine.core.color import Color
from glengine.core.compositing import NEEDS_BACKDROP
from glengine.display.draw_list import DrawList
from glengine.display.effects import Effects, lineage
from glengine.display.extents import EVERYWHERE, Extents
from glengine.display.order import NORMAL, Item, Layer, Order, Run
from glengine.display.store import Store
from glengine.filters.base import Filter
from glengine.filters.colors import ColorMatrix
from glengine.gpu import blending
from glengine.gpu.blending import Route
from glengine.gpu.programs import as_mat3x2
from glengine.gpu.stats import Stats
from glengine.render.filter_kit import UNITS, FilterKit
from glengine.render.sprite_pass import SpritePass
from glengine.render.surfaces import Picture, Surface, on_grid
from glengine.render.waves import copies_for, in_waves

_INK_MARGIN = 2  # Pixels. A glyph's edge fades past its box, and its baseline moves to a pixel.
_LARGEST_LAYER = 8192


class Compositor:
    """Draws one order once. `space` arguments take the view to the grid of the surfaces."""

    def __init__(
        self,
        sprites: SpritePass,
        kit: FilterKit,
        store: Store,
        draw_list: DrawList,
        order: Order,
        stats: Stats,
    ) -> None:
        self._sprites, self._kit, self._bench = sprites, kit, sprites.supply.bench
        self._store, self._draw_list, self._order, self._stats = store, draw_list, order, stats
        self._extents = Extents(store, order, draw_list.placed, draw_list.moment)
        self._reaches: dict[tuple[int, int, Affine], Box] = {}
        self._background: tuple[int, Color] | None = None

    def draw(
        self, target: Surface, clip: Box, space: Affine, background: tuple[int, Color] | None = None
    ) -> None:
        """`background` has the key of a stage that has filters, and the colour to put under it."""
        self._background = background
        with self._bench:
            self._draw_items(self._order.items, target, clip, space)

    def _draw_items(
        self, items: list[Item], target: Surface, clip: Box, space: Affine, faded: bool = True
    ) -> None:
        for item in _merged(self._without_idle_layers(items)):
            if isinstance(item, Layer):
                self._draw_layer(item, target, clip, space)
            elif item.mode in NEEDS_BACKDROP and item.of_emitters:
                self._blend_emitters(item, target, clip, space)
            elif item.mode in NEEDS_BACKDROP:
                self._draw_on_backdrop(item, target, clip, space)
            else:
                self._aim(target, clip)
                self._sprites.draw_run(item, target, space, blending.ROUTES[item.mode], faded)

    def _without_idle_layers(self, items: list[Item]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Run):
                yield item
            elif (inner := self._unwrapped(item)) and self._store.effects[item.key].mask is None:
                yield from self._without_idle_layers(inner)
            else:
                yield item

    def _unwrapped(self, layer: Layer) -> list[Item] | None:
        """What to draw straight on the target, if a layer would make no difference."""
        effects = self._store.effects[layer.key]
        if not effects.isolates:
            return layer.items
        if self._is_stage(layer) or not all(each._is_idle for each in effects.filters):
            return None
        if layer.key >= 0:
            return [item._replace(mode=layer.mode) for item in layer.items]
        is_same = layer.is_plain and layer.mode == NORMAL and self._opacity(layer) == 1
        return layer.items if is_same else None

    # Modes that read the backdrop

    def _draw_on_backdrop(self, run: Run, target: Surface, clip: Box, space: Affine) -> None:
        edges = self._extents.quads_of(run)
        boxes = _clipped_on_grid(edges, space, clip)
        seen = boxes[(boxes[:, :2] < boxes[:, 2:]).all(axis=1)]
        if not len(seen):
            return
        whole = (*seen[:, :2].min(axis=0).tolist(), *seen[:, 2:].max(axis=0).tolist())
        backdrop, route = self._take(whole), blending.through_backdrop(run.mode)
        for start, stop in in_waves(edges):
            if copies := copies_for(boxes[start:stop]):
                self._copy(target, backdrop, copies)
                self._aim(target, clip)
                shift = self._bind_backdrop(target, backdrop)
                self._sprites.draw_run(run, target, space, route, True, (start, stop), shift)
        self._give_back(backdrop)

    def _blend_emitters(self, run: Run, target: Surface, clip: Box, space: Affine) -> None:
        """Particles overlap too much to be drawn in waves, so each emitter is flattened."""
        for place in range(run.first, run.first + run.length):
            one = run._replace(first=place, length=1, mode=NORMAL)
            box = overlap(clip, on_grid(self._extents.around(one), space, _INK_MARGIN))
            if not is_empty(box):
                content = self._take(box, Color(0, 0, 0, 0))
                self._draw_items([one], content, box, space)
                self._blend(_picture(content, box), box, target, box, run.mode, 1.0)
                self._give_back(content)

    def _bind_backdrop(self, target: Surface, backdrop: Surface) -> dict[str, object]:
        self._bench.device.bind(UNITS["backdrop"], backdrop.texture)
        return {"backdrop": UNITS["backdrop"], "backdrop_shift": _shift(target, backdrop)}

    # Masks

    def _draw_layer(self, layer: Layer, target: Surface, clip: Box, space: Affine) -> None:
        effects = self._store.effects[layer.key]
        if effects.mask is None:
            self._draw_unmasked(layer, target, clip, space)
            return
        if not effects.invert_mask:
            clip = overlap(clip, self._mask_reach(layer, effects, space))
        sides = self._mask_sides(layer, effects.mask, space) if layer.mask is None else None
        if sides is not None and _is_upright(sides) and not effects.invert_mask:
            if not is_empty(clip):
                self._draw_unmasked(layer, target, clip, space)
            return
        box = overlap(clip, self._unmasked_reach(layer, space))
        if is_empty(box):
            return
        # Starting from a copy of the backdrop lets what is inside blend with it as usual.
        plain = layer.mode == NORMAL and (layer.is_plain or effects.isolates)
        content = self._take(box, Color(0, 0, 0, 0) if plain else None)
        if not plain:
            self._copy(target, content, [box])
        self._draw_unmasked(layer, content, box, space)
        uniforms: dict[str, object] = {"inverted": effects.invert_mask}
        route, mask = blending.NORMAL if plain else blending.REPLACE, None
        if sides is None:
            mask = self._take(box, Color(0, 0, 0, 0))
            self._draw_items(layer.mask or [], mask, box, self._mask_space(layer, effects, space))
            self._bench.device.bind(UNITS["mask"], mask.texture)
        else:
            uniforms |= _box_uniforms(sides, box)
        through = "THROUGH_BOX" if mask is None else "THROUGH_LAYER"
        self._put(_picture(content, box), box, target, box, route, 1.0, uniforms, through)
        self._give_back(content, mask)

    def _mask_sides(self, layer: Layer, mask: Any, space: Affine) -> Affine:
        """Where a rectangle's sides and corner lie on the grid."""
        x, y, width, height = mask
        own = Affine(width + 0j, height * 1j, complex(x, y))
        return space.after(self._extents.world_of(layer.key)).after(own)

    def _mask_space(self, layer: Layer, effects: Effects, space: Affine) -> Affine:
        """A mask that is not beneath the root was given a world as if it were a root itself."""
        mask, draw_list = effects.mask_node, self._draw_list
        assert mask is not None
        if any(id(above) == draw_list.root_id for above in lineage(mask)):
            return space
        space = space.after(self._extents.world_of(layer.key))
        if mask._tree_parent is not None and (host := effects.node()._tree_world()).determinant:
            space = space.after(host.inverse()).after(mask._tree_parent._tree_world())
        return space.after(Affine(origin=draw_list.placed.centre))

    def _mask_reach(self, layer: Layer, effects: Effects, space: Affine) -> Box:
        if layer.mask is not None:
            return self._reach(layer.mask, self._mask_space(layer, effects, space))
        sides = self._mask_sides(layer, effects.mask, space)
        if not _is_upright(sides):
            return on_grid((0, 0, 1, 1), sides, 1)
        left, low, width, height = sides.box(0j, 1 + 1j)
        edges = left, low, left + width, low + height
        x0, y0, x1, y1 = (round(min(max(edge, -1e8), 1e8) + 1e-3) for edge in edges)
        return x0, y0, x1, y1  # The pixels whose centres are inside.

    # Isolated layers

    def _draw_unmasked(self, layer: Layer, target: Surface, clip: Box, space: Affine) -> None:
        if (items := self._unwrapped(layer)) is not None:
            self._draw_items(items, target, clip, space)
            return
        filters = [each for each in self._store.effects[layer.key].filters if not each._is_idle]
        if self._recolor_sprite(layer, filters, target, clip, space):
            return
        opacity = self._opacity(layer)
        units = space.after(self._extents.parent_world_of(layer.key))
        if not opacity or not units.determinant:
            return
        if self._background is not None and self._is_stage(layer):
            box, inner, color = clip, clip, self._background[1]
        else:
            margin = min(self._margin(layer, space), (_LARGEST_LAYER - max(size_of(clip))) // 2)
            inner, color = self._reach(layer.items, space), Color(0, 0, 0, 0)
            box = overlap(widened(inner, margin), widened(clip, max(margin, 0)))
            reached = box if filters else self._tight_reach(layer, space)
            if is_empty(clip := overlap(overlap(box, clip), reached)):
                return
        content = self._take(box, color)
        self._draw_items(layer.items, content, box, space, faded=layer.key < 0)
        picture = _picture(content, box)
        if filters:
            origin = space.apply(self._extents.world_of(layer.key).origin) - complex(*box[:2])
            into_pixel = Affine(units.x_axis, units.y_axis, origin)
            given = self._given_uniforms(layer, box, into_pixel, space, inner)
            frames = self._sprites.frames
            picture = self._kit.apply(filters, picture, into_pixel, given, frames, self._stats)
        self._blend(picture, box, target, clip, layer.mode, opacity)
        self._bench.give_back(picture.texture)

    def _recolor_sprite(
        self, layer: Layer, filters: list[Filter], target: Surface, clip: Box, space: Affine
    ) -> bool:
        """A hit flash is on one quad, and so needs no layer. Return whether this is such a case."""
        if layer.key < 0 or len(filters) != 1 or layer.mode in NEEDS_BACKDROP:
            return False
        (only,), (run,), (factors, switches) = filters, layer.items, blending.ROUTES[layer.mode]
        if not (isinstance(only, ColorMatrix) and isinstance(run, Run)):
            return False
        self._aim(target, clip)
        route = Route(factors, switches | {"RECOLORED"})
        self._sprites.draw_run(run, target, space, route, extra=only._as_uniforms())
        return True

    def _blend(
        self, picture: Picture, box: Box, target: Surface, clip: Box, mode: str, opacity: float
    ) -> None:
        if mode not in NEEDS_BACKDROP:
            self._put(picture, box, target, clip, blending.ROUTES[mode], opacity, {})
            return
        backdrop = self._take(clip)
        self._copy(target, backdrop, [clip])
        uniforms = self._bind_backdrop(target, backdrop)
        self._put(picture, box, target, clip, blending.through_backdrop(mode), opacity, uniforms)
        self._give_back(backdrop)

    def _given_uniforms(
        self, layer: Layer, box: Box, into_pixel: Affine, space: Affine, inner: Box
    ) -> dict[str, object]:
        if not self._is_stage(layer):
            inner = self._tight_reach(layer, space)
        corner = complex(inner[0] - box[0], inner[1] - box[1])
        step, seconds, lag = self._draw_list.moment
        bounds = into_pixel.inverse().box(corner, complex(*size_of(inner)))
        return {"time": (step - lag) * seconds, "bounds": tuple(bounds)}

    def _is_stage(self, layer: Layer) -> bool:
        return self._background is not None and layer.key == self._background[0]

    def _opacity(self, layer: Layer) -> float:
        if layer.key == self._order.baked_key:
            return 1.0
        return self._extents.opacity_of(layer.key, layer.inherits)

    # How far things reach

    def _reach(self, items: list[Item], space: Affine, margin: int = _INK_MARGIN) -> Box:
        key = id(items), margin, space
        if (box := self._reaches.get(key)) is None:
            box = 0, 0, 0, 0
            for item in items:
                if isinstance(item, Run):
                    box = union(box, on_grid(self._extents.around(item), space, margin))
                    continue
                effects, inner = self._store.effects[item.key], self._unmasked_reach(item, space)
                if effects.mask is not None and not effects.invert_mask:
                    inner = overlap(inner, self._mask_reach(item, effects, space))
                box = union(box, inner)
            self._reaches[key] = box
        return box

    def _tight_reach(self, layer: Layer, space: Affine) -> Box:
        return self._reach(layer.items, space, 0)

    def _unmasked_reach(self, layer: Layer, space: Affine) -> Box:
        if self._is_stage(layer):
            return on_grid(EVERYWHERE, space)
        return widened(self._reach(layer.items, space), self._margin(layer, space))

    def _margin(self, layer: Layer, space: Affine) -> int:
        if not (padding := self._store.effects[layer.key].padding):
            return 0
        across, down, _ = space.after(self._extents.parent_world_of(layer.key))
        return int(min(padding * max(abs(across), abs(down)), _LARGEST_LAYER)) + 1

    # Surfaces

    def _aim(self, target: Surface, clip: Box) -> None:
        self._bench.draw_into(target.texture, target.area(clip), viewport=target.viewport)

    def _take(self, box: Box, color: Color | None = None) -> Surface:
        width, height = size_of(box)
        texture = self._bench.take(width, height)
        if color is not None:
            self._bench.draw_into(texture, (0, 0, width, height), color.premultiplied())
            self._stats.layer_pixels += width * height
        return Surface.over(texture, box)

    def _give_back(self, *surfaces: Surface | None) -> None:
        for surface in surfaces:
            if surface is not None and surface.texture is not None:
                self._bench.give_back(surface.texture)

    def _copy(self, source: Surface, target: Surface, boxes: list[Box]) -> None:
        assert target.texture is not None
        areas = [source.area(box) for box in boxes]
        self._bench.blit(source.texture, target.texture, areas, _shift(source, target))
        self._stats.layer_pixels += sum(width * height for _, _, width, height in areas)

    def _put(
        self,
        picture: Picture,
        box: Box,
        target: Surface,
        clip: Box,
        route: Route,
        opacity: float,
        uniforms: Mapping[str, object],
        *switches: str,
    ) -> None:
        """Draw a picture that covers `box`."""
        device = self._bench.device
        self._aim(target, clip)
        device.bind(UNITS["layer"], picture.texture)
        device.gl.BlendFuncSeparate(*route.factors)
        program = self._sprites.supply.programs.get("layer", route.switches.union(switches), UNITS)
        shift = target.corner[0] - box[0], target.corner[1] - box[1]
        values = {"layer_view": picture.view, "layer_shift": shift, "opacity": opacity}
        program.set({**values, "inverted": False, **uniforms})
        program.cover(self._stats)


def _merged(items: Iterator[Item]) -> Iterator[Item]:
    """Runs that only an idle layer kept apart become one."""
    last = None
    for item in items:
        if last is not None:
            joins = isinstance(item, Run) and item.first == last.first + last.length
            if joins and not last.batch_row and item[2:] == last[2:]:
                last = last._replace(length=last.length + item[1])
                continue
            yield last
        last = item if isinstance(item, Run) else None
        if last is None:
            yield item
    if last is not None:
        yield last


def _picture(surface: Surface, box: Box) -> Picture:
    assert surface.texture is not None
    return Picture(surface.texture, *size_of(box))


def _shift(source: Surface, target: Surface) -> tuple[int, int]:
    """What to add to a pixel of one to get the same pixel of the other."""
    return source.corner[0] - target.corner[0], source.corner[1] - target.corner[1]


def _is_upright(sides: Affine) -> bool:
    across, down, _ = sides
    return bool(min(abs(across.imag) + abs(down.real), abs(across.real) + abs(down.imag)) < 0.01)


def _box_uniforms(sides: Affine, box: Box) -> dict[str, object]:
    area = abs(sides.determinant)
    if not area:
        return {"box_size": (0, 0)}
    size = area / abs(sides.y_axis), area / abs(sides.x_axis)
    into_box = Affine(size[0] + 0j, size[1] * 1j).after(sides.inverse())
    return {
        "into_box": as_mat3x2(into_box.after(Affine(origin=complex(*box[:2])))),
        "box_size": size,
    }


def _clipped_on_grid(edges: NDArray[Any], space: Affine, clip: Box) -> NDArray[np.intp]:
    """As `on_grid`, for many."""
    corners = np.ascontiguousarray(edges).view(complex)
    found = space.box(corners[:, 0], corners[:, 1] - corners[:, 0])
    boxes = np.array([found.x, found.y, found.right, found.bottom]).T
    boxes += np.repeat([-_INK_MARGIN, _INK_MARGIN + 1], 2)
    boxes[edges[:, 0] > edges[:, 2]] = 0
    clipped: NDArray[np.intp] = boxes.clip(clip[:2] * 2, clip[2:] * 2).astype(np.intp)
    return clipped

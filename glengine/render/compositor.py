"""Carries out an order: runs in their blend modes, and layers for masks, filters and groups."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from glengine.core.affine import Affine
from glengine.core.boxes import Box, is_empty, overlap, size_of, widened
from glengine.core.color import Color
from glengine.core.compositing import NEEDS_BACKDROP
from glengine.display.bundles import Bundle
from glengine.display.draw_list import DrawList
from glengine.display.extents import Extents
from glengine.display.node import Node
from glengine.display.order import Item, Layer, Order
from glengine.display.segments import NORMAL, Run
from glengine.filters.base import Filter
from glengine.gpu import blending
from glengine.gpu.blending import Route
from glengine.gpu.programs import as_mat3x2
from glengine.gpu.stats import Stats
from glengine.render.bundle_pass import BundlePass
from glengine.render.filter_kit import Cells, FilterKit
from glengine.render.reaches import Reaches
from glengine.render.sprite_pass import SpritePass
from glengine.render.surfaces import (
    UNITS,
    Picture,
    Surface,
    into_sides,
    is_upright,
    most_offscreen,
    on_grid,
)
from glengine.render.waves import in_waves


class Compositor:
    """Draws one order once. `space` arguments take the view to the grid of the surfaces."""

    def __init__(
        self,
        sprites: SpritePass,
        kit: FilterKit,
        root: Node,
        draw_list: DrawList,
        order: Order,
        stats: Stats,
        stage: tuple[int, Color] | None,
    ) -> None:
        """`stage` has the key of a stage that has filters, and the colour to put under it."""
        store = root._store_table.store
        self._sprites, self._kit, self._bench = sprites, kit, sprites.supply.bench
        self._store, self._draw_list, self._order, self._stats = store, draw_list, order, stats
        self._extents = Extents(store, order, draw_list.placed, draw_list.moment)
        self._stage_key = None if stage is None else stage[0]
        self._background = None if stage is None else stage[1]
        self._reaches = Reaches(root, draw_list, order, self._extents, self._stage_key)

    def draw(self, target: Surface, clip: Box, space: Affine) -> None:
        step, seconds, lag = self._draw_list.moment
        self._kit.begin((step - lag) * seconds, self._sprites.frames, self._stats)
        with self._bench:
            self._draw_items(self._order.items, target, clip, space)

    def _draw_items(
        self, items: list[Item], target: Surface, clip: Box, space: Affine, faded: bool = True
    ) -> None:
        passes: dict[Bundle, BundlePass] = {}
        for item in _merged(self._without_idle_layers(items)):
            if isinstance(item, Layer):
                self._draw_layer(item, target, clip, space)
            elif item.bundle is not None:
                if item.bundle not in passes:
                    layout = self._reaches.layout(item.bundle, space)
                    tools = self._order, self._sprites, self._kit, self._stats
                    passes[item.bundle] = BundlePass(layout, *tools, target, clip)
                passes[item.bundle].draw(item)
            elif item.mode in NEEDS_BACKDROP and item.of_emitters:
                self._blend_emitters(item, target, clip, space)
            elif item.mode in NEEDS_BACKDROP:
                self._draw_on_backdrop(item, target, clip, space)
            else:
                self._aim(target, clip)
                self._sprites.draw_run(item, target, space, blending.ROUTES[item.mode], faded)
        for each in passes.values():
            each.finish()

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
        if effects.active_filters:
            return None
        if layer.key >= 0:
            return [item._replace(mode=layer.mode) for item in layer.items]
        is_same = layer.is_plain and layer.mode == NORMAL and self._opacity(layer) == 1
        return layer.items if is_same else None

    # Modes that read the backdrop

    def _draw_on_backdrop(self, run: Run, target: Surface, clip: Box, space: Affine) -> None:
        waves = in_waves(self._extents.quads_of(run), space, clip, target.corner)
        if not waves:
            return
        backdrop, route = self._take(clip), blending.through_backdrop(run.mode)
        uniforms, shift = self._bind_backdrop(target, backdrop), _shift(target, backdrop)
        for start, stop, copies, pixels in waves:
            self._bench.blit(target.texture, _picture(backdrop).texture, copies, shift)
            self._stats.layer_pixels += pixels
            self._aim(target, clip)
            self._sprites.draw_run(run, target, space, route, True, (start, stop), uniforms)
        self._give_back(backdrop)

    def _blend_emitters(self, run: Run, target: Surface, clip: Box, space: Affine) -> None:
        """Particles overlap too much to be drawn in waves, so each emitter is flattened."""
        for place in range(run.first, run.first + run.length):
            one = run._replace(first=place, length=1, mode=NORMAL)
            box = overlap(clip, on_grid(self._extents.around(one), space))
            if not is_empty(box):
                content = self._take(box, Color(0, 0, 0, 0))
                self._draw_items([one], content, box, space)
                self._blend(_picture(content), box, target, box, run.mode, 1.0)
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
            clip = overlap(clip, self._reaches.of_mask(layer, space))
        sides = self._reaches.mask_sides(layer, space) if layer.mask is None else None
        if sides is not None and is_upright(sides) and not effects.invert_mask:
            if not is_empty(clip):
                self._draw_unmasked(layer, target, clip, space)
            return
        box = overlap(clip, self._reaches.unmasked(layer, space))
        if is_empty(box):
            return
        # Starting from a copy of the backdrop lets what is inside blend with it as usual.
        plain = layer.mode == NORMAL and (layer.is_plain or effects.isolates)
        content = self._take(box, Color(0, 0, 0, 0) if plain else None)
        if not plain:
            self._copy(target, content, box)
        self._draw_unmasked(layer, content, box, space)
        uniforms: dict[str, object] = {"inverted": effects.invert_mask}
        route, mask = blending.NORMAL if plain else blending.REPLACE, None
        if sides is None:
            mask = self._take(box, Color(0, 0, 0, 0))
            self._draw_items(layer.mask or [], mask, box, self._reaches.mask_space(layer, space))
            self._bench.device.bind(UNITS["mask"], mask.texture)
        else:
            uniforms |= _box_uniforms(sides, box)
        through = "THROUGH_BOX" if mask is None else "THROUGH_LAYER"
        self._put(_picture(content), box, target, box, route, 1.0, uniforms, through)
        self._give_back(content, mask)

    # Isolated layers

    def _draw_unmasked(self, layer: Layer, target: Surface, clip: Box, space: Affine) -> None:
        if (items := self._unwrapped(layer)) is not None:
            self._draw_items(items, target, clip, space)
            return
        filters = self._store.effects[layer.key].active_filters
        if self._recolor_sprite(layer, filters, target, clip, space):
            return
        opacity = self._opacity(layer)
        units = space.after(self._extents.parent_world_of(layer.key))
        if not opacity or not units.determinant:
            return
        if layer.key == self._stage_key:
            box, inner, color = clip, clip, self._background
        else:
            inner, color = self._reaches.of(layer.items, space), Color(0, 0, 0, 0)
            margin = self._reaches.margin(layer, space)
            offscreen = min(margin, most_offscreen(clip))
            # With a clear border, since filters read the edge for all beyond it.
            box = overlap(widened(inner, margin + 1), widened(clip, offscreen))
            if is_empty(clip := overlap(clip, widened(inner, margin))):
                return
        content = self._take(box, color)
        self._draw_items(layer.items, content, box, space, faded=layer.key < 0)
        picture = _picture(content)
        if filters:
            origin = space.apply(self._extents.world_of(layer.key).origin)
            picture = self._filtered(picture, layer.key, box, inner, units._replace(origin=origin))
        self._blend(picture, box, target, clip, layer.mode, opacity)
        self._bench.give_back(picture.texture)

    def _recolor_sprite(
        self, layer: Layer, filters: list[Filter], target: Surface, clip: Box, space: Affine
    ) -> bool:
        """A hit flash is on one quad, and so needs no layer. Return whether this is such a case."""
        if layer.key < 0 or len(filters) != 1 or layer.mode in NEEDS_BACKDROP:
            return False
        (only,), (run,), (factors, switches) = filters, layer.items, blending.ROUTES[layer.mode]
        if not (only._recolors and isinstance(run, Run)):
            return False
        self._aim(target, clip)
        route = Route(factors, switches | {"RECOLORED"})
        numbers = np.frombuffer(only._numbers).astype(np.float32).tobytes()
        self._sprites.draw_run(run, target, space, route, extra={"recoloring": numbers})
        return True

    def _blend(
        self, picture: Picture, box: Box, target: Surface, clip: Box, mode: str, opacity: float
    ) -> None:
        if mode not in NEEDS_BACKDROP:
            self._put(picture, box, target, clip, blending.ROUTES[mode], opacity, {})
            return
        backdrop = self._take(clip)
        self._copy(target, backdrop, clip)
        uniforms = self._bind_backdrop(target, backdrop)
        self._put(picture, box, target, clip, blending.through_backdrop(mode), opacity, uniforms)
        self._give_back(backdrop)

    def _filtered(self, picture: Picture, key: int, box: Box, inner: Box, units: Affine) -> Picture:
        """The picture is given up. It covers `box`, and the node itself `inner`."""
        chains = self._store.effects.chains
        into_pixel = units._replace(origin=units.origin - complex(*box[:2]))
        areas, edges = np.array([(0, 0, *size_of(box))]), np.subtract([inner], box[:2] * 2)
        cells = Cells(chains, chains.rows_of(np.array([key])), areas, into_pixel, edges)
        texture, halvings = self._kit.apply(cells, picture.texture)
        return Picture(texture, (halvings.item(0), halvings.item(1)))

    def _opacity(self, layer: Layer) -> float:
        if layer.key == self._order.baked_key:
            return 1.0
        return self._extents.opacity_of(layer.key, layer.inherits)

    # Surfaces

    def _aim(self, target: Surface, clip: Box) -> None:
        self._bench.draw_into(target.texture, target.area(clip), viewport=target.viewport)

    def _take(self, box: Box, color: Color | None = None) -> Surface:
        width, height = size_of(box)
        texture = self._bench.take(width, height)
        if color is not None:
            self._bench.clear(texture, color.premultiplied())
            self._stats.layer_pixels += width * height
        return Surface.over(texture, box)

    def _give_back(self, *surfaces: Surface | None) -> None:
        for surface in surfaces:
            if surface is not None and surface.texture is not None:
                self._bench.give_back(surface.texture)

    def _copy(self, source: Surface, target: Surface, box: Box) -> None:
        x, y, width, height = source.area(box)
        edges = x, y, x + width, y + height
        self._bench.blit(source.texture, _picture(target).texture, [edges], _shift(source, target))
        self._stats.layer_pixels += width * height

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
        values = {"layer_size": size_of(box), "layer_shrink": picture.shrink, "layer_shift": shift}
        program.set({**values, "opacity": opacity, "inverted": False, **uniforms})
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


def _picture(surface: Surface) -> Picture:
    assert surface.texture is not None
    return Picture(surface.texture)


def _shift(source: Surface, target: Surface) -> tuple[int, int]:
    """What to add to a pixel of one to get the same pixel of the other."""
    return source.corner[0] - target.corner[0], source.corner[1] - target.corner[1]


def _box_uniforms(sides: Affine, box: Box) -> dict[str, object]:
    into_box, size = into_sides(sides)
    into_box = into_box.after(Affine(origin=complex(*box[:2])))
    return {"into_box": as_mat3x2(into_box), "box_size": (size.real, size.imag)}

"""Which pixels the items of an order can touch. `space` takes the view to the surfaces' grid."""

from typing import Any

from glengine.core.affine import Affine
from glengine.core.boxes import Box, overlap, union, widened
from glengine.display.bundles import Bundle
from glengine.display.draw_list import DrawList
from glengine.display.effects import is_within
from glengine.display.extents import EVERYWHERE, Extents
from glengine.display.node import Node
from glengine.display.order import Item, Layer, Order
from glengine.display.segments import Run
from glengine.render.bundle_layout import Layout
from glengine.render.surfaces import FARTHEST, is_upright, on_grid


class Reaches:
    """`stage_key` is that of a stage whose layer holds its background, and so fills the view."""

    def __init__(
        self, root: Node, draw_list: DrawList, order: Order, extents: Extents, stage_key: int | None
    ) -> None:
        self._root, store = root, root._store_table.store
        self._effects, self._draw_list, self._extents = store.effects, draw_list, extents
        self._store, self._order, self._stage_key = store, order, stage_key
        self._layouts: dict[Bundle, Layout] = {}
        self._found: dict[tuple[int, Affine], Box] = {}

    def of(self, items: list[Item], space: Affine) -> Box:
        if (box := self._found.get((id(items), space))) is None:
            box = 0, 0, 0, 0
            for bundle in {item.bundle for item in items if isinstance(item, Run)} - {None}:
                assert bundle is not None
                box = self.layout(bundle, space).reach()
            for item in items:
                if isinstance(item, Run):
                    if item.bundle is None:
                        box = union(box, on_grid(self._extents.around(item), space))
                    continue
                effects, inner = self._effects[item.key], self.unmasked(item, space)
                if effects.mask is not None and not effects.invert_mask:
                    inner = overlap(inner, self.of_mask(item, space))
                box = union(box, inner)
            self._found[id(items), space] = box
        return box

    def layout(self, bundle: Bundle, space: Affine) -> Layout:
        """No bundle is in a mask, so each is drawn in one space."""
        if bundle not in self._layouts:
            keys, placed = self._order.keys, self._draw_list.placed
            self._layouts[bundle] = Layout(bundle, self._store, keys, placed, self._extents, space)
        return self._layouts[bundle]

    def unmasked(self, layer: Layer, space: Affine) -> Box:
        if layer.key == self._stage_key:
            return on_grid(EVERYWHERE, space)
        return widened(self.of(layer.items, space), self.margin(layer, space))

    def margin(self, layer: Layer, space: Affine) -> int:
        """How many pixels its filters spread."""
        if not (padding := self._effects[layer.key].padding):
            return 0
        across, down, _ = space.after(self._extents.parent_world_of(layer.key))
        return int(min(padding * max(abs(across), abs(down)), FARTHEST) + 0.999)

    def of_mask(self, layer: Layer, space: Affine) -> Box:
        if layer.mask is not None:
            return self.of(layer.mask, self.mask_space(layer, space))
        sides = self.mask_sides(layer, space)
        if not is_upright(sides):
            return widened(on_grid((0, 0, 1, 1), sides), 1)
        left, low, width, height = sides.box(0j, 1 + 1j)
        edges = left, low, left + width, low + height
        x0, y0, x1, y1 = (round(min(max(edge, -FARTHEST), FARTHEST) + 1e-3) for edge in edges)
        return x0, y0, x1, y1  # The pixels whose centres are inside.

    def mask_sides(self, layer: Layer, space: Affine) -> Affine:
        """Where the sides and the corner of its rectangle lie on the grid."""
        rectangle: Any = self._effects[layer.key].mask
        x, y, width, height = rectangle
        own = Affine(width + 0j, height * 1j, complex(x, y))
        return space.after(self._extents.world_of(layer.key)).after(own)

    def mask_space(self, layer: Layer, space: Affine) -> Affine:
        """A mask that is not beneath the root was given a world as if it were a root itself."""
        effects, draw_list = self._effects[layer.key], self._draw_list
        mask = effects.mask_node
        assert mask is not None
        if is_within(mask, self._root):
            return space
        space = space.after(self._extents.world_of(layer.key))
        if mask._tree_parent is not None and (host := effects.node()._tree_world()).determinant:
            space = space.after(host.inverse()).after(mask._tree_parent._tree_world())
        return space.after(Affine(origin=draw_list.placed.centre))

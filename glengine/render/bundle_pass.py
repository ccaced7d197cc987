"""Draws the runs of a bundle, in a number of passes that does not follow the number of nodes.

The pictures of the nodes, and of their masks, are cells of one sheet, and are drawn in one call.
The filters work on that sheet. One more call then draws the cells and the other sprites, in order.
Nodes inside others do the same a sheet deeper.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.boxes import Box
from glengine.core.compositing import MIXED
from glengine.core.ragged import ranges
from glengine.display.children import Keys
from glengine.display.order import Order
from glengine.display.segments import MODE_SHIFT, NORMAL, Run
from glengine.gpu import blending, raw
from glengine.gpu.blending import Route
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import CLEAR, Texture
from glengine.render.bundle_layout import Layout
from glengine.render.bundle_lots import Lot, in_lots
from glengine.render.filter_kit import FilterKit
from glengine.render.sprite_pass import SpritePass
from glengine.render.surfaces import UNITS, Surface

_OF_SPRITE, _OF_MASK, _OF_CELL = range(3)  # As in shaders/bundled_quad.glsl.
_CLIP_PLANES = range(raw.CLIP_DISTANCE0, raw.CLIP_DISTANCE0 + 4)


class _Quads(NamedTuple):
    """All that a bundle draws, sorted by how many cells each is in, and then by place."""

    has_cell: bytes  # The layout's, on which the rest depends.
    ranks: Keys  # The depth, above 32 bits of place.
    nodes: Keys
    texels: NDArray[np.float32]  # A row, a place in MIXABLE, room for a record, and a kind.


class BundlePass:
    """Draws one bundle on one target. Call `finish` after its last run."""

    def __init__(
        self,
        layout: Layout,
        order: Order,
        sprites: SpritePass,
        kit: FilterKit,
        stats: Stats,
        target: Surface,
        clip: Box,
    ) -> None:
        self._layout, self._sprites, self._kit, self._stats = layout, sprites, kit, stats
        self._bench, self._target, self._clip = sprites.supply.bench, target, clip
        self._sheet: Texture | None = None
        layout.fit(clip)
        self._lots, self._lot_end = in_lots(layout), 0
        bundle = layout.bundle
        if bundle.quads is None or bundle.quads.has_cell != layout.has_cell.tobytes():
            bundle.quads = _list_quads(layout, order)

    def draw(self, run: Run) -> None:
        start, end, target = run.first, run.first + run.length, self._target
        while start < end:
            while start >= self._lot_end:
                self._prepare(*next(self._lots))
            self._bench.draw_into(target.texture, target.area(self._clip), None, target.viewport)
            first, stop = self._ranks.searchsorted([start, end]).tolist()
            self._draw_quads(target.viewport, blending.ROUTES[run.mode], first, stop)
            start = self._lot_end

    def finish(self) -> None:
        if self._sheet is not None:
            self._bench.give_back(self._sheet)
            self._sheet = None

    def _prepare(self, nodes: Keys, end: int) -> None:
        """Draw a lot's sheets, and leave the table of what goes on the target."""
        self.finish()
        (x, y), (left, low, _, _) = self._target[1:]
        lot = Lot(self._layout, nodes, -complex(x + left, y + low))
        start, self._lot_end, quads = self._lot_end, end, self._layout.bundle.quads
        self._stats.layer_pixels += lot.pixels
        for depth in range(len(lot.sheet_sizes), -1, -1):
            part = slice(*quads.ranks.searchsorted([depth << 32 | start, depth << 32 | end]))
            slots, texels, self._ranks = (
                lot.slots.take(quads.nodes[part]),
                quads.texels[part],
                quads.ranks[part],
            )
            texels[:, 2] = slots
            if len(seen := (slots >= 0).nonzero()[0]) < len(slots):
                texels, self._ranks = texels.take(seen, axis=0), self._ranks.take(seen)
            table = np.concatenate([lot.records.view(np.float32), texels.ravel()])
            self._table = self._kit.tables.write(table, self._stats)
            self._first_quad, self._switches = lot.records.nbytes // 16, lot.switches(depth)
            if depth:
                self._draw_sheet(lot, depth - 1, texels)

    def _draw_sheet(self, lot: Lot, depth: int, texels: NDArray[Any]) -> None:
        """That of the nodes with `depth` cells around them. It uses up the next deeper one."""
        sheet = self._bench.take(*lot.sheet_sizes[depth])
        self._bench.clear(sheet, CLEAR)
        route = blending.ROUTES[MIXED if np.count_nonzero(texels[:, 1]) else NORMAL]
        self._draw_quads((0, 0, sheet.width, sheet.height), route, 0, len(texels))
        self.finish()
        if filtered := lot.filtered(depth):
            at, cells, has_others = filtered
            sheet, halvings = self._kit.apply(cells, sheet, has_others)
            lot.shrink(at, halvings)
        self._sheet = sheet

    def _draw_quads(
        self, viewport: tuple[int, int, int, int], route: Route, first: int, stop: int
    ) -> None:
        if first == stop:
            return
        device, gl = self._bench.device, self._bench.device.gl
        device.bind(UNITS["table"], self._table)
        if self._sheet is not None:
            device.bind(UNITS["layer"], self._sheet)
        uniforms = {
            "bundle_table": UNITS["table"],
            "bundle_sheet": UNITS["layer"],
            "first_quad": self._first_quad,
            "viewport_corner": viewport[:2],
        }
        # The records have the whole shift from the grid.
        on_grid = Surface(None, (-viewport[0], -viewport[1]), viewport)
        route = Route(route.factors, route.switches | self._switches)
        for plane in _CLIP_PLANES:
            gl.Enable(plane)
        try:
            run = Run(first, stop - first, bundle=self._layout.bundle)
            self._sprites.draw_run(run, on_grid, self._layout.space, route, extra=uniforms)
        finally:
            for plane in _CLIP_PLANES:
                gl.Disable(plane)


def _list_quads(layout: Layout, order: Order) -> _Quads:
    bundle, has_cell, depths = layout.bundle, layout.has_cell, layout.depths
    (places, owners), cells = bundle.members, has_cell.nonzero()[0]
    masked = np.arange(len(has_cell)).repeat(bundle.mask_ends - bundle.mask_starts)
    entries = order.column.array[:, 0].take(
        np.append(places, ranges(bundle.mask_starts, bundle.mask_ends))
    )
    texels = np.zeros((len(entries) + len(cells), 4), np.float32)
    texels[: len(entries), 0] = entries & (1 << MODE_SHIFT) - 1
    texels[: len(entries), 1], texels[len(entries) :, 1] = (
        entries >> MODE_SHIFT,
        bundle.mixes[cells],
    )
    # A sprite's mode is that of its cell, if it has one.
    texels[places.searchsorted(bundle.starts[has_cell & layout.is_sprite]), 1] = 0
    texels[len(places) :, 3], texels[len(entries) :, 3] = _OF_MASK, _OF_CELL
    inside, outside = np.append(depths + has_cell, 0) << 32, depths << 32 | bundle.starts
    ranks = np.concatenate(
        [inside.take(owners) | places, outside[masked] + (1 << 32), outside[cells]]
    )
    by_rank, nodes = ranks.argsort(kind="stable"), np.concatenate([owners, masked, cells])
    return _Quads(has_cell.tobytes(), ranks[by_rank], nodes[by_rank], texels.take(by_rank, axis=0))

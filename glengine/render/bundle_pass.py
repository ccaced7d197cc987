"""Draws the runs of a bundle, in a number of passes that does not follow the number of nodes.

The pictures of the nodes, and of their masks, are cells of one sheet, and are drawn in one call.
The filters work on that sheet. One more call then draws the cells and the other sprites, in order.
Nodes inside others do the same a sheet deeper.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.boxes import Box
from glengine.core.compositing import MIXED
from glengine.display.order import Order
from glengine.display.segments import MODE_SHIFT, NORMAL, Run
from glengine.display.spans import ranges
from glengine.filters.base import MOST_NUMBERS
from glengine.gpu import blending, raw
from glengine.gpu.blending import Route
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import CLEAR, Texture
from glengine.render.bundle_layout import SIGNS, Layout
from glengine.render.cell_packing import pack
from glengine.render.filter_kit import Cells, FilterKit
from glengine.render.sprite_pass import SpritePass
from glengine.render.surfaces import FARTHEST, UNITS, Surface, into_sides

_SHEET_PIXELS = 1 << 20  # The nodes are taken in lots whose cells come to about this.
# shaders/bundled_quad.glsl reads these.
_SPRITE, _MASK, _CELL = range(3)
_HAS_CELL, _UNFADED, _RECOLORED, _THROUGH_MASK, _THROUGH_BOX = 1, 2, 4, 8, 16
_INVERTED, _MASK_ALONE = 32, 64
_RECORD = np.dtype(
    [
        *(("shift", "c8"), ("flags", "f4"), ("opacity", "f4"), ("clip", "f4", 4)),
        # For a mask its way to the sheet, and for a box the way to its own pixels.
        *(("axes", "c8", 2), ("origin", "c8"), ("through", "c8"), ("mask_clip", "f4", 4)),
        # For a cell: what it shows, its area on the sheet, its corner, and its shrink.
        ("numbers", "f4", MOST_NUMBERS),
    ]
)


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
        self._layout, self._bundle, self._order = layout, layout.bundle, order
        self._sprites, self._kit, self._bench = sprites, kit, sprites.supply.bench
        self._stats, self._target, self._clip = stats, target, clip
        self._sheet: Texture | None = None
        layout.fit(clip)
        self._depths = np.zeros(len(layout.has_cell), np.intp)  # How many cells are around each.
        for at in self._bundle.nested:
            self._depths[at] = (self._depths + layout.has_cell)[self._bundle.parents[at]]
        self._list_quads()
        self._lots = [*pairwise(self._find_lots())][::-1]
        self._lot_end = 0

    def draw(self, run: Run) -> None:
        start, end = run.first, run.first + run.length
        while start < end:
            if start >= self._lot_end:
                self._prepare(*self._lots.pop())
            first, stop = self._lot_places.searchsorted([start, end]).tolist()
            area = self._target.area(self._clip)
            self._bench.draw_into(self._target.texture, area, viewport=self._target.viewport)
            self._draw_quads(self._target.viewport, blending.ROUTES[run.mode], first, stop)
            start = self._lot_end

    def finish(self) -> None:
        if self._sheet is not None:
            self._bench.give_back(self._sheet)
            self._sheet = None

    def _list_quads(self) -> None:
        """Each is a row, a mix, a node and a kind. They are sorted by depth, and then by place."""
        bundle, has_cell, entries = self._bundle, self._layout.has_cell, self._order.column.array
        if (kept := bundle.quads) is None or kept[0] != has_cell.tobytes():
            (places, owners), cells = bundle.members, has_cell.nonzero()[0]
            maskers = np.arange(len(has_cell)).repeat(bundle.mask_ends - bundle.mask_starts)
            drawn = entries[np.append(places, ranges(bundle.mask_starts, bundle.mask_ends)), 0]
            mixes = drawn >> MODE_SHIFT
            mixes[: len(places)] *= ~np.append(has_cell & self._layout.is_sprite, False)[owners]
            quads = np.zeros((len(drawn) + len(cells), 4), np.float32)
            quads[: len(drawn), 0] = drawn & (1 << MODE_SHIFT) - 1
            quads[:, 1] = np.append(mixes, bundle.mixes[cells])
            quads[:, 2] = np.concatenate([owners, maskers, cells])
            quads[len(places) :, 3], quads[len(drawn) :, 3] = _MASK, _CELL
            inside = np.append(self._depths + has_cell, 0)[owners]
            depths = np.concatenate([inside, self._depths[maskers] + 1, self._depths[cells]])
            places = np.concatenate([places, bundle.starts[maskers], bundle.starts[cells]])
            order = (ranks := depths << 32 | places).argsort(kind="stable")
            kept = bundle.quads = has_cell.tobytes(), quads[order], ranks[order]
        _, self._quads, self._ranks = kept

    def _find_lots(self) -> list[int]:
        layout, count = self._layout, len(self._depths)
        self._has_cell = layout.has_cell & layout.is_shown
        self._has_mask = self._bundle.records["has_node_mask"] & layout.is_shown
        if not (self._has_cell.any() or self._has_mask.any()):
            return [0, count]
        areas = _areas(layout.clips) * self._has_cell + _areas(layout.shown) * self._has_mask
        roots = (self._bundle.parents < 0).nonzero()[0]
        lots = (areas.cumsum() - areas)[roots] // _SHEET_PIXELS
        return [0, *roots[1:][lots[1:] != lots[:-1]].tolist(), count]

    def _prepare(self, first: int, stop: int) -> None:
        """Draw the sheets of these nodes, and leave the table of what goes on the target."""
        self.finish()
        starts, at = self._bundle.starts, slice(first, stop)
        start = starts.item(first) if first else 0
        self._lot_end = starts.item(stop) if stop < len(starts) else 1 << 31
        self._first, self._at = first, at
        sheets = self._place_cells()
        self._write_records()
        for depth in range(len(sheets), -1, -1):
            low, high = self._ranks.searchsorted([depth << 32 | start, depth << 32 | self._lot_end])
            quads = self._quads[low:high]
            table = np.append(self._records.view(np.float32), quads)
            self._table = self._kit.tables.write(table, self._stats)
            self._switches = self._switches_for(depth)
            if depth:
                self._draw_sheet(depth - 1, sheets[depth - 1], quads)
        self._lot_places = self._ranks[low:high]

    def _place_cells(self) -> list[tuple[int, int]]:
        """Find the corners of the lot's cells and masks. Return the size of each sheet."""
        layout, at, sheets = self._layout, self._at, list[tuple[int, int]]()
        wanted = np.array([self._has_cell[at], self._has_mask[at]])
        self._corners = np.zeros(wanted.shape, complex)
        if wanted.any():
            boxes = np.array([layout.clips[at], layout.shown[at]])
            sizes = -(boxes[..., :2] + boxes[..., 2:])
            for depth in range((self._depths[at] * wanted).max() + 1):
                chosen = wanted & (self._depths[at] == depth)
                self._corners[chosen], size = pack(sizes[chosen])
                sheets.append(size)
                self._stats.layer_pixels += int(sizes[chosen].prod(axis=1).sum())
        return sheets

    def _write_records(self) -> None:
        """One for each node of the lot, after one for the sprites that are in none."""
        layout, at, given = self._layout, self._at, self._bundle.records[self._at]
        has_cell, (x, y), (left, low, _, _) = layout.has_cell[at], *self._target[1:]
        self._records = np.zeros(len(has_cell) + 1, _RECORD)
        records, clips = self._records[1:], layout.clips[at]
        # What takes the grid to the pixels that each is drawn on, and those that its content is.
        outer = inner = np.full(len(has_cell), -complex(x + left, y + low))
        self._records[0]["shift"], self._records[0]["clip"] = outer[0], -FARTHEST * SIGNS
        flags = given["inverted"] * layout.is_soft[at] * _INVERTED
        if has_cell.any():
            into_cell = self._corners[0] - as_points(clips[:, :2])
            inner = np.where(has_cell, into_cell, outer)
            for level in self._bundle.nested:
                level = level[(level >= at.start) & (level < at.stop)]
                own = level - at.start
                outer[own] = inner[self._bundle.parents[level] - at.start]
                inner[own] = np.where(has_cell[own], into_cell[own], outer[own])
            flags += has_cell * (_HAS_CELL + layout.is_sprite[at] * _UNFADED)
            records["opacity"], numbers = layout.opacities[at], records["numbers"]
            numbers[:, :4] = _moved(layout.shown[at], outer)
            numbers[:, 4:6], numbers[:, 6:8] = (
                _pairs(self._corners[0]),
                -(clips[:, :2] + clips[:, 2:]),
            )
            numbers[:, 8:10], numbers[:, 10:12] = clips[:, :2] + _pairs(outer), 1
        records["shift"], records["clip"] = inner, _moved(clips, inner)
        if (is_recolored := layout.is_recolored[at]).any():
            flags += is_recolored * _RECOLORED
            np.copyto(
                records["numbers"], self._bundle.chains.recolorings[at], where=is_recolored[:, None]
            )
        if given["has_node_mask"].any():
            flags += given["has_node_mask"] * _THROUGH_MASK
            flags += self._bundle.mask_is_sprite[at] * _MASK_ALONE
            into_mask = self._corners[1] - as_points(layout.shown[at, :2])
            across, down, origin = (part[at] for part in layout.mask_spaces)
            records["axes"][:, 0], records["axes"][:, 1] = across, down
            records["origin"], records["through"] = origin + into_mask, into_mask - outer
            records["mask_clip"] = _moved(layout.shown[at], into_mask)
        if len(boxed := layout.has_soft_box[at].nonzero()[0]):
            flags[boxed] += _THROUGH_BOX
            into_box, size = into_sides(layout.sides.take(boxed + at.start))
            records["axes"][boxed] = np.array(into_box[:2]).T
            records["origin"][boxed], records["through"][boxed] = (
                into_box.apply(-outer[boxed]),
                size,
            )
        records["flags"] = flags

    def _switches_for(self, depth: int) -> frozenset[str]:
        """What the quads of one depth need of the shader. Each part costs time for every pixel."""
        layout, here = self._layout, self._depths[self._at] == depth
        needs = {
            "BUNDLED_CELLS": self._has_cell,
            "BUNDLED_MASKS": self._has_mask,
            "BUNDLED_BOXES": layout.has_soft_box,
            "BUNDLED_COLORS": layout.is_recolored,
        }
        needed = (name for name, nodes in needs.items() if (nodes[self._at] & here).any())
        return frozenset(["BUNDLED", *needed])

    def _draw_sheet(self, depth: int, size: tuple[int, int], quads: NDArray[Any]) -> None:
        """That of the nodes with `depth` cells around them. It uses up the next deeper one."""
        layout, sheet = self._layout, self._bench.take(*size)
        self._bench.draw_into(sheet, (0, 0, *size), CLEAR)
        route = blending.ROUTES[MIXED if quads[:, 1].any() else NORMAL]
        self._draw_quads((0, 0, *sheet.size[:2]), route, 0, len(quads))
        self.finish()
        here = self._depths[self._at] == depth
        wanted = self._has_cell[self._at] & here
        if len(own := (wanted & layout.is_filtered[self._at]).nonzero()[0]):
            rows, numbers = own + self._first, self._records["numbers"][1:]
            corners = layout.clips[rows, :2]
            across, down, origin = layout.units.take(rows)
            into_pixel = Affine(across, down, origin - as_points(corners))
            inner = _moved(layout.inner[rows], -as_points(corners))
            cells = Cells(self._bundle.chains, rows, numbers[own, 4:8], into_pixel, inner)
            has_others = wanted.sum() > len(own) or (self._has_mask[self._at] & here).any()
            sheet, halvings = self._kit.apply(cells, sheet, has_others)
            numbers[own, 10:12] = 0.5**halvings
        self._sheet = sheet

    def _draw_quads(
        self, viewport: tuple[int, int, int, int], route: Route, first: int, stop: int
    ) -> None:
        if first == stop:
            return
        device = self._bench.device
        device.bind(UNITS["table"], self._table)
        if self._sheet is not None:
            device.bind(UNITS["layer"], self._sheet)
        uniforms = {
            "bundle_table": UNITS["table"],
            "bundle_sheet": UNITS["layer"],
            "bundle_starts": (self._records.nbytes // 16, self._first - 1),
            "viewport_corner": viewport[:2],
        }
        on_grid = Surface(None, (-viewport[0], -viewport[1]), viewport)
        route = Route(route.factors, route.switches | self._switches)
        with _clipping(device.gl):
            run = Run(first, stop - first)
            self._sprites.draw_run(run, on_grid, self._layout.space, route, extra=uniforms)


@contextmanager
def _clipping(gl: raw.Gl) -> Iterator[None]:
    planes = range(raw.CLIP_DISTANCE0, raw.CLIP_DISTANCE0 + 4)
    for plane in planes:
        gl.Enable(plane)
    try:
        yield
    finally:
        for plane in planes:
            gl.Disable(plane)


def _areas(boxes: NDArray[Any]) -> NDArray[Any]:
    return np.asarray((boxes[:, 0] + boxes[:, 2]) * (boxes[:, 1] + boxes[:, 3]))


def _pairs(points: NDArray[Any]) -> NDArray[Any]:
    return points[:, None].view(np.float64)


def _moved(boxes: NDArray[Any], shifts: NDArray[Any]) -> NDArray[Any]:
    """The layout's boxes as plain edges."""
    return np.asarray(((boxes * SIGNS).view(complex) + shifts[:, None]).view(np.float64))

"""Gives the nodes of a bundle that are in view their cells, and the records that a shader reads."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import as_points
from glengine.core.columns import distinct
from glengine.display.children import Keys
from glengine.filters.base import MOST_NUMBERS
from glengine.render.bundle_layout import SIGNS, Layout
from glengine.render.cell_packing import pack
from glengine.render.filter_kit import Cells
from glengine.render.surfaces import FARTHEST, into_sides

_SHEET_PIXELS = 1 << 20  # The cells of a lot come to about this.
# As in shaders/bundled_node.glsl.
_HAS_CELL, _UNFADED, _IS_RECOLORED, _THROUGH_MASK, _THROUGH_SIDES = 1, 2, 4, 8, 16
_INVERTED, _MASK_ALONE = 32, 64
_RECORD = np.dtype(
    [
        *(("shift", "c8"), ("flags", "f4"), ("opacity", "f4"), ("clip", "f4", 4)),
        # For a mask, the way from the view to the sheet, and the shift from a pixel to its texel.
        # For a turned rectangle, the way from a pixel to its own, and its size.
        *(("axes", "c8", 2), ("origin", "c8"), ("through", "c8"), ("mask_clip", "f4", 4)),
        # A ColorMatrix's. Or a cell's edges as shown, area on the sheet, corner and shrink.
        ("numbers", "f4", MOST_NUMBERS),
    ]
)
_NO_CLIP = -FARTHEST * SIGNS


def in_lots(layout: Layout) -> Iterator[tuple[Keys, int]]:
    """The nodes of each lot, and the place of the order at which the next takes over."""
    bundle, shown, cuts = layout.bundle, layout.is_shown.nonzero()[0], []
    if layout.needs_sheets:
        cells, masks = (_sizes(boxes.take(shown, axis=0)) for boxes in (layout.clips, layout.shown))
        areas = cells[:, 0] * cells[:, 1] * layout.has_cell[shown]
        areas += masks[:, 0] * masks[:, 1] * bundle.records["has_node_mask"][shown]
        if areas.sum() > _SHEET_PIXELS:
            roots = (bundle.parents[shown] < 0).nonzero()[0]
            lots = (areas.cumsum() - areas)[roots] // _SHEET_PIXELS
            cuts = roots[1:][lots[1:] != lots[:-1]].tolist()
    for first, stop in pairwise([0, *cuts, len(shown)]):
        yield shown[first:stop], bundle.starts.item(shown[stop]) if stop < len(shown) else 1 << 31


class Lot:
    """Some nodes, with all in them, whose cells fit on one sheet for each depth."""

    def __init__(self, layout: Layout, nodes: Keys, into_target: complex) -> None:
        """`into_target` is the shift from the grid to the target's viewport."""
        self._layout, self._nodes, bundle = layout, nodes, layout.bundle
        self.slots = np.full(len(bundle.starts) + 1, -1, np.float32)
        """The record of each node, or -1. The last is for the sprites that are in no node."""
        self.slots[nodes], self.slots[-1] = np.arange(1, len(nodes) + 1), 0
        self.records = np.zeros(len(nodes) + 1, _RECORD)
        self.records["shift"], self.records["clip"][0] = into_target, _NO_CLIP
        self.sheet_sizes: list[tuple[int, int]] = []
        self.pixels = 0
        self._own, self._depths = self.records[1:], layout.depths[nodes]
        self._clips, self._shown = (at.take(nodes, axis=0) for at in (layout.clips, layout.shown))
        self._has_cell = layout.has_cell[nodes]
        self._has_mask = bundle.records["has_node_mask"][nodes]
        # From the grid to the pixels that each is drawn on, and to those that its content is.
        self._outer = self._inner = np.full(len(nodes), into_target)
        self._features: dict[str, list[int]] = {}  # The depths at which each is used.
        if layout.needs_sheets and len(nodes):
            self._place_cells()
        self._own["clip"] = _edges(self._clips, self._inner)
        if len(at := layout.is_recolored[nodes].nonzero()[0]):
            self._note("BUNDLED_COLORS", at, _IS_RECOLORED)
            self._own["numbers"][at] = layout.chains.recolorings(layout.chain_rows[nodes[at]])
        if len(at := layout.has_soft_box[nodes].nonzero()[0]):
            self._note("BUNDLED_SIDES", at, _THROUGH_SIDES + self._inversions(at))
            into_box, size = into_sides(layout.sides.take(nodes[at]))
            self._write_way(at, *into_box[:2], into_box.apply(-self._outer[at]), size)

    def switches(self, depth: int) -> frozenset[str]:
        """What the quads of one depth need of the shader. Each part costs time for every pixel."""
        needed = (name for name, depths in self._features.items() if depth in depths)
        return frozenset(["BUNDLED", *needed])

    def filtered(self, depth: int) -> tuple[Keys, Cells, bool] | None:
        """The cells of one sheet that have filters, and whether anything else is on it."""
        layout, here = self._layout, self._depths == depth
        if not len(at := (layout.is_filtered[self._nodes] & here).nonzero()[0]):
            return None
        nodes, corners = self._nodes[at], as_points(self._clips[at, :2])
        into_pixel = layout.units.take(nodes)
        into_pixel = into_pixel._replace(origin=into_pixel.origin - corners)
        inner = _edges(layout.inner.take(nodes, axis=0), -corners)
        areas = self._own["numbers"][at, 4:8]
        cells = Cells(layout.chains, layout.chain_rows[nodes], areas, into_pixel, inner)
        on_sheet = np.count_nonzero(np.array([self._has_cell, self._has_mask]) & here)
        return at, cells, bool(on_sheet > len(at))

    def shrink(self, at: Keys, halvings: Keys) -> None:
        self._own["numbers"][at, 10:12] = 0.5**halvings

    def _place_cells(self) -> None:
        layout, nodes, own = self._layout, self._nodes, self._own
        wanted = np.array([self._has_cell, self._has_mask])
        sizes = _sizes(np.array([self._clips, self._shown]))
        corners = np.zeros(wanted.shape, complex)
        while np.count_nonzero(chosen := wanted & (self._depths == len(self.sheet_sizes))):
            corners[chosen], size = pack(chosen_sizes := sizes[chosen])
            self.sheet_sizes.append(size)
            self.pixels += int(chosen_sizes[:, 0] @ chosen_sizes[:, 1])
        if len(at := self._has_cell.nonzero()[0]):
            self._note("BUNDLED_CELLS", at, _HAS_CELL + layout.is_sprite[nodes[at]] * _UNFADED)
            self._find_shifts(corners[0] - (lowest := as_points(self._clips[:, :2])))
            own["shift"], own["opacity"] = self._inner, layout.opacities[nodes]
            numbers, points = own["numbers"], own["numbers"][:, :12].view(np.complex64)
            numbers[:, :4], numbers[:, 6:8] = _edges(self._shown, self._outer), sizes[0]
            points[:, 2], points[:, 4], points[:, 5] = corners[0], lowest + self._outer, 1 + 1j
        if len(at := self._has_mask.nonzero()[0]):
            alone = layout.bundle.mask_is_sprite[nodes[at]] * _MASK_ALONE
            self._note("BUNDLED_MASKS", at, _THROUGH_MASK + alone + self._inversions(at))
            shifts = corners[1] - as_points(self._shown[:, :2])
            own["mask_clip"] = _edges(self._shown, shifts)
            across, down, origin = layout.mask_spaces.take(nodes[at])
            self._write_way(at, across, down, origin + shifts[at], (shifts - self._outer)[at])

    def _find_shifts(self, into_cells: NDArray[Any]) -> None:
        bundle, outer = self._layout.bundle, self._outer
        self._inner = inner = np.where(self._has_cell, into_cells, outer)
        for level in bundle.nested:
            level = level[self.slots[level] > 0]
            own, parents = (
                self.slots[at].astype(np.intp) - 1 for at in (level, bundle.parents[level])
            )
            outer[own] = inner[parents]
            inner[own] = np.where(self._has_cell[own], into_cells[own], outer[own])

    def _note(self, feature: str, at: Keys, flags: Any) -> None:
        self._features[feature] = distinct(self._depths[at])
        self._own["flags"][at] += flags

    def _inversions(self, at: Keys) -> Any:
        return self._layout.bundle.records["inverted"][self._nodes[at]] * _INVERTED

    def _write_way(self, at: Keys, across: Any, down: Any, origin: Any, through: Any) -> None:
        own = self._own
        own["axes"][at, 0], own["axes"][at, 1] = across, down
        own["origin"][at], own["through"][at] = origin, through


def _sizes(boxes: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(-boxes[..., 2:] - boxes[..., :2])


def _edges(boxes: NDArray[Any], shifts: NDArray[Any]) -> NDArray[Any]:
    """The layout's boxes, moved, as plain edges."""
    return np.asarray(((boxes * SIGNS).view(complex) + shifts[:, None]).view(np.float64))

"""Splits quads that read the backdrop into draws in which none overlaps another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.boxes import Box, is_empty, overlap, widened
from glengine.render.surfaces import on_grid

_FEW = 4  # For this many, a draw each is quicker than comparing them.
_LONGEST = 64
_COPY_COST = 64 * 64  # One more call costs about what this many pixels do.
_BLOCK = 2048  # Quads that are compared at a time, which keeps the work in the CPU's cache.


class Wave(NamedTuple):
    start: int
    stop: int
    copies: Sequence[Sequence[int]]
    """The boxes of the backdrop that it reads: each quad's, or one around them all."""
    pixels: int


def in_waves(edges: NDArray[Any], space: Affine, clip: Box, corner: tuple[int, int]) -> list[Wave]:
    """For quads with these edges in the view. The copies are measured from `corner` of the grid."""
    if len(edges) <= _FEW:
        return [*_one_by_one(edges, space, clip, corner)]
    corners = np.ascontiguousarray(edges).view(complex)
    found = space.box(corners[:, 0], corners[:, 1] - corners[:, 0])
    boxes = np.array([found.x - 1, found.y - 1, found.right + 2, found.bottom + 2]).T
    boxes[edges[:, 0] > edges[:, 2]] = 0
    boxes = boxes.clip(clip[:2] * 2, clip[2:] * 2).astype(np.intp) - corner * 2
    return [*_together(edges, boxes)]


def _one_by_one(
    edges: NDArray[Any], space: Affine, clip: Box, corner: tuple[int, int]
) -> Iterator[Wave]:
    x, y = corner
    for place, own in enumerate(edges.tolist()):
        if not is_empty(box := overlap(widened(on_grid(own, space), 1), clip)):
            left, low, right, high = box
            copy = left - x, low - y, right - x, high - y
            yield Wave(place, place + 1, [copy], (right - left) * (high - low))


def _together(edges: NDArray[Any], boxes: NDArray[np.intp]) -> Iterator[Wave]:
    areas = (boxes[:, 2:] - boxes[:, :2]).clip(min=0).prod(axis=1)
    if not len(seen := areas.nonzero()[0]):
        return
    # Those out of view are drawn with the rest, but are no reason to begin a wave.
    firsts = _cuts(edges.take(seen, axis=0))
    cuts = [*seen[firsts[:-1]].tolist(), seen.item(-1) + 1]
    boxes, starts = boxes.take(seen, axis=0), firsts[:-1]
    lows, highs = (
        np.minimum.reduceat(boxes[:, :2], starts),
        np.maximum.reduceat(boxes[:, 2:], starts),
    )
    wholes, sizes = np.hstack([lows, highs]).tolist(), (highs - lows).prod(axis=1).tolist()
    sums, listed = np.add.reduceat(areas[seen], starts).tolist(), boxes.tolist()
    for (start, stop), (first, last), whole, size, apart in zip(
        pairwise(cuts), pairwise(firsts), wholes, sizes, sums, strict=True
    ):
        if size <= apart + (last - first) * _COPY_COST:
            yield Wave(start, stop, [whole], size)
        else:
            yield Wave(start, stop, listed[first:last], apart)


def _cuts(edges: NDArray[Any]) -> list[int]:
    """Where each wave starts, and the last one ends. Quads that only touch do not overlap."""
    count = len(edges)
    padded = np.full((4, _LONGEST + count), np.inf, np.float32)
    padded[:, _LONGEST:] = (edges * (1, 1, -1, -1) + 1e-3).T
    # For each quad, its edges and those of the ones before it, with the nearest first.
    windows = sliding_window_view(padded, count, axis=1)[:, ::-1]
    rooms: list[int] = []  # How far back the nearest one that each overlaps is.
    for start in range(0, count, _BLOCK):
        own, others = windows[:, 0, start : start + _BLOCK], windows[:, 1:, start : start + _BLOCK]
        meet = others[0] < -own[2]
        for side, facing in ((1, 3), (2, 0), (3, 1)):
            meet &= others[side] < -own[facing]
        meet[-1] = True
        rooms += meet.argmax(axis=0).tolist()
    cuts = [last := 0]
    for place, room in enumerate(rooms):
        if place - room > last:
            cuts.append(last := place)
    return [*cuts, count]

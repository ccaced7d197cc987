"""Splits quads that read the backdrop into draws in which none overlaps another."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_LONGEST = 64
_COPY_COST = 64 * 64  # One more call costs about what this many pixels do.
_BLOCK = 2048  # Quads that are compared at a time, which keeps the work in the CPU's cache.


class Wave(NamedTuple):
    start: int
    stop: int
    copies: list[list[int]]
    """The boxes of the backdrop that it reads: each quad's, or one around them all."""
    pixels: int


def in_waves(edges: NDArray[Any], boxes: NDArray[np.intp]) -> Iterator[Wave]:
    """In order, for quads with these exact `edges`, which are seen in these `boxes` of pixels."""
    cuts = _cuts(edges)
    areas = (boxes[:, 2:] - boxes[:, :2]).clip(min=0).prod(axis=1)
    seen = areas.nonzero()[0]
    firsts = seen.searchsorted(cuts)
    waves = np.diff(firsts).nonzero()[0]
    boxes, starts = boxes[seen], firsts[waves]
    lows, highs = (
        np.minimum.reduceat(boxes[:, :2], starts),
        np.maximum.reduceat(boxes[:, 2:], starts),
    )
    wholes, sizes = np.hstack([lows, highs]).tolist(), (highs - lows).prod(axis=1).tolist()
    sums, listed = np.add.reduceat(areas[seen], starts).tolist(), boxes.tolist()
    parts = pairwise([*starts.tolist(), len(seen)])
    for wave, (first, last), whole, size, apart in zip(
        waves.tolist(), parts, wholes, sizes, sums, strict=True
    ):
        if size <= apart + (last - first) * _COPY_COST:
            yield Wave(cuts[wave], cuts[wave + 1], [whole], size)
        else:
            yield Wave(cuts[wave], cuts[wave + 1], listed[first:last], apart)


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

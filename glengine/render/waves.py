"""Splits quads that read the backdrop into draws in which none overlaps another."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.boxes import Box

_LONGEST = 64
_COPY_COST = 64 * 64  # One more call costs about what this many pixels do.


def in_waves(edges: NDArray[Any]) -> Iterator[tuple[int, int]]:
    """Ranges of `edges`, in order. Quads that only touch do not overlap."""
    count = len(edges)
    left, top, right, bottom = np.ascontiguousarray((edges + np.repeat([1e-3, -1e-3], 2)).T)
    room = np.full(count, _LONGEST)  # How far back the nearest one that it overlaps is.
    for back in range(min(_LONGEST, count) - 1, 0, -1):
        meet = (left[back:] < right[:-back]) & (left[:-back] < right[back:])
        meet &= (top[back:] < bottom[:-back]) & (top[:-back] < bottom[back:])
        room[back:][meet] = back
    start = 0
    for place, back in enumerate(room.tolist()):
        if place - back >= start:
            yield start, place
            start = place
    yield start, count


def copies_for(boxes: NDArray[np.intp]) -> list[Box]:
    """What to copy for one wave: each box, or one around them all if that is cheaper."""
    seen = [tuple(box) for box in boxes.tolist() if box[0] < box[2] and box[1] < box[3]]
    if len(seen) < 2:
        return seen
    lefts, lows, rights, highs = zip(*seen, strict=True)
    whole = min(lefts), min(lows), max(rights), max(highs)
    apart = sum((right - left) * (high - low) + _COPY_COST for left, low, right, high in seen)
    return [whole] if (whole[2] - whole[0]) * (whole[3] - whole[1]) <= apart else seen

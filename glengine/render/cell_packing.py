"""Lays rectangles on the shelves of one sheet, with no loop over them, as it is done each frame."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray


def pack(sizes: NDArray[Any]) -> tuple[NDArray[np.complex128], tuple[int, int]]:
    """The corner of each width and height, and the size of the sheet."""
    order = (-sizes[:, 1]).argsort(kind="stable")
    widths, heights = sizes[order].T
    widest, ends = widths.max(initial=1), widths.cumsum()
    width = 1 << math.ceil(math.log2(max(math.sqrt(1.2 * (widths @ heights)), widest)))
    # A shelf has those that would start in one stretch of a single row. The last may overhang it.
    starts = ends - widths
    shelves = starts // max(width - widest + 1, width // 2)
    is_first = shelves != np.append(-1, shelves[:-1])
    lefts = starts - np.maximum.accumulate(starts * is_first)
    tops = (heights * is_first).cumsum()
    lows = np.maximum.accumulate((tops - heights) * is_first)
    corners = np.empty(len(sizes), np.complex128)
    corners[order] = lefts + 1j * lows
    return corners, (int((lefts + widths).max(initial=1)), int(tops.max(initial=1)))

"""Arrays that remember which of their parts changed, so that a mirror copies only those.

Rows are grouped in lines of 1,024, and a set of lines is an int with one bit for each. A line is
also one line of the texture that mirrors the column.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

LINE_BITS = 10
LINE = 1 << LINE_BITS
ALL_LINES = -1
MAX_ROWS = 8192 * LINE
_LOGGED_VERSIONS = 32


def capacity_for(rows: int) -> int:
    """The least capacity that holds `rows` and is either one short line or whole lines."""
    return max(rows, 1) if rows <= LINE else -(-rows // LINE) * LINE


def lines_between(first_row: int, last_row: int) -> int:
    """The lines from the one that holds `first_row` to the one that holds `last_row`."""
    return (2 << (last_row >> LINE_BITS)) - (1 << (first_row >> LINE_BITS))


def spans(lines: int, capacity: int) -> Iterator[slice]:
    """The rows of each unbroken run in `lines`."""
    lines &= (2 << ((capacity - 1) >> LINE_BITS)) - 1
    while lines:
        lowest = lines & -lines
        carried = lines + lowest
        start, stop = lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        yield slice(start << LINE_BITS, min(stop << LINE_BITS, capacity))
        lines &= carried


class Changes:
    """A version number, and the lines that the latest versions changed."""

    __slots__ = ("_log", "version")

    def __init__(self) -> None:
        self.version = 0
        self._log: deque[int] = deque(maxlen=_LOGGED_VERSIONS)

    def record(self, lines: int) -> None:
        self.version += 1
        self._log.append(lines)

    def since(self, version: int) -> int:
        """The lines changed after `version`. One who has seen nothing passes -1."""
        behind = self.version - version
        if behind > len(self._log):
            return ALL_LINES
        lines = 0
        for age in range(behind):
            lines |= self._log[-1 - age]
        return lines


class Column:
    """One attribute of every row, as a (capacity, parts) array.

    Until `allocate()` it is a read-only view of its default and takes no memory. A writer of one
    value stores it in `cells[part][row]`, several times quicker than numpy, and adds the row's
    line number to `touched`. A writer of many calls `record`.
    """

    __slots__ = ("allocated", "array", "cells", "changes", "default", "touched")

    array: NDArray[Any]
    cells: tuple[Any, ...]

    def __init__(self, default: Sequence[float], dtype: DTypeLike, capacity: int) -> None:
        self.default = np.array(default, dtype)
        self.allocated = False
        self.touched: set[int] = set()
        self.changes = Changes()
        self._adopt(self._defaults(capacity))

    def allocate(self) -> None:
        if not self.allocated:
            self.allocated = True
            self._adopt(self.array.copy())
            self.changes.record(ALL_LINES)

    def resize(self, capacity: int) -> None:
        """Grow to `capacity` rows, keeping the values."""
        array = self._defaults(capacity)
        if self.allocated:
            array = array.copy()
            array[: len(self.array)] = self.array
        self._adopt(array)

    def reset(self, rows: NDArray[np.intp]) -> None:
        """Give `rows` their default back."""
        self.array[rows] = self.default
        self.touch(rows)

    def touch(self, rows: NDArray[Any]) -> None:
        self.touched.update(np.flatnonzero(np.bincount(rows >> LINE_BITS)).tolist())

    def flush(self) -> None:
        """Turn what was touched into a new version."""
        lines = 0
        while self.touched:
            lines |= 1 << self.touched.pop()
        if lines:
            self.record(lines)

    def record(self, lines: int) -> None:
        self.changes.record(lines)

    def _defaults(self, capacity: int) -> NDArray[Any]:
        default = self.default
        shape, strides = (capacity, len(default)), (0, default.itemsize)
        return np.ndarray(shape, default.dtype, default.tobytes(), 0, strides)

    def _adopt(self, array: NDArray[Any]) -> None:
        self.array = array
        self.cells = tuple(part.data for part in array.T)

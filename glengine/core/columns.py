"""Arrays that remember which of their parts changed, so that a mirror copies only those.

Rows are grouped in lines of 1,024, and a set of lines is an int with one bit for each. A line is
also one line of the texture that mirrors the column.
"""

import functools
from collections import deque
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

LINE_BITS = 10
LINE = 1 << LINE_BITS
ALL_LINES = -1
MAX_ROWS = 8192 * LINE
_LOGGED_VERSIONS = 32
_ITEM_TYPES = {1: np.uint8, 4: np.uint32, 8: np.uint64, 16: np.complex128}  # By size.


def capacity_for(rows: int) -> int:
    """The least capacity that holds `rows` and is either one short line or whole lines."""
    return max(rows, 1) if rows <= LINE else -(-rows // LINE) * LINE


def lines_between(first_row: int, last_row: int) -> int:
    """The lines from the one that holds `first_row` to the one that holds `last_row`."""
    return (2 << (last_row >> LINE_BITS)) - (1 << (first_row >> LINE_BITS))


@functools.lru_cache(maxsize=64)
def spans(lines: int, capacity: int) -> tuple[slice, ...]:
    """The rows of each unbroken run in `lines`."""
    lines &= (2 << ((capacity - 1) >> LINE_BITS)) - 1
    runs = []
    while lines:
        lowest = lines & -lines
        carried = lines + lowest
        start, stop = lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        runs.append(slice(start << LINE_BITS, min(stop << LINE_BITS, capacity)))
        lines &= carried
    return tuple(runs)


def lines_of(rows: NDArray[Any]) -> int:
    return sum(1 << line for line in distinct(rows >> LINE_BITS))


def rows_in(lines: int, capacity: int) -> NDArray[np.bool_]:
    inside = np.zeros(capacity, np.bool_)
    for span in spans(lines, capacity):
        inside[span] = True
    return inside


def distinct(numbers: NDArray[Any]) -> list[int]:
    """Those that occur, in order. None may be negative."""
    return [*np.bincount(numbers).nonzero()[0].tolist()]


def _as_items(array: NDArray[Any]) -> NDArray[Any]:
    """Each row as one number, as numpy is slow along an axis this short."""
    return array.view(_ITEM_TYPES[array.itemsize * array.shape[1]])[:, 0]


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
        if behind == 1:
            return self._log[-1]
        lines = 0
        for age in range(behind):
            lines |= self._log[-1 - age]
        return lines


class Column:
    """One attribute of every row, as a (capacity, parts) array.

    Until `allocate()` it is a read-only view of its default and takes no memory. A writer of one
    value stores it in `cells[part][row]`, several times quicker than numpy, and sets
    `touched[line]` and `dirty`. A writer of many calls `record`.
    """

    __slots__ = ("allocated", "array", "cells", "changes", "default", "dirty", "touched")

    array: NDArray[Any]
    cells: tuple[Any, ...]

    def __init__(self, default: Sequence[float], dtype: DTypeLike, capacity: int) -> None:
        self.default = np.array(default, dtype)
        self.allocated = False
        self.dirty = False
        self.touched: list[bool] = []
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

    def make_room(self, rows: int) -> None:
        if rows > len(self.array):
            self.resize(capacity_for(rows + rows // 4))

    def values_at(self, rows: NDArray[np.intp]) -> NDArray[Any]:
        """A copy of `rows`, several times quicker than indexing."""
        if not self.allocated:
            return self.array[:1].repeat(len(rows), axis=0)
        values: NDArray[Any] = self.array.take(rows, axis=0)
        return values

    def reset(self, rows: NDArray[np.intp]) -> None:
        """Give `rows` their default back."""
        self.array[rows] = self.default
        self.touch(rows)

    def write(self, rows: NDArray[np.intp], values: NDArray[Any], lines: int) -> None:
        """Store (count, parts) `values` in `rows`, which lie in `lines`."""
        self.allocate()
        _as_items(self.array)[rows] = _as_items(values.astype(self.array.dtype, copy=False))
        self.record(lines)

    def update(self, rows: NDArray[np.intp], values: NDArray[Any]) -> None:
        """As `write`, but only the lines in which a value differs count as changed."""
        self.allocate()
        old, new = _as_items(self.array), _as_items(values.astype(self.array.dtype, copy=False))
        if len(changed := (old[rows] != new).nonzero()[0]):
            rows = rows[changed]
            old[rows] = new[changed]
            self.touch(rows)

    def touch(self, rows: NDArray[Any]) -> None:
        for line in distinct(rows >> LINE_BITS):
            self.touched[line] = self.dirty = True

    def flush(self) -> None:
        """Turn what was touched into a new version."""
        if self.dirty:
            self.dirty, touched, lines = False, self.touched, 0
            for line in compress(range(len(touched)), touched):
                touched[line] = False
                lines |= 1 << line
            self.record(lines)

    def record(self, lines: int) -> None:
        self.changes.record(lines)

    def _defaults(self, capacity: int) -> NDArray[Any]:
        default = self.default
        shape, strides = (capacity, len(default)), (0, default.itemsize)
        return np.ndarray(shape, default.dtype, default.tobytes(), 0, strides)

    def _adopt(self, array: NDArray[Any]) -> None:
        self.array = array
        self.touched += [False] * (-(-len(array) // LINE) - len(self.touched))
        self.cells = tuple(part.data for part in array.T)

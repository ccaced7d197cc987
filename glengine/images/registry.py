"""Process-wide tables of records, so that arrays can refer to objects by number."""

import itertools
import threading
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LOGGED_CHANGES = 4096


class Registry:
    """A growing record array whose rows are lent out in blocks, to any thread.

    `serials` tells one use of a row from the next, and is 0 for a free row. Row 0 is all zeros
    and never lent.
    """

    def __init__(self, fields: Sequence[tuple[Any, ...]]) -> None:
        self.records: NDArray[Any] = np.zeros(64, np.dtype(list(fields), align=True))
        self.serials = np.zeros(64, np.int64)
        self.lock = threading.RLock()
        self._version = 0
        self._log: deque[int] = deque(maxlen=_LOGGED_CHANGES)
        self._used = 1
        self._serial_numbers = itertools.count(1)
        self._free: defaultdict[int, list[int]] = defaultdict(list)
        # Finalisers can run in the middle of anything, so they only leave a note.
        self._returned: deque[tuple[int, int]] = deque()

    @property
    def version(self) -> int:
        """A number that changes whenever a row is lent, returned or edited."""
        if self._returned:
            with self.lock:
                self._take_back()
        return self._version

    def changed_since(self, version: int) -> set[int] | None:
        """The first rows of the blocks that changed, or None if too many did. Hold the lock."""
        behind = self._version - version
        if behind > len(self._log):
            return None
        return set(itertools.islice(reversed(self._log), behind))

    def add(self, records: Any) -> int:
        """Store `records` in consecutive rows, and return the first."""
        count = len(records)
        with self.lock:
            if self._returned:
                self._take_back()
            if free := self._free[block := _block_for(count)]:
                start = free.pop()
            else:
                start, self._used = self._used, self._used + block
                if self._used > len(self.records):
                    self._grow()
            rows = start if count == 1 else slice(start, start + count)  # An index is quicker.
            self.records[rows] = records[0] if count == 1 else records
            self.serials[rows] = next(self._serial_numbers)
            self._note_change(start)
        return start

    def edit(self, row: int, field: str, value: object) -> None:
        with self.lock:
            self.records[field][row] = value
            self._note_change(row)

    def release(self, start: int, count: int = 1) -> None:
        self._returned.append((start, count))

    def _take_back(self) -> None:
        while self._returned:
            start, count = self._returned.popleft()
            self.serials[start : start + count] = 0
            self._free[_block_for(count)].append(start)
            self._note_change(start)

    def _note_change(self, row: int) -> None:
        self._log.append(row)
        self._version += 1

    def _grow(self) -> None:
        self.records = grown(self.records, 2 * self._used)
        self.serials = grown(self.serials, 2 * self._used)


def _block_for(count: int) -> int:
    """A power of two, so that blocks of any length find a use again."""
    return 1 << (count - 1).bit_length()


def grown(array: NDArray[Any], rows: int) -> NDArray[Any]:
    """`array` with zeros added, if it needs them to have `rows` rows."""
    if len(array) >= rows:
        return array
    return np.concatenate([array, np.zeros((rows - len(array), *array.shape[1:]), array.dtype)])

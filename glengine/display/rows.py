"""Columns of one length, whose rows are lent to nodes."""

from collections.abc import Sequence

import numpy as np

from glengine.core.columns import LINE, LINE_BITS, MAX_ROWS, Column, capacity_for
from glengine.core.errors import Error

FIRST_CAPACITY = 64


class Rows:
    """Row 0 keeps the defaults and is never lent. A row comes back through `released`."""

    __slots__ = ("capacity", "columns", "free", "released", "used")

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = list(columns)
        self.capacity = FIRST_CAPACITY
        self.used = 1
        self.free: list[int] = []
        self.released: list[int] = []

    def new_row(self) -> int:
        """A row with every column at its default."""
        if not self.free:
            # Resetting is one numpy call a column, so wait until it is worth making.
            if len(self.released) > 16 + (self.used >> 4):
                self._recycle()
            else:
                self._extend()
        return self.free.pop()

    def take_from(self, source: "Rows", source_row: int) -> int:
        """Move a row here from the same kind of table, and return its new number."""
        row = self.new_row()
        for old, new in zip(source.columns, self.columns, strict=True):
            if old.allocated:
                new.allocate()
                for old_cells, new_cells in zip(old.cells, new.cells, strict=True):
                    new_cells[row] = old_cells[source_row]
                new.touched[row >> LINE_BITS] = new.dirty = True
        source.released.append(source_row)
        return row

    def _recycle(self) -> None:
        count = len(self.released)  # A finaliser may append more at any moment.
        self.free = sorted(self.released[:count], reverse=True)
        del self.released[:count]
        rows = np.array(self.free, np.intp)
        for column in self.columns:
            if column.allocated:
                column.reset(rows)

    def _extend(self) -> None:
        if self.used == self.capacity:
            if self.capacity == MAX_ROWS:
                raise Error(f"a stage may have {MAX_ROWS:,} nodes; use a SpriteBatch for crowds")
            growth = self.capacity if self.capacity < LINE else self.capacity // 2
            self._resize(min(capacity_for(self.capacity + growth), MAX_ROWS))
        start, self.used = self.used, min(self.used + min(self.used + 7, LINE), self.capacity)
        self.free = list(range(self.used - 1, start - 1, -1))

    def _resize(self, capacity: int) -> None:
        for column in self.columns:
            column.resize(capacity)
        self.capacity = capacity

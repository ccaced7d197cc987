"""A flattened tree as the draw calls that show it."""

from typing import NamedTuple

import numpy as np

from glengine.core.columns import Column, lines_between
from glengine.display.children import NO_KEYS, Keys


class Run(NamedTuple):
    """One draw call: `length` places of the order from `first`, or the batch in a group row."""

    first: int
    length: int
    batch_row: int = 0


class Order:
    def __init__(self) -> None:
        self.column = Column((0,), np.int32, 1)  # Sprite rows, back to front.
        self.column.allocate()
        self.runs: list[Run] = []
        self.sprite_rows = NO_KEYS
        self._flat = NO_KEYS

    def update(self, flat: Keys, has_batches: bool) -> bool:
        """Return whether anything changed."""
        before, self._flat = self._flat, flat
        if flat is before or np.array_equal(flat, before):
            return False
        batch_places = (flat < 0).nonzero()[0].tolist() if has_batches else []
        self.runs, start = [], 0
        for batches_before, place in enumerate([*batch_places, len(flat)]):
            if place > start:
                self.runs.append(Run(start - batches_before, place - start))
            if place < len(flat):
                self.runs.append(Run(0, 0, ~int(flat[place])))
            start = place + 1
        self.sprite_rows = flat[flat >= 0] if batch_places else flat
        if count := len(self.sprite_rows):
            self.column.make_room(count)
            self.column.array[:count, 0] = self.sprite_rows
            self.column.record(lines_between(0, count - 1))
        return True

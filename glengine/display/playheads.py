"""Advances all of a stage's clips together."""

import numpy as np

from glengine.core.columns import Column, lines_between
from glengine.display.rows import FIRST_CAPACITY, Rows
from glengine.images.timeline import END, MOVES

_WORTH_NUMPY = 12  # For fewer clips than this, Python is quicker.


class Playheads(Rows):
    """A row for each clip. `remaining` ticks of its frame are left, and a step takes `rate`."""

    __slots__ = ("move", "rate", "remaining", "sprite", "wake")

    def __init__(self) -> None:
        self.move = Column((0,), np.intp, FIRST_CAPACITY)  # A row of MOVES.
        self.remaining = Column((1,), np.int64, FIRST_CAPACITY)
        self.rate = Column((0,), np.int64, FIRST_CAPACITY)
        self.wake = Column((END,), np.int8, FIRST_CAPACITY)  # The events that need Python.
        self.sprite = Column((0,), np.intp, FIRST_CAPACITY)
        super().__init__([self.move, self.remaining, self.rate, self.wake, self.sprite])
        for column in self.columns:
            column.allocate()

    @property
    def running(self) -> bool:
        return bool(self.rate.array.any())

    def is_awake(self, row: int) -> bool:
        """Whether Python has to hear of this row's next move."""
        return bool(MOVES.records["events"][self.move.cells[0][row]] & self.wake.cells[0][row])

    def step(self, frames: Column) -> tuple[list[int], list[int]]:
        """Advance one step, writing to `frames`.

        Return the rows left for their clips to finish: those that are awake, and those too few.
        """
        used = self.used
        remaining = self.remaining.array[:used, 0]
        remaining -= self.rate.array[:used, 0]
        due = (remaining <= 0).nonzero()[0]
        woken: list[int] = []
        while len(due) >= _WORTH_NUMPY:
            cursors = self.move.array[:, 0]
            cursor = cursors.take(due)
            moves = MOVES.records.take(cursor)
            awake = moves["events"] & self.wake.array[:, 0].take(due)
            if awake.any():
                woken += due[awake != 0].tolist()
                silent = (awake == 0).nonzero()[0]
                if not len(silent):
                    return woken, []
                due, cursor, moves = due[silent], cursor[silent], moves[silent]
            cursor += moves["stride"]
            cursors[due] = cursor
            ticks = remaining.take(due)
            ticks += moves["ticks"]
            remaining[due] = ticks
            sprites = self.sprite.array[:, 0].take(due)
            frames.array[:, 0][sprites] = moves["frame"]
            frames.record(lines_between(int(sprites.min()), int(sprites.max())))
            due = due[ticks <= 0]
        return woken, due.tolist()

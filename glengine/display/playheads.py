"""Advances all of a stage's clips together."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import Column, lines_between
from glengine.display.rows import FIRST_CAPACITY, Rows
from glengine.images.timeline import END, LOOP, MOVES, NEXT_FRAME

if TYPE_CHECKING:
    from glengine.display.clips import Turns

# In place of a frame's index: only "loop" is to be sent, or the clip has to take its own turn.
LOOPED, ALONE = -1, -2
_NO_ROWS = np.zeros(0, np.intp)
_WORTH_NUMPY = 12  # For fewer clips than this, Python is quicker.


class Playheads(Rows):
    """A row for each clip. `remaining` ticks of its frame are left, and a step takes `rate`."""

    __slots__ = ("birth", "move", "rate", "remaining", "sprite", "turns", "wake")

    def __init__(self) -> None:
        self.move = Column((0,), np.intp, FIRST_CAPACITY)  # A row of MOVES.
        self.remaining = Column((1,), np.int64, FIRST_CAPACITY)
        self.rate = Column((0,), np.int64, FIRST_CAPACITY)
        self.wake = Column((END,), np.int8, FIRST_CAPACITY)  # The events that need Python.
        self.sprite = Column((0,), np.intp, FIRST_CAPACITY)
        self.birth = Column((0,), np.int64, FIRST_CAPACITY)
        self.turns: Turns | None = None  # While some have crossed a boundary ahead of their turn.
        super().__init__([self.move, self.remaining, self.rate, self.wake, self.sprite, self.birth])
        for column in self.columns:
            column.allocate()

    @property
    def running(self) -> bool:
        return bool(self.rate.array.any())

    def undo_crossings_ahead(self) -> None:
        """Before the sprites' frames are read as an array, which a listener may ask for."""
        if self.turns is not None:
            self.turns.put_back_rest()

    def is_awake(self, row: int) -> bool:
        """Whether Python has to hear of this row's next move."""
        return bool(MOVES.records["events"][self.move.cells[0][row]] & self.wake.cells[0][row])

    def step(self, frames: Column) -> tuple[NDArray[np.intp], list[int]]:
        """Advance one step, writing to `frames`.

        Return the rows left for their clips to finish: those that are awake, and those too few.
        """
        used = self.used
        remaining = self.remaining.array[:used, 0]
        remaining -= self.rate.array[:used, 0]
        due, woken = (remaining <= 0).nonzero()[0], _NO_ROWS
        while len(due) >= _WORTH_NUMPY:
            cursors = self.move.array[:, 0].take(due)
            moves = MOVES.records.take(cursors)
            awake = moves["events"] & self.wake.array[:, 0].take(due)
            if awake.any():
                woken = np.concatenate([woken, due.compress(awake)])
                silent = (awake == 0).nonzero()[0]
                if not len(silent):
                    return woken, []
                due, cursors, moves = due.take(silent), cursors.take(silent), moves.take(silent)
            ticks = remaining.take(due)
            ticks += moves["ticks"]
            self._cross(due, cursors, moves, ticks, frames)
            due = due[ticks <= 0]
        return woken, due.tolist()

    def cross_ahead(self, rows: NDArray[np.intp], frames: Column) -> NDArray[Any]:
        """Move those that have one boundary left, and one event to send. Return the cue of each."""
        cursors, remaining = self.move.array[:, 0].take(rows), self.remaining.array[:, 0].take(rows)
        moves = MOVES.records.take(cursors)
        ticks, heard = (
            remaining + moves["ticks"],
            moves["events"] & self.wake.array[:, 0].take(rows),
        )
        plain = (heard == NEXT_FRAME) | (heard == LOOP)
        plain &= (remaining <= 0) & (ticks > 0)
        cues = np.where(heard == LOOP, LOOPED, moves["index"])
        if not plain.all():
            cues[~plain] = ALONE
            rows, cursors, moves, ticks = (
                each.compress(plain) for each in (rows, cursors, moves, ticks)
            )
        if len(rows):
            self._cross(rows, cursors, moves, ticks, frames)
        return cues

    def _cross(
        self,
        rows: NDArray[np.intp],
        cursors: NDArray[Any],
        moves: NDArray[Any],
        remaining: NDArray[Any],
        frames: Column,
    ) -> None:
        cursors += moves["stride"]
        self.move.array[:, 0][rows] = cursors
        self.remaining.array[:, 0][rows] = remaining
        sprites = self.sprite.array[:, 0].take(rows)
        frames.array[:, 0][sprites] = moves["frame"]
        frames.record(lines_between(int(sprites.min()), int(sprites.max())))

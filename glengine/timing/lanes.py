"""Advances all the running tracks of a stage. Those on one column go together in numpy."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import LINE_BITS, Column
from glengine.timing.easing import EASINGS
from glengine.timing.motion import HEADROOM, DeltaColumn
from glengine.timing.tracks import Track

_WORTH_NUMPY = 12  # For fewer tracks than this, Python is quicker.
_EASES = list(EASINGS.values())
_EASE_NUMBERS = {id(ease): number for number, ease in enumerate(_EASES)}
_TIMING_FIELDS = 6
_NO_TIME = 1e-30  # Zero would count as the end of a cycle.


class Lane:
    """The tracks on one column, with their numbers side by side in `_table`."""

    def __init__(self, column: Column) -> None:
        column.allocate()
        self.column = column
        self.tracks: list[Track] = []
        self._is_color = column.array.dtype == np.uint8
        self._width = column.array.shape[1] if self._is_color else 1
        self._table = np.empty((_TIMING_FIELDS + 2 * self._width, _WORTH_NUMPY))
        self._indexed = False

    def add(self, track: Track) -> None:
        slot, move = len(self.tracks), track.move
        if slot == self._table.shape[1]:
            self._table = np.hstack([self._table, self._table])
        track.lane, track.slot = self, slot
        self.tracks.append(track)
        start, change = track.start, track.end - track.start
        self._table[:, slot] = (
            *(track.cell, _EASE_NUMBERS[id(move.ease)]),
            *(track.begin, move.period, move.cycles, move.legs),
            *((*start, *change) if self._is_color else (start, change)),
        )
        self._indexed = False

    def remove(self, track: Track) -> None:
        last = self.tracks.pop()
        if last is not track:
            self._table[:, track.slot] = self._table[:, last.slot]
            self.tracks[track.slot], last.slot = last, track.slot
        track.lane, self._indexed = None, False

    def advance(self, now: int, step: int, step_ticks: int) -> None:
        if len(self.tracks) < _WORTH_NUMPY:
            return self.advance_each(self.tracks, now, step, step_ticks)
        table = self._table[:, : len(self.tracks)]
        if not self._indexed:
            self._index(*table[:2])
        begin, period, most_cycles, legs = table[2:_TIMING_FIELDS]
        # Track.write, for all at once.
        cycles = np.minimum(np.maximum(now - begin, _NO_TIME) / period, most_cycles)
        phase = cycles - np.ceil(cycles) + 1
        share = phase * legs
        np.minimum(share, 2 - share, out=share)
        for ease, slots in self._by_ease:
            share[slots] = ease(share[slots])
        values = table[-self._width :] * share
        values += table[_TIMING_FIELDS : -self._width]
        column, cells = self.column, self._cells
        stored = column.array.reshape(-1)
        if self._is_color:
            values = values.clip(0, 255, out=values).round().astype(np.uint8)
        elif isinstance(column, DeltaColumn):
            strides = values[0] - stored.take(cells)
            strides[_has_wrapped(cycles, phase * period, legs, step_ticks)] = 0
            column.vouch_for(cells, strides, step, self._lines)
        for part, part_values in enumerate(values):
            stored[part:][cells] = part_values
        column.record(self._lines)

    def advance_each(self, tracks: list[Track], now: int, step: int, step_ticks: int) -> None:
        column = self.column
        if not isinstance(column, DeltaColumn):
            for track in tracks:
                track.write(now)
            return
        read, sudden, lines = column.array.item, {}, 0
        for track in tracks:
            move, cell = track.move, track.cell
            before = read(cell)
            track.write(now)
            cycles, ticks = divmod(now - track.begin - 1, move.period)
            if cycles < move.cycles and _has_wrapped(cycles + 1, ticks + 1, move.legs, step_ticks):
                continue
            stride, (last, earlier) = read(cell) - before, track.last_strides
            track.last_strides = abs(stride), last
            if abs(stride) > HEADROOM * min(last, earlier):
                sudden[cell] = stride
                lines |= 1 << (cell // len(column.cells) >> LINE_BITS)
        if sudden:
            column.vouch_for(np.array([*sudden]), np.array([*sudden.values()]), step, lines)

    def _index(self, cells: NDArray[Any], ease_numbers: NDArray[Any]) -> None:
        self._cells = cells.astype(np.intp)
        lines = np.bincount(self._cells // len(self.column.cells) >> LINE_BITS).nonzero()[0]
        self._lines = sum(1 << line for line in lines.tolist())
        numbers = ease_numbers.astype(np.uint8)
        used = np.bincount(numbers).nonzero()[0].tolist()
        self._by_ease = [
            (_EASES[number], (numbers == number).nonzero()[0] if len(used) > 1 else slice(None))
            for number in used
        ]
        self._indexed = True


def _has_wrapped(cycles: Any, ticks_into_cycle: Any, legs: Any, step_ticks: int) -> Any:
    """Whether a repeat jumped back to its start in this step. That is not motion."""
    return (ticks_into_cycle < step_ticks + 0.5) & (cycles > 1) & (legs == 1)


class Lanes:
    """Every track that is running on one stage."""

    def __init__(self, step_ticks: int) -> None:
        self.by_key: dict[tuple[int, str], Track] = {}
        self.late: list[Track] = []  # Begun part-way through this step.
        self._step_ticks = step_ticks
        self._by_column: dict[Column, Lane] = {}
        self._loose: dict[Track, None] = {}  # These call users' code: a setter, or an ease.

    def add(self, track: Track) -> None:
        self.by_key[track.key] = track
        move, locate = track.move, track.goal.locate
        if locate is None or not move.period or id(move.ease) not in _EASE_NUMBERS:
            self._loose[track] = None
            return
        column, track.cell = locate(move.subject)
        if column not in self._by_column:
            self._by_column[column] = Lane(column)
        self._by_column[column].add(track)

    def remove(self, track: Track) -> None:
        del self.by_key[track.key]
        if (lane := track.lane) is None:
            del self._loose[track]
        else:
            lane.remove(track)

    def advance(self, now: int, step: int) -> None:
        for lane in self._by_column.values():
            if lane.tracks:
                lane.advance(now, step, self._step_ticks)
        for track in tuple(self._loose):
            self._advance_loose(track, now)

    def catch_up(self, now: int, step: int) -> None:
        late, self.late = self.late, []
        for lane in self._by_column.values():
            lane.advance_each(
                [one for one in late if one.lane is lane], now, step, self._step_ticks
            )
        for track in late:
            self._advance_loose(track, now)

    def _advance_loose(self, track: Track, now: int) -> None:
        if track in self._loose:
            try:
                track.write(now)
            except BaseException:
                track.tween.cancel()  # Or it would raise again in every step.
                raise

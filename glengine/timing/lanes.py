"""Advances all the running tracks of a stage. Those on one column go together in numpy."""

from __future__ import annotations

from collections.abc import Iterable
from operator import sub
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import LINE_BITS, Column, distinct, lines_of
from glengine.timing.easing import EASINGS, Ease
from glengine.timing.motion import HEADROOM, DeltaColumn
from glengine.timing.tracks import Track

_WORTH_NUMPY = 20  # For fewer tracks than this, Python is quicker.
_EASES = list(EASINGS.values())
_EASE_NUMBERS = {id(ease): number for number, ease in enumerate(_EASES)}
_TIMING_FIELDS = 4
_NO_TIME = 1e-30  # Zero would count as the end of a cycle.

_ByEase = list[tuple[Ease, Any]]  # Each that is in use, and the places of its tracks.


class Lane:
    """The tracks on one column, with their numbers side by side in arrays.

    One that ends leaves a hole until the next step, as the next part of its tween usually fills it.
    """

    def __init__(self, column: Column, step_ticks: int) -> None:
        column.allocate()
        self.column = column
        self.tracks: list[Track] = []
        self._holes: list[int] = []
        self._step_ticks = step_ticks
        self._is_color = column.array.dtype == np.uint8
        self._width = column.array.shape[1] if self._is_color else 1
        self._lines = 0  # Those of the tracks' rows, and until holes are closed, perhaps more.
        self._by_ease: _ByEase | None = None
        self._adopt(
            np.empty((_TIMING_FIELDS + 2 * self._width, _WORTH_NUMPY)),
            np.zeros((2, _WORTH_NUMPY), np.intp),
        )

    def add(self, track: Track, ease_number: int) -> None:
        if self._holes:
            self.tracks[slot := self._holes.pop()] = track
        else:
            slot, self._by_ease = len(self.tracks), None
            self.tracks.append(track)
            if slot == self._table.shape[1]:
                self._adopt(np.tile(self._table, 2), np.tile(self._places, 2))
        track.lane, track.slot, move = self, slot, track.move
        cells, eases, begins, periods, cycles, legs, starts, changes = self._fields
        if eases[slot] != ease_number:
            eases[slot], self._by_ease = ease_number, None
        cells[slot] = track.row * len(self.column.cells) + track.goal.part
        begins[slot], periods[slot] = track.begin, move.period
        cycles[slot], legs[slot] = move.cycles, move.legs
        if self._is_color:
            self._table[_TIMING_FIELDS:, slot] = *track.start, *map(sub, track.end, track.start)
        else:
            starts[slot], changes[slot] = track.start, track.end - track.start
        self._lines |= 1 << (track.row >> LINE_BITS)

    def remove(self, track: Track) -> None:
        self._holes.append(track.slot)
        self.tracks[track.slot] = track.lane = None  # type: ignore[call-overload]

    def advance(self, now: int, step: int) -> None:
        if self._holes:
            self._close_holes()
        if (count := len(self.tracks)) < _WORTH_NUMPY:
            return self._advance_each(self.tracks, now, step)
        cells, eases = self._places[:, :count]
        self._by_ease = self._by_ease or _group_by_ease(eases)
        self._advance_together(self._table[:, :count], cells, self._by_ease, now, step)

    def catch_up(self, tracks: list[Track], now: int, step: int) -> None:
        """Advance only these."""
        if len(tracks) < _WORTH_NUMPY:
            return self._advance_each(tracks, now, step)
        slots = np.array([track.slot for track in tracks])
        cells, eases = self._places.take(slots, axis=1)
        table = self._table.take(slots, axis=1)
        self._advance_together(table, cells, _group_by_ease(eases), now, step)

    def _advance_together(
        self, table: NDArray[Any], cells: NDArray[Any], by_ease: _ByEase, now: int, step: int
    ) -> None:
        begin, period, most_cycles, legs = table[:_TIMING_FIELDS]
        # Track.share_at, for all at once.
        cycles = np.minimum(np.maximum(now - begin, _NO_TIME) / period, most_cycles)
        phase = cycles - np.ceil(cycles) + 1
        share = phase * legs
        np.minimum(share, 2 - share, out=share)
        for ease, slots in by_ease:
            share[slots] = ease(share[slots])
        values = table[-self._width :] * share
        values += table[_TIMING_FIELDS : -self._width]
        column = self.column
        stored = column.array.reshape(-1)
        if self._is_color:
            values = values.clip(0, 255, out=values).round().astype(np.uint8)
        elif isinstance(column, DeltaColumn):
            strides = values[0] - stored.take(cells)
            strides[_has_wrapped(cycles, phase * period, legs, self._step_ticks)] = 0
            column.vouch_for(cells, strides, step, self._lines)
        for part, part_values in enumerate(values):
            stored[part:][cells] = part_values
        column.record(self._lines)

    def _advance_each(self, tracks: list[Track], now: int, step: int) -> None:
        column = self.column
        if not isinstance(column, DeltaColumn):
            for track in tracks:
                track.write(now)
            return
        sudden = {}
        for track in tracks:
            move, cells, row = track.move, column.cells[track.goal.part], track.row
            value = track.start + (track.end - track.start) * track.share_at(now)
            stride = value - cells[row]
            cells[row] = value
            column.touched[row >> LINE_BITS] = column.dirty = True
            if move.legs == 1 < move.cycles:
                cycles, ticks = divmod(now - track.begin - 1, move.period)
                if cycles < move.cycles and _has_wrapped(
                    cycles + 1, ticks + 1, 1, self._step_ticks
                ):
                    continue
            (last, earlier), length = track.last_strides, abs(stride)
            track.last_strides = length, last
            if length > HEADROOM * last or length > HEADROOM * earlier:
                sudden[row * len(column.cells) + track.goal.part] = stride
        if sudden:
            column.vouch_for(np.array([*sudden]), np.array([*sudden.values()]), step, self._lines)

    def _close_holes(self) -> None:
        tracks, count = self.tracks, len(self.tracks) - len(self._holes)
        holes = [slot for slot in self._holes if slot < count]
        if movers := [*filter(None, tracks[count:])]:
            slots = np.array([holes, [track.slot for track in movers]])
            for array in (self._table, self._places):
                array[:, slots[0]] = array.take(slots[1], axis=1)
            for slot, track in zip(holes, movers, strict=True):
                tracks[slot], track.slot = track, slot
        del tracks[count:]
        self._holes, self._by_ease = [], None
        if self._lines.bit_count() > 1 or not count:
            self._lines = lines_of(self._places[0, :count] // len(self.column.cells))

    def _adopt(self, table: NDArray[Any], places: NDArray[Any]) -> None:
        self._table = table  # Begin, period, cycles and legs, then the starts and the changes.
        self._places = places  # The flat index in the column, and the number of the ease.
        self._fields: list[Any] = [row.data for row in (*places, *table[: _TIMING_FIELDS + 2])]


def _group_by_ease(numbers: NDArray[Any]) -> _ByEase:
    used = distinct(numbers)
    return [
        (_EASES[number], (numbers == number).nonzero()[0] if len(used) > 1 else slice(None))
        for number in used
    ]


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
        ease_number = _EASE_NUMBERS.get(id(move.ease))
        if locate is None or ease_number is None or not move.period:
            self._loose[track] = None
            return
        column, track.row = locate(move.subject)
        if (lane := self._by_column.get(column)) is None:
            lane = self._by_column[column] = Lane(column, self._step_ticks)
        lane.add(track, ease_number)

    def remove(self, track: Track) -> None:
        del self.by_key[track.key]
        if (lane := track.lane) is None:
            del self._loose[track]
        else:
            lane.remove(track)

    def advance(self, now: int, step: int) -> None:
        for lane in self._by_column.values():
            if lane.tracks:
                lane.advance(now, step)
        if self._loose:
            self._advance_loose(tuple(self._loose), now)

    def catch_up(self, now: int, step: int) -> None:
        late, self.late = self.late, []
        for lane in self._by_column.values():
            if its_own := [track for track in late if track.lane is lane]:
                lane.catch_up(its_own, now, step)
        if self._loose:
            self._advance_loose(late, now)

    def _advance_loose(self, tracks: Iterable[Track], now: int) -> None:
        for track in tracks:
            if track in self._loose:
                try:
                    track.write(now)
                except BaseException:
                    track.tween.cancel()  # Or it would raise again in every step.
                    raise

"""The particles of one emitter: their records in a ring, oldest first."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.columns import MAX_ROWS, Column, capacity_for, lines_between
from glengine.particles import records as field
from glengine.particles.flight import birthplaces
from glengine.particles.records import FLOATS, TEXELS_PER_RECORD, TIME_NOISE, Records, points_of

MOST_RECORDS = MAX_ROWS // TEXELS_PER_RECORD
_MOST_GATHERED = 1024
_FEW = 12  # For this many, a Python loop beats numpy.
_SMALL_RING = 256  # Too small to be worth shrinking.
_TIDY_SECONDS = 2.0
# Past these, float32 would show: the records' times and places are then measured afresh.
_LONG_AGO, _FAR_AWAY = 64.0, 16384.0
_write_birth = struct.Struct("7f").pack_into


class Swarm:
    """Times are on `clock`. The records measure them from `epoch`, and places from `origin`.

    Of the `length` records from `first` on, some may be of particles that have died early.
    """

    __slots__ = (
        *("_column", "_death_cells", "_deaths", "_floats", "_needed_from", "_tidy_at", "clock"),
        *("epoch", "first", "is_small", "last_death", "length", "origin", "records"),
    )

    _column: Column | None
    _floats: Any
    first: int
    length: int
    records: Records

    def __init__(self) -> None:
        self.clock = self.epoch = self._needed_from = self._tidy_at = 0.0
        self.origin = 0j
        self.clear()

    def clear(self) -> None:
        self._allocate(0)
        self.last_death = 0.0

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self._deaths > self.clock + TIME_NOISE))

    def pieces(self) -> tuple[Records, ...]:
        """The records in order, without a copy."""
        records, end = self.records, self.first + self.length
        if end <= len(records):
            return (records[self.first : end],)
        return records[self.first :], records[: end - len(records)]

    def mirrored(self) -> Column:
        """The ring as a column, for a renderer to mirror. A small one is usually copied instead."""
        if self._column is None:
            texels = len(self.records) * TEXELS_PER_RECORD
            self._column = Column((0, 0, 0, 0), np.float32, capacity_for(texels))
            self._column.allocate()
            records = self._column.array[:texels].reshape(-1, FLOATS)
            if self.length:
                records[:] = self.records
            self.records, self._floats = records, records.reshape(-1).data
        return self._column

    def living(self, lag: float = 0.0) -> tuple[Records, NDArray[np.float64]]:
        """The records of those that had not died `lag` seconds ago, and their ages then."""
        records = self.records.take(self._slots_alive_at(self.clock - lag + TIME_NOISE), axis=0)
        ages = self.clock - lag - self.epoch - records[:, field.BIRTH].astype(np.float64)
        return records, np.maximum(ages, 0)

    def advance(self, seconds: float) -> None:
        """Those that die on the way are kept until the next time, to be drawn between steps."""
        self._needed_from = then = self.clock
        self.clock = then + seconds
        if self.length:
            if self._death_cells[self.first] <= then + TIME_NOISE:
                self._retire()
            if self.clock > self._tidy_at:
                self._tidy()

    def add(
        self,
        records: Records,
        ago: float,
        interval: float,
        now: Affine,
        motion: complex,
        turn: float,
    ) -> None:
        """Give birth to `records`: the first `ago` seconds ago, and the rest at `interval`.

        The emitter has reached `now` by moving `motion` and turning `turn` radians a second.
        """
        count, (x_axis, y_axis, place) = len(records), now
        if not self.length:
            self.epoch, self.origin = self.clock, place
        elif abs(place - self.origin) > _FAR_AWAY * (1 + abs(x_axis)):
            self._measure_from(self.epoch, place)
        if self.length + count > len(self.records):
            self._repack(count)
        start = (self.first + self.length) % len(self.records)
        place, time = place - self.origin, self.clock - self.epoch
        self.length += count
        if count <= _FEW and not turn:
            floats, deaths, given = self._floats, self._death_cells, records.ravel().data
            axes = x_axis.real, x_axis.imag, y_axis.real, y_axis.imag
            for index in range(count):
                age, slot = ago - index * interval, (start + index) % len(deaths)
                at, offset = place - motion * age, slot * FLOATS
                floats[offset : offset + FLOATS] = given[index * FLOATS : (index + 1) * FLOATS]
                byte = 4 * (offset + field.BIRTH)
                _write_birth(floats, byte, time - age, at.real, at.imag, *axes)
                deaths[slot] = death = self.clock - age + floats[offset + field.LIFE]
                if death > self.last_death:
                    self.last_death = death
        else:
            ages, points = ago - interval * np.arange(count), points_of(records)
            back = np.exp(-1j * turn * ages) if turn else 1
            records[:, field.BIRTH], points[:, field.ORIGIN] = time - ages, place - motion * ages
            points[:, field.X_AXIS], points[:, field.Y_AXIS] = x_axis * back, y_axis * back
            deaths = self.clock - ages + records[:, field.LIFE]
            self.last_death = max(self.last_death, float(deaths.max()))
            fit = min(len(self.records) - start, count)
            for ring, new in ((self.records, records), (self._deaths, deaths)):
                ring[start : start + fit], ring[: count - fit] = new[:fit], new[fit:]
        self._note_written(start, count)

    def transform(self, change: Affine) -> None:
        """Put all the particles into other coordinates."""
        points = points_of(self.records)
        moved = Affine(change.x_axis, change.y_axis).after(birthplaces(self.records))
        points[:, field.X_AXIS], points[:, field.Y_AXIS], points[:, field.ORIGIN] = moved
        self.origin = change.apply(self.origin)
        self._note_written(0, len(self.records))

    def _note_written(self, start: int, count: int) -> None:
        if self._column is not None:
            ends = min(start + count, len(self.records)), start + count - len(self.records)
            for first, end in zip((start, 0), ends, strict=True):
                if end > first:
                    texels = first * TEXELS_PER_RECORD, end * TEXELS_PER_RECORD - 1
                    self._column.record(lines_between(*texels))

    def _retire(self) -> None:
        deaths, time = self._deaths, self._needed_from + TIME_NOISE
        if self.last_death <= time:
            self.length = 0
            if len(deaths) > _SMALL_RING:
                self._allocate(0)
            return
        first, retired = self.first, 0
        while self._death_cells[first] <= time:  # It ends, as one at least is alive.
            run = 1
            if retired >= _FEW:
                alive = deaths[first : first + 8 * retired] > time
                run = int(alive.argmax()) or len(alive)
            first, retired = (first + run) % len(deaths), retired + run
        self.first, self.length = first, self.length - retired

    def _tidy(self) -> None:
        self._tidy_at = self.clock + _TIDY_SECONDS
        if self.clock - self.epoch > _LONG_AGO:
            self._measure_from(self.clock, self.origin)
        if len(self.records) > _SMALL_RING and len(self.records) > 6 * self.count:
            self._repack(0)

    def _measure_from(self, epoch: float, origin: complex) -> None:
        self.records[:, field.BIRTH] -= epoch - self.epoch
        points_of(self.records)[:, field.ORIGIN] -= origin - self.origin
        self.epoch, self.origin = epoch, origin
        self._note_written(0, len(self.records))

    def _slots_alive_at(self, time: float) -> NDArray[np.intp]:
        slots = (self._deaths > time).nonzero()[0]
        wrapped = slots.searchsorted(self.first)
        return np.concatenate([slots[wrapped:], slots[:wrapped]]) if wrapped else slots

    def _repack(self, room: int) -> None:
        """Move the living to a new ring, with `room` for more."""
        slots = self._slots_alive_at(self._needed_from + TIME_NOISE)
        if len(slots) + room > MOST_RECORDS:
            slots = self._slots_alive_at(self.clock + TIME_NOISE)
        records, deaths, count = self.records, self._deaths, len(slots)
        # Lives of many lengths leave holes, which will come back, so leave space for those too.
        usual = min(self.length, 2 * count)
        self._allocate(min(usual + usual // 2 + room + 16, MOST_RECORDS))
        records.take(slots, axis=0, out=self.records[:count], mode="clip")
        self._deaths[:count], self.length = deaths[slots], count

    def _allocate(self, capacity: int) -> None:
        self.first = self.length = 0
        self.is_small = capacity <= _MOST_GATHERED
        self._column = None
        self.records = np.zeros((capacity, FLOATS), np.float32)
        self._deaths = np.zeros(capacity)
        # For one number or record at a time, these are several times quicker than numpy.
        self._death_cells: Any = self._deaths.data
        self._floats = self.records.reshape(-1).data
        if not self.is_small:  # Now, while there is nothing to copy.
            self.mirrored()

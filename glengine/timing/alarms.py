"""Things that are due at some tick, filed by the step that will reach it."""

from __future__ import annotations

import itertools
import math
from heapq import heappop, heappush
from typing import Protocol, TypeAlias

from glengine.core.events import Callback

Bucket: TypeAlias = "dict[Alarm, int]"  # When each is due, in the order that they were set.


class Alarm(Protocol):
    _bucket: Bucket | None  # None unless it is set.
    _due: int
    _interval: int  # If not 0, it is set again this much later, and `callback` is all that rings.
    callback: Callback

    def _ring(self) -> object: ...


class Alarms:
    """Setting or clearing one costs the same however many there are, and waiting costs nothing."""

    def __init__(self, step_ticks: int) -> None:
        self.ringing: int | None = None  # When the one that is being served was due.
        self._step_ticks = step_ticks
        self._served = 0  # The time that the latest ringing reached.
        self._by_step: dict[int, Bucket] = {}  # By the number of the step before.
        self._steps: list[int] = []  # A heap of those numbers, and of some that are gone.
        # A heap of those that were set for a time already reached, each in a bucket of its own.
        self._overdue: list[tuple[int, int, Bucket]] = []
        self._sequence = itertools.count()

    def __len__(self) -> int:
        buckets = [*self._by_step.values(), *(bucket for *_, bucket in self._overdue)]
        return sum(map(len, buckets))

    def set(self, alarm: Alarm, due: int) -> None:
        """Ring it in the first step that reaches `due` ticks."""
        bucket = self._by_step.get((due - 1) // self._step_ticks) or self._new_bucket(due)
        alarm._bucket = bucket
        alarm._due = bucket[alarm] = due

    def clear(self, alarm: Alarm) -> None:
        if (bucket := alarm._bucket) is None:
            return
        alarm._bucket = None
        del bucket[alarm]
        if not bucket and alarm._due > self._served:
            del self._by_step[(alarm._due - 1) // self._step_ticks]
            if len(self._steps) > 2 * len(self._by_step) + 16:
                self._steps = sorted(self._by_step)

    def idle_steps(self, done: int) -> float:
        """How many steps can follow step number `done` with none ringing."""
        steps = self._steps
        while steps and steps[0] not in self._by_step:
            heappop(steps)
        if self._overdue:
            return 0
        return steps[0] - done if steps else math.inf

    def ring(self, step: int) -> None:
        """Serve all that are due by the end of `step`: by time, and then in the order set."""
        self._served = step * self._step_ticks
        while self._steps and self._steps[0] < step:
            if (bucket := self._by_step.pop(heappop(self._steps), None)) is not None:
                try:
                    self._serve(bucket)
                finally:  # After an exception, the rest wait for the next step.
                    for alarm, due in bucket.items():
                        self.set(alarm, due)
        while self._overdue:
            self._serve(heappop(self._overdue)[2])
        self.ringing = None

    def _serve(self, bucket: Bucket) -> None:
        overdue, filed, step_ticks = self._overdue, self._by_step.get, self._step_ticks
        for alarm in sorted(bucket, key=bucket.__getitem__):
            while overdue and overdue[0][0] < bucket.get(alarm, 0):
                self._serve(heappop(overdue)[2])
            if alarm._bucket is not bucket:  # An earlier one cleared it.
                continue
            self.ringing = due = bucket.pop(alarm)
            if alarm._interval:  # From when it was due, not from now, or it would run slow.
                due += alarm._interval
                alarm._bucket = later = filed((due - 1) // step_ticks) or self._new_bucket(due)
                alarm._due = later[alarm] = due
                alarm.callback()
            else:
                alarm._bucket = None
                alarm._ring()

    def _new_bucket(self, due: int) -> Bucket:
        bucket: Bucket = {}
        if due <= self._served:
            heappush(self._overdue, (due, next(self._sequence), bucket))
        else:
            step = (due - 1) // self._step_ticks
            self._by_step[step] = bucket
            heappush(self._steps, step)
        return bucket

"""Updates and timers. Each belongs to a node, and runs only while that is on a stage."""

from __future__ import annotations

from typing import ClassVar

from glengine.core.events import Callback, Handle, checked_callback
from glengine.timing.alarms import Bucket
from glengine.timing.scheduler import Scheduler

SHORTEST_INTERVAL = 0.0001


class Task(Handle):
    """A handle that a scheduler drives between `resume` and `suspend`, and that may be an alarm.

    It has no owner until it is started. A subclass sets all the fields in its own constructor, as
    a chain of constructors would double the cost of a timer.
    """

    __slots__ = ("_bucket", "_due", "_interval", "_scheduler")

    _bucket: Bucket | None
    _due: int
    _interval: int
    _scheduler: Scheduler | None

    def start_beside(self, other: Task) -> None:
        """Give it the owner and the scheduler of `other`."""
        self._owner = other._owner
        self._owner[self] = None
        self.run_on(other._scheduler)

    def run_on(self, scheduler: Scheduler | None) -> None:
        """Move to `scheduler`, or wait with the time left kept if that is None."""
        if self._scheduler is not None:
            self._suspend(self._scheduler)
        self._scheduler = scheduler
        if scheduler is not None:
            self._resume(scheduler)

    def cancel(self) -> None:
        if self._scheduler is not None:
            self._suspend(self._scheduler)
            self._scheduler = None
        self._owner.pop(self, None)

    def _resume(self, scheduler: Scheduler) -> None:
        raise NotImplementedError

    def _suspend(self, scheduler: Scheduler) -> None:
        raise NotImplementedError

    def _ring(self) -> None:
        raise NotImplementedError


class Update(Task):
    """Called in every step, with the step's length in seconds."""

    __slots__ = ()
    _roster: ClassVar[str] = "updates"

    def __init__(self, callback: Callback) -> None:
        self.callback, self._scheduler = checked_callback(callback), None

    def _resume(self, scheduler: Scheduler) -> None:
        getattr(scheduler, self._roster).add(self)

    def _suspend(self, scheduler: Scheduler) -> None:
        getattr(scheduler, self._roster).remove(self)


class Poll(Update):
    """Called after the plain updates of a step, so that it sees what they have done."""

    __slots__ = ()
    _roster = "polls"


class LateUpdate(Update):
    """Called after the plain updates and the polls of a step."""

    __slots__ = ()
    _roster = "late_updates"


class TickHook(Update):
    """Called after the steps of each tick or advance, with the seconds that it was given."""

    __slots__ = ()
    _roster = "tick_hooks"


class Timer(Task):
    """Called after `ticks`, and then each `interval` unless that is 0."""

    __slots__ = ("_started", "_waiting")

    def __init__(self, callback: Callback, ticks: int, interval: int) -> None:
        self.callback = checked_callback(callback)
        self._scheduler = self._bucket = None
        self._waiting, self._interval, self._started = ticks, interval, False

    @property
    def ticks_left(self) -> int:
        return self._waiting if self._scheduler is None else self._due - self._scheduler.now

    def _resume(self, scheduler: Scheduler) -> None:
        alarms, now = scheduler.alarms, scheduler.now
        if alarms.ringing is None or self._started:
            due = now + self._waiting
        elif (due := alarms.ringing + self._waiting) <= now:  # Or a chain would run slow.
            due = now + 1  # Never in this step, which it could then hang.
        self._started = True
        alarms.set(self, due)

    def _suspend(self, scheduler: Scheduler) -> None:
        self._waiting = self._due - scheduler.now
        scheduler.alarms.clear(self)

    def _ring(self) -> None:
        self._scheduler = None
        del self._owner[self]
        self.callback()

"""Updates and timers. Each belongs to a node, and runs only while that is on a stage."""

from __future__ import annotations

from typing import Any

from glengine.core.events import Callback, Handle
from glengine.timing.scheduler import Scheduler

SHORTEST_INTERVAL = 0.0001


class Task(Handle):
    """A handle that a scheduler drives between `resume` and `suspend`."""

    __slots__ = ("_scheduler",)

    def __init__(self, callback: Callback, owner: dict[Task, None]) -> None:
        super().__init__(callback, owner)
        self._scheduler: Scheduler | None = None

    def run_on(self, scheduler: Scheduler | None) -> None:
        """Move to `scheduler`, or wait with the time left kept if that is None."""
        if self._scheduler is not None:
            self._suspend(self._scheduler)
        self._scheduler = scheduler
        if scheduler is not None:
            self._resume(scheduler)

    def cancel(self) -> None:
        self.run_on(None)
        super().cancel()

    def _resume(self, scheduler: Scheduler) -> None:
        raise NotImplementedError

    def _suspend(self, scheduler: Scheduler) -> None:
        raise NotImplementedError


class Update(Task):
    """Called in every step, with the step's length in seconds."""

    __slots__ = ()

    def _resume(self, scheduler: Scheduler) -> None:
        scheduler.updates[self] = None

    def _suspend(self, scheduler: Scheduler) -> None:
        del scheduler.updates[self]


class TickHook(Task):
    """Called after the steps of each tick or advance, with the seconds that it was given."""

    __slots__ = ()

    def _resume(self, scheduler: Scheduler) -> None:
        scheduler.tick_hooks[self] = None

    def _suspend(self, scheduler: Scheduler) -> None:
        del scheduler.tick_hooks[self]


class Timer(Task):
    """Called after `ticks`, once or again and again."""

    __slots__ = ("_alarm", "_interval", "_started", "_waiting")

    def __init__(self, callback: Callback, owner: dict[Task, None], ticks: int, repeat: bool):
        super().__init__(callback, owner)
        self._waiting, self._started = ticks, False
        self._interval = ticks if repeat else 0
        self._alarm: list[Any] = []

    @property
    def ticks_left(self) -> int:
        if self._scheduler is None:
            return self._waiting
        return int(self._alarm[0]) - self._scheduler.now

    def _resume(self, scheduler: Scheduler) -> None:
        due = scheduler.now + self._waiting
        if not self._started:
            # Or a chain of timers would run slow. Never in this step, which it could then hang.
            due, self._started = max(scheduler.instant + self._waiting, scheduler.now + 1), True
        self._alarm = scheduler.set_alarm(due, self._fire)

    def _suspend(self, scheduler: Scheduler) -> None:
        self._waiting = self.ticks_left
        scheduler.clear_alarm(self._alarm)

    def _fire(self) -> None:
        if self._interval and self._scheduler is not None:
            # From when it was due, not from now, or it would run slow.
            self._alarm = self._scheduler.set_alarm(self._alarm[0] + self._interval, self._fire)
        else:
            self._scheduler, self._alarm = None, []
            self.cancel()
        self.callback()

"""Turns frame times of any length into fixed steps."""

from __future__ import annotations

import time
from typing import Protocol

from glengine.core.errors import Error
from glengine.timing.alarms import Alarms
from glengine.timing.lanes import Lanes
from glengine.timing.roster import Roster
from glengine.timing.ticks import TICKS_PER_SECOND, progress_ticks

LONGEST_TICK = 0.25
_CATCH_UP_BUDGET = 0.05
_AVERAGED_SECONDS = 0.5
_LEAST_SKIP = 4  # Steps.
_ROUNDING = 0.5  # Ticks. Float frame times that add up to a step must not enter the next one.


class World(Protocol):
    """What a scheduler steps, besides callbacks."""

    def begin_step(self) -> None: ...

    def end_step(self) -> None: ...

    def at_rest(self) -> bool:
        """Whether a step with no callback in it would change nothing."""


class Scheduler:
    """Runs each step as soon as the clock enters it: the world, tweens, alarms, then updates."""

    def __init__(self, step_rate: float, world: World) -> None:
        self.step_rate = step_rate
        self.step_seconds = 1 / step_rate
        self.step_ticks = progress_ticks(TICKS_PER_SECOND / step_rate)
        self.steps = 0
        self.now = 0  # Ticks, at the end of the latest step.
        self.time_scale = 1.0
        self.frame_time = 0.0
        self.updates, self.polls, self.late_updates = Roster(), Roster(), Roster()
        self._step_rosters = self.updates, self.polls, self.late_updates
        self.tick_hooks = Roster()
        self.alarms = Alarms(self.step_ticks)
        self.lanes = Lanes(self.step_ticks)
        self._world = world
        self.paused = False
        self._stepping = self._in_tick_hooks = False
        self._settled = False
        self._ahead = 0.0  # Ticks by which `now` is ahead of the clock.
        self._last_tick: float | None = None

    def settle(self) -> None:
        """Show the state itself until the next step, as a picture that has stopped should."""
        self._settled = True

    @property
    def lag(self) -> float:
        """The fraction of the latest step that the clock has yet to reach."""
        if self._ahead <= _ROUNDING or self._settled or self._stepping:
            return 0.0
        return self._ahead / self.step_ticks

    @property
    def instant(self) -> int:
        """The time that what starts now counts from: in an alarm's action, when that was due."""
        return self.now if self.alarms.ringing is None else self.alarms.ringing

    @property
    def next_step(self) -> int:
        return self.now + self.step_ticks

    def restart_clock(self) -> None:
        """Make the next tick the first."""
        self._last_tick = None

    def tick(self) -> float:
        """Advance by the wall-clock time since the last call, capped, and return that time."""
        now = time.perf_counter()
        last, self._last_tick = self._last_tick, now
        elapsed = 0.0 if last is None else now - last
        weight = min(elapsed / _AVERAGED_SECONDS, 1) if self.frame_time else 1
        self.frame_time += (elapsed - self.frame_time) * weight
        seconds = min(elapsed, LONGEST_TICK)
        # When steps cost more than they last, catching up would only make the next frame longer.
        self.advance(seconds, give_up_at=now + _CATCH_UP_BUDGET)
        return seconds

    def advance(self, seconds: float, give_up_at: float | None = None) -> None:
        if self._stepping or self._in_tick_hooks:
            raise Error("a stage cannot be advanced from inside one of its own callbacks")
        self._run_steps(seconds, give_up_at)
        if self.tick_hooks.places:
            self._in_tick_hooks = True
            try:
                self.tick_hooks.call_each(seconds)
            finally:
                self._in_tick_hooks = False

    def _run_steps(self, seconds: float, give_up_at: float | None) -> None:
        unspent = seconds * TICKS_PER_SECOND
        # The scale is read again for each step, so that a callback that changes it has the same
        # effect wherever the frames happen to fall.
        while not self.paused:
            scale = self.time_scale
            if unspent * scale <= self._ahead + _ROUNDING:
                self._ahead -= unspent * scale
                return
            if scale == 0:
                return
            unspent -= self._ahead / scale
            self._ahead = self.step_ticks
            if unspent * scale >= _LEAST_SKIP * self.step_ticks:
                unspent -= self._skip_idle_steps(unspent * scale) / scale
            self._step()
            if give_up_at is not None and time.perf_counter() > give_up_at:
                self._ahead = max(self._ahead - unspent * self.time_scale, 0.0)
                return

    def _skip_idle_steps(self, ticks: float) -> int:
        """Jump over the steps in `ticks` in which nothing would happen. Return their ticks."""
        busy = self.lanes.by_key or any(roster.places for roster in self._step_rosters)
        if busy or not self._world.at_rest():
            return 0
        steps = max(int(min(ticks // self.step_ticks - 1, self.alarms.idle_steps(self.steps))), 0)
        self.steps += steps
        self.now += steps * self.step_ticks
        return steps * self.step_ticks

    def _step(self) -> None:
        self.steps += 1
        self.now += self.step_ticks
        self._stepping, self._settled = True, False
        try:
            self._world.begin_step()
            lanes = self.lanes
            if lanes.by_key:
                lanes.advance(self.now, self.steps)
            self.alarms.ring(self.steps)
            if lanes.late:
                lanes.catch_up(self.now, self.steps)
            for roster in self._step_rosters:
                if roster.places:
                    roster.call_each(self.step_seconds)
        finally:
            self._stepping, self.alarms.ringing = False, None
            self._world.end_step()

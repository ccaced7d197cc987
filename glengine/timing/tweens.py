"""A sequence of moves, waits and calls. An alarm ends each part, on its exact tick."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator, Mapping
from typing import Any, Self

from glengine.core import checks
from glengine.core.errors import Error
from glengine.core.events import Callback, checked_callback
from glengine.timing.easing import EASINGS, EaseLike, find_ease
from glengine.timing.futures import Future
from glengine.timing.scheduler import Scheduler
from glengine.timing.tasks import SHORTEST_INTERVAL, Task
from glengine.timing.ticks import checked_ticks, duration_ticks
from glengine.timing.tracks import TRACKS, Goal, Move, Track

GoalFinder = Callable[[Any, Any, Mapping[str, Any]], list[Goal]]
"""Checks the targets, given the node that owns the tween and the object that it changes."""

_SHORTEST_TICKS = duration_ticks(SHORTEST_INTERVAL)


class Tween(Task):
    """What `node.tween` and `node.wait` return. Add parts to it, await it, or `cancel()` it.

        coin.tween(0.3, "out_back", y=40).wait(1).then(0.2, alpha=0).call(coin.remove)

    Each part begins at the very moment the one before ends, even part-way through a step.
    """

    __slots__ = (
        "_began_in_step",
        "_end",
        "_ending",
        "_find_goals",
        "_is_endless",
        "_next",
        "_node",
        "_parts",
        "_paused_at",
        "_repeats",
        "_subject",
        "_tracks",
    )

    def __init__(self, node: object, find_goals: GoalFinder) -> None:
        self.callback, self._interval = _cannot_be_called, 0
        self._scheduler = self._bucket = None
        self._is_endless = False
        self._node = self._subject = node
        self._find_goals = find_goals
        self._parts: list[Move | Callback] = []
        self._next = 0
        self._repeats: float = 0
        self._tracks: list[Track] = []
        self._end: Any = 0  # When the present part ends: a tick, or infinity.
        self._paused_at: int | None = None
        self._began_in_step = 0
        self._ending: Future | bool | None = None  # Unless awaited, just whether it completed.

    def __await__(self) -> Generator[Future, None, None]:
        if not isinstance(ending := self._ending, Future):
            completed, ending = ending, Future(self.cancel)
            self._ending = ending
            if completed is not None:
                self._announce_end(completed)
        return ending.__await__()

    def then(
        self,
        seconds: float,
        ease: EaseLike = "linear",
        *,
        delay: float = 0,
        repeat: float = 0,
        yoyo: bool = False,
        of: object = None,
        on_complete: Callable[[], object] | None = None,
        **targets: Any,
    ) -> Self:
        """Add a move, with the arguments of `node.tween`. `of` stays as it was unless given."""
        self._check_open()
        return self._add_move(seconds, ease, delay, repeat, yoyo, of, on_complete, targets)

    def wait(self, seconds: float) -> Self:
        """Add a pause."""
        self._check_open()
        return self._add_pause(seconds)

    def call(self, callback: Callable[[], object]) -> Self:
        """Add a call of `callback()`."""
        self._check_open()
        self._parts.append(checked_callback(callback))
        return self

    def repeat(self, count: float = math.inf) -> Self:
        """Play the whole sequence `count` more times, or for ever. Start values are read anew."""
        self._check_open()
        self._repeats = _checked_repeat(count)
        self._is_endless = bool(self._repeats)
        return self

    def cancel(self) -> None:
        """Stop where it is. Nothing more of it is called."""
        if self in self._owner:
            self._close()
            self._announce_end(completed=False)

    @property
    def _changes_anything(self) -> bool:
        return any(isinstance(part, Move) and part.goals for part in self._parts)

    def _add_move(
        self,
        seconds: float,
        ease: EaseLike,
        delay: float,
        repeat: float,
        yoyo: bool,
        of: object,
        on_complete: Callable[[], object] | None,
        targets: Mapping[str, Any],
    ) -> Self:
        subject, legs = self._subject if of is None else of, 2 if yoyo else 1
        cycles = 1 if repeat == 0 else _checked_repeat(repeat) + 1
        period = legs * _ticks("seconds", seconds, SHORTEST_INTERVAL if repeat else 0)
        goals = self._find_goals(self._node, subject, targets)
        parts: list[Move | Callback] = [Move(subject, goals, find_ease(ease), period, legs, cycles)]
        if delay != 0:
            parts.insert(0, _pause(_ticks("delay", delay)))
        if on_complete is not None:
            parts.append(checked_callback(on_complete))
        self._parts += parts
        self._subject, self._is_endless = subject, cycles == math.inf
        return self

    def _add_pause(self, seconds: float) -> Self:
        self._parts.append(_pause(_ticks("seconds", seconds)))
        return self

    def _check_open(self) -> None:
        if self not in self._owner:
            raise Error("this tween has ended, so nothing can be added to it; start a new one")
        if self._is_endless:
            raise ValueError("nothing can follow repeat(), or a move that repeats for ever")

    def _close(self) -> None:
        Task.cancel(self)
        # A handle that someone keeps must not keep the node.
        self._parts, self._tracks, self._node, self._subject = [], [], None, None

    def _announce_end(self, completed: bool) -> None:
        if not isinstance(self._ending, Future):
            self._ending = completed
        elif completed:
            self._ending.resolve()
        else:
            self._ending.cancel()

    def _resume(self, scheduler: Scheduler) -> None:
        if self._paused_at is None:
            self._began_in_step = scheduler.steps
            self._begin_part(scheduler, scheduler.instant, rewind=False)
            return
        absence, tracks, self._tracks = scheduler.now - self._paused_at, self._tracks, []
        for track in tracks:
            if track.key not in scheduler.lanes.by_key:  # Or a newer one has taken over since.
                track.begin += absence
                scheduler.lanes.add(track)
                self._tracks.append(track)
        self._set_alarm(scheduler, self._end + absence)
        if tracks and not self._tracks:
            self.cancel()

    def _suspend(self, scheduler: Scheduler) -> None:
        self._paused_at = scheduler.now
        for track in self._tracks:
            scheduler.lanes.remove(track)
        scheduler.alarms.clear(self)

    def _set_alarm(self, scheduler: Scheduler, end: Any) -> None:
        self._end = end
        if end != math.inf:
            scheduler.alarms.set(self, end)

    def _begin_part(self, scheduler: Scheduler, time: int, rewind: bool) -> None:
        move, lanes = self._parts[self._next], scheduler.lanes
        assert isinstance(move, Move)
        self._next += 1
        self._set_alarm(scheduler, time + move.period * move.cycles)
        for goal in move.goals:
            if (rival := lanes.by_key.get((id(move.subject), goal.claim))) is not None:
                if rewind:  # It has run on to the end of the step.
                    rival.write(time)
                rival.tween._give_up(rival, scheduler, time)
            track = TRACKS.get(type(goal.end), Track)(self, move, goal, time)
            lanes.add(track)
            self._tracks.append(track)
            if time < scheduler.now:
                lanes.late.append(track)

    def _give_up(self, track: Track, scheduler: Scheduler, time: int) -> None:
        self._tracks.remove(track)
        scheduler.lanes.remove(track)
        if self._end <= time:
            track.land()
        elif not self._tracks:
            self.cancel()

    def _ring(self) -> None:
        """End the present part."""
        scheduler, tracks, self._tracks = self._scheduler, self._tracks, []
        assert scheduler is not None
        try:
            for track in reversed(tracks):  # So that the next part's find the same slots.
                scheduler.lanes.remove(track)
            for track in tracks:
                track.land()
            self._go_on(scheduler, self._end)
        except BaseException:
            self.cancel()
            raise

    def _go_on(self, scheduler: Scheduler, time: int) -> None:
        if self._began_in_step == scheduler.steps and self._would_spin():
            self._set_alarm(scheduler, scheduler.next_step)
            return
        # Calls in a row all happen, even if one removes the node.
        while self._next < len(self._parts) and callable(call := self._parts[self._next]):
            self._next += 1
            call()
        if self not in self._owner or self._bucket is not None:
            return  # It was cancelled, or it left and came back, which set its alarm again.
        at_end = self._next == len(self._parts)
        if at_end and not self._repeats:
            self._close()
            self._announce_end(completed=True)
        elif self._scheduler is not None:
            if at_end:
                if _is_instant(self._parts):
                    self._began_in_step = scheduler.steps
                self._next, self._repeats = 0, self._repeats - 1
            self._begin_part(scheduler, time, rewind=True)

    def _would_spin(self) -> bool:
        """Whether it got to a call or its end in no time. A loop of such would hang the step."""
        coming = self._parts[self._next : self._next + 1]
        return all(map(callable, coming)) and _is_instant(self._parts[: self._next])


def _is_instant(parts: list[Move | Callback]) -> bool:
    ticks = 0
    for part in parts:
        if isinstance(part, Move) and (ticks := ticks + part.period) >= _SHORTEST_TICKS:
            return False
    return True


def _pause(ticks: int) -> Move:
    return Move(None, [], EASINGS["linear"], ticks, 1, 1)


def _ticks(name: str, seconds: float, least: float = 0) -> int:
    ticks = checked_ticks(name, seconds, least)
    return ticks if seconds else 0


def _checked_repeat(count: float) -> float:
    if count is True or count == math.inf:
        return math.inf
    if checks.whole("repeat", count) < 0:
        raise ValueError(f"repeat must be at least 0, or True for ever, not {count!r}")
    return int(count)


def _cannot_be_called(*args: object) -> None:
    raise TypeError("a tween is not a decorator; give the function to its call() or on_complete")

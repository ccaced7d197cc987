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
from glengine.timing.ticks import duration_ticks
from glengine.timing.tracks import Goal, Move, Track, track_for

GoalFinder = Callable[[Any, Any, Mapping[str, Any]], list[Goal]]
"""Checks the targets, given the node that owns the tween and the object that it changes."""

_SHORTEST_TICKS = duration_ticks(SHORTEST_INTERVAL)


class Tween(Task):
    """What `node.tween` and `node.wait` return. Add parts to it, await it, or `cancel()` it.

        coin.tween(0.3, "out_back", y=40).wait(1).then(0.2, alpha=0).call(coin.remove)

    Each part begins at the very moment the one before ends, even part-way through a step.
    """

    __slots__ = (
        "_alarm",
        "_began_in_step",
        "_due",
        "_ending",
        "_find_goals",
        "_next",
        "_node",
        "_parts",
        "_paused_at",
        "_repeats",
        "_subject",
        "_tracks",
    )

    def __init__(self, node: object, owner: dict[Task, None], find_goals: GoalFinder) -> None:
        super().__init__(_cannot_be_called, owner)
        self._node = self._subject = node
        self._find_goals = find_goals
        self._parts: list[Move | Callback] = []
        self._next = 0
        self._repeats: float = 0
        self._tracks: list[Track] = []
        self._alarm: list[Any] | None = None
        self._due: float = 0  # When the present part ends.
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
        subject, legs = self._subject if of is None else of, 2 if yoyo else 1
        cycles = _checked_repeat(repeat) + 1
        period = legs * _ticks("seconds", seconds, SHORTEST_INTERVAL if repeat else 0)
        goals = self._find_goals(self._node, subject, targets)
        move = Move(subject, goals, find_ease(ease), period, legs, cycles)
        pause = [_pause(_ticks("delay", delay))] if delay != 0 else []
        calls = [] if on_complete is None else [checked_callback(on_complete)]
        self._parts += [*pause, move, *calls]
        self._subject = subject
        return self

    def wait(self, seconds: float) -> Self:
        """Add a pause."""
        self._check_open()
        self._parts.append(_pause(_ticks("seconds", seconds)))
        return self

    def call(self, callback: Callable[[], object]) -> Self:
        """Add a call of `callback()`."""
        self._check_open()
        self._parts.append(checked_callback(callback))
        return self

    def repeat(self, count: float = math.inf) -> Self:
        """Play the whole sequence `count` more times, or for ever. Start values are read anew."""
        self._check_open()
        self._repeats = _checked_repeat(count)
        return self

    def cancel(self) -> None:
        """Stop where it is. Nothing more of it is called."""
        if self.active:
            self._close()
            self._announce_end(completed=False)

    @property
    def _changes_anything(self) -> bool:
        return any(isinstance(part, Move) and part.goals for part in self._parts)

    def _check_open(self) -> None:
        if not self.active:
            raise Error("this tween has ended, so nothing can be added to it; start a new one")
        if self._repeats or any(
            getattr(part, "cycles", 0) == math.inf for part in self._parts[-2:]
        ):
            raise ValueError("nothing can follow repeat(), or a move that repeats for ever")

    def _close(self) -> None:
        super().cancel()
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
        self._set_alarm(scheduler, self._due + absence)
        if tracks and not self._tracks:
            self.cancel()

    def _suspend(self, scheduler: Scheduler) -> None:
        self._paused_at = scheduler.now
        for track in self._tracks:
            scheduler.lanes.remove(track)
        if self._alarm is not None:
            scheduler.clear_alarm(self._alarm)
            self._alarm = None

    def _set_alarm(self, scheduler: Scheduler, due: float) -> None:
        self._due = due
        if due != math.inf:
            self._alarm = scheduler.set_alarm(int(due), self._end_part)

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
            track = track_for(self, move, goal, time)
            lanes.add(track)
            self._tracks.append(track)
            if time < scheduler.now:
                lanes.late.append(track)

    def _give_up(self, track: Track, scheduler: Scheduler, time: int) -> None:
        self._tracks.remove(track)
        scheduler.lanes.remove(track)
        if self._due <= time:
            track.land()
        elif not self._tracks:
            self.cancel()

    def _end_part(self) -> None:
        scheduler, self._alarm = self._scheduler, None
        assert scheduler is not None
        try:
            self._land(scheduler)
            self._go_on(scheduler, int(self._due))
        except BaseException:
            self.cancel()
            raise

    def _land(self, scheduler: Scheduler) -> None:
        tracks, self._tracks = self._tracks, []
        for track in tracks:
            scheduler.lanes.remove(track)
        for track in tracks:
            track.land()

    def _go_on(self, scheduler: Scheduler, time: int) -> None:
        if self._would_spin(scheduler):
            self._set_alarm(scheduler, scheduler.next_step)
            return
        # Calls in a row all happen, even if one removes the node.
        while self._next < len(self._parts) and callable(call := self._parts[self._next]):
            self._next += 1
            call()
        if not self.active or self._alarm is not None:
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

    def _would_spin(self, scheduler: Scheduler) -> bool:
        """Whether it got to a call or its end in no time. A loop of such would hang the step."""
        return (
            self._began_in_step == scheduler.steps
            and all(map(callable, self._parts[self._next : self._next + 1]))
            and _is_instant(self._parts[: self._next])
        )


def _is_instant(parts: list[Move | Callback]) -> bool:
    return sum(part.period for part in parts if isinstance(part, Move)) < _SHORTEST_TICKS


def _pause(ticks: int) -> Move:
    return Move(None, [], EASINGS["linear"], ticks, 1, 1)


def _ticks(name: str, seconds: float, least: float = 0) -> int:
    return duration_ticks(seconds) if checks.number(name, seconds, least) else 0


def _checked_repeat(count: float) -> float:
    if count is True or count == math.inf:
        return math.inf
    if checks.whole("repeat", count) < 0:
        raise ValueError(f"repeat must be at least 0, or True for ever, not {count!r}")
    return int(count)


def _cannot_be_called(*args: object) -> None:
    raise TypeError("a tween is not a decorator; give the function to its call() or on_complete")

"""One attribute on its way to a value."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from glengine.core import checks
from glengine.core.color import Color, parse_color
from glengine.core.columns import Column
from glengine.core.errors import describe_unknown
from glengine.timing.easing import Ease

if TYPE_CHECKING:
    from glengine.timing.lanes import Lane
    from glengine.timing.tweens import Tween


@dataclass(slots=True)
class Goal:
    """A checked target. Two goals for one subject with the same `claim` cannot both be pursued."""

    name: str
    end: Any
    claim: str
    locate: Callable[[Any], tuple[Column, int]] | None = None
    """Gives the subject's column and row, if all that the setter does is write `part` there."""
    part: int = 0


@dataclass(slots=True)
class Move:
    """A part of a tween. It plays `cycles` times; a cycle is `period` ticks and 1 or 2 `legs`."""

    subject: object
    goals: list[Goal]
    ease: Ease
    period: int
    legs: int
    cycles: float


_TWEEN_KEYWORDS = ("ease", "delay", "repeat", "yoyo", "on_complete")


def goal_for(subject: object, name: str, target: Any) -> Goal:
    """Check that the attribute can be tweened, and give `target` the form that it is mixed in."""
    kind = type(subject).__name__
    try:
        present = getattr(subject, name)
    except AttributeError:
        known = [*(known for known in dir(subject) if known[0] != "_"), *_TWEEN_KEYWORDS]
        problem = describe_unknown("attribute", name, known)
        raise TypeError(f"cannot tween this {kind}: {problem}") from None
    descriptor = getattr(type(subject), name, None)
    if isinstance(descriptor, property) and descriptor.fset is None:
        raise TypeError(f"cannot tween {kind}.{name}, which is read-only")
    if isinstance(present, Color | str):
        try:
            parse_color(present)
        except ValueError:
            pass
        else:
            return Goal(name, parse_color(target), name)
    elif isinstance(present, numbers.Real) and not isinstance(present, bool):
        checks.number(name, target)
        return Goal(name, target, name)
    elif np.ndim(present) and np.asarray(present).dtype.kind in "fiu":
        if isinstance(target, str):
            return Goal(name, parse_color(target), name)
        try:
            end = np.broadcast_to(np.array(target, float), np.shape(present))
            if np.isfinite(end).all():
                return Goal(name, end, name)
        except (TypeError, ValueError):
            pass
        raise ValueError(f"{name} must be finite numbers like {present!r}, not {target!r}")
    raise TypeError(f"only numbers and colours can be tweened, and {kind}.{name} is {present!r}")


class Track:
    """Sets a number. It began at `begin` ticks, and its value depends on the time alone."""

    __slots__ = (
        "begin",
        "end",
        "goal",
        "key",
        "lane",
        "last_strides",
        "move",
        "row",
        "slot",
        "start",
        "tween",
    )

    row: int
    slot: int

    def __init__(self, tween: Tween, move: Move, goal: Goal, begin: int) -> None:
        self.tween, self.move, self.goal, self.begin = tween, move, goal, begin
        self.key = id(move.subject), goal.claim
        self.start: Any = getattr(move.subject, goal.name)
        self.end: Any = goal.end
        self.lane: Lane | None = None
        self.last_strides = 0.0, 0.0

    def share_at(self, time: int) -> float:
        """How much of the way from `start` to `end` it has gone."""
        move = self.move
        if time <= self.begin:
            return 0.0
        cycles = (time - self.begin) / move.period if move.period else 1.0
        if cycles > 1:
            cycles = 1.0 if cycles >= move.cycles else cycles % 1 or 1.0
        legs = cycles * move.legs
        return float(move.ease(legs if legs <= 1 else 2 - legs))

    def write(self, time: int) -> None:
        if time <= self.begin:
            return self._set(self.start)
        share = self.share_at(time)
        try:
            self._set(self._mixed(share))
        except (TypeError, ValueError):
            self._set_nearest(self._mixed(min(max(share, 0), 1)))

    def land(self) -> None:
        self._set(self.end if self.move.legs == 1 else self.start)

    def _mixed(self, share: float) -> Any:
        return self.start + (self.end - self.start) * share

    def _set(self, value: Any) -> None:
        setattr(self.move.subject, self.goal.name, value)

    def _set_nearest(self, value: Any) -> None:
        """For a setter that refuses an overshoot, or one that takes only whole numbers."""
        try:
            self._set(value)
        except (TypeError, ValueError):
            if not (isinstance(self.start, int) and isinstance(self.end, int)):
                raise
            self._set(round(value))


class ArrayTrack(Track):
    """Sets a pair, or any other tuple, list or array of numbers."""

    __slots__ = ("_kind",)

    def __init__(self, tween: Tween, move: Move, goal: Goal, begin: int) -> None:
        super().__init__(tween, move, goal, begin)
        self._kind, self.start = type(self.start), np.array(self.start, float)

    def _set(self, value: Any) -> None:
        if issubclass(self._kind, np.ndarray):
            super()._set(value.copy())
        else:
            super()._set(value.tolist() if self._kind is list else tuple(value.tolist()))


class ColorTrack(Track):
    __slots__ = ()

    def __init__(self, tween: Tween, move: Move, goal: Goal, begin: int) -> None:
        super().__init__(tween, move, goal, begin)
        self.start = parse_color(self.start)

    def _mixed(self, share: float) -> Color:
        parts = zip(self.start, self.end, strict=True)
        return Color(*[min(max(round(old + (new - old) * share), 0), 255) for old, new in parts])


TRACKS: dict[type, type[Track]] = {Color: ColorTrack, np.ndarray: ArrayTrack}
"""By the type of a goal's end. Any other takes a plain Track."""

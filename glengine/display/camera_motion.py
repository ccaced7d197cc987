"""The arithmetic of a camera: following, limits and shake. A point is the complex x + yj."""

import cmath
import math
import random
from typing import NamedTuple

from glengine.core.rect import Rect


class Chase(NamedTuple):
    """How a camera follows. Lengths are the world's."""

    smoothing: float
    dead_zone: tuple[float, float]
    offset: complex

    def after(self, seconds: float, centre: complex, start: complex, end: complex) -> complex:
        """Where `centre` gets to while the target goes steadily from `start` to `end`."""
        start, end = start + self.offset - centre, end + self.offset - centre
        width, height = self.dead_zone
        return centre + complex(
            self._along(seconds, start.real, end.real, width / 2),
            self._along(seconds, start.imag, end.imag, height / 2),
        )

    def _along(self, seconds: float, start: float, end: float, slack: float) -> float:
        """The exact answer for a target that moves in the step, so the step rate has no effect."""
        if not self.smoothing:
            return end - _clamp(end, -slack, slack)
        if not seconds:
            return 0.0
        speed, moved = (end - start) / seconds, 0.0
        if abs(start) > slack:  # It is pulled until the target is back in the zone.
            edge = math.copysign(slack, start)
            gap, trail, pulled = start - edge, speed * self.smoothing, seconds
            if gap * trail < 0:
                pulled = min(seconds, self.smoothing * math.log1p(-gap / trail))
            moved = self._pull(pulled, gap, speed)
            if pulled == seconds:
                return moved
            start, seconds = edge, seconds - pulled
        if speed:  # It rests until the target reaches the far edge.
            seconds -= (math.copysign(slack, speed) - start) / speed
            moved += self._pull(max(seconds, 0), 0, speed)
        return moved

    def _pull(self, seconds: float, gap: float, speed: float) -> float:
        closed = -math.expm1(-seconds / self.smoothing)
        return speed * seconds + (gap - speed * self.smoothing) * closed


class Lens:
    """What follows from a camera's settings, wherever it looks."""

    __slots__ = ("_limits", "axis", "middle", "settings")

    def __init__(self, rotation: float, zoom: float, viewport: Rect, bounds: Rect | None) -> None:
        self.settings = rotation, zoom, viewport, bounds
        self.middle = complex(*viewport.center)
        turn = cmath.rect(1, -math.radians(rotation))
        self.axis = turn * zoom  # Where the world's x axis goes.
        self._limits = None
        if bounds is not None:
            along, across = abs(turn.real) / (2 * zoom), abs(turn.imag) / (2 * zoom)
            width, height = viewport[2:]
            self._limits = (
                *_leeway(bounds.x, bounds.right, along * width + across * height),
                *_leeway(bounds.y, bounds.bottom, across * width + along * height),
            )

    def confined(self, centre: complex) -> complex:
        """The nearest point from which the view stays in the bounds."""
        if self._limits is None:
            return centre
        left, right, top, bottom = self._limits
        return complex(_clamp(centre.real, left, right), _clamp(centre.imag, top, bottom))

    def origin_for(self, centre: complex, shaken: complex) -> complex:
        """Where the world's origin is while the camera looks at `centre`."""
        return self.middle + shaken - self.axis * centre


def _leeway(least: float, most: float, reach: float) -> tuple[float, float]:
    """Where the middle of a view may be. One that is too large is centred."""
    if least + reach <= most - reach:
        return least + reach, most - reach
    return (least + most) / 2, (least + most) / 2


class Shake:
    """An offset that depends only on the seed and the time, and dies away."""

    def __init__(self, strength: float, seconds: float, frequency: float, seed: int) -> None:
        self.strength, self.seconds, self.frequency = strength, seconds, frequency
        self.age = 0.0
        draw = random.Random(seed).uniform
        self._waves = [(draw(0.6, 1.0) * way, draw(0, math.tau)) for way in (1, -1)]

    def offset(self, seconds_ago: float = 0.0) -> complex:
        age = self.age - seconds_ago
        if not 0 < age < self.seconds - 1e-9:
            return 0j
        turns = math.tau * self.frequency * age
        # Two circles that run opposite ways make a line whose direction wanders.
        swing = sum(cmath.rect(0.5, turns * rate + phase) for rate, phase in self._waves)
        return swing * self.strength * (1 - age / self.seconds)


def _clamp(value: float, least: float, most: float) -> float:
    return least if value < least else most if value > most else value

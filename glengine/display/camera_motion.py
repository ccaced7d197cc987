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


def confine(centre: complex, half: complex, bounds: Rect) -> complex:
    """Keep a view that reaches `half` each way in `bounds`, or in their middle if it is larger."""
    middle = complex(*bounds.center)
    left, top = bounds.x + half.real, bounds.y + half.imag
    right, bottom = bounds.right - half.real, bounds.bottom - half.imag
    return complex(
        _clamp(centre.real, left, right) if left <= right else middle.real,
        _clamp(centre.imag, top, bottom) if top <= bottom else middle.imag,
    )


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
    return min(max(value, least), most)

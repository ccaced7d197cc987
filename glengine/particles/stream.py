"""When the births of a steady stream fall, and where the emitter is then."""

import cmath
import math
from typing import NamedTuple

from glengine.core.affine import Affine

_NOISE = 1e-7  # Of a particle or a second. Sixty additions of 100/60 must make 100.
# A step's move is a jump if it is over this many pixels, and this many times the one before.
_JUMP, _JUMP_FACTOR = 128, 4


class Due(NamedTuple):
    """Births at `interval`, of which the first was `ago` seconds before the end of a step."""

    births: int
    ago: float
    interval: float


class Stream:
    __slots__ = ("_elapsed", "_owed", "running")

    def __init__(self) -> None:
        self.running = False
        self._elapsed = self._owed = 0.0

    def start(self) -> None:
        """Count the duration afresh. A stream that is running keeps its beat."""
        self._owed *= self.running
        self.running, self._elapsed = True, 0.0

    def advance(self, seconds: float, rate: float, duration: float | None) -> Due | None:
        span = seconds
        if duration is not None and duration - self._elapsed <= seconds + _NOISE:
            span, self.running = min(max(duration - self._elapsed, 0), seconds), False
        self._elapsed += seconds
        before = self._owed
        owed = before + rate * span
        births = int(owed + _NOISE)
        self._owed = owed - births
        return Due(births, seconds - (1 - before) / rate, 1 / rate) if births and rate else None


class Trail:
    """An emitter's motion over the latest step."""

    __slots__ = ("last", "stride")

    def __init__(self) -> None:
        self.last: Affine | None = None
        self.stride = 0.0

    def follow(self, now: Affine, seconds: float) -> tuple[complex, float]:
        """Return its velocity, and its rate of turn in radians. A jump or a flip has neither."""
        last, self.last = self.last, now
        if last is None or last == now:
            self.stride = 0.0
            return 0j, 0.0
        move, before = now.origin - last.origin, self.stride
        self.stride = stride = abs(move)
        if stride > _JUMP and stride > _JUMP_FACTOR * before:
            return 0j, 0.0
        turn = 0.0
        if now.x_axis != last.x_axis and now.determinant * last.determinant > 0:
            turn = cmath.phase(now.x_axis / last.x_axis)
        return move / seconds, turn / seconds if abs(turn) < math.pi / 2 else 0.0

"""Game time as integers, so that adding it up never drifts."""

import math

from glengine.core import checks

TICKS_PER_SECOND = 705_600_000  # Divides evenly by 24, 25, 30, 48, 50, 60, 90, 100, 120 and 144.
_FLOAT_NOISE = 1e-5


def duration_ticks(seconds: float) -> int:
    """A wait in ticks: at least one, and rounded down so that a series of them is never late."""
    return int(seconds * TICKS_PER_SECOND + _FLOAT_NOISE) or 1


def checked_ticks(name: str, seconds: float, least: float = 0.0) -> int:
    """`duration_ticks` of an argument."""
    if type(seconds) is not float or not least <= seconds < math.inf:
        seconds = checks.number(name, seconds, least or 0)
    return duration_ticks(seconds)


def progress_ticks(ticks: float) -> int:
    """Time gone by in whole ticks, rounded up for the same reason."""
    return math.ceil(ticks - _FLOAT_NOISE)

"""Robert Penner's easing curves. Each has no branches, so it takes a float or an array alike."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from glengine.core import checks

Ease: TypeAlias = Callable[[Any], Any]
EaseLike: TypeAlias = str | Callable[[float], float]

_BACK = 1.70158  # Overshoots by a tenth.


def _linear(t: Any) -> Any:
    return t


def _back(pull: float) -> Ease:
    return lambda t: t * t * ((pull + 1) * t - pull)


def _expo(t: Any) -> Any:
    return np.exp2(10 * t - 10) * (t > 0)


def _elastic(period: float) -> Ease:
    return lambda t: _expo(t) * np.cos((1 - t) * (math.tau / period))


def _bounce(t: Any) -> Any:
    time = 2.75 * (1 - t)
    second, third, fourth = time >= 1, time >= 2, time >= 2.5
    from_peak = time - (1.5 * second + 0.75 * third + 0.375 * fourth)
    return 1 - 0.75 * second - 0.1875 * third - 0.046875 * fourth - from_peak * from_peak


def _out(ease_in: Ease) -> Ease:
    return lambda t: 1 - ease_in(1 - t)


def _in_out(ease_in: Ease) -> Ease:
    return lambda t: 0.5 + ((t > 0.5) - 0.5) * (1 - ease_in(1 - abs(2 * t - 1)))


_EASE_IN: dict[str, Ease] = {
    "sine": lambda t: 1 - np.cos(t * (math.pi / 2)),
    "quad": lambda t: t * t,
    "cubic": lambda t: t * t * t,
    "quart": lambda t: (t * t) ** 2,
    "quint": lambda t: (t * t) ** 2 * t,
    "expo": _expo,
    "circ": lambda t: 1 - (1 - t * t) ** 0.5,
    "back": _back(_BACK),
    "elastic": _elastic(0.3),
    "bounce": _bounce,
}
# Squeezed into half the time, these two are adjusted to overshoot and swing as the others do.
_FIRST_HALF = _EASE_IN | {"back": _back(_BACK * 1.525), "elastic": _elastic(0.45)}

EASINGS: dict[str, Ease] = {"linear": _linear}
"""The easing functions by name. Each takes 0 to 1, and gives the share of the way."""
for _name, _ease in _EASE_IN.items():
    EASINGS[f"in_{_name}"] = _ease
    EASINGS[f"out_{_name}"] = _out(_ease)
    EASINGS[f"in_out_{_name}"] = _in_out(_FIRST_HALF[_name])


def find_ease(ease: EaseLike) -> Ease:
    if isinstance(ease, str):
        return EASINGS[checks.choice("ease", ease, EASINGS)]
    if not callable(ease):
        raise TypeError(f"ease must be a name, such as 'out_quad', or a function, not {ease!r}")
    return ease

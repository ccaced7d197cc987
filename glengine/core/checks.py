"""Argument checks, so that a bad value fails at the call that passed it."""

import math
import operator
from collections.abc import Collection, Sized
from typing import Any, TypeVar

from glengine.core.errors import unknown_name

_Choice = TypeVar("_Choice", bound=str)


def number(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> float:
    """Return `value` as a finite float from `least` to `most`."""
    try:
        finite = math.isfinite(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {value!r}") from None
    if not finite:
        raise ValueError(f"{name} must be finite, not {value!r}")
    if not least <= value <= most:
        limits = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be {limits}, not {value!r}")
    return float(value)


def positive(name: str, value: Any) -> float:
    """Return `value` as a finite float above zero."""
    if number(name, value) <= 0:
        raise ValueError(f"{name} must be above 0, not {value!r}")
    return float(value)


def whole(name: str, value: Any, least: float = -math.inf, most: float = math.inf) -> int:
    """Return `value` as an int from `least` to `most`. A float such as 8.0 counts."""
    if not number(name, value, least, most).is_integer():
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    return int(value)


def index(name: str, value: Any, count: int) -> int:
    """Return the place among `count` items that `value` names. A negative one counts back."""
    try:
        place = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a name or a whole number, not {value!r}") from None
    if not -count <= place < count:
        raise ValueError(f"there is no {name} {place}: they run from 0 to {count - 1}")
    return place % count


def point(name: str, value: Any) -> tuple[float, float]:
    """Return two finite floats from a pair."""
    try:
        x, y = value
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must be a pair of numbers, not {value!r}") from None
    return number(name, x), number(name, y)


def pair(name: str, value: Any) -> tuple[float, float]:
    """Return two finite floats from a pair, or from one number that stands for both."""
    return point(name, value if isinstance(value, Sized) else (value, value))


def choice(name: str, value: _Choice, choices: Collection[str]) -> _Choice:
    """Return `value` if it is one of `choices`."""
    if value not in choices:
        raise unknown_name(name, value, choices)
    return value

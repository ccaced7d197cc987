"""Checks for an emitter's settings: ranges, colours, and keys over a particle's life."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from numbers import Real
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np

from glengine.core import checks
from glengine.core.color import Color, ColorLike, parse_color

Range: TypeAlias = float | tuple[float, float]
ColorRange: TypeAlias = ColorLike | tuple[ColorLike, ColorLike]
NumberKeys: TypeAlias = Sequence[Range] | Mapping[float, Range]
ColorKeys: TypeAlias = Sequence[ColorRange] | Mapping[float, ColorRange]

LARGEST = 1e7  # Products of a few such numbers still fit a float32.
MAX_KEYS = 32
MAX_LIFE = 3600


def number(name: str, value: Any, least: float = -LARGEST, most: float = LARGEST) -> float:
    return checks.number(name, value, least, most)


def number_range(name: str, value: Any, least: float = -LARGEST, most: float = LARGEST) -> Range:
    """One number, or the two ends of a range in either order."""
    if not isinstance(value, Sized) or isinstance(value, str):
        return number(name, value, least, most)
    if len(value) != 2:
        raise ValueError(f"{name} must be a number or a (low, high) range, not {value!r}")
    low, high = (number(name, end, least, most) for end in checks.point(name, value))
    return low, high


def ends(value: Any) -> tuple[Any, Any]:
    """The two ends of a checked value, which may be a range of numbers or of colours."""
    return value if type(value) is tuple else (value, value)


def vector(name: str, value: Any, least: float = -LARGEST) -> tuple[float, float]:
    x, y = checks.point(name, value)
    return number(name, x, least), number(name, y, least)


def colors(name: str, value: Any) -> Color | tuple[Color, ...]:
    """One colour, or several to choose from."""
    if _is_one_color(value):
        return parse_color(value)
    if not len(value):
        raise ValueError(f"{name} must be a colour or a list of colours, not {value!r}")
    return tuple(map(parse_color, value))


def color_range(name: str, value: Any) -> Any:
    """One colour or two. The numbers of two may pass 0 and 255, as each draw is clamped."""
    if _is_one_color(value):
        return parse_color(value)
    if len(value) != 2:
        raise ValueError(f"{name} must be a colour or a (low, high) pair of them, not {value!r}")
    return tuple(
        (*(number(name, part) for part in end), 255.0)[:4]
        if isinstance(end, Sequence) and not isinstance(end, str) and len(end) in (3, 4)
        else parse_color(end)
        for end in value
    )


def keys(name: str, value: Any, check: Callable[[str, Any], Any]) -> Mapping[float, Any]:
    """Values by fraction of life, in order. Those of a list are spaced evenly."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise TypeError(
            f"{name} must be a list of values, or a dict of them by fraction of life, not {value!r}"
        )
    if not isinstance(value, Mapping):
        values = list(value)
        value = {place / max(len(values) - 1, 1): each for place, each in enumerate(values)}
    if not 1 <= len(value) <= MAX_KEYS:
        raise ValueError(f"{name} must have from 1 to {MAX_KEYS} values, not {len(value)}")
    checked = {
        number(f"each fraction of life in {name}", stop, 0, 1): check(f"each of {name}", each)
        for stop, each in value.items()
    }
    return MappingProxyType(dict(sorted(checked.items())))


def _is_one_color(value: Any) -> bool:
    if isinstance(value, str) or not isinstance(value, Sequence | np.ndarray):
        return True
    return len(value) > 0 and isinstance(value[0], Real)

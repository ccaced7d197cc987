"""Filters that spread a picture or its silhouette outwards."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from glengine.core import checks
from glengine.core.color import Color, ColorLike, parse_color
from glengine.filters.base import MAX_LENGTH, Filter, Kit, Picture, built_in, packed

_SIGMAS = 3


def _length(name: str) -> Callable[[Any], float]:
    return partial(checks.number, name, least=0, most=MAX_LENGTH)


def _lengths(name: str, least: float) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        x, y = (checks.number(name, part, least, MAX_LENGTH) for part in checks.pair(name, value))
        return x if least == 0 and x == y else (x, y)

    return check


_strength = partial(checks.number, "strength", least=0, most=1000)


def _halo(color: Any, offset: Any = (0, 0), strength: float = 1, inner: bool = False) -> bytes:
    """The numbers of shaders/effect_behind.glsl."""
    return packed(*Color.premultiplied(color), *offset, strength, inner)


def _behind(kit: Kit, picture: Picture, shape: Picture, gain: float = 1) -> Picture:
    return kit.shade(built_in("behind"), {"contrast": (gain, 0.5 - gain / 2)}, picture, shape)


class _Blurring(Filter):
    _most_texels = 3.5

    radius: Any

    @property
    def _radii(self) -> tuple[float, float]:
        return self.radius if isinstance(self.radius, tuple) else (self.radius, self.radius)

    @property
    def _padding(self) -> float:
        return _SIGMAS * max(self._radii)


class Blur(_Blurring):
    """A Gaussian blur. `radius` is its sigma, as in CSS: one number, or one for each axis."""

    _checks = {"radius": _lengths("radius", 0)}  # noqa: RUF012

    radius: Any
    """The sigma, in the parent's units: one number, or one for each axis."""

    def __init__(self, radius: float | tuple[float, float] = 4) -> None:
        super().__init__(radius=radius)

    @property
    def _is_idle(self) -> bool:
        return not self.radius

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        return kit.blur(picture)


class Glow(_Blurring):
    """A halo around the node or, with `inner=True`, inside its edge."""

    _checks = {  # noqa: RUF012
        "color": parse_color,
        "radius": _length("radius"),
        "strength": _strength,
        "inner": bool,
    }

    color: ColorLike
    """The halo's colour."""
    radius: float
    """The sigma of its blur, in the parent's units."""
    strength: float
    """A multiple of its opacity."""
    inner: bool
    """True puts it inside the node's edge."""

    def __init__(
        self,
        color: ColorLike = "white",
        radius: float = 6,
        strength: float = 2,
        inner: bool = False,
    ) -> None:
        super().__init__(color=color, radius=radius, strength=strength, inner=inner)

    @property
    def _is_idle(self) -> bool:
        return not (self.strength and self.color[3])

    @property
    def _numbers(self) -> bytes:
        return _halo(self.color, (0, 0), self.strength, self.inner)

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        return _behind(kit, picture, kit.blur(picture))


class DropShadow(_Blurring):
    """The node's silhouette, moved by `offset`, blurred by `radius` and put behind it."""

    _checks = {  # noqa: RUF012
        "offset": _lengths("offset", -MAX_LENGTH),
        "radius": _length("radius"),
        "color": parse_color,
    }

    offset: tuple[float, float]
    """`(x, y)` from the node, in the parent's units."""
    radius: float
    """The sigma of its blur, in the parent's units."""
    color: ColorLike
    """The shadow's colour and opacity."""

    def __init__(
        self,
        offset: float | tuple[float, float] = (4, 4),
        radius: float = 3,
        color: ColorLike = "#0008",
    ) -> None:
        super().__init__(offset=offset, radius=radius, color=color)

    @property
    def _padding(self) -> float:
        return _SIGMAS * self.radius + math.hypot(*self.offset)

    @property
    def _is_idle(self) -> bool:
        return not self.color[3]

    @property
    def _numbers(self) -> bytes:
        return _halo(self.color, self.offset)

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        return _behind(kit, picture, kit.blur(picture))


class Outline(Filter):
    """A border of even `width` around all that the node shows, with round corners."""

    _checks = {"width": _length("width"), "color": parse_color}  # noqa: RUF012

    _most_texels = 64

    width: float
    """The border's thickness, in the parent's units."""
    color: ColorLike
    """The border's colour."""

    def __init__(self, width: float = 2, color: ColorLike = "black") -> None:
        super().__init__(width=width, color=color)

    @property
    def _padding(self) -> float:
        return self.width * 1.05 + 1

    @property
    def _is_idle(self) -> bool:
        return not (self.width and self.color[3])

    @property
    def _radii(self) -> tuple[float, float]:
        return self.width, self.width

    @property
    def _numbers(self) -> bytes:
        return _halo(self.color)

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        halvings, distances = max(kit.halvings), picture
        for done in range(halvings):
            distances = kit.shade(built_in("thicken"), {}, distances, None, done + 1)
        for axis in ("across", "down"):
            distances = kit.shade(built_in(f"outline_{axis}"), {}, distances, None, halvings)
        return _behind(kit, picture, distances, gain=4 * 2**halvings)


class Bloom(_Blurring):
    """Makes what is brighter than `threshold`, from 0 to 1, shine on its surroundings."""

    _checks = {  # noqa: RUF012
        "threshold": partial(checks.number, "threshold", least=0, most=1),
        "radius": _length("radius"),
        "strength": _strength,
    }

    threshold: float
    """The brightness, from 0 to 1, above which a pixel shines."""
    radius: float
    """The sigma of the shine, in the parent's units."""
    strength: float
    """A multiple of the shine's brightness."""

    def __init__(self, threshold: float = 0.6, radius: float = 16, strength: float = 1) -> None:
        super().__init__(threshold=threshold, radius=radius, strength=strength)

    @property
    def _is_idle(self) -> bool:
        return not self.strength or self.threshold == 1

    @property
    def _numbers(self) -> bytes:
        return packed(self.threshold, self.strength)

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        halo = kit.blur(kit.shade(built_in("bright"), {}, picture))
        return kit.shade(built_in("shine"), {}, picture, halo)

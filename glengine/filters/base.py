"""What every filter has, and what it may ask of a renderer."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar, Protocol

import numpy as np

from glengine.core.errors import describe_unknown
from glengine.images.texture import Texture

Picture = Any  # A renderer's own: a picture of each node that is being filtered.
MAX_LENGTH = 4096  # Units, for a radius, a width or an offset.
MOST_NUMBERS = 24
# A filter's settings, as a renderer reads those of many at once.
RECORD = np.dtype(
    [
        *((name, "f8") for name in ("padding", "uses_origin", "recolors", "texture_count")),
        ("most_texels", "f8"),
        ("radii", "f8", 2),
        ("numbers", "f8", MOST_NUMBERS),
    ]
)
_HEAD = struct.Struct("7d")


class _Edits:
    """Counts the changes to any filter, so that nobody need look at each in every frame."""

    count = 0


EDITS = _Edits()


class Kit(Protocol):
    """It works on many nodes at once, whose filters are of one `_kind`."""

    halvings: tuple[int, int]
    """How often to halve each side, to bring the filters' `_radii` within `_most_texels`."""

    def blur(self, picture: Picture) -> Picture:
        """The filters' `_radii` are the sigmas."""

    def shade(
        self,
        body: str,
        uniforms: Mapping[str, object],
        source: Picture,
        extra: Picture = None,
        halvings: int = 0,
    ) -> Picture:
        """Run GLSL that defines `effect`, as shaders/effect.frag describes."""


class Filter:
    """The base of all filters. Their settings are attributes, and may change at any time.

    Lengths are in the units of the node's parent, so they follow the camera and the pixel density,
    but not the node's own scale or rotation. One filter may be on many nodes.
    """

    _checks: ClassVar[Mapping[str, Callable[[Any], object]]] = {}
    enabled = True
    """False leaves it out, at no cost."""

    _uses_origin = False  # Whether it matters where the node's origin is.
    _recolors = False  # Whether it is only shaders/recolor.glsl.
    _most_texels = math.inf
    _textures: tuple[Texture, ...] = ()  # Those that it reads.
    _record = b""  # A RECORD, or nothing if it has been edited since `_pack`.
    _kind: Hashable = None  # `_passes` as of then, or None if it did nothing.

    def __init__(self, **settings: object) -> None:
        for name, value in settings.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        own = self.__dict__
        own[name] = bool(value) if name == "enabled" else self._checked(name, value)
        if self._record:  # Otherwise nobody has read it since it was made, or last counted.
            own["_record"] = b""
            EDITS.count += 1

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if name[0] != "_")
        return f"{type(self).__name__}({', '.join(shown)})"

    def _checked(self, name: str, value: Any) -> object:
        if name not in self._checks:
            problem = describe_unknown("setting", name, self._checks)
            raise AttributeError(f"{type(self).__name__} has an {problem}")
        return self._checks[name](value)

    def _pack(self) -> bytes:
        own, record, kind = self.__dict__, b"", None
        if self.enabled and not self._is_idle:
            flags = self._uses_origin, self._recolors, len(self._textures), self._most_texels
            record = _HEAD.pack(self._padding, *flags, *self._radii) + self._numbers
            kind = self._passes
        own["_kind"], own["_record"] = kind, record.ljust(RECORD.itemsize, b"\0")
        return self._record

    @property
    def _passes(self) -> Hashable:
        """Filters for which this is equal differ only in their records, and so run together."""
        return type(self).__qualname__

    @property
    def _radii(self) -> tuple[float, float]:
        """Two lengths, which its shaders get in pixels as `ge_radii`."""
        return 0.0, 0.0

    @property
    def _numbers(self) -> bytes:
        """What its shaders get as `ge_numbers`."""
        return b""

    @property
    def _padding(self) -> float:
        """How far outside the node it can paint, or read."""
        return 0.0

    @property
    def _is_idle(self) -> bool:
        """Whether it would change nothing."""
        return False

    @property
    def _is_animated(self) -> bool:
        return False

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        raise NotImplementedError


def packed(*numbers: float) -> bytes:
    return struct.pack(f"{len(numbers)}d", *numbers)


def built_in(name: str) -> str:
    return f"effect_{name}.glsl"

"""Gradients and patterns, and the details of them that shaders/canvas.frag reads."""

from __future__ import annotations

import bisect
import cmath
import functools
import math
import operator
import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from glengine.canvas import recording
from glengine.canvas.recording import PAINT, Chunk
from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.color import Color, ColorLike, parse_color
from glengine.images.texture import Texture

MAX_STOPS = 65536
REPETITIONS = ("repeat", "repeat-x", "repeat-y", "no-repeat")
_HEADER, _STOP = struct.Struct("12f"), struct.Struct("8f")
_CLEAR = recording.solid_paint(0, 0, 0, 0)
_LARGEST = 1e30


class Matrix(NamedTuple):
    """A transform as a browser gives it: x' = a x + c y + e, and y' = b x + d y + f."""

    a: float = 1.0
    """What x adds to the new x."""
    b: float = 0.0
    """What x adds to the new y."""
    c: float = 0.0
    """What y adds to the new x."""
    d: float = 1.0
    """What y adds to the new y."""
    e: float = 0.0
    """The shift to the right, in canvas units."""
    f: float = 0.0
    """The shift down, in canvas units."""


MatrixLike: TypeAlias = Sequence[float] | Mapping[str, float]


def to_affine(matrix: MatrixLike) -> Affine:
    try:
        parts = Matrix(**matrix) if isinstance(matrix, Mapping) else Matrix._make(matrix)
    except TypeError:
        raise TypeError(f"a transform is the six numbers a to f, not {matrix!r}") from None
    a, b, c, d, e, f = map(checks.number, Matrix._fields, parts)
    return Affine(complex(a, b), complex(c, d), complex(e, f))


@functools.lru_cache(maxsize=1024)
def color_paint(color: Color, alpha: float) -> bytes:
    red, green, blue, own = color
    alpha *= own / 255
    scale = alpha / 255
    return recording.solid_paint(red * scale, green * scale, blue * scale, alpha)


class Gradient:
    """Made by a canvas's `create_*_gradient`. It may be used on any canvas."""

    __slots__ = ("_circles", "_kind", "_packed", "_space", "_stops")

    def __init__(self, kind: int, start: complex, unit: complex, *circles: float) -> None:
        """It is measured from `start`, in steps of `unit`. With a unit of 0 it paints nothing."""
        self._kind, self._circles = kind, circles or (0, 0, 0, 0)
        self._space = Affine(unit, unit * 1j, start)
        self._stops: list[tuple[float, Color]] = []
        self._packed = b""

    @classmethod
    def _linear(cls, start: complex, end: complex) -> Gradient:
        return cls(recording.LINEAR, start, end - start)

    @classmethod
    def _radial(cls, start: complex, radius: float, end: complex, last_radius: float) -> Gradient:
        travel, growth = end - start, last_radius - radius
        unit = max(abs(travel), abs(growth))
        circles = (part / (unit or 1) for part in (travel.real, travel.imag, radius, growth))
        return cls(recording.RADIAL, start, unit, *map(_limited, circles))

    @classmethod
    def _conic(cls, centre: complex, angle: float) -> Gradient:
        return cls(recording.CONIC, centre, cmath.rect(1, angle))

    def add_color_stop(self, offset: float, color: ColorLike) -> None:
        """`offset` is from 0 to 1. Stops at one offset make a hard edge, in the order added."""
        stop = checks.number("offset", offset, 0, 1), parse_color(color)
        if len(self._stops) == MAX_STOPS:
            raise ValueError(f"a gradient may have {MAX_STOPS:,} stops; make a new one each time")
        bisect.insort(self._stops, stop, key=operator.itemgetter(0))
        self._packed = b""

    def _is_opaque(self) -> bool:
        """Whether it is, all over the plane."""
        across, down, _, growth = self._circles
        fills_all = self._kind != recording.RADIAL or math.hypot(across, down) < abs(growth)
        return bool(fills_all and self._space.x_axis) and {at[1].alpha for at in self._stops} == {
            255
        }

    def _packed_paint(self, chunk: Chunk, matrix: Affine, alpha: float, sharp: bool) -> bytes:
        way_in = _way_into(matrix.after(self._space))
        if way_in is None or not self._stops:
            return _CLEAR
        if not self._packed:
            self._packed = b"".join(
                _STOP.pack(red / 255, green / 255, blue / 255, own / 255, offset, 0, 0, 0)
                for offset, (red, green, blue, own) in self._stops
            )
        header = _HEADER.pack(*way_in, len(self._stops), 0, *self._circles)
        details = chunk.detail(header + self._packed)
        return PAINT.pack(self._kind, details, 0, 0, 0, alpha, alpha, alpha, alpha, 0, 0, 0, 0)


class Pattern:
    """Made by a canvas's `create_pattern`. It keeps the image as it was then."""

    __slots__ = ("_pin", "_repeats", "_sheet_frame", "_space")

    def __init__(self, image: Texture, repetition: str) -> None:
        repetition = checks.choice("repetition", repetition, REPETITIONS)
        self._repeats = repetition in ("repeat", "repeat-x"), repetition in ("repeat", "repeat-y")
        self._pin, self._sheet_frame = image._sheet.pin(), image._sheet_frame
        self._space = Affine()

    def set_transform(self, matrix: MatrixLike = Matrix()) -> None:  # noqa: B008 (immutable)
        """Place the image, by the six numbers a to f in a sequence or a mapping."""
        self._space = to_affine(matrix)

    def _is_opaque(self) -> bool:
        frame = self._sheet_frame
        x, y, across, down = frame.region
        fills_all = all(self._repeats) and frame.stored == frame.size and self._space.determinant
        return bool(fills_all and across * down) and self._pin.sheet.is_opaque(
            x, y, x + across, y + down
        )

    def _packed_paint(self, chunk: Chunk, matrix: Affine, alpha: float, sharp: bool) -> bytes:
        frame, way_in = self._sheet_frame, _way_into(matrix.after(self._space))
        if way_in is None or not all(frame.stored):
            return _CLEAR
        header = _HEADER.pack(*way_in, *self._repeats, *frame.size, *frame.trim)
        details = chunk.detail(header + struct.pack("4f", *frame.stored, 0, 0))
        kind = recording.PATTERN | recording.TURNED * frame.turned
        kind |= recording.SHARP * (sharp or not frame.smooth)
        x, y, across, down = frame.region
        source, color = chunk.source(self._pin), (alpha,) * 4
        return PAINT.pack(kind, details, source, 0, 0, *color, x, y, x + across, y + down)


def _way_into(space: Affine) -> list[float] | None:
    """The six numbers that take canvas units into `space`, unless it is flat."""
    if not 1e-200 < abs(space.determinant) < 1e200:
        return None
    return [_limited(part) for point in space.inverse() for part in (point.real, point.imag)]


def _limited(value: float) -> float:
    return value if -_LARGEST < value < _LARGEST else _LARGEST if value > 0 else -_LARGEST

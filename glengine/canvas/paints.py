"""Colours, gradients and patterns, and the details of them that shaders/canvas.frag reads."""

from __future__ import annotations

import bisect
import cmath
import functools
import math
import operator
import struct
from typing import Any, TypeAlias

from glengine.canvas import recording
from glengine.canvas.matrix import IDENTITY, MatrixLike, Six, product, to_six
from glengine.canvas.recording import DETAILED_HEAD, FOUR, Chunk
from glengine.core import checks
from glengine.core.color import ColorLike, parse_color
from glengine.images.texture import Texture

MAX_STOPS = 65536
REPETITIONS = ("repeat", "repeat-x", "repeat-y", "no-repeat")
_HEADER, _STOP = struct.Struct("12f"), struct.Struct("5f12x")
_CLEAR = b"", b""
_pack_rgb = struct.Struct("4x4B").pack
_LARGEST = 1e30


class Gradient:
    """Made by a canvas's `create_*_gradient`. It may be used on any canvas."""

    __slots__ = ("_circles", "_kind", "_packed", "_space", "_stops")

    def __init__(self, kind: int, start: complex, unit: complex, *circles: float) -> None:
        """It is measured from `start`, in steps of `unit`. With a unit of 0 it paints nothing."""
        self._kind, self._circles = kind, circles or (0, 0, 0, 0)
        self._space = unit.real, unit.imag, -unit.imag, unit.real, start.real, start.imag
        self._stops: list[tuple[float, bytes]] = []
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
        stop = checks.number("offset", offset, 0, 1), _solid_ink(color)
        if len(self._stops) == MAX_STOPS:
            raise ValueError(f"a gradient may have {MAX_STOPS:,} stops; make a new one each time")
        bisect.insort(self._stops, stop, key=operator.itemgetter(0))
        self._packed = b""

    def _is_opaque(self) -> bool:
        """Whether it is, all over the plane."""
        across, down, _, growth = self._circles
        fills_all = self._kind != recording.RADIAL or math.hypot(across, down) < abs(growth)
        alphas = {ink[-1] for _, ink in self._stops}
        return fills_all and any(self._space[:2]) and alphas == {255}

    def _packed_paint(self, chunk: Chunk, matrix: Six, sharp: bool) -> tuple[bytes, bytes]:
        """The head and the part of an op."""
        way_in = _way_into(matrix, self._space)
        if way_in is None or not self._stops:
            return _CLEAR
        if not self._packed:
            stops = []
            for offset, (_, _, _, _, red, green, blue, own) in self._stops:
                stops.append(_STOP.pack(red / 255, green / 255, blue / 255, own / 255, offset))
            self._packed = b"".join(stops)
        header = _HEADER.pack(*way_in, len(self._stops), 0, *self._circles)
        return DETAILED_HEAD.pack(self._kind, chunk.detail(header + self._packed), 0), b""


class Pattern:
    """Made by a canvas's `create_pattern`. It keeps the image as it was then."""

    __slots__ = ("_last", "_pin", "_repeats", "_sheet_frame", "_space")

    def __init__(self, image: Texture, repetition: str) -> None:
        repetition = checks.choice("repetition", repetition, REPETITIONS)
        self._repeats = repetition in ("repeat", "repeat-x"), repetition in ("repeat", "repeat-y")
        self._pin, self._sheet_frame = image._sheet.pin(), image._sheet_frame
        self._space = IDENTITY
        self._last: tuple[tuple[Any, ...], tuple[bytes, bytes]] = (), _CLEAR

    def set_transform(self, matrix: MatrixLike = (1, 0, 0, 1, 0, 0)) -> None:
        """Place the image, by the six numbers a to f in a sequence or a mapping."""
        self._space = to_six(matrix)

    def _is_opaque(self) -> bool:
        frame = self._sheet_frame
        x, y, across, down = frame.region
        fills_all = all(self._repeats) and frame.stored == frame.size
        fills_all &= _way_into(IDENTITY, self._space) is not None
        return bool(fills_all and across * down) and self._pin.sheet.is_opaque(
            x, y, x + across, y + down
        )

    def _packed_paint(self, chunk: Chunk, matrix: Six, sharp: bool) -> tuple[bytes, bytes]:
        use, last = (chunk.serial, matrix, sharp, self._space), self._last
        if use != last[0]:
            self._last = last = use, self._pack(chunk, matrix, sharp)
        return last[1]

    def _pack(self, chunk: Chunk, matrix: Six, sharp: bool) -> tuple[bytes, bytes]:
        frame, way_in = self._sheet_frame, _way_into(matrix, self._space)
        if way_in is None or not all(frame.stored):
            return _CLEAR
        header = _HEADER.pack(*way_in, *self._repeats, *frame.size, *frame.trim)
        details = chunk.detail(header + struct.pack("4f", *frame.stored, 0, 0))
        kind = recording.PATTERN | recording.TURNED * frame.turned
        kind |= recording.SHARP * (sharp or not frame.smooth)
        x, y, across, down = frame.region
        head = DETAILED_HEAD.pack(kind, details, chunk.source(self._pin))
        return head, FOUR.pack(x, y, x + across, y + down)


Ink: TypeAlias = bytes | Gradient | Pattern
"""A style, ready to paint with. A colour is the head of an op."""
_PAINTS = Gradient, Pattern


def to_ink(style: Any) -> Ink:
    if (kind := type(style)) is tuple:  # The usual cases come first, and are made quick.
        try:
            red, green, blue = style
            return _pack_rgb(red, green, blue, 255)
        except (ValueError, struct.error):
            pass
    elif kind is str:
        return _css_ink(style)
    elif isinstance(style, _PAINTS):
        return style
    elif isinstance(style, Texture):
        raise TypeError(f"to paint with {style!r}, pass it to create_pattern()")
    return _pack_rgb(*parse_color(style))


def _solid_ink(color: ColorLike) -> bytes:
    return _css_ink(color) if isinstance(color, str) else _pack_rgb(*parse_color(color))


@functools.lru_cache(maxsize=1024)
def _css_ink(color: str) -> bytes:
    return _pack_rgb(*parse_color(color))


def is_opaque(ink: Ink) -> bool:
    return ink[-1] == 255 if isinstance(ink, bytes) else ink._is_opaque()


def _way_into(matrix: Six, space: Six) -> tuple[float, ...] | None:
    """The six numbers that take canvas units into `space` under `matrix`, unless that is flat."""
    a, b, c, d, e, f = space if matrix is IDENTITY else product(matrix, space)
    if not 1e-200 < abs(determinant := a * d - b * c) < 1e200:
        return None
    a, b, c, d = d / determinant, -b / determinant, -c / determinant, a / determinant
    way = a, b, c, d, -a * e - c * f, -b * e - d * f
    return way if math.hypot(*way) < _LARGEST else tuple(map(_limited, way))


def _limited(value: float) -> float:
    return value if -_LARGEST < value < _LARGEST else _LARGEST if value > 0 else -_LARGEST

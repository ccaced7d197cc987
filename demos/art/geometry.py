"""Outlines as lists of complex numbers: x is real, y is imaginary and points down."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

Shape = Sequence[complex]
CURVE_STEPS = 8


def heading(degrees: float) -> complex:
    """The unit vector turned clockwise from the x axis."""
    return cmath.rect(1, math.radians(degrees))


def polygon(text: str) -> Shape:
    """Read points written as "x,y x,y ..."."""
    return [complex(*map(float, pair.rstrip("!").split(","))) for pair in text.split()]


def spline(points: Shape, corners: frozenset[int] = frozenset()) -> Shape:
    """A closed smooth outline through the points, sharp at the given indices."""
    count = len(points)
    handles = [
        0 if index in corners else (points[(index + 1) % count] - points[index - 1]) / 6
        for index in range(count)
    ]
    outline: list[complex] = []
    for index, start in enumerate(points):
        after = (index + 1) % count
        end = points[after]
        outline += bezier([start, start + handles[index], end - handles[after], end])[:-1]
    return outline


@cache
def curve(text: str) -> Shape:
    """A closed smooth outline through "x,y x,y! ...", where "!" marks a sharp corner."""
    corners = frozenset(index for index, pair in enumerate(text.split()) if pair.endswith("!"))
    return spline(polygon(text), corners)


def bezier(controls: Shape, steps: int = CURVE_STEPS) -> Shape:
    degree = len(controls) - 1
    return [
        sum(
            control * math.comb(degree, index) * along**index * (1 - along) ** (degree - index)
            for index, control in enumerate(controls)
        )
        for along in (step / steps for step in range(steps + 1))
    ]


def ellipse(centre: complex, radius_x: float, radius_y: float | None = None) -> Shape:
    rim = (heading(degrees) for degrees in range(0, 360, 5))
    return [
        centre + complex(unit.real * radius_x, unit.imag * (radius_y or radius_x)) for unit in rim
    ]


def rectangle(left: float, top: float, right: float, bottom: float) -> Shape:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def star(centre: complex, radii: Sequence[float], turn: float = 0) -> Shape:
    """A polygon with one evenly spaced spoke for each radius."""
    step = 360 / len(radii)
    return [centre + radius * heading(turn + index * step) for index, radius in enumerate(radii)]


def ribbon(spine: Shape, widths: Sequence[float]) -> Shape:
    """The outline of a stroke whose width passes evenly through the given values."""
    last = len(spine) - 1
    offsets = []
    for index in range(len(spine)):
        tangent = spine[min(index + 1, last)] - spine[max(index - 1, 0)]
        place = index / last * (len(widths) - 1)
        low = min(int(place), len(widths) - 2)
        width = widths[low] + (widths[low + 1] - widths[low]) * (place - low)
        offsets.append(tangent / abs(tangent) * 0.5j * width)
    sides = list(zip(spine, offsets, strict=True))
    return [at + offset for at, offset in sides] + [at - offset for at, offset in reversed(sides)]


def moved(shape: Shape, offset: complex) -> Shape:
    return [point + offset for point in shape]


def mirrored(shape: Shape, axis_x: float = 0) -> Shape:
    return [2 * axis_x - point.conjugate() for point in shape]


@dataclass(frozen=True)
class Bone:
    """A local coordinate system; calling it places a shape in the picture."""

    origin: complex
    axis: complex = 1

    def at(self, point: complex) -> complex:
        return self.origin + point * self.axis

    def child(self, point: complex, degrees: float = 0, scale: float = 1) -> "Bone":
        return Bone(self.at(point), self.axis * heading(degrees) * scale)

    def __call__(self, shape: Shape) -> Shape:
        return [self.at(point) for point in shape]

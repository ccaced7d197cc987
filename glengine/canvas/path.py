"""The calls that build a path, which a Canvas and a Path2D share.

A call checks its numbers and packs them. All geometry waits for the bake.
"""

from __future__ import annotations

import bisect
import cmath
import math
import operator
import struct
from collections.abc import Mapping, Sequence
from math import cos, hypot, sin, tau
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.matrix import FARTHEST, IDENTITY, Six, as_affine, stacked
from glengine.core import checks
from glengine.core.affine import as_points
from glengine.core.outline import ARC, CLOSE, CONTROL, CUBIC, LINE, MOVE, QUAD

Radius: TypeAlias = float | tuple[float, float] | Mapping[str, float]
RoundedBox: TypeAlias = tuple[float, float, float, float, float]
"""The x, y, width, height and radius of a rectangle, a circle or anything between."""

# A point is x, y and its tag. An arc's controls are its centre and where it would be after a
# quarter turn, and the tag of its end is ARC plus its angle.
POINT = struct.Struct("3d")
_one, _two, _three, _four, _five = (struct.Struct(f"{3 * count}d").pack for count in range(1, 6))
_MOVE, _LINE, _CLOSE, _CONTROL, _QUAD, _CUBIC = map(
    float, (MOVE, LINE, CLOSE, CONTROL, QUAD, CUBIC)
)
_CLOSING, _QUARTER_ARC = _one(0, 0, CLOSE), ARC + math.pi / 2
_RADII_ORDER = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}
BAD_NUMBER = TypeError, ValueError, OverflowError, struct.error


def as_rows(points: bytes | bytearray) -> NDArray[np.float64]:
    return np.frombuffer(points).reshape(-1, 3)


def transformed(points: bytes | bytearray, matrices: Sequence[Six], counts: Any) -> bytes:
    """Each of `counts` points in turn goes through one of `matrices`."""
    rows, owners = as_rows(bytearray(points)), np.arange(len(matrices)).repeat(counts)
    moved = stacked(matrices).take(owners).apply(as_points(rows[:, :2]))
    rows[:, 0], rows[:, 1] = moved.real, moved.imag
    return rows.tobytes()


class Trace:
    """The points of a path, as they were given."""

    __slots__ = ("box", "box_length", "points", "spaces", "spaces_length")

    def __init__(self) -> None:
        self.points = bytearray()
        self.box: RoundedBox = 0, 0, 0, 0, 0
        self.box_length = -1  # While the points are this long, they are just `box`.
        # The points before each of these lengths were given under a transform that has gone.
        self.spaces: list[tuple[int, Six]] = []
        self.spaces_length = 0

    def placed(self, present: Six) -> tuple[bytes, Six]:
        """The points, and one transform that takes them all to canvas units."""
        points, spaces = bytes(self.points), self.spaces
        if not spaces:
            return points, present
        if spaces[0][0] == len(points):
            return points, spaces[0][1]
        lengths, matrices = zip(*spaces, (len(points), present), strict=True)
        return transformed(points, matrices, np.diff((0, *lengths)) // POINT.size), IDENTITY

    def last_point(self, present: Six) -> complex:
        """As it would be given under `present`, which must have an inverse."""
        at = len(self.points) - POINT.size
        if POINT.unpack_from(self.points, at)[2] == CLOSE:
            while at and POINT.unpack_from(self.points, at)[2] != MOVE:
                at -= POINT.size
        point = complex(*POINT.unpack_from(self.points, at)[:2])
        if at < self.spaces_length:
            _, then = self.spaces[bisect.bisect(self.spaces, at, key=operator.itemgetter(0))]
            point = as_affine(present).unapply(as_affine(then).apply(point))
        return point


class PathBuilder:
    __slots__ = ()

    _path_trace: Trace

    def move_to(self, x: float, y: float) -> None:
        """Start a new subpath at (x, y)."""
        try:
            if hypot(x, y) < FARTHEST:
                self._path_trace.points += _one(x, y, _MOVE)
                return
        except BAD_NUMBER:
            pass
        refuse(x=x, y=y)

    def line_to(self, x: float, y: float) -> None:
        """Add a straight line from the last point to (x, y)."""
        try:
            if hypot(x, y) < FARTHEST:
                self._path_trace.points += _one(x, y, _LINE)
                return
        except BAD_NUMBER:
            pass
        refuse(x=x, y=y)

    def close_path(self) -> None:
        """Join the last point to the start of its subpath."""
        trace = self._path_trace
        if length := len(trace.points):
            trace.points += _CLOSING
            if length == trace.box_length:
                trace.box_length = len(trace.points)

    def quadratic_curve_to(self, control_x: float, control_y: float, x: float, y: float) -> None:
        """Add a curve from the last point to (x, y), with one control point."""
        try:
            if hypot(control_x, control_y, x, y) < FARTHEST:
                if not (points := self._path_trace.points):
                    self.move_to(control_x, control_y)
                points += _two(control_x, control_y, _CONTROL, x, y, _QUAD)
                return
        except BAD_NUMBER:
            pass
        refuse(control_x=control_x, control_y=control_y, x=x, y=y)

    def bezier_curve_to(
        self, first_x: float, first_y: float, second_x: float, second_y: float, x: float, y: float
    ) -> None:
        """Add a curve from the last point to (x, y), with two control points."""
        try:
            if hypot(first_x, first_y, second_x, second_y, x, y) < FARTHEST:
                if not (points := self._path_trace.points):
                    self.move_to(first_x, first_y)
                points += _three(
                    first_x, first_y, _CONTROL, second_x, second_y, _CONTROL, x, y, _CUBIC
                )
                return
        except BAD_NUMBER:
            pass
        refuse(first_x=first_x, first_y=first_y, second_x=second_x, second_y=second_y, x=x, y=y)

    def rect(self, x: float, y: float, width: float, height: float) -> None:
        """Add a closed rectangle whose top-left corner is (x, y)."""
        trace, (x, y, width, height) = self._path_trace, checked_box(x, y, width, height)
        points = box_points(x, y, width, height)
        if not trace.points:
            trace.box, trace.box_length = (x, y, width, height, 0.0), len(points)
        trace.points += points

    def round_rect(
        self, x: float, y: float, width: float, height: float, radii: Radius | Sequence[Radius] = 0
    ) -> None:
        """`radii` is one to four, clockwise from (x, y) as in CSS. Each may be {"x":, "y":}."""
        trace, (x, y, width, height) = self._path_trace, checked_box(x, y, width, height)
        if isinstance(radii, int | float) and radii >= 0:
            radius = min(radii, abs(width) / 2, abs(height) / 2)
            x0 = x1 = x2 = x3 = math.copysign(radius, width)
            y0 = y1 = y2 = y3 = math.copysign(radius, height)
        else:
            (x0, x1, x2, x3), (y0, y1, y2, y3) = _fitted_radii(radii, width, height)
        points, right, bottom, was_empty = trace.points, x + width, y + height, not trace.points
        points += _one(x + x0, y, _MOVE)
        for from_x, from_y, centre_x, centre_y, to_x, to_y in (
            (right - x1, y, right - x1, y + y1, right, y + y1),
            (right, bottom - y2, right - x2, bottom - y2, right - x2, bottom),
            (x + x3, bottom, x + x3, bottom - y3, x, bottom - y3),
            (x, y + y0, x + x0, y + y0, x + x0, y),
        ):
            points += _four(
                from_x, from_y, _LINE, centre_x, centre_y, _CONTROL,
                to_x, to_y, _CONTROL, to_x, to_y, _QUARTER_ARC,
            )  # fmt: skip
        points += _two(0.0, 0.0, _CLOSE, x, y, _MOVE)
        if was_empty and x0 == x1 == x2 == x3 == y0 == y1 == y2 == y3:
            trace.box, trace.box_length = (x, y, width, height, x0), len(points)

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        start_angle: float,
        end_angle: float,
        counterclockwise: bool = False,
    ) -> None:
        """Angles are radians, clockwise from the x axis."""
        try:
            if hypot(x, y, radius, start_angle, end_angle) < FARTHEST and radius >= 0:
                trace, x, y, radius = self._path_trace, float(x), float(y), float(radius)
                across, down = radius * cos(start_angle), radius * sin(start_angle)
                sweep = _sweep(start_angle, end_angle, counterclockwise)
                was_empty = not trace.points
                self._append_arc(x, y, across, down, -down, across, sweep)
                if was_empty and abs(sweep) == tau:
                    trace.box = x - radius, y - radius, radius + radius, radius + radius, radius
                    trace.box_length = len(trace.points)
                return
        except BAD_NUMBER:
            pass
        checks.number("radius", radius, 0)
        refuse(x=x, y=y, radius=radius, start_angle=start_angle, end_angle=end_angle)

    def ellipse(
        self,
        x: float,
        y: float,
        radius_x: float,
        radius_y: float,
        rotation: float,
        start_angle: float,
        end_angle: float,
        counterclockwise: bool = False,
    ) -> None:
        """Like `arc`, with two radii, turned by `rotation`. Angles are radians clockwise."""
        centre, turn = checked_point(x, y), cmath.rect(1, checks.number("rotation", rotation))
        x_axis = turn * checks.number("radius_x", radius_x, 0, FARTHEST)
        y_axis = turn * 1j * checks.number("radius_y", radius_y, 0, FARTHEST)
        start = checks.number("start_angle", start_angle)
        end = checks.number("end_angle", end_angle)
        one = x_axis * cos(start) + y_axis * sin(start)
        two = y_axis * cos(start) - x_axis * sin(start)
        sweep = _sweep(start, end, counterclockwise)
        self._append_arc(centre.real, centre.imag, one.real, one.imag, two.real, two.imag, sweep)

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        """Round the corner at (x1, y1), between the last point and (x2, y2)."""
        corner, target = checked_point(x1, y1), checked_point(x2, y2)
        radius, matrix = checks.number("radius", radius, 0, FARTHEST), self._present_matrix()
        if self._path_trace.points and radius and matrix[0] * matrix[3] != matrix[1] * matrix[2]:
            back, onward = self._path_trace.last_point(matrix) - corner, target - corner
            bend = onward * back.conjugate()
            if min(abs(back), abs(onward)) > 1e-9 and abs(bend.imag) > 1e-9 * abs(bend):
                angle, back = cmath.phase(bend), back / abs(back)
                side = math.copysign(1, angle)
                out = -1j * side * back * radius
                centre = corner + back * radius / math.tan(abs(angle) / 2) - out
                axes = out.real, out.imag, -out.imag, out.real
                self._append_arc(centre.real, centre.imag, *axes, angle - side * math.pi)
                return
        self.line_to(x1, y1)

    def _present_matrix(self) -> Six:
        return IDENTITY

    def _append_arc(
        self, x: float, y: float, x0: float, y0: float, x1: float, y1: float, sweep: float
    ) -> None:
        """About (x, y). From there, (x0, y0) leads to its start and (x1, y1) a quarter turn on."""
        if sweep < 0:
            x1, y1, sweep = -x1, -y1, -sweep
        end_x = start_x = x + x0
        end_y = start_y = y + y0
        if sweep != tau:
            along, aside = cos(sweep), sin(sweep)
            end_x, end_y = x + x0 * along + x1 * aside, y + y0 * along + y1 * aside
        if sweep < 1e-12:
            self._path_trace.points += _one(start_x, start_y, _LINE)
        else:
            self._path_trace.points += _four(
                start_x, start_y, _LINE, x, y, _CONTROL,
                x + x1, y + y1, _CONTROL, end_x, end_y, ARC + sweep,
            )  # fmt: skip


def refuse(**numbers: Any) -> NoReturn:
    """Say what is wrong with numbers that failed a quicker check."""
    values = tuple(checks.number(name, value) for name, value in numbers.items())
    raise ValueError(f"{values!r} lies more than {FARTHEST:g} from the canvas")


def checked_point(x: float, y: float) -> complex:
    try:
        if hypot(x, y) < FARTHEST:
            return complex(x, y)
    except BAD_NUMBER:
        pass
    refuse(x=x, y=y)


def checked_box(x: float, y: float, width: float, height: float) -> tuple[float, ...]:
    try:
        if hypot(x, y, width, height) < FARTHEST:
            return float(x), float(y), float(width), float(height)
    except BAD_NUMBER:
        pass
    refuse(x=x, y=y, width=width, height=height)


def box_points(x: float, y: float, width: float, height: float) -> bytes:
    right, bottom = x + width, y + height
    return _five(x, y, _MOVE, right, y, _LINE, right, bottom, _LINE, x, bottom, _LINE, x, y, _CLOSE)


def _sweep(start: float, end: float, counterclockwise: bool) -> float:
    sweep = float(start - end if counterclockwise else end - start)
    if sweep > tau:
        sweep = tau
    elif sweep < 0:  # As in browsers, ends that are whole turns apart give a circle either way.
        sweep = tau - math.fmod(-sweep, tau)
    return -sweep if counterclockwise else sweep


def _fitted_radii(radii: Any, width: float, height: float) -> tuple[list[float], list[float]]:
    """Across and down for each corner, shrunk until they fit, with the signs of the sides."""
    given = list(radii) if isinstance(radii, Sequence | np.ndarray) else [radii]
    if len(given) not in _RADII_ORDER:
        raise ValueError(f"round_rect() takes one to four radii, not {radii!r}")
    sizes = list(map(_corner_radii, given))
    (xs, ys), fit = zip(*(sizes[place] for place in _RADII_ORDER[len(given)]), strict=True), 1.0
    for side, taken in (
        (abs(width), max(xs[0] + xs[1], xs[2] + xs[3])),
        (abs(height), max(ys[1] + ys[2], ys[3] + ys[0])),
    ):
        fit = min(fit, side / taken) if taken else fit
    across, down = math.copysign(fit, width), math.copysign(fit, height)
    return [x * across for x in xs], [y * down for y in ys]


def _corner_radii(radius: Any) -> tuple[float, float]:
    if isinstance(radius, Mapping):
        radius = radius.get("x", 0), radius.get("y", 0)
    x, y = checks.pair("a radius", radius)
    return checks.number("a radius", x, 0), checks.number("a radius", y, 0)

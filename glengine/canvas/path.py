"""The current path of a canvas. Its points are transformed as they are added."""

from __future__ import annotations

import cmath
import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from glengine.canvas.state import FARTHEST, CanvasState
from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.outline import CLOSE, CONTROL, CUBIC, LINE, MOVE, QUAD, Outline

Radius: TypeAlias = float | tuple[float, float] | Mapping[str, float]

BOX_TAGS = bytes([MOVE, LINE, LINE, LINE, CLOSE])
_QUAD_TAGS, _CUBIC_TAGS = bytes([CONTROL, QUAD]), bytes([CONTROL, CONTROL, CUBIC])
_QUARTER = math.pi / 2
# A cubic strays from a quarter circle by 0.0003 radii, and from half that arc by a 64th as much.
_LARGEST_IN_QUARTERS = 48
_RADII_ORDER = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}


class RoundedBox(NamedTuple):
    """A rectangle, a circle or anything between. These are drawn by formula, with no outline."""

    matrix: Affine
    x: float
    y: float
    width: float
    height: float
    radius: float


class CanvasPath(CanvasState):
    __slots__ = ("_lone_box", "_lone_box_length", "_path_points", "_path_tags", "_subpath_start")

    def begin_path(self) -> None:
        """Empty the path. `fill`, `stroke` and `clip` do not."""
        self._path_points: list[complex] = []
        self._path_tags = bytearray()
        self._subpath_start = 0j
        self._lone_box_length = -1  # While the path is this long, it is just `_lone_box`.

    def move_to(self, x: float, y: float) -> None:
        """Start a new subpath at (x, y)."""
        self._begin_subpath(self._canvas_point(x, y))

    def line_to(self, x: float, y: float) -> None:
        """Add a straight line from the last point to (x, y)."""
        point = self._canvas_point(x, y)
        if self._path_points:
            self._path_points.append(point)
            self._path_tags.append(LINE)
        else:
            self._begin_subpath(point)

    def close_path(self) -> None:
        """Join the last point to the start of its subpath."""
        if self._path_points:
            self._lone_box_length += self._lone_box_length == len(self._path_tags)
            self._path_points.append(self._subpath_start)
            self._path_tags.append(CLOSE)

    def quadratic_curve_to(self, control_x: float, control_y: float, x: float, y: float) -> None:
        """Add a curve from the last point to (x, y), with one control point."""
        self._append_curve(
            (self._canvas_point(control_x, control_y), self._canvas_point(x, y)), _QUAD_TAGS
        )

    def bezier_curve_to(
        self, first_x: float, first_y: float, second_x: float, second_y: float, x: float, y: float
    ) -> None:
        """Add a curve from the last point to (x, y), with two control points."""
        place = self._canvas_point
        self._append_curve(
            (place(first_x, first_y), place(second_x, second_y), place(x, y)), _CUBIC_TAGS
        )

    def rect(self, x: float, y: float, width: float, height: float) -> None:
        """Add a closed rectangle whose top-left corner is (x, y)."""
        self._path_points += self._box_outline(x, y, width, height).points
        self._path_tags += BOX_TAGS
        self._subpath_start = self._path_points[-1]
        if len(self._path_tags) == len(BOX_TAGS):
            self._note_lone_box(x, y, width, height, 0)

    def round_rect(
        self, x: float, y: float, width: float, height: float, radii: Radius | Sequence[Radius] = 0
    ) -> None:
        """`radii` is one to four, clockwise from (x, y) as in CSS. Each may be {"x":, "y":}."""
        corners = self._box_outline(x, y, width, height).points
        given = list(radii) if isinstance(radii, Sequence | np.ndarray) else [radii]
        if len(given) not in _RADII_ORDER:
            raise ValueError(f"round_rect() takes one to four radii, not {radii!r}")
        sizes = [_corner_radii(given[place]) for place in _RADII_ORDER[len(given)]]
        (xs, ys), fit = zip(*sizes, strict=True), 1.0
        for side, taken in (
            (abs(width), max(xs[0] + xs[1], xs[2] + xs[3])),
            (abs(height), max(ys[1] + ys[2], ys[3] + ys[0])),
        ):
            fit = min(fit, side / taken) if taken else fit
        across, down, _ = self._drawing_state.matrix
        across, down = across * math.copysign(fit, width), down * math.copysign(fit, height)
        is_alone = not self._path_tags
        self._begin_subpath(corners[0] + across * xs[0])
        for place, inwards_x, inwards_y in ((1, -1, 1), (2, -1, -1), (3, 1, -1), (0, 1, 1)):
            x_axis, y_axis = across * xs[place], down * ys[place]
            centre = corners[place] + inwards_x * x_axis + inwards_y * y_axis
            self._append_arc(centre, x_axis, y_axis, (place - 2) * _QUARTER, _QUARTER)
        self.close_path()
        self._begin_subpath(corners[0])
        if is_alone and len({*xs, *ys}) == 1:
            self._note_lone_box(x, y, width, height, xs[0] * fit)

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
        across, down, _ = self._drawing_state.matrix
        radius = checks.number("radius", radius, 0, FARTHEST)
        angles = _start_and_sweep(start_angle, end_angle, counterclockwise)
        is_alone = not self._path_tags
        self._append_arc(self._canvas_point(x, y), across * radius, down * radius, *angles)
        if is_alone and abs(angles[1]) == math.tau:
            self._note_lone_box(x - radius, y - radius, 2 * radius, 2 * radius, radius)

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
        turn, matrix = (
            cmath.rect(1, checks.number("rotation", rotation)),
            self._drawing_state.matrix,
        )
        x_axis = matrix.turn(turn * checks.number("radius_x", radius_x, 0, FARTHEST))
        y_axis = matrix.turn(turn * 1j * checks.number("radius_y", radius_y, 0, FARTHEST))
        angles = _start_and_sweep(start_angle, end_angle, counterclockwise)
        self._append_arc(self._canvas_point(x, y), x_axis, y_axis, *angles)

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        """Round the corner at (x1, y1), between the last point and (x2, y2)."""
        corner, target, matrix = (
            self._canvas_point(x1, y1),
            self._canvas_point(x2, y2),
            self._drawing_state.matrix,
        )
        radius = checks.number("radius", radius, 0, FARTHEST)
        if self._path_points and matrix.determinant and radius:
            to_user = matrix.inverse()
            back, onward = (
                to_user.turn(self._path_points[-1] - corner),
                to_user.turn(target - corner),
            )
            bend = onward * back.conjugate()
            if min(abs(back), abs(onward)) > 1e-9 and abs(bend.imag) > 1e-9 * abs(bend):
                angle, back = cmath.phase(bend), back / abs(back)
                side = math.copysign(1, angle)
                outwards = -1j * side * back * radius
                centre = back * radius / math.tan(abs(angle) / 2) - outwards
                axes = matrix.turn(outwards), matrix.turn(outwards * 1j)
                self._append_arc(corner + matrix.turn(centre), *axes, 0, angle - side * math.pi)
                return
        self.line_to(x1, y1)

    def _note_lone_box(
        self, x: float, y: float, width: float, height: float, radius: float
    ) -> None:
        self._lone_box = RoundedBox(self._drawing_state.matrix, x, y, width, height, radius)
        self._lone_box_length = len(self._path_tags)

    def _begin_subpath(self, point: complex) -> None:
        self._path_points.append(point)
        self._path_tags.append(MOVE)
        self._subpath_start = point

    def _append_curve(self, points: tuple[complex, ...], tags: bytes) -> None:
        if not self._path_points:
            self._begin_subpath(points[0])
        self._path_points += points
        self._path_tags += tags

    def _append_arc(
        self, centre: complex, x_axis: complex, y_axis: complex, start: float, sweep: float
    ) -> None:
        size = max(abs(x_axis), abs(y_axis))
        unit, tags = _unit_arc(start, sweep if size else 0, size > _LARGEST_IN_QUARTERS)
        points = [centre + x_axis * x + y_axis * y for x, y in unit]
        if self._path_points:
            self._path_points.append(points[0])
            self._path_tags.append(LINE)
        else:
            self._begin_subpath(points[0])
        self._path_points += points[1:]
        self._path_tags += tags

    def _box_outline(self, x: float, y: float, width: float, height: float) -> Outline:
        first = self._canvas_point(x, y)
        right, bottom = x + checks.number("width", width), y + checks.number("height", height)
        others = (
            self._canvas_point(right, y),
            self._canvas_point(right, bottom),
            self._canvas_point(x, bottom),
        )
        return Outline((first, *others, first), BOX_TAGS)

    def _path_outline(self) -> Outline:
        return Outline(self._path_points.copy(), bytes(self._path_tags))


def _start_and_sweep(start: float, end: float, counterclockwise: bool) -> tuple[float, float]:
    start, end = checks.number("start_angle", start), checks.number("end_angle", end)
    way = -1 if counterclockwise else 1
    sweep = (end - start) * way
    # As in browsers, ends that are whole turns apart give a circle, whichever way it runs.
    sweep = min(sweep, math.tau) if sweep >= 0 else math.tau - math.fmod(-sweep, math.tau)
    return start % math.tau, sweep * way


@functools.lru_cache(maxsize=256)
def _unit_arc(start: float, sweep: float, fine: bool) -> tuple[list[tuple[float, float]], bytes]:
    """Its first point, and then cubic curves."""
    count = math.ceil(abs(sweep) / _QUARTER * (2 if fine else 1) - 1e-9)
    step = sweep / (count or 1)
    handle = 4j / 3 * math.tan(step / 4)
    points = [cmath.rect(1, start)]
    for place in range(1, count + 1):
        closes = place == count and abs(sweep) == math.tau
        end = points[0] if closes else cmath.rect(1, start + place * step)
        points += [points[-1] * (1 + handle), end * (1 - handle), end]
    return [(point.real, point.imag) for point in points], _CUBIC_TAGS * count


def _corner_radii(radius: Any) -> tuple[float, float]:
    if isinstance(radius, Mapping):
        radius = radius.get("x", 0), radius.get("y", 0)
    x, y = checks.pair("a radius", radius)
    return checks.number("a radius", x, 0), checks.number("a radius", y, 0)

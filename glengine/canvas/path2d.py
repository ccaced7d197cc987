"""A path that is kept, to be drawn again."""

from __future__ import annotations

import math

from glengine.canvas.matrix import FARTHEST, IDENTITY, MatrixLike, to_six
from glengine.canvas.path import POINT, PathBuilder, Trace, as_rows, transformed
from glengine.core.outline import MOVE


class Path2D(PathBuilder):
    """A shape to pass to a canvas's `fill`, `stroke`, `clip` and hit tests, as in a browser.

        arrow = Path2D("M 0 -8 L 16 0 L 0 8 Z")
        canvas.translate(40, 40)
        canvas.fill(arrow)

    It has the path calls of a canvas. `path` is another Path2D to copy, or SVG path data. The
    transform that applies is the canvas's at the time that it is drawn.
    """

    __slots__ = ("_path_trace",)

    def __init__(self, path: Path2D | str | None = None) -> None:
        self._path_trace = Trace()
        if isinstance(path, str):
            self.__follow(path)
        elif path is not None:
            self.add_path(path)

    def add_path(self, path: Path2D, transform: MatrixLike = (1, 0, 0, 1, 0, 0)) -> None:
        """Add the subpaths of another, through the six numbers a to f in a sequence or mapping."""
        ours, theirs, matrix = self._path_trace, check_path(path)._path_trace, to_six(transform)
        if not theirs.points:
            return
        points = (
            POINT.pack(*POINT.unpack_from(theirs.points)[:2], MOVE) + theirs.points[POINT.size :]
        )
        if matrix != IDENTITY:
            points = transformed(points, [matrix], len(points) // POINT.size)
            if abs(as_rows(points)).max() > FARTHEST:
                raise ValueError(f"the transform {matrix} takes the path past {FARTHEST:g}")
        elif not ours.points:
            ours.box, ours.box_length = theirs.box, theirs.box_length
        ours.points += points

    def __follow(self, data: str) -> None:
        from svg import path as svg

        try:
            segments = svg.parse_path(data)
        except (ValueError, IndexError, AssertionError, ArithmeticError):
            segments = None
        if segments is None or (segments and not isinstance(segments[0], svg.Move)):
            raise ValueError(f"{data[:200]!r} is not SVG path data, as 'M 0 0 L 9 9 h -9 Z' is")
        for segment in segments:
            end = segment.end
            if isinstance(segment, svg.Move):
                self.move_to(end.real, end.imag)
            elif isinstance(segment, svg.Close):
                self.close_path()
            elif isinstance(segment, svg.QuadraticBezier):
                control = segment.control
                self.quadratic_curve_to(control.real, control.imag, end.real, end.imag)
            elif isinstance(segment, svg.CubicBezier):
                one, two = segment.control1, segment.control2
                self.bezier_curve_to(one.real, one.imag, two.real, two.imag, end.real, end.imag)
            elif isinstance(segment, svg.Arc) and hasattr(segment, "center"):  # Or it is flat.
                centre, radii = segment.center, segment.radius * segment.radius_scale
                angles = segment.rotation, segment.theta, segment.theta + segment.delta
                turn, start, stop = map(math.radians, angles)
                self.ellipse(
                    centre.real,
                    centre.imag,
                    radii.real,
                    radii.imag,
                    turn,
                    start,
                    stop,
                    stop < start,
                )
            else:
                self.line_to(end.real, end.imag)


def check_path(path: object) -> Path2D:
    if not isinstance(path, Path2D):
        raise TypeError(f"path must be a Path2D, not {path!r}")
    return path

"""What a canvas does with paths: fill, stroke, clip and hit-test."""

from __future__ import annotations

import reprlib
import struct
from typing import Any, overload

from glengine.canvas import recording as op
from glengine.canvas.boxes import CanvasBoxes
from glengine.canvas.matrix import Six
from glengine.canvas.path import POINT, Trace, box_points, checked_box
from glengine.canvas.path2d import Path2D, check_path
from glengine.canvas.polygons import contains
from glengine.canvas.recording import Mask, Mode, Shape
from glengine.core import checks
from glengine.core.outline import ARC, CLOSE, LINE, MOVE

MAX_CLIPS = 256
MAX_DASHES = 200_000
_RULES = {"nonzero": op.NONZERO, "evenodd": op.EVENODD}
_TWO_POINTS, _FIVE_POINTS = struct.Struct("6d"), struct.Struct("15d")
_BOX_TAGS = LINE, LINE, LINE, CLOSE
_DASH_BYTES = 96


class CanvasShapes(CanvasBoxes):
    __slots__ = ()

    @overload
    def fill(self, fill_rule: str = ...) -> None: ...
    @overload
    def fill(self, path: Path2D, fill_rule: str = ...) -> None: ...
    def fill(self, path: Path2D | str | None = None, fill_rule: str = "nonzero") -> None:  # type: ignore[misc]
        """Fill the current path or a Path2D, by the "nonzero" or the "evenodd" rule.

        With no Path2D the rule may come first, as in `fill("evenodd")`. So it may in `clip`.
        """
        state, trace, rule = self._drawing_state, self._path_trace, op.NONZERO
        if path is not None or fill_rule != "nonzero":
            trace, rule = self._trace_and_rule(path, fill_rule)
        if trace.spaces:
            points, matrix = trace.placed(state.matrix)
        else:
            matrix = state.matrix
            if trace.box_length == len(trace.points) and self._record_rounded(
                trace.box, matrix, state.fill
            ):
                return
            points = bytes(trace.points)
        self._record_shape((points, matrix, None, matrix), state.fill, rule)

    def stroke(self, path: Path2D | None = None) -> None:
        """Outline the current path or a Path2D with `stroke_style` and the line settings."""
        state = self._drawing_state
        trace = self._path_trace if path is None else self._trace_of(path)
        if trace.spaces:
            self._record_stroke(*trace.placed(state.matrix))
            return
        if (length := len(trace.points)) == trace.box_length:
            if self._record_ring(trace.box):
                return
        elif length == _TWO_POINTS.size:
            x0, y0, _, x1, y1, tag = _TWO_POINTS.unpack(trace.points)
            if tag == LINE and self._record_line(x0, y0, x1, y1):
                return
        self._record_stroke(bytes(trace.points), state.matrix)

    def stroke_rect(self, x: float, y: float, width: float, height: float) -> None:
        """Outline a rectangle, from its top-left corner, with `stroke_style`."""
        x, y, width, height = checked_box(x, y, width, height)
        if not self._record_ring((x, y, width, height, 0.0)):
            self._record_stroke(box_points(x, y, width, height), self._drawing_state.matrix)

    @overload
    def clip(self, fill_rule: str = ...) -> None: ...
    @overload
    def clip(self, path: Path2D, fill_rule: str = ...) -> None: ...
    def clip(self, path: Path2D | str | None = None, fill_rule: str = "nonzero") -> None:  # type: ignore[misc]
        """Limit all drawing to the current path or a Path2D too, until `restore`."""
        state, (trace, rule) = self._drawing_state, self._trace_and_rule(path, fill_rule)
        points, matrix = trace.placed(state.matrix)
        if (edges := _upright_edges(points, matrix)) is not None:
            left, top, right, bottom = state.clip_box
            left, top = max(left, edges[0]), max(top, edges[1])
            right, bottom = min(right, edges[2]), min(bottom, edges[3])
            state.clip_to(*(left, top, right, bottom) if left < right and top < bottom else [0] * 4)
            return
        outer = state.mode.mask
        if outer is not None and outer.depth == MAX_CLIPS:
            raise ValueError(
                f"clips may nest {MAX_CLIPS} deep; undo each with save() and restore()"
            )
        mask = Mask((points, matrix, None, matrix), rule, outer, outer.depth + 1 if outer else 1)
        state.mode = Mode(state.mode.operation, mask)

    @overload
    def is_point_in_path(self, x: float, y: float, fill_rule: str = ...) -> bool: ...
    @overload
    def is_point_in_path(
        self, path: Path2D, x: float, y: float, /, fill_rule: str = ...
    ) -> bool: ...
    def is_point_in_path(self, *arguments: Any, **keywords: Any) -> bool:
        """Whether `fill` would cover a point: give `x, y` or `path, x, y`, and then any fill rule.

        The point is in canvas units, whatever the transform. The edge counts as inside.
        """
        return self._is_point_in(None, *_with_path(arguments), **keywords)

    @overload
    def is_point_in_stroke(self, x: float, y: float) -> bool: ...
    @overload
    def is_point_in_stroke(self, path: Path2D, x: float, y: float, /) -> bool: ...
    def is_point_in_stroke(self, *arguments: Any, **keywords: Any) -> bool:
        """Whether `stroke` would cover a point, not transformed: give `x, y` or `path, x, y`."""
        return self._is_point_in(self._drawing_state.pen, *_with_path(arguments), **keywords)

    def _is_point_in(
        self,
        pen: op.Pen | None,
        path: Path2D | None,
        x: float,
        y: float,
        fill_rule: str = "nonzero",
    ) -> bool:
        (trace, rule), present = self._trace_and_rule(path, fill_rule), self._drawing_state.matrix
        point, (points, matrix) = complex(*checks.point("the point", (x, y))), trace.placed(present)
        if not points or (pen and present[0] * present[3] == present[1] * present[2]):
            return False
        shape = points, matrix, pen, present if pen else matrix
        if pen and pen.dashes:
            _count_dashes(shape, pen.dashes)
        return contains(shape, point, rule == op.EVENODD and not pen)

    def _trace_of(self, path: Path2D | None) -> Trace:
        return (self if path is None else check_path(path))._path_trace

    def _trace_and_rule(self, path: Path2D | str | None, fill_rule: str) -> tuple[Trace, int]:
        if isinstance(path, str):
            return self._trace_and_rule(None, path)
        return self._trace_of(path), _RULES[checks.choice("fill rule", fill_rule, _RULES)]

    def _record_stroke(self, points: bytes, matrix: Six) -> None:
        """The pen is round in the present user space, whatever space the path was made in."""
        state = self._drawing_state
        shape, dashes = (points, matrix, state.pen, state.matrix), state.pen.dashes
        bulk = _DASH_BYTES * _count_dashes(shape, dashes) if dashes else 0
        self._record_shape(shape, state.stroke, op.NONZERO, bulk)


def _with_path(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    return arguments if arguments and isinstance(arguments[0], Path2D) else (None, *arguments)


def _count_dashes(shape: Shape, dashes: tuple[float, ...]) -> int:
    """Roughly. It refuses too many."""
    points, matrix, _, (a, b, c, d, _, _) = shape
    if not points or a * d == b * c:
        return 0
    start = last = complex(*POINT.unpack_from(points)[:2])
    steps, subpaths = list[float](), 0
    for x, y, tag in POINT.iter_unpack(points):
        point = start if tag == CLOSE else complex(x, y)
        if tag == MOVE:
            start, subpaths = point, subpaths + 1
        elif tag > ARC:  # The two steps to its control points were radii.
            steps[-2:] = [max(steps[-2:]) * (tag - ARC)]
        else:
            steps.append(abs(point - last))
        last = point
    length = sum(steps)
    if matrix is not shape[3]:
        length *= max(map(abs, matrix[:4])) * max(map(abs, (a, b, c, d))) / abs(a * d - b * c)
    if (count := (length / sum(dashes) + subpaths) * len(dashes) / 2) > MAX_DASHES:
        raise ValueError(
            f"dashes of {reprlib.repr(list(dashes))} would cut this path into more than "
            f"{MAX_DASHES:,}; make them longer, or the path shorter"
        )
    return int(count)


def _upright_edges(points: bytes, matrix: Six) -> tuple[float, ...] | None:
    """The left, top, right and bottom of a path that is an upright box or nothing."""
    if len(points) <= POINT.size:
        return 0, 0, 0, 0
    if len(points) != _FIVE_POINTS.size or (rows := _FIVE_POINTS.unpack(points))[5::3] != _BOX_TAGS:
        return None
    a, b, c, d, e, f = matrix
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = [
        (a * rows[at] + c * rows[at + 1] + e, b * rows[at] + d * rows[at + 1] + f)
        for at in (0, 3, 6, 9)
    ]
    across_first = abs(y1 - y0) + abs(x2 - x1) + abs(y3 - y2) + abs(x0 - x3)
    down_first = abs(x1 - x0) + abs(y2 - y1) + abs(x3 - x2) + abs(y0 - y3)
    if min(across_first, down_first) > 1e-9:
        return None
    return min(x0, x2), min(y0, y2), max(x0, x2), max(y0, y2)

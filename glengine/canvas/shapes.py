"""What a canvas does with shapes: fill, stroke, clear, clip and hit-test."""

from __future__ import annotations

import struct

import numpy as np

from glengine.canvas import recording as op
from glengine.canvas.flatten import contains
from glengine.canvas.paints import Gradient, Pattern, color_paint
from glengine.canvas.path import BOX_TAGS, CanvasPath, RoundedBox
from glengine.canvas.recording import PATH_PLACES, PLACE, ROUNDING, Chunk, Mask, Mode, Shape
from glengine.canvas.sheet import CHUNK_BYTES, CanvasSheet
from glengine.canvas.state import State
from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.color import Color
from glengine.core.compositing import shadow_sigma
from glengine.core.outline import CLOSE, LINE, MOVE, Outline, stroke

MAX_CLIPS = 256
MAX_DASHES = 200_000
_RULES = {"nonzero": op.NONZERO, "evenodd": op.EVENODD}
_NEAR = 1e5  # A box that reaches farther is drawn as a path, since float32 would misplace it.
_LARGEST_RING = 256**2  # A larger one is a path, which skips the pixels in its hole.
_STROKE_ZOOM = 8
_IDENTITY = Affine()
_ONE_LINE = bytes([MOVE, LINE])
_REPLACING = ("source-over", "copy")


class CanvasShapes(CanvasPath):
    __slots__ = ()

    _sheet: CanvasSheet

    def fill(self, fill_rule: str = "nonzero") -> None:
        """Fill the current path, by the "nonzero" or the "evenodd" rule."""
        is_box = self._lone_box_length == len(self._path_tags) and fill_rule in _RULES
        if not (is_box and self._record_rounded(self._lone_box, 0, self._drawing_state.fill)):
            self._record_shape(self._shape_to_fill(fill_rule), self._drawing_state.fill)

    def stroke(self) -> None:
        """Outline the path with `stroke_style` and the line settings."""
        if self._lone_box_length == len(self._path_tags):
            done = self._record_ring(self._lone_box)
        else:
            done = self._path_tags == _ONE_LINE and self._record_line(*self._path_points)
        if not done:
            self._record_shape(
                self._shape_to_stroke(self._path_outline()), self._drawing_state.stroke
            )

    def fill_rect(self, x: float, y: float, width: float, height: float) -> None:
        """Paint a rectangle, from its top-left corner, with `fill_style`. The path is kept."""
        state = self._drawing_state
        style = state.fill
        if type(style) is Color and self._extend_run(
            x, y, width, height, op.BOX, color_paint(style, state.alpha)
        ):
            return
        sides = self._box_sides(x, y, width, height)
        if self._paints_over_all(*sides):
            self._drop_hidden(
                style.alpha == 255 if isinstance(style, Color) else style._is_opaque()
            )
        self._record_box(*sides, style)

    def stroke_rect(self, x: float, y: float, width: float, height: float) -> None:
        """Outline a rectangle, from its top-left corner, with `stroke_style`."""
        outline = self._box_outline(x, y, width, height)
        if self._record_ring(RoundedBox(self._drawing_state.matrix, x, y, width, height, 0)):
            return
        if not (width and height):
            outline = Outline([outline.points[at] for at in (0, 2, 4)], bytes([MOVE, LINE, CLOSE]))
        self._record_shape(self._shape_to_stroke(outline), self._drawing_state.stroke)

    def clear_rect(self, x: float, y: float, width: float, height: float) -> None:
        """Make a rectangle transparent. Clearing the whole canvas frees all that was recorded."""
        state, sides = self._drawing_state, self._box_sides(x, y, width, height)
        if self._covers_all(*sides):
            self._sheet.erase()
        elif self._sheet.head is not None:
            self._drawing_state = eraser = State()
            eraser.clip, eraser.mode = state.clip, Mode("destination-out", state.mode.mask)
            try:
                self._record_box(*sides, eraser.fill)
            finally:
                self._drawing_state = state

    def clip(self, fill_rule: str = "nonzero") -> None:
        """Limit all drawing to the current path too, until `restore`."""
        state, shape = self._drawing_state, self._shape_to_fill(fill_rule)
        if (edges := _upright_edges(shape.outline)) is not None:
            left, top = map(max, state.clip_box[:2], edges[:2])
            right, bottom = map(min, state.clip_box[2:], edges[2:])
            state.clip_to(*(left, top, right, bottom) if left < right and top < bottom else [0] * 4)
            return
        outer = state.mode.mask
        if outer is not None and outer.depth == MAX_CLIPS:
            raise ValueError(
                f"clips may nest {MAX_CLIPS} deep; undo each with save() and restore()"
            )
        state.mode = Mode(state.mode.operation, Mask(shape, outer, outer.depth + 1 if outer else 1))

    def is_point_in_path(self, x: float, y: float, fill_rule: str = "nonzero") -> bool:
        """The point is in canvas units, whatever the transform. The edge counts as inside."""
        return contains(self._shape_to_fill(fill_rule), complex(*checks.point("the point", (x, y))))

    def is_point_in_stroke(self, x: float, y: float) -> bool:
        """Whether `stroke` would cover the point, which is not transformed."""
        return contains(
            self._shape_to_stroke(self._path_outline()), complex(*checks.point("the point", (x, y)))
        )

    def _shape_to_fill(self, fill_rule: str) -> Shape:
        rule = _RULES[checks.choice("fill rule", fill_rule, _RULES)]
        return Shape(self._path_outline(), _IDENTITY, rule)

    def _shape_to_stroke(self, outline: Outline) -> Shape:
        """The pen is round in the present user space, whatever space the path was made in."""
        (across, down, _), pen = self._drawing_state.matrix, self._drawing_state.pen
        zoom = _STROKE_ZOOM * max(abs(across), abs(down))
        back = Affine(across / zoom, down / zoom) if zoom else Affine(0j, 0j)
        if len(outline.tags) < 2 or abs(back.determinant) < 1e-14:
            return Shape(Outline((), b""), _IDENTITY)
        x_axis, y_axis, _ = back.inverse()
        points = [x_axis * point.real + y_axis * point.imag for point in outline.points]
        if any(pen.dashes):
            drawn = np.frombuffer(outline.tags, np.uint8)[1:] != MOVE
            length = abs(np.diff(points))[drawn].sum() / zoom
            if length * len(pen.dashes) > 2 * MAX_DASHES * sum(pen.dashes):
                raise ValueError(
                    f"dashes of {list(pen.dashes)} would cut this path into more than "
                    f"{MAX_DASHES:,}; make them longer, or the path shorter"
                )
        return Shape(stroke(Outline(points, outline.tags), pen, zoom), back)

    def _box_sides(
        self, x: float, y: float, width: float, height: float
    ) -> tuple[complex, complex, complex]:
        """A rectangle's corner and two sides, in canvas units."""
        across, down, origin = self._drawing_state.matrix
        try:
            corner, across, down = origin + across * x + down * y, across * width, down * height
            if float(abs(corner) + abs(across) + abs(down)) < _NEAR:
                return corner, across, down
        except (TypeError, ValueError, OverflowError):
            pass
        corner, right, _, bottom, _ = self._box_outline(x, y, width, height).points
        return corner, right - corner, bottom - corner

    def _paints_over_all(self, corner: complex, across: complex, down: complex) -> bool:
        is_large = abs(across) + abs(down) >= self._sheet.half_perimeter
        replaces = is_large and self._drawing_state.mode.operation in _REPLACING
        return replaces and self._covers_all(corner, across, down)

    def _drop_hidden(self, is_opaque: bool) -> None:
        """Call before painting over all: what is there now need never be drawn."""
        is_opaque = is_opaque and self._drawing_state.alpha == 1
        if is_opaque or self._drawing_state.mode.operation == "copy":
            self._sheet.erase()
            self._sheet.edit().is_opaque = is_opaque

    def _covers_all(self, corner: complex, across: complex, down: complex) -> bool:
        state, (width, height) = self._drawing_state, self._sheet_frame.stored
        if state.mode.mask is not None or state.clip_box != (0, 0, width, height):
            return False
        box = Affine(across, down, corner)
        if not box.determinant:
            return False
        into = box.inverse()
        corners = map(into.apply, (0j, width + 0j, height * 1j, complex(width, height)))
        return all(max(abs(at.real - 0.5), abs(at.imag - 0.5)) < 0.5 + 1e-12 for at in corners)

    # The commonest shapes are many times quicker as boxes. Each of these says if it could do it.

    def _extend_run(
        self, x: float, y: float, width: float, height: float, shape: int, paint: bytes
    ) -> bool:
        """For one more small box in a run, which is most of what an immediate-mode game draws."""
        state, sheet = self._drawing_state, self._sheet
        chunk = sheet.open
        if chunk is None or chunk.mode is not state.mode or state.shadow[3]:
            return False
        matrix, a, b, c, d, e, f, stretch = state.numbers
        if matrix is not state.matrix:
            matrix, a, b, c, d, e, f, stretch = state.note_numbers()
        try:
            x, y = a * x + c * y + e, b * x + d * y + f
            if not (width >= 0 <= height and (width + height) * stretch < sheet.half_perimeter):
                return False
            if shape and (b or c or not abs(a * width) >= 1 <= abs(d * height)):
                shape = op.BOX
            place = PLACE.pack(a * width, b * width, c * height, d * height, x, y, shape)
        except (TypeError, ValueError, OverflowError, struct.error):
            return False
        if not abs(x) + abs(y) < _NEAR or len(chunk.ops) > CHUNK_BYTES:
            return False
        chunk.ops += place + paint + state.clip
        return True

    def _record_line(self, start: complex, end: complex) -> bool:
        matrix, pen = self._drawing_state.matrix, self._drawing_state.pen
        if pen.dashes or start == end or not matrix.determinant:
            return False
        along = matrix.inverse().turn(end - start)
        length, half = abs(along), pen.width / 2
        space = Affine(matrix.turn(along / length), matrix.turn(along / length * 1j), start)
        cap, radius = half * (pen.cap != "butt"), half * (pen.cap == "round")
        box = RoundedBox(space, -cap, -half, length + 2 * cap, pen.width, radius)
        return self._record_rounded(box, 0, self._drawing_state.stroke)

    def _record_ring(self, box: RoundedBox) -> bool:
        (matrix, x, y, width, height, radius), state = box, self._drawing_state
        pen, half = state.pen, state.pen.width / 2
        if pen.dashes or matrix[:2] != state.matrix[:2] or min(width, height) <= 0:
            return False
        if width * height * abs(matrix.determinant) > _LARGEST_RING or pen.cap == "square":
            return False  # An arc is open, so square caps would stand out from it.
        if radius or pen.join == "round":
            radius += half
        elif pen.join == "bevel" or pen.miter_limit < 1.5:
            return False
        outer = RoundedBox(matrix, x - half, y - half, width + 2 * half, height + 2 * half, radius)
        return self._record_rounded(outer, pen.width, state.stroke)

    def _record_rounded(
        self, box: RoundedBox, border: float, style: Color | Gradient | Pattern
    ) -> bool:
        """With a `border`, only that much inside the edge is drawn."""
        (across, down, origin), x, y, width, height, radius = box
        corner, across, down = origin + across * x + down * y, across * width, down * height
        if not (width > 0 < height and self._drawing_state.matrix.determinant):
            return False
        if not (radius or border):
            self._record_box(corner, across, down, style)
            return True
        if isinstance(style, Pattern) or abs(corner) + abs(across) + abs(down) >= _NEAR:
            return False
        chunk = self._sheet.open or self._sheet.edit()
        place = PLACE.pack(
            across.real, across.imag, down.real, down.imag, corner.real, corner.imag, op.ROUNDED
        )
        border = border or width + height
        shares = radius / width, radius / height, min(border / width, 1), min(border / height, 1)
        paint = self._packed_paint(chunk, style)[: -ROUNDING.size] + ROUNDING.pack(*shares)
        self._record_ops(chunk, place + paint + self._drawing_state.clip, None)
        return True

    def _record_box(
        self, corner: complex, across: complex, down: complex, style: Color | Gradient | Pattern
    ) -> None:
        if across.real * down.imag == across.imag * down.real:
            return
        if abs(corner) + abs(across) + abs(down) >= _NEAR:
            points = corner, corner + across, corner + across + down, corner + down, corner
            self._record_shape(Shape(Outline(points, BOX_TAGS), _IDENTITY), style)
            return
        chunk = self._sheet.open or self._sheet.edit()
        place = PLACE.pack(
            across.real, across.imag, down.real, down.imag, corner.real, corner.imag, op.BOX
        )
        self._record_ops(
            chunk, place + self._packed_paint(chunk, style) + self._drawing_state.clip, None
        )

    def _record_shape(self, shape: Shape, style: Color | Gradient | Pattern) -> None:
        if len(shape.outline.tags) > 1 and self._drawing_state.matrix.determinant:
            chunk = self._sheet.open or self._sheet.edit()
            paint = self._packed_paint(chunk, style)
            self._record_ops(
                chunk, PATH_PLACES[shape.rule] + paint + self._drawing_state.clip, shape
            )

    def _packed_paint(self, chunk: Chunk, style: Color | Gradient | Pattern) -> bytes:
        state = self._drawing_state
        if isinstance(style, Color):
            return color_paint(style, state.alpha)
        return style._packed_paint(chunk, state.matrix, state.alpha, not state.smoothing)

    def _record_ops(self, chunk: Chunk, ops: bytes, shape: Shape | None, own: bool = False) -> None:
        """Add one drawing command, after its shadow. `own` says that it reads this canvas."""
        state = self._drawing_state
        mode = state.mode._replace(reads_own_pixels=True) if own else state.mode
        if state.shadow.alpha and (
            state.shadow_blur or state.shadow_offset_x or state.shadow_offset_y
        ):
            shadow = mode._replace(blur=shadow_sigma(state.shadow_blur), copies_own_pixels=own)
            chunk.add(shadow, _shadow_of(ops, state), shape)
        elif own:
            mode = mode._replace(copies_own_pixels=True)
        chunk.add(mode, ops, shape)
        if len(chunk.ops) + chunk.bulk > CHUNK_BYTES:
            self._sheet.seal()


def _shadow_of(ops: bytes, state: State) -> bytes:
    shadow = np.frombuffer(bytearray(ops), np.float32).reshape(-1, op.OP_FLOATS)
    shadow[:, op.KIND] += op.SILHOUETTE
    shadow[:, op.SHIFT] = state.shadow_offset_x, state.shadow_offset_y
    shadow[:, op.COLOR] = shadow[:, op.COLOR][:, 3:] * state.shadow.premultiplied()
    return shadow.tobytes()


def _upright_edges(outline: Outline) -> tuple[float, ...] | None:
    """The left, top, right and bottom of an outline that is an upright box or nothing."""
    if not outline.tags:
        return 0, 0, 0, 0
    if outline.tags != BOX_TAGS:
        return None
    first, second, third, fourth, _ = outline.points
    others = complex(third.real, first.imag), complex(first.real, third.imag)
    if min(abs(second - one) + abs(fourth - two) for one, two in (others, others[::-1])) > 1e-9:
        return None
    (left, right), (top, bottom) = (
        sorted((first.real, third.real)),
        sorted((first.imag, third.imag)),
    )
    return left, top, right, bottom

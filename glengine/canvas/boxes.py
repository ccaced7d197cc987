"""Adds ops to a canvas's recording. Rectangles, circles and single lines are one quad each."""

from __future__ import annotations

import struct
from math import hypot

from glengine.canvas import recording as op
from glengine.canvas.matrix import IDENTITY, Six, as_affine, product
from glengine.canvas.paints import Ink, Pattern, is_opaque
from glengine.canvas.path import BAD_NUMBER, POINT, RoundedBox, box_points, checked_box
from glengine.canvas.recording import FOUR, OP, Chunk, Mode, Shape
from glengine.canvas.sheet import CHUNK_BYTES, CanvasSheet
from glengine.canvas.state import CanvasState, State
from glengine.core.compositing import shadow_sigma

_NEAR = 1e5  # A box that reaches farther is drawn as a path, since float32 would misplace it.
_LARGEST_RING = 256**2  # A larger one is a path, which skips the pixels in its hole.
_REPLACING = ("source-over", "copy")
_SHADOW = struct.Struct("28sf8s2f16s32s")
_SOLID_BOX = FOUR.pack(0, 0, 1, 1)  # No radius, and a border that leaves no hole.
_pack_op, _pack_upright, _pack_four = OP.pack, op.UPRIGHT_OP.pack, FOUR.pack


class CanvasBoxes(CanvasState):
    __slots__ = ()

    _sheet: CanvasSheet

    def fill_rect(self, x: float, y: float, width: float, height: float) -> None:
        """Paint a rectangle, from its top-left corner, with `fill_style`. The path is kept."""
        ink = self._drawing_state.fill
        if type(ink) is bytes and self._extend_run(x, y, width, height, op.BOX, ink, b""):
            return
        x, y, width, height = checked_box(x, y, width, height)
        if self._paints_over_all(place := self._box_place(x, y, width, height)):
            self._drop_hidden(is_opaque(ink))
        self._record_rounded(
            (x, y, width, height, 0.0), self._drawing_state.matrix, ink, 0.0, place
        )

    def clear_rect(self, x: float, y: float, width: float, height: float) -> None:
        """Make a rectangle transparent. Clearing the whole canvas frees all that was recorded."""
        state, (x, y, width, height) = self._drawing_state, checked_box(x, y, width, height)
        if self._covers_all(place := self._box_place(x, y, width, height)):
            self._sheet.erase()
        elif self._sheet.head is not None:
            kept = state.mode, state.opacity, state.has_shadow
            state.mode = op.ERASE if state.mode.mask is None else Mode(op.ERASE[0], state.mode.mask)
            state.opacity, state.has_shadow = op.OPAQUE, False
            try:
                self._record_rounded((x, y, width, height, 0.0), state.matrix, op.WHITE, 0.0, place)
            finally:
                state.mode, state.opacity, state.has_shadow = kept

    def _box_place(self, x: float, y: float, width: float, height: float) -> Six:
        """The transform that takes a unit square to a rectangle, in canvas units."""
        a, b, c, d, e, f = self._drawing_state.matrix
        return a * width, b * width, c * height, d * height, a * x + c * y + e, b * x + d * y + f

    def _paints_over_all(self, place: Six) -> bool:
        return self._covers_all(place) and self._drawing_state.mode.operation in _REPLACING

    def _drop_hidden(self, is_opaque: bool) -> None:
        """Call before painting over all: what is there now need never be drawn."""
        is_opaque = is_opaque and self._drawing_state.alpha == 1
        if is_opaque or self._drawing_state.mode.operation == "copy":
            self._sheet.erase()
            self._sheet.edit().is_opaque = is_opaque

    def _covers_all(self, place: Six) -> bool:
        a, b, c, d, _, _ = place
        state, sheet = self._drawing_state, self._sheet
        width, height = sheet.width, sheet.height
        if abs(a * d - b * c) < 0.99 * width * height:
            return False
        if state.mode.mask is not None or state.clip_box != (0, 0, width, height):
            return False
        into = as_affine(place).inverse()
        corners = map(into.apply, (0j, width + 0j, height * 1j, complex(width, height)))
        return all(max(abs(at.real - 0.5), abs(at.imag - 0.5)) < 0.5 + 1e-12 for at in corners)

    def _extend_run(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        shape: float,
        head: bytes,
        part: bytes,
    ) -> bool:
        """Add one more small box to a run, which is most of what an immediate-mode game draws.

        It says if it could. Whatever it cannot do, such as name a bad number, is the caller's.
        """
        state, sheet = self._drawing_state, self._sheet
        chunk = sheet.open
        if chunk is None or chunk.mode is not state.mode or state.has_shadow:
            return False
        try:
            if state.matrix is IDENTITY and hypot(x, y, width, height) < sheet.small:
                ops = _pack_upright(
                    width, height, x, y, shape, head, state.opacity, part, state.clip
                )
            else:
                a, b, c, d, e, f = state.matrix
                x, y = a * x + c * y + e, b * x + d * y + f
                a, b, c, d = a * width, b * width, c * height, d * height
                if not (hypot(a, b, c, d) < sheet.small and hypot(x, y) < _NEAR):
                    return False
                ops = _pack_op(a, b, c, d, x, y, shape, head, state.opacity, part, state.clip)
        except BAD_NUMBER:
            return False
        chunk.ops += ops
        if len(chunk.ops) > CHUNK_BYTES:
            sheet.seal()
        return True

    def _record_line(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        state, length = self._drawing_state, hypot(x1 - x0, y1 - y0)
        width, cap, _, _, _, dashes = state.pen
        if dashes or length < 1e-9:
            return False
        cos, sin, half = (x1 - x0) / length, (y1 - y0) / length, width / 2
        space = cos, sin, -sin, cos, x0, y0
        if state.matrix is not IDENTITY:
            space = product(state.matrix, space)
        past, radius = 0.0 if cap == op.BEVEL else half, half if cap == op.ROUND else 0.0
        box = -past, -half, length + past + past, width, radius
        return self._record_rounded(box, space, state.stroke)

    def _record_ring(self, box: RoundedBox) -> bool:
        state, (x, y, width, height, radius) = self._drawing_state, box
        line, cap, join, miter_limit, _, dashes = state.pen
        a, b, c, d, _, _ = matrix = state.matrix
        if (
            dashes
            or width <= 0
            or height <= 0
            or width * height * abs(a * d - b * c) > _LARGEST_RING
        ):
            return False
        if cap == op.SQUARE:  # An arc is open, so square caps would stand out from it.
            return False
        half = line * 0.5
        if radius or join == op.ROUND:
            radius += half
        elif join == op.BEVEL or miter_limit < 1.5:
            return False
        outer = x - half, y - half, width + line, height + line, radius
        return self._record_rounded(outer, matrix, state.stroke, line)

    def _record_rounded(
        self, box: RoundedBox, matrix: Six, ink: Ink, border: float = 0.0, place: Six | None = None
    ) -> bool:
        """With a `border`, only that much inside the edge is drawn. It says if it could."""
        x, y, width, height, radius = box
        if place is not None:
            a, b, c, d, e, f = place
        elif matrix is IDENTITY:
            a, b, c, d, e, f = width, 0.0, 0.0, height, x, y
        else:
            a, b, c, d, e, f = matrix
            e, f = a * x + c * y + e, b * x + d * y + f
            a, b, c, d = a * width, b * width, c * height, d * height
        if a * d == b * c:
            return False
        is_near, state = hypot(a, b, c, d, e, f) < _NEAR, self._drawing_state
        if radius or border:
            if not is_near or radius < 0 or isinstance(ink, Pattern):
                return False
            shape, across, down = op.ROUNDED, 1.0, 1.0
            if border:
                across, down = min(border / width, 1.0), min(border / height, 1.0)
            part = _pack_four(radius / width, radius / height, across, down)
        elif is_near:
            shape, part = op.BOX, b""
        else:
            self._record_shape((box_points(x, y, width, height), matrix, None, matrix), ink)
            return True
        chunk = self._sheet.open or self._sheet.edit()
        shadow = b""
        if state.has_shadow and state.shadow_blur:
            shadow = self._blurred_box((a, b, c, d, e, f), ink, part)
        if not isinstance(ink, bytes):
            ink, own_part = ink._packed_paint(chunk, state.matrix, not state.smoothing)
            part = own_part or part
        ops = _pack_op(a, b, c, d, e, f, shape, ink, state.opacity, part, state.clip)
        self._record_ops(chunk, ops, False, shadow)
        return True

    def _record_shape(self, shape: Shape, ink: Ink, rule: int = op.NONZERO, bulk: int = 0) -> None:
        """`bulk` is what a bake will make of it, besides what its points suggest."""
        state, part = self._drawing_state, b""
        a, b, c, d, _, _ = state.matrix
        if (length := len(shape[0])) > POINT.size and a * d != b * c:
            chunk = self._sheet.open or self._sheet.edit()
            if not isinstance(ink, bytes):
                ink, part = ink._packed_paint(chunk, state.matrix, not state.smoothing)
            chunk.shapes += (shape, shape) if state.has_shadow else (shape,)
            chunk.bulk += op.PATH_OVERHEAD + length + bulk
            ops = op.PATH_OP.pack(rule, ink, state.opacity, part, state.clip)
            self._record_ops(chunk, ops)

    def _record_ops(self, chunk: Chunk, ops: bytes, own: bool = False, shadow: bytes = b"") -> None:
        """Add one drawing command, after its shadow. `own` says that it reads this canvas."""
        state = self._drawing_state
        mode = state.mode
        if shadow:
            chunk.add(mode, shadow)
        elif state.has_shadow:
            if own:
                mode = mode._replace(reads_own_pixels=True)
            blur = shadow_sigma(state.shadow_blur)
            under = Mode(mode.operation, mode.mask, blur, own, own) if blur or own else mode
            chunk.add(under, _shadow_of(ops, state, state.shadow_offset_x, state.shadow_offset_y))
        elif own:
            mode = mode._replace(reads_own_pixels=True, copies_own_pixels=True)
        if mode is chunk.mode:
            chunk.ops += ops
        else:
            chunk.add(mode, ops)
        if len(chunk.ops) + chunk.bulk > CHUNK_BYTES:
            self._sheet.seal()

    def _blurred_box(self, place: Six, ink: Ink, part: bytes) -> bytes:
        """Its shadow as an op that needs no layer, or nothing if a formula cannot draw that."""
        state, (a, b, c, d, e, f) = self._drawing_state, place
        e, f = e + state.shadow_offset_x, f + state.shadow_offset_y
        is_square = abs(a * c + b * d) <= 1e-6 * abs(a * d - b * c)
        if not (is_square and state.mode.is_direct and hypot(e, f) < _NEAR):
            return b""
        if not (sigma := shadow_sigma(state.shadow_blur)):
            return b""
        if not isinstance(ink, bytes):
            if not is_opaque(ink):
                return b""
            ink = op.WHITE
        ops = _pack_op(a, b, c, d, e, f, op.BLURRED, ink, b"", part or _SOLID_BOX, state.clip)
        return _shadow_of(ops, state, sigma, sigma)


def _shadow_of(ops: bytes, state: State, shift_x: float, shift_y: float) -> bytes:
    (red, green, blue, alpha), fade = state.shadow, state.alpha
    color = _pack_four(red * fade, green * fade, blue * fade, alpha * fade)
    return b"".join(
        [
            _SHADOW.pack(place, kind + op.SILHOUETTE, paint, shift_x, shift_y, color, rest)
            for place, kind, paint, _, _, _, rest in _SHADOW.iter_unpack(ops)
        ]
    )

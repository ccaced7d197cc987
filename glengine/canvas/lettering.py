"""Text on a canvas. Small plain text is quads of shared glyphs, and the rest is outlines."""

from __future__ import annotations

import math
import struct
import weakref
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas import recording as op
from glengine.canvas.matrix import Six
from glengine.canvas.paints import Ink
from glengine.canvas.path import checked_point
from glengine.canvas.shapes import CanvasShapes
from glengine.core import checks
from glengine.core.compositing import UNBOUNDED
from glengine.text.css_font import parse_css_font
from glengine.text.glyph_sets import glyph_set
from glengine.text.glyphs import Glyph
from glengine.text.layout import Layout
from glengine.text.typeface import Typeface

_LARGEST_QUADS = 64  # Canvas units to an em.
_HANGING = 0.8  # Of the ascent, as browsers take it.
_LEFT_SHARES = {
    "left": (0, 0),
    "center": (0.5, 0.5),
    "right": (1, 1),
    "start": (0, 1),
    "end": (1, 0),
}
# An op in three pieces, of which the pen is the glyph's own.
_AXES, _LOOK, _GLYPH = op.FOUR, struct.Struct("2f4sf8x16s16x16s"), struct.Struct("16s2f72s")
_points: weakref.WeakKeyDictionary[Glyph, NDArray[np.float64] | None] = weakref.WeakKeyDictionary()


class TextMetrics(NamedTuple):
    """Distances from the point given to `fill_text`. Left and ascent count away from the text."""

    width: float
    """How far the text advances, in canvas units like the rest."""
    actual_bounding_box_left: float
    """To the left edge of the ink."""
    actual_bounding_box_right: float
    """To the right edge of the ink."""
    actual_bounding_box_ascent: float
    """Up to the top of the ink."""
    actual_bounding_box_descent: float
    """Down to the bottom of the ink."""
    font_bounding_box_ascent: float
    """Up to the top of the font's line, whatever the letters."""
    font_bounding_box_descent: float
    """Down to the bottom of the font's line."""


class CanvasLettering(CanvasShapes):
    __slots__ = ()

    def fill_text(self, text: object, x: float, y: float, max_width: float | None = None) -> None:
        """Draw one line, squeezed to `max_width` if it is wider."""
        self._record_text(text, x, y, max_width, stroked=False)

    def stroke_text(self, text: object, x: float, y: float, max_width: float | None = None) -> None:
        """Like `fill_text`, but outline the glyphs with `stroke_style` and the line settings."""
        self._record_text(text, x, y, max_width, stroked=True)

    def measure_text(self, text: object) -> TextMetrics:
        """The size of one line of `text` in the present `font`, in canvas units."""
        typeface, size, layout, x, y = self._shape_line(text)
        left = top = right = bottom = 0.0
        if layout.glyphs:
            left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
        for index, pen_x, pen_y in zip(*layout[:3], strict=True):
            x0, y0, x1, y1 = typeface.glyphs[index].ink
            left = pen_x + x0 if pen_x + x0 < left else left
            top = pen_y + y0 if pen_y + y0 < top else top
            right = pen_x + x1 if pen_x + x1 > right else right
            bottom = pen_y + y1 if pen_y + y1 > bottom else bottom
        ems = layout.width, -left - x, right + x, -top - y, bottom + y
        return TextMetrics._make(
            [length * size for length in (*ems, typeface.ascent - y, typeface.descent + y)]
        )

    def _shape_line(self, text: object) -> tuple[Typeface, float, Layout, float, float]:
        """With its size, and the ems across and down from the given point to its baseline."""
        state = self._drawing_state
        typeface, size = state.parsed_font or parse_css_font(state.font)
        rtl, (units, ems) = state.direction == "rtl", state.spacing
        layout = typeface.shape(str(text), ems + units / (size or 1), rtl)
        shift = -_LEFT_SHARES[state.text_align][rtl] * layout.width
        return typeface, size, layout, shift, _drop(typeface, state.text_baseline)

    def _record_text(
        self, text: object, x: float, y: float, max_width: float | None, stroked: bool
    ) -> None:
        state, at = self._drawing_state, checked_point(x, y)
        typeface, size, layout, shift, drop = self._shape_line(text)
        squeezed = size
        if max_width is not None:
            squeezed = min(size, checks.positive("max_width", max_width) / (layout.width or 1e-9))
        a, b, c, d, e, f = ems = self._box_place(
            at.real + shift * squeezed, at.imag + drop * size, squeezed, size
        )
        if not layout.glyphs or a * d == b * c:
            if state.mode.operation in UNBOUNDED:  # It still erases.
                self._record_rounded((0, 0, 1, 1, 0), state.matrix, b"")
            return
        ink, pens = state.stroke if stroked else state.fill, [*zip(*layout[:3], strict=True)]
        if a == d and not (b or c or stroked) and 0 < d <= _LARGEST_QUADS and type(ink) is bytes:
            self._record_glyphs(typeface, pens, ems, ink)
            return
        if not b:  # As browsers do, for sharp stems.
            ems = a, b, c, d, e, (f + 0.5) // 1
        outlines = [(_points_of(typeface.glyphs[pen[0]]), pen) for pen in pens]
        if drawn := [(rows, (pen[1], pen[2], 0)) for rows, pen in outlines if rows is not None]:
            parts, shifts = zip(*drawn, strict=True)
            rows = np.concatenate(parts) + np.array(shifts).repeat([*map(len, parts)], axis=0)
            if stroked:
                self._record_stroke(rows.tobytes(), ems)
            else:
                self._record_shape((rows.tobytes(), ems, None, ems), ink)
        if pictures := [pen for rows, pen in outlines if rows is None]:
            border = state.pen.width / 2 / size if stroked else 0.0
            self._record_glyphs(typeface, pictures, ems, ink, border)

    def _record_glyphs(
        self,
        typeface: Typeface,
        pens: list[tuple[int, float, float]],
        ems: Six,
        ink: Ink,
        border: float = 0.0,
    ) -> None:
        state, (a, b, c, d, e, f) = self._drawing_state, ems
        size = round(max(math.hypot(a, b), math.hypot(c, d)), 2) or 0.01
        glyphs = glyph_set(typeface, size, 1.0, border * size, 0.0, border > 0)
        chunk, tint = self._sheet.open or self._sheet.edit(), op.NO_TINT
        if isinstance(ink, bytes):
            tint = ink[-4:]
        # The set is kept, so that no other takes its id.
        _, looks = chunk.repeats.setdefault(
            (id(glyphs), tint, state.opacity, state.clip), (glyphs, {})
        )
        kind = op.IMAGE if typeface.smooth else op.IMAGE | op.SHARP
        axes, pack, ops = _AXES.pack(a / size, b / size, c / size, d / size), _GLYPH.pack, []
        for index, x, y in pens:
            if (look := looks.get(index)) is None:
                source = chunk.source(glyphs.sheet_of(index).pin())
                own = op.NO_TINT if index in glyphs.colored else tint
                look = _LOOK.pack(op.RASTER, kind, own, source, state.opacity, state.clip)
                looks[index] = look
            ops.append(pack(axes, a * x + c * y + e, b * x + d * y + f, look))
        self._record_ops(chunk, b"".join(ops))


def _drop(typeface: Typeface, baseline: str) -> float:
    match baseline:
        case "alphabetic":
            return 0.0
        case "top":
            return typeface.em_ascent
        case "middle":
            return (typeface.em_ascent - typeface.em_descent) / 2
        case "hanging":
            return _HANGING * typeface.ascent
    return -typeface.em_descent if baseline == "bottom" else -typeface.descent


def _points_of(glyph: Glyph) -> NDArray[np.float64] | None:
    """As the rows of a path. None for a picture."""
    if glyph not in _points:
        rows = None
        if (outline := glyph.outline) is not None:
            points = np.array(outline.points, complex)
            rows = np.column_stack(
                [points.real, points.imag, np.frombuffer(outline.tags, np.uint8)]
            )
        _points[glyph] = rows
    return _points[glyph]

"""Text on a canvas. Small plain text is quads of shared glyphs, and the rest is outlines."""

from __future__ import annotations

from typing import NamedTuple

from glengine.canvas import recording as op
from glengine.canvas.paints import Gradient, Pattern
from glengine.canvas.recording import PAINT, PLACE, Shape
from glengine.canvas.shapes import CanvasShapes
from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.color import Color
from glengine.core.compositing import UNBOUNDED
from glengine.core.outline import Outline
from glengine.text.css_font import parse_css_font
from glengine.text.glyph_sets import glyph_set
from glengine.text.layout import Layout
from glengine.text.typeface import Typeface

_LARGEST_QUADS = 32  # Canvas units to an em.
_HANGING = 0.8  # Of the ascent, as browsers take it.
_WHITE = Color(255, 255, 255)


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


class _Line(NamedTuple):
    typeface: Typeface
    size: float
    layout: Layout
    start: complex  # From the given point to the start of the baseline, in ems.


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
        typeface, size, layout, start = self._shape_line(text)
        inks = [
            (x + left, y + top, x + right, y + bottom)
            for glyph, x, y in zip(*layout[:3], strict=True)
            for left, top, right, bottom in [typeface.glyphs[glyph].ink]
        ]
        lefts, tops, rights, bottoms = zip(*inks or [(0, 0, 0, 0)], strict=True)
        ems = (
            *(layout.width, -min(lefts) - start.real, max(rights) + start.real),
            *(-min(tops) - start.imag, max(bottoms) + start.imag),
            *(typeface.ascent - start.imag, typeface.descent + start.imag),
        )
        return TextMetrics._make(length * size for length in ems)

    def _shape_line(self, text: object) -> _Line:
        state = self._drawing_state
        typeface, size = state.parsed_font or parse_css_font(state.font)
        rtl, (units, ems) = state.direction == "rtl", state.spacing
        layout = typeface.shape(str(text), ems + units / (size or 1), rtl)
        share = {"left": 0, "center": 0.5, "right": 1, "start": rtl, "end": not rtl}
        drop = {
            "top": typeface.em_ascent,
            "hanging": _HANGING * typeface.ascent,
            "middle": (typeface.em_ascent - typeface.em_descent) / 2,
            "alphabetic": 0,
            "ideographic": -typeface.descent,
            "bottom": -typeface.em_descent,
        }
        start = complex(-share[state.text_align] * layout.width, drop[state.text_baseline])
        return _Line(typeface, size, layout, start)

    def _record_text(
        self, text: object, x: float, y: float, max_width: float | None, stroked: bool
    ) -> None:
        state, origin, line = self._drawing_state, self._canvas_point(x, y), self._shape_line(text)
        typeface, size, layout, start = line
        squeezed = size
        if max_width is not None:
            squeezed = min(size, checks.positive("max_width", max_width) / (layout.width or 1e-9))
        across, down, _ = state.matrix
        ems = Affine(across * squeezed, down * size, origin)
        if not (layout.glyphs and ems.determinant):
            if state.mode.operation in UNBOUNDED and state.matrix.determinant:  # It still erases.
                self._record_box(0j, 1 + 0j, 1j, Color(0, 0, 0, 0))
            return
        ems = ems._replace(origin=ems.apply(start))
        style = state.stroke if stroked else state.fill
        pens = list(zip(*layout[:3], strict=True))
        height = ems.y_axis.imag
        is_plain = ems.x_axis == height and not ems.y_axis.real and 0 < height <= _LARGEST_QUADS
        if is_plain and not stroked and isinstance(style, Color):
            self._record_glyphs(typeface, pens, ems, style)
            return
        if not ems.x_axis.imag:  # As browsers do, for sharp stems.
            ems = ems._replace(origin=complex(ems.origin.real, (ems.origin.imag + 0.5) // 1))
        points: list[complex] = []
        tags, pictures, (across, down, _) = b"", [], ems
        for pen in pens:
            if (outline := typeface.glyphs[pen[0]].outline) is None:
                pictures.append(pen)
            else:
                at = ems.apply(complex(*pen[1:]))
                points += [at + across * point.real + down * point.imag for point in outline.points]
                tags += outline.tags
        whole = Outline(points, tags)
        self._record_shape(
            self._shape_to_stroke(whole) if stroked else Shape(whole, Affine()), style
        )
        if pictures:
            border = state.pen.width / 2 / size if stroked else 0.0
            self._record_glyphs(typeface, pictures, ems, style, border)

    def _record_glyphs(
        self,
        typeface: Typeface,
        pens: list[tuple[int, float, float]],
        ems: Affine,
        style: Color | Gradient | Pattern,
        border: float = 0.0,
    ) -> None:
        size = round(max(abs(ems.x_axis), abs(ems.y_axis)), 2) or 0.01
        glyphs = glyph_set(typeface, size, 1.0, border * size, 0.0, border > 0)
        state, (across, down, origin) = self._drawing_state, ems
        axes = across.real / size, across.imag / size, down.real / size, down.imag / size
        color, white = (
            [part * state.alpha for part in each.premultiplied()]
            for each in (style if isinstance(style, Color) else _WHITE, _WHITE)
        )
        kind = op.IMAGE if typeface.smooth else op.IMAGE | op.SHARP
        chunk, paints, ops = (
            self._sheet.open or self._sheet.edit(),
            dict[int, bytes](),
            list[bytes](),
        )
        for index, x, y in pens:
            if (paint := paints.get(index)) is None:
                source = chunk.source(glyphs.sheet_of(index).pin())
                tint = white if index in glyphs.colored else color
                paint = paints[index] = PAINT.pack(kind, 0, source, 0, 0, *tint, 0, 0, 0, 0)
            pen = origin + across * x + down * y
            ops += PLACE.pack(*axes, pen.real, pen.imag, op.RASTER), paint, state.clip
        self._record_ops(chunk, b"".join(ops), None)

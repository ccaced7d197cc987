"""Sets text in a box: lines, wrapping and alignment. All lengths are in ems, with y down."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from glengine.core import checks
from glengine.text import wrapping
from glengine.text.draft import Draft
from glengine.text.runs import starts_right_to_left

if TYPE_CHECKING:
    from glengine.text.typeface import Typeface

_OTHER_NEWLINES = "\r\v\f\x85\u2028\u2029"
LONGEST_SHORT = 200  # Characters. A longer text is set word by word, into arrays.
ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0, "justify": 0.0}  # Of the spare room.


class Layout(NamedTuple):
    """The first three are lists, or arrays for a long text."""

    glyphs: Any
    """Indices into `typeface.glyphs`, for the glyphs that have ink."""
    xs: Any
    ys: Any
    """The pen position of each, which is on the baseline."""
    width: float
    height: float
    lines: int


class _WholeLines(NamedTuple):
    """Sets a short text, by shaping each line."""

    typeface: Typeface
    spacing: float

    def edges(self, text: str, rtl: bool) -> Sequence[float]:
        self.typeface._set(text, self.spacing, rtl, 0.0, advances := [0.0] * len(text))
        return [*itertools.accumulate(advances, initial=0.0)]

    def line(self, text: str, rtl: bool, word_spacing: float = 0.0) -> Layout:
        return self.typeface._set(text, self.spacing, rtl, word_spacing)


def lay_out(
    text: str,
    typeface: Typeface,
    wrap: float | None = None,
    align: str = "left",
    line_height: float | None = None,
    letter_spacing: float = 0.0,
    draft: Draft | None = None,
) -> Layout:
    """Set `text` in a box whose top-left corner is (0, 0).

    The box is `wrap` wide, or else as wide as the longest line. As in CSS, the room that
    `line_height` leaves is shared above and below each line.
    """
    if len(text) > LONGEST_SHORT:
        return _set_box(text, typeface, wrap, align, line_height, letter_spacing, draft or Draft())
    return typeface._recent.get(text, (_set_box, wrap, align, line_height, letter_spacing))


def _set_box(
    text: str,
    typeface: Typeface,
    wrap: float | None,
    align: str,
    line_height: float | None,
    letter_spacing: float,
    draft: Draft | None = None,
) -> Layout:
    checks.choice("align", align, ALIGNS)
    spacing = checks.number("letter_spacing", letter_spacing)
    body = typeface.ascent + typeface.descent
    step = body + typeface.line_gap
    if line_height is not None:
        step = checks.number("line_height", line_height, 0)
    wrap, justify = wrap if wrap is None else checks.number("wrap", wrap, 0), align == "justify"
    paragraphs = _paragraphs_of(text)
    lines: list[Any]
    if draft is not None:
        lines = [*draft.revise(paragraphs, typeface._words(spacing), wrap, justify)]
    elif wrap is None:
        lines = [typeface._set(each, spacing, starts_right_to_left(each)) for each in paragraphs]
    else:
        setter = _WholeLines(typeface, spacing)
        lines = [
            line
            for each in paragraphs
            for line, _ in wrapping.wrap(each, setter, starts_right_to_left(each), wrap, justify)
        ]
    widths, share = [line.width for line in lines], ALIGNS[align]
    width, first = max(widths) if wrap is None else wrap, (step - body) / 2 + typeface.ascent
    box = width, len(lines) * step, len(lines)
    if draft is not None:
        indents = (width - np.array(widths)) * share
        baselines = np.arange(len(lines)) * step + first
        return Layout._make((*draft.place(lines, indents, baselines), *box))
    glyphs: list[int] = []
    xs: list[float] = []
    ys: list[float] = []
    for number, line in enumerate(lines):
        indent, baseline = (width - line.width) * share, number * step + first
        glyphs += line.glyphs
        xs += [x + indent for x in line.xs] if indent else line.xs
        ys += [y + baseline for y in line.ys]
    return Layout(glyphs, xs, ys, *box)


def _paragraphs_of(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    for newline in _OTHER_NEWLINES:  # For a long text this is many times quicker than a pattern.
        if newline in text:
            text = text.replace(newline, "\n")
    return text.split("\n")

"""Sets text in a box: lines, wrapping and alignment. All lengths are in ems, with y down."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from glengine.core import checks
from glengine.text.breaks import may_break
from glengine.text.runs import cluster_starts, starts_right_to_left

if TYPE_CHECKING:
    from glengine.text.typeface import Typeface

ALIGNS = ("left", "center", "right", "justify")
_NEWLINE = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_TAB = "    "
_SPACES = " \N{IDEOGRAPHIC SPACE}"  # These hang beyond the end of a wrapped line.
_SLACK = 1e-9  # Text must fit in the width that it measured, whatever the rounding.


class Layout(NamedTuple):
    glyphs: list[int]
    """Indices into `typeface.glyphs`, for the glyphs that have ink."""
    xs: list[float]
    ys: list[float]
    """The pen position of each, which is on the baseline."""
    width: float
    height: float
    lines: int


def lay_out(
    text: str,
    typeface: Typeface,
    wrap: float | None = None,
    align: str = "left",
    line_height: float | None = None,
    letter_spacing: float = 0.0,
) -> Layout:
    """Set `text` in a box whose top-left corner is (0, 0).

    The box is `wrap` wide, or else as wide as the longest line. As in CSS, the room that
    `line_height` leaves is shared above and below each line.
    """
    return typeface._recent.get(text, (_set_box, wrap, align, line_height, letter_spacing))


def _set_box(
    text: str,
    typeface: Typeface,
    wrap: float | None,
    align: str,
    line_height: float | None,
    letter_spacing: float,
) -> Layout:
    checks.choice("align", align, ALIGNS)
    spacing = checks.number("letter_spacing", letter_spacing)
    body = typeface.ascent + typeface.descent
    step = body + typeface.line_gap
    if line_height is not None:
        step = checks.number("line_height", line_height, 0)
    paragraphs = [text] if text.isprintable() else _NEWLINE.split(text.replace("\t", _TAB))
    if wrap is None:
        lines = [typeface._set(each, spacing, starts_right_to_left(each)) for each in paragraphs]
        width = max([line.width for line in lines])
    else:
        width, justify = checks.number("wrap", wrap, 0), align == "justify"
        lines = [
            line for each in paragraphs for line in _wrap(each, typeface, width, spacing, justify)
        ]
    share = 0.5 if align == "center" else 1.0 if align == "right" else 0.0
    glyphs: list[int] = []
    xs: list[float] = []
    ys: list[float] = []
    for number, line in enumerate(lines):
        indent = (width - line.width) * share
        baseline = number * step + (step - body) / 2 + typeface.ascent
        glyphs += line.glyphs
        xs += [x + indent for x in line.xs] if indent else line.xs
        ys += [y + baseline for y in line.ys]
    return Layout(glyphs, xs, ys, width, len(lines) * step, len(lines))


def _wrap(
    text: str, typeface: Typeface, width: float, spacing: float, justify: bool
) -> Iterator[Layout]:
    """The lines of one paragraph. Its advances suggest where each ends, and shaping it decides."""
    rtl, length, room = starts_right_to_left(text), len(text), width + _SLACK
    edges = [0.0, *itertools.accumulate(typeface._advances(text, spacing, rtl))]
    bounds = {*cluster_starts(text), length}
    start = 0
    while True:
        limit = start
        while limit < length and (
            edges[limit + 1] - edges[start] <= room or text[limit] in _SPACES
        ):
            limit += 1
        while True:
            end = _line_end(text, start, limit, bounds)
            words = text[start:end].rstrip(_SPACES)
            shown = words[:-1] + "-" if end < length and words.endswith("\xad") else words
            line = typeface._set(shown, spacing, rtl)
            if line.width <= room or limit <= start:
                break
            limit = min(limit, start + len(words)) - 1
        if justify and end < length and " " in shown:
            line = typeface._set(shown, spacing, rtl, (width - line.width) / shown.count(" "))
        yield line
        if end == length:
            return
        start = end


def _line_end(text: str, start: int, limit: int, bounds: set[int]) -> int:
    """The last break up to `limit`. Failing that it cuts the word, but never a cluster."""
    if limit == len(text):
        return limit
    fitting = [index for index in range(limit, start, -1) if index in bounds]
    end = next((index for index in fitting if may_break(text, index)), None)
    if end is not None:
        return end
    end = fitting[0] if fitting else start + 1
    while end not in bounds or (end < len(text) and text[end] in _SPACES):
        end += 1
    return end

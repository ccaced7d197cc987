"""Keeps the lines of a long text, so that its next version sets only those that differ."""

from __future__ import annotations

import operator
from bisect import bisect
from collections.abc import Sequence
from itertools import chain, compress, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.text import wrapping
from glengine.text.runs import starts_right_to_left
from glengine.text.words import Line, Words, place_lines

_UNSETTLED_LINES = 3  # At the end of a paragraph. Adding to it may change these.
_NONE = np.zeros(0, np.intp)


class _Paragraph(NamedTuple):
    text: str
    rtl: bool
    lines: tuple[Line, ...]
    ends: tuple[int, ...]


class Draft:
    """It serves one typeface and one choice of `lay_out`'s options."""

    __slots__ = ("_indents", "_lines", "_paragraphs", "_placed", "unchanged")

    def __init__(self) -> None:
        self.unchanged = 0
        """How many glyphs at the start have stayed the same. Its reader raises it again."""
        self._paragraphs: Sequence[_Paragraph] = ()
        self._lines: Sequence[Line] = ()
        self._indents: NDArray[Any] = _NONE
        self._placed: Sequence[NDArray[Any]] = (_NONE,) * 4

    def revise(
        self, texts: Sequence[str], words: Words, wrap: float | None, justify: bool
    ) -> list[Line]:
        earlier = self._paragraphs
        same = _matching(map(operator.itemgetter(0), earlier), texts, len(earlier), len(texts))
        known = {each.text: each for each in earlier[same:]}
        self._paragraphs = [*earlier[:same]] + [
            known.get(text) or _set_paragraph(text, earlier[at : at + 1], words, wrap, justify)
            for at, text in enumerate(texts[same:], same)
        ]
        return [*chain.from_iterable(map(operator.itemgetter(2), self._paragraphs))]

    def place(
        self, lines: list[Line], indents: NDArray[Any], baselines: NDArray[Any]
    ) -> Sequence[NDArray[Any]]:
        """The glyphs, and their x and y, given where each line starts."""
        same = _matching(self._lines, lines, len(self._lines), len(lines) - 1)
        same = int((indents[:same] != self._indents[:same]).nonzero()[0].min(initial=same))
        *old, old_counts = self._placed
        *new, counts = place_lines(lines[same:], indents[same:], baselines[same:])
        if kept := int(old_counts[:same].sum()):
            new = [np.concatenate([head[:kept], tail]) for head, tail in zip(old, new, strict=True)]
        self._placed = *new, np.concatenate([old_counts[:same], counts])
        self._lines, self._indents, self.unchanged = lines, indents, min(self.unchanged, kept)
        return new


def _matching(one: Any, two: Any, *most: int) -> int:
    """How many items they start with alike."""
    return min(*most, next(compress(count(), map(operator.ne, one, two)), min(most)))


def _set_paragraph(
    text: str, earlier: Sequence[_Paragraph], words: Words, wrap: float | None, justify: bool
) -> _Paragraph:
    """`earlier` has the one that was in its place, if any. It may have lines to keep."""
    rtl = starts_right_to_left(text)
    if wrap is None:
        return _Paragraph(text, rtl, (words.line(text, rtl),), (len(text),))
    lines: tuple[Line, ...] = ()
    ends: tuple[int, ...] = ()
    for old in earlier:
        if old.rtl == rtl and (text.startswith(old.text) or old.text.startswith(text)):
            kept = max(bisect(old.ends, len(text)) - _UNSETTLED_LINES, 0)
            lines, ends = old.lines[:kept], old.ends[:kept]
    start = ends[-1] if ends else 0
    more, stops = zip(*wrapping.wrap(text, words, rtl, wrap, justify, start), strict=True)
    return _Paragraph(text, rtl, lines + more, ends + stops)

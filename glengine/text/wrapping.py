"""Cuts a paragraph into lines."""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from glengine.text.breaks import may_break
from glengine.text.runs import starts_cluster

_SPACES = " \t\N{IDEOGRAPHIC SPACE}"  # These hang beyond the end of a wrapped line.
_SLACK = 1e-9  # Text must fit in the width that it measured, whatever the rounding.
_TAB_DIGITS = 8  # Eight spaces, as in CSS, would not hold a name or a score.


class Setter(Protocol):
    def edges(self, text: str, rtl: bool) -> Sequence[float]:
        """About how far along each character begins, and where the last ends."""

    def line(self, text: str, rtl: bool, word_spacing: float = 0.0) -> Any:
        """Something with a `width`."""


def tab_stop(pen: float, digit: float) -> float:
    """The first that is a digit's width or more after `pen`."""
    step = _TAB_DIGITS * digit
    return math.ceil((pen + digit) / step - _SLACK) * step if digit > _SLACK else pen


def wrap(
    text: str, setter: Setter, rtl: bool, width: float, justify: bool, start: int = 0
) -> Iterator[tuple[Any, int]]:
    """Each line, and where the next starts. Advances suggest the place, and shaping decides."""
    length, room, first = len(text), width + _SLACK, start
    edges = setter.edges(text[start:].replace("\t", " "), rtl)
    digit = setter.line("0", False).width if "\t" in text else 0.0
    while True:
        cell, left = start, edges[start - first]
        while True:  # A tab is wider than the space that was measured, so less fits after it.
            limit = first + bisect(edges, left + room, cell - first + 1) - 1
            if not (digit and (cell := text.find("\t", cell, limit) + 1)):
                break
            left = edges[cell - first] - tab_stop(edges[cell - first - 1] - left, digit)
        while limit < length and text[limit] in _SPACES:
            limit += 1
        while True:
            end = limit if limit == length else _line_end(text, start, limit)
            shown = words = text[start:end].rstrip(_SPACES)
            if end < length and words.endswith("\xad"):
                shown = words[:-1] + "-"
            line = setter.line(shown, rtl)
            if line.width <= room or limit <= start:
                break
            limit = min(limit, start + len(words)) - 1
        if justify and end < length and " " in shown and "\t" not in shown:
            line = setter.line(shown, rtl, (width - line.width) / shown.count(" "))
        yield line, end
        if end == length:
            return
        start = end


def _line_end(text: str, start: int, limit: int) -> int:
    """The last break up to `limit`. Failing that it cuts the word, but never a cluster."""
    places = range(limit, start, -1)
    for index in places:
        if may_break(text, index) and starts_cluster(text, index, start):
            return index
    end = next((index for index in places if starts_cluster(text, index, start)), start + 1)
    while end < len(text) and (text[end] in _SPACES or not starts_cluster(text, end, start)):
        end += 1
    return end

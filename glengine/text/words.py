"""Sets long text from words that are each shaped once, as browsers do."""

from __future__ import annotations

import re
import struct
from array import array
from collections.abc import Sequence
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.text.runs import has_right_to_left

if TYPE_CHECKING:
    from glengine.text.typeface import Typeface

MAX_CHARACTERS = 200_000
# A glyph or -1, its x and y from the pen, and how far the pen then moves.
_MARK = struct.Struct("=iffd")
_MARKS = np.dtype([("glyph", "i4"), ("x", "f4"), ("y", "f4"), ("step", "f8")])
_IDEOGRAPHS = "\u3400-\u9fff"  # They do not kern, so each can start a word.
_PARTS = re.compile(f"[{_IDEOGRAPHS}][^{_IDEOGRAPHS}]*|[^{_IDEOGRAPHS}]+")


class Line(NamedTuple):
    marks: bytes
    width: float
    shift: float


class _Word(NamedTuple):
    """As it is between two spaces. All but the last two include its kerning with those."""

    marks: bytes
    width: float
    advances: bytes
    before: float
    after: float


class Words(dict[str, _Word]):
    """A typeface's words at one letter spacing."""

    def __init__(self, typeface: Typeface, spacing: float) -> None:
        self._typeface, self._spacing, self._characters = typeface, spacing, 0
        self._space = typeface._set(" ", spacing)
        self._parts: dict[str, _Word] = {}  # With no spaces around them.
        self._kernings: dict[str, float] = {}

    def __missing__(self, text: str) -> _Word:
        if self._characters > MAX_CHARACTERS:
            self._characters = 0
            for known in (self, self._parts, self._kernings):
                known.clear()
        parts = [text] if text.isascii() else _PARTS.findall(text)
        shaped = [self._parts.get(part) or self._shape(part) for part in parts]
        marks, widths, advances, _, _ = zip(*shaped, strict=True)
        word = _Word(b"".join(marks), sum(widths), b"".join(advances), 0.0, 0.0)
        before, after = self._kerning(" " + text[:1]), self._kerning(text[-1:] + " ")
        if text and (before or after):
            steps = array("d", word.advances)
            steps[0] += before
            steps[-1] += after
            spaced = _MARK.pack(-1, 0, 0, before) + word.marks + _MARK.pack(-1, 0, 0, after)
            word = _Word(spaced, before + word.width + after, steps.tobytes(), before, after)
        if len(parts) <= 2:  # A longer run of ideographs is unlikely to come again.
            self[text] = word
            self._characters += len(text)
        return word

    def edges(self, text: str, rtl: bool) -> Sequence[float]:
        """About how far along each character begins, and where the last ends."""
        space = array("d", [self._space.width]).tobytes()
        advances = space.join([self[word].advances for word in text.split(" ")])
        return np.frombuffer(bytes(8) + advances).cumsum().data

    def line(self, text: str, rtl: bool, word_spacing: float = 0.0) -> Line:
        if rtl or "\t" in text or has_right_to_left(text):  # Its words are not simply in a row.
            whole = self._typeface._set(text, self._spacing, rtl, word_spacing)
            return Line(_packed(*whole[:4]), whole.width, 0.0)
        marks, widths, _, befores, afters = zip(
            *map(self.__getitem__, text.split(" ")), strict=False
        )
        space = self._space
        gap = space.width + word_spacing
        between = _packed(*space[:3], gap) if space.glyphs else _MARK.pack(-1, 0, 0, gap)
        width = sum(widths) + gap * (len(widths) - 1) - befores[0] - afters[-1]
        return tuple.__new__(Line, (between.join(marks), width, -befores[0]))

    def _shape(self, text: str) -> _Word:
        advances = [0.0] * len(text)
        layout = self._typeface._set(text, self._spacing, False, 0.0, advances)
        word = _Word(_packed(*layout[:4]), layout.width, array("d", advances).tobytes(), 0.0, 0.0)
        self._parts[text] = word
        self._characters += len(text)
        return word

    def _kerning(self, pair: str) -> float:
        if (kerning := self._kernings.get(pair)) is None:
            whole, *parts = (self._typeface._set(each, self._spacing) for each in (pair, *pair))
            kerning = whole.width - sum(part.width for part in parts)
            self._kernings[pair] = kerning = kerning if abs(kerning) > 1e-12 else 0.0
        return kerning


def place_lines(lines: Sequence[Line], starts: Any, baselines: Any) -> tuple[NDArray[Any], ...]:
    """The glyphs, their x and y, and how many each line has."""
    packed, _, shifts = zip(*lines, strict=True)
    marks = np.frombuffer(b"".join(packed), _MARKS)
    counts = np.fromiter(map(len, packed), np.intp, len(packed)) // _MARK.size
    afters, pens = counts.cumsum(), np.zeros(len(marks) + 1)
    marks["step"].copy().cumsum(out=pens[1:])
    xs = pens[:-1] + (starts + np.array(shifts) - pens[afters - counts]).repeat(counts)
    xs += marks["x"]
    ys = baselines.repeat(counts) + marks["y"]
    glyphs = marks["glyph"].astype(np.intp)
    inked = (glyphs >= 0).nonzero()[0]
    return glyphs[inked], xs[inked], ys[inked], np.diff(inked.searchsorted(afters), prepend=0)


def _packed(glyphs: list[int], xs: list[float], ys: list[float], width: float) -> bytes:
    if not glyphs:
        return _MARK.pack(-1, 0, 0, width)
    return b"".join(map(_MARK.pack, glyphs, xs, ys, chain(repeat(0, len(glyphs) - 1), [width])))

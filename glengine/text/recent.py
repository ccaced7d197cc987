"""Remembers the layouts of short texts, so that a changing number needs no shaping.

Most fonts give all ten digits one width and no kerning. "Score: 1234" is then laid out just as
"Score: 0000" is, with four other glyphs. That is checked for the font, and again for each text.
"""

from __future__ import annotations

import functools
import string
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from glengine.text.layout import LONGEST_SHORT, Layout

if TYPE_CHECKING:
    from glengine.text.typeface import Typeface

Recipe: TypeAlias = tuple[Any, ...]
"""A function of the text and the typeface, and then its other arguments."""

MAX_PATTERNS = 1024
_CHECK_AFTER = 4  # Sightings. A check costs ten layouts, which is wasted on a passing text.
_TO_ZEROS = bytes.maketrans(string.digits.encode(), b"0" * 10)


class _Pattern(NamedTuple):
    layout: Layout
    slots: list[tuple[int, int]]
    """For each digit, its place among the glyphs and its place in the text."""


class RecentLayouts:
    def __init__(self, typeface: Typeface) -> None:
        self._typeface = typeface
        # A pattern, or how often it has been seen, or None where its digits do make a difference.
        self._patterns: dict[tuple[bytes, Recipe], _Pattern | int | None] = {}

    def get(self, text: str, recipe: Recipe) -> Layout:
        """What the recipe gives for `text`, in lists that are the caller's to keep."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {text!r}")
        if len(text) > LONGEST_SHORT:
            return self._make(text, recipe)
        key = text.encode("utf-8", "surrogatepass").translate(_TO_ZEROS), recipe
        known = self._patterns.get(key, 0)
        if isinstance(known, _Pattern):
            return self._fill_in(known, text)
        layout = self._make(text, recipe)
        if known is not None:
            if len(self._patterns) >= MAX_PATTERNS:
                self._patterns.clear()
            self._patterns[key] = known + 1 if known < _CHECK_AFTER else self._learn(text, recipe)
        return layout

    def _make(self, text: str, recipe: Recipe) -> Layout:
        layout: Layout = recipe[0](text, self._typeface, *recipe[1:])
        return layout

    def _fill_in(self, pattern: _Pattern, text: str) -> Layout:
        (glyphs, xs, ys, width, height, lines), slots = pattern
        glyphs = glyphs[:]
        for slot, place in slots:
            glyphs[slot] = self._digits[text[place]]
        return Layout(glyphs, xs[:], ys[:], width, height, lines)

    def _learn(self, text: str, recipe: Recipe) -> _Pattern | None:
        places = [place for place, character in enumerate(text) if character in string.digits]
        layout = self._make(text, recipe)
        if not places:
            return _Pattern(layout, [])
        digits = set(self._digits.values())
        slots = [slot for slot, glyph in enumerate(layout.glyphs) if glyph in digits]
        if len(slots) != len(places):
            return None
        pattern = _Pattern(layout, list(zip(slots, places, strict=True)))
        trial = list(text)
        for turn in range(10):  # Every digit in every place, and no two neighbours alike.
            for count, place in enumerate(places):
                trial[place] = string.digits[(turn + count) % 10]
            if self._fill_in(pattern, "".join(trial)) != self._make("".join(trial), recipe):
                return None
        return pattern

    @functools.cached_property
    def _digits(self) -> dict[str, int]:
        """The glyph of each digit. Empty unless any three in a row are spaced as zeros are."""
        shape = self._typeface._set
        glyphs = dict(zip(string.digits, shape(string.digits).glyphs, strict=False))
        triples = "".join(f"{number:03}" for number in range(1000))
        zeros = shape("0" * len(triples))
        expected = zeros._replace(glyphs=[glyphs.get(digit, -1) for digit in triples])
        return glyphs if shape(triples) == expected else {}

"""A list of fonts at one weight and slant, which turns a line of text into placed glyphs."""

from __future__ import annotations

import functools
import threading
import weakref
from collections.abc import Sequence
from typing import Any

from glengine.core import checks
from glengine.text import families
from glengine.text.font import Face, Font, FontLike
from glengine.text.glyphs import Glyph
from glengine.text.layout import Layout
from glengine.text.recent import RecentLayouts
from glengine.text.runs import Run, split_runs
from glengine.text.words import Words
from glengine.text.wrapping import tab_stop

_ASCII = "".join(map(chr, range(32, 127)))
# White space becomes a space, as on a browser's canvas. Other controls take no room.
_CONTROLS = {
    **dict.fromkeys([*range(32), *range(127, 160)], "\N{WORD JOINER}"),
    **dict.fromkeys(map(ord, "\t\n\v\f\r\x85\u2028\u2029"), " "),
}
_NO_INK = -1
_lock = threading.RLock()


class Typeface:
    """Get one from `find_typeface`. Its metrics are in ems, and are those of its first font."""

    def __init__(self, fonts: tuple[Font, ...], weight: float, italic: bool) -> None:
        self._fonts, self._weight, self._italic = fonts, weight, italic
        self._first = first = fonts[0]._face(weight, italic)
        self.ascent, self.descent, self.line_gap, self.em_ascent = first.metrics
        self.em_descent = 1 - self.em_ascent
        self.natural_size = first.natural_size
        """A bitmap font's own size in pixels, or None."""
        self.smooth = first.smooth
        self.glyphs: list[Glyph] = []
        """Every glyph that it has laid out. It only grows, so an index stays good."""
        self._indices: dict[Face, dict[int, int]] = {}
        self._has_ascii = first.covers(_ASCII)
        self._face_for = functools.lru_cache(maxsize=16384)(self._seek_face)
        self._recent = RecentLayouts(self)
        self._words = functools.lru_cache(maxsize=4)(functools.partial(Words, self))

    def __repr__(self) -> str:
        names = ", ".join(font.family for font in self._fonts)
        return f"<Typeface {names} {self._weight:g}{' italic' if self._italic else ''}>"

    def shape(self, text: str, letter_spacing: float = 0.0, rtl: bool = False) -> Layout:
        """One line, which starts at x = 0 and has its baseline at y = 0.

        `rtl` is the direction of the line as a whole. Words in it run their own way regardless.
        """
        return self._recent.get(text, (_set_line, letter_spacing, rtl))

    def _set(
        self,
        text: str,
        spacing: float = 0.0,
        rtl: bool = False,
        word_spacing: float = 0.0,
        advances: list[float] | None = None,
    ) -> Layout:
        """It adds each character's width to `advances`. The first of a cluster has it all."""
        if "\t" in text:
            return self._set_cells(text.split("\t"), spacing, rtl)
        glyphs: list[int] = []
        xs: list[float] = []
        ys: list[float] = []
        pen = 0.0
        for start, words, face, level in self._runs(text, rtl):
            indices = self._indices.get(face) or self._indices.setdefault(face, {})
            last, gap = -1, 0.0
            shaped = face.shape(words, level % 2 == 1, not spacing)
            if advances is not None:
                for _, cluster, advance, _, _ in shaped:
                    known = advances[start + cluster]
                    advances[start + cluster] = advance + (known or (advance and spacing))
            for number, cluster, advance, x, y in shaped:
                if (index := indices.get(number)) is None:
                    index = self._admit(face, number)
                if (spacing or word_spacing) and cluster != last and advance:
                    pen += gap  # Only now, as the marks of the last cluster had to stay on it.
                    last, gap = cluster, spacing + word_spacing * (words[cluster] == " ")
                if index != _NO_INK:
                    glyphs.append(index)
                    xs.append(pen + x)
                    ys.append(y)
                pen += advance
            pen += gap
        return Layout(glyphs, xs, ys, pen, self.ascent + self.descent, 1)

    def _set_cells(self, cells: list[str], spacing: float, rtl: bool) -> Layout:
        """The parts of a line that tabs divide. With `rtl`, stops count from the right."""
        digit, lines = self._set("0", spacing), [self._set(cell, spacing, rtl) for cell in cells]
        starts = [0.0]
        for line in lines[:-1]:
            starts.append(tab_stop(starts[-1] + line.width, digit.width))
        whole = digit._replace(glyphs=[], xs=[], ys=[], width=starts[-1] + lines[-1].width)
        for start, line in [*zip(starts, lines, strict=True)][:: -1 if rtl else 1]:
            left = whole.width - start - line.width if rtl else start
            whole.glyphs.extend(line.glyphs)
            whole.xs.extend([left + x for x in line.xs])
            whole.ys.extend(line.ys)
        return whole

    def _runs(self, text: str, rtl: bool) -> Sequence[Run | tuple[int, str, Face, int]]:
        if not text.isprintable():
            text = text.translate(_CONTROLS)
        if self._has_ascii and text.isascii() and not rtl:
            return [(0, text, self._first, 0)]
        return split_runs(text, rtl, self._face_for)

    def _admit(self, face: Face, number: int) -> int:
        with _lock:
            indices = self._indices[face]
            if number not in indices:
                glyph = face.glyph(number)
                if glyph is not None:
                    self.glyphs.append(glyph)
                indices[number] = _NO_INK if glyph is None else len(self.glyphs) - 1
            return indices[number]

    def _seek_face(self, cluster: str) -> Face:
        """The first face with all of `cluster`, or else with its base."""
        for font in (*self._fonts, families.default_font()):
            if (face := font._face(self._weight, self._italic)).covers(cluster):
                return face
        from glengine.text.installed import fallbacks

        for font in fallbacks(cluster):
            if (face := font._face(self._weight, self._italic)).covers(cluster):
                return face
        return self._face_for(cluster[0]) if len(cluster) > 1 else self._first


def _set_line(text: str, typeface: Typeface, letter_spacing: float, rtl: bool) -> Layout:
    spacing = checks.number("letter_spacing", letter_spacing)
    return typeface._set(text.replace("\t", " "), spacing, bool(rtl))


def find_typeface(font: FontLike = None, weight: float = 400, italic: bool = False) -> Typeface:
    """The typeface for a font and a CSS weight, from 1 to 1000. None is the default font."""
    key: Any = tuple(font) if isinstance(font, list) else font
    try:
        return _find(key, weight, italic, families.version)
    except TypeError:  # Not every value can be a key. If the value is wrong, this names it.
        return _shared(families.resolve(font), weight, italic)


@functools.lru_cache(maxsize=256)
def _find(font: FontLike, weight: float, italic: bool, version: int) -> Typeface:
    return _shared(families.resolve(font), weight, italic)


_in_use: weakref.WeakValueDictionary[tuple[tuple[Font, ...], float, bool], Typeface]
_in_use = weakref.WeakValueDictionary()


def _shared(fonts: tuple[Font, ...], weight: float, italic: bool) -> Typeface:
    key = fonts, checks.number("weight", weight, 1, 1000), bool(italic)
    with _lock:
        return _in_use.get(key) or _in_use.setdefault(key, Typeface(*key))

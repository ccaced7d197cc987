"""A face whose glyphs were drawn beforehand, at one size."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import NamedTuple

from glengine.text.font import Face, Metrics, Shaped
from glengine.text.glyphs import Glyph
from glengine.text.runs import clusters

MISSING = -1
"""The code of the glyph that stands for those which no font has."""
_SPACE = 0.25  # Ems, for a font that leaves the space out.
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class Character(NamedTuple):
    advance: float
    """In ems."""
    draw: Callable[[], Glyph | None]


class BitmapFace(Face):
    def __init__(
        self,
        size: float,
        metrics: Metrics,
        characters: Mapping[int, Character],
        kerning: Mapping[tuple[int, int], float],
        smooth: bool,
    ) -> None:
        """`characters` and `kerning` go by code point."""
        self.natural_size, self.metrics, self.smooth = size, metrics, smooth
        space = characters.get(ord(" "), Character(_SPACE, lambda: None))
        self._characters = {MISSING: space, ord(" "): space, 0xA0: space, **characters}
        self._kerning = kerning
        self._glyphs: dict[int, Glyph | None] = {}

    def covers(self, text: str) -> bool:
        return all(shaped[0] != MISSING for shaped in self.shape(text))

    def shape(self, text: str, rtl: bool = False, ligatures: bool = True) -> list[Shaped]:
        if text.isascii() and not rtl:
            codes = list(enumerate(text.encode()))
        else:
            pieces = clusters(text.translate(_MIRRORED))[::-1] if rtl else clusters(text)
            codes = [(start, code) for start, cluster in pieces for code in self._codes(cluster)]
        shaped: list[Shaped] = []
        previous = MISSING
        for start, code in codes:
            if code not in self._characters:
                code = MISSING
            kern = self._kerning.get((previous, code), 0.0)
            shaped.append((code, start, kern + self._characters[code].advance, kern, 0.0))
            previous = code
        return shaped

    def _codes(self, cluster: str) -> list[int]:
        if any(ord(each) not in self._characters for each in cluster):
            cluster = unicodedata.normalize("NFC", cluster)
        return [ord(each) for each in cluster if not _is_invisible(each)]

    def glyph(self, number: int) -> Glyph | None:
        if number not in self._glyphs:
            self._glyphs.setdefault(number, self._characters[number].draw())
        return self._glyphs[number]


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"

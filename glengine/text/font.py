"""Fonts: a family, the styles it comes in, and the face that one of them gives at one weight."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from glengine.text.glyphs import Glyph


class Metrics(NamedTuple):
    """Distances from the baseline, in ems."""

    ascent: float
    descent: float
    line_gap: float
    em_ascent: float


Shaped: TypeAlias = tuple[int, int, float, float, float]
"""A glyph's number, the index of its first character, its advance, and its x and y offset."""


class Face(ABC):
    """One font at one weight and slant."""

    metrics: Metrics
    natural_size: float | None = None
    smooth = True

    @abstractmethod
    def covers(self, text: str) -> bool:
        """Whether it has a glyph for all of `text`."""

    @abstractmethod
    def shape(self, text: str, rtl: bool = False, ligatures: bool = True) -> list[Shaped]:
        """The glyphs of a run in one script and direction, from left to right."""

    @abstractmethod
    def glyph(self, number: int) -> Glyph | None:
        """The same Glyph on every call, or None if it has no ink."""


class Style(NamedTuple):
    """One member of a family. A variable font spans a range of weights."""

    weights: tuple[float, float]
    italic: bool
    width: float
    """As a percentage of the normal width."""
    open: Callable[[float, bool], Face]
    """Gives the face for a weight, and whether it is italic."""


class Font:
    """A family of faces, as `load_font` returns it. Pass it as the `font` of a Text."""

    def __init__(self, family: str, styles: Iterable[Style]) -> None:
        self.family = family
        """The name that finds it, in a `Text` or in a canvas's `font`."""
        self._styles = tuple(styles)

    def __repr__(self) -> str:
        return f"<Font {self.family!r}>"

    def _face(self, weight: float, italic: bool) -> Face:
        """The nearest style by the rules of CSS. Of two equals, the later one wins."""

        def distance(style: Style) -> tuple[float, bool, tuple[int, float]]:
            return abs(style.width - 100), style.italic != italic, _weight_rank(weight, style)

        return min(reversed(self._styles), key=distance).open(weight, italic)


FontName: TypeAlias = str | os.PathLike[str] | Font
FontLike: TypeAlias = FontName | Sequence[FontName | None] | None


def _weight_rank(wanted: float, style: Style) -> tuple[int, float]:
    """Bold looks to heavier styles first and light to lighter ones. Regular tries up to 500."""
    lightest, heaviest = style.weights
    offered = min(max(wanted, lightest), heaviest)
    if offered == wanted or 400 <= wanted < offered <= 500:
        return 0, offered - wanted
    return 1 if (offered > wanted) == (wanted > 500) else 2, abs(offered - wanted)

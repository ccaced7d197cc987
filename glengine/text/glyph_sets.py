"""Glyphs as textures, shared by all text of one style."""

import functools
import math
import weakref

import numpy as np
from numpy.typing import NDArray

from glengine.images.sheet import RasterSheet, Sheet
from glengine.images.texture import Frame, Texture, cut_frame
from glengine.text.typeface import Typeface

_DIGITS = "0123456789"
_NUMERALS = _DIGITS + "+-.,:%/"
_BLUR_REACH = 3  # Sigmas.
_FRINGE = 1  # Units. An edge fades past the ink, and a baseline moves to a pixel.


class GlyphSet(dict[int, int]):
    """Maps an index into `typeface.glyphs` to the id of a frame, whose origin is the pen.

    The glyphs are drawn `zoom` times as finely as the density asks, for text that is scaled.
    """

    def __init__(
        self, typeface: Typeface, size: float, zoom: float, border: float, blur: float, hollow: bool
    ) -> None:
        self._textures: dict[int, Texture] = {}
        self.colored: set[int] = set()
        """The glyphs that a colour must leave alone."""
        self._typeface, self._size, self._zoom = typeface, size, zoom
        self._effects = border, blur, hollow

    def __missing__(self, index: int) -> int:
        if index not in _glyphs_of(self._typeface, _DIGITS):
            self._add(index)
        else:  # Upload the rest with it, so that no later number needs to.
            sheets = [self._add(each) for each in _glyphs_of(self._typeface, _NUMERALS)]
            for sheet in sheets:
                sheet.companions = sheets
        return self[index]

    def frames_of(self, indices: NDArray[np.intp]) -> NDArray[np.intp]:
        table = np.bincount(indices)
        used = table.nonzero()[0]
        table[used] = [*map(self.__getitem__, used.tolist())]
        return table[indices]

    def sheet_of(self, index: int) -> Sheet:
        if index not in self:
            self.__missing__(index)
        return self._textures[index]._sheet

    def _add(self, index: int) -> RasterSheet:
        if index not in self._textures:
            glyph, size, zoom = self._typeface.glyphs[index], self._size, self._zoom
            border, blur, _ = effects = self._effects
            left, top, right, bottom = (edge * size for edge in glyph.ink)
            reach = border + _BLUR_REACH * blur + _FRINGE
            width, height = right - left + 2 * reach, bottom - top + 2 * reach
            sheet = RasterSheet(
                lambda density: glyph.raster(size, density * zoom, *effects),
                math.ceil(width),
                math.ceil(height),
                on_baseline=True,
            )
            smooth, offset = self._typeface.smooth or blur > 0, (left - reach, top - reach)
            frame = Frame((0, 0), (1, 1), (0, 0), (width, height), False, smooth, (0, 0), offset)
            # Another thread may have got there first, and its frame is then in use.
            self._textures.setdefault(index, cut_frame(sheet, frame))
            if glyph.colored and not any(effects):
                self.colored.add(index)
        texture = self._textures[index]
        self[index] = texture._frame_id
        assert isinstance(texture._sheet, RasterSheet)
        return texture._sheet


@functools.lru_cache(maxsize=64)
def _glyphs_of(typeface: Typeface, characters: str) -> frozenset[int]:
    return frozenset(glyph for each in characters for glyph in typeface.shape(each).glyphs)


_in_use: weakref.WeakValueDictionary[tuple[object, ...], GlyphSet] = weakref.WeakValueDictionary()


@functools.lru_cache(maxsize=32)
def glyph_set(
    typeface: Typeface,
    size: float,
    zoom: float = 1.0,
    border: float = 0.0,
    blur: float = 0.0,
    hollow: bool = False,
) -> GlyphSet:
    """The set for a style. It lasts while text uses it, and a little longer."""
    style = typeface, size, zoom, border, blur, hollow
    return _in_use.setdefault(style, GlyphSet(*style))

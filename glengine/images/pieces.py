"""The part of a picture that the packer stores."""

import numpy as np
from numpy.typing import NDArray

from glengine.images.pixels import Pixels

_Words = NDArray[np.uint32]  # One for each pixel.
_FAINTEST = np.uint32(1 << 24)
_BLANK = np.zeros((1, 1), "<u4")  # One clear pixel, as some engines divide by a frame's size.


class Piece:
    """Pixels that compare and hash by value. Clear ones count as having no colour."""

    __slots__ = ("_hash", "_words", "size")

    def __init__(self, words: _Words, borrowed: bool) -> None:
        cleaned = _cleaned(words)
        self.size: tuple[int, int] = words.shape[1], words.shape[0]
        self._words, self._hash = words if borrowed else cleaned, hash(cleaned.tobytes())

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and np.array_equal(
            _cleaned(self._words), _cleaned(other._words)
        )

    def paste(self, page: Pixels, x: int, y: int, extrude: int) -> None:
        words = np.pad(self._words, extrude, "edge") if extrude else self._words
        page.view("<u4")[y : y + len(words), x : x + words.shape[1], 0] = _cleaned(words)


def visible_part(pixels: Pixels, trim: bool, borrowed: bool) -> tuple[int, int, Piece]:
    """Its left, its top and itself. If `borrowed`, it refers to `pixels` and makes no copy."""
    if pixels.strides[2] != 1:
        pixels = np.ascontiguousarray(pixels)
    words = pixels.view("<u4")[..., 0]
    if words.size and not trim:
        return 0, 0, Piece(words, borrowed)
    seen = words >= _FAINTEST
    rows = np.logical_or.reduce(seen, 1).nonzero()[0]
    if not len(rows):
        return 0, 0, Piece(_BLANK, True)
    columns = np.logical_or.reduce(seen, 0).nonzero()[0]
    left, top = columns.item(0), rows.item(0)
    return left, top, Piece(words[top : rows.item(-1) + 1, left : columns.item(-1) + 1], borrowed)


def _cleaned(words: _Words) -> _Words:
    return words * (words >= _FAINTEST)

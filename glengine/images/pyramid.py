"""Mipmaps. Each frame has a pyramid of its own, so that no neighbour is averaged into it."""

from __future__ import annotations

import numpy as np
from PIL import Image

from glengine.images.pixels import Pixels, unpremultiply
from glengine.images.sheet import PixelSheet, Region, Sheet


class Pyramid(PixelSheet):
    """A part of a sheet, upright, with its halvings beside it as shaders/sprite.frag finds them."""

    def __init__(self, source: Sheet, part: Region, turned: bool) -> None:
        self._source, self._part, self._turned = source, part, turned
        self._pixels: Pixels | None = None
        self._full = width, height = part[3:1:-1] if turned else part[2:]
        self._levels = max(width, height).bit_length()
        Sheet.__init__(self, width + max(width >> 1, 1), height + self._levels, source.name)

    @staticmethod
    def of(source: Sheet, part: Region, turned: bool) -> Pyramid:
        key = part, turned
        pyramid = source.derived.get(key) or source.derived.setdefault(key, Pyramid(source, *key))
        assert isinstance(pyramid, Pyramid)
        return pyramid

    @property
    def stored(self) -> Pixels:  # type: ignore[override]
        if (pixels := self._pixels) is None:
            (x, y, across, down), (width, height) = self._part, self._full
            pixels = np.zeros((self.height, self.width, 4), np.uint8)
            full = np.rot90(self._source.read()[y : y + down, x : x + across], self._turned)
            pixels[:height, :width] = full
            level = Image.fromarray(pixels[:height, :width]).convert("RGBa")
            for number in range(1, self._levels):
                size = max(width >> number, 1), max(height >> number, 1)
                halves = level.size == (2 * size[0], 2 * size[1])
                level = level.reduce(2) if halves else level.resize(size, Image.Resampling.BILINEAR)
                top = height - (height >> number - 1) + number - 1
                part = np.s_[top : top + size[1], width : width + size[0]]
                pixels[part] = unpremultiply(np.asarray(level))
            self._pixels = pixels
        return pixels

    def revise(self) -> None:
        self._pixels = None
        super().revise()

    def edits_since(self, revision: int) -> set[Region]:
        return {(0, 0, self.width, self.height)}

"""Glyphs that are pictures: colour emoji, those of bitmap fonts, and distance fields."""

import math

import numpy as np
from PIL import Image

from glengine.images.pixels import Pixels
from glengine.images.raster import Raster
from glengine.text.coverage import Box, Coverage, Grid, coarser, from_bytes
from glengine.text.glyphs import Glyph

_MAX_SOURCE = 4096**2  # Texels that are resampled at once.


class PictureGlyph(Glyph):
    """A colour picture in Pillow's premultiplied mode, scaled to the density that is asked."""

    colored = True
    _filter = Image.Resampling.BILINEAR

    def __init__(self, image: Image.Image, ink: Box) -> None:
        self._image, self.ink = image, ink

    def _colors(self, grid: Grid) -> Pixels:
        return np.array(_resampled(self._image, self.ink, grid, self._filter))

    def _fill(self, grid: Grid) -> Coverage:
        alpha = _resampled(self._image.getchannel(3), self.ink, grid, self._filter)
        return from_bytes(np.asarray(alpha))


class BitmapGlyph(PictureGlyph):
    """A glyph of a bitmap font whose em is `em` texels. The GPU scales it."""

    colored = False

    def __init__(self, image: Image.Image, ink: Box, em: float, smooth: bool) -> None:
        super().__init__(image, ink)
        self._em = em
        if not smooth:
            self._filter = Image.Resampling.BOX

    def _stored(self, size: float) -> Raster:
        pixels = np.pad(np.asarray(self._image), ((1, 1), (1, 1), (0, 0)))
        density = self._em / size
        origin = self.ink[0] * size - 1 / density, self.ink[1] * size - 1 / density
        return Raster(pixels, origin, (density, density))


class FieldGlyph(Glyph):
    """Distances to the edge, of which the median counts where there are three."""

    _oversampled = True

    def __init__(self, field: Pixels, ink: Box, spread: float) -> None:
        """`field` is (height, width, 1 or 3). From 0 to 255 in it is `spread` ems."""
        self._field, self.ink, self._spread = field, ink, spread

    def _fill(self, grid: Grid) -> Coverage:
        # The ramp across an edge is one texel wide, and has to fit within the field's spread.
        factor = min(math.ceil(2 / (self._spread * grid.down)), 8)
        fine = grid.finer(factor)
        levels = [
            np.asarray(
                _resampled(Image.fromarray(plane), self.ink, fine, Image.Resampling.BILINEAR)
            )
            for plane in np.moveaxis(self._field, 2, 0).astype(np.float32)
        ]
        distances = (np.median(levels, axis=0) / 255 - 0.5) * max(self._spread * fine.down, 1)
        return coarser((distances + 0.5).clip(0, 1), factor)


def _resampled(image: Image.Image, ink: Box, grid: Grid, method: Image.Resampling) -> Image.Image:
    """`image`, which fills `ink` and is clear beyond it, as it falls on the grid."""
    across, down = image.width / (ink[2] - ink[0]), image.height / (ink[3] - ink[1])
    left = (grid.left / grid.across - ink[0]) * across
    top = (grid.top / grid.down - ink[1]) * down
    width, height = grid.width / grid.across * across, grid.height / grid.down * down
    x, y = math.floor(left), math.floor(top)
    if width * height > _MAX_SOURCE:  # The grid is so coarse that the picture is a speck on it.
        if image.size == (1, 1):
            return Image.new(image.mode, (grid.width, grid.height))
        return _resampled(image.reduce(2), ink, grid, method)
    source = image.crop((x, y, math.ceil(left + width) + 1, math.ceil(top + height) + 1))
    box = left - x, top - y, left - x + width, top - y + height
    return source.resize((grid.width, grid.height), method, box)

"""Pixels that were drawn for one density."""

from typing import NamedTuple

from glengine.images.pixels import Pixels


class Raster(NamedTuple):
    pixels: Pixels
    """Premultiplied RGBA, contiguous, top row first."""
    origin: tuple[float, float]
    """Where its top-left corner lies, in units."""
    density: tuple[float, float]
    """Texels to a unit, across and down."""

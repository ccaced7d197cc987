"""The one way by which the layers beneath the renderer get pixels from it."""

import importlib

from glengine.images.pixels import Pixels
from glengine.images.sheet import Sheet


def rasterise(sheet: Sheet, density: float) -> Pixels:
    """The sheet's premultiplied pixels at about `density`. It draws offscreen, on any thread."""
    pixels: Pixels = importlib.import_module("glengine.export.snapshot").bake(sheet, density)
    return pixels

"""The one way by which the layers beneath the renderer get pixels from it."""

import importlib
import io

from PIL import Image

from glengine.images.pixels import Pixels
from glengine.images.sheet import Sheet

PREVIEW_SIDE = 2048  # A notebook keeps its pictures in its own file, so larger ones are shrunk.


def rasterise(sheet: Sheet, density: float) -> Pixels:
    """The sheet's premultiplied pixels at about `density`. It draws offscreen, on any thread."""
    pixels: Pixels = importlib.import_module("glengine.export.snapshot").bake(sheet, density)
    return pixels


def preview_of_node(node: object, size: tuple[float, float]) -> bytes | None:
    """A PNG for a notebook, of a node that is about `size` units large."""
    scale = PREVIEW_SIDE / max(*size, PREVIEW_SIDE)
    return preview(importlib.import_module("glengine.export.snapshot").snapshot(node, scale))


def preview(image: Image.Image) -> bytes | None:
    """A PNG for a notebook, which takes None to mean that there is no picture."""
    if not all(image.size):
        return None
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    image.save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()

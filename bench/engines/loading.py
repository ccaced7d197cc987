"""The picture that the loading workload reads."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def large_picture(side: int) -> Path:
    """It is translucent, so that it has to be premultiplied."""
    tile = np.random.default_rng(0).integers(0, 256, (64, 64, 4), np.uint8)
    pixels = np.tile(tile, (side // 64 + 1, side // 64 + 1, 1))[:side, :side]
    path = Path(_folder().name) / "large.png"
    Image.fromarray(pixels).save(path, compress_level=1)
    return path

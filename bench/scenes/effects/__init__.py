"""Blend modes, filters and masks.

Every engine filters afresh in each frame, as it must if the pictures are animated.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np

from bench.data import Data, Pixels, Points, picture, premultiplied
from bench.workload import Workload, at_most

BACKDROP = (200, 180, 140)  # For blend modes, most of which show nothing on black.
GLOW_SIGMA = 4
NARROW, WIDE = 2, 64  # The sigmas of a blur.
MASK_OFFSET = 8


def flashes(data: Data) -> Iterator[list[float]]:
    """How white each item is. A flash fades over 10 frames, and then starts again."""
    return cycle(
        [[1 - (frame + item) % 10 / 10 for item in range(data.size)] for frame in range(10)]
    )


def moving_corners(data: Data) -> Iterator[Points]:
    corners = data.corners()
    return (np.add(corners, step, out=corners) for step in data.steps())


def blendable(covers: bool = True) -> Pixels:
    """The picture, premultiplied. If it covers nothing it is added, which saves changing the mode.

    That is right only on an opaque backdrop. Its alpha is then 1, as Arcade discards a pixel of 0.
    """
    pixels = premultiplied(picture())
    if not covers:
        pixels[..., 3] = pixels[..., 3] > 0
    return pixels


def on_white() -> Pixels:
    """The picture for a plain multiply of colours, which is right only on an opaque backdrop."""
    pixels = premultiplied(picture())
    return pixels + (255 - pixels[..., 3:])


_HOST = (
    Workload("multiply", "effects.multiply", 1_000, "{n} moving multiply sprites"),
    Workload("overlay", "effects.overlay", 1_000, "{n} moving overlay sprites"),
    Workload("normal-add", "effects.normal_add", 10_000, "{n} still, normal and additive in turn"),
    Workload("glow", "effects.glow", 100, "{n} moving nodes with a Glow"),
    Workload("flash", "effects.flash", 100, "{n} nodes with a changing hit flash"),
    Workload("masked", "effects.masked", 100, "{n} nodes with a node as their mask"),
)
_BLUR = Workload(
    "blur-narrow",
    "effects.blur_narrow",
    100,
    f"The whole stage under Blur({NARROW})",
    rasterise=True,
    work=None,
)

ROWS = (
    *_HOST,
    *(row.drawn() for row in _HOST),
    _BLUR,
    replace(
        _BLUR,
        name="blur-wide",
        scene="effects.blur_wide",
        description=f"The whole stage under Blur({WIDE})",
        target=at_most(1.25, "blur-narrow"),
    ),
)

"""Many pictures, pictures that change, and pictures that stretch or repeat.

GALLIUM_NOOP skips the copy into a texture, so a streamed one is best judged by its drawn row.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle

import numpy as np

from bench.data import HEIGHT, WIDTH, Data, Pixels, picture
from bench.workload import Workload

BORDER = 12
RIBBON = 256, 48


@cache
def distinct_pictures(data: Data) -> list[Pixels]:
    """The disc, in a colour of its own for each item."""
    colours = np.random.default_rng(4).integers(80, 256, (data.size, 1, 1, 4), np.uint16)
    colours[..., 3] = 256
    return list((picture() * colours >> 8).astype(np.uint8))


def video_side(data: Data) -> int:
    return math.isqrt(data.size)


def video_corner(data: Data) -> tuple[float, float]:
    return (WIDTH - video_side(data)) / 2, (HEIGHT - video_side(data)) / 2


def video_frames(data: Data, translucent: bool = False) -> list[Pixels]:
    """Square pictures of `data.size` pixels, to show in turn."""
    y, x = np.mgrid[: video_side(data), : video_side(data)]
    alpha = 64 + x % 192 if translucent else np.full_like(x, 255)
    first = np.dstack([x, y // 2, x // 4 + y // 4, alpha]).astype(np.uint8)
    return [np.roll(first, 16 * frame, axis=1) for frame in range(4)]


def video(data: Data, translucent: bool = False) -> Iterator[Pixels]:
    return cycle(video_frames(data, translucent))


def panel_widths(data: Data) -> Iterator[list[float]]:
    """A panel is as high as the picture."""
    return cycle([frame.tolist() for frame in data.swings(40, 80)])


_DISTINCT = Workload(
    "distinct",
    "textures.distinct",
    4_000,
    "{n} distinct textures, moving",
    prepare=distinct_pictures,
)
_STREAM = Workload("stream", "textures.stream", 512**2, "A texture of {n} pixels, updated")

ROWS = (
    _DISTINCT,
    replace(
        _DISTINCT,
        name="distinct-first",
        description="Making and first drawing {n} textures",
        measure="first-frame",
    ),
    _STREAM,
    Workload(
        "stream-alpha",
        "textures.stream_translucent",
        512**2,
        "A translucent texture of {n} pixels, updated",
    ),
    Workload("nine-slices", "textures.panels", 1_000, "{n} NineSlices, all resized"),
    Workload("tiling", "textures.ribbons", 200, "{n} TilingSprites, all scrolling"),
    _DISTINCT.drawn(),
    _STREAM.drawn(),
)

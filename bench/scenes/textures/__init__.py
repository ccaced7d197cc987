"""Many pictures, pictures that change, and pictures that stretch or repeat."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import cycle

import numpy as np

from bench.data import Data, Pixels, picture


@cache
def distinct_pictures(data: Data) -> list[Pixels]:
    """The disc, in a colour of its own for each item."""
    colours = np.random.default_rng(4).integers(80, 256, (data.size, 1, 1, 4), np.uint16)
    colours[..., 3] = 256
    return list((picture() * colours >> 8).astype(np.uint8))


def video_side(data: Data) -> int:
    return math.isqrt(data.size)


def video_frames(data: Data, translucent: bool = False) -> list[Pixels]:
    """Square pictures of `data.size` pixels, to show in turn."""
    y, x = np.mgrid[: video_side(data), : video_side(data)]
    alpha = 64 + x % 192 if translucent else np.full_like(x, 255)
    first = np.dstack([x, y // 2, x // 4 + y // 4, alpha]).astype(np.uint8)
    return [np.roll(first, 16 * frame, axis=1) for frame in range(4)]


def video(data: Data, translucent: bool = False) -> Iterator[Pixels]:
    return cycle(video_frames(data, translucent))

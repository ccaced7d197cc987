"""Paint as arrays: one value, or one colour from 0 to 1, for each pixel or point."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Array = NDArray[Any]


def rgb(colour: str) -> Array:
    return np.array(ImageColor.getrgb(colour)[:3], np.float32) / 255


def graded(colours: Sequence[str], places: Array) -> Array:
    """Evenly spaced colours, looked up at places from 0 to 1."""
    stops = np.linspace(0, 1, len(colours))
    channels = np.array([rgb(colour) for colour in colours]).T
    return np.stack([np.interp(places, stops, row) for row in channels], -1).astype(np.float32)


def fade(values: Array, start: float, end: float) -> Array:
    """Goes smoothly from 0 at `start` to 1 at `end`, which may be the lower."""
    along = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(along * along * (3 - 2 * along))


def mixed(under: Array, over: Array | str, amount: Array) -> Array:
    paint = rgb(over) if isinstance(over, str) else over
    return np.asarray(under + (paint - under) * amount[..., None])


def blurred(values: Array, radius: int) -> Array:
    for axis in (0, 1, 0, 1):
        lines = values.swapaxes(0, axis)
        sums = np.pad(lines, ((radius + 1, radius), (0, 0)), "edge").cumsum(0, np.float64)
        values = (sums[2 * radius + 1 :] - sums[: len(lines)]).swapaxes(0, axis) / (2 * radius + 1)
    return values.astype(np.float32)


def hashed(across: Array, down: Array, seed: int = 0) -> Array:
    """A fixed random number from 0 to 1 for each unit square."""
    table = np.random.RandomState(seed).random_sample((128, 128)).astype(np.float32)
    return np.asarray(table[np.floor(down).astype(int) & 127, np.floor(across).astype(int) & 127])


def noise(size: tuple[int, int], grain: tuple[float, float], seed: int) -> Array:
    """Smooth bumps from about -1 to 1, each `grain` pixels across and down."""
    shape = (int(size[1] / grain[1]) + 2, int(size[0] / grain[0]) + 2)
    coarse = np.random.RandomState(seed).uniform(-1, 1, shape).astype(np.float32)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC))


def crazed(across: Array, down: Array, seed: int) -> tuple[Array, Array]:
    """Crazy paving of unit stones: the distance from a joint, and a number for each stone."""
    nearest = second = tone = np.full(across.shape, 9, np.float32)
    for right in (-1, 0, 1):
        for below in (-1, 0, 1):
            column, row = np.floor(across) + right, np.floor(down) + below
            chance = hashed(column, row, seed)
            gap = np.hypot(
                column + 0.1 + 0.8 * chance - across, row + 0.1 + 0.8 * (chance * 37 % 1) - down
            )
            second = np.minimum(second, np.maximum(nearest, gap))
            tone = np.where(gap < nearest, chance * 91 % 1, tone)
            nearest = np.minimum(nearest, gap)
    return second - nearest, tone


def to_image(colours: Array, alpha: Array | None = None) -> Image.Image:
    pixels = colours if alpha is None else np.dstack([colours, alpha])
    return Image.fromarray(np.rint(np.clip(pixels, 0, 1) * 255).astype(np.uint8))

"""A Python loop gives every sprite a new value of one attribute, in every frame.

The values are made in advance. An engine that keeps no sprites passes them to its draw calls.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.data import FRAMES, Data, Rgb
from bench.engines.base import Update
from bench.workload import Workload

Frames = Sequence[NDArray[Any]]


def angles(data: Data) -> Frames:
    return data.swings(-40, 40)


def scales(data: Data) -> Frames:
    return data.swings(0.5, 1.5)


def alphas(data: Data) -> Frames:
    return data.swings(0.1, 1)


def alpha_bytes(data: Data) -> Frames:
    return [np.rint(255 * frame).astype(int) for frame in alphas(data)]


def colours(data: Data) -> Frames:
    return [frame.astype(int) for frame in data.swings(0, 255, 3)]


def tints(data: Data) -> Iterator[list[Rgb]]:
    return cycle([list(zip(*frame.T.tolist(), strict=True)) for frame in colours(data)])


def choices(data: Data, pictures: Sequence[Any]) -> Iterator[list[Any]]:
    frames = ((data.start_frames + step) % FRAMES for step in range(FRAMES))
    return cycle([[pictures[index] for index in frame.tolist()] for frame in frames])


def lists(frames: Frames, factor: int = 1) -> Iterator[list[Any]]:
    return cycle([(factor * frame).ravel().tolist() for frame in frames])


# The loops for attributes whose names the engines share. setattr() would add to the time.


def set_rotations(sprites: Sequence[Any], frames: Frames, factor: int = 1) -> Update:
    values = lists(frames, factor)

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.rotation = value

    return update


def set_scales(sprites: Sequence[Any], data: Data) -> Update:
    values = lists(scales(data))

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.scale = value

    return update


def set_alphas(sprites: Sequence[Any], frames: Frames) -> Update:
    values = lists(frames)

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.alpha = value

    return update


def set_colors(sprites: Sequence[Any], data: Data) -> Update:
    values = tints(data)

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.color = value

    return update


def set_textures(sprites: Sequence[Any], data: Data, pictures: Sequence[Any]) -> Update:
    values = choices(data, pictures)

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.texture = value

    return update


ROWS = (
    *(
        Workload(f"set-{name}", f"setters.{name}", 10_000, f"Setting the {name} of {{n}}")
        for name in ("rotation", "scale", "alpha", "tint", "texture")
    ),
    Workload(
        "set-floor", "setters.floor", 10_000, "The same loop over {n} hollow objects", work=None
    ),
)

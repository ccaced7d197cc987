from collections.abc import Iterable
from itertools import cycle, repeat
from typing import Any

import numpy as np
import raylib as rl

from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.immediate import run_all
from bench.engines.with_raylib import WHITE, Runner, structs
from bench.scenes import setters


def rotation(engine: Runner, data: Data) -> Update:
    values = cycle(setters.angles(data))
    return lambda dt: engine.stamp_turned(data.positions, next(values))


def scale(engine: Runner, data: Data) -> Update:
    values, disc = cycle(setters.scales(data)), repeat(engine.pictures[0])

    def update(dt: float) -> None:
        sizes = next(values)
        places = structs("Vector2", data.positions - SIDE / 2 * sizes[:, None])
        run_all(map(rl.DrawTextureEx, disc, places, repeat(0.0), sizes.tolist(), repeat(WHITE)))

    return update


def _coloured(engine: Runner, data: Data, frames: Iterable[Any]) -> Update:
    places, disc = engine.places(data.corners()), repeat(engine.pictures[0])
    colours = cycle([structs("Color", frame, np.uint8) for frame in frames])
    return lambda dt: run_all(map(rl.DrawTextureV, disc, places, next(colours)))


def alpha(engine: Runner, data: Data) -> Update:
    white = np.full((data.size, 3), 255)
    return _coloured(engine, data, (np.c_[white, each] for each in setters.alpha_bytes(data)))


def tint(engine: Runner, data: Data) -> Update:
    opaque = np.full(data.size, 255)
    return _coloured(engine, data, (np.c_[each, opaque] for each in setters.colours(data)))


def texture(engine: Runner, data: Data) -> Update:
    places, (sheet, frames) = engine.places(data.corners()), engine.sheet()
    values = setters.choices(data, frames)
    return lambda dt: engine.stamp_parts(sheet, next(values), places)

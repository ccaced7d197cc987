from itertools import repeat

from bench.data import Data
from bench.engines.base import Update
from bench.engines.immediate import run_all
from bench.engines.with_sdl import Runner
from bench.scenes import setters


def rotation(engine: Runner, data: Data) -> Update:
    places, values = engine.places(data.corners()), setters.lists(setters.angles(data))
    return lambda dt: run_all(map(engine.pictures[0].draw, repeat(None), places, next(values)))


def scale(engine: Runner, data: Data) -> Update:
    places, values = engine.places(data.corners()), setters.lists(setters.scales(data))
    draw = engine.pictures[0].draw

    def update(dt: float) -> None:
        for place, value in zip(places, next(values), strict=True):
            draw(None, place.scale_by(value))

    return update


def alpha(engine: Runner, data: Data) -> Update:
    places, values = engine.places(data.corners()), setters.lists(setters.alpha_bytes(data))
    disc = engine.pictures[0]

    def update(dt: float) -> None:
        for place, disc.alpha in zip(places, next(values), strict=True):
            disc.draw(None, place)

    return update


def tint(engine: Runner, data: Data) -> Update:
    places, values, disc = engine.places(data.corners()), setters.tints(data), engine.pictures[0]

    def update(dt: float) -> None:
        for place, disc.color in zip(places, next(values), strict=True):
            disc.draw(None, place)

    return update


def texture(engine: Runner, data: Data) -> Update:
    places, (sheet, frames) = engine.places(data.corners()), engine.sheet()
    values = setters.choices(data, frames)
    return lambda dt: engine.stamp_parts(sheet, next(values), places)

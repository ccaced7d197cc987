from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes import setters
from bench.scenes.loops import Hollow


def rotation(engine: Runner, data: Data) -> Update:
    return setters.set_rotations(engine.sprites(data), setters.angles(data))


def floor(engine: Runner, data: Data) -> Update:
    return setters.set_rotations([Hollow() for _ in range(data.size)], setters.angles(data))


def scale(engine: Runner, data: Data) -> Update:
    return setters.set_scales(engine.sprites(data), data)


def alpha(engine: Runner, data: Data) -> Update:
    return setters.set_alphas(engine.sprites(data), setters.alphas(data))


def tint(engine: Runner, data: Data) -> Update:
    sprites, values = engine.sprites(data), setters.tints(data)

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.tint = value

    return update


def texture(engine: Runner, data: Data) -> Update:
    return setters.set_textures(engine.sprites(data), data, engine.frames())

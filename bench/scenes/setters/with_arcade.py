import arcade

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes import setters


def rotation(engine: Runner, data: Data) -> Update:
    sprites, values = engine.sprites(data, arcade.Sprite), setters.lists(setters.angles(data), -1)

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.angle = value

    return update


def scale(engine: Runner, data: Data) -> Update:
    return setters.set_scales(engine.sprites(data), data)


def alpha(engine: Runner, data: Data) -> Update:
    return setters.set_alphas(engine.sprites(data), setters.alpha_bytes(data))


def tint(engine: Runner, data: Data) -> Update:
    return setters.set_colors(engine.sprites(data), data)


def texture(engine: Runner, data: Data) -> Update:
    return setters.set_textures(engine.sprites(data), data, engine.textures)

from bench.data import FRAMES, Data
from bench.engines.base import Update
from bench.engines.with_pyglet import Runner
from bench.scenes import setters


def rotation(engine: Runner, data: Data) -> Update:
    return setters.set_rotations(engine.sprites(data), setters.angles(data), -1)


def scale(engine: Runner, data: Data) -> Update:
    return setters.set_scales(engine.sprites(data), data)


def alpha(engine: Runner, data: Data) -> Update:
    sprites, values = engine.sprites(data), setters.lists(setters.alpha_bytes(data))

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.opacity = value

    return update


def tint(engine: Runner, data: Data) -> Update:
    return setters.set_colors(engine.sprites(data), data)


def texture(engine: Runner, data: Data) -> Update:
    sprites, values = engine.animated_sprites(data), setters.choices(data, range(FRAMES))

    def update(dt: float) -> None:
        for sprite, value in zip(sprites, next(values), strict=True):
            sprite.frame_index = value

    return update

from itertools import cycle

import glengine as ge
from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.effects import BACKDROP, GLOW_SIGMA, MASK_OFFSET, NARROW, WIDE, flashes
from bench.scenes.loops import move_by_position
from bench.scenes.sprites.with_glengine import objects


def _blended(engine: Runner, data: Data, *modes: str) -> list[ge.Sprite]:
    engine.stage.background = BACKDROP
    sprites = engine.sprites(data)
    for sprite, mode in zip(sprites, cycle(modes)):
        sprite.blend = mode
    return sprites


def multiply(engine: Runner, data: Data) -> Update:
    return move_by_position(_blended(engine, data, "multiply"), data)


def overlay(engine: Runner, data: Data) -> Update:
    return move_by_position(_blended(engine, data, "overlay"), data)


def normal_add(engine: Runner, data: Data) -> None:
    _blended(engine, data, "normal", "add")


def glow(engine: Runner, data: Data) -> Update:
    sprites = engine.sprites(data)
    for sprite in sprites:
        sprite.filters = [ge.Glow("aqua", GLOW_SIGMA, strength=1)]
    return move_by_position(sprites, data)


def flash(engine: Runner, data: Data) -> Update:
    sprites = engine.sprites(data)
    matrices = [ge.ColorMatrix() for _ in sprites]
    for sprite, matrix in zip(sprites, matrices, strict=True):
        sprite.filters = [matrix]
    move, amounts = move_by_position(sprites, data), flashes(data)

    def update(dt: float) -> None:
        move(dt)
        for matrix, amount in zip(matrices, next(amounts), strict=True):
            matrix.flash = amount

    return update


def masked(engine: Runner, data: Data) -> Update:
    sprites = engine.sprites(data)
    for sprite in sprites:
        sprite.mask = ge.Sprite(engine.texture, x=MASK_OFFSET)
    return move_by_position(sprites, data)


def blur_narrow(engine: Runner, data: Data, sigma: float = NARROW) -> Update:
    engine.stage.filters = [ge.Blur(sigma)]
    return objects(engine, data)


def blur_wide(engine: Runner, data: Data) -> Update:
    return blur_narrow(engine, data, WIDE)

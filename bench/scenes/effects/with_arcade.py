from functools import partial
from itertools import cycle

import arcade

from bench.data import Data, Pixels
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.effects import BACKDROP, blendable
from bench.scenes.loops import move_by_position


def _blended(
    engine: Runner, data: Data, source_factor: int, *pictures: Pixels
) -> list[arcade.BasicSprite]:
    engine.window.background_color = BACKDROP
    sprites, factors = engine.sprites(data), (source_factor, arcade.gl.ONE_MINUS_SRC_ALPHA)
    for sprite, texture in zip(sprites, cycle(map(engine.texture, pictures))):
        sprite.texture = texture
    engine.draw_with(partial(engine.drawn.draw, blend_function=factors))
    return sprites


def multiply(engine: Runner, data: Data) -> Update:
    # Fixed-function multiply is right on this opaque backdrop, and wrong on any other: where
    # the backdrop is clear, the sprite vanishes.
    return move_by_position(_blended(engine, data, arcade.gl.DST_COLOR, blendable()), data)


def normal_add(engine: Runner, data: Data) -> None:
    # A list has one blend function, so the plain way is a draw call for each sprite.
    _blended(engine, data, arcade.gl.ONE, blendable(), blendable(covers=False))

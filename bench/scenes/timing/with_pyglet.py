from bench.data import Data, pairs
from bench.engines.base import Update
from bench.engines.with_pyglet import Runner
from bench.scenes.timing import glides


def clips(engine: Runner, data: Data) -> Update:
    sprites, changes = engine.animated_sprites(data), data.clip_changes()
    for sprite, frame in zip(sprites, data.start_frames.tolist(), strict=True):
        sprite.frame_index = frame

    def update(dt: float) -> None:
        for index, frame in next(changes):
            sprites[index].frame_index = frame

    return update


def tweens(engine: Runner, data: Data) -> Update:
    sprites, frames = engine.sprites(data), glides(data)

    def update(dt: float) -> None:
        for sprite, (x, y) in zip(sprites, pairs(next(frames)), strict=True):
            sprite.position = (x, y, 0.0)

    return update

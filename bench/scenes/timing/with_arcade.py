from bench.data import Data, pairs
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.timing import glides, listener


def clips(engine: Runner, data: Data) -> Update:
    # TextureAnimationSprite runs Python for every clip; this, only for those that change.
    sprites, textures, changes = engine.sprites(data), engine.textures, data.clip_changes()
    for sprite, frame in zip(sprites, data.start_frames.tolist(), strict=True):
        sprite.texture = textures[frame]

    def update(dt: float) -> None:
        for index, frame in next(changes):
            sprites[index].texture = textures[frame]

    return update


def listeners(engine: Runner, data: Data) -> Update:
    sprites, textures, changes = engine.sprites(data), engine.textures, data.clip_changes()
    for sprite, frame in zip(sprites, data.start_frames.tolist(), strict=True):
        sprite.texture = textures[frame]
    callbacks = [listener] * data.size

    def update(dt: float) -> None:
        for index, frame in next(changes):
            sprites[index].texture = textures[frame]
            callbacks[index](frame)

    return update


def tweens(engine: Runner, data: Data) -> Update:
    sprites, frames = engine.sprites(data), glides(data)

    def update(dt: float) -> None:
        for sprite, position in zip(sprites, pairs(next(frames)), strict=True):
            sprite.position = position

    return update

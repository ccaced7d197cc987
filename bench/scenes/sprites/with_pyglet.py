import numpy as np
from pyglet.sprite import Sprite

from bench.data import Data, pairs
from bench.engines.base import Update
from bench.engines.with_pyglet import Runner
from bench.scenes.loops import move_by_xy
from bench.scenes.sprites import SMALL_BATCH


def still(engine: Runner, data: Data) -> None:
    engine.sprites(data)


def batch(engine: Runner, data: Data) -> Update:
    sprites, positions, steps = engine.sprites(data), data.positions.copy(), data.steps()

    def update(dt: float) -> None:
        positions[:] += next(steps)
        for sprite, (x, y) in zip(sprites, pairs(positions), strict=True):
            sprite.position = (x, y, 0.0)

    return update


def small_batches(engine: Runner, data: Data) -> Update:
    return batch(engine, Data(data.size * SMALL_BATCH))


def objects(engine: Runner, data: Data) -> Update:
    sprites, steps = engine.sprites(data), data.step_lists()

    def update(dt: float) -> None:
        for sprite, (dx, dy) in zip(sprites, next(steps), strict=False):
            x, y, z = sprite.position
            sprite.position = (x + dx, y + dy, z)

    return update


def objects_xy(engine: Runner, data: Data) -> Update:
    return move_by_xy(engine.sprites(data), data)


def churn(engine: Runner, data: Data) -> Update:
    # A batch has no order: a new sprite fills the gap just made, and is not drawn on top.
    live, replacements = engine.sprites(data), data.replacement_lists()
    batch, image, program = engine.drawn, engine.frames[0], live[0].program

    def update(dt: float) -> None:
        for index, (x, y) in next(replacements):
            live[index].delete()
            live[index] = Sprite(image, x, y, batch=batch, program=program)

    return update


def ysort(engine: Runner, data: Data) -> Update:
    # A batch cannot be sorted, a group for each y is a draw call each, and a depth test draws
    # soft edges wrongly. So the sprites keep their order, and are dealt the sorted positions.
    sprites, steps = engine.sprites(data), data.steps()
    positions, shown = data.positions.copy(), data.positions.copy()

    def update(dt: float) -> None:
        positions[: data.active] += next(steps)
        ordered = positions.take(positions[:, 1].argsort(), axis=0)
        changed = np.flatnonzero((ordered != shown).any(axis=1))
        for index, (x, y) in zip(changed.tolist(), pairs(ordered[changed]), strict=True):
            sprites[index].position = (x, y, 0.0)
        shown[:] = ordered

    return update


churn_sweep = churn

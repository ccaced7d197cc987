from operator import attrgetter

import arcade
import pyglet

from bench.data import HEIGHT, WIDTH, Data, pairs
from bench.engines.base import Update
from bench.engines.pyglet_family import font
from bench.engines.with_arcade import Runner
from bench.scenes.loops import keep_score, move_by_position
from bench.scenes.sprites import SCORE_SIZE, SMALL_BATCH, depths


def still(engine: Runner, data: Data) -> None:
    engine.sprites(data)


def batch(engine: Runner, data: Data) -> Update:
    sprites, positions, steps = engine.sprites(data), data.positions.copy(), data.steps()

    def update(dt: float) -> None:
        positions[:] += next(steps)
        for sprite, position in zip(sprites, pairs(positions), strict=True):
            sprite.position = position

    return update


def small_batches(engine: Runner, data: Data) -> Update:
    return batch(engine, Data(data.size * SMALL_BATCH))


def objects(engine: Runner, data: Data) -> Update:
    return move_by_position(engine.sprites(data), data)


def objects_xy(engine: Runner, data: Data) -> Update:
    sprites, steps = engine.sprites(data), data.step_lists()

    def update(dt: float) -> None:
        for sprite, (dx, dy) in zip(sprites, next(steps), strict=True):
            sprite.center_x += dx
            sprite.center_y += dy

    return update


def flappy(engine: Runner, data: Data) -> Update:
    # The score comes out upside down, as glyphs cannot be flipped like the pictures.
    move, sprites, batch = objects(engine, data), engine.drawn, pyglet.graphics.Batch()
    score = engine.label("0", WIDTH // 2, HEIGHT // 2, batch=batch, **font(SCORE_SIZE))

    def draw() -> None:
        sprites.draw()
        batch.draw()

    engine.draw_with(draw)
    return keep_score(move, score)


def churn(engine: Runner, data: Data) -> Update:
    live, replacements = engine.sprites(data), data.replacement_lists()
    sprites, texture = engine.drawn, engine.textures[0]

    def update(dt: float) -> None:
        for index, (x, y) in next(replacements):
            sprites.remove(live[index])
            live[index] = sprite = arcade.BasicSprite(texture, 1.0, x, y)
            sprites.append(sprite)

    return update


def churn_sweep(engine: Runner, data: Data) -> Update:
    # remove() searches the list each time; one search and pop() by index is far quicker.
    live, replacements = engine.sprites(data), data.replacement_lists()
    sprites, texture = engine.drawn, engine.textures[0]

    def update(dt: float) -> None:
        gone = set()
        for index, (x, y) in next(replacements):
            gone.add(live[index])
            live[index] = sprite = arcade.BasicSprite(texture, 1.0, x, y)
            sprites.append(sprite)
        for index in reversed([i for i, sprite in enumerate(sprites) if sprite in gone]):
            sprites.pop(index)

    return update


def ysort(engine: Runner, data: Data) -> Update:
    # A depth test needs no sort, but draws soft edges wrongly.
    move, key = move_by_position(engine.sprites(data), data), attrgetter("center_y")

    def update(dt: float) -> None:
        move(dt)
        engine.drawn.sort(key=key)

    return update


def zsort(engine: Runner, data: Data) -> Update:
    sprites, changes, key = engine.sprites(data), depths(data), attrgetter("depth")
    for sprite in sprites:
        sprite.depth = sprite.center_y / HEIGHT

    def update(dt: float) -> None:
        for sprite, z in zip(sprites, (next(changes) / HEIGHT).tolist(), strict=False):
            sprite.depth = z
        engine.drawn.sort(key=key)

    return update

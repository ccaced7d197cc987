import itertools
from itertools import cycle

import glengine as ge
from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.picking import KEYS, Call, heard, probing, sweeping
from bench.scenes.sprites.with_glengine import batch, objects


def hit_test(engine: Runner, data: Data) -> Update:
    engine.sprites(data)
    return probing(engine.stage.hit_test, data)


def hit_test_moving(engine: Runner, data: Data) -> Update:
    return probing(engine.stage.hit_test, data, objects(engine, data))


def hit_test_batch(engine: Runner, data: Data) -> Update:
    return probing(engine.stage.hit_test_item, data, batch(engine, data))


def _touching(engine: Runner, data: Data, many: ge.Node) -> Call:
    hero, places = engine.stage.add(ge.Sprite(engine.texture)), data.probes()

    def query() -> object:
        hero.position = next(places)
        return ge.overlapping(hero, many)

    return query


def overlapping(engine: Runner, data: Data) -> Call:
    crowd = engine.stage.add(ge.Container())
    engine.sprites_at(data.positions, crowd)
    return _touching(engine, data, crowd)


def overlapping_batch(engine: Runner, data: Data) -> Call:
    crowd = engine.stage.add(ge.SpriteBatch(engine.texture, data.size))
    crowd.positions = data.positions
    return _touching(engine, data, crowd)


def overlap_pairs(engine: Runner, data: Data) -> Call:
    sprites = engine.sprites(data)
    return lambda: list(map(ge.overlaps, sprites, reversed(sprites)))


def pointer_moves(engine: Runner, data: Data) -> Call:
    for sprite in engine.sprites(data):
        sprite.on("pointer_move", heard)
    return sweeping(lambda x, y: engine.stage.input.feed("pointer_move", x=x, y=y), data)


def key_presses(engine: Runner, data: Data) -> Call:
    engine.stage.on("key_down", heard)
    feed, keys = engine.stage.input.feed, list(itertools.islice(cycle(KEYS), data.size))

    def press() -> None:
        for key in keys:
            feed("key_down", key=key)
            feed("key_up", key=key)

    return press

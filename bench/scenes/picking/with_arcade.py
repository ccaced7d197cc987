from collections.abc import Callable

import arcade

from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.picking import Call, heard, probing, sweeping
from bench.scenes.sprites.with_arcade import objects


def _hit_test(engine: Runner) -> Callable[[float, float], object]:
    engine.drawn.enable_spatial_hashing(SIDE)
    return lambda x, y: arcade.get_sprites_at_point((x, y), engine.drawn)


def hit_test(engine: Runner, data: Data) -> Update:
    engine.sprites(data)
    return probing(_hit_test(engine), data)


def hit_test_moving(engine: Runner, data: Data) -> Update:
    move = objects(engine, data)
    return probing(_hit_test(engine), data, move)


def overlapping(engine: Runner, data: Data) -> Call:
    engine.sprites(data)
    engine.drawn.enable_spatial_hashing(SIDE)
    hero, places = arcade.BasicSprite(engine.textures[0]), data.probes()

    def query() -> object:
        hero.position = next(places)
        return arcade.check_for_collision_with_list(hero, engine.drawn)

    return query


def overlap_pairs(engine: Runner, data: Data) -> Call:
    sprites = engine.sprites(data)
    return lambda: list(map(arcade.check_for_collision, sprites, reversed(sprites)))


def pointer_moves(engine: Runner, data: Data) -> Call:
    engine.sprites(data)
    under_point = _hit_test(engine)
    return sweeping(lambda x, y: heard(under_point(x, y)[-1:]), data)

from collections.abc import Iterator

import arcade

from bench.data import Data, pairs
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.trees import PARTS, Pose, chain_poses, character_poses


def _posed(engine: Runner, count: int, poses: Iterator[Pose]) -> Update:
    sprites = engine.sprites(Data(count), arcade.Sprite)

    def update(dt: float) -> None:
        places, angles = next(poses)
        for sprite, place, angle in zip(sprites, pairs(places), (-angles).tolist(), strict=True):
            sprite.position = place
            sprite.angle = angle

    return update


def characters(engine: Runner, data: Data) -> Update:
    return _posed(engine, data.size * len(PARTS), character_poses(data))


def deep_tree(engine: Runner, data: Data) -> Update:
    return _posed(engine, data.size, chain_poses(data))

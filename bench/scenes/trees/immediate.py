from bench.data import Data
from bench.engines.base import Update
from bench.engines.immediate import ImmediateEngine
from bench.scenes.trees import chain_poses, character_poses


def characters(engine: ImmediateEngine, data: Data) -> Update:
    poses = character_poses(data)
    return lambda dt: engine.stamp_turned(*next(poses))


def deep_tree(engine: ImmediateEngine, data: Data) -> Update:
    poses = chain_poses(data)
    return lambda dt: engine.stamp_turned(*next(poses))

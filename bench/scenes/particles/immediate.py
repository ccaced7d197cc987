import numpy as np

from bench.data import HEIGHT, SIDE, WIDTH, Data, Points
from bench.engines.base import Update
from bench.engines.immediate import ImmediateEngine
from bench.scenes.particles import FEW, LIFE, TOP_SPEED


def _streams(engine: ImmediateEngine, sources: Points) -> Update:
    """Neither library has particles, so numpy moves them. One that dies starts again."""
    random, size = np.random.default_rng(0), len(sources)
    velocities = random.uniform(0, TOP_SPEED, size) * np.exp(2j * np.pi * random.random(size))
    velocities = velocities.astype(np.complex64)[:, None].view(np.float32)
    ages, corners = random.uniform(0, LIFE, (size, 1)).astype(np.float32), sources - SIDE / 2

    def update(dt: float) -> None:
        ages[:] += dt
        ages[ages > LIFE] -= LIFE
        engine.stamp_array(corners + velocities * ages)

    return update


def particles(engine: ImmediateEngine, data: Data) -> Update:
    return _streams(engine, np.full((data.size, 2), (WIDTH / 2, HEIGHT / 2), np.float32))


def emitters(engine: ImmediateEngine, data: Data) -> Update:
    return _streams(engine, data.positions.repeat(FEW, axis=0))

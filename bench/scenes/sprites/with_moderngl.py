import numpy as np

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_moderngl import Runner


def still(engine: Runner, data: Data) -> None:
    engine.show(data)


def batch(engine: Runner, data: Data) -> Update:
    engine.show(data)
    steps = data.steps()

    def update(dt: float) -> None:
        engine.positions += next(steps)
        engine.buffer.write(engine.positions)

    return update


def churn(engine: Runner, data: Data) -> Update:
    engine.show(data)
    replacements, rows = data.replacements(), np.arange(data.size)

    def update(dt: float) -> None:
        nonlocal rows
        gone, new = next(replacements)
        engine.positions[gone] = new
        # New items are drawn last, as in a display list.
        kept = np.ones(data.size, bool)
        kept[gone] = False
        rows = np.concatenate([rows[kept[rows]], gone])
        engine.buffer.write(engine.positions.take(rows, axis=0))

    return update


def ysort(engine: Runner, data: Data) -> Update:
    engine.show(data)
    steps = data.steps()

    def update(dt: float) -> None:
        engine.positions[: data.active] += next(steps)
        engine.buffer.write(engine.positions.take(engine.positions[:, 1].argsort(), axis=0))

    return update


batch_uninterpolated = batch

import glengine as ge
from bench.data import Data, there_and_back
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.sprites import SMALL_BATCH


def small_batches(engine: Runner, data: Data) -> Update:
    items, shape = Data(data.size * SMALL_BATCH), (data.size, SMALL_BATCH, 2)
    batches = [
        engine.stage.add(ge.SpriteBatch(engine.texture, SMALL_BATCH)) for _ in range(data.size)
    ]
    for each, positions in zip(batches, items.positions.reshape(shape), strict=True):
        each.positions = positions
    forward = next(items.steps()).reshape(shape)
    steps = there_and_back(list(forward), list(-forward))

    def update(dt: float) -> None:
        for each, step in zip(batches, next(steps), strict=True):
            each.positions += step

    return update

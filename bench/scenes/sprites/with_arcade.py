from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.sprites import SMALL_BATCH


def small_batches(engine: Runner, data: Data) -> Update:
    return engine.batch(Data(data.size * SMALL_BATCH))

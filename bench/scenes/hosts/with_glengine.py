from collections.abc import Callable

from bench.data import Data
from bench.engines.with_glengine import Runner


def state_guard(engine: Runner, data: Data) -> Callable[[], None]:
    def guard() -> None:
        with engine.host.renderer.current():
            pass

    return guard

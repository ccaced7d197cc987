from collections.abc import Iterator

import glengine as ge
from bench.data import Data, pairs
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes import world


def _steer(camera: ge.Camera, centres: Iterator[tuple[float, float]]) -> Update:
    def update(dt: float) -> None:
        camera.position = next(centres)

    return update


def scroll(engine: Runner, data: Data) -> Update:
    camera = engine.stage.add(ge.Camera())
    for x, y in pairs(world.scenery(data)):
        camera.add(ge.Sprite(engine.texture, x=x, y=y))
    return _steer(camera, world.scenery_centres(data))


scroll_culled = scroll

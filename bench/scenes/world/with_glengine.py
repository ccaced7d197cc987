from collections.abc import Callable, Iterator

import glengine as ge
from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.world import cells, layers, map_centres, scenery, scenery_centres, walkable


def _steer(node: ge.Node, centres: Iterator[tuple[float, float]]) -> Update:
    def update(dt: float) -> None:
        node.position = next(centres)

    return update


def scroll(engine: Runner, data: Data) -> Update:
    camera = engine.stage.add(ge.Camera())
    engine.sprites_at(scenery(data), camera)
    return _steer(camera, scenery_centres(data))


scroll_culled = scroll


def parallax(engine: Runner, data: Data) -> Update:
    camera = engine.stage.add(ge.Camera())
    for factor, places in layers(data):
        engine.sprites_at(places, camera.add(ge.Parallax(factor)))
    hero = camera.add(ge.Sprite(engine.texture))
    camera.follow(hero)
    return _steer(hero, scenery_centres(data))


def tile_map(engine: Runner, data: Data) -> Update:
    camera = engine.stage.add(ge.Camera())
    camera.add(ge.TileMap(engine.frames(), cells(data)))
    return _steer(camera, map_centres(data))


def path(engine: Runner, data: Data) -> Callable[[], object]:
    field = walkable(data)
    grid, goal = ge.Grid(*field.shape, (SIDE, SIDE)), (len(field) - 1,) * 2
    grid.walkable = field
    assert grid.find_path((0, 0), goal)[-1] == goal
    return lambda: grid.find_path((0, 0), goal)

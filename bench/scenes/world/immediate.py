from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.data import FRAMES, HEIGHT, SIDE, WIDTH, Data, Points, picture, premultiplied
from bench.engines.base import Update
from bench.engines.immediate import ImmediateEngine
from bench.scenes.world import (
    CHUNK,
    cells,
    cells_of_chunk,
    chunks_in_view,
    layer_centre,
    layers,
    map_centres,
    scenery,
    scenery_centres,
)


def _culled(engine: ImmediateEngine, places: Points) -> Callable[[float, float], None]:
    """Draws those in view. They are sought among those near it, which change far less often."""
    reach = np.array([WIDTH + SIDE, HEIGHT + SIDE], np.float32) / 2

    def within(points: Points, distance: Points) -> NDArray[np.bool_]:
        return (abs(points[:, 0]) < distance[0]) & (abs(points[:, 1]) < distance[1])

    @cache
    def near(x: int, y: int) -> Points:
        return places[within(places - (x, y), reach + CHUNK / 2)]

    def draw(x: float, y: float) -> None:
        offsets = near(round(x / CHUNK) * CHUNK, round(y / CHUNK) * CHUNK) - np.float32((x, y))
        engine.stamp_array(offsets.compress(within(offsets, reach), axis=0) + (reach - SIDE))

    return draw


def scroll(engine: ImmediateEngine, data: Data) -> Update:
    draw, centres = _culled(engine, scenery(data)), scenery_centres(data)
    return lambda dt: draw(*next(centres))


scroll_culled = scroll


def parallax(engine: ImmediateEngine, data: Data) -> Update:
    draws = [(factor, _culled(engine, places)) for factor, places in layers(data)]
    centres, hero = scenery_centres(data), [engine.place((WIDTH - SIDE) / 2, (HEIGHT - SIDE) / 2)]

    def update(dt: float) -> None:
        centre = next(centres)
        for factor, draw in draws:
            draw(*layer_centre(*centre, factor))
        engine.stamp(hero)

    return update


def tile_map(engine: ImmediateEngine, data: Data) -> Update:
    # Each chunk is baked into one opaque picture as it comes in view.
    whole, centres = cells(data), map_centres(data)
    tiles = np.stack([premultiplied(picture(frame)) for frame in range(FRAMES)])
    tiles[..., 3] = 255

    @cache
    def chunk(down: int, across: int) -> Any:
        return engine.picture(np.hstack(np.hstack(tiles[cells_of_chunk(whole, down, across)])))

    def update(dt: float) -> None:
        x, y = next(centres)
        left, top = x - WIDTH / 2, y - HEIGHT / 2
        for down, across in chunks_in_view(x, y):
            engine.blit(chunk(down, across), across * CHUNK - left, down * CHUNK - top)

    return update

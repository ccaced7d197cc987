from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

import arcade
import numpy as np

from bench.data import SIDE, Data
from bench.engines.with_arcade import Runner, Sprites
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
    walkable,
)


def _listed(sprites: Sprites) -> arcade.SpriteList:
    listed = arcade.SpriteList(capacity=len(sprites) + 1)
    listed.extend(sprites)
    return listed


def _through_camera(
    engine: Runner,
    centres: Iterator[tuple[float, float]],
    lists_at: Callable[[float, float], Iterable[arcade.SpriteList]],
) -> None:
    camera = arcade.Camera2D()

    def draw() -> None:
        camera.position = centre = next(centres)
        camera.use()
        for sprites in lists_at(*centre):
            sprites.draw()

    engine.draw_with(draw)


def scroll(engine: Runner, data: Data) -> None:
    # One list is the least work for the host.
    everything = [_listed(engine.sprites_at(scenery(data)))]
    _through_camera(engine, scenery_centres(data), lambda x, y: everything)


def scroll_culled(engine: Runner, data: Data) -> None:
    # Chunks are the least work for the driver, though they lose the order where two meet.
    places = scenery(data)

    @cache
    def chunk(square: tuple[int, int]) -> arcade.SpriteList:
        return _listed(engine.sprites_at(places[(places // CHUNK == square[::-1]).all(axis=1)]))

    _through_camera(
        engine, scenery_centres(data), lambda x, y: map(chunk, chunks_in_view(x, y, SIDE // 2))
    )


def parallax(engine: Runner, data: Data) -> None:
    lists = [(factor, _listed(engine.sprites_at(places))) for factor, places in layers(data)]
    hero, camera, centres = (
        arcade.BasicSprite(engine.textures[0]),
        arcade.Camera2D(),
        scenery_centres(data),
    )
    lists.append((None, _listed([hero])))  # By itself, so that its move uploads no other sprite.

    def draw() -> None:
        hero.position = centre = next(centres)
        for factor, sprites in lists:
            if factor:
                camera.position = layer_centre(*centre, factor)
                camera.use()
            sprites.draw()

    engine.draw_with(draw)


def tile_map(engine: Runner, data: Data) -> None:
    # Its own TileMap draws every tile, so these are chunks, made as they come in view.
    whole = cells(data)

    @cache
    def chunk(square: tuple[int, int]) -> arcade.SpriteList:
        top, left = (CHUNK * index + SIDE / 2 for index in square)
        return _listed(
            [
                arcade.BasicSprite(
                    engine.textures[number], 1.0, left + column * SIDE, top + row * SIDE
                )
                for (row, column), number in np.ndenumerate(cells_of_chunk(whole, *square))
            ]
        )

    _through_camera(engine, map_centres(data), lambda x, y: map(chunk, chunks_in_view(x, y)))


def path(engine: Runner, data: Data) -> Callable[[], object]:
    # It may cut corners, which glengine's paths never do.
    field = walkable(data)
    walls = _listed(engine.sprites_at(np.argwhere(~field.T) * SIDE))
    walls.enable_spatial_hashing()
    walker, far = arcade.BasicSprite(engine.textures[0], 0.5), (len(field) - 1) * SIDE
    barriers = arcade.AStarBarrierList(walker, walls, SIDE, 0, far, 0, far)
    search = partial(arcade.astar_calculate_path, (0, 0), (far, far), barriers)
    assert search()
    return search

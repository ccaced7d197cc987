from collections.abc import Callable, Iterator
from functools import cache
from types import SimpleNamespace

from bench.data import HEIGHT, SIDE, WIDTH, Data, pairs
from bench.engines.base import Update
from bench.engines.with_arcade import Runner, arcade
from bench.scenes import world

_CHUNK = 16 * SIDE


def _through_camera(
    engine: Runner, centres: Iterator[tuple[float, float]], draw: Callable[[int, int], None]
) -> Update:
    camera = arcade.Camera2D()

    def look() -> None:
        camera.use()
        draw(*map(int, camera.position))

    def update(dt: float) -> None:
        camera.position = next(centres)

    engine.drawn = SimpleNamespace(draw=look)
    return update


def _in_chunks(
    sprites_of: Callable[[int, int], list[arcade.BasicSprite]], margin: int = 0
) -> Callable[[int, int], None]:
    """Draws the squares of the world that are in view, each a list made when first seen."""
    half_width, half_height = WIDTH // 2 + margin, HEIGHT // 2 + margin

    @cache
    def chunk(across: int, down: int) -> arcade.SpriteList:
        sprites = arcade.SpriteList()
        sprites.extend(sprites_of(across, down))
        return sprites

    def draw(x: int, y: int) -> None:
        for down in range((y - half_height) // _CHUNK, (y + half_height) // _CHUNK + 1):
            for across in range((x - half_width) // _CHUNK, (x + half_width) // _CHUNK + 1):
                chunk(across, down).draw()

    return draw


def scroll(engine: Runner, data: Data) -> Update:
    # One list is the least work for the host.
    texture = engine.textures[0]
    engine.show([arcade.BasicSprite(texture, 1.0, x, y) for x, y in pairs(world.scenery(data))])
    everything = engine.drawn
    return _through_camera(engine, world.scenery_centres(data), lambda x, y: everything.draw())


def scroll_culled(engine: Runner, data: Data) -> Update:
    # Chunks are the least work for the driver, though they lose the order where two meet.
    places, texture = world.scenery(data), engine.textures[0]

    def sprites_of(across: int, down: int) -> list[arcade.BasicSprite]:
        inside = places[(places // _CHUNK == (across, down)).all(axis=1)]
        return [arcade.BasicSprite(texture, 1.0, x, y) for x, y in pairs(inside)]

    return _through_camera(engine, world.scenery_centres(data), _in_chunks(sprites_of, SIDE // 2))

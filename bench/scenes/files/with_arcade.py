from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import arcade

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.files import large_picture, write_map


def load_map(engine: Runner, data: Data) -> Callable[[], object]:
    box = arcade.hitbox.algo_bounding_box
    return partial(arcade.load_tilemap, write_map(data), hit_box_algorithm=box, lazy=True)


def load_picture(engine: Runner, data: Data) -> Update:
    # It has no loader, so a thread does all but the upload.
    engine.sprites(Data(1))
    engine.loading, box = True, arcade.hitbox.algo_bounding_box
    texture = ThreadPoolExecutor().submit(
        arcade.load_texture, large_picture(data.size), hit_box_algorithm=box, hash="large"
    )

    def update(dt: float) -> None:
        if texture.done():
            engine.drawn.append(arcade.BasicSprite(texture.result()))
            engine.loading = False

    return update

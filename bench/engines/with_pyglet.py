"""pyglet, by the quickest route found through its documented API."""

from bench.engines.pyglet_family import PygletEngine, gl

# isort: split
import os
from typing import Any

import pyglet
from pyglet.sprite import Sprite

from bench.data import FRAMES, HEIGHT, SIDE, WIDTH, Data, pairs, strip


class Runner(PygletEngine):
    packages = ("pyglet", "numpy")

    def __init__(self, via: str) -> None:
        super().__init__(via)
        # Under GALLIUM_NOOP, Mesa 22's driver thread crashes on pyglet's partial buffer writes.
        # Without the thread uploads cost nothing, which favours pyglet; so the others keep it.
        os.environ["GALLIUM_THREAD"] = "0"
        # Left to choose, headless pyglet takes 16-bit colour and a depth buffer.
        config = gl.Config(red_size=8, green_size=8, blue_size=8, alpha_size=8, depth_size=0)
        config.double_buffer = self.windowed or None
        self.window = pyglet.window.Window(WIDTH, HEIGHT, vsync=False, config=config)
        # Frames of one texture, so that a change of frame does not move a sprite between groups.
        sheet = pyglet.image.ImageData(SIDE * FRAMES, SIDE, "RGBA", strip().tobytes()).get_texture()
        self.frames = [sheet.get_region(SIDE * frame, 0, SIDE, SIDE) for frame in range(FRAMES)]
        for frame in self.frames:
            frame.anchor_x = frame.anchor_y = SIDE // 2

    def sprites(self, data: Data, image: pyglet.image.Animation | None = None) -> list[Sprite]:
        self.drawn = batch = pyglet.graphics.Batch()
        # Naming the program saves a look-up for each sprite.
        shown, program = image or self.frames[0], pyglet.sprite.get_default_shader()
        self.kept = [
            Sprite(shown, x, y, batch=batch, program=program) for x, y in pairs(data.positions)
        ]
        return self.kept

    def animated_sprites(self, data: Data) -> list[Sprite]:
        # Frames without durations stay off pyglet's clock, which has no speed for each sprite.
        # frame_index writes only texture coordinates, where `image` also rewrites the corners.
        return self.sprites(data, pyglet.image.Animation.from_image_sequence(self.frames, None))

    def label(self, text: str, x: int, y: int, **options: Any) -> pyglet.text.Label:
        return pyglet.text.Label(text, x, y, **options)

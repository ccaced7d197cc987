"""pyglet, by the quickest route found through its documented API."""

from bench.engines.headless_pyglet import PygletEngine, gl

# isort: split
import os
from typing import Any

import numpy as np
import pyglet
from pyglet.sprite import Sprite

from bench.data import FRAMES, HEIGHT, SIDE, WIDTH, Data, pairs, strip
from bench.engines.base import Update, move_by_xy


class Runner(PygletEngine):
    packages = ("pyglet", "numpy")

    def __init__(self) -> None:
        # Under GALLIUM_NOOP, Mesa 22's driver thread crashes on pyglet's partial buffer writes.
        # Without the thread uploads cost nothing, which favours pyglet; so the others keep it.
        os.environ["GALLIUM_THREAD"] = "0"
        # Left to choose, headless pyglet takes 16-bit colour and a depth buffer.
        config = gl.Config(red_size=8, green_size=8, blue_size=8, alpha_size=8, depth_size=0)
        super().__init__(pyglet.window.Window(WIDTH, HEIGHT, vsync=False, config=config))
        # Frames of one texture, so that a change of frame does not move a sprite between groups.
        sheet = pyglet.image.ImageData(SIDE * FRAMES, SIDE, "RGBA", strip().tobytes()).get_texture()
        self.frames = [sheet.get_region(SIDE * frame, 0, SIDE, SIDE) for frame in range(FRAMES)]
        for frame in self.frames:
            frame.anchor_x = frame.anchor_y = SIDE // 2

    def _sprites(self, data: Data, image: pyglet.image.Animation | None = None) -> list[Sprite]:
        self.drawn = batch = pyglet.graphics.Batch()
        shown, program = image or self.frames[0], pyglet.sprite.get_default_shader()
        # Naming the program saves a look-up for each sprite. A batch does not keep them alive.
        self.sprites = [
            Sprite(shown, x, y, batch=batch, program=program) for x, y in pairs(data.positions)
        ]
        return self.sprites

    def still(self, data: Data) -> None:
        self._sprites(data)

    def batch(self, data: Data) -> Update:
        sprites, positions, steps = self._sprites(data), data.positions.copy(), data.steps()

        def update(dt: float) -> None:
            positions[:] += next(steps)
            for sprite, (x, y) in zip(sprites, pairs(positions), strict=True):
                sprite.position = (x, y, 0.0)

        return update

    def clips(self, data: Data) -> Update:
        # Frames without durations stay off pyglet's clock, which has no speed for each sprite.
        # frame_index writes only texture coordinates, where `image` also rewrites the corners.
        animation = pyglet.image.Animation.from_image_sequence(self.frames, None)
        sprites, changes = self._sprites(data, animation), data.clip_changes()
        for sprite, frame in zip(sprites, data.start_frames.tolist(), strict=True):
            sprite.frame_index = frame

        def update(dt: float) -> None:
            for index, frame in next(changes):
                sprites[index].frame_index = frame

        return update

    def objects(self, data: Data) -> Update:
        sprites, steps = self._sprites(data), data.step_lists()

        def update(dt: float) -> None:
            for sprite, (dx, dy) in zip(sprites, next(steps), strict=True):
                x, y, z = sprite.position
                sprite.position = (x + dx, y + dy, z)

        return update

    def objects_xy(self, data: Data) -> Update:
        return move_by_xy(self._sprites(data), data)

    def churn(self, data: Data) -> Update:
        # A batch has no order: a new sprite fills the gap just made, and is not drawn on top.
        live, replacements = self._sprites(data), data.replacement_lists()
        batch, image, program = self.drawn, self.frames[0], live[0].program

        def update(dt: float) -> None:
            for index, (x, y) in next(replacements):
                live[index].delete()
                live[index] = Sprite(image, x, y, batch=batch, program=program)

        return update

    def ysort(self, data: Data) -> Update:
        # A batch cannot be sorted, a group for each y is a draw call each, and a depth test draws
        # soft edges wrongly. So the sprites keep their order, and are dealt the sorted positions.
        sprites, steps = self._sprites(data), data.steps()
        positions, shown = data.positions.copy(), data.positions.copy()

        def update(dt: float) -> None:
            positions[: data.active] += next(steps)
            ordered = positions.take(positions[:, 1].argsort(), axis=0)
            changed = np.flatnonzero((ordered != shown).any(axis=1))
            for index, (x, y) in zip(changed.tolist(), pairs(ordered[changed]), strict=True):
                sprites[index].position = (x, y, 0.0)
            shown[:] = ordered

        return update

    def label(self, text: str, x: int, y: int, **options: Any) -> pyglet.text.Label:
        return pyglet.text.Label(text, x, y, **options)

"""What pyglet and Arcade, which is built on it, have in common. Import this before either."""

import os
from abc import abstractmethod
from typing import Any

import pyglet

from bench import drawings
from bench.data import HEIGHT, WIDTH, Data, Pixels
from bench.engines.base import SpriteEngine, Update, as_pixels, change_scores

os.environ["ARCADE_HEADLESS"] = "1"
pyglet.options.headless = True
# On by default, this checks for errors after every GL call.
pyglet.options.debug_gl = False
# The options are read when this submodule loads.
gl = pyglet.gl


class PygletEngine(SpriteEngine):
    drawn: Any
    """The batch or the sprite list."""
    upright = False
    """Glyphs cannot be given upside down, so a scene of them is drawn the right way up."""

    def __init__(self, window: "pyglet.window.BaseWindow") -> None:
        self.window = window
        self.driver = gl.gl_info.get_renderer()

    def draw(self) -> None:
        self.window.clear()
        self.drawn.draw()
        gl.glFlush()

    def finish(self) -> None:
        gl.glFinish()

    def read(self) -> Pixels:
        raw = (gl.GLubyte * (WIDTH * HEIGHT * 4))()
        gl.glReadPixels(0, 0, WIDTH, HEIGHT, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, raw)
        return as_pixels(bytes(raw))[:: -1 if self.upright else 1]

    @abstractmethod
    def label(self, text: str, x: int, y: int, **options: Any) -> Any:
        """Make a label, from the keywords that both libraries take."""

    def _labels(self, data: Data) -> list[Any]:
        # One batch draws them all together. A size is in points, at 96 pixels to 72.
        pyglet.font.add_file(drawings.FONT_FILE)
        self.drawn, self.upright = pyglet.graphics.Batch(), True
        font = {"font_name": drawings.FONT_FAMILY, "font_size": drawings.LABEL_SIZE * 72 / 96}
        texts = next(drawings.scores(data))
        self.kept = [
            self.label(text, x, HEIGHT - y, anchor_y="top", batch=self.drawn, **font)
            for text, (x, y) in zip(texts, drawings.places(data), strict=True)
        ]
        return self.kept

    def labels_still(self, data: Data) -> None:
        self._labels(data)

    def labels(self, data: Data) -> Update:
        # begin_update(), and editing only the digits in the document, are no quicker.
        return change_scores(self._labels(data), data)

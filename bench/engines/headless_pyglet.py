"""What pyglet and Arcade, which is built on it, have in common. Import this before either."""

import os

import pyglet

from bench.data import HEIGHT, WIDTH, Pixels
from bench.engines.base import Engine, as_pixels

os.environ["ARCADE_HEADLESS"] = "1"
pyglet.options.headless = True
# On by default, this checks for errors after every GL call.
pyglet.options.debug_gl = False
# The options are read when this submodule loads.
gl = pyglet.gl


class PygletEngine(Engine):
    def __init__(self, window: "pyglet.window.BaseWindow") -> None:
        self.window = window
        self.driver = gl.gl_info.get_renderer()

    def finish(self) -> None:
        gl.glFinish()

    def read(self) -> Pixels:
        raw = (gl.GLubyte * (WIDTH * HEIGHT * 4))()
        gl.glReadPixels(0, 0, WIDTH, HEIGHT, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, raw)
        return as_pixels(bytes(raw))

"""What pyglet and Arcade, which is built on it, have in common. Import this before either."""

import os
from abc import abstractmethod
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import pyglet

from bench.data import FONT_FAMILY, FONT_FILE, HEIGHT, WIDTH, Pixels
from bench.engines.base import Engine, as_pixels

# The launcher gives a display only to the jobs that want a window.
if "DISPLAY" not in os.environ:
    os.environ["ARCADE_HEADLESS"] = "1"
    pyglet.options.headless = True
pyglet.options.shadow_window = False
# On by default, this checks for errors after every GL call.
pyglet.options.debug_gl = False
# The options are read when this submodule loads.
gl = pyglet.gl


@cache
def font(size: int) -> dict[str, Any]:
    """The keywords for a label. They give a size in points, at 96 pixels to 72."""
    pyglet.font.add_file(FONT_FILE)
    return {"font_name": FONT_FAMILY, "font_size": size * 72 / 96}


class PygletEngine(Engine):
    window: "pyglet.window.BaseWindow"
    drawn: Any
    """The batch or the sprite list."""
    kept: Any
    """What a batch draws, as it does not keep that alive."""
    upright = False
    """Glyphs cannot be given upside down, so a scene of them is drawn the right way up."""

    @property
    def driver(self) -> str:
        return str(gl.gl_info.get_renderer())

    def draw_with(self, draw: Callable[[], object]) -> None:
        self.drawn = SimpleNamespace(draw=draw)

    def draw(self) -> None:
        self.window.clear()
        self.drawn.draw()
        if self.windowed:
            self.window.flip()
        else:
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

"""glengine, with default settings and the public API only."""

from collections.abc import Callable
from typing import Any

import glengine as ge
from bench.data import DT, HEIGHT, SIDE, WIDTH, Data, Pixels, Points, pairs, picture, strip
from bench.engines.base import Engine, Update, as_pixels
from bench.engines.with_moderngl import headless_target


class Offscreen:
    def __init__(self, stage: ge.Stage) -> None:
        self.stage = stage
        self.renderer = self.open()

    def open(self) -> ge.Renderer:
        return ge.Renderer.offscreen(WIDTH, HEIGHT)

    def draw(self) -> None:
        # Releasing the context, which the renderer does after each call, is the flush.
        self.renderer.draw(self.stage)

    def read(self) -> Pixels:
        return self.renderer.read()


class Attached(Offscreen):
    def open(self) -> ge.Renderer:
        self.ctx, self.target = headless_target()
        return ge.Renderer.attach(self.ctx)

    def draw(self) -> None:
        self.renderer.draw(self.stage, clear=True)
        self.ctx.finish()

    def read(self) -> Pixels:
        return as_pixels(self.target.read(components=4))[::-1]


class Windowed(Offscreen):
    def open(self) -> ge.Renderer:
        self.window = ge.Window(self.stage, vsync=False, max_fps=0)
        return self.window.renderer

    def draw(self) -> None:
        self.window.draw()


HOSTS = {"offscreen": Offscreen, "attach": Attached, "window": Windowed}


class Runner(Engine):
    packages = ("glengine", "moderngl", "numpy")

    def __init__(self, via: str) -> None:
        super().__init__(via)
        self.stage = ge.Stage(WIDTH, HEIGHT, background="#000")
        self.texture = ge.Texture(picture())
        self.host = HOSTS[via](self.stage)
        # Every frame then lands mid-step, and pays for interpolation.
        self.stage.advance(DT / 2)
        self.driver = self.host.renderer.ctx.info["GL_RENDERER"]

    def load(self, scene: Callable[[Any, Data], Update | None], data: Data) -> None:
        self.stage.clear()
        super().load(scene, data)
        if self.update:
            self.stage.on_update(self.update)

    def advance(self, dt: float) -> None:
        self.stage.advance(dt)

    def draw(self) -> None:
        self.host.draw()

    def finish(self) -> None:
        self.host.renderer.finish()

    def read(self) -> Pixels:
        return self.host.read()

    def picture_of_state(self) -> Pixels:
        self.stage.advance(DT / 2)
        self.draw()
        return self.read()

    def sprites_at(self, places: Points, parent: ge.Container) -> list[ge.Sprite]:
        texture = self.texture
        return [parent.add(ge.Sprite(texture, x=x, y=y)) for x, y in pairs(places)]

    def sprites(self, data: Data) -> list[ge.Sprite]:
        return self.sprites_at(data.positions, self.stage)

    def frames(self) -> list[ge.Texture]:
        return list(ge.Atlas.grid(strip(), SIDE, SIDE).frames.values())

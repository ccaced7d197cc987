"""glengine, with default settings and the public API only."""

from collections.abc import Iterator

import glengine as ge
from bench.data import DT, FPS, HEIGHT, SIDE, WIDTH, Data, Pixels, pairs, picture, strip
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


def _sprites(parent: ge.Container, texture: ge.Texture, data: Data) -> list[ge.Sprite]:
    return [parent.add(ge.Sprite(texture, x=x, y=y)) for x, y in pairs(data.positions)]


def _mover(sprites: list[ge.Sprite], steps: Iterator[list[tuple[float, float]]]) -> Update:
    def update(dt: float) -> None:
        for sprite, (dx, dy) in zip(sprites, next(steps), strict=False):
            x, y = sprite.position
            sprite.position = (x + dx, y + dy)

    return update


class Runner(Engine):
    packages = ("glengine", "moderngl", "numpy")

    def __init__(self, via: str) -> None:
        self.stage = ge.Stage(WIDTH, HEIGHT, background="#000")
        self.texture = ge.Texture(picture())
        self.host = HOSTS[via](self.stage)
        # Every frame then lands mid-step, and pays for interpolation.
        self.stage.advance(DT / 2)
        self.driver = self.host.renderer.ctx.info["GL_RENDERER"]

    def load(self, scene: str, data: Data) -> None:
        for child in list(self.stage.children):
            child.remove()
        super().load(scene, data)
        if self._update:
            self.stage.on_update(self._update)

    def advance(self, dt: float) -> None:
        self.stage.advance(dt)

    def draw(self) -> None:
        self.host.draw()

    def finish(self) -> None:
        self.host.renderer.finish()

    def read(self) -> Pixels:
        return self.host.read()

    def still(self, data: Data) -> None:
        _sprites(self.stage, self.texture, data)

    def batch(self, data: Data, interpolate: bool = True) -> Update:
        batch = self.stage.add(ge.SpriteBatch(self.texture, data.size, interpolate=interpolate))
        batch.positions[:] = data.positions
        steps = data.steps()

        def update(dt: float) -> None:
            batch.positions += next(steps)

        return update

    def batch_uninterpolated(self, data: Data) -> Update:
        return self.batch(data, interpolate=False)

    def clips(self, data: Data) -> None:
        atlas = ge.Atlas.grid(strip(), SIDE, SIDE)
        animation = ge.Animation(list(atlas.frames.values()), fps=FPS)
        for (x, y), speed, frame in zip(
            pairs(data.positions), data.speeds.tolist(), data.start_frames.tolist(), strict=True
        ):
            self.stage.add(ge.MovieClip(animation, x=x, y=y, speed=speed)).goto_and_play(frame)

    def objects(self, data: Data) -> Update:
        return _mover(_sprites(self.stage, self.texture, data), data.step_lists())

    def objects_xy(self, data: Data) -> Update:
        sprites, steps = _sprites(self.stage, self.texture, data), data.step_lists()

        def update(dt: float) -> None:
            for sprite, (dx, dy) in zip(sprites, next(steps), strict=True):
                sprite.x += dx
                sprite.y += dy

        return update

    def churn(self, data: Data) -> Update:
        stage, texture = self.stage, self.texture
        live, replacements = _sprites(stage, texture, data), data.replacement_lists()

        def update(dt: float) -> None:
            for index, (x, y) in next(replacements):
                live[index].remove()
                live[index] = stage.add(ge.Sprite(texture, x=x, y=y))

        return update

    def ysort(self, data: Data) -> Update:
        layer = self.stage.add(ge.Container(sort="y"))
        return _mover(_sprites(layer, self.texture, data), data.step_lists())

"""glengine, with default settings and the public API only."""

from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

import numpy as np

import glengine as ge
from bench import drawings, maps
from bench.data import (
    BACKDROP,
    DT,
    FEW_PARTICLES,
    FILM_FRAMES,
    FILM_SIZE,
    FPS,
    GLIDE,
    GLOW_SIGMA,
    HEIGHT,
    LIFE,
    MASK_OFFSET,
    NARROW,
    SIDE,
    SNAPSHOT_SIZE,
    SNAPSHOTS,
    TOP_SPEED,
    WIDE,
    WIDTH,
    Data,
    Pixels,
    pairs,
    picture,
    strip,
)
from bench.drawings import LOOKS, PITCH, TILE
from bench.engines.atlas_files import decode_and_parse, write_atlas
from bench.engines.base import (
    SpriteEngine,
    Update,
    as_pixels,
    change_scores,
    keep_score,
    move_by_position,
    move_by_xy,
    probing,
)
from bench.engines.glengine_painters import paint_marks, paint_paths, paint_tile
from bench.engines.loading import large_picture
from bench.engines.with_moderngl import headless_target


def _repeat(read: Callable[[Path], None], path: Path) -> Update:
    return lambda dt: read(path)


def _read_atlas(path: Path) -> None:
    ge.Sprite(ge.load_atlas(path).frames["clip0_0000.png"])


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


class GuardOnly(Attached):
    def draw(self) -> None:
        with self.renderer.current():
            pass


class Windowed(Offscreen):
    def open(self) -> ge.Renderer:
        self.window = ge.Window(self.stage, vsync=False, max_fps=0)
        return self.window.renderer

    def draw(self) -> None:
        self.window.draw()


HOSTS = {"offscreen": Offscreen, "attach": Attached, "window": Windowed}


def _sprites(parent: ge.Container, texture: ge.Texture, data: Data) -> list[ge.Sprite]:
    return [parent.add(ge.Sprite(texture, x=x, y=y)) for x, y in pairs(data.positions)]


class Runner(SpriteEngine):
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

    def sprites(self, data: Data, parent: ge.Container | None = None) -> list[ge.Sprite]:
        return _sprites(parent or self.stage, self.texture, data)

    def frames(self) -> list[ge.Texture]:
        return list(ge.Atlas.grid(strip(), SIDE, SIDE).frames.values())

    def still(self, data: Data) -> None:
        _sprites(self.stage, self.texture, data)

    def state_guard(self, data: Data) -> None:
        self.host.renderer.close()
        self.host = GuardOnly(self.stage)

    def attached(self, data: Data) -> None:
        self.host.renderer.close()
        self.host = Attached(self.stage)
        self.still(data)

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
        return move_by_position(_sprites(self.stage, self.texture, data), data)

    def objects_xy(self, data: Data) -> Update:
        return move_by_xy(_sprites(self.stage, self.texture, data), data)

    def flappy(self, data: Data) -> Update:
        move = self.objects(data)
        score = ge.Text("0", x=WIDTH / 2, y=HEIGHT / 2, font_size=drawings.LETTER_SIZE)
        return keep_score(move, self.stage.add(score))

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
        return move_by_position(_sprites(layer, self.texture, data), data)

    def tweens(self, data: Data) -> None:
        sprites = _sprites(self.stage, self.texture, data)
        ends = pairs(data.positions + GLIDE)
        for sprite, end, seconds in zip(sprites, ends, data.speeds.tolist(), strict=True):
            sprite.tween(seconds, "in_out_quad", position=end, yoyo=True, repeat=True)

    def load_picture(self, data: Data) -> None:
        self.still(Data(1))
        self.loading = True
        loader = ge.Loader(self.stage, {"picture": large_picture(data.size)})
        loader.on("item", lambda name, texture: self.stage.add(ge.Sprite(texture)))
        loader.on("complete", lambda: setattr(self, "loading", False))

    def read_xml(self, data: Data) -> Update:
        return _repeat(_read_atlas, write_atlas(data.size, ".xml"))

    def read_xml_floor(self, data: Data) -> Update:
        return _repeat(decode_and_parse, write_atlas(data.size, ".xml"))

    def read_json(self, data: Data) -> Update:
        return _repeat(_read_atlas, write_atlas(data.size, ".json"))

    def read_json_floor(self, data: Data) -> Update:
        return _repeat(decode_and_parse, write_atlas(data.size, ".json"))

    def tile_map(self, data: Data) -> Update:
        camera, centres = self.stage.add(ge.Camera()), maps.centres(data)
        camera.add(ge.TileMap(ge.Atlas.grid(strip(), SIDE, SIDE), maps.cells(data)))

        def update(dt: float) -> None:
            camera.position = next(centres)

        return update

    def hit_test(self, data: Data) -> Update:
        self.still(data)
        return probing(self.stage.hit_test, data)

    def hit_test_moving(self, data: Data) -> Update:
        return probing(self.stage.hit_test, data, self.objects(data))

    def hit_test_batch(self, data: Data) -> Update:
        return probing(self.stage.hit_test_item, data, self.batch(data))

    def cached(self, data: Data) -> None:
        _sprites(self.stage.add(ge.Container(cache=True)), self.texture, data)

    def _emitter(self, count: int, x: float, y: float) -> None:
        motion = {"rate": count / LIFE, "life": LIFE, "speed": (0, TOP_SPEED), "prewarm": LIFE}
        self.stage.add(
            ge.Emitter(self.texture, x=x, y=y, alpha_over_life=[1], seed=int(x), **motion)
        )

    def particles(self, data: Data) -> None:
        self._emitter(data.size, WIDTH / 2, HEIGHT / 2)

    def emitters(self, data: Data) -> None:
        for x, y in pairs(data.positions):
            self._emitter(FEW_PARTICLES, x, y)

    def _blended(self, data: Data, *modes: str) -> list[ge.Sprite]:
        self.stage.background = BACKDROP
        sprites = _sprites(self.stage, self.texture, data)
        for sprite, mode in zip(sprites, cycle(modes)):
            sprite.blend = mode
        return sprites

    def multiply(self, data: Data) -> Update:
        return move_by_position(self._blended(data, "multiply"), data)

    def overlay(self, data: Data) -> Update:
        return move_by_position(self._blended(data, "overlay"), data)

    def normal_add(self, data: Data) -> None:
        self._blended(data, "normal", "add")

    def filtered(self, data: Data) -> Update:
        # Every engine filters afresh in each frame, as it must if the pictures are animated.
        sprites = _sprites(self.stage, self.texture, data)
        for sprite in sprites:
            sprite.filters = [ge.Glow("aqua", GLOW_SIGMA, strength=1)]
        return move_by_position(sprites, data)

    def flash(self, data: Data) -> Update:
        sprites = _sprites(self.stage, self.texture, data)
        flashes = [ge.ColorMatrix() for _ in sprites]
        for sprite, flash in zip(sprites, flashes, strict=True):
            sprite.filters = [flash]
        move, amounts = move_by_position(sprites, data), data.flashes()

        def update(dt: float) -> None:
            move(dt)
            for flash, amount in zip(flashes, next(amounts), strict=True):
                flash.flash = amount

        return update

    def masked(self, data: Data) -> Update:
        sprites = _sprites(self.stage, self.texture, data)
        for sprite in sprites:
            sprite.mask = ge.Sprite(self.texture, x=MASK_OFFSET)
        return move_by_position(sprites, data)

    def blur_narrow(self, data: Data, sigma: float = NARROW) -> Update:
        self.stage.filters = [ge.Blur(sigma)]
        return self.objects(data)

    def blur_wide(self, data: Data) -> Update:
        return self.blur_narrow(data, WIDE)

    def _labels(self, data: Data) -> list[ge.Text]:
        return [
            self.stage.add(ge.Text(text, x=x, y=y, font_size=drawings.LABEL_SIZE))
            for text, (x, y) in zip(next(drawings.scores(data)), drawings.places(data), strict=True)
        ]

    def labels_still(self, data: Data) -> None:
        self._labels(data)

    def labels(self, data: Data) -> Update:
        return change_scores(self._labels(data), data)

    def _canvas(self, width: int, height: int) -> ge.Canvas:
        canvas = ge.Canvas(width, height, pivot=0)
        self.stage.add(ge.Sprite(canvas))
        return canvas

    def _letters(self, data: Data) -> None:
        for x, y, _, letter in drawings.board(data):
            self.stage.add(ge.Text(letter, x=x, y=y, font_size=drawings.LETTER_SIZE, anchor=0.5))

    def board_baked(self, data: Data) -> None:
        pictures = {look: ge.Canvas(PITCH, PITCH) for look in LOOKS}
        for look, canvas in pictures.items():
            paint_tile(canvas, look, PITCH / 2, PITCH / 2, PITCH)
        for x, y, look, _ in drawings.board(data):
            self.stage.add(ge.Sprite(pictures[look], x=x, y=y))
        self._letters(data)

    def board_redrawn(self, data: Data) -> Update:
        # One canvas is one bake, which is the quickest way to redraw them all.
        canvas, tiles = self._canvas(HEIGHT, HEIGHT), drawings.board(data)
        self._letters(data)

        def update(dt: float) -> None:
            canvas.reset()
            for x, y, look, _ in tiles:
                paint_tile(canvas, look, x, y, PITCH)

        return update

    def snapshots(self, data: Data) -> Iterator[object]:
        stage = ge.Stage(*SNAPSHOT_SIZE, background="#000")
        sprites = [stage.add(ge.Sprite(self.texture, x=12 * i, y=12 * i)) for i in range(data.size)]
        for number in range(SNAPSHOTS):
            sprites[0].x = number % 100
            yield ge.snapshot(stage)

    def film(self, data: Data) -> Iterator[object]:
        self.stage = ge.Stage(*FILM_SIZE, background="#000")
        self.stage.on_update(self.batch(data))
        out = np.empty((*FILM_SIZE[::-1], 4), np.uint8)
        return ge.frames(self.stage, FILM_FRAMES * DT, 1 / DT, out=out)

    def tile_bake(self, data: Data) -> Update:
        canvas = self._canvas(TILE, TILE)

        def update(dt: float) -> None:
            canvas.reset()
            paint_tile(canvas, LOOKS[1], TILE / 2, TILE / 2, TILE)

        return update

    def immediate(self, data: Data) -> Update:
        canvas, frames = self._canvas(WIDTH, HEIGHT), drawings.marks(data)
        return lambda dt: paint_marks(canvas, next(frames), self.texture)

    def paths(self, data: Data) -> Update:
        canvas, frames = self._canvas(WIDTH, HEIGHT), drawings.marks(data)
        return lambda dt: paint_paths(canvas, next(frames))

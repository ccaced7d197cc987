"""raylib, through its raw cffi binding, which is quicker than `pyray`.

Its structures are made once, or are views of numpy arrays, as converting a tuple costs more than
the call. It could instance a mesh with a shader of one's own, but that is what bare moderngl shows.
"""

import os
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import raylib as rl
from raylib import ffi

from bench.data import FONT_FILE, HEIGHT, SIDE, WIDTH, Pixels, Points
from bench.engines.base import as_pixels
from bench.engines.immediate import ImmediateEngine, opengl, opengl_driver, run_all

LINE_HEIGHT = 1.362  # The font's, in ems. raylib sizes a font by this.


def struct(kind: str, *fields: object) -> Any:
    return ffi.new(f"{kind} *", fields)[0]


def structs(kind: str, rows: Any, dtype: type = np.float32) -> Any:
    """An array of them, in the memory of `rows` if that is of the right type."""
    return ffi.from_buffer(f"{kind}[]", np.ascontiguousarray(rows, dtype))


def font(size: int) -> Any:
    return rl.LoadFontEx(FONT_FILE.encode(), round(size * LINE_HEIGHT), ffi.NULL, 0)


WHITE = struct("Color", *rl.WHITE)
WHOLE, MIDDLE = struct("Rectangle", 0, 0, SIDE, SIDE), struct("Vector2", SIDE / 2, SIDE / 2)


class Runner(ImmediateEngine):
    packages = ("raylib", "numpy")

    def __init__(self, via: str) -> None:
        super().__init__(via)
        if "GALLIUM_NOOP" in os.environ:
            os.environ["GALLIUM_THREAD"] = "0"  # As for pyglet, and for the same reason.
        rl.SetTraceLogLevel(rl.LOG_ERROR)
        rl.SetConfigFlags(0 if self.windowed else rl.FLAG_WINDOW_HIDDEN)
        rl.InitWindow(WIDTH, HEIGHT, b"bench")
        self.target = rl.LoadRenderTexture(WIDTH, HEIGHT)
        self.driver = opengl_driver()
        self._arrays: list[Any] = []
        self.load_pictures()

    def clear(self) -> None:
        if self.windowed:
            rl.BeginDrawing()
        else:
            rl.BeginTextureMode(self.target)
        rl.ClearBackground((*self.background, 255))

    def draw(self) -> None:
        if self.windowed:
            rl.EndDrawing()
        else:
            rl.EndTextureMode()
            opengl().glFlush()

    def finish(self) -> None:
        opengl().glFinish()

    def read(self) -> Pixels:
        shown = self.target.texture
        image = rl.LoadImageFromScreen() if self.windowed else rl.LoadImageFromTexture(shown)
        pixels = as_pixels(bytes(ffi.buffer(image.data, WIDTH * HEIGHT * 4)))
        rl.UnloadImage(image)
        return pixels if self.windowed else pixels[::-1]

    def picture(self, pixels: Pixels) -> Any:
        raw, (height, width, _) = structs("Color", pixels, np.uint8), pixels.shape
        image = raw, width, height, 1, rl.PIXELFORMAT_UNCOMPRESSED_R8G8B8A8
        texture = rl.LoadTextureFromImage(struct("Image", *image))
        rl.SetTextureFilter(texture, rl.TEXTURE_FILTER_BILINEAR)
        return texture

    def place(self, x: float, y: float) -> Any:
        return ffi.new("Vector2 *", (x, y))[0]

    def part(self, left: int) -> Any:
        return struct("Rectangle", left, 0, SIDE, SIDE)

    def places(self, corners: Points) -> list[Any]:
        # An item does not keep its array alive.
        self._arrays.append(structs("Vector2", corners))
        return list(self._arrays[-1])

    def move(self, places: Sequence[Any], steps: Iterable[tuple[float, float]]) -> None:
        for place, (dx, dy) in zip(places, steps, strict=False):
            place.x += dx
            place.y += dy

    def stamp(self, places: Iterable[Any], pictures: Iterable[Any] | None = None) -> None:
        run_all(map(rl.DrawTextureV, pictures or repeat(self.pictures[0]), places, repeat(WHITE)))

    def stamp_array(self, corners: Points, pictures: Iterable[Any] | None = None) -> None:
        self.stamp(structs("Vector2", corners), pictures)

    def stamp_parts(self, sheet: Any, parts: Iterable[Any], places: Iterable[Any]) -> None:
        run_all(map(rl.DrawTextureRec, repeat(sheet), parts, places, repeat(WHITE)))

    def stamp_turned(self, centres: Points, angles: Any) -> None:
        boxes = structs("Rectangle", np.hstack([centres, np.full_like(centres, SIDE)]))
        picture = repeat(self.pictures[0]), repeat(WHOLE)
        turn = repeat(MIDDLE), angles.tolist()
        run_all(map(rl.DrawTexturePro, *picture, boxes, *turn, repeat(WHITE)))

    def blit(self, picture: Any, x: float, y: float) -> None:
        rl.DrawTexture(picture, int(x), int(y), WHITE)

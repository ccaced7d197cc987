import raylib as rl

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_raylib import WHITE, Runner, struct
from bench.scenes.canvas import RECT, marks


def rects_and_images(engine: Runner, data: Data) -> Update:
    frames, disc, ink = marks(data), engine.pictures[0], struct("Color", 0, 0, 0, 255)

    def update(dt: float) -> None:
        placed = next(frames)
        for x, y, (ink.r, ink.g, ink.b) in placed:
            rl.DrawRectangle(x, y, RECT, RECT, ink)
        for x, y, _ in placed:
            rl.DrawTexture(disc, x, y, WHITE)

    return update

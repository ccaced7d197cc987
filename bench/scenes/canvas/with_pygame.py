from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_pygame import Runner
from bench.scenes.canvas import RECT, marks


def rects_and_images(engine: Runner, data: Data) -> Update:
    frames, screen, disc = marks(data), engine.screen, engine.pictures[0]

    def update(dt: float) -> None:
        placed = next(frames)
        for x, y, color in placed:
            screen.fill(color, (x, y, RECT, RECT))
        screen.fblits([(disc, (x, y)) for x, y, _ in placed])

    return update

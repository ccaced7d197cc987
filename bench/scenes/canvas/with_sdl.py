import pygame

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_sdl import Runner
from bench.scenes.canvas import RECT, marks


def rects_and_images(engine: Runner, data: Data) -> Update:
    frames, renderer, draw = marks(data), engine.renderer, engine.pictures[0].draw
    square, place = pygame.Rect(0, 0, RECT, RECT), engine.place(0, 0)

    def update(dt: float) -> None:
        placed = next(frames)
        for square.x, square.y, renderer.draw_color in placed:
            renderer.fill_rect(square)
        for place.x, place.y, _ in placed:
            draw(None, place)

    return update

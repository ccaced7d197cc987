"""What pygame-ce's two ways of drawing have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np
import pygame

from bench.data import FONT_FILE, SIDE, Pixels, Points, pairs
from bench.engines.immediate import ImmediateEngine


def surface_of(pixels: Pixels) -> pygame.Surface:
    """It shares the array's memory."""
    return pygame.image.frombuffer(np.ascontiguousarray(pixels), pixels.shape[1::-1], "RGBA")


def font(size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(FONT_FILE, size)


class PygameEngine(ImmediateEngine):
    packages = ("pygame-ce", "numpy")

    def picture(self, pixels: Pixels) -> object:
        return self.adopt(surface_of(pixels))

    @abstractmethod
    def adopt(self, surface: pygame.Surface) -> object:
        """A picture, from a surface."""

    def blit_once(self, surface: pygame.Surface, x: float, y: float) -> None:
        self.blit(self.adopt(surface), x, y)

    def place(self, x: float, y: float) -> pygame.FRect:
        return pygame.FRect(x, y, SIDE, SIDE)

    def part(self, left: int) -> pygame.Rect:
        return pygame.Rect(left, 0, SIDE, SIDE)

    def places(self, corners: Points) -> list[pygame.FRect]:
        return [pygame.FRect(x, y, SIDE, SIDE) for x, y in pairs(corners)]

    def move(self, places: Sequence[pygame.FRect], steps: Iterable[tuple[float, float]]) -> None:
        for place, step in zip(places, steps, strict=False):
            place.move_ip(step)

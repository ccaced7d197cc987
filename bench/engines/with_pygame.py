"""pygame-ce's surfaces. The CPU fills every pixel, and a sprite lands on whole pixels."""

import os
from collections.abc import Iterable
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
import pygame

from bench.data import HEIGHT, WIDTH, Pixels, Points, pairs
from bench.engines.base import as_pixels
from bench.engines.pygame_family import PygameEngine, surface_of

Pictures = Iterable[pygame.Surface] | None


class Runner(PygameEngine):
    driver = "pygame-ce's CPU blitter"

    def __init__(self, via: str) -> None:
        super().__init__(via)
        os.environ["SDL_VIDEODRIVER"] = "x11" if self.windowed else "dummy"
        self.screen = pygame.display.set_mode((WIDTH, HEIGHT))
        self.load_pictures()

    def clear(self) -> None:
        self.screen.fill(self.background)

    def draw(self) -> None:
        if self.windowed:
            pygame.display.flip()

    def finish(self) -> None:
        pass

    def read(self) -> Pixels:
        return as_pixels(pygame.image.tobytes(self.screen, "RGBA"))

    def picture(self, pixels: Pixels) -> pygame.Surface:
        surface = surface_of(pixels)
        return surface.convert() if pixels[..., 3].min() == 255 else self.adopt(surface)

    def adopt(self, surface: pygame.Surface) -> pygame.Surface:
        return surface.convert_alpha()

    def stamp(self, places: Iterable[Any], pictures: Pictures = None) -> None:
        self.screen.fblits(zip(pictures or repeat(self.pictures[0]), places, strict=False))

    def stamp_array(self, corners: Points, pictures: Pictures = None) -> None:
        self.stamp(pairs(corners.astype(int)), pictures)

    def stamp_parts(
        self, sheet: pygame.Surface, parts: Iterable[Any], places: Iterable[Any]
    ) -> None:
        self.screen.blits(zip(repeat(sheet), places, parts), doreturn=False)

    @cached_property
    def _turned(self) -> tuple[Any, Points]:
        """The picture at each whole degree, and half the size of each."""
        pictures = np.empty(360, object)
        pictures[:] = [pygame.transform.rotozoom(self.pictures[0], -n, 1) for n in range(360)]
        return pictures, np.array([each.size for each in pictures], np.float32) / 2

    def stamp_turned(self, centres: Points, angles: Any) -> None:
        (pictures, halves), degrees = self._turned, np.rint(angles).astype(int) % 360
        self.stamp_array(centres - halves[degrees], pictures[degrees].tolist())

    def blit(self, picture: pygame.Surface, x: float, y: float) -> None:
        self.screen.blit(picture, (x, y))

    blit_once = blit

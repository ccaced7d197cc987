"""pygame-ce's `Renderer`, which is SDL's, on OpenGL. Its documents call it experimental."""

import os
from collections.abc import Iterable
from itertools import repeat
from typing import Any

import pygame
from pygame._sdl2.video import Renderer, Texture

from bench.data import HEIGHT, SIDE, WIDTH, Pixels, Points, pairs
from bench.engines.base import as_pixels
from bench.engines.immediate import opengl, opengl_driver, run_all
from bench.engines.pygame_family import PygameEngine

Pictures = Iterable[Texture] | None


class Runner(PygameEngine):
    def __init__(self, via: str) -> None:
        super().__init__(via)
        os.environ.update(SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="opengl")
        # Naming a driver would turn batching off. The other engines smooth their pictures too.
        os.environ.update(SDL_RENDER_BATCHING="1", SDL_RENDER_SCALE_QUALITY="linear")
        pygame.display.init()
        self.window = pygame.Window(size=(WIDTH, HEIGHT), hidden=not self.windowed)
        self.renderer = Renderer(self.window, vsync=False, target_texture=True)
        self.target = Texture(self.renderer, (WIDTH, HEIGHT), target=True)
        self.driver = opengl_driver()
        self.load_pictures()

    def clear(self) -> None:
        if not self.windowed:
            self.renderer.target = self.target
        self.renderer.draw_color = self.background
        self.renderer.clear()

    def draw(self) -> None:
        if self.windowed:
            self.renderer.present()
        else:
            self.renderer.target = None  # A change of target sends what SDL has queued.
            opengl().glFlush()

    def finish(self) -> None:
        opengl().glFinish()

    def read(self) -> Pixels:
        if not self.windowed:
            self.renderer.target = self.target
        return as_pixels(pygame.image.tobytes(self.renderer.to_surface(), "RGBA"))

    def adopt(self, surface: pygame.Surface) -> Texture:
        return Texture.from_surface(self.renderer, surface)

    def stamp(self, places: Iterable[pygame.FRect], pictures: Pictures = None) -> None:
        if pictures:
            run_all(map(Texture.draw, pictures, repeat(None), places))
        else:
            run_all(map(self.pictures[0].draw, repeat(None), places))

    def stamp_array(self, corners: Points, pictures: Pictures = None) -> None:
        # Moving one rectangle is quicker than having a tuple turned into a new one.
        place, draw = self.place(0, 0), self.pictures[0].draw
        if pictures:
            for picture, place.topleft in zip(pictures, pairs(corners), strict=False):
                picture.draw(None, place)
        else:
            for place.topleft in pairs(corners):
                draw(None, place)

    def stamp_parts(self, sheet: Texture, parts: Iterable[Any], places: Iterable[Any]) -> None:
        run_all(map(sheet.draw, parts, places))

    def stamp_turned(self, centres: Points, angles: Any) -> None:
        place, draw = self.place(0, 0), self.pictures[0].draw
        for place.topleft, angle in zip(pairs(centres - SIDE / 2), angles.tolist(), strict=True):
            draw(None, place, angle)

    def blit(self, picture: Texture, x: float, y: float) -> None:
        picture.draw(None, (x, y))

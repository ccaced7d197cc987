"""Arcade, by the quickest route found through its documented API."""

from bench.engines.pyglet_family import PygletEngine

# isort: split
from typing import Any

import arcade
from PIL import Image

from bench.data import FRAMES, HEIGHT, WIDTH, Data, Pixels, Points, pairs, picture

Sprites = list[arcade.BasicSprite]


class Runner(PygletEngine):
    packages = ("arcade", "pyglet", "numpy")

    def __init__(self, via: str) -> None:
        super().__init__(via)
        # The default of 4 samples a pixel is work that the others do not do.
        self.window = arcade.Window(WIDTH, HEIGHT, antialiasing=False)
        self.textures = [self.texture(picture(frame)) for frame in range(FRAMES)]

    def texture(self, pixels: Pixels, name: str | None = None) -> arcade.Texture:
        box = arcade.hitbox.algo_bounding_box
        return arcade.Texture(Image.fromarray(pixels[::-1]), hit_box_algorithm=box, hash=name)

    def show(self, sprites: Sprites, **options: Any) -> Sprites:
        self.drawn = arcade.SpriteList(capacity=len(sprites) + 1, **options)
        self.drawn.extend(sprites)
        return sprites

    def sprites_at(self, places: Points, kind: type = arcade.BasicSprite) -> Sprites:
        # BasicSprite cannot rotate, but is smaller than Sprite and quicker to make.
        texture = self.textures[0]
        return [kind(texture, 1.0, x, y) for x, y in pairs(places)]

    def sprites(self, data: Data, kind: type = arcade.BasicSprite) -> Sprites:
        return self.show(self.sprites_at(data.positions, kind))

    def label(self, text: str, x: int, y: int, **options: Any) -> arcade.Text:
        # Text objects are kept, as draw_text() is documented to be far slower.
        return arcade.Text(text, x, y, **options)

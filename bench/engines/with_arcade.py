"""Arcade, by the quickest route found through its documented API."""

from bench.engines.headless_pyglet import PygletEngine

# isort: split
import cmath
import itertools
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import arcade
import numpy as np
import pyglet
from arcade.particles import EmitInterval, Emitter, LifetimeParticle
from PIL import Image

from bench import drawings, maps
from bench.data import (
    BACKDROP,
    DT,
    FEW_PARTICLES,
    FRAMES,
    GLIDE,
    HEIGHT,
    LIFE,
    SIDE,
    SNAPSHOT_SIZE,
    SNAPSHOTS,
    TOP_SPEED,
    WIDTH,
    Data,
    pairs,
    picture,
)
from bench.drawings import RECT
from bench.engines.base import Update, keep_score, move_by_position, probing
from bench.engines.loading import large_picture


class _Stream(EmitInterval):
    """Fills an emitter in its first update, where running it until it is full takes minutes."""

    def __init__(self, count: int) -> None:
        super().__init__(LIFE / count)
        self.ages = [LIFE * index / count for index in range(count)]

    def how_many(self, delta_time: float, current_particle_count: int) -> int:
        return len(self.ages) or super().how_many(delta_time, current_particle_count)


class _Emitters(list[Emitter]):
    def update(self, dt: float) -> None:
        for emitter in self:
            emitter.update(dt)

    def draw(self) -> None:
        for emitter in self:
            emitter.draw()


def _premultiplied(covers: bool = True) -> arcade.Texture:
    """One that covers nothing is added. Its alpha is 1, as Arcade discards a pixel of 0."""
    pixels = picture()[::-1].copy()
    pixels[..., :3] = (pixels[..., :3] * (pixels[..., 3:] / 255)).round()
    if not covers:
        pixels[..., 3] = pixels[..., 3] > 0
    return arcade.Texture(
        Image.fromarray(pixels), hit_box_algorithm=arcade.hitbox.algo_bounding_box
    )


class Runner(PygletEngine):
    packages = ("arcade", "pyglet", "numpy")

    def __init__(self) -> None:
        # The default of 4 samples a pixel is work that the others do not do.
        super().__init__(arcade.Window(WIDTH, HEIGHT, antialiasing=False))
        self.textures = [
            arcade.Texture(
                Image.fromarray(picture(frame)[::-1]),
                hit_box_algorithm=arcade.hitbox.algo_bounding_box,
            )
            for frame in range(FRAMES)
        ]

    def texture(self, pixels, name=None):
        box = arcade.hitbox.algo_bounding_box
        return arcade.Texture(Image.fromarray(pixels[::-1]), hit_box_algorithm=box, hash=name)

    def show(self, sprites):
        self.drawn = arcade.SpriteList(capacity=len(sprites) + 1)
        self.drawn.extend(sprites)
        return sprites

    def sprites(self, data: Data, kind=arcade.BasicSprite) -> list[arcade.BasicSprite]:
        # BasicSprite cannot rotate, but is smaller than Sprite and quicker to make.
        texture = self.textures[0]
        return self.show([kind(texture, 1.0, x, y) for x, y in pairs(data.positions)])

    def still(self, data: Data) -> None:
        self.sprites(data)

    def snapshots(self, data: Data) -> Iterator[object]:
        # get_image() would turn each picture over; these are drawn upside down already.
        ctx, sprites = self.window.ctx, arcade.SpriteList()
        target = ctx.framebuffer(color_attachments=[ctx.texture(SNAPSHOT_SIZE)])
        for index in range(data.size):
            sprites.append(arcade.BasicSprite(self.textures[0], 1.0, 12 * index, 12 * index))
        arcade.Camera2D(render_target=target).use()
        for number in range(SNAPSHOTS):
            sprites[0].center_x = number % 100
            target.clear(color=(0, 0, 0, 255))
            sprites.draw()
            yield Image.frombuffer("RGBA", SNAPSHOT_SIZE, target.read(components=4))

    def load_picture(self, data: Data) -> Update:
        # It has no loader, so a thread does all but the upload.
        self.still(Data(1))
        self.loading, box = True, arcade.hitbox.algo_bounding_box
        texture = ThreadPoolExecutor().submit(
            arcade.load_texture, large_picture(data.size), hit_box_algorithm=box, hash="large"
        )

        def update(dt: float) -> None:
            if texture.done():
                self.drawn.append(arcade.BasicSprite(texture.result()))
                self.loading = False

        return update

    def batch(self, data: Data) -> Update:
        sprites, positions, steps = self.sprites(data), data.positions.copy(), data.steps()

        def update(dt: float) -> None:
            positions[:] += next(steps)
            for sprite, position in zip(sprites, pairs(positions), strict=True):
                sprite.position = position

        return update

    def tweens(self, data: Data) -> Update:
        # Arcade has nothing that runs tweens, so numpy works them out.
        sprites, steps = self.sprites(data), itertools.count(1)

        def update(dt: float) -> None:
            t = 1 - abs(next(steps) * dt / data.speeds % 2 - 1)
            eased = np.where(t < 0.5, 2 * t * t, 1 - 2 * (1 - t) ** 2)
            positions = data.positions + GLIDE * eased[:, None]
            for sprite, position in zip(sprites, pairs(positions), strict=True):
                sprite.position = position

        return update

    def clips(self, data: Data) -> Update:
        # TextureAnimationSprite runs Python for every clip; this, only for those that change.
        sprites, textures, changes = self.sprites(data), self.textures, data.clip_changes()
        for sprite, frame in zip(sprites, data.start_frames.tolist(), strict=True):
            sprite.texture = textures[frame]

        def update(dt: float) -> None:
            for index, frame in next(changes):
                sprites[index].texture = textures[frame]

        return update

    def objects(self, data: Data) -> Update:
        return move_by_position(self.sprites(data), data)

    def objects_xy(self, data: Data) -> Update:
        sprites, steps = self.sprites(data), data.step_lists()

        def update(dt: float) -> None:
            for sprite, (dx, dy) in zip(sprites, next(steps), strict=True):
                sprite.center_x += dx
                sprite.center_y += dy

        return update

    def flappy(self, data: Data) -> Update:
        # The score comes out upside down, as glyphs cannot be flipped like the pictures.
        move, sprites, batch = self.objects(data), self.drawn, pyglet.graphics.Batch()
        pyglet.font.add_file(drawings.FONT_FILE)
        font = {"font_name": drawings.FONT_FAMILY, "font_size": drawings.LETTER_SIZE * 72 / 96}
        score = self.label("0", WIDTH // 2, HEIGHT // 2, batch=batch, **font)

        def draw() -> None:
            sprites.draw()
            batch.draw()

        self.drawn = SimpleNamespace(draw=draw)
        return keep_score(move, score)

    def churn(self, data: Data) -> Update:
        live, replacements = self.sprites(data), data.replacement_lists()
        sprites, texture = self.drawn, self.textures[0]

        def update(dt: float) -> None:
            for index, (x, y) in next(replacements):
                sprites.remove(live[index])
                live[index] = sprite = arcade.BasicSprite(texture, 1.0, x, y)
                sprites.append(sprite)

        return update

    def churn_sweep(self, data: Data) -> Update:
        # remove() searches the list each time; one search and pop() by index is far quicker.
        live, replacements = self.sprites(data), data.replacement_lists()
        sprites, texture = self.drawn, self.textures[0]

        def update(dt: float) -> None:
            gone = set()
            for index, (x, y) in next(replacements):
                gone.add(live[index])
                live[index] = sprite = arcade.BasicSprite(texture, 1.0, x, y)
                sprites.append(sprite)
            for index in reversed([i for i, sprite in enumerate(sprites) if sprite in gone]):
                sprites.pop(index)

        return update

    def ysort(self, data: Data) -> Update:
        # A depth test needs no sort, but draws soft edges wrongly.
        move, key = move_by_position(self.sprites(data), data), attrgetter("center_y")

        def update(dt: float) -> None:
            move(dt)
            self.drawn.sort(key=key)

        return update

    def _emitter(self, count: int, x: float, y: float) -> Emitter:
        # LifetimeParticle is the cheapest that dies. It does not fade, so no engine's does.
        stream, texture, uniform = _Stream(count), self.textures[0], random.Random(x).uniform

        def particle(emitter: Emitter) -> LifetimeParticle:
            age = stream.ages.pop() if stream.ages else 0
            velocity = cmath.rect(uniform(0, TOP_SPEED), uniform(0, cmath.tau))
            step, place = velocity * DT, velocity * age
            return LifetimeParticle(
                texture, (step.real, step.imag), LIFE - age, (place.real, place.imag)
            )

        emitter = Emitter((x, y), stream, particle)
        emitter.update(0)
        return emitter

    def particles(self, data: Data) -> Update:
        self.drawn = self._emitter(data.size, WIDTH / 2, HEIGHT / 2)
        return self.drawn.update

    def emitters(self, data: Data) -> Update:
        self.drawn = _Emitters(self._emitter(FEW_PARTICLES, x, y) for x, y in pairs(data.positions))
        return self.drawn.update

    def tile_map(self, data: Data) -> Update:
        # Its own TileMap draws every tile, so these are lists of 16x16, made as they come in view.
        cells, centres, camera = maps.cells(data), maps.centres(data), arcade.Camera2D()
        count, span = 16, 16 * SIDE

        @cache
        def chunk(across: int, down: int) -> arcade.SpriteList:
            sprites = arcade.SpriteList(capacity=count**2)
            part = cells[down * count :, across * count :][:count, :count]
            for (row, column), number in np.ndenumerate(part):
                x, y = across * span + (column + 0.5) * SIDE, down * span + (row + 0.5) * SIDE
                sprites.append(arcade.BasicSprite(self.textures[number], 1.0, x, y))
            return sprites

        def draw() -> None:
            camera.use()
            x, y = map(int, camera.position)
            for down in range((y - HEIGHT // 2) // span, (y + HEIGHT // 2) // span + 1):
                for across in range((x - WIDTH // 2) // span, (x + WIDTH // 2) // span + 1):
                    chunk(across, down).draw()

        def update(dt: float) -> None:
            camera.position = next(centres)

        self.drawn = SimpleNamespace(draw=draw)
        return update

    def hit_test(self, data: Data) -> Update:
        self.sprites(data)
        return probing(self._hit_test(), data)

    def hit_test_moving(self, data: Data) -> Update:
        move = self.objects(data)
        return probing(self._hit_test(), data, move)

    def _hit_test(self) -> Callable[[float, float], object]:
        self.drawn.enable_spatial_hashing(SIDE)
        return lambda x, y: arcade.get_sprites_at_point((x, y), self.drawn)

    def _blended(
        self, data: Data, source_factor: int, *textures: arcade.Texture
    ) -> list[arcade.BasicSprite]:
        self.window.background_color = BACKDROP
        sprites, factors = self.sprites(data), (source_factor, arcade.gl.ONE_MINUS_SRC_ALPHA)
        for sprite, texture in zip(sprites, itertools.cycle(textures)):
            sprite.texture = texture
        self.drawn = SimpleNamespace(draw=partial(self.drawn.draw, blend_function=factors))
        return sprites

    def multiply(self, data: Data) -> Update:
        # Fixed-function multiply is right on this opaque backdrop, and wrong on any other: where
        # the backdrop is clear, the sprite vanishes.
        return move_by_position(self._blended(data, arcade.gl.DST_COLOR, _premultiplied()), data)

    def normal_add(self, data: Data) -> None:
        # A list has one blend function, so the plain way is a draw call for each sprite. A second
        # picture keeps it to one, but that too is right only on an opaque backdrop.
        self._blended(data, arcade.gl.ONE, _premultiplied(), _premultiplied(covers=False))

    def label(self, text: str, x: int, y: int, **options: Any) -> arcade.Text:
        # Text objects are kept, as draw_text() is documented to be far slower.
        return arcade.Text(text, x, y, **options)

    def immediate(self, data: Data) -> Update:
        # Each draw_*() is a draw call, so it is far quicker to overwrite a pool of sprites.
        rects = [arcade.SpriteSolidColor(RECT, RECT) for _ in range(data.size)]
        images = [arcade.BasicSprite(self.textures[0]) for _ in range(data.size)]
        self.drawn = arcade.SpriteList(capacity=2 * data.size + 1)
        self.drawn.extend(rects + images)
        frames, half_rect, half_image = drawings.marks(data), RECT / 2, SIDE / 2

        def update(dt: float) -> None:
            for rect, image, (x, y, color) in zip(rects, images, next(frames), strict=True):
                rect.position, rect.color = (x + half_rect, y + half_rect), color
                image.position = (x + half_image, y + half_image)

        return update

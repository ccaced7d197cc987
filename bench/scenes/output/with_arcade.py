from collections.abc import Iterator

import arcade
from PIL import Image

from bench.data import Data
from bench.engines.with_arcade import Runner
from bench.scenes.output import SNAPSHOT_SIZE, SNAPSHOTS, Command, first_picture_command


def first_png(engine: Runner, data: Data) -> Command:
    return first_picture_command("arcade")


def snapshots(engine: Runner, data: Data) -> Iterator[object]:
    # get_image() would turn each picture over; these are drawn upside down already.
    ctx, sprites = engine.window.ctx, arcade.SpriteList()
    target = ctx.framebuffer(color_attachments=[ctx.texture(SNAPSHOT_SIZE)])
    for index in range(data.size):
        sprites.append(arcade.BasicSprite(engine.textures[0], 1.0, 12 * index, 12 * index))
    arcade.Camera2D(render_target=target).use()
    for number in range(SNAPSHOTS):
        sprites[0].center_x = number % 100
        target.clear(color=(0, 0, 0, 255))
        sprites.draw()
        yield Image.frombuffer("RGBA", SNAPSHOT_SIZE, target.read(components=4))

import arcade

from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.canvas import RECT, marks


def rects_and_images(engine: Runner, data: Data) -> Update:
    # Each draw_*() is a draw call, so it is far quicker to overwrite a pool of sprites.
    rects = [arcade.SpriteSolidColor(RECT, RECT) for _ in range(data.size)]
    images = [arcade.BasicSprite(engine.textures[0]) for _ in range(data.size)]
    engine.show(rects + images)
    frames, half_rect, half_image = marks(data), RECT / 2, SIDE / 2

    def update(dt: float) -> None:
        for rect, image, (x, y, color) in zip(rects, images, next(frames), strict=True):
            rect.position, rect.color = (x + half_rect, y + half_rect), color
            image.position = (x + half_image, y + half_image)

    return update

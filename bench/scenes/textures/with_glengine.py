import glengine as ge
from bench.data import HEIGHT, WIDTH, Data, pairs
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.loops import move_by_position
from bench.scenes.textures import (
    BORDER,
    RIBBON,
    distinct_pictures,
    panel_widths,
    video,
    video_frames,
)


def distinct(engine: Runner, data: Data) -> Update:
    sprites = [
        engine.stage.add(ge.Sprite(ge.Texture(pixels), x=x, y=y))
        for pixels, (x, y) in zip(distinct_pictures(data), pairs(data.positions), strict=True)
    ]
    return move_by_position(sprites, data)


def stream(engine: Runner, data: Data, translucent: bool = False) -> Update:
    texture, frames = ge.Texture(video_frames(data)[0]), video(data, translucent)
    engine.stage.add(ge.Sprite(texture, x=WIDTH / 2, y=HEIGHT / 2))
    return lambda dt: texture.update(next(frames))


def stream_translucent(engine: Runner, data: Data) -> Update:
    return stream(engine, data, translucent=True)


def panels(engine: Runner, data: Data) -> Update:
    boxes = [
        engine.stage.add(ge.NineSlice(engine.texture, BORDER, x=x, y=y, anchor=0))
        for x, y in pairs(data.positions)
    ]
    widths = panel_widths(data)

    def update(dt: float) -> None:
        for box, width in zip(boxes, next(widths), strict=True):
            box.width = width

    return update


def ribbons(engine: Runner, data: Data) -> Update:
    strips = [
        engine.stage.add(ge.TilingSprite(engine.texture, *RIBBON, x=x, y=y, anchor=0))
        for x, y in pairs(data.positions)
    ]

    def update(dt: float) -> None:
        for each in strips:
            each.scroll_x += 1

    return update

import glengine as ge
from bench.data import HEIGHT, WIDTH, Data, pairs
from bench.engines.base import Update, move_by_position
from bench.engines.with_glengine import Runner
from bench.scenes.textures import distinct_pictures, video, video_frames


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

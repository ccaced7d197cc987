import arcade

from bench.data import HEIGHT, WIDTH, Data, pairs
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.loops import move_by_position
from bench.scenes.textures import distinct_pictures, video, video_frames


def distinct(engine: Runner, data: Data) -> Update:
    # A name saves hashing the pixels, and an atlas that is large enough is never rebuilt.
    side = 40 * int(data.size**0.5 + 1)
    atlas = arcade.DefaultTextureAtlas((side, side), capacity=data.size // 4096 + 1)
    places = zip(distinct_pictures(data), pairs(data.positions), strict=True)
    sprites = [
        arcade.BasicSprite(engine.texture(pixels, str(index)), 1.0, x, y)
        for index, (pixels, (x, y)) in enumerate(places)
    ]
    return move_by_position(engine.show(sprites, atlas=atlas), data)


def stream(engine: Runner, data: Data, translucent: bool = False) -> Update:
    # update_texture_image() goes through Pillow; this writes straight to its part of the atlas.
    texture, frames = engine.texture(video_frames(data)[0]), video(data, translucent)
    engine.show([arcade.BasicSprite(texture, 1.0, WIDTH / 2, HEIGHT / 2)])
    atlas = engine.drawn.atlas
    region = atlas.get_texture_region_info(texture.atlas_name)
    viewport = region.x, region.y, region.width, region.height
    engine.drawn[0].height *= -1  # The frames come the right way up.
    return lambda dt: atlas.texture.write(next(frames), viewport=viewport)


def stream_translucent(engine: Runner, data: Data) -> Update:
    return stream(engine, data, translucent=True)

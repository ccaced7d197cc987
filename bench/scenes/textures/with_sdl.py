from itertools import cycle

import pygame
from pygame._sdl2.video import Texture

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_sdl import Runner
from bench.scenes.textures import video_corner, video_frames, video_side


def stream(engine: Runner, data: Data, translucent: bool = False) -> Update:
    # The frames are put in the texture's byte order in advance, so that SDL converts nothing.
    size, corner = (video_side(data),) * 2, video_corner(data)
    frames = cycle(
        [
            pygame.image.frombytes(each[..., [2, 1, 0, 3]].tobytes(), size, "BGRA")
            for each in video_frames(data, translucent)
        ]
    )
    texture = Texture(engine.renderer, size, depth=32, streaming=True)
    texture.blend_mode = pygame.BLENDMODE_BLEND

    def update(dt: float) -> None:
        texture.update(next(frames))
        engine.blit(texture, *corner)

    return update


def stream_translucent(engine: Runner, data: Data) -> Update:
    return stream(engine, data, translucent=True)

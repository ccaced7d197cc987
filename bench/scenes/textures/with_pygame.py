import pygame

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_pygame import Runner
from bench.scenes.textures import video, video_corner, video_side


def stream(engine: Runner, data: Data) -> Update:
    # As RGBX it is not blended, which is right for these opaque frames.
    frames, size, corner = video(data), (video_side(data),) * 2, video_corner(data)
    return lambda dt: engine.blit(pygame.image.frombuffer(next(frames), size, "RGBX"), *corner)

from concurrent.futures import ThreadPoolExecutor

import pygame

from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_sdl import Runner
from bench.scenes.files import large_picture


def load_picture(engine: Runner, data: Data) -> Update:
    # It has no loader, so a thread does all but the upload.
    engine.loading = True
    decoded = ThreadPoolExecutor().submit(pygame.image.load, large_picture(data.size))

    def update(dt: float) -> None:
        if decoded.done():
            engine.blit(engine.adopt(decoded.result()), 0, 0)
            engine.loading = False

    return update

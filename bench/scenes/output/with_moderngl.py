from collections.abc import Iterator

import numpy as np

from bench.data import DT, HEIGHT, WIDTH, Data
from bench.engines.with_moderngl import Runner
from bench.scenes.output import FILM_FRAMES, FILM_SIZE
from bench.scenes.sprites.with_moderngl import batch


def film(engine: Runner, data: Data) -> Iterator[object]:
    # The same viewport puts the sprites on the same pixels as glengine's.
    engine.target = engine.ctx.framebuffer(engine.ctx.renderbuffer(FILM_SIZE))
    engine.target.viewport = 0, 0, WIDTH, HEIGHT
    engine.target.use()
    update, out = batch(engine, data), np.empty((*FILM_SIZE[::-1], 4), np.uint8)
    for _ in range(FILM_FRAMES):
        update(DT)
        engine.draw()
        engine.target.read_into(out, components=4)
        yield out

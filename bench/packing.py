"""The packer's rows. They time one call, so they need no frames."""

from time import perf_counter
from typing import Any

import numpy as np

from bench.data import Data, Pixels
from bench.engines.base import Engine


def mixed_sprites(count: int) -> dict[str, Pixels]:
    """Mostly small, a few large, up to 3:1 either way, and each inside a clear border."""
    random, sprites = np.random.default_rng(0), {}
    for number in range(count):
        side, stretch = random.lognormal(3.5, 0.6), 3 ** random.uniform(-0.5, 0.5)
        height, width = np.clip([side * stretch, side / stretch], 4, 512).astype(int)
        pixels = random.integers(1, 256, (height, width, 4), np.uint8)
        sprites[f"sprite{number}"] = np.pad(pixels, (*random.integers(0, 9, (2, 2)), (0, 0)))
    return sprites


def pack_ms(engine: Engine, workload: Any, data: Data, job: Any) -> float:
    from glengine import Atlas

    sprites = mixed_sprites(data.size)
    start = perf_counter()
    Atlas.pack(sprites)
    return 1000 * (perf_counter() - start)


def waste_percent(engine: Engine, workload: Any, data: Data, job: Any) -> float:
    from glengine import Atlas
    from glengine.images.packer import fill_of

    return 100 * (1 - fill_of(Atlas.pack(mixed_sprites(data.size))))

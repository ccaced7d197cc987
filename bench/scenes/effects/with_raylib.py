from itertools import cycle, repeat

import numpy as np
import raylib as rl

from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.with_raylib import Runner
from bench.scenes.effects import BACKDROP, blendable, moving_corners


def multiply(engine: Runner, data: Data) -> Update:
    engine.background, frames = BACKDROP, moving_corners(data)
    pictures = repeat(engine.picture(blendable()))
    rl.BeginBlendMode(rl.BLEND_MULTIPLIED)
    return lambda dt: engine.stamp_array(next(frames), pictures)


def normal_add(engine: Runner, data: Data) -> Update:
    engine.background, places = BACKDROP, engine.places(data.corners())
    sheet = engine.picture(np.hstack([blendable(), blendable(covers=False)]))
    parts = engine.part(0), engine.part(SIDE)
    rl.BeginBlendMode(rl.BLEND_ALPHA_PREMULTIPLY)
    return lambda dt: engine.stamp_parts(sheet, cycle(parts), places)

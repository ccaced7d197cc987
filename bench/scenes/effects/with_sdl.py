from itertools import cycle

import numpy as np
import pygame
from pygame._sdl2.video import Renderer

from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.with_sdl import Runner
from bench.scenes.effects import BACKDROP, blendable, moving_corners, on_white

_ONE, _ONE_MINUS_SOURCE_ALPHA, _ADD = 2, 6, 1  # SDL's blend factors, and its operation.


def multiply(engine: Runner, data: Data) -> Update:
    engine.background, frames = BACKDROP, moving_corners(data)
    engine.pictures[0] = disc = engine.picture(on_white())
    disc.blend_mode = pygame.BLENDMODE_MOD
    return lambda dt: engine.stamp_array(next(frames))


def normal_add(engine: Runner, data: Data) -> Update:
    engine.background, places = BACKDROP, engine.places(data.corners())
    sheet = engine.picture(np.hstack([blendable(), blendable(covers=False)]))
    parts = engine.part(0), engine.part(SIDE)
    over = _ONE, _ONE_MINUS_SOURCE_ALPHA, _ADD
    sheet.blend_mode = Renderer.compose_custom_blend_mode(over, over)
    return lambda dt: engine.stamp_parts(sheet, cycle(parts), places)

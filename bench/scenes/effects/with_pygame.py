from itertools import cycle, repeat

import numpy as np
import pygame

from bench.data import SIDE, Data, pairs, picture
from bench.engines.base import Update
from bench.engines.with_pygame import Runner
from bench.scenes.effects import (
    BACKDROP,
    GLOW_SIGMA,
    MASK_OFFSET,
    blendable,
    flashes,
    moving_corners,
    on_white,
)


def multiply(engine: Runner, data: Data) -> Update:
    engine.background, frames, disc = (
        BACKDROP,
        moving_corners(data),
        repeat(engine.picture(on_white())),
    )
    return lambda dt: engine.screen.fblits(
        zip(disc, pairs(next(frames)), strict=False), pygame.BLEND_RGB_MULT
    )


def normal_add(engine: Runner, data: Data) -> Update:
    engine.background, pictures = (
        BACKDROP,
        map(engine.picture, (blendable(), blendable(covers=False))),
    )
    blits = list(zip(cycle(pictures), pairs(data.corners())))
    return lambda dt: engine.screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)


def glow(engine: Runner, data: Data) -> Update:
    frames, disc, margin = moving_corners(data), engine.pictures[0], 2 * GLOW_SIGMA
    halo = pygame.Surface((SIDE + 2 * margin,) * 2, pygame.SRCALPHA)

    def update(dt: float) -> None:
        for x, y in pairs(next(frames)):
            halo.fill((0, 255, 255, 0))
            halo.blit(disc, (margin, margin), None, pygame.BLEND_RGBA_MAX)
            halo.fill((0, 255, 255), None, pygame.BLEND_RGB_MIN)
            # Its radius is two sigmas.
            engine.blit(pygame.transform.gaussian_blur(halo, margin), x - margin, y - margin)
            engine.blit(disc, x, y)

    return update


def flash(engine: Runner, data: Data) -> Update:
    frames, amounts = moving_corners(data), flashes(data)

    def update(dt: float) -> None:
        for (x, y), amount in zip(pairs(next(frames)), next(amounts), strict=True):
            lit, white = engine.pictures[0].copy(), round(255 * amount)
            lit.fill((255 - white,) * 3, None, pygame.BLEND_RGB_MULT)
            lit.fill((white,) * 3, None, pygame.BLEND_RGB_ADD)
            engine.blit(lit, x, y)

    return update


def masked(engine: Runner, data: Data) -> Update:
    frames, stencil = moving_corners(data), np.full((SIDE, SIDE, 4), (255, 255, 255, 0), np.uint8)
    stencil[:, MASK_OFFSET:, 3] = picture()[:, :-MASK_OFFSET, 3]
    mask = engine.picture(stencil)

    def update(dt: float) -> None:
        for x, y in pairs(next(frames)):
            cut = engine.pictures[0].copy()
            cut.blit(mask, (0, 0), None, pygame.BLEND_RGBA_MULT)
            engine.blit(cut, x, y)

    return update

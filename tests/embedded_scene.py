"""A stage that needs a bake, a layer and the backdrop, and the picture that it must give."""

import numpy as np
from helpers import GREEN, RED, WHITE, filled, solid

import glengine as ge


def effects_stage(background=None):
    stage = ge.Stage(32, 32, background, fit="resize")
    canvas = ge.Canvas(8, 8)
    canvas.fill_style = "red"
    canvas.fill_rect(0, 0, 8, 8)
    stage.add(ge.Container(cache=True)).add(ge.Sprite(canvas, anchor=0))
    shadow = ge.DropShadow(offset=(0, 8), radius=0, color="white")
    stage.add(ge.Sprite(solid(GREEN, 8, 8), x=16, anchor=0, filters=[shadow]))
    stage.add(ge.Sprite(solid(WHITE, 8, 8), y=16, anchor=0, blend="difference"))
    return stage


def effects_over(color, width, height, ratio=1):
    pixels, side = filled(color, width, height), 8 * ratio
    pixels[:side, :side] = RED
    pixels[:side, 2 * side : 3 * side] = GREEN
    pixels[side : 2 * side, 2 * side : 3 * side] = WHITE
    pixels[2 * side : 3 * side, :side] = *(255 - np.array(color[:3])), 255
    return pixels

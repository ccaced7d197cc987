"""The picture of a tile in each of its states."""

import math
from typing import Literal, NamedTuple

import glengine as ge

State = Literal["unselected", "selected", "right", "wrong"]
RADIUS, GLOW_RADIUS = 49, 64  # On a tile 128 units wide.


class Look(NamedTuple):
    top: str
    bottom: str
    rim: str
    glow: tuple[int, int, int, int]
    letter: str = "white"


LOOKS: dict[State, Look] = {
    "unselected": Look("#e6ebef", "#98a4af", "#5d6975", (170, 190, 210, 70), letter="#26313d"),
    "selected": Look("#43bdf5", "#0a68ab", "#0b4a75", (70, 190, 255, 220)),
    "right": Look("#45d152", "#0d8524", "#0b5c1a", (60, 220, 90, 150)),
    "wrong": Look("#f2564f", "#9c1016", "#66090c", (255, 70, 60, 220)),
}


def paint_tile(canvas: ge.Canvas, state: State) -> ge.Canvas:
    """Replace what is on a square canvas of any size."""
    look = LOOKS[state]
    canvas.reset()
    canvas.translate(canvas.width / 2, canvas.height / 2)
    canvas.scale(canvas.width / 128, canvas.height / 128)

    clear = (*look.glow[:3], 0)
    outer_glow = canvas.create_radial_gradient(0, 0, RADIUS, 0, 0, GLOW_RADIUS)
    outer_glow.add_color_stop(0, look.glow)
    outer_glow.add_color_stop(0.4, (*look.glow[:3], look.glow[3] // 3))
    outer_glow.add_color_stop(1, clear)
    canvas.fill_style = outer_glow
    canvas.arc(0, 0, GLOW_RADIUS, 0, math.tau)
    canvas.fill()

    canvas.begin_path()
    canvas.arc(0, 0, RADIUS, 0, math.tau)
    canvas.stroke_style, canvas.line_width = look.rim, 5
    canvas.stroke()

    body = canvas.create_linear_gradient(0, -RADIUS, 0, RADIUS)
    body.add_color_stop(0, look.top)
    body.add_color_stop(1, look.bottom)
    canvas.fill_style = body
    canvas.fill()

    inner_glow = canvas.create_radial_gradient(0, 0, RADIUS - 10, 0, 0, RADIUS)
    inner_glow.add_color_stop(0, "rgba(255,255,255,0)")
    inner_glow.add_color_stop(1, "rgba(255,255,255,.42)")
    canvas.fill_style = inner_glow
    canvas.fill()
    return canvas

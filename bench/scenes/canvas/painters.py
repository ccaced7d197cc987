"""The canvas drawings, as they would be written for a browser."""

import math

import glengine as ge
from bench.data import HEIGHT, WIDTH, Rgb
from bench.scenes.canvas import (
    GLOW_RADIUS,
    PATH_LINE,
    PATH_RADIUS,
    RECT,
    RIM,
    TILE,
    TILE_RADIUS,
    Look,
)


def paint_tile(canvas: ge.Canvas, look: Look, x: float, y: float, size: int) -> None:
    canvas.save()
    canvas.translate(x, y)
    canvas.scale(size / TILE, size / TILE)

    canvas.fill_style = glow = canvas.create_radial_gradient(0, 0, TILE_RADIUS, 0, 0, GLOW_RADIUS)
    glow.add_color_stop(0, look.glow)
    glow.add_color_stop(1, (*look.glow, 0))
    canvas.begin_path()
    canvas.arc(0, 0, GLOW_RADIUS, 0, math.tau)
    canvas.fill()

    canvas.begin_path()
    canvas.arc(0, 0, TILE_RADIUS, 0, math.tau)
    canvas.stroke_style, canvas.line_width = look.rim, RIM
    canvas.stroke()

    canvas.fill_style = body = canvas.create_linear_gradient(0, -TILE_RADIUS, 0, TILE_RADIUS)
    body.add_color_stop(0, look.top)
    body.add_color_stop(1, look.bottom)
    canvas.fill()

    inner_glow = canvas.create_radial_gradient(0, 0, TILE_RADIUS - RIM, 0, 0, TILE_RADIUS)
    inner_glow.add_color_stop(0, (255, 255, 255, 0))
    inner_glow.add_color_stop(1, (255, 255, 255, 51))
    canvas.fill_style = inner_glow
    canvas.fill()
    canvas.restore()


def paint_marks(canvas: ge.Canvas, marks: list[tuple[int, int, Rgb]], image: ge.Texture) -> None:
    canvas.clear_rect(0, 0, WIDTH, HEIGHT)
    for x, y, color in marks:
        canvas.fill_style = color
        canvas.fill_rect(x, y, RECT, RECT)
    for x, y, _ in marks:
        canvas.draw_image(image, x, y)


def paint_paths(canvas: ge.Canvas, marks: list[tuple[int, int, Rgb]]) -> None:
    """Circles and leaves of two curves, in turn."""
    r = PATH_RADIUS
    canvas.clear_rect(0, 0, WIDTH, HEIGHT)
    canvas.stroke_style, canvas.line_width = "white", PATH_LINE
    for index, (x, y, color) in enumerate(marks):
        canvas.begin_path()
        if index % 2:
            canvas.move_to(x - r, y)
            canvas.bezier_curve_to(x - r, y - r, x, y - r, x + r, y)
            canvas.quadratic_curve_to(x, y + 2 * r, x - r, y)
            canvas.close_path()
        else:
            canvas.arc(x, y, r, 0, math.tau)
        canvas.fill_style = color
        canvas.fill()
        canvas.stroke()

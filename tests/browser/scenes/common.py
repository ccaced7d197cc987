"""The table of scenes, and the shapes that they share."""

from math import cos, pi, sin

SCENES = {}


def scene(draw):
    assert draw.__name__ not in SCENES, draw.__name__
    SCENES[draw.__name__] = draw
    return draw


def inked(Canvas, width, height, line_width=6):
    """A canvas whose fills and strokes are told apart at a glance."""
    c = Canvas(width, height)
    c.fill_style, c.stroke_style, c.line_width = "orange", "navy", line_width
    return c


def cells(c, cases, width=64):
    """Yield each case with an empty path, saved state and the origin one cell further right."""
    for index, case in enumerate(cases):
        c.save()
        c.translate(index * width, 0)
        c.begin_path()
        yield case
        c.restore()


def polyline(c, *points):
    for x, y in points:
        c.line_to(x, y)


def paint(c):
    c.fill()
    c.stroke()


def with_stops(gradient, *stops):
    for offset, color in stops:
        gradient.add_color_stop(offset, color)
    return gradient


def disc(c, x, y, radius):
    c.begin_path()
    c.arc(x, y, radius, 0, 2 * pi)


def star(c, x, y, radius):
    c.begin_path()
    for k in range(5):
        c.line_to(x + radius * sin(k * 4 * pi / 5), y - radius * cos(k * 4 * pi / 5))
    c.close_path()


def swatch(Canvas):
    """A small image with no symmetry, so any flip or turn shows."""
    c = Canvas(16, 16)
    for color, x, y in [("red", 0, 0), ("lime", 8, 0), ("blue", 0, 8), ("#ffff0080", 8, 8)]:
        c.fill_style = color
        c.fill_rect(x, y, 8, 8)
    return c

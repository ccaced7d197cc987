"""Building and filling paths."""

from math import cos, pi, sin

from .common import cells, inked, paint, polyline, scene, star


@scene
def fill_rules(Canvas):
    c = Canvas(192, 96)
    c.fill_style = "rgba(20,120,220,.7)"
    star(c, 48, 50, 44)
    c.fill("nonzero")
    star(c, 144, 50, 44)
    c.fill("evenodd")
    return c


@scene
def curves(Canvas):
    c = Canvas(192, 128)
    c.fill_style, c.stroke_style, c.line_width = "tomato", "#223", 3
    c.move_to(10, 60)
    c.bezier_curve_to(20, -20, 90, 10, 80, 60)
    c.quadratic_curve_to(50, 130, 10, 60)
    c.round_rect(100, 10, 80, 44, [4, 20, 0, 12])
    c.move_to(100, 118)
    c.arc_to(100, 66, 150, 66, 24)
    c.ellipse(156, 94, 28, 14, 0.6, 0, 4.5)
    c.fill()
    c.stroke()
    return c


def arcs(Canvas, *sweeps):
    c = inked(Canvas, 64 * len(sweeps), 64)
    for sweep in cells(c, sweeps):
        c.arc(32, 32, 24, *sweep)
        paint(c)
    return c


@scene
def arc_anticlockwise(Canvas):
    return arcs(Canvas, (0, pi / 2, False), (0, pi / 2, True), (1, -2, True))


@scene
def arc_ends_before_it_starts(Canvas):
    return arcs(Canvas, (2, 1), (0, -pi / 2), (-1, -4), (1, 1 - 5 * pi))


@scene
def arc_whole_turn_or_more(Canvas):
    return arcs(Canvas, (0, 2 * pi), (1, 9), (2 * pi, 0, True), (1, -20, True))


@scene
def arc_angles_wrap(Canvas):
    return arcs(Canvas, (20, 22), (-20, -16), (0, 3 * pi, True))


@scene
def arc_is_joined_to_the_subpath(Canvas):
    """A plain arc, one with no sweep, one with no radius, and one of more than a turn."""
    c = inked(Canvas, 256, 64, 4)
    for radius, start, end in cells(c, [(18, -1, 2), (18, -1, -1), (0, 0, 3), (18, pi, 11)]):
        c.move_to(4, 8)
        c.arc(36, 28, radius, start, end)
        c.line_to(10, 60)
        c.stroke()
    return c


@scene
def ellipse_angles_and_rotation(Canvas):
    c = inked(Canvas, 192, 64, 4)
    for angles in cells(c, [(0, 0.8, 4), (-0.7, 0.8, 4, True), (2, 0, 2 * pi)]):
        c.ellipse(32, 32, 28, 14, *angles)
        paint(c)
    return c


@scene
def ellipse_with_a_zero_radius(Canvas):
    c = inked(Canvas, 192, 64)
    c.line_join = "round"
    for radii in cells(c, [(0, 24), (24, 0), (0, 0)]):
        c.move_to(6, 6)
        c.ellipse(32, 32, *radii, 0, 0.5, 4)
        c.line_to(58, 58)
        c.stroke()
    return c


@scene
def arc_to_corners(Canvas):
    """Both turns, and a radius so large that the arc starts behind the current point."""
    c = inked(Canvas, 192, 64, 4)
    c.line_join = "round"
    cases = [
        ((6, 8), (60, 8, 10, 58, 12)),
        ((6, 56), (44, 56, 58, 6, 24)),
        ((40, 8), (56, 8, 56, 20, 44)),
    ]
    for start, corner in cells(c, cases):
        c.move_to(*start)
        c.arc_to(*corner)
        c.stroke()
    return c


@scene
def arc_to_with_no_subpath(Canvas):
    c = inked(Canvas, 64, 64)
    c.arc_to(54, 10, 54, 54, 20)
    c.line_to(10, 54)
    c.stroke()
    return c


@scene
def arc_to_degenerates_to_a_line(Canvas):
    """The corner on the start, on the end, between them, beyond the end; then no radius."""
    c = inked(Canvas, 320, 64)
    cases = [
        (8, 10, 56, 10, 20),
        (44, 10, 44, 10, 20),
        (32, 10, 60, 10, 20),
        (50, 10, 20, 10, 20),
        (54, 10, 54, 50, 0),
    ]
    for corner in cells(c, cases):
        c.move_to(8, 10)
        c.arc_to(*corner)
        c.line_to(30, 56)
        c.stroke()
    return c


@scene
def arc_to_under_a_transform(Canvas):
    c = inked(Canvas, 128, 64, 4)
    c.move_to(8, 8)
    c.transform(3, 0, -0.4, 1, 20, 0)
    c.arc_to(34, 8, 34, 58, 20)
    c.line_to(34, 58)
    c.reset_transform()
    paint(c)
    return c


@scene
def subpath_after_rect_and_close_path(Canvas):
    c = inked(Canvas, 128, 64, 4)
    c.rect(8, 8, 44, 20)
    c.line_to(40, 58)
    c.move_to(72, 8)
    polyline(c, (120, 8), (120, 30))
    c.close_path()
    c.line_to(90, 58)
    c.stroke()
    return c


@scene
def curves_with_no_subpath(Canvas):
    c = inked(Canvas, 128, 64)
    c.close_path()
    c.quadratic_curve_to(10, 54, 54, 10)
    c.stroke()
    c.begin_path()
    c.bezier_curve_to(72, 8, 72, 70, 120, 50)
    c.stroke()
    return c


@scene
def fill_leaves_subpaths_open(Canvas):
    c = inked(Canvas, 128, 64, 4)
    polyline(c, (8, 8), (56, 8), (56, 56))
    c.fill()
    c.line_to(8, 40)
    c.move_to(72, 56)
    c.quadratic_curve_to(96, -36, 120, 56)
    c.fill_style = "#0a06"
    paint(c)
    return c


@scene
def polyline_of_many_vertices(Canvas):
    c = inked(Canvas, 96, 96, 4)
    c.line_join = "round"
    for k in range(3000):
        angle = k * 2 * pi / 3000
        radius = 34 + 9 * sin(7 * angle)
        c.line_to(48 + radius * cos(angle), 48 + radius * sin(angle))
    c.close_path()
    paint(c)
    return c


@scene
def huge_coordinates(Canvas):
    c = inked(Canvas, 96, 96)
    c.fill_rect(-1e6, -1e6, 2e6, 1e6 + 24)
    c.fill_style = "teal"
    polyline(c, (-1e5, 60), (1e5, 60), (0, 1e5))
    c.fill()
    c.begin_path()
    polyline(c, (-1e4, -1e4), (1e4, 1e4))
    c.stroke()
    return c


@scene
def shapes_off_the_canvas(Canvas):
    """They leave no mark, but still count towards the winding of what is on it."""
    c = inked(Canvas, 96, 96)
    c.fill_rect(65536, 65536, 96, 96)
    c.arc(-5e4, 48, 100, 0, 2 * pi)
    paint(c)
    c.begin_path()
    c.rect(-5000, -5000, 10000, 10000)
    c.rect(24, 24, 48, 3000)
    c.fill("evenodd")
    return c

"""Caps, joins, widths and dashes."""

from math import pi

from .common import cells, inked, polyline, scene


@scene
def translucent_strokes_cover_once(Canvas):
    c = Canvas(216, 128)
    c.stroke_style, c.line_width = "rgba(200,0,80,.5)", 12
    for k, (cap, join) in enumerate([("butt", "miter"), ("round", "round"), ("square", "bevel")]):
        c.line_cap, c.line_join = cap, join
        c.begin_path()
        for x, y in [(14, 110), (36, 26), (58, 110), (12, 62)]:
            c.line_to(x + 72 * k, y)
        c.stroke()
    return c


@scene
def dashes_under_uneven_scale(Canvas):
    c = Canvas(192, 96)
    c.scale(2, 1)
    c.stroke_style, c.line_width, c.line_dash_offset = "teal", 5, 3
    c.set_line_dash([14, 6, 4])
    c.stroke_rect(10, 14, 76, 68)
    return c


@scene
def line_caps(Canvas):
    c = inked(Canvas, 192, 64, 22)
    for cap in cells(c, ["butt", "round", "square"]):
        c.line_cap = cap
        polyline(c, (20, 44), (44, 20))
        c.stroke()
    return c


@scene
def line_joins(Canvas):
    c = inked(Canvas, 192, 80, 24)
    for join in cells(c, ["miter", "round", "bevel"]):
        c.line_join = join
        polyline(c, (16, 70), (32, 36), (48, 70))
        c.stroke()
    return c


@scene
def miter_limit(Canvas):
    """A right angle needs a limit of the square root of two."""
    c = inked(Canvas, 128, 64, 28)
    for limit in cells(c, [1.41, 1.42]):
        c.miter_limit = limit
        polyline(c, (20, 60), (20, 20), (58, 20))
        c.stroke()
    return c


@scene
def miter_limit_is_ten_by_default(Canvas):
    c = inked(Canvas, 128, 64, 12)
    for y, spread in [(16, 6.3), (48, 5.7)]:
        c.move_to(4, y - spread)
        polyline(c, (64, y), (4, y + spread))
    c.stroke()
    return c


@scene
def closed_and_open_corners(Canvas):
    c = inked(Canvas, 128, 64, 20)
    for closed in cells(c, [True, False]):
        polyline(c, (14, 14), (50, 14), (50, 50), (14, 50), (14, 14))
        if closed:
            c.close_path()
        c.stroke()
    return c


@scene
def repeated_points_do_not_break_a_join(Canvas):
    c = inked(Canvas, 64, 64, 20)
    polyline(c, (14, 58), (14, 58), (14, 14), (14, 14), (14, 14), (58, 14), (58, 14))
    c.stroke()
    return c


@scene
def line_that_turns_back(Canvas):
    c = inked(Canvas, 128, 48, 28)
    c.global_alpha = 0.5
    for join in cells(c, ["round", "miter"]):
        c.line_join = join
        polyline(c, (6, 24), (44, 24), (20, 24))
        c.stroke()
    return c


@scene
def thin_lines(Canvas):
    c = Canvas(48, 48)
    for width, at in [(1, 4.5), (1, 10), (0.5, 16.5), (0.5, 22), (2, 28), (1.5, 34.5)]:
        c.line_width = width
        c.begin_path()
        polyline(c, (at, -4), (at, 40))
        c.stroke()
    c.line_width = 1
    c.begin_path()
    polyline(c, (2, 44.5), (46, 44.5))
    c.stroke()
    return c


@scene
def wide_strokes_on_tight_curves(Canvas):
    c = inked(Canvas, 192, 96, 40)
    c.global_alpha, c.line_cap, c.line_join = 0.6, "round", "round"
    c.move_to(26, 70)
    c.quadratic_curve_to(46, -16, 66, 70)
    c.move_to(122, 70)
    c.bezier_curve_to(200, 10, 90, 10, 166, 70)
    c.stroke()
    return c


@scene
def stroke_under_a_skew(Canvas):
    c = inked(Canvas, 128, 64, 8)
    c.line_cap = "round"
    c.transform(2.5, 0, 0.8, 1, 64, 32)
    c.arc(0, 0, 18, 0.6, 5.4)
    c.stroke()
    return c


@scene
def stroke_rect_with_a_zero_side(Canvas):
    c = inked(Canvas, 128, 64, 12)
    c.stroke_rect(16, 10, 0, 44)
    c.stroke_rect(36, 32, 48, 0)
    c.stroke_rect(108, 32, 0, 0)
    return c


def dashed_rows(Canvas, rows, cap="butt"):
    c = inked(Canvas, 128, 16 * len(rows), 10)
    c.line_cap = cap
    for index, (dashes, offset) in enumerate(rows):
        c.set_line_dash(dashes)
        c.line_dash_offset = offset
        c.begin_path()
        polyline(c, (8, 8 + 16 * index), (120, 8 + 16 * index))
        c.stroke()
    return c


@scene
def dash_lists(Canvas):
    return dashed_rows(
        Canvas, [([12], 0), ([18, 6, 10], 0), ([20, 4, 6, 12], 0), ([], 0), ([10, 0], 0)]
    )


@scene
def dash_offsets(Canvas):
    return dashed_rows(Canvas, [([20, 10], offset) for offset in (0, 7, 25, -7, -95, 1000)])


@scene
def dashes_of_no_length_with_round_caps(Canvas):
    return dashed_rows(Canvas, [([0, 18], 0), ([0, 18], 5), ([0, 16, 14, 16], 0)], "round")


@scene
def dashes_with_square_caps(Canvas):
    return dashed_rows(Canvas, [([10, 20], 0), ([4, 16], 9)], "square")


@scene
def dashes_on_curves(Canvas):
    c = inked(Canvas, 160, 80, 8)
    c.set_line_dash([16, 9])
    c.arc(40, 40, 30, 0, 1.8 * pi)
    c.move_to(86, 70)
    c.bezier_curve_to(90, -50, 140, 120, 152, 10)
    c.stroke()
    return c


@scene
def dashes_on_closed_paths(Canvas):
    """A dash that runs through the start is joined there; each subpath begins the list again."""
    c = inked(Canvas, 128, 64, 14)
    c.set_line_dash([28, 12])
    c.line_dash_offset = 14
    c.rect(12, 12, 40, 40)
    c.rect(76, 12, 40, 34)
    c.stroke()
    return c

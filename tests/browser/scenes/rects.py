"""Rectangles, square and round, and the shortcuts that draw them."""

from math import pi

from .common import cells, inked, scene


def round_rects(Canvas, *all_radii):
    c = inked(Canvas, 64 * len(all_radii), 64)
    for radii in cells(c, all_radii):
        c.round_rect(4, 4, 56, 56, radii)
        c.fill()
    return c


@scene
def round_rect_one_to_four_radii(Canvas):
    return round_rects(Canvas, [20], [36, 4], [0, 18, 36], [0, 14, 40, 16])


@scene
def round_rect_elliptical_radii(Canvas):
    wide, tall = {"x": 40, "y": 16}, {"x": 14, "y": 38}
    return round_rects(Canvas, {"x": 28, "y": 14}, [wide, tall], [wide, 0, 30, {"x": 0, "y": 20}])


@scene
def round_rect_oversized_radii(Canvas):
    return round_rects(Canvas, 500, [200, 0, 0, 0], [120, 40, 0, 40], {"x": 200, "y": 100})


@scene
def round_rect_negative_size_flips_the_corners(Canvas):
    c = inked(Canvas, 192, 64)
    for box in cells(c, [(60, 4, -56, 56), (4, 60, 56, -56), (60, 60, -56, -56)]):
        c.round_rect(*box, [38, 18, 0, 0])
        c.fill()
    return c


INNER_BOXES = [(14, 14, 36, 36), (50, 14, -36, 36), (14, 50, 36, -36), (50, 50, -36, -36)]


@scene
def round_rect_winding(Canvas):
    c = inked(Canvas, 256, 64)
    for box in cells(c, INNER_BOXES):
        c.rect(4, 4, 56, 56)
        c.round_rect(*box, 10)
        c.fill()
    return c


@scene
def rect_winding(Canvas):
    c = inked(Canvas, 256, 64)
    for box in cells(c, INNER_BOXES):
        c.arc(32, 32, 30, 0, 2 * pi)
        c.rect(*box)
        c.fill()
    return c


@scene
def rects_of_negative_size(Canvas):
    c = inked(Canvas, 128, 64)
    c.fill_rect(60, 60, -56, -56)
    c.clear_rect(48, 16, -32, 20)
    c.stroke_rect(72, 56, 48, -48)
    c.fill_rect(96, 4, 0, 56)
    return c


@scene
def fill_rect_at_fractions(Canvas):
    c = Canvas(48, 32)
    c.fill_rect(2.5, 2.25, 16.25, 26.5)
    c.fill_rect(24.25, 2, 0.5, 28)
    c.fill_rect(30, 2, 6.5, 28)
    c.fill_rect(36.5, 2, 6.5, 28)
    return c


@scene
def rects_rotated(Canvas):
    """The stroke hides the edge of the hole, which Chromium does not anti-alias."""
    c = inked(Canvas, 96, 96)
    c.translate(48, 48)
    c.rotate(0.5)
    c.fill_rect(-34, -30, 68, 60)
    c.clear_rect(-20, -16, 40, 20)
    c.stroke_rect(-20, -16, 40, 20)
    return c


@scene
def rect_shortcuts_leave_the_path_alone(Canvas):
    c = inked(Canvas, 96, 64)
    c.arc(48, 32, 24, 0, 2 * pi)
    c.fill_rect(0, 0, 48, 64)
    c.stroke_rect(80, 8, 10, 48)
    c.clear_rect(0, 20, 96, 12)
    c.stroke()
    return c

"""Linear, radial and conic gradients."""

from math import pi

from .common import cells, disc, inked, scene, with_stops

RED_TO_BLUE = (0, "red"), (1, "blue")


@scene
def gradient_hard_stops_and_transparency(Canvas):
    c = Canvas(128, 64)
    c.fill_style = with_stops(
        c.create_linear_gradient(16, 0, 112, 0),
        (0, "red"),
        (0.5, "gold"),
        (0.5, "navy"),
        (1, "aqua"),
    )
    c.fill_rect(0, 0, 128, 32)
    c.fill_style = with_stops(
        c.create_linear_gradient(0, 0, 128, 0), (0, "red"), (1, "transparent")
    )
    c.fill_rect(0, 32, 128, 32)
    return c


@scene
def gradient_two_circles(Canvas):
    c = Canvas(128, 128)
    c.fill_style = with_stops(
        c.create_radial_gradient(44, 48, 6, 64, 64, 56),
        (0, "white"),
        (0.4, "orange"),
        (1, "purple"),
    )
    c.fill_rect(0, 0, 128, 128)
    return c


@scene
def gradient_conic_in_a_skewed_space(Canvas):
    c = Canvas(128, 128)
    c.transform(1, 0.2, -0.3, 0.9, 64, 64)
    c.fill_style = with_stops(
        c.create_conic_gradient(1, 0, 0), (0, "red"), (0.3, "lime"), (0.7, "blue"), (1, "red")
    )
    c.fill_rect(-44, -44, 88, 88)
    return c


@scene
def gradient_degenerate_paints_nothing(Canvas):
    c = inked(Canvas, 96, 32)
    c.fill_rect(0, 8, 96, 16)
    gradients = [
        with_stops(c.create_linear_gradient(16, 16, 16, 16), *RED_TO_BLUE),
        with_stops(c.create_radial_gradient(16, 16, 10, 16, 16, 10), *RED_TO_BLUE),
        c.create_linear_gradient(0, 0, 32, 0),
    ]
    for gradient in cells(c, gradients, 32):
        c.fill_style = gradient
        c.fill_rect(0, 0, 32, 32)
    return c


def ramp(Canvas, *stops):
    c = Canvas(160, 16)
    c.fill_style = with_stops(c.create_linear_gradient(0, 0, 160, 0), *stops)
    c.fill_rect(0, 0, 160, 16)
    return c


@scene
def gradient_of_one_stop(Canvas):
    return ramp(Canvas, (0.6, "#008080c0"))


@scene
def gradient_of_forty_stops(Canvas):
    return ramp(
        Canvas,
        *[(k / 39, f"rgb({k * 6},{100 + k % 2 * 60},{240 - k % 5 * 20})") for k in range(40)],
    )


@scene
def gradient_stops_out_of_order(Canvas):
    return ramp(Canvas, (0.8, "blue"), (0.5, "lime"), (0.2, "red"), (0.5, "black"), (0.5, "gold"))


@scene
def gradient_stops_doubled_at_the_ends(Canvas):
    c = Canvas(96, 16)
    c.fill_style = with_stops(
        c.create_linear_gradient(24, 0, 72, 0), (0, "lime"), *RED_TO_BLUE, (1, "gold")
    )
    c.fill_rect(0, 0, 96, 16)
    return c


@scene
def gradient_stops_added_later(Canvas):
    """They show in what is drawn next, and not in what was drawn before."""
    c = Canvas(64, 32)
    gradient = c.create_linear_gradient(0, 0, 64, 0)
    c.fill_style = gradient
    with_stops(gradient, *RED_TO_BLUE)
    c.fill_rect(0, 0, 64, 16)
    gradient.add_color_stop(0.5, "lime")
    c.fill_rect(0, 16, 64, 16)
    return c


def radial(Canvas, *circles):
    c = Canvas(64, 48)
    c.fill_style = with_stops(c.create_radial_gradient(*circles), *RED_TO_BLUE)
    c.fill_rect(0, 0, 64, 48)
    return c


@scene
def gradient_radial_cone(Canvas):
    return radial(Canvas, 18, 24, 5, 44, 22, 14)


@scene
def gradient_radial_shrinking_cone(Canvas):
    return radial(Canvas, 18, 24, 14, 44, 26, 5)


@scene
def gradient_radial_cylinder(Canvas):
    return radial(Canvas, 18, 18, 12, 44, 28, 12)


@scene
def gradient_radial_tangent_circles(Canvas):
    return radial(Canvas, 20, 24, 4, 36, 24, 20)


@scene
def gradient_radial_shrinking(Canvas):
    return radial(Canvas, 32, 24, 22, 38, 20, 5)


@scene
def gradient_radial_from_a_point(Canvas):
    return radial(Canvas, 22, 18, 0, 32, 24, 22)


@scene
def gradient_conic_start_angles(Canvas):
    c = Canvas(128, 32)
    for angle in cells(c, [0, pi / 2, -pi / 2, 5 * pi], 32):
        c.fill_style = with_stops(c.create_conic_gradient(angle, 16, 16), *RED_TO_BLUE)
        c.fill_rect(0, 0, 32, 32)
    return c


@scene
def gradient_strokes(Canvas):
    c = inked(Canvas, 96, 48, 10)
    c.stroke_style = with_stops(c.create_linear_gradient(4, 4, 44, 44), *RED_TO_BLUE)
    disc(c, 24, 24, 16)
    c.stroke()
    c.stroke_style = with_stops(c.create_radial_gradient(72, 24, 10, 72, 24, 28), *RED_TO_BLUE)
    c.global_alpha = 0.6
    c.stroke_rect(56, 8, 32, 32)
    return c

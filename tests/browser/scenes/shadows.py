"""Shadows and glows."""

from .common import cells, disc, inked, polyline, scene, star, swatch, with_stops


@scene
def shadow_and_glow(Canvas):
    c = Canvas(192, 96)
    c.fill_style = "white"
    c.shadow_color, c.shadow_blur, c.shadow_offset_x, c.shadow_offset_y = "#000c", 8, 6, 9
    c.fill_rect(20, 18, 48, 48)
    c.shadow_color, c.shadow_blur, c.shadow_offset_x, c.shadow_offset_y = "deepskyblue", 20, 0, 0
    disc(c, 140, 48, 22)
    c.fill()
    return c


def shadowed(Canvas, width, height, blur=0, x=10, y=10):
    c = inked(Canvas, width, height)
    c.shadow_color, c.shadow_blur, c.shadow_offset_x, c.shadow_offset_y = "green", blur, x, y
    return c


@scene
def shadow_without_blur(Canvas):
    c = shadowed(Canvas, 80, 80, x=-12)
    star(c, 46, 36, 32)
    c.fill("evenodd")
    return c


@scene
def shadow_with_a_small_blur(Canvas):
    c = shadowed(Canvas, 64, 64, 3)
    c.fill_rect(6, 6, 40, 40)
    return c


@scene
def shadow_with_a_very_large_blur(Canvas):
    c = shadowed(Canvas, 96, 64, 80, 0, 0)
    c.fill_rect(-60, -20, 80, 104)
    return c


@scene
def shadow_needs_an_offset_or_a_blur_and_a_colour(Canvas):
    c = shadowed(Canvas, 96, 48, 0, 0, 0)
    c.fill_style = "#ffa50080"
    c.fill_rect(4, 4, 32, 32)
    c.shadow_color, c.shadow_blur, c.shadow_offset_x = "transparent", 4, 10
    c.fill_rect(48, 4, 32, 32)
    return c


@scene
def shadow_of_a_stroke(Canvas):
    c = shadowed(Canvas, 128, 64, x=8, y=8)
    c.stroke_rect(8, 8, 40, 40)
    c.set_line_dash([18, 8])
    c.shadow_blur = 6
    polyline(c, (70, 44), (90, 10), (110, 44))
    c.stroke()
    return c


@scene
def shadow_of_an_image(Canvas):
    c, image = shadowed(Canvas, 128, 64, x=18, y=18), swatch(Canvas)
    image.clear_rect(4, 4, 8, 8)
    c.image_smoothing_enabled = False
    c.draw_image(image, 4, 4, 32, 32)
    c.shadow_blur = 6
    c.draw_image(image, 66, 4, 32, 32)
    return c


@scene
def shadow_of_a_gradient_with_alpha(Canvas):
    c = shadowed(Canvas, 80, 48, x=8, y=20)
    c.fill_style = with_stops(c.create_linear_gradient(4, 0, 68, 0), (0, "red"), (1, "#f000"))
    c.fill_rect(4, 2, 64, 24)
    return c


@scene
def shadow_shows_through_a_translucent_fill(Canvas):
    c = shadowed(Canvas, 192, 64)
    cases = [("#ffa50080", "green", 1), ("orange", "green", 0.5), ("#ffa500c0", "#00800080", 0.7)]
    for case in cells(c, cases):
        c.fill_style, c.shadow_color, c.global_alpha = case
        c.fill_rect(6, 6, 40, 40)
    return c


@scene
def shadow_ignores_the_transform(Canvas):
    c = shadowed(Canvas, 80, 72, 6, 16, 8)
    c.translate(32, 30)
    c.rotate(2)
    c.scale(4, 2)
    c.fill_rect(-5, -8, 10, 16)
    return c


@scene
def shadow_of_a_shape_off_the_canvas(Canvas):
    c = shadowed(Canvas, 128, 64, 0, 1000, 0)
    disc(c, -968, 32, 22)
    c.fill()
    c.shadow_blur, c.shadow_offset_x, c.shadow_offset_y = 10, 0, -300
    c.fill_rect(80, 316, 80, 32)
    return c


@scene
def shadow_inside_a_hole(Canvas):
    """The usual way to draw an inner glow."""
    c = shadowed(Canvas, 64, 64, 12, 3, 3)
    c.rect(8, 8, 48, 48)
    c.clip()
    c.rect(-40, -40, 144, 144)
    c.fill("evenodd")
    return c


@scene
def shadow_is_composited_before_its_shape(Canvas):
    operations = [
        "destination-over",
        "destination-out",
        "source-atop",
        "xor",
        "multiply",
        "lighter",
    ]
    c = inked(Canvas, 56 * len(operations), 56)
    for operation in cells(c, operations, 56):
        c.fill_rect(2, 2, 30, 44)
        c.global_composite_operation, c.fill_style = operation, "#2070e0"
        c.shadow_color, c.shadow_offset_x, c.shadow_offset_y = "#0a0c", 8, 14
        c.fill_rect(14, 10, 30, 28)
    return c

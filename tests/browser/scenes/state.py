"""Transforms, and saving, restoring and resetting the drawing state."""

from math import pi

from .common import disc, inked, paint, polyline, scene, swatch, with_stops


@scene
def transform_changed_in_mid_path(Canvas):
    c = inked(Canvas, 96, 96, 4)
    c.translate(48, 48)
    for _ in range(5):
        c.line_to(0, -42)
        c.rotate(pi / 5)
        c.quadratic_curve_to(0, -10, 8, -22)
        c.rotate(pi / 5)
    c.close_path()
    paint(c)
    return c


@scene
def transform_after_the_path_shapes_only_the_pen(Canvas):
    c = inked(Canvas, 96, 96, 4)
    disc(c, 48, 48, 32)
    c.translate(500, 500)
    c.rotate(0.5)
    c.scale(5, 1)
    paint(c)
    return c


@scene
def transform_after_the_path_scales_the_dashes(Canvas):
    c = inked(Canvas, 96, 64, 3)
    c.set_line_dash([6, 4])
    c.rect(10, 10, 76, 44)
    c.scale(3, 2)
    c.stroke()
    return c


@scene
def transform_after_the_path_moves_the_gradient(Canvas):
    c = Canvas(64, 48)
    c.fill_style = with_stops(c.create_linear_gradient(0, 0, 16, 0), (0, "red"), (1, "blue"))
    c.rect(4, 4, 56, 40)
    c.translate(32, 12)
    c.rotate(pi / 2)
    c.scale(1.5, 1)
    c.fill()
    return c


@scene
def transform_after_the_path_moves_the_pattern(Canvas):
    c = Canvas(96, 64)
    c.image_smoothing_enabled = False
    c.fill_style = c.create_pattern(swatch(Canvas), "repeat")
    c.rect(4, 4, 88, 56)
    c.translate(10, 6)
    c.scale(3, -2)
    c.fill()
    return c


@scene
def transforms_compose_and_are_replaced(Canvas):
    c = inked(Canvas, 128, 64)
    c.scale(2, 1)
    c.transform(1, 0.5, 0, 1, 4, 4)
    c.fill_rect(0, 0, 20, 20)
    c.set_transform(-1, 0, 0.5, 1, 100, 8)
    c.stroke_rect(0, 0, 36, 40)
    c.reset_transform()
    c.fill_rect(4, 44, 40, 16)
    return c


@scene
def singular_transform_draws_nothing(Canvas):
    c = inked(Canvas, 64, 64)
    c.fill_rect(8, 8, 48, 20)
    for matrix in [(0, 0, 0, 1, 32, 0), (1, 1, 1, 1, 0, 0), (0, 0, 0, 0, 20, 20)]:
        c.save()
        c.transform(*matrix)
        c.fill_rect(0, 0, 64, 64)
        c.stroke_rect(4, 4, 40, 40)
        c.clear_rect(0, 0, 64, 64)
        c.draw_image(swatch(Canvas), 0, 0)
        c.restore()
    c.fill_rect(8, 36, 20, 20)
    return c


def change_everything(c):
    c.fill_style, c.stroke_style, c.global_alpha = "red", "lime", 0.3
    c.line_width, c.line_cap, c.line_join, c.miter_limit = 2, "square", "bevel", 1
    c.set_line_dash([3, 3])
    c.line_dash_offset = 11
    c.shadow_color, c.shadow_blur, c.shadow_offset_x, c.shadow_offset_y = "blue", 9, -9, -9
    c.global_composite_operation, c.image_smoothing_enabled = "destination-out", False
    c.font, c.text_align, c.text_baseline = "bold 60px sans-serif", "right", "top"
    c.letter_spacing = "9px"
    c.rotate(0.3)
    disc(c, 20, 20, 10)
    c.clip()


def use_everything(c, image):
    c.draw_image(image, 4, 4, 32, 32)
    c.begin_path()
    polyline(c, (48, 56), (64, 22), (80, 56))
    c.stroke()
    c.fill_rect(4, 44, 32, 12)


@scene
def restore_brings_back_every_attribute(Canvas):
    c = inked(Canvas, 160, 64, 12)
    c.translate(2, 0)
    c.global_alpha, c.line_cap, c.font = 0.8, "round", "36px sans-serif"
    c.set_line_dash([50, 18])
    c.shadow_color, c.shadow_offset_x, c.shadow_offset_y = "gray", 3, 4
    c.save()
    change_everything(c)
    c.restore()
    use_everything(c, swatch(Canvas))
    c.fill_text("Hi", 104, 46)
    return c


@scene
def saves_nest_and_leave_the_path_alone(Canvas):
    c = inked(Canvas, 128, 64)
    c.restore()
    for color in ["red", "green", "blue"]:
        c.save()
        c.fill_style = color
        c.translate(32, 0)
    c.rect(-88, 40, 112, 16)
    for _ in range(4):
        c.fill_rect(4, 4, 24, 24)
        c.restore()
    c.stroke()
    return c


@scene
def reset_forgets_everything(Canvas):
    c = inked(Canvas, 96, 64)
    c.fill_rect(0, 0, 96, 64)
    change_everything(c)
    c.save()
    c.reset()
    c.restore()
    c.fill()
    c.line_width = 12
    use_everything(c, swatch(Canvas))
    return c

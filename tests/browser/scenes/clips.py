"""Clipping, alone and with whatever else it limits."""

from math import pi

from .common import cells, disc, inked, scene, star, swatch


@scene
def nested_clips(Canvas):
    c = Canvas(128, 128)
    c.save()
    disc(c, 64, 64, 52)
    c.clip()
    c.fill_style = "gold"
    c.fill_rect(0, 0, 128, 128)
    star(c, 64, 68, 66)
    c.clip("evenodd")
    c.fill_style = "crimson"
    c.fill_rect(0, 0, 128, 128)
    c.clear_rect(0, 0, 128, 30)
    c.restore()
    c.fill_rect(0, 116, 128, 12)
    return c


@scene
def clip_rects_intersect(Canvas):
    c = inked(Canvas, 64, 64, 10)
    for box in [(8, 8, 44, 40), (60, 60, -44, -44)]:
        c.begin_path()
        c.rect(*box)
        c.clip()
    c.fill_rect(0, 0, 64, 64)
    c.stroke()
    return c


@scene
def clip_rect_at_fractions(Canvas):
    c = Canvas(32, 32)
    c.rect(4.5, 4.25, 22.25, 23.25)
    c.clip()
    c.fill_rect(0, 0, 32, 32)
    return c


@scene
def clip_stays_where_it_was_made(Canvas):
    c = Canvas(64, 64)
    c.translate(32, 32)
    c.rotate(0.5)
    c.rect(-24, -18, 48, 36)
    c.clip()
    c.reset_transform()
    c.image_smoothing_enabled = False
    c.draw_image(swatch(Canvas), 0, 0, 64, 64)
    return c


@scene
def clip_to_an_empty_path_hides_everything(Canvas):
    c = inked(Canvas, 64, 32)
    c.fill_rect(4, 4, 24, 24)
    c.save()
    c.clip()
    c.clear_rect(0, 0, 64, 32)
    c.fill_style = "red"
    c.fill_rect(0, 0, 64, 32)
    c.restore()
    c.fill_rect(36, 4, 24, 24)
    return c


@scene
def clip_of_several_subpaths(Canvas):
    c = inked(Canvas, 128, 64)
    for rule in cells(c, ["nonzero", "evenodd"]):
        c.arc(26, 26, 22, 0, 2 * pi)
        c.rect(24, 24, 36, 36)
        c.clip(rule)
        c.fill_rect(0, 0, 64, 64)
    return c


@scene
def clip_limits_clear_rect(Canvas):
    c = inked(Canvas, 64, 64)
    c.fill_rect(0, 0, 64, 64)
    disc(c, 32, 32, 24)
    c.clip()
    c.clear_rect(0, 0, 64, 64)
    return c


def clipped_operations(Canvas, *operations):
    c = inked(Canvas, 64 * len(operations), 64)
    for operation in cells(c, operations):
        c.fill_rect(2, 2, 60, 40)
        disc(c, 32, 32, 26)
        c.clip()
        c.global_composite_operation, c.fill_style = operation, "#2070e0c0"
        c.fill_rect(28, 20, 36, 44)
    return c


@scene
def clip_limits_operations_that_erase(Canvas):
    return clipped_operations(Canvas, "copy", "source-in", "destination-in", "destination-atop")


@scene
def clip_limits_blend_modes(Canvas):
    return clipped_operations(Canvas, "multiply", "difference", "hue")


@scene
def clip_cuts_the_shadow_and_not_what_casts_it(Canvas):
    c = inked(Canvas, 96, 64)
    c.rect(32, 4, 60, 44)
    c.clip()
    c.shadow_color, c.shadow_offset_x, c.shadow_offset_y = "navy", 44, 12
    star(c, 26, 28, 26)
    c.fill()
    return c

"""Drawing images, and painting with them as patterns."""

from math import pi

from .common import cells, disc, inked, scene, swatch


@scene
def draw_image_forms(Canvas):
    c, image = Canvas(160, 96), swatch(Canvas)
    c.image_smoothing_enabled = False
    c.draw_image(image, 4, 4)
    c.draw_image(image, 28, 4, 48, 32)
    c.draw_image(image, 4, 4, 12, 8, 84, 4, 72, 32)
    c.translate(60, 68)
    c.rotate(pi / 2)
    c.scale(-2, 3)
    c.global_alpha = 0.6
    c.draw_image(image, -8, -8)
    return c


@scene
def draw_image_takes_the_source_as_it_is_now(Canvas):
    c, image = Canvas(48, 16), swatch(Canvas)
    c.draw_image(image, 0, 0)
    image.clear_rect(0, 0, 8, 16)
    c.draw_image(image, 16, 0)
    c.draw_image(c, 0, 0, 16, 16, 32, 0, 16, 16)
    return c


@scene
def pattern(Canvas):
    c = Canvas(128, 96)
    c.translate(5, 3)
    c.fill_style = c.create_pattern(swatch(Canvas), "repeat")
    disc(c, 60, 44, 40)
    c.fill()
    return c


def crisp(Canvas, width, height):
    c = Canvas(width, height)
    c.image_smoothing_enabled = False
    return c


@scene
def draw_image_smooth_upscaling(Canvas):
    c = Canvas(104, 72)
    c.draw_image(swatch(Canvas), 4, 4, 96, 64)
    return c


@scene
def draw_image_at_half_size(Canvas):
    c, image = Canvas(40, 40), crisp(Canvas, 64, 64)
    image.draw_image(swatch(Canvas), 0, 0, 64, 64)
    image.fill_rect(11, 0, 5, 64)
    c.draw_image(image, 4, 4, 32, 32)
    return c


@scene
def draw_image_source_partly_outside(Canvas):
    c, image = crisp(Canvas, 192, 64), swatch(Canvas)
    for source in cells(c, [(-8, -4, 20, 20), (4, 4, 20, 20), (20, 0, 20, 20)]):
        c.draw_image(image, *source, 2, 2, 60, 60)
    return c


@scene
def draw_image_negative_sizes_do_not_flip(Canvas):
    c, image = crisp(Canvas, 120, 40), swatch(Canvas)
    c.draw_image(image, 36, 36, -32, -32)
    c.draw_image(image, 16, 0, -16, 16, 44, 4, 32, 32)
    c.draw_image(image, 4, 12, 8, -8, 116, 4, -32, 32)
    return c


@scene
def draw_image_at_a_fraction(Canvas):
    """The image has a clear margin, so this is about its filtering and not its outline."""
    c, image = Canvas(48, 24), Canvas(20, 20)
    image.draw_image(swatch(Canvas), 2, 2)
    c.draw_image(image, 1.5, 2)
    c.draw_image(image, 25.25, 1.75)
    return c


@scene
def draw_image_rotated(Canvas):
    c = Canvas(80, 80)
    c.translate(40, 40)
    c.rotate(pi / 6)
    c.draw_image(swatch(Canvas), -26, -26, 52, 52)
    return c


@scene
def draw_image_part_beside_a_contrasting_neighbour(Canvas):
    c, image = crisp(Canvas, 96, 48), swatch(Canvas)
    c.draw_image(image, 8, 0, 8, 8, 4, 4, 40, 40)
    c.image_smoothing_enabled = True
    c.draw_image(image, 0, 8, 8, 8, 52, 4, 8, 8)
    c.draw_image(image, 0, 0, 8, 8, 60, 4, 8, 8)
    return c


@scene
def draw_image_onto_itself_overlapping(Canvas):
    c = crisp(Canvas, 80, 64)
    c.draw_image(swatch(Canvas), 0, 0, 32, 32)
    c.draw_image(c, 10, 20)
    c.draw_image(c, 24, 6)
    return c


def repeated(Canvas, repetition):
    c = Canvas(64, 64)
    c.translate(20, 28)
    c.fill_style = c.create_pattern(swatch(Canvas), repetition)
    c.fill_rect(-16, -24, 56, 56)
    return c


@scene
def pattern_repeat(Canvas):
    return repeated(Canvas, "repeat")


@scene
def pattern_repeat_x(Canvas):
    return repeated(Canvas, "repeat-x")


@scene
def pattern_repeat_y(Canvas):
    return repeated(Canvas, "repeat-y")


@scene
def pattern_no_repeat(Canvas):
    return repeated(Canvas, "no-repeat")


@scene
def pattern_scaled_smooth_and_not(Canvas):
    c = Canvas(160, 80)
    c.fill_style = c.create_pattern(swatch(Canvas), "repeat")
    for smooth in cells(c, [True, False], 80):
        c.image_smoothing_enabled = smooth
        c.scale(4, 4)
        c.fill_rect(1, 1, 18, 18)
    return c


@scene
def pattern_as_a_stroke(Canvas):
    c = inked(Canvas, 64, 64, 16)
    c.stroke_style, c.global_alpha = c.create_pattern(swatch(Canvas), "repeat"), 0.7
    disc(c, 32, 32, 22)
    c.stroke()
    return c


@scene
def pattern_with_its_own_transform(Canvas):
    """It applies before the canvas's, and only to what is drawn after it is set."""
    c = crisp(Canvas, 128, 64)
    tiles = c.create_pattern(swatch(Canvas), "repeat")
    c.fill_style = tiles
    c.fill_rect(0, 0, 32, 64)
    tiles.set_transform({"a": 0, "b": 2, "c": -1, "d": 0, "e": 3, "f": 5})
    c.scale(2, 1)
    c.fill_rect(20, 0, 44, 64)
    return c


@scene
def pattern_keeps_the_source_as_it_was(Canvas):
    c, image = Canvas(64, 32), swatch(Canvas)
    c.fill_style = c.create_pattern(image, "repeat")
    image.fill_style = "black"
    image.fill_rect(0, 0, 16, 12)
    c.fill_rect(0, 0, 32, 32)
    c.fill_style = c.create_pattern(image, "repeat")
    c.fill_rect(32, 0, 32, 32)
    return c

"""Composite operations and global alpha."""

from functools import partial

from .common import SCENES, cells, disc, inked, polyline, scene, swatch, with_stops

PORTER_DUFF = [
    "source-over",
    "source-in",
    "source-out",
    "source-atop",
    "destination-over",
    "destination-in",
    "destination-out",
    "destination-atop",
    "lighter",
    "copy",
    "xor",
]
BLEND_MODES = [
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
]


def composite(operation, Canvas):
    """Source and backdrop each have an opaque, a translucent and an empty part."""
    c = Canvas(96, 96)
    c.fill_style = with_stops(
        c.create_linear_gradient(0, 0, 72, 0), (0, "#e03020"), (0.5, "#30c060"), (1, "#2040d0")
    )
    c.fill_rect(0, 0, 72, 36)
    c.global_alpha = 0.5
    c.fill_rect(0, 36, 72, 36)
    c.global_alpha = 1
    c.global_composite_operation = operation
    c.fill_style = with_stops(
        c.create_linear_gradient(0, 12, 0, 88),
        (0, "#d0b020"),
        (0.2, "#30a0c8"),
        (0.3, "rgba(200,60,180,.6)"),
        (1, "rgba(90,200,120,.6)"),
    )
    c.fill_rect(12, 12, 76, 76)
    return c


for name in PORTER_DUFF + BLEND_MODES:
    SCENES[f"composite_{name}"] = partial(composite, name)


SAMPLE = ["source-in", "destination-out", "destination-atop", "copy", "xor", "lighter", "multiply"]


def over_backdrops(c):
    """Yield once for each operation of the sample, in a 48 px cell with a backdrop."""
    for operation in cells(c, SAMPLE, 48):
        c.rect(0, 0, 48, 48)
        c.clip()
        c.fill_rect(2, 2, 30, 30)
        c.global_composite_operation = operation
        c.begin_path()
        yield


@scene
def operations_on_curved_shapes(Canvas):
    c = inked(Canvas, 48 * len(SAMPLE), 48)
    for _ in over_backdrops(c):
        c.fill_style = "#2070e0"
        disc(c, 28, 28, 17)
        c.fill()
    return c


@scene
def operations_on_strokes_that_cross(Canvas):
    c = inked(Canvas, 48 * len(SAMPLE), 48, 10)
    for _ in over_backdrops(c):
        c.stroke_style = "#2070e0c0"
        polyline(c, (20, 6), (20, 40), (40, 40), (40, 20), (6, 20))
        c.stroke()
    return c


@scene
def operations_on_images(Canvas):
    c, image = inked(Canvas, 48 * len(SAMPLE), 48), swatch(Canvas)
    c.image_smoothing_enabled = False
    for _ in over_backdrops(c):
        c.draw_image(image, 12, 12, 32, 32)
    return c


@scene
def operations_with_global_alpha(Canvas):
    c = inked(Canvas, 48 * len(SAMPLE), 48)
    for _ in over_backdrops(c):
        c.fill_style, c.global_alpha = "#2070e0", 0.4
        c.fill_rect(14, 14, 30, 30)
    return c


@scene
def source_in_erases_all_that_the_shape_misses(Canvas):
    c = inked(Canvas, 96, 64)
    c.fill_rect(0, 0, 96, 40)
    c.global_composite_operation, c.fill_style = "source-in", "teal"
    disc(c, 30, 32, 22)
    c.fill()
    return c


@scene
def blends_see_what_was_just_drawn(Canvas):
    c = Canvas(96, 48)
    c.global_composite_operation = "difference"
    for index, color in enumerate(["#f80", "#08f", "#fff", "#4c4"]):
        c.fill_style = color
        c.fill_rect(4 + 12 * index, 4 + 4 * index, 52, 28)
    return c


@scene
def clear_rect_ignores_alpha_operation_and_shadow(Canvas):
    c = inked(Canvas, 64, 48)
    c.fill_rect(0, 0, 64, 48)
    c.global_alpha, c.global_composite_operation = 0.2, "destination-in"
    c.shadow_color, c.shadow_offset_x = "navy", 20
    c.clear_rect(8, 8, 28, 32)
    return c

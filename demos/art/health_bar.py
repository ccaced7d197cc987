"""The health bar's frame and fill."""

from PIL import Image

from .canvas import Canvas
from .geometry import Shape, curve, mirrored, polygon, rectangle, star
from .shading import CRIMSON, GOLD, INK, Material, rounded

FRAME_SIZE = (320, 28)
WELL_CORNER = (10, 8)
WELL_SIZE = (300, 12)


def bar_frame() -> Image.Image:
    canvas = Canvas(FRAME_SIZE)
    rail = rectangle(7, 5, 313, 23)
    canvas.line(rail, INK, 2, closed=True)
    canvas.fill(rail, GOLD.light, GOLD.base, GOLD.shade, GOLD.base, GOLD.shade)
    ornaments: list[tuple[Shape, Material]] = [
        (curve("1,14! 5,8 4,1.5! 13,3 28,5.5! 12,8! 12,20! 28,22.5! 13,25 4,26.5! 5,20"), GOLD),
        (star(5.5 + 14j, [3, 4.5] * 2), CRIMSON),
    ]
    for shape, material in ornaments:
        for side in (shape, mirrored(shape, FRAME_SIZE[0] / 2)):
            rounded(canvas, side, material, 1.4, ink=1.5)
    for crest in (
        "146,6 155,4 160,1 165,4 174,6 160,8",
        "146,22 160,20 174,22 165,24 160,27 155,24",
    ):
        rounded(canvas, polygon(crest), GOLD, 1.2, ink=1.4)
    canvas.fill(rectangle(9.2, 7.2, 310.6, 20.6), INK)
    well = Canvas(WELL_SIZE)
    well.fill(well.bounds, "#120c22", "#2e2145")
    frame = canvas.finish()
    frame.paste(well.finish(), WELL_CORNER)
    return frame


def bar_fill() -> Image.Image:
    canvas = Canvas(WELL_SIZE)
    canvas.fill(canvas.bounds, "#e6e6e6", "#dadada", "#a8a8a8")
    canvas.fill(rectangle(0, 1, WELL_SIZE[0], 5), "#ffffff", "#f0f0f0")
    return canvas.finish()

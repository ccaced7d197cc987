"""The titles, the start hint, the board, its button and its medals."""

import fontpkg_noto_sans
from PIL import Image, ImageDraw, ImageFont

from ..canvas import Canvas
from ..geometry import Shape, ellipse, heading, moved, polygon, star
from .bird import INK

METALS = {
    "bronze": ("#ffd2a6", "#d98a4e", "#96502e"),
    "silver": ("#ffffff", "#c5d2e8", "#7886ad"),
    "gold": ("#fff6c4", "#ffc53d", "#c2752a"),
}


def _rounded_box(left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    centres = [
        complex(right, bottom),
        complex(left, bottom),
        complex(left, top),
        complex(right, top),
    ]
    return [
        centre + radius * heading(90 * corner + degrees)
        for corner, centre in enumerate(centres)
        for degrees in range(0, 91, 10)
    ]


def _write(
    canvas: Canvas, text: str, centre: complex, size: int, colour: str, outline: float = 0
) -> None:
    scale = canvas.oversample
    file = fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf"
    font = ImageFont.truetype(file, size * scale, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_name("Black")
    place = (centre.real * scale, centre.imag * scale)
    ImageDraw.Draw(canvas.pixels).text(
        place, text, colour, font, "mm", stroke_width=round(outline * scale)
    )


def title(text: str, light: str, dark: str) -> Image.Image:
    canvas, face = Canvas((280, 68)), Canvas((280, 68))
    _write(canvas, text, 140 + 34j, 44, INK, 4)
    _write(canvas, text, 140 + 30j, 44, INK, 4)
    _write(face, text, 140 + 30j, 44, light, 0.5)
    face.fill(face.bounds, light, light, dark, dark, atop=True)
    canvas.pixels.alpha_composite(face.pixels)
    return canvas.finish()


def hint() -> Image.Image:
    """A space bar and a mouse with its left button lit."""
    canvas = Canvas((180, 92))
    canvas.fill(_rounded_box(6, 14, 106, 52, 9), INK)
    canvas.fill(_rounded_box(8, 16, 104, 50, 7), "#aebbe0")
    canvas.fill(_rounded_box(8, 16, 104, 44, 7), "#ffffff", "#e9f0ff")
    _write(canvas, "SPACE", 56 + 30j, 15, INK)
    _write(canvas, "or", 123 + 32j, 14, INK, 2)
    _write(canvas, "or", 123 + 32j, 14, "#ffffff")
    mouse = _rounded_box(142, 10, 170, 52, 13.9)
    canvas.line(mouse, INK, 4, closed=True)
    canvas.fill(mouse, "#ffffff", "#ffffff", "#c9d4f0")
    canvas.fill(polygon("140,8 156,8 156,29 140,29"), "#ff5348", inside=mouse)
    canvas.line(polygon("142,29 170,29"), INK, 1.8)
    canvas.line(polygon("156,10 156,29"), INK, 1.8)
    for angle in (-170, -135, -100):
        canvas.line([150 + 18j + reach * heading(angle) for reach in (12, 17)], "#ffffff", 2.2)
    _write(canvas, "to flap", 90 + 72j, 20, INK, 2.5)
    _write(canvas, "to flap", 90 + 72j, 20, "#ffffff")
    return canvas.finish()


def board() -> Image.Image:
    """A nine-slice with borders of 24."""
    canvas = Canvas((96, 96))
    canvas.fill(_rounded_box(0, 0, 95.9, 95.9, 18), INK)
    canvas.fill(_rounded_box(2.5, 2.5, 93.5, 93.5, 16), "#a85a38")
    canvas.fill(_rounded_box(2.5, 2.5, 93.5, 89, 16), "#ffcf87")
    canvas.fill(_rounded_box(2.5, 5, 93.5, 89, 16), "#e8964e")
    canvas.fill(_rounded_box(10, 10, 86, 83, 10), "#96502e")
    canvas.fill(_rounded_box(11.5, 11.5, 84.5, 81.5, 9), "#ecd2a0")
    canvas.fill(_rounded_box(11.5, 15, 84.5, 81.5, 9), "#fff3d4")
    for nail in (11 + 11j, 85 + 11j, 11 + 82j, 85 + 82j):
        canvas.fill(ellipse(nail, 4.4), INK)
        canvas.fill(ellipse(nail, 3.1), *METALS["gold"])
    return canvas.finish()


def button() -> Image.Image:
    """A nine-slice with borders of 16."""
    canvas = Canvas((64, 48))
    canvas.fill(_rounded_box(0, 0, 63.9, 47.9, 15), INK)
    canvas.fill(_rounded_box(2.5, 2.5, 61.5, 45.5, 13), "#1f7f4c")
    canvas.fill(_rounded_box(2.5, 2.5, 61.5, 40, 13), "#d3fa8e")
    canvas.fill(_rounded_box(2.5, 5, 61.5, 40, 13), "#7fd650", "#3cb054")
    return canvas.finish()


def medal(metal: str) -> Image.Image:
    light, base, shade = METALS[metal]
    canvas, centre = Canvas((56, 56)), 28 + 28j
    canvas.fill(star(centre, [27.5, 24.5] * 14), INK)
    canvas.fill(star(centre, [25, 22.3] * 14), light, base, shade)
    canvas.fill(ellipse(centre, 18.5), shade, base, light)
    canvas.fill(ellipse(centre, 16.5), base)
    emblem = star(centre, [14, 6.5] * 5, turn=-90)
    canvas.fill(moved(emblem, 1.8j), shade)
    canvas.fill(emblem, "#ffffff", light)
    return canvas.finish()

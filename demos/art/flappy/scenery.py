"""A valley at sunrise, in layers that repeat sideways, and the pipe."""

import math
import random
from collections.abc import Callable

from PIL import Image

from ..canvas import Canvas, blend
from ..geometry import Shape, bezier, ellipse, heading, moved, polygon, rectangle, ribbon

WIDTH = 384
INK = "#173042"


def _repeating(height: int, draw: Callable[[Canvas, float], None]) -> Image.Image:
    """Draws a layer three times side by side and keeps the middle, so that its ends meet."""
    canvas = Canvas((3 * WIDTH, height))
    for left in (0, WIDTH, 2 * WIDTH):
        draw(canvas, left)
    return canvas.finish().crop((WIDTH, 0, 2 * WIDTH, height))


def _with_clear_foot(layer: Image.Image) -> Image.Image:
    """A tiling sprite blends its last row into its first, which would draw a line in the sky."""
    return layer.crop((0, 0, WIDTH, layer.height + 2))


def sky() -> Image.Image:
    canvas = Canvas((WIDTH, 512), 2)
    canvas.fill(canvas.bounds, "#3d8fe0", "#62b8f0", "#a9e0f2", "#ffe9c9", "#ffc9a3", "#ffc9a3")
    sun = 270 + 262j
    for angle in range(0, 360, 30):
        ray = [sun, sun + 500 * heading(angle), sun + 500 * heading(angle + 13)]
        canvas.fill(ray, "#ffffff0d")
    canvas.glow(sun, 190, "#fff3c4", 0.8)
    canvas.fill(ellipse(sun, 44), "#ffffff40")
    canvas.fill(ellipse(sun, 34), "#fffef0", "#fff3bd")
    return canvas.finish().convert("RGB").convert("RGBA")


def _clouds(canvas: Canvas, left: float) -> None:
    puffs = ((-38 - 7j, 13), (38 - 6j, 12), (-19 - 13j, 19), (22 - 12j, 17), (0 - 19j, 25))
    for foot, size in ((70 + 62j, 1.1), (290 + 108j, 0.8), (215 + 30j, 0.5), (130 + 160j, 0.55)):
        foot += left
        above = rectangle(0, 0, 3 * WIDTH, foot.imag)
        for lift, shrink, colour in ((0, 1, "#d3e8fb"), (1.5 - 3.5j, 0.9, "#ffffff")):
            for centre, radius in puffs:
                puff = ellipse(foot + (centre + lift) * size, radius * size * shrink)
                canvas.fill(puff, colour, inside=above)


def clouds() -> Image.Image:
    return _repeating(170, _clouds)


def _mountains(canvas: Canvas, left: float) -> None:
    for x, top, haze in ((120, 52, 1), (262, 72, 1), (345, 30, 0), (50, 6, 0), (185, 58, 0)):
        peak, drop = complex(left + x, top), 180 - top

        def placed(text: str, peak: complex = peak, drop: float = drop) -> Shape:
            return [peak + point * drop / 100 for point in polygon(text)]

        body = placed("0,0 14,14 20,17 42,48 50,53 90,101 -90,101 -48,50 -38,44 -17,15 -10,12")
        shade = placed("0,0 -3,20 6,36 -5,58 8,101 -95,101 -95,0")
        snow = placed("-40,-2 40,-2 30,33 18,26 12,37 3,27 -6,38 -13,27 -28,34")
        canvas.fill(body, "#cfc3ea" if haze else "#a99be0", "#ffd9c7")
        canvas.fill(snow, "#fff6f0", inside=body)
        canvas.fill(shade, "#5560c030" if haze else "#5560c060", "#5560c008", inside=body)


def mountains() -> Image.Image:
    return _with_clear_foot(_repeating(180, _mountains))


def woods() -> Image.Image:
    canvas = Canvas((WIDTH, 96))
    chance = random.Random(3)
    for base, dark, light in ((44, "#74bdb4", "#9bd6c0"), (66, "#45a58f", "#74c79a")):
        tops = [
            complex(x, base + 8 * math.sin(x * math.tau / 192 + base)) for x in range(-8, 400, 4)
        ]
        for x in range(0, WIDTH, 12):
            foot, size = tops[x // 4 + 2] + 5j, chance.uniform(0.55, 1.15)
            if chance.random() < 0.7:
                fir = polygon(
                    "0,-34 6,-21 3,-21 9,-10 5,-10 11,2 -11,2 -5,-10 -9,-10 -3,-21 -6,-21"
                )
                for wrap in (0, WIDTH, -WIDTH):
                    canvas.fill([foot + wrap + point * size for point in fir], light, dark, dark)
        canvas.fill([*tops, 400 + 97j, -8 + 97j], light, dark, dark)
    for x in chance.sample(range(0, WIDTH, 16), WIDTH // 16):
        centre, radius = complex(x, chance.uniform(88, 99)), chance.uniform(12, 19)
        for wrap in (0, WIDTH, -WIDTH):
            bush = ellipse(centre + wrap, radius)
            canvas.fill(bush, "#3fa863", "#1f7a5c")
            canvas.fill(bush, "#7fd072", outside=moved(bush, -1.5 + 3j))
    return _with_clear_foot(canvas.finish())


def _ground(canvas: Canvas, left: float) -> None:
    chance = random.Random(5)
    canvas.fill(rectangle(left, 0, left + WIDTH, 64), "#e0a463", "#c98552", "#9c5c45")
    for index in range(30):
        centre = complex(left + 9 + index * 12.6, chance.uniform(30, 62))
        radius = chance.uniform(2, 5.5)
        canvas.fill(ellipse(centre + 1.3j, radius, radius * 0.7), "#7d463c90")
        canvas.fill(ellipse(centre, radius, radius * 0.7), "#f7d39a", "#d19a6a")
    edge = [
        complex(
            left + x, 13 + (6 + 2 * math.cos(x * math.tau / 96)) * abs(math.sin(x * math.pi / 24))
        )
        for x in range(WIDTH + 1)
    ]
    turf = [complex(left, -6), *edge, complex(left + WIDTH, -6)]
    canvas.fill(moved(turf, 5j), "#a8643f")
    canvas.fill(moved(turf, 1.6j), "#27683f")
    canvas.fill(turf, "#c5f268", "#8fdb4e", "#4fb248")
    for x in range(8, WIDTH, 24):
        canvas.fill(moved(polygon("0,12 -2,6 2,9 4,4 6,9 10,6 8,12"), left + x), "#4aa848")
    canvas.fill(rectangle(left, 0, left + WIDTH, 3.5), "#e4ff9c")
    canvas.fill(rectangle(left, 0, left + WIDTH, 1.8), "#1d5238")


def ground() -> Image.Image:
    return _repeating(64, _ground)


def _cylinder(canvas: Canvas, inset: int, top: float, bottom: float, *tones: str) -> None:
    canvas.fill(rectangle(inset, top, 68.9 - inset, bottom), INK)
    left, right = inset + 2, 67 - inset
    for x in range(left, right):
        colour = blend(tones, (x - left) / (right - left))
        canvas.fill(rectangle(x, top + 2, x + 0.9, bottom - 2), colour)


def pipe() -> Image.Image:
    """Jade with brass fittings. It is lit from the side alone, so it can hang upside down."""
    canvas = Canvas((69, 320))
    jade = ("#0f6470", "#13808a", "#17999a", "#22b5a6", "#4fd8bb", "#b4f7d8", "#3cc7b0", "#168f92")
    brass = ("#a3562b", "#c4772f", "#e09c38", "#f5bd4a", "#ffdc78", "#fffad6", "#fbc957", "#cf8533")
    _cylinder(canvas, 3, 0, 330, *jade)
    canvas.fill(rectangle(5, 28, 64, 42), "#0b304890", "#0b304800")
    for top in (104, 194, 284):
        _cylinder(canvas, 2, top, top + 11, *brass)
    _cylinder(canvas, 1, 0, 28, *brass)
    _cylinder(canvas, 0, 0, 9, *brass)
    for x in (9, 20, 34.5, 49, 60):
        canvas.fill(ellipse(x + 17.5j, 2.8), "#7a3f24")
        canvas.fill(ellipse(x + 0.4 + 17.3j, 1.8), "#fff3b8")
    for top in (48, 128, 216):
        vine = bezier(moved(polygon("5,46 30,44 36,8 64,4"), top * 1j), 16)
        canvas.fill(ribbon(vine, [2, 2.6, 2]), "#14584a")
        for index, joint in enumerate(vine[2:-1:2]):
            out = heading(-100 if index % 2 else 25)
            leaf = [joint + point * out for point in polygon("0,0 3,-3 7,-3 11,0 7,3 3,3")]
            canvas.line(leaf, "#14584a", 1.6, closed=True)
            canvas.fill(leaf, "#c2f070", "#62c24e")
    return canvas.finish()

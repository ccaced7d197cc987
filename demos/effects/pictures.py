"""What the spells are made of. Most of it is white, so that a tint can give it any colour."""

import math
import random

import numpy as np

import glengine as ge

CLEAR = "#fff0"


def radial(size: int, stops: dict[float, str]) -> ge.Canvas:
    canvas, middle = ge.Canvas(size, size), size / 2
    gradient = canvas.create_radial_gradient(middle, middle, 0, middle, middle, middle)
    for offset, color in stops.items():
        gradient.add_color_stop(offset, color)
    canvas.fill_style = gradient
    canvas.fill_rect(0, 0, size, size)
    return canvas


def streak() -> ge.Canvas:
    """A spark that flies to the right."""
    canvas = ge.Canvas(48, 6)
    canvas.fill_style = tail = canvas.create_linear_gradient(0, 0, 48, 0)
    tail.add_color_stop(0, CLEAR)
    tail.add_color_stop(0.8, "white")
    canvas.ellipse(24, 3, 23, 2, 0, 0, math.tau)
    canvas.fill()
    return canvas


def star() -> ge.Canvas:
    canvas = radial(128, {0: "white", 0.12: "#fff6", 0.45: CLEAR})
    canvas.translate(64, 64)
    canvas.move_to(63, 0)
    for x, y in ((0, 63), (-63, 0), (0, -63), (63, 0)):
        canvas.quadratic_curve_to(0, 0, x, y)
    canvas.fill_style = "white"
    canvas.fill()
    return canvas


def flame(seed: int) -> ge.Canvas:
    """A ragged puff. Many of them, turning and added together, look like fire."""
    canvas, dice = ge.Canvas(64, 64), random.Random(seed)
    canvas.translate(32, 32)
    for _ in range(14):
        canvas.rotate(dice.uniform(0, math.tau))
        canvas.global_alpha = dice.uniform(0.3, 0.8)
        canvas.draw_image(GLOW, dice.uniform(-14, 0), dice.uniform(-16, 4), 28, 14)
    return canvas


def crescent() -> ge.Canvas:
    """A slash that flies to the right: ever thinner blades, which add up to a white edge."""
    canvas = ge.Canvas(120, 240, pivot=(0.8, 0.5))
    canvas.global_composite_operation = "lighter"
    for inside, color in ((100, "#0c1c90"), (135, "#04508c"), (160, "#209090"), (178, "white")):
        canvas.begin_path()
        canvas.move_to(14, 12)
        canvas.quadratic_curve_to(192, 120, 14, 228)
        canvas.quadratic_curve_to(inside, 120, 14, 12)
        canvas.fill_style = fade = canvas.create_linear_gradient(0, 0, 100, 0)
        fade.add_color_stop(0, "#0030c000")
        fade.add_color_stop(1, color)
        canvas.fill()
    return canvas


def seal() -> ge.Canvas:
    """Rings, runes and a seven-pointed star."""
    canvas, dice = ge.Canvas(256, 256), random.Random(1)
    canvas.translate(128, 128)
    canvas.stroke_style, canvas.line_width, canvas.line_join = "white", 2, "round"
    for radius in (124, 119, 96, 40):
        canvas.move_to(radius, 0)
        canvas.arc(0, 0, radius, 0, math.tau)
    for _ in range(7):
        canvas.move_to(96, 0)
        canvas.rotate(math.tau * 3 / 7)
        canvas.line_to(96, 0)
    for _ in range(28):
        canvas.rotate(math.tau / 28)
        canvas.move_to(101, 0)
        canvas.line_to(114, 0)
        for _ in range(2):
            canvas.line_to(dice.choice((101, 107, 114)), dice.choice((-6, 6)))
    canvas.stroke()
    return canvas


def bolt(seed: int) -> ge.Canvas:
    """Forked lightning that ends at its pivot."""
    canvas, dice = ge.Canvas(260, 480, pivot=(0.5, 1)), random.Random(seed)
    canvas.stroke_style, canvas.line_cap = "white", "round"

    def fork(x: float, y: float, drift: float, width: float) -> None:
        while y < 480 and width > 0.6:
            canvas.begin_path()
            canvas.move_to(x, y)
            x += dice.uniform(-13, 13) + (drift or (130 - x) * y / 1200)
            y += dice.uniform(8, 22)
            canvas.line_to(x, y)
            canvas.line_width = width
            canvas.stroke()
            if drift:
                width *= 0.88
            elif dice.random() < 0.4:
                fork(x, y, dice.choice((-9, 9)), width / 2)

    fork(130, 0, 0, 4)
    return canvas


def ripples() -> ge.Texture:
    """A displacement map that repeats: red pushes across, and green down."""
    y, x = np.mgrid[:64, :64] * math.tau / 64
    pixels = np.full((64, 64, 4), 255, np.uint8)
    pixels[..., 0] = 128 + 127 * np.sin(2 * y + np.sin(x))
    pixels[..., 1] = 128 + 60 * np.sin(x + y)
    return ge.Texture(pixels)


GLOW = radial(128, {0: "white", 0.25: "#fffa", 0.6: "#fff2", 1: CLEAR})
RING = radial(256, {0.6: CLEAR, 0.9: "#fff5", 0.96: "white", 1: CLEAR})
SPOT = radial(64, {0.5: "white", 1: CLEAR})
STREAK, STAR, CRESCENT, SEAL = streak(), star(), crescent(), seal()
FLAMES = [flame(seed) for seed in range(4)]
BOLTS = ge.Animation([bolt(seed) for seed in range(7)], fps=18, mode="remove")

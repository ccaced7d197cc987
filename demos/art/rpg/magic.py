"""The portal, the chest, the spell and the click marker. Each frame's pivot is on the ground."""

import math
import random

import numpy as np

from ..canvas import Canvas, blend, faded
from ..fields import fade, graded, mixed, to_image
from ..geometry import ellipse, heading, moved, polygon, ribbon, star
from .buildings import chest
from .camera import INK, Picture, photograph

SIZE, PIVOT = (240, 280), (120, 210)
FOOT = complex(*PIVOT)
STARLIGHT = ("#b45cff", "#ff7ad9", "#ffd86b", "#ffffff")


def _sparkle(canvas: Canvas, at: complex, size: float, colour: str) -> None:
    if size > 0.8:
        canvas.glow(at, size * 1.7, colour, 0.6)
        canvas.fill(star(at, [size, size * 0.28] * 4), blend([colour, "#ffffff"], 0.65))


def _ring(canvas: Canvas, radius: float, width: float, colour: str) -> None:
    hole = ellipse(FOOT, radius - width, (radius - width) / 2)
    canvas.fill(ellipse(FOOT, radius, radius / 2), colour, outside=hole)


def portal(phase: float, scale: int = 1) -> Picture:
    turn = phase * math.tau
    y, x = np.mgrid[: SIZE[1] * scale, : SIZE[0] * scale] / scale
    x, y = (x - PIVOT[0]) / 37, (y - PIVOT[1] + 58 + 2 * math.sin(turn)) / 54
    angle = np.arctan2(y, x)
    out = np.hypot(x, y) * (
        1 + 0.025 * np.sin(5 * angle + turn) + 0.015 * np.sin(9 * angle - 2 * turn)
    )
    swirl = 0.6 * np.sin(3 * angle + 9 * out + turn) + 0.3 * np.sin(5 * angle + 17 * out + 2 * turn)
    heat = 0.2 + 0.4 * out**2 + 0.22 * swirl * fade(out, 0, 0.3) + 0.9 * fade(out, 0.36, 0)
    colour = graded(("#2a1680", "#7a3cf0", "#3fb8ff", "#b0fbff", "#ffffff"), heat)
    colour = mixed(
        mixed(colour, "#f2ffff", fade(out, 0.88, 0.95)), "#4fd8ff", fade(out, 0.98, 1.05)
    )
    alpha = np.maximum(fade(out, 1.05, 1), np.round(fade(out, 1.4, 0.8) * 16) / 20)
    image, canvas, chance = to_image(colour, alpha), Canvas(SIZE), random.Random(1)
    for index in range(9):
        age = (phase + index / 9) % 1
        at = FOOT - 58j + heading(index * 160) * (38 + 14 * age) - 26j * age
        _sparkle(canvas, at, chance.uniform(4, 7) * math.sin(age * math.pi), "#7df3ff")
    image.alpha_composite(canvas.pixels.reduce(canvas.oversample // scale))
    return Picture(image, (PIVOT[0] * scale, PIVOT[1] * scale))


def chest_frames() -> list[Picture]:
    frames, angles = [], (0, 14, 48, 92, 118, 108, 100, 104, 104, 104)
    for index, angle in enumerate(angles):
        under, over, chance = Canvas(SIZE), Canvas(SIZE), random.Random(3)
        under.glow(FOOT + 5 + 2j, 44, INK, 0.7, 0.5)
        age = index / (len(angles) - 1)
        burst = math.sin(age * math.pi)
        if index:
            over.glow(FOOT - 24j, 24 + 30 * burst, "#ffe680", 0.25 + 0.5 * burst)
            for ray in range(-150, -20, 20):
                tips = [FOOT - 20j + 80 * burst * heading(ray + side) for side in (-4, 4)]
                over.fill([FOOT - 20j, *tips], "#fff3b000", faded("#fff3b0", 0.7 * burst))
                flight = heading(ray) * chance.uniform(50, 90) * age**0.6
                _sparkle(over, FOOT - 22j + flight, 7 * burst, "#ffc94d")
        image = under.finish()
        photograph(chest(angle)).paste_on(image, FOOT)
        image.alpha_composite(over.finish())
        frames.append(Picture(image, PIVOT))
    return frames


def spell(age: float) -> Picture:
    """A star falls, and bursts into a ring."""
    canvas, chance, landing = Canvas(SIZE), random.Random(7), 0.28
    if age < landing:
        fall = age / landing
        _ring(canvas, 44 - 22 * fall, 3, faded(STARLIGHT[1], 0.4 + fall))
        head = FOOT + (-36 - 150j) * (1 - fall) - 8j
        for layer, colour in enumerate(STARLIGHT):
            tail = ribbon([head, head + (-12 - 50j) * (0.8 + fall)], [24 - 6 * layer, 0.1])
            canvas.fill(tail, faded(colour, 0), colour)
        canvas.glow(head, 30, STARLIGHT[2], 0.8)
        canvas.fill(star(head, [16, 7.5] * 5, 200 * fall), "#ffffff", STARLIGHT[2])
        return Picture(canvas.finish(), PIVOT)
    spent = (age - landing) / (1 - landing)
    spread, left = 1 - (1 - spent) ** 2.5, 1 - spent
    canvas.glow(FOOT, 60 + 40 * spread, STARLIGHT[0], 0.9 * left, 0.5)
    _ring(canvas, 30 + 66 * spread, 14 * left, faded(STARLIGHT[1], 1.4 * left))
    _ring(canvas, 30 + 66 * spread, 5 * left, faded("#ffffff", 1.6 * left))
    spikes = [reach for _ in range(9) for reach in (chance.uniform(0.65, 1), 0.3)]
    if (flash := 1 - spent * 2.2) > 0:
        for layer, colour in enumerate(STARLIGHT):
            size = flash**0.5 * (1 - 0.2 * layer)
            blast = [
                complex(at.real, at.imag * (1.7 if at.imag < 0 else 0.4))
                for at in star(0, spikes, -90)
            ]
            canvas.fill([FOOT - 6j + at * 66 * size for at in blast], colour)
    for _ in range(20):
        aim = heading(chance.uniform(0, 360)) * chance.uniform(30, 92) * spread
        lift = chance.uniform(30, 130) * spent * (1.5 - spent)
        at = FOOT + complex(aim.real, aim.imag / 2 - lift - 10)
        _sparkle(canvas, at, chance.uniform(6, 12) * left**0.7, chance.choice(STARLIGHT[:3]))
    return Picture(canvas.finish(), PIVOT)


def marker(age: float) -> Picture:
    canvas, opacity = Canvas(SIZE), 2.2 * (1 - age)
    _ring(canvas, 13 + 14 * age**0.5, 6, faded(INK, 0.4 * min(opacity, 1)))
    _ring(canvas, 12 + 14 * age**0.5, 4, faded("#fff3b0", opacity))
    arrow = moved(polygon("0,0 -8,-13 0,-10 8,-13"), FOOT - 20j * (1 - min(2 * age, 1)) ** 2)
    canvas.line(arrow, faded(INK, opacity), 2.4, closed=True)
    canvas.fill(arrow, faded("#ffd84d", opacity))
    return Picture(canvas.finish(), PIVOT)

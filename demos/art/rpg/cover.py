"""The loading picture: the hero before a portal, on a rock adrift in the night."""

import random

import numpy as np
from PIL import Image

from ..canvas import Canvas, blend
from ..geometry import ellipse, star
from . import magic
from .camera import photograph
from .model import Model, corners
from .paints import blended
from .people import HERO, wizard
from .props import PROPS, picture_of

SIZE = (800, 600)
TURF = 110  # The height of an islet's top, as nothing is drawn below zero.


def _islet(seed: int) -> Model:
    chance, model = np.random.RandomState(seed), Model()
    rings = [
        corners(16, radius * chance.uniform(0.86, 1.04, 16), z + chance.uniform(-6, 4, 16))
        for radius, z in ((108, TURF - 10), (96, 72), (62, 32), (20, 8))
    ]
    tones = ("#b07a66", "#85587a", "#55407f", "#3a2f70")
    for index in range(3):
        model.facets(rings[index : index + 2], blended(*tones[index : index + 2]))
    model.lathe([(0, TURF), (106, TURF)], blended("#b5ec9c", "#7fcf68", "#4fae5c"))
    for at in corners(260, chance.uniform(98, 110, 260), TURF - chance.uniform(1, 11, 260)):
        tone = blend(["#2f8a55", "#6cc562"], 1 - (TURF - at[2]) / 11)[:7]
        model.ball(at, (4.5, 4.5, 3.5), tone, facing=(0, 0.3, 1))
    for index, at in enumerate(corners(70, chance.uniform(30, 98, 70), TURF)):
        if index % 3:
            model.tube([(*at, 1.2), (*(at + np.array([1, 0, 5])), 0.2)], "#57b552")
        else:
            model.ball(at, 1.8, ("#fff6e8", "#ffb8d2")[index % 2], 1)
    return model


def _night() -> Image.Image:
    canvas, chance = Canvas(SIZE, 2), random.Random(6)
    canvas.fill(canvas.bounds, "#0f0d33", "#272069", "#5a3a96", "#b56aa8", "#3a2670")
    canvas.glow(400 + 210j, 330, "#4fb8ff", 0.45)
    for index in range(150):
        at = complex(chance.uniform(0, 800), chance.uniform(0, 420))
        size = chance.uniform(3, 6) if index % 10 == 0 else chance.uniform(1, 2)
        canvas.fill(star(at, [size, max(size * 0.2, 0.8)] * 4), "#ffffffc0")
    for y, light, dark in (
        (450, "#a868b0", "#6a449c"),
        (490, "#62409a", "#35256e"),
        (530, "#2c2066", "#171240"),
    ):
        for x in chance.sample(range(-20, 840, 43), 20):
            radius = chance.uniform(36, 62)
            centre = complex(x, y + 30 - ((x - 400) / 400) ** 2 * 60)
            canvas.fill(ellipse(centre + 40j, radius * 1.2, radius + 30), light, dark, dark)
    canvas.glow(400 + 640j, 700, "#171240", 1, 0.3)
    return canvas.finish()


def cover() -> Image.Image:
    image = _night()
    for at, name, size in ((110 + 270j, "cherry", 0.5), (690 + 220j, "windmill", 0.45)):
        far = _islet(2).add(PROPS[name].build(), (0, 0, TURF))
        picture = photograph(Model().add(far, size=size), 0.2)
        picture.paste_on(image, at)
    photograph(Model().add(_islet(1), size=1.75)).paste_on(image, 400 + 462j)
    for x in (-112, 112):
        photograph(Model().add(PROPS["runestone"].build(), size=1.7)).paste_on(
            image, 400 + x + 278j
        )
    magic.portal(0.2, 2).paste_on(image, 400 + 276j)
    picture_of("blue_crystal").paste_on(image, 500 + 352j)
    picture_of("flower_bush").paste_on(image, 262 + 326j)
    glow = Canvas(SIZE, 1)
    glow.glow(372 + 346j, 52, "#173050", 0.6, 0.45)
    image.alpha_composite(glow.finish())
    photograph(Model().add(wizard(HERO, 0, False), turn=-25, size=1.7)).paste_on(image, 368 + 346j)
    return image.convert("RGB")

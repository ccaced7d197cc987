"""What both scenes' grounds are painted with: water, cliffs, paving and shadows."""

import random
from collections.abc import Sequence

import numpy as np
from PIL import Image

from ..canvas import Canvas
from ..fields import Array, blurred, crazed, fade, graded, hashed, mixed, noise
from ..geometry import ellipse
from .camera import Picture
from .props import shadow_of
from .site import SIZE, Plane, Site, centre_of, value_at


def inside(shape: Array, softness: float = 1.2) -> Array:
    return fade(shape, softness, -softness)


def lowered(field: Array, pixels: int) -> Array:
    return np.roll(field, pixels, 0)


def water(land: Array, drop: int, tones: Sequence[str], foam: str) -> Array:
    """`tones` run from the shallows to the deep."""
    shore, plane = lowered(land, drop), Plane(14, 7)
    swell = noise(SIZE, (60, 16), 3)
    colour = graded(tones, np.sqrt(np.clip(shore + 12 * swell, 0, None) / 420))
    ripples = fade(crazed(plane.x / 58, plane.y / 46, 1)[0], 0.09, 0.02)
    colour = mixed(colour, foam, ripples * (0.03 + 0.2 * fade(shore, 200, 0)))
    colour = mixed(colour, foam, fade(noise(SIZE, (22, 3), 5) + 0.3 * swell, 1.08, 1.18) * 0.4)
    for reach, width, strength in ((0, 9, 0.9), (25, 2.5, 0.55), (48, 1.5, 0.25)):
        colour = mixed(colour, foam, strength * inside(np.abs(shore - reach) - width - 4 * swell))
    return colour


def cliffs(under: Array, land: Array, drop: int, tones: Sequence[str], lip: str) -> Array:
    """The land's sides, `drop` pixels tall; `tones` run from dark to light."""
    depth = np.full(land.shape, drop, np.float32)
    body = np.zeros(land.shape, np.float32)
    slope = np.zeros(land.shape, np.float32)
    top, eastward = inside(land), np.gradient(land, axis=1)
    for step in range(drop, -1, -1):
        cover = lowered(top, step)
        body = np.maximum(body, cover)
        depth += (step - depth) * cover
        slope += (lowered(eastward, step) - slope) * cover
    plane = Plane()
    joint, tone = crazed(plane.x / 21, plane.y / 62, 2)
    light = 0.62 - 0.28 * slope + 0.3 * (tone - 0.5) - 0.3 * depth / drop
    light += 0.25 * (fade(joint, 0, 0.13) - fade(lowered(joint, 3), 0, 0.13))
    rock = graded(tones, light - 0.32 * fade(joint, 0.1, 0.02))
    fringe = depth - 6 - 3 * noise(SIZE, (5, 30), 4)
    rock = mixed(mixed(rock, tones[0], 0.6 * fade(fringe, 8, 0)), lip, inside(fringe, 0.8))
    return mixed(under, rock, body)


def paving(plane: Plane, size: float, tones: Sequence[str], seed: int) -> tuple[Array, Array]:
    """The colours of bevelled stones, and how far each pixel is stone rather than joint."""
    joint, tone = crazed(plane.x / size, plane.y / size, seed)
    stone = fade(joint * size, 1.2, 3.6)
    bevel = lowered(stone, -2) - lowered(stone, 2)
    return graded(tones, 0.25 + 0.5 * tone + 0.25 * bevel), stone


def tiles(plane: Plane, tones: Sequence[str], joint: str) -> tuple[Array, Array]:
    """Square slabs that lie along the grid, and a random number for each."""
    columns, rows = (plane.y + plane.x) / 64, (plane.y - plane.x) / 64
    chance = hashed(columns, rows, 6)
    slab = fade(np.maximum(np.abs(columns % 1 - 0.5), np.abs(rows % 1 - 0.5)), 0.49, 0.45)
    chequer = (np.floor(columns) + np.floor(rows)) % 2
    light = 0.2 + 0.3 * chance + 0.25 * chequer + 0.3 * (lowered(slab, -2) - lowered(slab, 2))
    return mixed(graded(tones, light), joint, 1 - slab), chance


def rune_circle(colour: Array, centre: complex, radius: float, tones: Sequence[str]) -> Array:
    """A round dais with a glowing inlay; `tones` are its side, its top and the glow."""
    plane = Plane()
    out = plane.distance(centre) - radius
    angle = np.arctan2(plane.y - 2 * centre.imag, plane.x - centre.real)
    colour = mixed(colour, tones[0], inside(lowered(out, 4) - 1))
    colour = mixed(colour, tones[1], inside(out))
    spokes = inside(np.abs(np.sin(angle * 8)) * radius / 8 - 1) * inside(np.abs(out + 10) - 10)
    colour = mixed(colour, tones[0], 0.7 * np.maximum(spokes, inside(np.abs(out + 20) - 1)))
    dashes = inside(np.abs(out + 39) - 3) * fade(np.sin(angle * 18) + np.sin(angle * 7), -0.1, 0.1)
    inlay = np.maximum(dashes, inside(np.abs(np.abs(out + 39) - 9) - 1.2))
    return mixed(colour, tones[2], np.minimum(inlay + 0.8 * blurred(inlay, 4), 1))


def strew_offshore(picture: Image.Image, land: Array, rock: Picture, foam: str, count: int) -> None:
    """Rocks in the water, too far out for anyone to walk behind them."""
    chance, places = random.Random(4), list[complex]()
    while len(places) < count:
        at = complex(chance.uniform(40, SIZE[0] - 40), chance.uniform(120, SIZE[1] - 20))
        clear = min(value_at(land, at), value_at(land, at - rock.pivot[1] * 1j) + 30) > 130
        if clear and value_at(land, at) < 420 and all(abs(at - other) > 110 for other in places):
            places.append(at)
    ripples = Canvas(SIZE, 2)
    for at in places:
        for radius, opacity in ((31, "90"), (44, "40")):
            ripples.line(ellipse(at + 2j, radius, radius / 2), foam + opacity, 2, closed=True)
    picture.alpha_composite(ripples.finish())
    for at in places:
        rock.paste_on(picture, at)


def shaded(picture: Image.Image, site: Site, tint: str) -> Array:
    """The picture, darkened by `tint` where the scenery's shadows fall on land."""
    shadows = Image.new("RGBA", SIZE)
    for name, cell in site.scenery:
        shadow_of(name).paste_on(shadows, centre_of(cell))
    amount = np.asarray(shadows.getchannel("A")) / 255 * inside(site.land)
    colour = np.asarray(picture)[..., :3] / 255
    return np.asarray(colour * mixed(np.ones(3), tint, amount))

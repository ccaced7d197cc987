"""Photographs a model from 30 degrees above, cel-shaded and inked, under one light."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from ..fields import Array, blurred, fade, mixed, rgb, to_image
from .model import Model, rotation

OVERSAMPLE = 2
MARGIN = 10
INK = "#241735"
RISE = math.cos(math.radians(30))
VIEW = np.array([(1, 0, 0), (0, 0.5, -RISE), (0, RISE, 0.5)]).T  # To across, down and nearness.
SUN_VIEW = rotation(-55) @ rotation(42, 0)
TO_SUN = SUN_VIEW[:, 2]
SHADE, LIGHT = np.array([0.66, 0.64, 0.8]), np.array([1.06, 1.03, 0.96])


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    pivot: tuple[int, int]

    def paste_on(self, target: Image.Image, at: complex) -> None:
        corner = (round(at.real) - self.pivot[0], round(at.imag) - self.pivot[1])
        target.alpha_composite(self.image, corner)


def photograph(model: Model, ink: float = 0.55) -> Picture:
    """The pivot is the model's origin; `ink` is the strength of the lines within the outline."""
    samples = [surface.sample(0.68 / OVERSAMPLE) for surface in model.surfaces]
    points, normals, colours = (np.concatenate(parts) for parts in zip(*samples, strict=True))
    glow = np.repeat([each.glow for each in model.surfaces], [len(each[0]) for each in samples])
    above = points[:, 2] >= 0
    points, normals, colours, glow = (each[above] for each in (points, normals, colours, glow))
    seen = points @ VIEW
    front, pivot = _nearest(seen, OVERSAMPLE)
    solid = front >= 0

    normal = normals[front] * np.sign(normals[front] @ VIEW[:, 2])[..., None]
    sunward = normal @ TO_SUN
    lit = 0.62 * fade(sunward, 0.05, 0.25) + 0.38 * fade(sunward, 0.45, 0.8)
    lit *= 1 - 0.8 * blurred(_shadowed(points, front, normal) * solid, 1)
    depth = np.where(solid, seen[front, 2], seen[:, 2].min())
    hollow = blurred(depth * solid, 6) / np.maximum(blurred(solid * 1.0, 6), 1e-3) - depth
    light = (SHADE + (LIGHT - SHADE) * lit[..., None]) * (1 - 0.2 * fade(hollow, 0, 7))[..., None]
    paint = colours[front] * mixed(light, "#ffffff", glow[front])
    nearer = np.max([np.roll(depth, step, axis) for step in (-2, -1, 1, 2) for axis in (0, 1)], 0)
    line = fade(nearer - depth, 4, 7) * ink * (1 - glow[front])
    paint = mixed(paint, paint * 0.3 + rgb(INK) * 0.5, line)
    # The outline takes a little of the colour beside it.
    beside = np.dstack([blurred(paint[..., i] * solid, 2) for i in range(3)])
    paint = np.where(solid[..., None], paint, beside * 0.6 + rgb(INK) * 0.75)
    return Picture(
        to_image(paint, fade(blurred(solid * 1.0, 1), 0, 0.14)).reduce(OVERSAMPLE), pivot
    )


def shadow(model: Model) -> Picture:
    """What the model casts on the ground."""
    points = np.concatenate([surface.sample(1)[0] for surface in model.surfaces])
    points = points[points[:, 2] >= 0]
    front, pivot = _nearest((points - TO_SUN * points[:, 2:] / TO_SUN[2] * 0.75) @ VIEW, 1)
    image = Image.new("RGBA", front.shape[::-1], INK)
    image.putalpha(to_image(front >= 0).filter(ImageFilter.GaussianBlur(2)))
    return Picture(image, pivot)


def haloed(picture: Picture, colour: str, radius: int = 7) -> Picture:
    """With light spilling round it."""
    pad, (width, height) = 2 * radius, picture.image.size
    image = picture.image.crop((-pad, -pad, width + pad, height + pad))
    halo = Image.new("RGBA", image.size, colour)
    spill = image.getchannel("A").filter(ImageFilter.GaussianBlur(radius))
    halo.putalpha(spill.point(lambda alpha: alpha // 6 * 4))
    halo.alpha_composite(image)
    return Picture(halo, (picture.pivot[0] + pad, picture.pivot[1] + pad))


def _nearest(seen: Array, density: int) -> tuple[Array, tuple[int, int]]:
    """The index of the nearest point in each pixel, or -1; and where the origin lies."""
    low = np.floor(seen[:, :2].min(0)).astype(int) - MARGIN
    width, height = (np.ceil(seen[:, :2].max(0)).astype(int) + MARGIN - low) * density
    x, y = ((seen[:, :2] - low) * density).astype(int).T
    # Nearness in the high bits and the index in the low ones, so that one maximum finds both.
    keys = ((seen[:, 2] - seen[:, 2].min()) * 256).astype(np.int64) << 32 | np.arange(len(seen))
    best = np.full(height * width, -1, np.int64)
    np.maximum.at(best, y * width + x, keys)
    return np.where(best < 0, -1, best & 0xFFFFFFFF).reshape(height, width), (
        -int(low[0]),
        -int(low[1]),
    )


def _shadowed(points: Array, front: Array, normal: Array) -> Array:
    from_sun = points @ SUN_VIEW
    first, pivot = _nearest(from_sun, OVERSAMPLE)
    # Lifted off its surface, a point cannot shadow itself.
    lifted = (points[front] + normal * 1.2) @ SUN_VIEW
    x, y = np.moveaxis(((lifted[..., :2] + pivot) * OVERSAMPLE).astype(int), -1, 0)
    return np.asarray((first[y, x] >= 0) & (from_sun[first[y, x], 2] > lifted[..., 2] + 1.5))

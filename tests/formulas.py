"""W3C Compositing and Blending, and a Gaussian, on premultiplied floats from 0 to 1."""

import math

import numpy as np


def to_floats(pixels):
    values = np.asarray(pixels, float) / 255
    values[..., :3] *= values[..., 3:]
    return values


def assert_close(pixels, expected, within=2):
    error = abs(to_floats(pixels) - expected).max(axis=-1) * 255
    worst = np.unravel_index(error.argmax(), error.shape)
    assert error.max().round() <= within, f"off by {error.max():.1f} at {worst}"


def lum(color):
    return (color @ [0.3, 0.59, 0.11])[..., None]


def set_lum(color, level):
    color = color + level - lum(color)
    low, high = color.min(-1, keepdims=True), color.max(-1, keepdims=True)
    color = np.where(low < 0, level + (color - level) * level / (level - low), color)
    return np.where(high > 1, level + (color - level) * (1 - level) / (high - level), color)


def sat(color):
    return np.ptp(color, axis=-1, keepdims=True)


def set_sat(color, amount):
    return np.where(
        sat(color) > 1e-9, (color - color.min(-1, keepdims=True)) * amount / sat(color), 0
    )


def hard_light(b, s):
    return np.where(s <= 0.5, b * 2 * s, b + (2 * s - 1) - b * (2 * s - 1))


def soft_light(b, s):
    d = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (d - b))


MIXES = {
    "multiply": lambda b, s: b * s,
    "screen": lambda b, s: b + s - b * s,
    "overlay": lambda b, s: hard_light(s, b),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda b, s: np.where(b == 0, 0, np.minimum(1, b / np.maximum(1 - s, 1e-12))),
    "color-burn": lambda b, s: np.where(b >= 1, 1, 1 - np.minimum(1, (1 - b) / s)),
    "hard-light": hard_light,
    "soft-light": soft_light,
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "hue": lambda b, s: set_lum(set_sat(s, sat(b)), lum(b)),
    "saturation": lambda b, s: set_lum(set_sat(b, sat(s)), lum(b)),
    "color": lambda b, s: set_lum(s, lum(b)),
    "luminosity": lambda b, s: set_lum(b, lum(s)),
    "subtract": lambda b, s: np.maximum(b - s, 0),
}
# The shares of the source and of the backdrop, from the other's alpha.
FACTORS = {
    "source-over": lambda s, b: (1, 1 - s),
    "source-in": lambda s, b: (b, 0),
    "source-out": lambda s, b: (1 - b, 0),
    "source-atop": lambda s, b: (b, 1 - s),
    "destination-over": lambda s, b: (1 - b, 1),
    "destination-in": lambda s, b: (0, s),
    "destination-out": lambda s, b: (0, 1 - s),
    "destination-atop": lambda s, b: (1 - b, s),
    "lighter": lambda s, b: (1, 1),
    "copy": lambda s, b: (1, 0),
    "xor": lambda s, b: (1 - b, 1 - s),
}
FACTORS |= {"normal": FACTORS["source-over"], "add": FACTORS["lighter"]}
FACTORS["erase"] = FACTORS["destination-out"]
MODES = [*FACTORS, *MIXES]


def blended(backdrop, source, mode="normal"):
    under, over = backdrop[..., 3:], source[..., 3:]
    if mode in FACTORS:
        own, kept = FACTORS[mode](over, under)
        return np.minimum(source * own + backdrop * kept, 1)
    with np.errstate(all="ignore"):
        colors = (np.nan_to_num(part[..., :3] / part[..., 3:]) for part in (backdrop, source))
        mixed = np.nan_to_num(MIXES[mode](*colors))
    both = np.concatenate([mixed, np.ones_like(over)], axis=-1) * under * over
    return source * (1 - under) + backdrop * (1 - over) + both


def gaussian(values, sigma, mode="constant"):
    reach = math.ceil(4 * sigma)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    for axis in (0, 1):
        pads = [(reach, reach) if each == axis else (0, 0) for each in range(values.ndim)]
        windows = np.lib.stride_tricks.sliding_window_view(
            np.pad(values, pads, mode), len(weights), axis
        )
        values = windows @ (weights / weights.sum())
    return values

"""The uniforms of shaders/blur.frag. Each sample falls between two texels, and does for both."""

import functools

import numpy as np


@functools.lru_cache(maxsize=256)
def blur_taps(sigma: float, axis: int) -> dict[str, object]:
    """The bell that three box blurs make, as in browsers' shadows."""
    pairs = int(3 * sigma + 0.5) // 2 + 1
    steps = np.arange(2.0 * pairs)
    widths = steps / (2 * sigma)
    weights = np.where(widths < 0.5, 0.75 - widths**2, (1.5 - widths).clip(min=0) ** 2 / 2)
    weights[0] /= 2  # Both sides read the middle texel.
    sums = weights[::2] + weights[1::2]
    taps = np.zeros((64, 2), np.float32)
    taps[:pairs, 0] = steps[::2] + weights[1::2] / np.maximum(sums, 1e-30)
    taps[:pairs, 1] = sums / (2 * sums.sum())
    return {"axis": (1 - axis, axis), "tap_count": pairs, "taps": taps.tobytes()}

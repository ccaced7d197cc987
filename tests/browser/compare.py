"""Compare two pictures, forgiving what two right rasterisers disagree on."""

import numpy as np

FLAT_LIMIT = 4  # of 255, where the picture is smooth
EDGE_LIMIT = 96  # of 255, on an edge, where two right anti-aliasers differ
EDGE_MEAN_LIMIT = 9


def premultiplied(image):
    pixels = np.asarray(image.convert("RGBA"), float).copy()
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels


def mismatch(actual, expected):
    """Say how two pictures differ beyond anti-aliasing, or return None."""
    if actual.size != expected.size:
        return f"size {actual.size}, expected {expected.size}"
    wanted = premultiplied(expected)
    error = np.abs(premultiplied(actual) - wanted).max(axis=2)
    padded = np.pad(wanted, ((1, 1), (1, 1), (0, 0)), "edge")
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (0, 1))
    edge = np.ptp(around, axis=(3, 4)).max(axis=2) > 20
    wrong = (error > np.where(edge, EDGE_LIMIT, FLAT_LIMIT)).mean()
    if wrong > 0.003:
        return f"{wrong:.1%} of pixels are off, the worst by {error.max():.0f}"
    if edge.any() and error[edge].mean() > EDGE_MEAN_LIMIT:
        return f"edges are off by {error[edge].mean():.1f} on average"
    return None

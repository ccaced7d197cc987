"""Shrinks a sheet to 256 colours; Pillow's own RGBA quantiser bands soft edges badly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COLOURS = 256


@dataclass(frozen=True)
class Cluster:
    members: NDArray[np.intp]
    error: float
    upper_half: NDArray[np.bool_]


def indexed(sheet: Image.Image) -> Image.Image:
    """Keep halving whichever group of colours is worst served by its average."""
    packed, inverse, counts = np.unique(
        np.asarray(sheet).view(np.uint32).ravel(), return_inverse=True, return_counts=True
    )
    colours = packed.view(np.uint8).reshape(-1, 4).astype(float)
    alpha = colours[:, 3]
    # Colour matters only as far as it is opaque, while steps in alpha show as rings.
    seen = np.column_stack([colours[:, :3] * alpha[:, None] / 255, alpha * 2])
    weights = np.sqrt(counts)

    def measure(members: NDArray[np.intp]) -> Cluster:
        spread = seen[members] - np.average(seen[members], axis=0, weights=weights[members])
        errors = weights[members] @ spread**2
        return Cluster(members, float(errors.sum()), spread[:, errors.argmax()] > 0)

    # Starting apart keeps clear pixels clear, solid ones solid, and tintable greys neutral.
    solid, grey = alpha == 255, np.ptp(colours[:, :3], axis=1) == 0
    sheer, dark = (alpha > 0) & ~solid, colours[:, :3].max(axis=1) < 64
    groups = [alpha == 0, sheer & ~dark, solid & ~grey]
    groups += [solid & grey & (colours[:, 0] // 16 == level) for level in range(16)]
    # Shadows get their own alpha steps, or they would borrow the colour of faint glows.
    groups += [sheer & dark & (alpha // 8 == level) for level in range(32)]
    clusters = [measure(np.flatnonzero(group)) for group in groups if group.any()]
    while len(clusters) < min(COLOURS, len(colours)):
        clusters.sort(key=lambda cluster: cluster.error)
        worst = clusters.pop()
        clusters += [measure(worst.members[half]) for half in (worst.upper_half, ~worst.upper_half)]

    slots = np.zeros(len(colours), np.uint8)
    palette: list[int] = []
    for slot, cluster in enumerate(clusters):
        slots[cluster.members] = slot
        mean = np.average(colours[cluster.members], axis=0, weights=counts[cluster.members])
        palette += [round(channel) for channel in mean]
    result = Image.fromarray(slots[inverse].reshape(sheet.height, sheet.width))
    result.putpalette(palette, "RGBA")
    return result

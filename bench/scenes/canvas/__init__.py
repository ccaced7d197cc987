"""Vector drawing."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from bench.data import Data

BLOB_LINE = 2


def blob_outlines(data: Data) -> Iterator[Iterator[tuple[tuple[int, ...], list[float]]]]:
    """A colour, and the nine points of a loop of three cubic curves. No shape comes twice."""
    random = np.random.default_rng(7)
    colours = [tuple(row) for row in random.integers(256, size=(data.size, 3)).tolist()]
    turns = np.exp(2j * np.pi * (np.arange(9) / 9 + random.random((data.size, 1))))
    radii, rates = random.uniform(10, 26, (data.size, 9)), random.uniform(0.05, 0.2, (data.size, 9))
    centres = (data.positions @ (1, 1j))[:, None]
    for frame in count():
        points = centres + turns * (radii + 3 * np.sin(rates * frame))
        yield zip(colours, points.view(np.float64).tolist(), strict=True)

"""A square map of `data.size` cells, and a camera's way across it."""

import math
from collections.abc import Iterator
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from bench.data import FRAMES, SIDE, Data

_LEAST_SIDE = 50  # So that the map fills the view at any scale.
_SWING, _SPEED = 120, 4  # Pixels each way, and pixels a frame.


def _side(data: Data) -> int:
    return max(math.isqrt(data.size), _LEAST_SIDE)


def cells(data: Data) -> NDArray[np.int64]:
    return np.random.default_rng(1).integers(FRAMES, size=(_side(data),) * 2)


def centres(data: Data) -> Iterator[tuple[float, float]]:
    """To and fro along a diagonal, as far as the smallest map allows."""
    middle = _side(data) * SIDE / 2
    way = [*range(-_SWING, _SWING, _SPEED), *range(_SWING, -_SWING, -_SPEED)]
    return cycle([(middle + gone, middle + gone) for gone in way])

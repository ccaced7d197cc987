"""Worlds larger than the view, and the cameras that cross them."""

import math
from collections.abc import Iterator
from itertools import cycle

from bench.data import HEIGHT, WIDTH, Data, Points

IN_VIEW = 1_000  # Sprites. More of them make a larger world, and the view stays as full.
_SWING, _SPEED = 120, 4  # Pixels each way, and pixels a frame.


def _views_across(data: Data) -> float:
    return math.sqrt(max(data.size / IN_VIEW, 1))


def scenery(data: Data) -> Points:
    return data.positions * _views_across(data)


def _to_and_fro(x: float, y: float) -> Iterator[tuple[float, float]]:
    way = [*range(-_SWING, _SWING, _SPEED), *range(_SWING, -_SWING, -_SPEED)]
    return cycle([(x + gone, y + gone) for gone in way])


def scenery_centres(data: Data) -> Iterator[tuple[float, float]]:
    return _to_and_fro(_views_across(data) * WIDTH / 2, _views_across(data) * HEIGHT / 2)

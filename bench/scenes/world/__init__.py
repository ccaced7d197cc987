"""Worlds larger than the view, the cameras that cross them, and paths through them."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from bench.data import FRAMES, HEIGHT, SIDE, WIDTH, Data, Points
from bench.workload import Workload, at_most

CHUNK = 16 * SIDE  # The side of the squares into which the peers cut a world.
PARALLAX = 0.25, 0.5, 0.75, 1
_LEAST_SIDE = 50  # Cells, so that a map fills the view at any scale.
_WALLS = 0.25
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


def chunks_in_view(x: float, y: float, margin: int = 0) -> Iterator[tuple[int, int]]:
    """The row and column of each square that a camera at this point sees."""
    down, across = (
        range(int(middle - half - margin) // CHUNK, int(middle + half + margin) // CHUNK + 1)
        for middle, half in ((y, HEIGHT / 2), (x, WIDTH / 2))
    )
    return itertools.product(down, across)


def layer_centre(x: float, y: float, factor: float) -> tuple[float, float]:
    """What is in the middle of the view, on a layer that scrolls `factor` times as far."""
    return WIDTH / 2 + factor * (x - WIDTH / 2), HEIGHT / 2 + factor * (y - HEIGHT / 2)


def layers(data: Data) -> Iterator[tuple[float, Points]]:
    return zip(PARALLAX, np.array_split(scenery(data), len(PARALLAX)), strict=True)


def _side(data: Data) -> int:
    return max(math.isqrt(data.size), _LEAST_SIDE)


def cells(data: Data) -> NDArray[np.int64]:
    return np.random.default_rng(1).integers(FRAMES, size=(_side(data),) * 2)


def cells_of_chunk(whole: NDArray[np.int64], down: int, across: int) -> NDArray[np.int64]:
    count = CHUNK // SIDE
    return whole[down * count :, across * count :][:count, :count]


def map_centres(data: Data) -> Iterator[tuple[float, float]]:
    return _to_and_fro(*[_side(data) * SIDE / 2] * 2)


def walkable(data: Data) -> NDArray[np.bool_]:
    """A square with scattered walls, and room at the two corners that a path is to join."""
    field = np.random.default_rng(1).random((math.isqrt(data.size),) * 2) > _WALLS
    field[:3, :3] = field[-3:, -3:] = True
    return field


_WORLD = Workload(
    "scroll",
    "world.scroll",
    100_000,
    f"Scrolling over {{n}} Sprites, {IN_VIEW:,} in view",
    work=1,
    warm_frames=15,  # Until culling has set in.
)
_MAP = Workload("map", "world.tile_map", 1000**2, "Scrolling a map of {n} tiles", work=1)
_PATH = Workload("path", "world.path", 10_000, "A path across {n} cells", measure="calls")

ROWS = (
    _WORLD,
    Workload(
        "parallax", "world.parallax", 10_000, "Following a hero: {n} Sprites in 4 layers", work=1
    ),
    replace(_MAP, target=at_most(1.1, "map-small")),
    replace(_MAP, name="map-small", count=_LEAST_SIDE**2, work=None),
    # Arcade gives up after 500 cells.
    replace(_PATH, only=()),
    replace(_PATH, name="path-small", count=400, work=None),
    _WORLD.drawn(scene="world.scroll_culled"),
    _MAP.drawn(),
)

"""Nested transforms. No peer has a tree, so numpy works theirs out a level at a time."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from bench.data import HEIGHT, WIDTH, Data
from bench.workload import Workload

Floats = NDArray[np.float64]
Pose = tuple[Floats, Floats]
"""Every part's place on the screen, as rows of x and y, and its angle in degrees."""

# Each part's parent, and its place in that: a body, a head, an arm with a hand, and a leg.
PARTS = ((None, 0j), (0, -24j), (0, 22 + 0j), (2, 20 + 0j), (0, 26j))
CHAIN_START = complex(WIDTH / 8, HEIGHT / 2)


def joint_angles(data: Data) -> list[Floats]:
    return data.swings(-20, 20, len(PARTS))


def link_angles(data: Data) -> list[Floats]:
    return data.swings(-2, 2)


def link_length(data: Data) -> float:
    return 0.75 * WIDTH / data.size


def _pose(places: NDArray[np.complex128], angles: Floats) -> Pose:
    return places.reshape(-1, 1).view(np.float64), angles.ravel()


def character_poses(data: Data) -> Iterator[Pose]:
    places = np.empty((data.size, len(PARTS)), complex)
    places[:, 0] = data.positions @ (1, 1j)
    for local in cycle(joint_angles(data)):
        angles, turns = local.copy(), {}
        for part, (parent, offset) in enumerate(PARTS[1:], 1):
            if parent not in turns:
                turns[parent] = np.exp(1j * np.radians(angles[:, parent]))
            angles[:, part] += angles[:, parent]
            places[:, part] = places[:, parent] + offset * turns[parent]
        yield _pose(places, angles)


def chain_poses(data: Data) -> Iterator[Pose]:
    for local in cycle(link_angles(data)):
        angles = local.cumsum()
        links = link_length(data) * np.exp(1j * np.radians(angles - local))
        yield _pose(CHAIN_START + links.cumsum(), angles)


_CHARACTERS = Workload(
    "characters", "trees.characters", 2_000, "{n} five-part characters, all joints turning"
)

ROWS = (
    _CHARACTERS,
    Workload(
        "deep-tree",
        "trees.deep_tree",
        200,
        "A tree {n} deep, all joints turning",
        most=999,
        work=5,
    ),
    _CHARACTERS.drawn(without=("pyglet",)),
)

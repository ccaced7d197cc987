"""The plan of a scene: its land, what stands on it, and where one may walk.

Places are picture pixels, as complex numbers. Distances are on the ground, where a pixel down
counts as two.
"""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..fields import Array, noise
from ..geometry import Shape, bezier, polygon
from .props import PROPS

SIZE = (1920, 1280)
CELLS = 44
CELL_SIZE = (64, 32)
ORIGIN = (960, -128)
Cell = tuple[int, int]


def centre_of(cell: Cell) -> complex:
    across, down = cell[0] - cell[1], cell[0] + cell[1] + 1
    return complex(*ORIGIN) + complex(across * CELL_SIZE[0], down * CELL_SIZE[1]) / 2


def value_at(field: Array, place: complex) -> float:
    x, y = np.clip((int(place.real), int(place.imag)), 0, np.subtract(SIZE, 1))
    return float(field[y, x])


def around(cell: Cell, reach: int) -> set[Cell]:
    steps = range(-reach, reach + 1)
    return {(cell[0] + column, cell[1] + row) for column in steps for row in steps}


def hides(sight: Array) -> Array:
    """Where something tall would stand in front of a shape."""
    return np.asarray(np.any([np.roll(sight < 0, up, 0) for up in range(0, 140, 20)], axis=0))


class Plane:
    """Makes shapes, each an array of distances that are negative inside it."""

    def __init__(self, roughness: float = 0, seed: int = 0) -> None:
        y, x = np.mgrid[: SIZE[1], : SIZE[0]].astype(np.float32)
        wobble = [
            noise(SIZE, (110, 55), seed + i) + 0.3 * noise(SIZE, (30, 15), seed + i) for i in (0, 1)
        ]
        self.x, self.y = x + roughness * wobble[0], 2 * y + roughness * wobble[1]

    def distance(self, place: complex) -> Array:
        return np.asarray(np.hypot(self.x - place.real, self.y - 2 * place.imag))

    def blobs(self, *discs: tuple[complex, float]) -> Array:
        """Discs that melt into each other."""
        parts = [(radius - self.distance(centre)) / 24 for centre, radius in discs]
        return np.asarray(-24 * np.logaddexp.reduce(parts))

    def trails(self, width: float, *curves: str) -> Array:
        """Strips along Bezier curves, each written as "x,y x,y ..."."""
        nearest = np.full(self.x.shape, np.inf, np.float32)
        for text in curves:
            spine: Shape = [complex(at.real, 2 * at.imag) for at in bezier(polygon(text))]
            for start, end in pairwise(spine):
                x, y, step = self.x - start.real, self.y - start.imag, end - start
                along = np.clip((x * step.real + y * step.imag) / abs(step) ** 2, 0, 1)
                nearest = np.minimum(
                    nearest, np.hypot(x - along * step.real, y - along * step.imag)
                )
        return np.asarray(nearest - width / 2)


class Site:
    def __init__(self, land: Array) -> None:
        self.land = land
        self.floor = {
            (column, row)
            for column in range(CELLS)
            for row in range(CELLS)
            if value_at(land, centre_of((column, row))) < -18
        }
        self.scenery: list[tuple[str, Cell]] = []
        self.animations: list[dict[str, Any]] = []
        self.teleports: list[dict[str, Any]] = []
        self._crowded: set[Cell] = set()

    def place(self, name: str, *cells: Cell) -> None:
        for cell in cells:
            self.scenery.append((name, cell))
            self.floor -= around(cell, PROPS[name].reach)
            self.keep_clear(cell, 1 + 2 * PROPS[name].reach)

    def keep_clear(self, cell: Cell, reach: int) -> None:
        self._crowded |= around(cell, reach)

    def scatter(self, names: Sequence[str], count: int, where: Array, seed: int) -> None:
        chance = random.Random(seed)
        cells = [cell for cell in sorted(self.floor) if value_at(where, centre_of(cell))]
        chance.shuffle(cells)
        for cell in cells:
            if count and cell not in self._crowded:
                self.place(names[count % len(names)], cell)
                count -= 1

    def animate(self, name: str, cell: Cell, tooltip: str) -> None:
        self.animations.append({"name": name, "cell": cell, "tooltip": tooltip})
        self.floor.remove(cell)
        self.keep_clear(cell, 2)

    def portal(self, cell: Cell, tooltip: str, scene: str, arrival: Cell, facing: str) -> None:
        self.animate("portal", cell, tooltip)
        self.floor.add(cell)
        self.place("runestone", (cell[0] - 1, cell[1] + 1), (cell[0] + 1, cell[1] - 1))
        self.keep_clear((cell[0] + 2, cell[1] + 2), 2)
        self.teleports.append({"cell": cell, "scene": scene, "to": arrival, "facing": facing})

    def blocked_rows(self, start: Cell) -> list[str]:
        """Pockets that cannot be reached from `start` count as blocked."""
        reached, frontier = {start}, [start]
        while frontier:
            column, row = frontier.pop()
            beside = {(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)}
            frontier += beside & self.floor - reached
            reached |= beside & self.floor
        return [
            "".join("." if (column, row) in reached else "#" for column in range(CELLS))
            for row in range(CELLS)
        ]

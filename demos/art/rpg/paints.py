"""Patterns for the surfaces of models."""

import numpy as np

from ..fields import Array, fade, graded, hashed, mixed
from .model import Paint


def blended(*colours: str) -> Paint:
    return lambda u, v: graded(colours, v)


def bricks(across: float, down: float, dark: str, light: str, joint: str) -> Paint:
    def paint(u: Array, v: Array) -> Array:
        row = v * down
        column = u * across + np.floor(row) / 2
        gap = np.maximum(fade(row % 1, 0.2, 0.08), fade(column % 1, 0.1, 0.03))
        return mixed(graded([dark, light], hashed(column, row)), joint, gap * 0.8)

    return paint


def shingles(across: int, down: int, dark: str, base: str, light: str) -> Paint:
    """Rounded tiles that hang towards v = 1."""

    def paint(u: Array, v: Array) -> Array:
        def tiles(row: Array) -> tuple[Array, Array]:
            column = u * across + row / 2
            return column, v * down - row + 1.6 * (column % 1 - 0.5) ** 2

        row = np.floor(v * down)
        row += tiles(row)[1] > 1
        column, drop = tiles(row)
        colour = graded([dark, base, light], 0.2 + 0.4 * hashed(column, row) + 0.35 * drop)
        return mixed(colour, dark, fade(drop, 0.8, 0.95))

    return paint


def grooved(count: int, dark: str, light: str) -> Paint:
    """Planks, bark or fluting, running along v."""

    def paint(u: Array, v: Array) -> Array:
        ridge = fade(np.abs(np.sin(u * count * np.pi)), 0.1, 0.6)
        return graded([dark, light], ridge * (0.7 + 0.3 * hashed(u * count, v * 0)))

    return paint

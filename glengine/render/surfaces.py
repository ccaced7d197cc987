"""Targets that all share one grid of pixels, counted as OpenGL does, from the bottom-left."""

from typing import Any, NamedTuple

import numpy as np

from glengine.core.affine import Affine
from glengine.core.boxes import Box, area_of, around, size_of
from glengine.display.extents import Edges
from glengine.gpu.workbench import Texture

# Above the sprites', which then stay bound.
UNITS = {"layer": 17, "mask": 18, "backdrop": 19, "table": 20}
FARTHEST = 10**8
_MOST_OFFSCREEN = 384


class Surface(NamedTuple):
    texture: Texture | None
    """None is the renderer's own target."""
    corner: tuple[int, int]
    """Where its first texel lies on the grid."""
    viewport: tuple[int, int, int, int]

    @staticmethod
    def over(texture: Texture, box: Box) -> "Surface":
        return Surface(texture, box[:2], (0, 0, texture.width, texture.height))

    def area(self, box: Box) -> tuple[int, int, int, int]:
        """The x, y, width and height of `box` in this one's own pixels."""
        return area_of(box, self.corner)


class Picture(NamedTuple):
    """What is on a texture. Each side may be smaller than the box that it covers, by halvings."""

    texture: Texture
    halvings: tuple[int, int] = (0, 0)

    @property
    def shrink(self) -> tuple[float, float]:
        """Its texels to a pixel."""
        return 0.5 ** self.halvings[0], 0.5 ** self.halvings[1]


def most_offscreen(clip: Box) -> int:
    """What lies more pixels than this from the view is not spread into it."""
    return max(_MOST_OFFSCREEN, max(size_of(clip)) // 3)


def is_upright(sides: Affine) -> Any:
    """For one parallelogram, or many."""
    across, down, _ = sides
    return (abs(across.imag) + abs(down.real) < 0.01) | (abs(across.real) + abs(down.imag) < 0.01)


def into_sides(sides: Affine) -> tuple[Affine, Any]:
    """The way from the grid to pixels square to the sides of a parallelogram, and its size in
    those. For one, or many."""
    is_real = abs(sides.determinant) > 0
    sides = Affine(*(np.where(is_real, *parts) for parts in zip(sides, Affine(), strict=True)))
    area = abs(sides.determinant)
    width, height = area / abs(sides.y_axis), area / abs(sides.x_axis) * 1j
    return Affine(width + 0j, height).after(sides.inverse()), (width + height) * is_real


def on_grid(edges: Edges, space: Affine) -> Box:
    """The whole pixels around a box of the view."""
    left, top, right, bottom = edges
    if left > right:
        return 0, 0, 0, 0
    if right - left > 1e29:
        return -FARTHEST, -FARTHEST, FARTHEST, FARTHEST
    x, y, width, height = space.box(complex(left, top), complex(right - left, bottom - top))
    inner = x + 1e-3, y + 1e-3, x + width - 1e-3, y + height - 1e-3
    return around([min(max(edge, -FARTHEST), FARTHEST) for edge in inner])

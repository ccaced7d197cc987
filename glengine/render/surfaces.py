"""Targets that all share one grid of pixels, counted as OpenGL does, from the bottom-left."""

from typing import NamedTuple

from glengine.core.affine import Affine
from glengine.core.boxes import Box, around
from glengine.display.extents import Edges
from glengine.gpu.workbench import Texture

# Above the sprites', which then stay bound.
UNITS = {"layer": 17, "mask": 18, "backdrop": 19, "table": 20}
FARTHEST = 10**8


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
        return box[0] - self.corner[0], box[1] - self.corner[1], box[2] - box[0], box[3] - box[1]


class Picture(NamedTuple):
    """What is on a texture. Each side may be smaller than the box that it covers, by halvings."""

    texture: Texture
    halvings: tuple[int, int] = (0, 0)

    @property
    def shrink(self) -> tuple[float, float]:
        """Its texels to a pixel."""
        return 0.5 ** self.halvings[0], 0.5 ** self.halvings[1]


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

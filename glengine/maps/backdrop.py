"""An image layer that repeats without end."""

import numpy as np

from glengine.core.affine import Affine
from glengine.core.rect import Rect
from glengine.images.texture import Texture
from glengine.maps.grid import Grid
from glengine.maps.tile_layer import TileLayer
from glengine.maps.tiles import TileSet

_COPIES = 4096
_LEAST_SIDE = 256  # A smaller image is repeated in its pixels first, to save quads.


class Backdrop(TileLayer):
    """Copies of one image, as the tiles of a vast layer. Its box goes only as far as `area`."""

    def __init__(self, image: Texture, repeats: tuple[bool, bool], area: Rect) -> None:
        across, down = (
            -(-_LEAST_SIDE // side) if repeat else 1
            for side, repeat in zip(image.size, repeats, strict=True)
        )
        if across * down > 1:
            image = Texture(np.tile(image._stored_pixels(), (down, across, 1)), smooth=image.smooth)
        columns, rows = (_COPIES if repeat else 1 for repeat in repeats)
        origin = -(columns // 2) * image.width, -(rows // 2) * image.height
        grid = Grid(columns, rows, image.size, origin=origin)
        cells = np.broadcast_to(np.int32(0), (rows, columns))
        super().__init__("", grid, TileSet([image]), cells, "right-down")
        self.__box = grid.area.intersection(area)

    def _box_under(self, transform: Affine) -> Rect:
        return transform.box(complex(*self.__box[:2]), complex(*self.__box[2:]))

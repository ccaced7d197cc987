"""A node that shows one texture."""

from typing import Unpack

from glengine.core.affine import Affine
from glengine.core.rect import Rect
from glengine.display.attributes import SizedOptions
from glengine.display.node import Node
from glengine.display.store import store_for_node
from glengine.images.texture import Texture, check_texture


class Sprite(Node):
    """Shows a texture, with its anchor at (x, y).

        ship = stage.add(Sprite(Texture("ship.png"), x=400, y=300, rotation=45))

    The anchor is the middle of the picture, unless the texture has a pivot or `anchor` is set.
    """

    __slots__ = ("__texture",)

    def __init__(
        self, texture: Texture, *, x: float = 0.0, y: float = 0.0, **options: Unpack[SizedOptions]
    ) -> None:
        Node.__init__(self, store_for_node().sprites, x, y)
        self._store_texture(texture)
        if options:
            self._apply_keywords(options)

    @property
    def texture(self) -> Texture:
        """The picture that it shows."""
        return self.__texture

    @texture.setter
    def texture(self, texture: Texture) -> None:
        self._store_texture(texture)

    def _store_texture(self, texture: Texture) -> None:
        if not isinstance(texture, Texture):
            check_texture("texture", texture)
        self.__texture = texture
        frames = self._store_table.frame
        frames.cells[0][self._store_row] = texture._frame_id
        frames.touched[self._store_line] = frames.dirty = True

    def _drawn_texture(self) -> Texture:
        return self.__texture

    def _default_anchor(self) -> tuple[float, float]:
        return self._drawn_texture().pivot

    def _unscaled_size(self) -> tuple[float, float]:
        return self._drawn_texture()._sheet_frame.size

    def _box_under(self, transform: Affine) -> Rect:
        frame = self._drawn_texture()._sheet_frame
        (width, height), (anchor_x, anchor_y) = frame.size, self.anchor
        top_left = complex(*frame.offset) - complex(anchor_x * width, anchor_y * height)
        return transform.box(top_left, complex(width, height))

"""A sprite that fills a box with copies of its texture."""

import math
from typing import Unpack

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.rect import Rect
from glengine.display.attributes import NodeOptions, PairLike, write_row
from glengine.display.boxed import side_of_box
from glengine.display.sprite import Sprite
from glengine.images.texture import Texture

_WRAP = 8192  # Units, about. Within this a float32 offset is good to a thousandth.


class TilingSprite(Sprite):
    """One quad of any size, for skies, floors and other backdrops that scroll for ever.

        ground = stage.add(TilingSprite(grass, 800, 96, y=504, anchor=0))
        ground.scroll_x += 120 * dt

    `scroll` is the point of the endless pattern that lies at the box's top-left, so raising
    `scroll_x` moves the picture left. `width` and `height` resize the box, and do not scale it.
    """

    __slots__ = ("__scroll", "__tile_scale", "__wraps", "_box_size")

    def __init__(
        self,
        texture: Texture,
        width: float,
        height: float,
        *,
        scroll: tuple[float, float] = (0, 0),
        tile_scale: PairLike = 1,
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[NodeOptions],
    ) -> None:
        self.__scroll = checks.point("scroll", scroll)
        self._box_size = checks.number("width", width, 0), checks.number("height", height, 0)
        self.__tile_scale = _checked_scale(tile_scale)
        super().__init__(texture, x=x, y=y, **options)

    width = side_of_box("width", 0)
    height = side_of_box("height", 1)

    @property
    def tile_scale(self) -> PairLike:
        """The scale of each copy: one number, or one for each axis."""
        x, y = self.__tile_scale
        return x if x == y else (x, y)

    @tile_scale.setter
    def tile_scale(self, scale: PairLike) -> None:
        self.__tile_scale = _checked_scale(scale)
        self._box_resized()

    @property
    def scroll(self) -> tuple[float, float]:
        """The point of the pattern that is at the box's top-left. It may grow for ever."""
        return self.__scroll

    @scroll.setter
    def scroll(self, scroll: tuple[float, float]) -> None:
        self.__scroll = checks.point("scroll", scroll)
        self.__write_scroll()

    @property
    def scroll_x(self) -> float:
        """The x of `scroll`. Raising it moves the pattern left."""
        return self.__scroll[0]

    @scroll_x.setter
    def scroll_x(self, x: float) -> None:
        self.__scroll = checks.number("scroll_x", x), self.__scroll[1]
        self.__write_scroll()

    @property
    def scroll_y(self) -> float:
        """The y of `scroll`. Raising it moves the pattern up."""
        return self.__scroll[1]

    @scroll_y.setter
    def scroll_y(self, y: float) -> None:
        self.__scroll = self.__scroll[0], checks.number("scroll_y", y)
        self.__write_scroll()

    def _store_texture(self, texture: Texture) -> None:
        super()._store_texture(texture)
        self._box_resized()

    def _unscaled_size(self) -> tuple[float, float]:
        return self._box_size

    def _box_under(self, transform: Affine) -> Rect:
        (width, height), (anchor_x, anchor_y) = self._box_size, self.anchor
        return transform.box(-complex(anchor_x * width, anchor_y * height), complex(width, height))

    def _box_resized(self) -> None:
        write_row(self._store_table.tiling, self._store_row, (*self._box_size, *self.__tile_scale))
        sides = zip(self.texture._sheet_frame.size, self.__tile_scale, strict=True)
        periods = [side * scale or 1 for side, scale in sides]
        self.__wraps = [period * math.ceil(_WRAP / period) for period in periods]
        self.__write_scroll()

    def __write_scroll(self) -> None:
        (x, y), (across, down) = self.__scroll, self.__wraps
        wrapped = math.remainder(x, across), math.remainder(y, down)
        write_row(self._store_table.scroll, self._store_row, wrapped)


def _checked_scale(scale: PairLike) -> tuple[float, float]:
    x, y = (
        checks.number("tile_scale", part, 1e-6, 1e6) for part in checks.pair("tile_scale", scale)
    )
    return x, y

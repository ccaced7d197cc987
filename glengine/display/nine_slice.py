"""A sprite that stretches its middle and keeps its corners."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Unpack
from weakref import WeakKeyDictionary

from glengine.core import checks
from glengine.display.attributes import NodeOptions
from glengine.display.boxed import side_of_box
from glengine.display.quad_group import QuadGroup, Quads
from glengine.images.texture import Texture, check_texture

Borders = int | Sequence[int]


class Pieces(NamedTuple):
    frame_ids: list[int]  # Row by row.
    columns: list[tuple[int, int]]  # Those that are not empty: which of the three, and its width.
    rows: list[tuple[int, int]]
    crops: list[Texture]  # To keep the frames alive.


# Panels of one texture share its nine crops.
_latest_cuts: WeakKeyDictionary[Texture, tuple[Borders, Pieces]] = WeakKeyDictionary()


class NineSlice(QuadGroup):
    """A panel or button of any size from one small texture.

        panel = stage.add(NineSlice(texture, 12, width=300, height=180))

    `borders` is one number, or (left, top, right, bottom), in the texture's pixels. Without it,
    they are those that the texture's atlas file gives. `width` and `height` resize the panel and
    leave its scale alone. Below the size of the borders, they shrink.
    """

    __slots__ = ("__borders", "__from_file", "__pieces", "__texture", "_box_size")

    def __init__(
        self,
        texture: Texture,
        borders: Borders | None = None,
        width: float | None = None,
        height: float | None = None,
        *,
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[NodeOptions],
    ) -> None:
        super().__init__(x, y)
        self.__cut(check_texture("texture", texture), borders)
        self._box_size = float(texture.width), float(texture.height)
        self.width = texture.width if width is None else width
        self.height = texture.height if height is None else height
        self._apply_keywords(options)

    @property
    def texture(self) -> Texture:
        """The picture that is cut in nine."""
        return self.__texture

    @texture.setter
    def texture(self, texture: Texture) -> None:
        self.__cut(check_texture("texture", texture), None if self.__from_file else self.__borders)

    @property
    def borders(self) -> Borders:
        """`(left, top, right, bottom)`: the edges that do not stretch, in texture pixels."""
        return self.__borders

    @borders.setter
    def borders(self, borders: Borders | None) -> None:
        self.__cut(self.__texture, borders)

    width = side_of_box("width", 0)
    height = side_of_box("height", 1)

    def _box_resized(self) -> None:
        self._outdate()

    def _default_anchor(self) -> tuple[float, float]:
        return self.__texture.pivot

    def _unscaled_size(self) -> tuple[float, float]:
        return self._box_size

    def _slice_lines(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The edges of the columns and of the rows, from the top-left."""
        (width, height), (left, top, right, bottom) = self._box_size, self.__borders
        # One factor for both axes, so that round corners stay round.
        fit = min(1, width / (left + right or 1e-300), height / (top + bottom or 1e-300))
        columns = 0, left * fit, width - right * fit, width
        return columns, (0, top * fit, height - bottom * fit, height)

    def _add_quads(self, quads: Quads, zoom: float) -> None:
        (xs, ys), (frame_ids, columns, rows, _) = self._slice_lines(), self.__pieces
        middles = [(xs[at] + xs[at + 1]) / 2 for at, _ in columns] * len(rows)
        levels = [(ys[at] + ys[at + 1]) / 2 for at, _ in rows for _ in columns]
        quads.add(frame_ids, middles, levels, 1, self._top_left())
        across = [(xs[at + 1] - xs[at]) / width for at, width in columns] * len(rows)
        quads.stretch(across, [(ys[at + 1] - ys[at]) / size for at, size in rows for _ in columns])

    def __cut(self, texture: Texture, wanted: Borders | None) -> None:
        if (borders := texture.borders if wanted is None else wanted) is None:
            raise ValueError(f"{texture!r} has no borders from an atlas file, so pass borders")
        given = list(borders) if isinstance(borders, Iterable) else [borders] * 4
        if len(given) != 4:
            raise ValueError(
                f"borders is one number or (left, top, right, bottom), not {borders!r}"
            )
        left, top, right, bottom = (checks.whole("a border", each, 0) for each in given)
        width, height = texture.size
        if left + right >= width or top + bottom >= height:
            raise ValueError(
                f"borders of {borders!r} leave no middle in a {width}x{height} texture"
            )
        self.__texture, self.__borders = texture, (left, top, right, bottom)
        self.__from_file = wanted is None
        self.__pieces = _pieces_of(texture, self.__borders)
        self._outdate()


def _pieces_of(texture: Texture, borders: tuple[int, int, int, int]) -> Pieces:
    latest = _latest_cuts.get(texture)
    if latest is not None and latest[0] == borders:
        return latest[1]
    (left, top, right, bottom), (width, height) = borders, texture.size
    xs, ys = (0, left, width - right, width), (0, top, height - bottom, height)
    columns, rows = (
        [(at, end - start) for at, (start, end) in enumerate(pairwise(lines)) if start < end]
        for lines in (xs, ys)
    )
    crops = [texture.crop(xs[x], ys[y], across, down) for y, down in rows for x, across in columns]
    pieces = Pieces([crop._frame_id for crop in crops], columns, rows, crops)
    _latest_cuts[texture] = borders, pieces
    return pieces

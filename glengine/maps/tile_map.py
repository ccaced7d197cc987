"""A world made of tiles."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glengine.core import checks
from glengine.core.color import Color
from glengine.core.errors import unknown_name
from glengine.core.rect import Rect
from glengine.display.attributes import NodeOptions, PairLike
from glengine.display.container import Container
from glengine.images.deferred import Named
from glengine.maps.grid import Grid, Orientation
from glengine.maps.objects import MapLayer, MapObject
from glengine.maps.tile_layer import RENDER_ORDERS, TileLayer, checked_cells
from glengine.maps.tiles import EMPTY, Tile, Tiles, TileSet, tile_sprite


class TileMap(Container):
    """Layers of tiles on one grid, from arrays or from `load_map`.

        level = camera.add(TileMap(Atlas.grid("tiles.png", 16, 16), [[0, 1, 1], [2, -1, 2]]))
        level.cells[1, 1] = 3

    `cells[row, column]` is a place in `tiles`, or -1 for none. In place of cells, a Grid gives a
    map with no layers yet. `cell_size` defaults to the first tile's size, or for an isometric map
    to its width and half of that. Only the tiles in and around the view cost anything, and they
    share the draw call of the sprites around them.
    """

    def __init__(
        self,
        tiles: Tiles,
        cells: ArrayLike | Grid,
        cell_size: PairLike | None = None,
        *,
        orientation: Orientation | None = None,
        render_order: str = "right-down",
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[NodeOptions],
    ) -> None:
        super().__init__(x=x, y=y)
        self.__tiles = TileSet(tiles)
        self.__order = checks.choice("render_order", render_order, RENDER_ORDERS)
        self.layers: Named[Any] = Named()
        """Each TileLayer or MapLayer by name, however deep. Of two with one name, the lower."""
        self.layers.kind = "layer"
        self.objects: list[MapObject] = []
        """Those of all the object layers."""
        self.properties: dict[str, Any] = {}
        """The map's custom properties in Tiled."""
        self.background: Color | None = None
        """The colour that the file asks for behind the map. It is not drawn."""
        self.first_cell = 0, 0
        """What Tiled calls cell (0, 0). Only an infinite map's differs."""
        if isinstance(cells, Grid):
            if cell_size is not None or orientation is not None:
                raise ValueError(f"{cells!r} has a cell_size and an orientation already")
            self.__grid = cells
        else:
            cells = checked_cells(cells, self.__tiles)
            size = self.__natural_size(orientation) if cell_size is None else cell_size
            rows, columns = cells.shape
            self.__grid = Grid(columns, rows, size, orientation=orientation or "orthogonal")
            self.add_layer("ground", cells)
        self._apply_keywords(options)

    @property
    def grid(self) -> Grid:
        """Its cells, in the map's own coordinates. At first all are walkable."""
        return self.__grid

    @property
    def area(self) -> Rect:
        """The box around the cells in the parent's coordinates, for a camera's `bounds`."""
        x, y, width, height = self.__grid.area
        transform = self._store_table.transform_of(self._store_row)
        return transform.box(complex(x, y), complex(width, height))

    @property
    def tiles(self) -> Mapping[int, Tile]:
        """The kinds of tile, by the number that a cell holds."""
        return MappingProxyType(self.__tiles.by_number)

    @property
    def cells(self) -> NDArray[np.int32]:
        """Those of the lowest tile layer."""
        return self.__tile_layer(None).cells

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        self.__tile_layer(None).cells = cells

    def add_layer(self, name: str, cells: ArrayLike | None = None) -> TileLayer:
        """Put a layer of tiles in front. With no `cells` it is empty."""
        shape = self.__grid.rows, self.__grid.columns
        cells = np.full(shape, EMPTY, np.int32) if cells is None else cells
        checked = checked_cells(cells, self.__tiles, shape)
        layer = self.add(TileLayer(name, self.__grid, self.__tiles, checked, self.__order))
        self.layers.setdefault(name, layer)
        return layer

    def tile_at(self, column: int, row: int, layer: str | None = None) -> Tile | None:
        """The tile in a cell of `layer`, or of the lowest. None if that is empty or outside."""
        return self.__tile_layer(layer).tile_at(column, row)

    def set_tile(
        self, column: int, row: int, number: int | None, layer: str | None = None, **flips: bool
    ) -> None:
        """`TileLayer.set_tile` on `layer`, or on the lowest."""
        self.__tile_layer(layer).set_tile(column, row, number, **flips)

    def cells_with(self, name: str, value: object = True) -> NDArray[np.bool_]:
        """Which cells hold, on any layer, a tile whose property `name` is `value`.

        level.grid.walkable = ~level.cells_with("solid")
        """
        wanted = [key for key, tile in self.tiles.items() if tile.properties.get(name) == value]
        found = np.zeros_like(self.__grid.walkable)
        for node in self._walk_beneath():
            if type(node) is TileLayer and node.cells.shape == found.shape:
                found |= np.isin(node.cells, wanted)
        return found

    def find(self, name: str) -> MapObject:
        """The first object with this name."""
        for each in self.objects:
            if each.name == name:
                return each
        raise unknown_name("object", name, {each.name: None for each in self.objects if each.name})

    def make_scenery(self, layer: str) -> MapLayer:
        """Replace a tile layer with a sprite for each tile, in a layer that is sorted by y.

        Characters that are added to it pass behind and in front. A sprite's position is the
        middle of its cell.
        """
        old, grid = self.__tile_layer(layer), self.__grid
        new = MapLayer(layer, "y")
        new.properties = old.properties
        for name in ("position", "alpha", "tint", "visible", "blend"):
            setattr(new, name, getattr(old, name))
        half_width, half_height = (side / 2 for side in grid.cell_size)
        for row, column in np.argwhere(old.cells != EMPTY).tolist():
            number, flips = old.cells.item(row, column), old.flips.item(row, column) & 7
            left, top, right, bottom, *_ = self.__tiles.look(number << 3 | flips).summary
            anchor = half_width / (right - left or 1), 1 - half_height / (bottom - top or 1)
            sprite = new.add(tile_sprite(self.__tiles.tile(number), flips, None, anchor))
            sprite.position = grid.to_world(column, row)
        if (parent := old.parent) is not None:
            parent.insert(parent.children.index(old), new)
            old.remove()
        self.layers[layer] = new
        return new

    def __tile_layer(self, name: str | None) -> TileLayer:
        for layer in self.layers.values() if name is None else [self.layers.get(name)]:
            if isinstance(layer, TileLayer):
                return layer
        known = [key for key, each in self.layers.items() if isinstance(each, TileLayer)]
        raise unknown_name("tile layer", name, known)

    def __natural_size(self, orientation: str | None) -> tuple[float, float]:
        for tile in self.tiles.values():
            width, height = tile.size or tile.texture.size
            return width, width / 2 if orientation == "isometric" else height
        raise ValueError("a map with no tiles needs a cell_size")

"""Builds a TileMap from a Tiled file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.errors import AssetError
from glengine.display.container import Container
from glengine.display.parallax import Parallax
from glengine.display.sprite import Sprite
from glengine.formats.tiled.cells import FLIP_SHIFT, GID_MASK, decode
from glengine.formats.tiled.documents import (
    Record,
    blaming,
    flag,
    read_color,
    read_document,
    read_properties,
)
from glengine.formats.tiled.objects import ObjectReader
from glengine.formats.tiled.shapes import number
from glengine.formats.tiled.tilesets import Tilesets
from glengine.maps.backdrop import Backdrop
from glengine.maps.grid import MAX_CELLS, ORIENTATIONS, Grid
from glengine.maps.objects import MapLayer
from glengine.maps.tile_layer import TileLayer
from glengine.maps.tile_map import TileMap

MAX_CELLS_IN_ALL = 4 * MAX_CELLS
MAX_LAYERS = 4096


def read_map(path: Path, smooth: bool) -> TileMap:
    document = read_document(path, "map")
    with blaming(path):
        if (orientation := document.get("orientation", "orthogonal")) not in ORIENTATIONS:
            raise AssetError(
                f"{path}: the map is {orientation}, and only orthogonal and isometric ones can be "
                "shown. Change its orientation in Tiled, or export it as an image."
            )
        return _Builder(path, document, smooth).level


class _Builder:
    def __init__(self, path: Path, document: Record, smooth: bool) -> None:
        self._path, self._infinite = path, flag(document.get("infinite"))
        width, height = cell_size = float(document["tilewidth"]), float(document["tileheight"])
        columns, rows = int(document["width"]), int(document["height"])
        orientation = document.get("orientation", "orthogonal")
        isometric = orientation == "isometric"
        # Tiled's own coordinates are kept, wherever an infinite map's cells begin.
        placing = Grid(1, 1, cell_size, orientation=orientation)._placing
        placing = placing._replace(origin=complex(rows * width / 2 * isometric))
        left, top, columns, rows = self._extent(document["layers"], columns, rows)
        origin = placing.box(complex(left, top), complex(columns, rows))[:2]
        grid = Grid(columns, rows, cell_size, orientation=orientation, origin=origin)

        self._tilesets = tilesets = Tilesets(cell_size, smooth)
        tilesets.add_all(document.get("tilesets", []), path)
        order = document.get("renderorder", "right-down")
        self.level = level = TileMap(tilesets.tiles, grid, render_order=order)
        level.first_cell, level.properties = (left, top), read_properties(document, path)
        level.background = read_color(document.get("backgroundcolor"))
        # An isometric object is measured along the grid, in the height of a cell both ways.
        placing = placing.after(Affine(1 / height + 0j, 1j / height)) if isometric else Affine()
        self._objects = ObjectReader(path, tilesets, placing, isometric)
        self._parallax_origin = complex(*(number(document, f"parallaxorigin{a}") for a in "xy"))
        self._add_layers(document["layers"], level, 0j, (1.0, 1.0))

    def _extent(self, records: list[Record], columns: int, rows: int) -> tuple[int, int, int, int]:
        """The first column and row, and how many there are. It refuses a map that is too large."""
        if len(layers := list(_all_layers(records))) > MAX_LAYERS:
            raise ValueError(f"it has {len(layers):,} layers, and the limit is {MAX_LAYERS:,}")
        layers = [layer for layer in layers if layer["type"] == "tilelayer"]
        boxes = [_box(chunk) for layer in layers for chunk in self._chunks(layer)]
        left = top = 0
        if self._infinite and boxes:
            left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
            columns = max(x + width for x, _, width, _ in boxes) - left
            rows = max(y + height for _, y, _, height in boxes) - top
        cells = max(len(layers) * columns * rows, sum(box[2] * box[3] for box in boxes))
        if cells > MAX_CELLS_IN_ALL or columns * rows > MAX_CELLS:
            raise AssetError(
                f"{self._path}: it is {columns}x{rows} with {cells:,} cells in all, and the limits "
                f"are {MAX_CELLS:,} a layer and {MAX_CELLS_IN_ALL:,} in all. Split it."
            )
        return left, top, columns, rows

    def _chunks(self, layer: Record) -> list[Record]:
        return list(layer.get("chunks", ())) if self._infinite else [layer | {"x": 0, "y": 0}]

    def _add_layers(
        self, records: list[Record], parent: Container, offset: complex, factor: tuple[float, float]
    ) -> None:
        """`offset` and `factor` are those of the groups around them, combined."""
        for record in records:
            name, kind, holder = str(record.get("name", "")), record["type"], parent
            shift = complex(number(record, "offsetx"), number(record, "offsety"))
            across, down = number(record, "parallaxx", 1), number(record, "parallaxy", 1)
            scroll = factor[0] * across, factor[1] * down
            if scroll != (1, 1) and kind != "group":
                origin = self._parallax_origin - offset
                holder = parent.add(Parallax(scroll, origin=(origin.real, origin.imag)))
            layer = self._tile_layer(name, record) if kind == "tilelayer" else MapLayer(name)
            self.level.layers.setdefault(name, holder.add(layer))
            layer.position = shift.real, shift.imag
            layer.alpha = number(record, "opacity", 1)
            layer.visible = flag(record.get("visible", True))
            layer.tint = read_color(record.get("tintcolor")) or "white"
            layer.blend = None if record.get("mode", "normal") == "normal" else record["mode"]
            layer.properties = read_properties(record, self._path)
            if isinstance(layer, TileLayer):
                continue
            if kind == "group":
                self._add_layers(record.get("layers", []), layer, offset + shift, scroll)
            elif kind == "objectgroup":
                layer.sort = None if record.get("draworder") == "index" else "y"
                self._objects.fill(layer, record.get("objects", []), offset + shift)
                self.level.objects += layer.objects
            elif record.get("image"):
                image = self._tilesets.image(record, self._path)
                repeats = flag(record.get("repeatx")), flag(record.get("repeaty"))
                area = self.level.grid.area
                layer.add(
                    Backdrop(image, repeats, area) if any(repeats) else Sprite(image, anchor=0)
                )

    def _tile_layer(self, name: str, record: Record) -> TileLayer:
        level = self.level
        gids = np.zeros((level.grid.rows, level.grid.columns), np.uint32)
        for chunk in self._chunks(record):
            x, y, width, height = _box(chunk)
            cells = decode(record, chunk["data"], width * height).reshape(height, width)
            place = gids[y - level.first_cell[1] :, x - level.first_cell[0] :][:height, :width]
            place[:] = cells[: place.shape[0], : place.shape[1]]
        numbers = (gids & GID_MASK).view(np.int32) - 1
        try:
            layer = level.add_layer(name, numbers)
        except ValueError:
            stray = np.setdiff1d(numbers, list(level.tiles))[-1] + 1
            raise ValueError(f"the layer {name!r} shows tile {stray}, of no tileset") from None
        if (flips := gids >> FLIP_SHIFT).any():
            layer.flips[:] = flips
        return layer


def _all_layers(records: list[Record]) -> Iterator[Record]:
    for record in records:
        yield record
        yield from _all_layers(record.get("layers", []))


def _box(chunk: Record) -> tuple[int, int, int, int]:
    width, height = (checks.whole(key, int(chunk[key]), 0) for key in ("width", "height"))
    return int(chunk["x"]), int(chunk["y"]), width, height

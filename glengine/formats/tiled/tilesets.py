"""Cuts the tilesets of one map into tiles."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.errors import AssetError
from glengine.formats.tiled.documents import (
    Record,
    beside,
    blaming,
    read_color,
    read_document,
    read_properties,
)
from glengine.formats.tiled.shapes import read_object
from glengine.images.animation import MAX_FPS, Animation
from glengine.images.atlas import MAX_FRAMES, Atlas
from glengine.images.pixels import to_pixels
from glengine.images.texture import Pair, Texture
from glengine.maps.tiles import Tile


class Tilesets:
    """A tile's number is its global id in the map, less 1."""

    def __init__(self, cell_size: Pair, smooth: bool) -> None:
        self.tiles: dict[int, Tile] = {}
        self.alignments: dict[int, str] = {}
        self._cell_size, self._smooth = cell_size, smooth
        self._firsts: dict[Path, int] = {}  # The first number of each that has a file of its own.
        self._images: dict[tuple[Path, str | None], Texture] = {}

    def add_all(self, entries: list[Record], path: Path) -> None:
        # Where an image has grown into the next tileset's numbers, that one wins.
        for entry in sorted(entries, key=lambda entry: int(entry["firstgid"])):
            first = checks.whole("firstgid", int(entry["firstgid"]), 1) - 1
            if "source" in entry:
                self._add_file(beside(path, entry["source"]), first)
            else:
                self._add(entry, path, first)

    def first_of(self, path: Path) -> int:
        """The first number of the tileset in a file, which is added if the map did not name it."""
        if path.resolve() not in self._firsts:
            self._add_file(path, max(self.tiles, default=-1) + 1)
        return self._firsts[path.resolve()]

    def image(self, record: Record, path: Path) -> Texture:
        if not record["image"]:
            raise ValueError("an image is embedded, and only those in files can be read")
        key = file, key_color = beside(path, record["image"]), record.get("transparentcolor")
        if key not in self._images:
            try:
                pixels = to_pixels(file)
            except AssetError as error:
                raise AssetError(f"{path}: its image {error}") from None
            if (color := read_color(key_color)) is not None:
                pixels[(pixels[..., :3] == np.array(color[:3])).all(axis=2)] = 0
            self._images[key] = Texture(pixels, smooth=self._smooth)
            self._images[key]._sheet.name = str(file)
        return self._images[key]

    def _add_file(self, path: Path, first: int) -> None:
        with blaming(path):
            self._add(read_document(path, "tileset"), path, first)
        self._firsts[path.resolve()] = first

    def _add(self, tileset: Record, path: Path, first: int) -> None:
        listed = tileset.get("tiles", ())
        if isinstance(listed, dict):  # Before Tiled 1.2.
            listed = [record | {"id": key} for key, record in listed.items()]
        details = {int(record["id"]): record for record in listed}
        textures = dict(self._cut(tileset, details, path))
        if len(self.tiles) + len(textures) > MAX_FRAMES:
            raise ValueError(f"a map may have {MAX_FRAMES:,} kinds of tile")
        shift = tileset.get("tileoffset", {})
        offset = float(shift.get("x", 0)), float(shift.get("y", 0))
        for index, texture in textures.items():
            record = details.get(index, {})
            size, (left, up) = self._size(tileset, texture)
            shapes = record.get("objectgroup", {}).get("objects", ())
            self.tiles[first + index] = Tile(
                _animation(record["animation"], textures) if record.get("animation") else texture,
                (offset[0] + left, offset[1] - up),
                size,
                record.get("type") or record.get("class", ""),
                read_properties(record, path),
                tuple(
                    read_object(shape, read_properties(shape, path), Affine()) for shape in shapes
                ),
            )
            self.alignments[first + index] = tileset.get("objectalignment", "unspecified")

    def _cut(
        self, tileset: Record, details: dict[int, Record], path: Path
    ) -> Iterator[tuple[int, Texture]]:
        if "image" in tileset:
            margin, spacing = (int(tileset.get(key, 0)) for key in ("margin", "spacing"))
            size = int(tileset["tilewidth"]), int(tileset["tileheight"])
            atlas = Atlas.grid(self.image(tileset, path), *size, origin=margin, spacing=spacing)
            yield from enumerate(atlas.frames.values())
        for index, record in details.items():
            if "image" in record:
                image = self.image(record, path)
                x, y = int(record.get("x", 0)), int(record.get("y", 0))
                width = int(record.get("width", image.width - x))
                yield index, image.crop(x, y, width, int(record.get("height", image.height - y)))

    def _size(self, tileset: Record, texture: Texture) -> tuple[Pair | None, Pair]:
        """The size to draw a tile at, and the space that this leaves on each side of it."""
        if tileset.get("tilerendersize") != "grid":
            return None, (0, 0)
        if tileset.get("fillmode") != "preserve-aspect-fit":
            return self._cell_size, (0, 0)
        across, down = self._cell_size
        scale = min(across / max(texture.width, 1), down / max(texture.height, 1))
        width, height = texture.width * scale, texture.height * scale
        return (width, height), ((across - width) / 2, (down - height) / 2)


def _animation(frames: list[Record], textures: dict[int, Texture]) -> Animation:
    indices = [int(frame["tileid"]) for frame in frames]
    if missing := set(indices) - set(textures):
        raise ValueError(f"an animation shows tile {min(missing)}, which its tileset lacks")
    seconds = [max(float(frame["duration"]) / 1000, 1 / MAX_FPS) for frame in frames]
    return Animation([textures[index] for index in indices], durations=seconds)

"""The entry point for map files."""

from pathlib import Path

from glengine.images.pixels import PathLike
from glengine.maps.tile_map import TileMap


def load_map(path: PathLike, *, smooth: bool = False) -> TileMap:
    """Read an orthogonal or isometric Tiled map, in TMX or JSON, with all the files that it names.

    Tiles are sharp unless `smooth` is True. A file that cannot be used raises AssetError.
    """
    from glengine.formats.tiled.reader import read_map

    return read_map(Path(path), smooth)

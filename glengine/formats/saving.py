"""The entry point for writing atlas files."""

from pathlib import Path

from glengine.images.atlas import Atlas
from glengine.images.pixels import PathLike


def save_atlas(atlas: Atlas, path: PathLike) -> list[Path]:
    """Write Sparrow XML (.xml) or TexturePacker JSON (.json), with PNG sheets beside it.

    Returns the files, `path` first. If one cannot be written, AssetError is raised and all the old
    ones stay. A sheet takes another name rather than replace an input or an unrelated picture.
    """
    from glengine.formats.atlas_writer import write_atlas

    return write_atlas(atlas, Path(path))

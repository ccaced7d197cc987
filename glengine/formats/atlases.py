"""The entry point for atlas files."""

from pathlib import Path

from glengine.images.atlas import Atlas
from glengine.images.pixels import ImageSource, PathLike
from glengine.images.texture import Texture


def load_atlas(
    path: PathLike, image: Texture | ImageSource | None = None, *, smooth: bool | None = None
) -> Atlas:
    """Read a Sparrow/Starling XML atlas and its sheet.

    `image` stands in for the sheet that the file names. `smooth=False` keeps pixel art sharp.
    A file that cannot be used raises AssetError.
    """
    from glengine.formats.sparrow import read_sparrow

    return read_sparrow(Path(path), image, smooth)

"""The entry point for atlas files."""

from pathlib import Path

from glengine.images.atlas import Atlas
from glengine.images.pixels import ImageSource, PathLike
from glengine.images.texture import Texture


def load_atlas(
    path: PathLike,
    image: Texture | ImageSource | None = None,
    *,
    smooth: bool | None = None,
    mipmaps: bool | None = None,
) -> Atlas:
    """Read an atlas and its sheets. The format is told from the content.

    It may be Sparrow XML, TexturePacker, Phaser or Aseprite JSON, a libGDX or Spine .atlas,
    a Cocos2d .plist, an animated GIF, PNG or WebP, or a folder of pictures.

    `image` stands in for the (first) sheet that the file names. `smooth=False` keeps pixel art
    sharp, and `mipmaps=True` keeps frames clean at under half their size. A file that cannot be
    used raises AssetError.
    """
    from glengine.formats.atlas_readers.reader import read_atlas

    return read_atlas(Path(path), image, smooth, mipmaps)

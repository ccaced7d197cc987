"""The entry points for atlas files."""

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
    apply_scale: bool = False,
) -> Atlas:
    """Read an atlas and its sheets. The format is told from the content.

    It may be Sparrow XML, TexturePacker, Phaser or Aseprite JSON, a libGDX or Spine .atlas,
    a Cocos2d .plist, an animated GIF, PNG or WebP, or a folder of pictures.

    `image` stands in for the (first) sheet that the file names. `smooth=False` keeps pixel art
    sharp, and `mipmaps=True` keeps frames clean at under half their size. `apply_scale=True` gives
    frames the size that they had before the export scaled them: those of an "@2x" sheet are half as
    wide, with two texels to a unit. A file that cannot be used raises AssetError.
    """
    from glengine.formats.atlas_readers.reader import read_atlas

    return read_atlas(Path(path), image, smooth, mipmaps, apply_scale)


def save_atlas(atlas: Atlas, path: PathLike) -> list[Path]:
    """Write Sparrow XML (.xml) or TexturePacker JSON (.json), with PNG sheets beside it.

    Returns the files, `path` first. If one cannot be written, AssetError is raised and all the old
    ones stay. A sheet takes another name rather than replace an input or an unrelated picture.
    """
    from glengine.formats.atlas_writer import write_atlas

    return write_atlas(atlas, Path(path))

"""The entry point for font files."""

from pathlib import Path

from glengine.images.pixels import PathLike
from glengine.text.families import register
from glengine.text.font import Font


def load_font(path: PathLike, *, family: str | None = None, smooth: bool = True) -> Font:
    """Read a TrueType or OpenType font or collection, or a BMFont with its pages."""
    from glengine.text.opentype import read_font_file

    font = read_font_file(Path(path), family, smooth)
    register(font)
    return font

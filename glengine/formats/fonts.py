"""The entry point for font files."""

from pathlib import Path

from glengine.core.files import unreadable
from glengine.images.pixels import PathLike
from glengine.text.families import register
from glengine.text.font import Font

_OPENTYPE_MARKS = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2")


def load_font(path: PathLike, *, family: str | None = None, smooth: bool = True) -> Font:
    """Read a TrueType or OpenType font or collection, or a BMFont and its pages.

    From then on its family name finds it too. `family` gives it another name, or picks that
    family from a collection. `smooth=False` keeps a pixel font sharp. A file that cannot be used
    raises AssetError.
    """
    from glengine.formats.bmfont import read_bmfont
    from glengine.text.opentype import read_font_file

    if not isinstance(family, str | None):
        raise TypeError(f"family must be a name, not {family!r}")
    path = Path(path)
    try:
        with path.open("rb") as file:
            reader = read_font_file if file.read(4) in _OPENTYPE_MARKS else read_bmfont
    except OSError as error:
        raise unreadable(path, error) from None
    font = reader(path, family, bool(smooth))
    register(font)
    return font

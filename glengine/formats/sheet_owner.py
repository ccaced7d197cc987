"""The note by which a sheet that we wrote names its data file."""

import os
from pathlib import Path

from PIL import PngImagePlugin

OWNER_KEY = "glengine atlas"  # Of a PNG text.


def owner_of(image: Path) -> str | None:
    """The name of the data file that we wrote this sheet for, if we did."""
    try:
        with PngImagePlugin.PngImageFile(image) as opened:
            return opened.info.get(OWNER_KEY)
    except (OSError, SyntaxError, ValueError):
        return None


def is_saved_sheet(image: Path) -> bool:
    """Whether we wrote it for a data file that is still beside it."""
    owner = owner_of(image)
    return owner is not None and os.path.isfile(image.parent / owner)

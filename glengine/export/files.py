"""Writes pictures so that a failure never leaves half a file, or loses an old one."""

import io
from pathlib import Path

from PIL import Image

from glengine.core.errors import AssetError
from glengine.core.files import unwritable, write_atomically


def picture_format(path: Path) -> str:
    """Pillow's name for the format that `path` asks for."""
    name = Image.registered_extensions().get(path.suffix.lower())
    if name is None or name not in Image.SAVE:
        raise AssetError(f"{path}: cannot write that kind of picture. End the name in .png.")
    return name


def save_picture(image: Image.Image, path: Path) -> None:
    name, encoded = picture_format(path), io.BytesIO()
    try:
        (image.convert("RGB") if name == "JPEG" else image).save(encoded, name)
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from None
    write_atomically(path, encoded.getvalue())

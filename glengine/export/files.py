"""Writes pictures so that a failure never leaves half a file, or loses an old one."""

import io
import os
from pathlib import Path

from PIL import Image

from glengine.core.errors import AssetError


def picture_format(path: Path) -> str:
    """Pillow's name for the format that `path` asks for."""
    name = Image.registered_extensions().get(path.suffix.lower())
    if name is None or name not in Image.SAVE:
        raise AssetError(f"{path}: cannot write that kind of picture. End the name in .png.")
    return name


def save_picture(image: Image.Image, path: Path) -> None:
    name, encoded = picture_format(path), io.BytesIO()
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        (image.convert("RGB") if name == "JPEG" else image).save(encoded, name)
        try:
            partial.write_bytes(encoded.getbuffer())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise AssetError(f"{path}: cannot be written ({cause}). Choose another path.") from None

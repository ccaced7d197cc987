"""Writes files so that a failure never leaves half of one, or loses an old one."""

import os
from pathlib import Path

from glengine.core.errors import AssetError


def write_atomically(path: Path, data: bytes) -> None:
    try:
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: Exception) -> AssetError:
    cause = getattr(error, "strerror", None) or error
    return AssetError(f"{path}: cannot be written ({cause}). Choose another path.")

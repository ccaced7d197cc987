"""Writes files so that a failure never leaves half of one, and says why a file cannot be used."""

import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from glengine.core.errors import AssetError


def write_atomically(path: Path, data: bytes) -> None:
    write_files({path: data})


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write all or none. They take their places in order, once all are on the disk."""
    path = None
    try:
        with ExitStack() as cleanup, ExitStack() as undo:
            staged = []
            for path, data in contents.items():
                target = Path(os.path.realpath(path))
                new, old = (target.with_name(f".{os.urandom(8).hex()}.partial") for _ in "ab")
                cleanup.callback(new.unlink, missing_ok=True)
                cleanup.callback(old.unlink, missing_ok=True)
                with new.open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                if target.exists():
                    shutil.copy2(target, old)
                    shutil.copymode(target, new)
                staged.append((path, target, new, old))
            for path, target, new, old in staged:  # noqa: B007 (The error names `path`.)
                new.replace(target)
                undo.callback(_put_back, old, target)
            undo.pop_all()
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from None


def unreadable(path: Path, error: OSError) -> AssetError:
    return AssetError(f"{path}: {error.strerror} (looked for {path.absolute()}). Check the path.")


def unwritable(path: Path | None, error: Exception) -> AssetError:
    cause = getattr(error, "strerror", None) or error
    return AssetError(f"{path}: cannot be written ({cause}). Choose another path.")


def _put_back(old: Path, target: Path) -> None:
    if old.exists():
        old.replace(target)
    else:
        target.unlink()

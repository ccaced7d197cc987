"""Finds the image that belongs to a data file, whose own word for it is often wrong."""

import os
import unicodedata
from pathlib import Path, PurePosixPath, PureWindowsPath

from glengine.core.errors import AssetError

_EXTENSIONS = (".png", ".webp", ".jpg", ".jpeg")


def find_sheet(data_file: Path, declared: str | None) -> Path:
    """Try the declared path, its last part, then the data file's own stem, in any letter case.

    Those names are sought beside the data file, and then in the folders directly beneath it.
    """
    folder = data_file.parent
    names = [data_file.stem + extension for extension in _EXTENSIONS]
    tried = names
    if declared:
        relative = PurePosixPath(declared.replace("\\", "/"))
        if (exact := follow(folder, declared)) is not None:
            return exact
        names = [relative.name, *names]
        tried = list(dict.fromkeys([str(relative), *names]))
    beside = _listing(folder)
    beneath = (_listing(entry) for entry in beside.values() if os.path.isdir(entry))
    for places in ([beside], beneath):
        listings = list(places)
        for name in map(_fold, names):
            found = [entries[name] for entries in listings if os.path.isfile(entries.get(name, ""))]
            if len(found) > 1:
                raise AssetError(
                    f"{data_file}: its image could be {' or '.join(map(str, sorted(found)))}. "
                    "Name one with image= or --image."
                )
            if found:
                return found[0]
    raise AssetError(
        f"{data_file}: cannot find its image. Tried {', '.join(tried)} in {folder.absolute()} and "
        "the folders directly beneath it. Put the image there, or name it with image= or --image."
    )


def find_file(folder: Path, declared: str) -> Path | None:
    """The declared path or its last part, in any letter case."""
    return follow(folder, declared) or follow(folder, PureWindowsPath(declared).name)


def follow(folder: Path, declared: str) -> Path | None:
    """The file at that path, in any letter case and with either kind of slash."""
    if os.path.isfile(exact := folder / declared.replace("\\", "/")):
        return exact
    for part in PurePosixPath(declared.replace("\\", "/")).parts:
        step = folder / part
        if not os.path.exists(step):
            if (folded := _listing(folder).get(_fold(part))) is None:
                return None
            step = folded
        folder = step
    return folder if os.path.isfile(folder) else None


def _listing(folder: Path) -> dict[str, Path]:
    try:
        return {_fold(entry.name): entry for entry in sorted(folder.iterdir())}
    except OSError:
        return {}


def _fold(name: str) -> str:
    """Windows ignores case and macOS decomposes accents, so files made there may differ in both."""
    return unicodedata.normalize("NFC", name).casefold()

"""The kinds of asset file, and how to tell them apart."""

import os
import pkgutil
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from glengine.core import checks


class Kind(NamedTuple):
    reader: str  # By name, so that it is imported only if it is used.
    extensions: str

    @property
    def read(self) -> Callable[..., Any]:
        return pkgutil.resolve_name(f"glengine:{self.reader}")  # type: ignore[no-any-return]


KINDS = {
    "image": Kind("Texture", ".png .jpg .jpeg .webp .gif .bmp .tga .tif .tiff"),
    "atlas": Kind("load_atlas", ".xml .atlas .apng"),
    "map": Kind("load_map", ".tmx .tmj .json"),
    "font": Kind("load_font", ".ttf .otf .ttc .otc .woff .woff2 .fnt"),
    "emitter": Kind("load_emitter", ".pex .plist"),
    "sound": Kind("Sound", ".wav .mp3 .ogg .flac"),
}

_SHARED_EXTENSIONS = (".json", ".plist", ".xml")
# A search of the start, as this runs on the game's thread and a parse would stall it.
_SEARCHED_BYTES = 2**20
_SIGNS = (
    ("map", rb'"tilesets"\s*:\s*\[|<map\s'),
    ("atlas", rb'"frames"\s*:\s*[\[{]|"animations"\s*:\s*{|<(?:\w+:)?TextureAtlas[\s>]'),
    ("emitter", rb"[mM]ax[pP]articles"),
    ("atlas", rb"<key>frames</key>|Vframes"),  # A binary plist writes "V" before six letters.
    ("font", rb"<font[\s>]"),
)


def kind_of(path: Path, kind: str | None = None) -> str:
    """A key of KINDS: `kind` if given, else by the extension, or by content where kinds share one.

    A folder is an atlas. A file that is missing or shows no sign of a kind goes by its extension,
    so that a reader will say what is wrong with it. An unknown extension is a ValueError.
    """
    if kind is not None:
        return checks.choice("kind", kind, KINDS)
    if os.path.isdir(path):
        return "atlas"
    extension = path.suffix.lower()
    if extension in _SHARED_EXTENSIONS and (kind := _kind_by_content(path)):
        return kind
    for name, each in KINDS.items():
        if extension in each.extensions.split():
            return name
    raise ValueError(f"cannot tell what {path} is from its name; pass kind= one of {list(KINDS)}")


def _kind_by_content(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            start = file.read(_SEARCHED_BYTES).replace(b"\0", b"")  # UTF-16 then reads as ASCII.
    except (OSError, ValueError):
        return None
    return next((kind for kind, sign in _SIGNS if re.search(sign, start)), None)

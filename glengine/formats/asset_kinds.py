"""The kinds of file that a Loader reads."""

import pkgutil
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
    "atlas": Kind("load_atlas", ".xml"),
    "map": Kind("load_map", ".tmx .tmj .json"),
    "font": Kind("load_font", ".ttf .otf .ttc .otc .woff .woff2 .fnt"),
    "emitter": Kind("load_emitter", ".pex .plist"),
    "sound": Kind("Sound", ".wav .mp3 .ogg .flac"),
}


def kind_of(path: Path, kind: str | None) -> str:
    if kind is not None:
        return checks.choice("kind", kind, KINDS)
    for name, each in KINDS.items():
        if path.suffix.lower() in each.extensions.split():
            return name
    raise ValueError(f"cannot tell what {path} is from its name; pass kind= one of {list(KINDS)}")

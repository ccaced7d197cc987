"""Cocos2d sprite sheets: property lists in formats 0 to 3."""

from pathlib import Path
from typing import Any

import numpy as np

from glengine.core.errors import AssetError
from glengine.formats.atlas_readers.contents import Contents
from glengine.formats.atlas_readers.cuts import EXPORT, Cuts, Listing, Numbers, check_count, show
from glengine.formats.atlas_readers.documents import member
from glengine.formats.data_file import number_or_nan

_PUNCTUATION = str.maketrans("{},", "   ")
_LONGEST_GEOMETRY = 200


def read_cocos(path: Path, document: dict[str, Any]) -> Contents:
    by_name, meta = member(path, document, "frames", dict), member(path, document, "metadata", dict)
    if not by_name:
        remedy = "Use load_emitter." if "maxParticles" in document else "Export it for Cocos2d."
        raise AssetError(f'{path}: has no "frames", so it is not a sprite sheet. {remedy}')
    if (version := number_or_nan(meta.get("format", 0))) not in (0, 1, 2, 3):
        raise AssetError(
            f"{path}: its format is {show(meta['format'])}. Export it as 0, 1, 2 or 3."
        )
    listing, frames = _with_aliases(path, by_name)

    def geometry(key: str, length: int, default: str | None = None) -> Numbers:
        return listing.tuples(key, [_split(each.get(key, default)) for each in frames], length)

    if version == 0:
        box, turned = listing.columns(frames, "x y width height"), np.zeros(len(frames))
        offset = listing.columns(frames, "offsetX offsetY", 0)
        size = abs(listing.columns(frames, "originalWidth originalHeight", 0))
    elif version < 3:
        box, turned = geometry("frame", 4), np.array([_flag(f.get("rotated")) for f in frames])
        offset, size = geometry("offset", 2, "0,0"), geometry("sourceSize", 2, "0,0")
    else:
        # Zwoptex swaps the rectangle's size for a rotated frame, and TexturePacker does not.
        box = np.hstack([geometry("textureRect", 4)[:, :2], geometry("spriteSize", 2)])
        turned = np.array([_flag(each.get("textureRotated")) for each in frames])
        offset, size = geometry("spriteOffset", 2, "0,0"), geometry("spriteSourceSize", 2, "0,0")
    stored = box[:, 2:]
    size = np.where(size > 0, size, stored)
    cuts = Cuts(
        listing,
        member(path, meta, "textureFileName", str)
        or member(path, meta, "realTextureFileName", str),
        corner=box[:, :2],
        stored=stored,
        turns=turned,
        trim=(size - stored) / 2 + offset * (1, -1),
        size=size,
        premultiplied=_flag(meta.get("premultiplyAlpha")),
    )
    if any("anchor" in each for each in frames):
        cuts.pivot = (0, 1) + geometry("anchor", 2, "0.5,0.5") * (1, -1)
    return Contents([cuts])


def _with_aliases(path: Path, by_name: dict[str, Any]) -> tuple[Listing, list[dict[str, Any]]]:
    names = [name if isinstance(name, str) else show(name) for name in by_name]
    listing = Listing(path, names)
    frames = listing.records("description", list(by_name.values()))
    for row, frame in enumerate(frames[:]):
        aliases = frame.get("aliases") or []
        if not isinstance(aliases, list) or not all(isinstance(each, str) for each in aliases):
            raise listing.error(row, f"has the aliases {show(aliases)}, not names. {EXPORT}")
        names += aliases
        frames += [frame] * len(aliases)
        check_count(path, len(names))
    return listing, frames


def _split(text: object) -> list[str] | None:
    """The numbers in text such as {{1,2},{3,4}}."""
    if isinstance(text, str) and len(text) <= _LONGEST_GEOMETRY:
        return text.translate(_PUNCTUATION).split()
    return None


def _flag(value: object) -> bool:
    return value in (True, "1", "true", "YES")

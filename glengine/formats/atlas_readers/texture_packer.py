"""TexturePacker's JSON, as a hash, an array, a multipack or Phaser's multi-atlas."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from glengine.core.errors import AssetError
from glengine.formats.atlas_extras import TIMING_KEY
from glengine.formats.atlas_readers.animation_lists import add_animations
from glengine.formats.atlas_readers.contents import MAX_PAGES, Contents
from glengine.formats.atlas_readers.cuts import EXPORT, Cuts, Listing, Numbers, check_count, show
from glengine.formats.atlas_readers.documents import (
    Record,
    member,
    parse_json,
    read_data,
    read_scale,
)
from glengine.formats.sheet_search import find_file

_SCALE_IN_NAME = re.compile(r"@(\d+(?:\.\d+)?)x\.")


def read_texture_packer(path: Path, document: Record) -> Contents:
    contents, frame_count = Contents([]), 0
    named: list[tuple[Path, Record]] = []
    for file, each in _with_related(path, document):
        for page, meta in _pages(file, each):
            if not contents.pages:
                in_name = _SCALE_IN_NAME.search(path.name)
                contents.scale = read_scale(file, meta.get("scale", in_name and in_name[1]))
            contents.timing |= member(file, meta, TIMING_KEY, dict)
            listing, frames = list_frames(file, page)
            contents.pages.append(read_cuts(listing, frames, member(file, meta, "image", str)))
            check_count(path, frame_count := frame_count + len(frames))
            if len(contents.pages) > MAX_PAGES:
                raise AssetError(f"{path}: has over {MAX_PAGES} pages, the limit. Split it.")
        named.append((file, member(file, each, "animations", dict)))
    add_animations(named, contents)
    return contents


def list_frames(path: Path, page: Record) -> tuple[Listing, list[Record]]:
    frames = page.get("frames")
    if not (frames and isinstance(frames, dict | list)):
        raise AssetError(
            f'{path}: has no "frames", so it is not an atlas. '
            "Export it as TexturePacker's or Aseprite's JSON."
        )
    if isinstance(frames, dict):
        listing = Listing(path, list(frames))
        return listing, listing.records("description", list(frames.values()))
    check_count(path, len(frames))
    given = [each.get("filename") if type(each) is dict else None for each in frames]
    listing = Listing(
        path, [name if type(name) is str else str(row) for row, name in enumerate(given)]
    )
    return listing, listing.records("description", frames)


def read_cuts(listing: Listing, frames: list[Record], image: str, padded: bool = False) -> Cuts:
    """If `padded`, a rectangle on the sheet may have a margin around its picture."""

    def part(key: str, keys: str, default: Record | None) -> Numbers:
        values = [each.get(key) or default for each in frames]
        return listing.columns(listing.records(key, values), keys)

    nothing = dict.fromkeys(("x", "y", "w", "h", "left", "top", "right", "bottom"), 0)
    box = part("frame", "x y w h", None)
    if padded:
        picture = part("spriteSourceSize", "w h", nothing)
        margin = np.where(picture > 0, (box[:, 2:] - picture).clip(0) // 2, 0)
        box += np.hstack([margin, -2 * margin])
    trimmed = np.array([bool(each.get("trimmed", True)) for each in frames])
    cuts = Cuts(
        listing,
        image,
        corner=box[:, :2],
        stored=box[:, 2:],
        turns=np.array([bool(each.get("rotated")) for each in frames]),
        trim=part("spriteSourceSize", "x y", nothing),
        size=part("sourceSize", "w h", nothing) * trimmed[:, None],
    )
    used = set().union(*frames)
    if used & {"anchor", "pivot"}:
        centre = {"x": 0.5, "y": 0.5}
        pivots = [each.get("anchor") or each.get("pivot") or centre for each in frames]
        cuts.pivot = listing.columns(listing.records("pivot", pivots), "x y")
    if "borders" in used:
        cuts.borders = part("borders", "left top right bottom", nothing)
    if "scale9Borders" in used:
        middle = part("scale9Borders", "x y w h", nothing)
        edges = np.hstack([middle[:, :2], cuts.size - middle[:, :2] - middle[:, 2:]])
        cuts.borders = np.where((middle[:, 2:3] > 0) & (middle[:, 3:] > 0), edges, cuts.borders)
    return cuts


def _pages(path: Path, document: Record) -> Iterator[tuple[Record, Record]]:
    """What has the frames of each page, and what has its image and scale."""
    if "frames" in document or not (textures := member(path, document, "textures", list)):
        yield document, member(path, document, "meta", dict)
        return
    for number, page in enumerate(textures, 1):
        if not isinstance(page, dict):
            raise AssetError(f"{path}: texture number {number} is {show(page)}. {EXPORT}")
        yield page, page


def _with_related(path: Path, document: Record) -> Iterator[tuple[Path, Record]]:
    """The sheets of a multipack name each other, so each is taken once."""
    files, seen, followed = [path], {os.path.realpath(path)}, set()
    for file in files:
        if file is not path:
            document = parse_json(file, read_data(file))
        yield file, document
        related = member(file, member(file, document, "meta", dict), "related_multi_packs", list)
        for name in related[: MAX_PAGES + 1]:
            if isinstance(name, str) and (file.parent, name) in followed:
                continue
            if not isinstance(name, str) or (other := find_file(file.parent, name)) is None:
                raise AssetError(
                    f"{file}: cannot find {show(name)}, which its related_multi_packs names. "
                    "Keep all the files of a multipack together."
                )
            followed.add((file.parent, name))
            if (real := os.path.realpath(other)) not in seen:
                seen.add(real)
                files.append(other)

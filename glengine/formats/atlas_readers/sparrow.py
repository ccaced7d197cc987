"""Sparrow/Starling XML atlases, as Flash, Animate, TexturePacker and Kenney write them."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from glengine.core.errors import AssetError
from glengine.formats.atlas_extras import TIMING_KEY, XML_KEY
from glengine.formats.atlas_readers.animation_lists import add_animations
from glengine.formats.atlas_readers.contents import Contents
from glengine.formats.atlas_readers.cuts import Cuts, Listing, Numbers
from glengine.formats.atlas_readers.documents import Record, member, parse_json, read_scale
from glengine.images.naming import group_by_numbering

_EXPORT = "Export it in the Sparrow or Starling format."


def read_sparrow(path: Path, root: Element) -> Contents:
    by_name = _attributes_by_name(path, root)
    listing, frames = Listing(path, list(by_name)), list(by_name.values())

    def pair(*keys: str) -> Numbers:
        columns = [listing.column(key, [each.get(key) or 0 for each in frames]) for key in keys]
        return np.column_stack(columns)

    flags = [each.get("rotated", "") for each in frames]
    true = {flag for flag in set(flags) if flag.strip().lower() in ("true", "1")}
    turned, covered = np.array([flag in true for flag in flags]), pair("width", "height")
    cuts = Cuts(
        listing,
        root.get("imagePath"),
        corner=pair("x", "y"),
        stored=np.where(turned[:, None], covered[:, ::-1], covered),
        turns=turned,
        trim=-pair("frameX", "frameY"),
        size=pair("frameWidth", "frameHeight"),
    )
    pivoted = ["pivotX" in each or "pivotY" in each for each in frames]
    if any(pivoted):
        sources = _pivot_sources(listing.names, pivoted)
        known = (sources >= 0) & (cuts.size >= 1).all(axis=1)
        cuts.pivot[known] = pair("pivotX", "pivotY")[sources[known]] / cuts.size[known]
    return _with_extras(path, cuts, parse_json(path, root.get(XML_KEY, "{}").encode()))


def _with_extras(path: Path, cuts: Cuts, extras: Record) -> Contents:
    contents = Contents(
        [cuts],
        scale=read_scale(path, extras.get("scale")),
        timing=member(path, extras, TIMING_KEY, dict),
    )
    add_animations([(path, member(path, extras, "animations", dict))], contents)
    if borders := member(path, extras, "borders", dict):
        edges = [member(path, borders, name, list) or (0, 0, 0, 0) for name in cuts.listing.names]
        cuts.borders = cuts.listing.tuples("borders", edges, 4)
    return contents


def _attributes_by_name(path: Path, root: Element) -> dict[str, dict[str, str]]:
    tag = root.tag.removesuffix("TextureAtlas") + "SubTexture"  # In the root's namespace.
    frames = [element.attrib for element in root if element.tag in (tag, "SubTexture")]
    if not frames:
        raise AssetError(f"{path}: has no <SubTexture> frames. {_EXPORT}")
    if not any("width" in each for each in frames):
        raise AssetError(f"{path}: no frame has a width. {_EXPORT}")
    try:
        return {each["name"]: each for each in frames}
    except KeyError:
        number = ["name" in each for each in frames].index(False) + 1
        raise AssetError(
            f"{path}: <SubTexture> number {number} has no name. Give it one."
        ) from None


def _pivot_sources(names: list[str], pivoted: list[bool]) -> NDArray[np.int64]:
    """The frame whose pivot each one takes, or -1.

    Animate writes a pivot on a symbol's first frame only, and means it for them all.
    """
    sources = np.where(pivoted, np.arange(len(names)), -1)
    if not all(pivoted):
        places = {name: row for row, name in enumerate(names)}
        for members in group_by_numbering(names).values():
            rows = [places[name] for name in members]
            latest = next((row for row in rows if pivoted[row]), -1)
            for row in rows:
                sources[row] = latest = row if pivoted[row] else latest
    return sources

"""The .atlas text of libGDX and Spine, in its old and new syntax."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from glengine.core.errors import AssetError
from glengine.formats.atlas_readers.contents import MAX_PAGES, Clip, Contents
from glengine.formats.atlas_readers.cuts import EXPORT, Cuts, Listing, Numbers, check_count
from glengine.formats.atlas_readers.documents import MAX_PARTS, read_scale

IMAGE_NAME = re.compile(r"\.(?:png|jpe?g|webp|gif|bmp|tga|tiff?)$", re.IGNORECASE)
_DEGREES = {"true": "90", "false": "0"}
_PLACES = {"bounds", "xy"}


@dataclass
class _Entry:
    """A page or a region."""

    name: str
    line: int
    fields: dict[str, str] = field(default_factory=dict)
    regions: list["_Entry"] = field(default_factory=list)


def read_libgdx(path: Path, text: str) -> Contents | None:
    """None if the text is nothing like one.

    Frames of an animation share a name in the file, so frame 2 of `walk` is named `walk_2` here,
    as the picture that was packed was.
    """
    pages = _parse(path, text)
    if not any(_PLACES & region.fields.keys() for page in pages for region in page.regions):
        return None
    pages = [page for page in pages if page.regions]
    if len(pages) > MAX_PAGES:
        raise AssetError(f"{path}: has over {MAX_PAGES} pages, the limit. Split it.")
    contents = Contents([], scale=read_scale(path, pages[0].fields.get("scale")))
    series: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
    row = 0
    for page in pages:
        names, lines = [each.name for each in page.regions], [each.line for each in page.regions]
        listing = Listing(path, names, "region", lines)
        contents.pages.append(_read_page(page, listing))
        indexes = listing.columns([each.fields for each in page.regions], "index", -1)
        for place, index in enumerate(indexes[:, 0].astype(int).tolist()):
            series[names[place]].append((np.inf if index < 0 else index, row + place))
            if index >= 0:
                names[place] += f"_{index}"
        row += len(names)
    contents.clips = {
        name: Clip([row for _, row in sorted(members)])
        for name, members in series.items()
        if min(members)[0] < np.inf
    }
    contents.unsorted = [name for name in series if name not in contents.clips]
    return contents


def _parse(path: Path, text: str) -> list[_Entry]:
    if max(text.count("\n"), text.count("\r")) > MAX_PARTS:
        raise AssetError(f"{path}: has over {MAX_PARTS:,} lines, the limit. Split it.")
    pages: list[_Entry] = []
    entry: _Entry | None = None  # None where a page comes next.
    count = 0
    for number, line in enumerate(map(str.strip, re.split("\r\n?|\n", text)), 1):
        key, colon, value = line.partition(":")
        if not line:
            entry = None
        elif entry is None:
            if not colon or IMAGE_NAME.search(line):  # As in C:\art\sheet.png.
                pages.append(entry := _Entry(line, number))
                check_count(path, len(pages))
        elif colon:
            entry.fields[key.rstrip()] = value.lstrip()
        else:
            pages[-1].regions.append(entry := _Entry(line, number))
            check_count(path, count := count + 1)
    return pages


def _read_page(page: _Entry, listing: Listing) -> Cuts:
    regions = [region.fields for region in page.regions]

    def four(key: str, texts: list[str]) -> Numbers:
        return listing.tuples(key, [text.split(",", 4) for text in texts], 4)

    box = four(
        "bounds, or xy and size",
        [each.get("bounds") or f"{each.get('xy', '')},{each.get('size', '')}" for each in regions],
    )
    whole = four(
        "offsets, or offset and orig",
        [
            each.get("offsets") or f"{each.get('offset', '0,0')},{each.get('orig', '0,0')}"
            for each in regions
        ],
    )
    rotations = [each.get("rotate", "0").lower() for each in regions]
    degrees = listing.column("rotate", [_DEGREES.get(text, text) for text in rotations])
    listing.refuse(degrees % 90 != 0, f"is not rotated by a multiple of 90 degrees. {EXPORT}")
    stored = box[:, 2:]
    size = np.where(whole[:, 2:] > 0, whole[:, 2:], stored)
    cuts = Cuts(
        listing,
        page.name,
        corner=box[:, :2],
        stored=stored,
        turns=-degrees // 90 % 4,
        trim=np.column_stack([whole[:, 0], size[:, 1] - stored[:, 1] - whole[:, 1]]),
        size=size,
        premultiplied=page.fields.get("pma", "").lower() == "true",
        smooth="linear" in page.fields.get("filter", "").rpartition(",")[2].lower(),
    )
    if any("split" in each for each in regions):
        splits = four("split", [each.get("split", "0,0,0,0") for each in regions])
        cuts.borders = splits[:, [0, 2, 1, 3]]
    return cuts

"""Aseprite's JSON: TexturePacker's layout with durations, tags and slices."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from glengine.core.rect import Rect
from glengine.formats.atlas_readers.animation_lists import add_animations
from glengine.formats.atlas_readers.contents import Clip, Contents, TextureAt
from glengine.formats.atlas_readers.cuts import EXPORT, Listing, show
from glengine.formats.atlas_readers.documents import Record, member, read_scale
from glengine.formats.atlas_readers.texture_packer import list_frames, read_cuts
from glengine.images.naming import DEFAULT_ANIMATION, final_number, group_by_numbering
from glengine.images.slices import Slice
from glengine.images.texture import Texture, cut_frame

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_USUAL_MILLISECONDS = 100


def is_aseprite(path: Path, document: Record) -> bool:
    meta, frames = member(path, document, "meta", dict), document.get("frames")
    if "related_multi_packs" in meta or not isinstance(frames, dict | list):
        return False
    first = next(iter(frames.values() if isinstance(frames, dict) else frames), None)
    timed = isinstance(first, dict) and "duration" in first
    return timed or "frameTags" in meta or "slices" in meta


def read_aseprite(path: Path, document: Record) -> Contents:
    listing, frames = list_frames(path, document)
    if isinstance(document["frames"], dict) and _was_reordered(frames):
        order = _original_order(listing, frames)
        listing.names, frames = [listing.names[row] for row in order], [frames[i] for i in order]
    listing.names = _distinct(listing.names)
    meta = member(path, document, "meta", dict)
    contents = Contents(
        [read_cuts(listing, frames, member(path, meta, "image", str), padded=True)],
        _read_tags(path, meta, len(frames)),
        seconds=(listing.columns(frames, "duration", _USUAL_MILLISECONDS)[:, 0] / 1000).tolist(),
        scale=read_scale(path, meta.get("scale")),
        slices=_read_slices(path, meta, len(frames)),
    )
    add_animations([(path, member(path, document, "animations", dict))], contents)
    if not (contents.clips or group_by_numbering(listing.names)):
        contents.clips[DEFAULT_ANIMATION] = Clip(range(len(frames)))
    return contents


def _was_reordered(frames: list[Record]) -> bool:
    """Tags count frames in the order of a hash, which a formatter that sorts keys destroys.

    Aseprite always writes these keys in this order, so another one shows that it has happened.
    """
    usual = ["frame", "rotated", "trimmed", "spriteSourceSize", "sourceSize", "duration"]
    return len(frames[0]) == len(usual) and any(list(each) != usual for each in frames[:8])


def _original_order(listing: Listing, frames: list[Record]) -> list[int]:
    """By the frames' numbers if those differ, or else row by row on the sheet."""
    numbers = [int(final_number(name)[1] or -1) for name in listing.names]
    if len(set(numbers)) == len(numbers):
        return sorted(range(len(frames)), key=numbers.__getitem__)
    boxes = listing.records("frame", [each.get("frame") for each in frames])
    places = listing.columns(boxes, "y x").tolist()
    return sorted(range(len(frames)), key=lambda row: (places[row], numbers[row]))


def _distinct(names: list[str]) -> list[str]:
    """The second "fall" becomes "fall (2)"."""
    taken = set(names)
    if len(taken) == len(names):
        return names
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        distinct.append(f"{name} ({seen[name]})" if seen[name] > 1 else name)
    return distinct


def _named(path: Path, meta: Record, key: str, kind: str) -> tuple[Listing, list[Record]]:
    items = member(path, meta, key, list)
    items = Listing(path, [str(row) for row in range(len(items))], kind).records("fields", items)
    return Listing(
        path, _distinct([member(path, each, "name", str) for each in items]), kind
    ), items


def _read_tags(path: Path, meta: Record, count: int) -> dict[str, Clip]:
    listing, tags = _named(path, meta, "frameTags", "tag")
    spans = listing.columns(tags, "from to").astype(int).tolist()
    repeats = listing.column("repeat", [tag.get("repeat") or 0 for tag in tags])
    clips = {}
    for row, (tag, (first, last)) in enumerate(zip(tags, spans, strict=True)):
        if not 0 <= first <= last < count:
            raise listing.error(
                row,
                f"runs from frame {first} to {last}, but the frames are 0 to {count - 1}. "
                "Export all the frames, with Ignore Empty off.",
            )
        if (direction := tag.get("direction", "forward")) not in _DIRECTIONS:
            raise listing.error(
                row, f"has the direction {show(direction)}. Use one of {', '.join(_DIRECTIONS)}."
            )
        rows = range(first, last + 1)[:: -1 if direction.endswith("reverse") else 1]
        clips[listing.names[row]] = Clip(rows, direction.startswith("ping"), int(repeats[row]))
    return clips


def _read_slices(path: Path, meta: Record, count: int) -> dict[str, Callable[[TextureAt], Slice]]:
    slices, records = _named(path, meta, "slices", "slice")
    keys = [
        (row, key) for row, each in enumerate(records) for key in member(path, each, "keys", list)
    ]
    listing = Listing(path, [slices.names[row] for row, _ in keys], "slice")
    fields = listing.records("key", [key for _, key in keys])

    def part(name: str, names: str, needed: bool = False) -> list[list[int]]:
        default = None if needed else dict.fromkeys(names.split(), 0)
        values = listing.records(name, [each.get(name) or default for each in fields])
        return list(listing.columns(values, names).round().astype(int).tolist())

    frames = listing.columns(fields, "frame", 0)[:, 0].astype(int)
    listing.refuse(frames < 0, f"has a key at a negative frame. {EXPORT}")
    boxes, middles, pivots = (
        part("bounds", "x y w h", True),
        part("center", "x y w h"),
        part("pivot", "x y"),
    )
    shapes: list[dict[int, _Key]] = [{} for _ in records]
    for place, (row, key) in enumerate(keys):
        pivot = pivots[place] if key.get("pivot") else None
        shapes[row][int(frames[place])] = Rect(*boxes[place]), Rect(*middles[place]), pivot
    return {
        name: partial(_make_slice, shapes[row], member(path, records[row], "data", str), count)
        for row, name in enumerate(slices.names)
    }


_Key = tuple[Rect, Rect, list[int] | None]  # Its bounds, and within those its middle and pivot.


def _make_slice(keys: dict[int, _Key], data: str, count: int, texture_at: TextureAt) -> Slice:
    boxes = {
        frame: box if min(box.width, box.height) > 0 else None
        for frame, (box, _, _) in sorted(keys.items())
    }
    first = next((frame for frame, box in boxes.items() if box), None)
    if first is None:
        return Slice(texture_at(0).crop(0, 0, 0, 0), boxes, data)
    return Slice(_crop(texture_at(min(first, count - 1)), *keys[first]), boxes, data)


def _crop(texture: Texture, box: Rect, middle: Rect, pivot: list[int] | None) -> Texture:
    """A slice may reach past the sprite, and is cut to it."""
    kept = box.intersection(Rect(0, 0, *texture.size))
    if min(kept.width, kept.height) <= 0:
        return texture.crop(0, 0, 0, 0)
    part = texture.crop(*map(int, kept))
    frame, x, y = part._sheet_frame, box.x - kept.x, box.y - kept.y
    if pivot is not None:
        frame = frame._replace(pivot=((x + pivot[0]) / kept.width, (y + pivot[1]) / kept.height))
    if min(middle.width, middle.height) > 0:
        far = kept.width - x - middle.right, kept.height - y - middle.bottom
        left, top, right, bottom = (
            max(int(edge), 0) for edge in (x + middle.x, y + middle.y, *far)
        )
        frame = frame._replace(borders=(left, top, right, bottom))
    return cut_frame(part._sheet, frame)

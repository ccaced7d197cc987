"""Animations that a file gives as lists of frame names."""

from collections import defaultdict
from pathlib import Path

from glengine.core.errors import AssetError
from glengine.formats.atlas_readers.contents import Clip, Contents
from glengine.formats.atlas_readers.cuts import EXPORT, show
from glengine.formats.atlas_readers.documents import Record, member
from glengine.images.naming import natural_key


def add_animations(named: list[tuple[Path, Record]], contents: Contents) -> None:
    """Each file's lists of frame names. Where sheets each list a part of one, those are joined."""
    if not any(animations for _, animations in named):
        return
    rows = contents.rows_by_name()
    parts: defaultdict[str, list[list[str]]] = defaultdict(list)
    for path, animations in named:
        for name in animations:
            members = member(path, animations, name, list)
            for frame in members:
                if type(frame) is not str or frame not in rows:
                    raise AssetError(
                        f"{path}: animation {name!r} lists {show(frame)}, which is not a frame. "
                        f"{EXPORT}"
                    )
            if members:
                parts[name].append(members)
    for name, lists in parts.items():
        members = max(lists, key=len)
        if len(lists) > 1 and (union := set().union(*lists)) != set(members):
            members = sorted(union, key=natural_key)  # No sheet knows the whole order.
        contents.clips[name] = Clip([rows[frame] for frame in members])

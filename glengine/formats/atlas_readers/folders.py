"""A folder of pictures as an atlas."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from glengine.core.errors import AssetError
from glengine.formats.asset_kinds import KINDS
from glengine.formats.atlas_readers.assembly import check_pixels_in_all
from glengine.formats.atlas_readers.pictures import is_animated, read_animated
from glengine.formats.sheet_owner import is_saved_sheet
from glengine.images.animation import Animation
from glengine.images.atlas import MAX_FRAMES, Atlas
from glengine.images.naming import DEFAULT_ANIMATION, group_by_numbering, natural_key
from glengine.images.pixels import size_of_file
from glengine.images.texture import Texture, as_texture


class Folder:
    """`walk/1.png` is the frame `walk/1`. An animated `fire.gif` is `fire/0`, `fire/1` and so on.

    Still pictures stay as paths in `sources`, so that the packer need hold only one at a time.
    """

    def __init__(self, path: Path) -> None:
        files = pictures_in(path)
        stills = {name: file for name, file in files.items() if not is_animated(file)}
        self.sources: dict[str, Path | Texture] = {}
        self.decoded_pixels = 0
        self._groups = group_by_numbering(stills)
        self._animated: dict[str, Animation] = {}
        self._names: dict[Texture, str] = {}
        taken = {*self._groups, *(name.rpartition("/")[0] for name in stills)}
        for name, file in files.items():
            if name in stills:
                self.sources[name] = file
                continue
            title = file.relative_to(path).as_posix() if name in taken else name
            atlas = read_animated(file, smooth=True, mipmaps=False)
            self._animated[title] = atlas.animations[DEFAULT_ANIMATION]
            for number, frame in atlas.frames.items():
                self.sources[f"{title}/{number}"] = frame
                self._names.setdefault(frame, f"{title}/{number}")
                self.decoded_pixels += frame.width * frame.height
            check_pixels_in_all(path, self.decoded_pixels)

    def atlas_of(self, frames: Mapping[str, Texture]) -> Atlas:
        """`frames`, which were made from `sources`, with the folder's animations."""
        animations = {
            title: Animation([frames[name] for name in names])
            for title, names in self._groups.items()
        }
        for title, old in self._animated.items():
            members = [frames[self._names[frame]] for frame in old.frames]
            animations[title] = Animation(members, **old._options())
        return Atlas(frames, animations)


def read_folder(path: Path, smooth: bool, mipmaps: bool) -> Atlas:
    folder = Folder(path)
    pixels = folder.decoded_pixels
    for source in folder.sources.values():
        if isinstance(source, Path):
            width, height = size_of_file(source)
            check_pixels_in_all(path, pixels := pixels + width * height)
    return folder.atlas_of(
        {name: as_texture(source, smooth, mipmaps) for name, source in folder.sources.items()}
    )


def pictures_in(folder: Path) -> dict[str, Path]:
    """In natural order, less hidden files and saved sheets. Names that clash keep extensions."""
    extensions = (*KINDS["image"].extensions.split(), ".apng")
    found: list[PurePosixPath] = []
    entries = 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if (entries := entries + len(folders) + len(files)) > MAX_FRAMES:
            raise AssetError(f"{folder}: has over {MAX_FRAMES:,} files. Name a folder inside it.")
        inside = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        found += [
            inside / name
            for name in files
            if name.lower().endswith(extensions)
            and not name.startswith(".")
            and not is_saved_sheet(Path(parent, name))
        ]
    if not found:
        raise AssetError(f"{folder}: has no pictures. Name a folder of them, or an atlas file.")
    bare = {file: str(file.with_suffix("")) for file in found}
    uses = Counter(bare.values())
    named = {name if uses[name] == 1 else str(file): folder / file for file, name in bare.items()}
    return {name: named[name] for name in sorted(named, key=natural_key)}

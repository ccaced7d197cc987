"""Packs a folder of pictures into an atlas file."""

import argparse
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

import glengine as ge
from glengine.formats.asset_kinds import KINDS
from glengine.formats.atlas_writer import check_atlas_path, owner_of
from glengine.images.packer import fill_of

_PATIENCE = 0.5  # Seconds before the bar appears.
_PACKING = 70  # Percent of the bar; the rest is for encoding.


def pack_folder(options: argparse.Namespace) -> None:
    folder: Path = options.folder
    path = options.out or Path(f"{folder.resolve().name}.json")
    settings = {key: getattr(options, key) for key in ("trim", "padding", "extrude", "max_size")}
    style = "{desc}: {percentage:3.0f}% |{bar}| {elapsed}"
    try:
        check_atlas_path(path)
        pictures = _pictures_in(folder)
        with tqdm(
            desc="Packing", total=100, bar_format=style, delay=_PATIENCE, leave=False, disable=None
        ) as bar:
            atlas = ge.Atlas.pack(
                pictures, **settings, progress=lambda done: bar.update(_PACKING * done - bar.n)
            )
            if options.pivot:
                frames = atlas.frames.items()
                atlas = ge.Atlas({name: one.replace(pivot=options.pivot) for name, one in frames})
            bar.set_description_str("Writing", refresh=bar.format_dict["elapsed"] > _PATIENCE)
            written = ge.save_atlas(atlas, path)
    except ValueError as error:
        raise ge.Error(str(error).replace("max_size", "--max-size")) from None
    sheets = dict.fromkeys(frame._sheet for frame in atlas.frames.values())
    print(
        f"Packed {len(atlas.frames):,} frames and {len(atlas.animations):,} animations on "
        f"{', '.join(f'{sheet.width}x{sheet.height}' for sheet in sheets)}, "
        f"{fill_of(atlas):.0%} filled."
    )
    for file in written:
        print(f"Wrote {file.absolute()}")


def _pictures_in(folder: Path) -> dict[str, Path]:
    """By their paths from `folder`, less the extension, in natural order."""
    pictures: dict[str, Path] = {}
    for file in _files_beneath(folder):
        # macOS decomposes accents in file names, and programs do not.
        name = unicodedata.normalize("NFC", file.relative_to(folder).with_suffix("").as_posix())
        if pictures.setdefault(name, file) != file:
            raise ge.AssetError(f"{file}: its frame has the name of {pictures[name]}. Rename one.")
    if not pictures:
        raise ge.AssetError(f"{folder}: has no pictures. Name a folder that has PNG files in it.")
    return {name: pictures[name] for name in sorted(pictures, key=_natural_order)}


def _files_beneath(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise ge.AssetError(f"{error.filename}: {error.strerror}. Name a folder of pictures.")

    suffixes = KINDS["image"].extensions.split()
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            # The sheets of an earlier run are no input to this one.
            if file.suffix.lower() in suffixes and owner_of(file) not in names:
                yield file


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(30), name), name

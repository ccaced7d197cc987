"""Packs a folder of pictures into an atlas file."""

import argparse
import os
from collections.abc import Mapping
from pathlib import Path

from tqdm import tqdm

import glengine as ge
from glengine.formats.atlas_readers.documents import read_data
from glengine.formats.atlas_readers.folders import Folder
from glengine.formats.atlas_texts import is_our_json
from glengine.formats.atlas_writer import check_atlas_path
from glengine.images.packer import fill_of
from glengine.images.texture import Pair

_PATIENCE = 0.5  # Seconds before the bar appears.
_PACKING = 70  # Percent of the bar; the rest is for encoding.


def pack_folder(options: argparse.Namespace) -> None:
    folder: Path = options.folder
    if folder.is_file() and (options.pivot or not options.out):
        raise ge.Error(f"{folder}: to pack an atlas again, give --out and no --pivot.")
    path = options.out or _default_path(folder)
    settings = {key: getattr(options, key) for key in ("trim", "padding", "extrude", "max_size")}
    style = "{desc}: {percentage:3.0f}% |{bar}| {elapsed}"
    try:
        check_atlas_path(path)
        source = Folder(folder) if folder.is_dir() else ge.load_atlas(folder)
        pictures = source.sources if isinstance(source, Folder) else source
        with tqdm(
            desc="Packing", total=100, bar_format=style, delay=_PATIENCE, leave=False, disable=None
        ) as bar:
            atlas = ge.Atlas.pack(
                pictures, **settings, progress=lambda done: bar.update(_PACKING * done - bar.n)
            )
            if isinstance(source, Folder):
                atlas = source.atlas_of(_with_pivot(atlas.frames, options.pivot))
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
    if atlas.slices:
        print(f"Left out {len(atlas.slices):,} slices, which only Aseprite's own file holds.")
    for file in written:
        print(f"Wrote {file.absolute()}")


def _default_path(folder: Path) -> Path:
    """The user did not choose this name, so it replaces only what we wrote."""
    path = Path(f"{folder.resolve().name}.json")
    if os.path.exists(path) and not is_our_json(read_data(path)):
        raise ge.Error(
            f"{path.absolute()}: exists, and glengine did not write it. "
            f"Choose another name with --out, or replace it with --out {path}."
        )
    return path


def _with_pivot(frames: Mapping[str, ge.Texture], pivot: Pair | None) -> Mapping[str, ge.Texture]:
    return {name: one.replace(pivot=pivot) for name, one in frames.items()} if pivot else frames

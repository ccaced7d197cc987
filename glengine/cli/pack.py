"""Packs a folder of pictures into an atlas file."""

import argparse
import os
from pathlib import Path

from tqdm import tqdm

import glengine as ge
from glengine.formats.atlas_readers.pictures import pictures_in
from glengine.formats.atlas_writer import check_atlas_path, owner_of
from glengine.images.packer import fill_of

_PATIENCE = 0.5  # Seconds before the bar appears.
_PACKING = 70  # Percent of the bar; the rest is for encoding.


def pack_folder(options: argparse.Namespace) -> None:
    folder: Path = options.folder
    if folder.is_file() and (options.pivot or not options.out):
        raise ge.Error(f"{folder}: to pack an atlas again, give --out and no --pivot.")
    path = options.out or Path(f"{folder.resolve().name}.json")
    settings = {key: getattr(options, key) for key in ("trim", "padding", "extrude", "max_size")}
    style = "{desc}: {percentage:3.0f}% |{bar}| {elapsed}"
    try:
        check_atlas_path(path)
        pictures = _sources(folder)
        with tqdm(
            desc="Packing", total=100, bar_format=style, delay=_PATIENCE, leave=False, disable=None
        ) as bar:
            atlas = ge.Atlas.pack(
                pictures, **settings, progress=lambda done: bar.update(_PACKING * done - bar.n)
            )
            if options.pivot:
                atlas = _with_pivot(atlas, options.pivot)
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


def _sources(folder: Path) -> ge.Atlas | dict[str, Path]:
    if not folder.is_dir():
        return ge.load_atlas(folder)
    # The sheets of an earlier run are no input to this one.
    return {
        name: file
        for name, file in pictures_in(folder).items()
        if not ((owner := owner_of(file)) and os.path.isfile(file.parent / owner))
    }


def _with_pivot(atlas: ge.Atlas, pivot: tuple[float, float]) -> ge.Atlas:
    return ge.Atlas({name: frame.replace(pivot=pivot) for name, frame in atlas.frames.items()})

"""Saves an atlas: chooses its sheets and their names, and writes them with the data file."""

import io
import itertools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image, PngImagePlugin

from glengine.core.files import write_files
from glengine.formats.atlas_extras import TIMING_KEY, timing_of, xml_extras
from glengine.formats.atlas_readers.contents import MAX_PAGES
from glengine.formats.atlas_texts import sparrow_xml, texture_packer_json
from glengine.formats.sheet_owner import OWNER_KEY, owner_of
from glengine.images.atlas import Atlas
from glengine.images.packer import PackedSheet, files_behind, name_frames
from glengine.images.pixels import MAX_SIDE
from glengine.images.sheet import Sheet
from glengine.images.texture import Frame, Texture

_USUAL_SIDE = 4096


def check_atlas_path(path: Path) -> None:
    if path.suffix.lower() not in (".xml", ".json"):
        raise ValueError(
            f"cannot save an atlas as {str(path)!r}; "
            "end the name in .xml for Sparrow, or .json for TexturePacker"
        )


def write_atlas(atlas: Atlas, path: Path) -> list[Path]:
    if not isinstance(atlas, Atlas):
        raise TypeError(f"save_atlas() takes an Atlas and then a path, not {atlas!r:.80}")
    check_atlas_path(path)
    is_xml = path.suffix.lower() == ".xml"
    textures, members = name_frames(atlas)
    if not _may_stay(textures.values()):
        side = max((max(each._sheet_frame.stored) for each in textures.values()), default=0)
        atlas = Atlas.pack(atlas, max_size=MAX_SIDE if is_xml else max(side, _USUAL_SIDE))
        textures, members = name_frames(atlas)
    pages: dict[Sheet, dict[str, Frame]] = {}
    for name, texture in textures.items():
        pages.setdefault(texture._sheet, {})[name] = texture._sheet_frame
    if is_xml and len(pages) > 1:
        raise ValueError(
            f"the atlas has {len(pages)} sheets, and Sparrow XML can name only one; "
            "save it as .json, or pack it with a larger max_size"
        )
    if len(pages) > MAX_PAGES:
        raise ValueError(
            f"the atlas has {len(pages)} sheets, and a file may have {MAX_PAGES}; "
            "pack it with a larger max_size"
        )
    inputs = {file for files in set(map(files_behind, pages)) for file in files}
    images = list(itertools.islice(_free_images(path, inputs), len(pages)))
    texts = [path, *(image.with_suffix(".json") for image in images[1:])]
    contents = {}
    for (sheet, frames), image, text in zip(pages.items(), images, texts, strict=True):
        if is_xml:
            contents[text] = sparrow_xml(frames, image.name, xml_extras(atlas, frames, members))
            continue
        meta: dict[str, object] = {"scale": str(atlas.scale).removesuffix(".0")}
        if others := [other.name for other in texts if other != text]:
            meta["related_multi_packs"] = others
        if text == path and (timing := timing_of(atlas.animations)):
            meta[TIMING_KEY] = timing
        size, animations = (sheet.width, sheet.height), members if text == path else {}
        contents[text] = texture_packer_json(frames, image.name, size, animations, meta)
    contents |= {image: _encode(sheet, path) for sheet, image in zip(pages, images, strict=True)}
    write_files(dict(reversed(contents.items())))  # Whoever watches `path` then finds the rest.
    return list(contents)


def _may_stay(textures: Iterable[Texture]) -> bool:
    """One sheet, or those that the packer made, stay as they are. Anything else is packed."""
    sheets = {texture._sheet for texture in textures}
    return len(sheets) == 1 or {type(sheet) for sheet in sheets} == {PackedSheet}


def _free_images(path: Path, inputs: set[str]) -> Iterator[Path]:
    """Names for the sheets. Only one that was written for `path` before may be replaced."""
    for number in itertools.count():
        image = path.with_name(f"{path.stem}-{number}.png" if number else f"{path.stem}.png")
        if os.path.lexists(image):
            if owner_of(image) == _printable(path.name) and not _is_among(image, inputs):
                yield image
        elif not (number and os.path.lexists(image.with_suffix(".json"))):
            yield image


def _is_among(image: Path, inputs: set[str]) -> bool:
    return any(os.path.exists(file) and image.samefile(file) for file in inputs)


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _encode(sheet: Sheet, owner: Path) -> bytes:
    notes, encoded = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_itxt(OWNER_KEY, _printable(owner.name))
    Image.fromarray(sheet.read()).save(encoded, "PNG", pnginfo=notes)
    return encoded.getvalue()

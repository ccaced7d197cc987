"""Picks the reader for an atlas by what is in it."""

import json
import os
import re
from pathlib import Path

from glengine.core.errors import AssetError
from glengine.formats.atlas_readers.aseprite import is_aseprite, read_aseprite
from glengine.formats.atlas_readers.assembly import assemble
from glengine.formats.atlas_readers.cocos import read_cocos
from glengine.formats.atlas_readers.contents import Contents
from glengine.formats.atlas_readers.documents import parse_json, read_data
from glengine.formats.atlas_readers.folders import read_folder
from glengine.formats.atlas_readers.libgdx import IMAGE_NAME, read_libgdx
from glengine.formats.atlas_readers.pictures import read_animated
from glengine.formats.atlas_readers.sparrow import read_sparrow
from glengine.formats.atlas_readers.texture_packer import read_texture_packer
from glengine.formats.plist_file import from_xml_plist, parse_binary_plist
from glengine.formats.xml_file import local_name, parse_xml
from glengine.images.atlas import Atlas
from glengine.images.pixels import ImageSource
from glengine.images.texture import Texture

_PICTURE = re.compile(rb"\x89PNG|GIF8[79]a|RIFF....WEBP|\xff\xd8\xff", re.DOTALL)
_FORMATS = (
    "Export it as Sparrow XML, TexturePacker or Aseprite JSON, a libGDX .atlas or a Cocos2d .plist."
)


def read_atlas(
    path: Path,
    image: Texture | ImageSource | None,
    smooth: bool | None,
    mipmaps: bool | None,
    apply_scale: bool,
) -> Atlas:
    try:
        if os.path.isdir(path):
            read = read_folder
        elif _PICTURE.match(data := read_data(path)):
            read = read_animated
        else:
            return assemble(path, _read_contents(path, data), image, smooth, mipmaps, apply_scale)
        if image is not None:
            raise AssetError(f"{path}: holds its own pictures. Leave out image= or --image.")
        return read(path, smooth is None or bool(smooth), bool(mipmaps))
    except MemoryError:
        raise AssetError(f"{path}: too large for the free memory. Shrink it or split it.") from None


def _read_contents(path: Path, data: bytes) -> Contents:
    if data.startswith(b"bplist"):
        return read_cocos(path, parse_binary_plist(path, data))
    encoding = json.detect_encoding(data)
    start = data[:4096].decode(encoding, "replace").lstrip()
    if start.startswith("<"):
        root = parse_xml(path, data)
        if root.tag == "plist":
            return read_cocos(path, from_xml_plist(path, root))
        if local_name(root) == "TextureAtlas":
            return read_sparrow(path, root)
        raise AssetError(
            f"{path}: its root is <{root.tag[:200]}>, not <TextureAtlas> or <plist>. {_FORMATS}"
        )
    if start.startswith(("{", "[")) and not IMAGE_NAME.search(start.splitlines()[0].rstrip()):
        document = parse_json(path, data)
        read = read_aseprite if is_aseprite(path, document) else read_texture_packer
        return read(path, document)
    if contents := read_libgdx(path, data.decode(encoding, "replace")):
        return contents
    raise AssetError(f"{path}: {'not an atlas that can be read' if data else 'empty'}. {_FORMATS}")

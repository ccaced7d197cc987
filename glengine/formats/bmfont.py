"""AngelCode BMFont files, as BMFont, Hiero, Glyph Designer and the msdf tools write them."""

import functools
import math
from collections import defaultdict
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np
from PIL import Image

from glengine.core.errors import AssetError
from glengine.formats.bmfont_records import Fields, read_records
from glengine.formats.data_file import number_or_nan
from glengine.formats.sheet_search import find_sheet
from glengine.images.pixels import MAX_PIXELS, Pixels, to_pixels
from glengine.text.bitmap_face import BitmapFace, Character
from glengine.text.bitmap_glyphs import BitmapGlyph, FieldGlyph
from glengine.text.coverage import Box
from glengine.text.font import Font, Metrics, Style
from glengine.text.glyphs import Glyph

MAX_PAGES = 256
_LARGEST_NUMBER = 2_000_000  # Room for any code point.
_FIELD_TYPES = ("sdf", "psdf", "msdf", "mtsdf")
_CHANNEL_OF_BIT = {1: 2, 2: 1, 4: 0, 8: 3}
_GLYPH_AND_OUTLINE = 2  # What a channel holds, as `alphaChnl` says.
_EXPORT = "Export it again."


class _Page(NamedTuple):
    name: str
    pixels: Pixels
    opaque: bool
    grey: bool


class _Look(NamedTuple):
    """What the texels of the pages mean."""

    size: float
    smooth: bool
    packed: bool
    outlined: bool
    field_type: str
    spread: float


def read_bmfont(path: Path, family: str | None, smooth: bool) -> Font:
    records: defaultdict[str, list[Fields]] = defaultdict(list)
    for tag, fields in read_records(path):
        records[tag].append(fields)
    if not (records["common"] or records["char"]):
        raise AssetError(
            f"{path}: not a font that can be read. Use a TTF, OTF or TTC file, "
            "or a BMFont in its text, XML or binary form."
        )
    for tag in ("common", "page", "char"):
        if not records[tag]:
            raise AssetError(f"{path}: has no {tag!r} entry, which a BMFont needs. {_EXPORT}")
    info = records["info"][0] if records["info"] else {}
    try:
        face = _read_face(path, info, records, smooth)
        weight = 700 if _number(info, "bold", 0) else 400
        style = Style((weight, weight), bool(_number(info, "italic", 0)), 100, lambda *_: face)
    except ValueError as error:
        raise AssetError(f"{path}: {error}") from None
    return Font(family or str(info.get("face", "")).strip() or path.stem, [style])


def _read_face(
    path: Path, info: Fields, records: defaultdict[str, list[Fields]], smooth: bool
) -> BitmapFace:
    common = records["common"][0]
    line_height = _number(common, "lineheight")
    # A negative size only says that it was matched to the characters, not to their cells.
    size = abs(_number(info, "size", 0)) or line_height
    if min(size, line_height) < 1:
        raise ValueError(f"its size is {size:g} and its lineHeight {line_height:g}. {_EXPORT}")
    base = _number(common, "base", line_height)
    field = records["distancefield"][0] if records["distancefield"] else {}
    field_type = str(field.get("fieldtype", "sdf" if field else "none")).lower()
    spread = _number(field, "distancerange", 4)
    if field_type not in (*_FIELD_TYPES, "none") or (field_type != "none" and spread < 0.01):
        raise ValueError(
            f"has a distance field of type {field_type!r} and range {spread:g}. "
            f"Export it as one of {', '.join(_FIELD_TYPES)}, with a range above 0."
        )
    packed = bool(_number(common, "packed", 0))
    outlined = _number(common, "alphachnl", 0) == _GLYPH_AND_OUTLINE
    look = _Look(size, smooth, packed, outlined, field_type, spread / size)
    pages = _read_pages(path, records["page"])
    characters = {}
    for fields in records["char"]:
        try:
            characters[int(_number(fields, "id"))] = _read_character(fields, pages, base, look)
        except ValueError as error:
            raise ValueError(f"char id={fields.get('id', '')}: {error}") from None
    kerning = {
        (int(_number(each, "first")), int(_number(each, "second"))): _number(each, "amount") / size
        for each in records["kerning"]
    }
    share = min(max(base / line_height, 0), 1)
    metrics = Metrics(base / size, (line_height - base) / size, 0.0, share)
    return BitmapFace(size, metrics, characters, kerning, smooth or field_type != "none")


def _read_pages(path: Path, entries: list[Fields]) -> dict[float, _Page]:
    if len(entries) > MAX_PAGES:
        raise ValueError(f"has over {MAX_PAGES} pages, the limit. Export it with larger ones.")
    pages, total = {}, 0
    for place, fields in enumerate(entries):
        image = _find_page(path, str(fields.get("file", "")), len(entries) == 1)
        pixels = to_pixels(image)
        total += pixels.shape[0] * pixels.shape[1]
        if total > MAX_PIXELS:
            raise ValueError(f"its pages pass {MAX_PIXELS:,} pixels, the limit. Export fewer.")
        opaque = bool(pixels[..., 3].min() == 255)
        grey = opaque and bool((pixels[..., 1:3] == pixels[..., :1]).all())
        pages[_number(fields, "id", place)] = _Page(image.name, pixels, opaque, grey)
    return pages


def _find_page(path: Path, declared: str, alone: bool) -> Path:
    try:
        found = find_sheet(path, declared)
    except AssetError:
        found = None
    # The search ends with the font's own name, which cannot stand for one page of several.
    named = PureWindowsPath(declared).stem.casefold()
    if found is None or (not alone and found.stem == path.stem and path.stem.casefold() != named):
        raise ValueError(
            f"cannot find its page {declared!r}. Put that image in {path.parent.absolute()}."
        )
    return found


def _read_character(
    fields: Fields, pages: dict[float, _Page], base: float, look: _Look
) -> Character:
    advance = _number(fields, "xadvance") / look.size
    x, y, width, height = (round(_number(fields, key)) for key in ("x", "y", "width", "height"))
    if not (width and height):
        return Character(advance, lambda: None)
    if (page := pages.get(number := _number(fields, "page", 0))) is None:
        raise ValueError(f"it is on page {number:g}, which the file does not list. {_EXPORT}")
    down, across = page.pixels.shape[:2]
    if min(x, y, width, height) < 0 or x + width > across or y + height > down:
        raise ValueError(
            f"{width}x{height} at {x}, {y} lies outside {page.name}, which is {across}x{down}. "
            "Use the image that was exported with this file."
        )
    left, top = _number(fields, "xoffset", 0), _number(fields, "yoffset", 0) - base
    size = look.size
    ink = left / size, top / size, (left + width) / size, (top + height) / size
    channel = _CHANNEL_OF_BIT.get(int(_number(fields, "chnl", 15))) if look.packed else None
    if channel is None and page.grey:
        channel = 0
    cut = page._replace(pixels=page.pixels[y : y + height, x : x + width])
    return Character(advance, functools.partial(_draw, cut, channel, ink, look))


def _draw(cut: _Page, channel: int | None, ink: Box, look: _Look) -> Glyph | None:
    pixels = cut.pixels
    if look.field_type != "none":
        if channel is None and not look.field_type.startswith("m"):
            channel = 0 if cut.opaque else 3
        field = pixels[..., :3] if channel is None else pixels[..., channel : channel + 1]
        return FieldGlyph(field, ink, look.spread) if field.max() > 127 else None
    if channel is None:
        image = Image.fromarray(pixels).convert("RGBa")
    else:
        light = alpha = pixels[..., channel].astype(int)
        if look.outlined:  # The lower half of the range is a black outline, the upper the glyph.
            light, alpha = (2 * light - 255).clip(0), (2 * alpha).clip(0, 255)
        texels = np.dstack([light, light, light, alpha]).astype(np.uint8)
        image = Image.frombytes("RGBa", (pixels.shape[1], pixels.shape[0]), texels.tobytes())
    return BitmapGlyph(image, ink, look.size, look.smooth) if image.getbbox() else None


def _number(fields: Fields, key: str, default: float | None = None) -> float:
    text = fields.get(key, "")
    if text == "":
        if default is None:
            raise ValueError(f"{key} is missing. {_EXPORT}")
        return default
    if math.isnan(value := number_or_nan(text, _LARGEST_NUMBER)):
        raise ValueError(f'has {key}="{text}". Make it a number, such as 12 or 12.5.')
    return value

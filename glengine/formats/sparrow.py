"""Sparrow/Starling XML atlases, as Flash, Animate, TexturePacker and Kenney write them."""

from pathlib import Path
from xml.etree.ElementTree import Element

from glengine.core.errors import AssetError
from glengine.formats.sheet_search import find_sheet
from glengine.formats.xml_file import MAX_BYTES, parse_xml, read_bytes
from glengine.images.atlas import MAX_FRAMES, Atlas
from glengine.images.naming import group_by_numbering
from glengine.images.pixels import ImageSource
from glengine.images.texture import Frame, Pair, Texture, as_texture, cut_frame

_LARGEST_NUMBER = 1_000_000


def read_sparrow(path: Path, image: Texture | ImageSource | None, smooth: bool | None) -> Atlas:
    root = parse_xml(path, read_bytes(path, MAX_BYTES, "XML"))
    if root.tag.rpartition("}")[2] != "TextureAtlas":
        raise AssetError(
            f"{path}: its root is <{root.tag}>, not <TextureAtlas>. "
            "Export it in the Sparrow or Starling format."
        )
    elements = _elements_by_name(path, root)
    sheet = _load_sheet(path, root, image, smooth)
    frames: dict[str, Frame] = {}
    pivots: dict[str, Pair] = {}
    for name, element in elements.items():
        try:
            frames[name] = _read_frame(element, sheet)
            if "pivotX" in element.attrib or "pivotY" in element.attrib:
                pivots[name] = _number(element, "pivotX"), _number(element, "pivotY")
        except ValueError as error:
            raise AssetError(f"{path}: frame {name!r} {error}") from None
    if pivots:
        _hand_on_pivots(pivots, frames)
    for name, (x, y) in pivots.items():
        width, height = frames[name].size
        if width and height:
            frames[name] = frames[name]._replace(pivot=(x / width, y / height))
    return Atlas({name: cut_frame(sheet._sheet, frame) for name, frame in frames.items()})


def _elements_by_name(path: Path, root: Element) -> dict[str, Element]:
    elements = root.findall("{*}SubTexture")
    if not elements:
        raise AssetError(
            f"{path}: has no <SubTexture> frames. Export it in the Sparrow or Starling format."
        )
    if len(elements) > MAX_FRAMES:
        raise AssetError(f"{path}: has over {MAX_FRAMES:,} frames, the limit. Split it.")
    if not any("width" in element.attrib for element in elements):
        raise AssetError(
            f"{path}: no frame has a width. Export it in the Sparrow or Starling format."
        )
    for number, element in enumerate(elements, 1):
        if "name" not in element.attrib:
            raise AssetError(f"{path}: <SubTexture> number {number} has no name. Give it one.")
    return {element.attrib["name"]: element for element in elements}


def _load_sheet(
    path: Path, root: Element, image: Texture | ImageSource | None, smooth: bool | None
) -> Texture:
    if image is None:
        image = find_sheet(path, root.get("imagePath"))
    sheet = as_texture(image, smooth)
    if sheet._frame.turned or sheet._frame.stored != sheet.size:
        sheet = Texture(sheet.to_image(), smooth=sheet.smooth)
    return sheet


def _read_frame(element: Element, sheet: Texture) -> Frame:
    x, y, across, down = (round(_number(element, key)) for key in ("x", "y", "width", "height"))
    if across < 0 or down < 0:
        raise ValueError(f"has a negative size, {across}x{down}. Export the atlas again.")
    if not (across and down):
        x = y = across = down = 0
    if x < 0 or y < 0 or x + across > sheet.width or y + down > sheet.height:
        raise ValueError(
            f"({across}x{down} at {x}, {y}) lies outside {sheet._sheet.name}, which is "
            f"{sheet.width}x{sheet.height}. Use the image that was exported with this file."
        )
    turned = element.get("rotated", "").strip().lower() in ("true", "1")
    stored = (down, across) if turned else (across, down)
    size: Pair = _number(element, "frameWidth"), _number(element, "frameHeight")
    trim: Pair = -_number(element, "frameX"), -_number(element, "frameY")
    if min(size) <= 0:
        size, trim = stored, (0, 0)
    left, top = sheet._frame.corner
    return Frame((left + x, top + y), stored, trim, size, turned, sheet.smooth)


def _number(element: Element, key: str) -> float:
    text = element.get(key) or "0"
    try:
        if abs(value := float(text)) <= _LARGEST_NUMBER:
            return value
    except ValueError:
        pass
    raise ValueError(f'has {key}="{text}". Make it a number of pixels, such as 12 or 12.5.')


def _hand_on_pivots(pivots: dict[str, Pair], frames: dict[str, Frame]) -> None:
    """Animate writes a pivot on a symbol's first frame only, and means it for them all."""
    for members in group_by_numbering(frames).values():
        latest = next((pivots[name] for name in members if name in pivots), None)
        if latest is not None:
            for name in members:
                latest = pivots.setdefault(name, latest)

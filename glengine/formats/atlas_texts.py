"""The text of an atlas's data file, in the two formats that we write."""

import json
import re
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

from glengine.formats.atlas_extras import XML_KEY
from glengine.images.texture import Frame

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CENTRE = 0.5, 0.5


def sparrow_xml(frames: Mapping[str, Frame], image: str, extras: Mapping[str, object]) -> bytes:
    for name in (image, *frames):
        if found := _NOT_IN_XML.search(name):
            raise ValueError(f"XML cannot hold the {found[0]!r} in {name!r}; save it as .json")
    root = ElementTree.Element("TextureAtlas", imagePath=image)
    if extras:  # Not in elements, as some engines take every child for a frame.
        root.set(XML_KEY, json.dumps(extras, separators=(",", ":")))
    # A frame with no pivot would be handed that of an earlier one, so all have one or none.
    has_pivots = any(frame.pivot != _CENTRE for frame in frames.values())
    for name, frame in frames.items():
        x, y, width, height = frame.region
        numbers: dict[str, float] = {"x": x, "y": y, "width": width, "height": height}
        if _is_trimmed(frame):
            numbers["frameX"], numbers["frameY"] = -frame.trim[0], -frame.trim[1]
            numbers["frameWidth"], numbers["frameHeight"] = frame.size
        if has_pivots:
            numbers["pivotX"] = round(frame.pivot[0] * frame.size[0], 9)
            numbers["pivotY"] = round(frame.pivot[1] * frame.size[1], 9)
        attributes = {"name": name} | {key: str(_plain(value)) for key, value in numbers.items()}
        if frame.turned:
            attributes["rotated"] = "true"
        ElementTree.SubElement(root, "SubTexture", attributes)
    ElementTree.indent(root)
    text: bytes = ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return text + b"\n"


def texture_packer_json(
    frames: Mapping[str, Frame],
    image: str,
    size: tuple[int, int],
    animations: Mapping[str, list[str]],
    meta: Mapping[str, Any],
) -> bytes:
    """One page in the hash layout, with a line for each frame and each animation."""
    about = {"app": "glengine", "image": image, "format": "RGBA8888", "size": _keyed("wh", size)}
    sections: dict[str, Mapping[str, Any]] = {
        "frames": {name: _json_frame(frame) for name, frame in frames.items()},
        "animations": animations,
        "meta": {**about, **meta},
    }
    blocks = []
    for title, section in sections.items():
        lines = (f"\n    {json.dumps(key)}: {json.dumps(value)}" for key, value in section.items())
        if section or title == "frames":
            blocks.append(f'  "{title}": {{{",".join(lines)}\n  }}')
    return ("{\n" + ",\n".join(blocks) + "\n}\n").encode()


def is_our_json(data: bytes) -> bool:
    return re.search(rb'"app"\s*:\s*"glengine"', data) is not None


def _json_frame(frame: Frame) -> dict[str, Any]:
    pivot = _keyed("xy", frame.pivot)
    fields = {
        "frame": _keyed("xywh", (*frame.corner, *frame.stored)),
        "rotated": frame.turned,
        "trimmed": _is_trimmed(frame),
        "spriteSourceSize": _keyed("xywh", (*frame.trim, *frame.stored)),
        "sourceSize": _keyed("wh", frame.size),
        "anchor": pivot,  # PixiJS reads only this one, and some engines only the other.
        "pivot": pivot,
    }
    if frame.borders:  # For PixiJS, and for Phaser, which wants the middle.
        (left, top, right, bottom), (width, height) = frame.borders, frame.size
        fields["borders"] = {"left": left, "top": top, "right": right, "bottom": bottom}
        middle = left, top, width - left - right, height - top - bottom
        fields["scale9Borders"] = _keyed("xywh", middle)
    return fields


def _is_trimmed(frame: Frame) -> bool:
    return any(frame.trim) or frame.stored != frame.size


def _keyed(keys: str, values: tuple[float, ...]) -> dict[str, float]:
    return {key: _plain(value) for key, value in zip(keys, values, strict=True)}


def _plain(number: float) -> float:
    return int(number) if number == int(number) else float(number)

"""Reads a map, tileset or template in either syntax, into the shape that the JSON one has."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

from glengine.core.color import Color, parse_color
from glengine.core.errors import AssetError
from glengine.formats.data_file import MAX_BYTES, read_bytes
from glengine.formats.sheet_search import follow
from glengine.formats.xml_file import parse_xml

Record: TypeAlias = dict[str, Any]
"""A value from XML is still a string, so readers convert whatever they take."""

_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn what goes wrong with the contents of `path` into an AssetError."""
    try:
        yield
    except KeyError as error:
        cause = error if isinstance(error, ValueError) else f"{error} is missing"
        raise AssetError(f"{path}: {cause}. Save it again from Tiled.") from None
    except RecursionError:
        raise AssetError(f"{path}: nested too deeply. Use fewer groups.") from None
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError) as error:
        raise AssetError(f"{path}: {error}. Mend it there, or save it again from Tiled.") from None


def read_document(path: Path, kind: str) -> Record:
    """`kind` is "map", "tileset" or "template"."""
    data = read_bytes(path, MAX_BYTES, f"a Tiled {kind}")
    with blaming(path):
        if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
            root = parse_xml(path, data)
            found, record = root.tag, _from_xml(root)
        else:
            try:
                record = json.loads(data)
            except ValueError as error:
                raise ValueError(f"neither XML nor valid JSON ({error})") from None
            found = record.get("type", kind) if isinstance(record, dict) else "list"
    if found != kind or (kind == "map" and "layers" not in record):
        raise AssetError(f"{path}: not a Tiled {kind}. Name the {kind}'s own file.")
    return record


def beside(path: Path, name: str) -> Path:
    """A file that `path` names, in any letter case."""
    return follow(path.parent, name) or path.parent / name.replace("\\", "/")


def flag(value: object) -> bool:
    return value not in (False, None, "0", "false")


def read_color(text: str | None) -> Color | None:
    """Tiled puts the alpha first."""
    digits = (text or "").removeprefix("#")
    return parse_color(f"#{digits[-6:]}{digits[:-6]}") if digits else None


def read_properties(record: Record, path: Path) -> dict[str, Any]:
    listed = record.get("properties", ())
    if isinstance(listed, dict):  # Before Tiled 1.2.
        return dict(listed)
    return {each["name"]: _typed(each, path) for each in listed}


def _typed(record: Record, path: Path) -> Any:
    value = record.get("value", "")
    match record.get("type"):
        case "int" | "object":
            return int(value or 0)
        case "float":
            return float(value or 0)
        case "bool":
            return flag(value or False)
        case "color":
            return read_color(value)
        case "file":
            return path.parent / value.replace("\\", "/") if value else None
        case "class":
            return value if isinstance(value, dict) else read_properties(record, path)
        case "list":
            return [_typed(item, path) for item in value or record.get("items", ())]
    return value


def _from_xml(element: Element) -> Record:
    record: Record = dict(element.attrib)
    if element.tag in ("map", "group"):
        record["layers"] = []
    elif element.tag == "property":
        record.setdefault("value", (element.text or "") if not len(element) else "")
    for child in element:
        tag = child.tag
        if tag in _LAYER_TYPES and "layers" in record:
            record["layers"].append(_from_xml(child) | {"type": _LAYER_TYPES[tag]})
        elif tag in _LISTS and element.tag != "template":
            record.setdefault(_LISTS[tag], []).append(_from_xml(child))
        elif tag in ("properties", "animation"):
            record[tag] = [_from_xml(each) for each in child]
        elif tag == "item":
            record.setdefault("items", []).append(_from_xml(child))
        elif tag == "image":
            record["image"], record["transparentcolor"] = child.get("source"), child.get("trans")
        elif tag == "data":
            record |= child.attrib
            chunks = [each.attrib | {"data": _cells(each)} for each in child.iterfind("chunk")]
            record |= {"chunks": chunks} if chunks else {"data": _cells(child)}
        elif tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.attrib["points"].split())
            record[tag] = [{"x": x, "y": y} for x, y in pairs]
        elif tag in ("ellipse", "capsule", "point"):
            record[tag] = True
        elif tag == "text":
            record[tag] = child.attrib | {"text": child.text or ""}
        elif tag in ("tileoffset", "objectgroup", "tileset", "object"):
            record[tag] = _from_xml(child)
    return record


def _cells(element: Element) -> str | list[int]:
    return [int(tile.get("gid", 0)) for tile in element] or (element.text or "").strip()

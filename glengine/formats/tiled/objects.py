"""Fills object layers: applies templates, and makes nodes for tiles and texts."""

from pathlib import Path
from typing import Any

from glengine.core.affine import Affine
from glengine.display.node import Node
from glengine.display.text import Text
from glengine.formats.tiled.cells import FLIP_SHIFT, GID_MASK
from glengine.formats.tiled.documents import (
    Record,
    beside,
    blaming,
    flag,
    read_color,
    read_document,
    read_properties,
)
from glengine.formats.tiled.shapes import SHAPE_KEYS, number, read_object
from glengine.formats.tiled.tilesets import Tilesets
from glengine.maps.objects import MapLayer, MapObject
from glengine.maps.tiles import tile_sprite

MAX_PARTS = 2_000_000  # Templates could otherwise multiply a small file without limit.
_ACROSS, _DOWN = {"left": 0.0, "right": 1.0}, {"top": 0.0, "bottom": 1.0}


class ObjectReader:
    def __init__(self, path: Path, tilesets: Tilesets, placing: Affine, isometric: bool) -> None:
        self._path, self._tilesets, self._placing = path, tilesets, placing
        self._usual_alignment = "bottom" if isometric else "bottomleft"
        self._templates: dict[Path, tuple[Record, dict[str, Any]]] = {}
        self._parts = 0

    def fill(self, layer: MapLayer, records: list[Record], offset: complex) -> None:
        """`offset` is where the layer lies on the map."""
        placing = self._placing._replace(origin=self._placing.origin + offset)
        for record in records:
            layer.objects.append(found := self._read(record, placing))
            if (node := found.node) is not None:
                node.position = found.x - offset.real, found.y - offset.imag
                node.rotation, node.visible = found.rotation, found.visible
                layer.add(node)
            self._parts += len(found.points) + len(found.properties)
            self._parts += len(node.text) if isinstance(node, Text) else 0
            if self._parts > MAX_PARTS:
                raise ValueError(
                    f"its objects have over {MAX_PARTS:,} points, properties and letters"
                )

    def _read(self, record: Record, placing: Affine) -> MapObject:
        properties = read_properties(record, self._path)
        if "template" in record:
            template, inherited = self._template(beside(self._path, record["template"]))
            if any(key in record for key in SHAPE_KEYS):
                template = {key: template[key] for key in template if key not in SHAPE_KEYS}
            record, properties = template | record, inherited | properties
        if "gid" in record:
            found = self._read_tile(record, properties, placing)
        else:
            found = read_object(record, properties, placing)
            found.node = _text(record["text"], found) if found.shape == "text" else None
        if found.node is not None:
            found.node.alpha = number(record, "opacity", 1)
        return found

    def _read_tile(self, record: Record, properties: dict[str, Any], placing: Affine) -> MapObject:
        gid = int(record["gid"])
        if (tile := self._tilesets.tiles.get(index := (gid & GID_MASK) - 1)) is None:
            raise ValueError(f"object {record.get('id')} shows tile {index + 1}, of no tileset")
        alignment = self._tilesets.alignments[index].replace("unspecified", self._usual_alignment)
        across, down = (
            next((share for word, share in shares.items() if word in alignment), 0.5)
            for shares in (_ACROSS, _DOWN)
        )
        width, height = tile.texture.size
        size = number(record, "width") or width, number(record, "height") or height
        record = record | {"width": size[0], "height": size[1]}
        found = read_object(record, tile.properties | properties, placing, (across, down))
        found.type = found.type or tile.type
        found.node = tile_sprite(tile, gid >> FLIP_SHIFT & 7, size, (across, down))
        return found

    def _template(self, path: Path) -> tuple[Record, dict[str, Any]]:
        if path not in self._templates:
            document = read_document(path, "template")
            with blaming(path):
                record = document["object"]
                if "gid" in record:  # It counts from the template's own tileset.
                    tileset = document["tileset"]
                    first = self._tilesets.first_of(beside(path, tileset["source"]))
                    record["gid"] = int(record["gid"]) - int(tileset["firstgid"]) + first + 1
                self._templates[path] = record, read_properties(record, path)
        return self._templates[path]


def _text(style: Record, box: MapObject) -> Node:
    """In the default font, since the map's may not be where the game runs."""
    align = style.get("halign", "left").replace("justify", "left")
    text = Text(
        style.get("text", ""),
        font_size=number(style, "pixelsize", 16),
        color=read_color(style.get("color")) or "black",
        weight="bold" if flag(style.get("bold")) else "normal",
        italic=flag(style.get("italic")),
        align=align,
        wrap=box.width or None if flag(style.get("wrap")) else None,
    )
    across, down = _ACROSS.get(align, 0.5), _DOWN.get(style.get("valign", "top"), 0.5)
    text.anchor = (
        across * (1 - box.width / (text.width or 1)),
        down * (1 - box.height / (text.height or 1)),
    )
    return text

"""The text, XML and binary forms of a BMFont file, all read into the same records."""

import json
import re
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from glengine.core.errors import AssetError
from glengine.formats.data_file import read_bytes
from glengine.formats.xml_file import local_name, parse_xml

Fields: TypeAlias = Mapping[str, str | int]
Record: TypeAlias = tuple[str, Fields]
"""A tag such as "char", and its fields. All names are in lower case."""

MAX_BYTES = 16 * 2**20
MAX_LINES = 500_000
# Exporters do not escape quotes, so `letter="""` holds one. A value ends where white space follows.
_FIELD = re.compile(
    r'(?<!\S)(\w+)[ \t]*=(?:[ \t]*"(.{0,260}?)"(?!\S)|[ \t]+(-?[\d.]+)(?!\S)|(\S*))'
)
_MAX_FIELDS_LENGTH = 4096  # Only a list of the whole character set makes a line longer.
_CHAR = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl")
_INFO, _COMMON, _PAGES, _CHARS, _KERNINGS = range(1, 6)


def read_records(path: Path) -> list[Record]:
    data = read_bytes(path, MAX_BYTES, "a BMFont file")
    if data.startswith(b"BMF"):
        try:
            return list(_from_binary(path, data))
        except struct.error:
            raise AssetError(f"{path}: is cut short or damaged. Export it again.") from None
    text = data.decode(json.detect_encoding(data), "replace")
    if text.lstrip().startswith("<"):
        return [
            (local_name(element).lower(), {name.lower(): value for name, value in element.items()})
            for element in parse_xml(path, data).iter()
        ]
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise AssetError(f"{path}: has over {MAX_LINES:,} lines, the limit. Export fewer glyphs.")
    return list(_from_text(text))


def _from_text(text: str) -> Iterator[Record]:
    # Not splitlines(), which would also cut at a letter="..." that holds a separator.
    for line in re.split("[\r\n]", text):
        if words := line.split(maxsplit=1):
            fields = _FIELD.findall(line, 0, _MAX_FIELDS_LENGTH)
            yield words[0].lower(), {name.lower(): "".join(value) for name, *value in fields}


def _from_binary(path: Path, data: bytes) -> Iterator[Record]:
    (version,), offset = struct.unpack_from("B", data, 3), 4
    if version != 3:
        raise AssetError(
            f"{path}: is version {version} of the binary form, and only 3 can be read. "
            "Export it as text."
        )
    for _ in range(_KERNINGS):
        if offset == len(data):
            return
        kind, length = struct.unpack_from("<BI", data, offset)
        (block,) = struct.unpack_from(f"{length}s", data, offset + 5)
        offset += 5 + length
        if kind == _INFO:
            size, bits = struct.unpack_from("<hB", block)
            face = _strings(block[14:])[0]
            yield "info", {"size": size, "face": face, "italic": bits & 0x20, "bold": bits & 0x10}
        elif kind == _COMMON:
            line_height, base, bits, alpha = struct.unpack_from("<HH6xBB", block)
            # The format's page counts its bits from the top, and writers differ on which end.
            packed = int(bool(bits & 0x81))
            fields = {"lineheight": line_height, "base": base, "packed": packed, "alphachnl": alpha}
            yield "common", fields
        elif kind == _PAGES:
            for number, name in enumerate(filter(None, _strings(block))):
                yield "page", {"id": number, "file": name}
        elif kind == _CHARS:
            for values in struct.iter_unpack("<i4H3h2B", block):
                yield "char", dict(zip(_CHAR, values, strict=True))
        elif kind == _KERNINGS:
            for first, second, amount in struct.iter_unpack("<iih", block):
                yield "kerning", {"first": first, "second": second, "amount": amount}


def _strings(block: bytes) -> list[str]:
    return block.decode(errors="replace").split("\0")

"""Decodes a layer's cells, and never inflates more than they should hold."""

import base64
import sys
import zlib

import numpy as np
from numpy.typing import NDArray

from glengine.formats.tiled.documents import Record
from glengine.maps.tiles import MAX_TILE_NUMBER

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FLIP_SHIFT, GID_MASK = 29, MAX_TILE_NUMBER
_TO_SPACES = str.maketrans(",\r\n", "   ")
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def decode(layer: Record, data: str | list[int], count: int) -> NDArray[np.uint32]:
    """The `count` cells in `data`, which is the layer's own or a chunk's."""
    if isinstance(data, str) and layer.get("encoding") == "base64":
        raw = _inflate(base64.b64decode(data), layer.get("compression"), 4 * count + 4)
        cells = np.frombuffer(raw, "<u4", len(raw) // 4)
    elif isinstance(data, str) and (line := data.translate(_TO_SPACES).strip()):
        cells = np.loadtxt([line], np.uint32, comments=None, ndmin=1)
    else:
        cells = np.fromiter(() if isinstance(data, str) else data, np.uint32)
    if len(cells) != count:
        found = "more" if len(cells) > count else f"{len(cells):,}"
        raise ValueError(
            f"the layer {layer.get('name')!r} should have {count:,} cells, not {found}"
        )
    return cells


def _inflate(raw: bytes, compression: str | None, most: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(raw, most)
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(raw, most)
    except (zlib.error, zstd.ZstdError) as error:
        raise ValueError(f"a layer's {compression} data is damaged ({error})") from None
    if compression:
        raise ValueError(f"the compression {compression!r} is none of zlib, gzip and zstd")
    return raw

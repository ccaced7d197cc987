"""Reads an asset's bytes and numbers, within limits."""

import math
from pathlib import Path
from typing import Any

from glengine.core.errors import AssetError
from glengine.core.files import unreadable

LARGEST_NUMBER = 1_000_000
MAX_BYTES = 64 * 2**20
_PIECE = 2**18


def read_bytes(path: Path, limit: int, kind: str) -> bytes:
    data = bytearray()
    try:
        with path.open("rb") as file:
            # read(n) reserves n bytes first, and a pipe does not know its size.
            while len(data) <= limit and (piece := file.read(_PIECE)):
                data += piece
    except OSError as error:
        raise unreadable(path, error) from None
    except ValueError as error:
        raise AssetError(f"{path}: {error}. Check the path.") from None
    if len(data) > limit:
        raise AssetError(f"{path}: over the limit of {limit >> 20} MB for {kind}. Split it.")
    return bytes(data)


def number_or_nan(value: Any, largest: float = LARGEST_NUMBER) -> float:
    try:
        return number if abs(number := float(value)) <= largest else math.nan
    except (OverflowError, TypeError, ValueError):
        return math.nan

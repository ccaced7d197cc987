"""Reads a data file within limits, and takes values of a known type out of it."""

import json
import math
from pathlib import Path
from typing import Any, TypeVar

from glengine.core.errors import AssetError
from glengine.formats.atlas_readers.cuts import EXPORT, show
from glengine.formats.data_file import MAX_BYTES, number_or_nan, read_bytes

MAX_PARTS = 3_000_000
Record = dict[str, Any]
_Type = TypeVar("_Type")
_WORDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


def read_data(path: Path) -> bytes:
    data = read_bytes(path, MAX_BYTES, "an atlas file")
    # A parser spends a hundred bytes or so on each, where the file may spend three.
    if len(data) > MAX_PARTS and sum(map(data.count, b"<[{")) > MAX_PARTS:
        raise AssetError(f"{path}: has over {MAX_PARTS:,} tags or brackets, the limit. Split it.")
    return data


def parse_json(path: Path, data: bytes) -> Record:
    try:
        document = json.loads(data)
    except (RecursionError, ValueError) as error:
        raise AssetError(
            f"{path}: not valid JSON ({error}). Mend it there, or export it again."
        ) from None
    return document if isinstance(document, dict) else {}


def member(path: Path, record: Record, key: str, kind: type[_Type]) -> _Type:
    """`record[key]`, which is empty if it is absent."""
    value = record.get(key)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise AssetError(f"{path}: {show(key)} is {show(value)}, not {_WORDS[kind]}. {EXPORT}")
    return value


def read_scale(path: Path, value: object) -> float:
    scale = 1.0 if value in (None, "") else number_or_nan(value)
    if math.isnan(scale) or scale <= 0:
        raise AssetError(f"{path}: its scale is {show(value)}. Make it a number above 0.")
    return scale

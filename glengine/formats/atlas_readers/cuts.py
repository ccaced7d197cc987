"""The frames of one sheet as columns of numbers, so that thousands are checked at once."""

import reprlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.core.errors import AssetError
from glengine.formats.data_file import LARGEST_NUMBER, number_or_nan
from glengine.images.atlas import MAX_FRAMES
from glengine.images.pixels import MAX_SIDE

Numbers: TypeAlias = NDArray[np.float64]
EXPORT = "Export the atlas again."


def show(value: object) -> str:
    """A value from a file, kept short."""
    return f'"{value[:40]}"' if isinstance(value, str) else reprlib.repr(value)


def check_count(path: Path, count: int) -> None:
    if count > MAX_FRAMES:
        raise AssetError(f"{path}: has over {MAX_FRAMES:,} frames, the limit. Split it.")


@dataclass
class Listing:
    """Named things in a file. Its methods take a value for each, and name the one at fault."""

    path: Path
    names: list[str]
    kind: str = "frame"
    lines: Sequence[int] = ()

    def __post_init__(self) -> None:
        check_count(self.path, len(self.names))

    def error(self, row: int, message: str) -> AssetError:
        line = f"line {self.lines[row]}: " if self.lines else ""
        return AssetError(f"{self.path}: {line}{self.kind} {self.names[row][:200]!r} {message}")

    def refuse(self, wrong: NDArray[Any], message: str) -> None:
        if wrong.any():
            raise self.error(int(np.argwhere(wrong)[0, 0]), message)

    def records(self, what: str, values: list[Any]) -> list[dict[str, Any]]:
        if set(map(type, values)) - {dict}:
            row = next(row for row, value in enumerate(values) if type(value) is not dict)
            if values[row] is None:
                raise self.error(row, f"has no {what}. {EXPORT}")
            raise self.error(row, f"has {show(values[row])} for its {what}. {EXPORT}")
        return values

    def column(self, key: str, values: Sequence[Any]) -> Numbers:
        with suppress(OverflowError, TypeError, ValueError):
            numbers = np.fromiter(map(float, values), float, len(values))
            if (abs(numbers) <= LARGEST_NUMBER).all():
                return numbers
        row = next(row for row, value in enumerate(values) if np.isnan(number_or_nan(value)))
        if values[row] is None:
            raise self.error(row, f"has no {key}. {EXPORT}")
        raise self.error(
            row,
            f"has {key}={show(values[row])}. Make it a number such as 12 or 12.5, "
            f"within {LARGEST_NUMBER:,} of zero.",
        )

    def columns(
        self, records: Sequence[Mapping[str, Any]], keys: str, default: float | None = None
    ) -> Numbers:
        """A column for each of the words in `keys`. With no `default`, they must be there."""
        if len(words := keys.split()) > 1:
            with suppress(KeyError, OverflowError, TypeError, ValueError):  # The quick way.
                values = chain.from_iterable(map(itemgetter(*words), records))
                numbers = np.fromiter(values, float, len(records) * len(words))
                if (abs(numbers) <= LARGEST_NUMBER).all():
                    return numbers.reshape(-1, len(words))
        return np.column_stack(
            [self.column(key, [each.get(key, default) for each in records]) for key in words]
        )

    def tuples(self, key: str, values: Sequence[Sequence[Any] | None], length: int) -> Numbers:
        for row, value in enumerate(values):
            if value is None or len(value) != length:
                raise self.error(row, f"needs {length} numbers for its {key}. {EXPORT}")
        columns = zip(*filter(None, values), strict=True)
        return np.column_stack([self.column(key, column) for column in columns])


@dataclass
class Cuts:
    """Each array has a row for each frame. Sizes and trims are those of the upright picture."""

    listing: Listing
    image: str | None  # The sheet's name, as the file has it.
    corner: Numbers
    stored: Numbers
    turns: NDArray[Any]  # The clockwise quarter turns with which it lies on the sheet.
    trim: Numbers
    size: Numbers  # Zero for a frame that is not trimmed.
    pivot: Numbers = field(init=False)
    borders: Numbers = field(init=False)  # Left, top, right and bottom.
    premultiplied: bool = False
    smooth: bool | None = None

    def __post_init__(self) -> None:
        self.corner, self.stored = self.corner.round(), self.stored.round()
        self.turns = self.turns.astype(int)
        self.listing.refuse(self.stored < 0, f"has a negative size. {EXPORT}")
        blank = (self.stored[:, 0] == 0) | (self.stored[:, 1] == 0)
        self.corner[blank] = self.stored[blank] = 0
        whole = (self.size[:, :1] <= 0) | (self.size[:, 1:] <= 0)
        self.size = np.where(whole, self.stored, self.size)
        self.trim = np.where(whole, 0.0, self.trim)
        self.listing.refuse(
            self.size > MAX_SIDE, f"is over the limit of {MAX_SIDE} pixels a side. Shrink it."
        )
        self.pivot = np.full(self.size.shape, 0.5)
        self.borders = np.zeros((len(self.size), 4))

    @property
    def covered(self) -> Numbers:
        """The width and height that each takes on the sheet."""
        return np.where(self.turns[:, None] % 2, self.stored[:, ::-1], self.stored)

    def check_inside(self, name: object, width: int, height: int) -> None:
        covered = self.covered
        outside = (self.corner < 0) | (self.corner + covered > (width, height))
        if outside.any():
            row = int(np.argwhere(outside)[0, 0])
            (x, y), (across, down) = self.corner[row].astype(int), covered[row].astype(int)
            raise self.listing.error(
                row,
                f"({across}x{down} at {x}, {y}) lies outside {name}, which is {width}x{height}. "
                "Use the image that was exported with this file.",
            )

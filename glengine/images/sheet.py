"""A picture that takes one place on the GPU, however many frames are cut from it."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, ClassVar

from glengine.images.pixels import Pixels
from glengine.images.raster import Raster
from glengine.images.registry import Registry

Region = tuple[int, int, int, int]  # x, y, width, height

SHEETS = Registry([("revision", "i8")])
UPLOAD_AHEAD_BYTES = 2 << 20  # In each frame.
_LOGGED_EDITS = 64
_collected: ContextVar[weakref.WeakSet[PixelSheet]] = ContextVar("collected")


class Pin:
    """A sheet as it was at one moment. When the sheet changes, `sheet` becomes a copy."""

    __slots__ = ("__weakref__", "sheet")

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet


class Sheet:
    """The base of all kinds. Its revision goes up when the picture changes."""

    by_id: ClassVar[weakref.WeakValueDictionary[int, Sheet]] = weakref.WeakValueDictionary()
    is_baked = False
    is_copy = False  # Whether only pins refer to it.
    depth = 0  # The length of the longest chain of sheets that it is drawn from.

    def __init__(self, width: int, height: int, name: str) -> None:
        self.width, self.height, self.name = width, height, name
        self.revision = 0
        self._pin: Callable[[], Pin | None] = _no_pin
        self.id = SHEETS.add([(0,)])
        Sheet.by_id[self.id] = self

    def __del__(self, release: Any = SHEETS.release) -> None:
        release(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        return PixelSheet, (self.read(), self.name)

    @property
    def weight(self) -> int:
        """About how many bytes it keeps alive."""
        return 4 * self.width * self.height

    def read(self) -> Pixels:
        """Straight-alpha pixels, one to a unit. They are not to be changed."""
        raise NotImplementedError

    def write(self, x: int, y: int, pixels: Pixels) -> None:
        raise NotImplementedError

    def is_opaque(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether that part is known to be."""
        return False

    def pin(self) -> Pin:
        if (pin := self._pin()) is None:
            pin = Pin(self)
            self._pin = weakref.ref(pin)
        return pin

    @cached_property
    def derived(self) -> weakref.WeakValueDictionary[object, Sheet]:
        """The sheets that are made from this one, and change with it."""
        return weakref.WeakValueDictionary()

    def revise(self) -> None:
        for sheet in [*self.derived.values()] if "derived" in vars(self) else ():
            sheet.revise()
        self.revision += 1
        SHEETS.edit(self.id, "revision", self.revision)

    def _unpin(self) -> None:
        """Call before a change."""
        if (pin := self._pin()) is not None:
            pin.sheet, self._pin = self._copy(), _no_pin
            pin.sheet.is_copy = True

    def _copy(self) -> Sheet:
        return PixelSheet(self.read().copy(), self.name)


def _no_pin() -> None:
    return None


class PixelSheet(Sheet):
    """Pixels that serve at any density, and the regions that the latest revisions changed."""

    def __init__(self, pixels: Pixels, name: str) -> None:
        self.stored = pixels
        self._last_opaque: tuple[tuple[int, ...], bool] = (), False
        self._edits: deque[Region] = deque(maxlen=_LOGGED_EDITS)
        super().__init__(pixels.shape[1], pixels.shape[0], name)
        if (collected := _collected.get(None)) is not None:
            collected.add(self)

    def read(self) -> Pixels:
        return self.stored

    def write(self, x: int, y: int, pixels: Pixels) -> None:
        self._unpin()
        height, width = pixels.shape[:2]
        self.stored[y : y + height, x : x + width] = pixels
        self._edits.append((x, y, width, height))
        self.revise()

    def is_opaque(self, left: int, top: int, right: int, bottom: int) -> bool:
        if (question := (self.revision, left, top, right, bottom)) != self._last_opaque[0]:
            self._last_opaque = question, self.stored[top:bottom, left:right, 3].min() == 255
        return self._last_opaque[1]

    def edits_since(self, revision: int) -> set[Region]:
        """The regions changed after `revision`. One who has seen nothing passes -1."""
        behind = self.revision - revision
        if behind > len(self._edits):
            return {(0, 0, self.width, self.height)}
        return {self._edits[-1 - age] for age in range(behind)}


@contextmanager
def collect_sheets() -> Iterator[weakref.WeakSet[PixelSheet]]:
    """The sheets that this thread makes inside the block."""
    token = _collected.set(weakref.WeakSet())
    try:
        yield _collected.get()
    finally:
        _collected.reset(token)


class RasterSheet(Sheet):
    """A picture that never changes and is made for each density, as a glyph is.

    A frame of it shows the whole raster, in the raster's own place.
    """

    def __init__(
        self, draw: Callable[[float], Raster], width: int, height: int, on_baseline: bool = False
    ) -> None:
        self.draw = draw
        self.on_baseline = on_baseline  # Whether y = 0 should be put on the edge of a pixel.
        self.companions: Sequence[RasterSheet] = ()  # To upload with it, ahead of need.
        super().__init__(width, height, "a glyph" if on_baseline else "a canvas")

"""A block of pixels that uploads as one piece, however many frames are cut from it."""

import weakref
from collections import deque
from typing import Any, ClassVar

from glengine.images.pixels import Pixels
from glengine.images.registry import Registry

Region = tuple[int, int, int, int]  # x, y, width, height

SHEETS = Registry([("revision", "i8")])
_LOGGED_EDITS = 64


class Sheet:
    """Straight-alpha pixels, and the regions of them that the latest revisions changed."""

    by_id: ClassVar[weakref.WeakValueDictionary[int, "Sheet"]] = weakref.WeakValueDictionary()

    def __init__(self, pixels: Pixels, name: str) -> None:
        self.pixels = pixels
        self.name = name
        self.height, self.width = pixels.shape[:2]
        self.revision = 0
        self._edits: deque[Region] = deque(maxlen=_LOGGED_EDITS)
        self.id = SHEETS.add([(0,)])
        Sheet.by_id[self.id] = self

    def __del__(self, release: Any = SHEETS.release) -> None:
        release(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sheet, (self.pixels, self.name)

    def write(self, x: int, y: int, pixels: Pixels) -> None:
        height, width = pixels.shape[:2]
        self.pixels[y : y + height, x : x + width] = pixels
        self._edits.append((x, y, width, height))
        self.revision += 1
        SHEETS.edit(self.id, "revision", self.revision)

    def edits_since(self, revision: int) -> set[Region]:
        """The regions changed after `revision`. One who has seen nothing passes -1."""
        behind = self.revision - revision
        if behind > len(self._edits):
            return {(0, 0, self.width, self.height)}
        return {self._edits[-1 - age] for age in range(behind)}

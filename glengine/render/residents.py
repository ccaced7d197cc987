"""The sheets that have a slot on the pages, and how up to date each is."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from glengine.canvas.job import Pair, Source
from glengine.gpu.pages import Pages, Size, Slot
from glengine.images.registry import grown
from glengine.images.sheet import SHEETS, Sheet

_stamps = itertools.count(1)


@dataclass(slots=True, eq=False)
class Resident:
    slot: Slot
    stamp: int  # Tells it from every other.
    serial: int = 0  # Tells its sheet from a later one with the same id.
    origin: Pair = (0, 0)
    density: Pair = (1, 1)
    has_own_box: bool = False  # Whether a frame shows all of it, from `origin`.
    on_baseline: bool = False
    revision: int = -1
    content: int = 0  # For a canvas, the serial of the last chunk drawn.

    @property
    def source(self) -> Source:
        return Source(*self.slot.place, *self.slot.size, *self.origin, *self.density)


class Residents:
    def __init__(self, pages: Pages) -> None:
        self.by_sheet: dict[int, Resident] = {}
        self.by_content: dict[int, Resident] = {}
        self.stamps = np.zeros(0, np.int64)  # By sheet id. It is 0 for one absent or out of date.
        self._pages = pages
        self._seen_version = -1

    def sweep(self) -> list[int]:
        """Give up the slots of sheets that are gone, and return the ids of those newly edited."""
        if SHEETS.version == self._seen_version:
            return []
        edited = []
        with SHEETS.lock:
            version = SHEETS.version
            changed, self._seen_version = SHEETS.changed_since(self._seen_version), version
            self.stamps = grown(self.stamps, len(SHEETS.serials))
            revisions = SHEETS.records["revision"]
            for index in [*self.by_sheet] if changed is None else changed:
                if (resident := self.by_sheet.get(index)) is None:
                    continue
                if resident.serial != SHEETS.serials.item(index):
                    self._evict(index)
                elif self.stamps.item(index) and resident.revision != revisions.item(index):
                    self.stamps[index] = 0
                    edited.append(index)
        return edited

    def admit(self, sheets: Sequence[Sheet], sizes: list[Size]) -> list[Resident]:
        """New slots, in place of any that the sheets have."""
        residents = [Resident(slot, next(_stamps)) for slot in self._pages.reserve(sizes)]
        for sheet, resident in zip(sheets, residents, strict=True):
            if sheet.id in self.by_sheet:
                self._evict(sheet.id)
            self.by_sheet[sheet.id] = resident
            resident.serial = SHEETS.serials.item(sheet.id)
        return residents

    def settle(self, sheet: Sheet, revision: int, content: int = 0) -> None:
        """Note that the sheet's slot now shows that revision."""
        resident = self.by_sheet[sheet.id]
        self.note_content(resident, content)
        resident.revision = revision
        self.stamps[sheet.id] = resident.stamp

    def note_content(self, resident: Resident, content: int) -> None:
        if self.by_content.get(resident.content) is resident:
            del self.by_content[resident.content]
        resident.content = content
        if content:
            self.by_content[content] = resident

    def evict(self, sheets: Iterable[Sheet]) -> None:
        """No frame may be cut from them."""
        for sheet in sheets:
            if sheet.id in self.by_sheet:
                self._evict(sheet.id)

    def hand_over(self, giver: Sheet, taker: Sheet, revision: int) -> None:
        """Give `taker` the slot of `giver`, whose picture it has had since that revision."""
        if taker.id in self.by_sheet:
            self._evict(taker.id)
        resident = self.by_sheet[taker.id] = self.by_sheet.pop(giver.id)
        self.stamps[giver.id], resident.serial = 0, SHEETS.serials.item(taker.id)
        self.settle(taker, revision)
        self._pages.layout += 1

    def evict_all(self) -> None:
        for index in list(self.by_sheet):
            self._evict(index)

    def _evict(self, index: int) -> None:
        resident = self.by_sheet.pop(index)
        self.note_content(resident, 0)
        self._pages.release(resident.slot)
        self.stamps[index] = 0

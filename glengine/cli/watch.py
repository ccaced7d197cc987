"""Loads a file again when it or one of its pictures changes."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Generic, TypeVar

import glengine as ge
from glengine.cli.parts import FONT_SIZE, GAP, LIST_WIDTH
from glengine.images.sheet import collect_sheets

_Asset = TypeVar("_Asset")
_Stamps = dict[Path, tuple[int, ...] | None]
POLL_SECONDS = 0.25


class Watch(Generic[_Asset]):
    def __init__(self, path: Path, load: Callable[[], _Asset]) -> None:
        self.path, self._load = path, load
        self._pictures: set[Path] = set()
        self._failed = False
        self._seen: _Stamps = {}
        self.asset = self._read()

    def reads(self, file: Path) -> bool:
        return file.resolve() in {each.resolve() for each in (self.path, *self._pictures)}

    def attach(self, stage: ge.Stage, show: Callable[[Any], None]) -> None:
        """A file that does not load leaves the last good one on show, under the reason."""
        notice = ge.Text(x=LIST_WIDTH + GAP, y=4 * GAP, font_size=FONT_SIZE + 2, outline=3)
        notice.color = "#ff9c8a"

        @stage.every(POLL_SECONDS)
        def poll() -> None:
            try:
                if self._changed():
                    self.asset = self._read()
                    notice.remove()
                    show(self.asset)
            except ge.AssetError as error:
                if notice.parent is None or notice.text != str(error):
                    print(f"glengine: {error}", file=sys.stderr)
                notice.text, notice.wrap = str(error), max(stage.width - notice.x - GAP, 1)
                stage.add(notice)

    def _changed(self) -> bool:
        """Only once the files have rested between two polls, as a tool may be half-way."""
        earlier, self._seen = self._seen, self._stamps()
        return self._seen == earlier and self._seen != self._tried

    def _read(self) -> _Asset:
        self._failed = True
        self._tried = before = self._stamps()
        with collect_sheets() as sheets:
            asset = self._load()
        self._pictures = {Path(sheet.name) for sheet in sheets if os.path.isfile(sheet.name)}
        self._failed = False
        # The earlier stamps win, so that a change during the load is not missed.
        self._tried = {file: before.get(file, stamp) for file, stamp in self._stamps().items()}
        return asset

    def _stamps(self) -> _Stamps:
        if os.path.isdir(self.path):
            # A folder's own stamp changes when a picture is added to it.
            near: Iterable[Path] = {*_listing(self.path), *(file.parent for file in self._pictures)}
        else:
            # Further pages and tile sets are files of a like kind. After a failure, any may help.
            kinds = {self.path.suffix.lower(), ".tsx", ".tsj"}
            near = _listing(self.path.parent)
            near = (file for file in near if self._failed or file.suffix.lower() in kinds)
        return {file: _stamp(file) for file in (self.path, *self._pictures, *near)}


def _listing(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _stamp(file: Path) -> tuple[int, ...] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino

"""Copies small batches into sprite rows, all together, to share the sprites' draw call."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import Column, lines_of
from glengine.display.batch_arrays import ITEM_COLUMNS, MOTION_COLUMNS, BatchArrays
from glengine.display.children import NO_KEYS, Keys
from glengine.display.table import USE_PIVOT, Table

MOST_POOLED = 2000  # Items. From about here, a draw call costs less than the copying.
_SYNCS_TO_A_REVIEW = 64


class _Feed:
    """One column of some batches, end to end, and the rows that it goes to."""

    def __init__(self, name: str, rows_of: dict[BatchArrays, Keys]) -> None:
        self._sources = [getattr(batch, name).array[: batch.count] for batch in rows_of]
        self._bytes = [source.data for source in self._sources]
        self._seen = b""
        self.rows = np.concatenate([*rows_of.values()])
        self.lines = lines_of(self.rows)
        self._palette: NDArray[Any] | None = None
        if name == "frame":
            palettes = [batch.palette.array[: len(batch.textures)] for batch in rows_of]
            sizes = np.array([[len(palette)] for palette in palettes])
            counts = [batch.count for batch in rows_of]
            self._palette, self._sizes = np.concatenate(palettes), sizes.repeat(counts, axis=0)
            self._starts = (sizes.cumsum(axis=0) - sizes).repeat(counts, axis=0)

    def news(self) -> NDArray[Any] | None:
        """The values, unless they are as they were last time."""
        joined = b"".join(self._bytes)
        if joined == self._seen:
            return None
        self._seen = joined
        values = np.frombuffer(joined, self._sources[0].dtype).reshape(len(self.rows), -1)
        if self._palette is None:
            return values
        return np.asarray(self._palette.take(values % self._sizes + self._starts))


class BatchPool:
    """Only the arrays that were lent of late, or are still held, are looked at."""

    def __init__(self, sprites: Table) -> None:
        self.members: dict[BatchArrays, Keys] = {}
        self.leaving: list[BatchArrays] = []  # A finaliser may add to it at any moment.
        self._sprites = sprites
        self._watched: dict[str, dict[BatchArrays, Keys]] = {name: {} for name in ITEM_COLUMNS}
        self._feeds: dict[str, _Feed | None] = {}  # None for one that must be made again.
        self._kept_alive: list[object] = []  # Loans in use lately, so that they pass one review.
        self._parked: dict[str, Keys] = {}  # The rows whose values are not finite.
        self._syncs = 0

    def add(self, batch: BatchArrays, group_row: int) -> Keys:
        """Give `batch` a row for each item."""
        self._drop_leavers()
        sprites = self._sprites
        rows = self.members[batch] = np.array([sprites.new_row() for _ in range(batch.count)])
        for column, value in ((sprites.parent, group_row), (sprites.frame, batch.palette.array[0])):
            column.array[rows] = value
            column.touch(rows)
        if batch.anchor[0] != USE_PIVOT:
            self.write_anchor(batch)
        for name in ITEM_COLUMNS:
            if getattr(batch, name).allocated:  # It comes from another store.
                self._watch(batch, name)
        return rows

    def lend(self, batch: BatchArrays, name: str) -> NDArray[Any]:
        array = batch.at_hand[name] = batch.lend(name)
        if batch not in self._watched[name]:
            self._watch(batch, name)
        return array

    def write_anchor(self, batch: BatchArrays) -> None:
        rows = self.members[batch]
        self._sprites.anchor.write(rows, np.tile(batch.anchor, (len(rows), 1)), lines_of(rows))

    def forget_motion(self, batch: BatchArrays, items: Keys) -> None:
        """It costs only as much as the one batch."""
        for name in MOTION_COLUMNS:
            if getattr(batch, name).allocated:
                rows, values = self.members[batch][items], getattr(batch, name).array[items]
                column, lines = getattr(self._sprites, name), lines_of(rows)
                column.write(rows, np.nan_to_num(values, posinf=0, neginf=0), lines)
                column.forget(rows, lines)
                self._feeds[name] = None

    def sync(self) -> None:
        """Bring the rows up to date."""
        if self.leaving:
            self._drop_leavers()
        if not self._feeds:
            return
        for name, feed in [*self._feeds.items()]:
            if not self._watched[name]:
                del self._feeds[name]
                continue
            if feed is None:
                feed = self._feeds[name] = _Feed(name, self._watched[name])
            if (values := feed.news()) is not None:
                self._write(name, feed, values)
        self._syncs += 1
        if not self._syncs % _SYNCS_TO_A_REVIEW:
            self._review()

    def _watch(self, batch: BatchArrays, name: str) -> None:
        self._watched[name][batch], self._feeds[name] = self.members[batch], None

    def _write(self, name: str, feed: _Feed, values: NDArray[Any]) -> None:
        column: Any = getattr(self._sprites, name)
        if values.dtype.kind != "f" or (name not in self._parked and np.isfinite(values).all()):
            column.write(feed.rows, values, feed.lines)
            return
        # An item that is parked at NaN or infinity is not drawn, and has no motion.
        finite, before = np.isfinite(values).all(axis=1), self._parked.get(name, NO_KEYS)
        column.write(feed.rows, np.where(finite[:, None], values, 0), feed.lines)
        column.forget(np.intersect1d(before, feed.rows), feed.lines)
        self._park(name, np.concatenate([np.setdiff1d(before, feed.rows), feed.rows[~finite]]))

    def _park(self, name: str, rows: Keys) -> None:
        alpha: Column = self._sprites.alpha
        alpha.allocate()
        alpha.reset(self._parked.pop(name, NO_KEYS))
        if len(rows):
            self._parked[name] = rows
        for hidden in self._parked.values():
            alpha.write(hidden, np.zeros((len(hidden), 1)), lines_of(hidden))

    def _review(self) -> None:
        """Stop looking at the arrays that nobody holds, or has asked for since the last review."""
        batches = {batch for watched in self._watched.values() for batch in watched}
        self._kept_alive = [batch.at_hand for batch in batches]
        for batch in batches:
            batch.at_hand = {}
        for name, watched in self._watched.items():
            for batch in [batch for batch in watched if batch.loans[name]() is None]:
                del watched[batch]
                self._feeds[name] = None

    def _drop_leavers(self) -> None:
        while self.leaving:
            rows = self.members.pop(batch := self.leaving.pop())
            for name, watched in self._watched.items():
                if watched.pop(batch, None) is not None:
                    self._feeds[name] = None
            for name, parked in [*self._parked.items()]:
                self._park(name, np.setdiff1d(parked, rows))
            self._sprites.released += rows.tolist()

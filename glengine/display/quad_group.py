"""Nodes that are several quads, such as a text's glyphs. The quads are rows with no objects."""

from __future__ import annotations

import weakref
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.color import Color
from glengine.core.rect import Rect
from glengine.display.children import NO_KEYS, Keys, OwnKeys
from glengine.display.group import Group
from glengine.display.store import Store
from glengine.display.table import Table

WHITE = Color(255, 255, 255)


class Quads:
    """What all the groups that changed now show, to be written in one go."""

    def __init__(self) -> None:
        self.frames, self.xs, self.ys = array("i"), array("d"), array("d")
        self.stretched, self.scales_across, self.scales_down = array("q"), array("d"), array("d")
        self.counts: list[int] = []
        self.looks: list[float] = []
        self.kept: list[tuple[int, int, int]] = []  # By the group that is now adding its own.

    def keep(self, first: int, count: int) -> None:
        """Next come `count` of the quads that the group had, from its `first` on. Go in order."""
        self.kept.append((len(self.xs), first, count))

    def add(
        self,
        frame_ids: list[int] | NDArray[Any],
        xs: list[float] | NDArray[Any],
        ys: list[float] | NDArray[Any],
        unit: float,
        origin: tuple[float, float],
        tint: Color = WHITE,
    ) -> None:
        """Put each frame's pivot at `origin` plus its x and y in steps of `unit`."""
        if isinstance(frame_ids, list) and isinstance(xs, list) and isinstance(ys, list):
            self.frames.fromlist(frame_ids)
            self.xs.fromlist(xs)
            self.ys.fromlist(ys)
        else:
            for kept, added in ((self.frames, frame_ids), (self.xs, xs), (self.ys, ys)):
                kept.frombytes(np.ascontiguousarray(added, kept.typecode).view(np.uint8).data)
        self.counts.append(len(xs))
        self.looks += (unit, *origin, *tint)

    def stretch(self, across: list[float], down: list[float]) -> None:
        """Give each of the quads that were just added a scale."""
        self.stretched.extend(range(len(self.xs) - len(across), len(self.xs)))
        self.scales_across.fromlist(across)
        self.scales_down.fromlist(down)


class QuadGroup(Group):
    """A subclass gives `_unscaled_size` and `_add_quads`, and calls `_outdate` on a change."""

    __slots__ = ()

    _tree_children: OwnKeys

    def __init__(self, x: float, y: float) -> None:
        super().__init__(OwnKeys(), x, y)
        self.__join_store()

    def __del__(self) -> None:
        if hasattr(self, "_tree_children"):
            self.__leave_store()
        super().__del__()

    def _outdate(self) -> None:
        store = self._store_table.store
        store.outdated.add(self._store_row)
        store.quad_reaches.pop(self._store_row, None)

    def _add_quads(self, quads: Quads, zoom: float) -> None:
        raise NotImplementedError

    def _top_left(self) -> tuple[float, float]:
        (width, height), (anchor_x, anchor_y) = self._unscaled_size(), self.anchor
        return -anchor_x * width, -anchor_y * height

    def _box_under(self, transform: Affine) -> Rect:
        return transform.box(complex(*self._top_left()), complex(*self._unscaled_size()))

    def _store_anchor(self, anchor: tuple[float, ...]) -> None:
        super()._store_anchor(anchor)
        self._outdate()

    def _move_to_store(self, store: Store) -> None:
        self.__leave_store()
        self._tree_children.set(NO_KEYS)
        super()._move_to_store(store)
        self.__join_store()

    def __join_store(self) -> None:
        self._store_table.store.quad_groups[self._store_row] = weakref.ref(self)
        self._outdate()

    def __leave_store(self) -> None:
        store = self._store_table.store
        store.quad_groups.pop(self._store_row, None)
        store.sprites.released += self._tree_children.keys().tolist()


def rebuild_quad_groups(store: Store) -> None:
    """Write the rows of every group that is out of date."""
    quads, sprites, zooms = Quads(), store.sprites, store.zooms
    groups, counts, row_lists = [], [], []
    for row in sorted(store.outdated):
        reference = store.quad_groups.get(row)
        if reference is None or (group := reference()) is None:
            continue
        before = len(quads.xs)
        group._add_quads(quads, zooms.item(row) if row < len(zooms) else 1.0)
        count, rows = len(quads.xs) - before, group._tree_children.keys()
        if quads.kept:
            rows = _splice_rows(sprites, group._tree_children, quads.kept, before, count)
            quads.kept.clear()
        elif count != len(rows):
            group._tree_children.set(rows := _resized(sprites, rows, count))
        groups.append(row)
        counts.append(count)
        row_lists.append(rows)
    store.outdated.clear()
    if not quads.xs:
        return
    rows, runs = np.concatenate(row_lists), np.array(quads.counts)
    looks = np.array(quads.looks).reshape(-1, 7)
    positions = np.empty((len(rows), 2))
    units = looks[:, 0].repeat(runs)
    for axis, steps in enumerate((quads.xs, quads.ys)):
        np.add(np.frombuffer(steps) * units, looks[:, 1 + axis].repeat(runs), positions[:, axis])
    sprites.position.update(rows, positions)
    sprites.frame.update(rows, np.frombuffer(quads.frames, np.int32)[:, None])
    sprites.parent.update(rows, np.array(groups, np.int32).repeat(counts)[:, None])
    if sprites.tint.allocated or (looks[:, 3:] != WHITE).any():
        sprites.tint.update(rows, looks[:, 3:].astype(np.uint8).repeat(runs, axis=0))
    if quads.stretched:
        scales = np.column_stack([quads.scales_across, quads.scales_down])
        sprites.scale.update(rows.take(quads.stretched), scales)


def _resized(table: Table, rows: Keys, count: int) -> Keys:
    table.released += rows[count:].tolist()
    added = [table.new_row() for _ in range(count - len(rows))]
    return np.concatenate([rows[:count], np.array(added, np.intp)])


def _splice_rows(
    table: Table, children: OwnKeys, kept: list[tuple[int, int, int]], before: int, count: int
) -> Keys:
    """Find rows for `count` quads, to go between those that are kept."""
    old = children.keys()
    edges = [edge for _, first, size in kept for edge in (first, first + size)]
    parts = np.split(old, edges)
    rows = _resized(table, np.concatenate(parts[::2]), count)
    parts[::2] = np.split(rows, [place - before for place, _, _ in kept])
    if not np.array_equal(new := np.concatenate(parts), old):
        children.set(new)
    return rows

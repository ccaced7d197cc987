"""Nodes that are several quads, such as a text's glyphs. The quads are rows with no objects."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.color import Color
from glengine.core.rect import Rect
from glengine.display.children import NO_KEYS, OwnKeys
from glengine.display.group import Group
from glengine.display.store import Store

WHITE = Color(255, 255, 255)


class Quads:
    """What all the groups that changed now show, to be written in one go."""

    def __init__(self) -> None:
        self.frames: list[int] = []
        self.xs: list[float] = []
        self.ys: list[float] = []
        self.counts: list[int] = []
        self.looks: list[float] = []

    def add(
        self,
        frame_ids: Iterable[int],
        xs: Sequence[float],
        ys: Sequence[float],
        unit: float,
        origin: tuple[float, float],
        tint: Color = WHITE,
        scale: tuple[float, float] = (1, 1),
    ) -> None:
        """Put each frame's pivot at `origin` plus its x and y in steps of `unit`."""
        self.frames += frame_ids
        self.xs += xs
        self.ys += ys
        self.counts.append(len(xs))
        self.looks += (unit, *origin, *scale, *tint)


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
        if count != len(rows):
            sprites.released += rows[count:].tolist()
            added = [sprites.new_row() for _ in range(count - len(rows))]
            rows = np.array([*rows[:count].tolist(), *added], np.intp)
            group._tree_children.set(rows)
        groups.append(row)
        counts.append(count)
        row_lists.append(rows)
    store.outdated.clear()
    if not quads.xs:
        return
    rows = np.concatenate(row_lists)
    looks = np.array(quads.looks).reshape(-1, 9).repeat(quads.counts, axis=0)
    values: dict[str, NDArray[Any]] = {
        "frame": np.array(quads.frames)[:, None],
        "parent": np.repeat(groups, counts)[:, None],
        "position": np.array([quads.xs, quads.ys]).T * looks[:, :1] + looks[:, 1:3],
        "scale": looks[:, 3:5],
        "tint": looks[:, 5:],
    }
    for name, new in values.items():
        column = getattr(sprites, name)
        if (column.values_at(rows) != new).any():
            column.allocate()
            column.array[rows] = new
            column.touch(rows)

"""Narrows a tree to the nodes near a point, in a few passes over its store.

A node's reach is the radius about its origin that holds all of it. Moving and turning do not
change that, so it is kept from one test to the next.
"""

from __future__ import annotations

import math
from itertools import repeat
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.columns import Column
from glengine.display.bounds import farthest_edges
from glengine.display.children import NO_KEYS, Children
from glengine.display.table import USE_PIVOT, Table
from glengine.display.worlds import Attitudes, Moment, find_family
from glengine.images.texture import FRAMES

if TYPE_CHECKING:
    from glengine.display.container import Container
    from glengine.display.store import Store


def near_keys(top: Container, point: complex) -> NDArray[np.bool_]:
    """By key, whether a node beneath `top` may lie at `point`, or hold one that may."""
    index: _Index | None = vars(top).get("_hit_index")
    if index is None or index.store is not top._store_table.store:
        index = vars(top)["_hit_index"] = _Index(top._store_table.store)
    with np.errstate(all="ignore"):  # What is scaled flat comes to NaN, and is not near.
        return index.near(top, point)


def frame_reaches(frame_ids: Any, anchors: NDArray[Any]) -> NDArray[Any]:
    return _length(farthest_edges(frame_ids, anchors))


class _Index:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._versions: dict[str, list[int]] = {}

    def near(self, top: Container, point: complex) -> NDArray[np.bool_]:
        self.store.playheads.undo_crossings_ahead()
        sprites, groups = self.store.sprites, self.store.groups
        if self._changed("tree", [groups.parent], top._store_row):
            self._survey(top)
        rows = self._family.rows
        if self._changed("worlds", [groups.parent, groups.skew, *groups.motion_columns], len(rows)):
            attitudes = Attitudes(groups, self._family, Moment(), {})
            worlds = attitudes.worlds(groups, Moment(), {}).transforms
            self._inverses, self._origins = worlds.inverse(), worlds.origin
        points = np.full(groups.used, complex(math.nan, math.nan))
        points[rows] = self._inverses.turn(point - self._origins)

        found, parents = self._near_sprites(points), sprites.parent.array[:, 0]
        marked = abs(points) <= self._group_reaches()
        marked[parents[found]] = True
        in_family = marked[rows]
        for hop in self._family.hops:
            in_family[hop[in_family]] = True
        near = np.zeros(sprites.used + groups.used, np.bool_)
        near[found], near[~rows] = True, in_family
        return near

    def _changed(self, name: str, columns: list[Column], *more: int) -> bool:
        for column in columns:
            column.flush()
        before = self._versions.get(name)
        self._versions[name] = now = [*(column.changes.version for column in columns), *more]
        return now != before

    def _survey(self, top: Container) -> None:
        """Find the groups that are not containers."""
        self._family = find_family(self.store.groups, [top._store_row], [], [])
        self._quad_rows: list[int] = []
        self._unmeasured_rows: list[int] = []
        containers = [top._tree_children]
        for children in containers:
            for key, inner in children.nested.items():
                if type(inner) is Children:
                    containers.append(inner)
                elif ~key in self.store.quad_groups:
                    self._quad_rows.append(~key)
                else:
                    self._unmeasured_rows.append(~key)

    def _group_reaches(self) -> NDArray[Any]:
        store, rows = self.store, self._quad_rows
        reaches = np.zeros(store.groups.used)
        for row in set(rows).difference(store.quad_reaches):
            if (group := store.quad_groups[row]()) is not None:
                box = group._box_under(Affine())
                farthest = max(-box.left, box.right), max(-box.top, box.bottom)
                store.quad_reaches[row] = math.hypot(*farthest)
        reaches[rows or NO_KEYS] = [*map(store.quad_reaches.get, rows, repeat(0.0))]
        reaches[self._unmeasured_rows or NO_KEYS] = math.inf
        return np.asarray(np.maximum(reaches, store.groups.hit_reach.array[: len(reaches), 0]))

    def _near_sprites(self, points: NDArray[np.complex128]) -> NDArray[np.intp]:
        """`points` has the point in the coordinates of each group."""
        sprites = self.store.sprites
        used = sprites.used
        sized_by = [sprites.frame, sprites.anchor, sprites.tiling, sprites.hit_reach]
        if resized := self._changed("sizes", sized_by, used, FRAMES.version):
            self._unscaled = self._unscaled_reaches(sprites)
        if self._changed("scales", [sprites.scale]) or resized:
            self._reaches = self._unscaled
            if sprites.scale.allocated:
                self._reaches = self._unscaled * np.maximum(*abs(sprites.scale.array[:used]).T)
        if self._changed("parents", [sprites.parent], used):
            self._parents = sprites.parent.array[:used, 0].astype(np.intp)
        xs, ys = sprites.position.array[:used].T
        gaps = np.ascontiguousarray(points.real).take(self._parents, mode="clip")
        gaps -= xs
        rows = (np.abs(gaps, out=gaps) <= self._reaches).nonzero()[0]
        gaps = abs(points.imag[self._parents[rows]] - ys[rows])
        return np.compress(gaps <= self._reaches[rows], rows)

    def _unscaled_reaches(self, sprites: Table) -> NDArray[Any]:
        used = sprites.used
        if self._changed("frames", [], FRAMES.version):
            frames = FRAMES.records
            self._pivoted = frame_reaches(np.arange(len(frames)), np.array(USE_PIVOT))
            self._diagonals, self._offsets = _length(frames["size"]), _length(frames["offset"])
        frame_ids = sprites.frame.array[:used, 0].astype(np.intp)
        reaches: NDArray[Any] = self._pivoted.take(frame_ids, mode="clip")
        if sprites.anchor.allocated:
            if self._changed("anchors", [sprites.anchor], used):
                self._spreads = _spreads(sprites.anchor.array[:used])
            anchored = self._diagonals.take(frame_ids, mode="clip")
            anchored *= self._spreads
            if self._offsets.any():
                anchored += self._offsets.take(frame_ids, mode="clip")
            np.maximum(reaches, anchored, out=reaches)
        if sprites.tiling.allocated:
            reaches[sprites.tiling.array[:used, 2] != 0] = math.inf
        if sprites.hit_reach.allocated:
            np.maximum(reaches, sprites.hit_reach.array[:used, 0], out=reaches)
        return reaches


def _spreads(anchors: NDArray[Any]) -> NDArray[Any]:
    """The most of its frame's diagonal that can lie to one side of each anchor that is set."""
    spreads = np.maximum(*abs(anchors - 0.5).T) + 0.5
    return np.where(anchors[:, 0] == USE_PIVOT, 0, spreads)


def _length(pairs: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(abs(as_points(pairs)))

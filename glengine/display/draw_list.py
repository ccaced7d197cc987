"""A display tree compiled to columns and a few runs, which is all that a renderer needs."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.columns import Column, capacity_for, lines_between, spans
from glengine.core.rect import Rect
from glengine.display.children import NO_KEYS, Keys
from glengine.display.container import Container
from glengine.display.node import Node
from glengine.display.store import Store
from glengine.display.table import Table
from glengine.display.worlds import Family, Moment, compute_worlds, find_family
from glengine.images.registry import grown

TEXELS_PER_GROUP = 3
_FAR = 16  # Views. At that distance float32 is still good to a 500th of a pixel.


class Run(NamedTuple):
    """One draw call: `count` places of the order from `first`, or the batch in a group row."""

    first: int
    length: int
    batch_row: int = 0


class DrawList:
    """A change of structure rewrites `order` and `runs`. A change of data touches neither."""

    def __init__(self) -> None:
        self.order = Column((0,), np.int32, 1)  # Sprite rows, back to front.
        self.groups = Column((0, 0, 0, 0), np.float32, 1)  # Read by shaders/sprite.vert.
        self.order.allocate()
        self.groups.allocate()
        self.runs: list[Run] = []
        self.sprite_rows = NO_KEYS
        self.moment = Moment()
        # For each group, the point of its own from which its children's float32 positions are
        # measured. None while that is (0, 0) for them all.
        self.origins: NDArray[np.complex128] | None = None
        self._flat = NO_KEYS
        self._parents_at = 0
        self._y_watches = _YWatch(), _YWatch()
        self._family = Family(NO_KEYS, [])
        self._family_of = (-1, -1)
        self._worlds_of: tuple[Any, ...] = ()

    def narrowed(self, sprites: Table, name: str, rows: slice) -> NDArray[Any]:
        """The positions or rotations in `rows`, made small enough to be exact as float32."""
        if name == "rotation":
            degrees = sprites.rotation.array[rows]
            return np.asarray(degrees - 360 * np.rint(degrees / 360))
        positions = sprites.position.array[rows]
        if self.origins is None:
            return positions
        origins = self.origins.take(sprites.parent.array[rows, 0], mode="clip")
        return np.asarray(positions - origins.view(np.float64).reshape(-1, 2))

    def update(self, root: Node, region: Rect, moment: Moment) -> None:
        """Bring everything up to date for drawing `root`, with `region` in view."""
        store = root._store_table.store
        store.claim()
        store.sprites.flush()
        parents = store.sprites.parent.changes
        if self.origins is not None and parents.version != self._parents_at:
            store.sprites.position.record(parents.since(self._parents_at))  # Another origin.
        self._parents_at = parents.version
        store.groups.flush()
        self.moment = moment
        self._update_order(store, root)
        self._update_groups(store, root, region)

    def _update_order(self, store: Store, root: Node) -> None:
        if len(store.y_sorted):
            for watch, table in zip(self._y_watches, (store.sprites, store.groups), strict=True):
                for parent in watch.parents_of_moved(table):
                    if (children := store.y_sorted.get(parent)) is not None:
                        children.invalidate()
        if isinstance(root, Container):
            flat = root._tree_children.flatten(store) if root._tree_children.visible else NO_KEYS
        else:
            flat = np.array([~root._store_row if root._is_group else root._store_row])
        if flat is not self._flat:
            if not np.array_equal(flat, self._flat):
                self._split_into_runs(flat, has_batches=bool(store.batches))
            self._flat = flat

    def _split_into_runs(self, flat: Keys, has_batches: bool) -> None:
        batch_places = (flat < 0).nonzero()[0].tolist() if has_batches else []
        self.runs, start = [], 0
        for batches_before, place in enumerate([*batch_places, len(flat)]):
            if place > start:
                self.runs.append(Run(start - batches_before, place - start))
            if place < len(flat):
                self.runs.append(Run(0, 0, ~int(flat[place])))
            start = place + 1
        self.sprite_rows = flat[flat >= 0] if batch_places else flat
        if count := len(self.sprite_rows):
            _make_room(self.order, count)
            self.order.array[:count, 0] = self.sprite_rows
            self.order.record(lines_between(0, count - 1))

    def _update_groups(self, store: Store, root: Node, region: Rect) -> None:
        groups = store.groups
        moving = groups.position.moving or groups.rotation.moving or groups.scale.moving
        root_row = root._store_row if root._is_group else 0
        # A sprite drawn alone reads its parent's entry, which must then be the identity.
        outside = 0 if root._is_group else store.sprites.parent.cells[0][root._store_row]
        versions = [column.changes.version for column in groups.columns]
        worlds_of = root_row, outside, region, self.moment if moving else None, versions
        if worlds_of == self._worlds_of:
            return
        self._worlds_of = worlds_of
        if (family_of := (root_row, groups.parent.changes.version)) != self._family_of:
            self._family_of, self._family = family_of, find_family(groups, root_row)
        rows = self._family.rows if root_row else np.array([outside])
        transforms, colors, interpolated = compute_worlds(groups, self._family, self.moment)
        texels = np.empty((len(rows), TEXELS_PER_GROUP * 2), np.complex64)
        texels[:, 0], texels[:, 1] = transforms.x_axis, transforms.y_axis
        texels[:, 2] = self._offsets_from_centre(store, rows, transforms, region)
        texels[:, 3] = interpolated
        floats = texels.view(np.float32)
        floats[:, 8:] = colors
        end = (int(rows[-1]) + 1) * TEXELS_PER_GROUP
        _make_room(self.groups, end)
        self.groups.array[:end].reshape(-1, TEXELS_PER_GROUP * 4)[rows] = floats
        self.groups.record(lines_between(0, end - 1))

    def _offsets_from_centre(
        self, store: Store, rows: Keys, worlds: Affine, region: Rect
    ) -> NDArray[Any]:
        """Where each group's origin lies in the view, after moving any that is far outside it."""
        centre, reach = complex(*region.center), _FAR * max(region.width, region.height)
        if self.origins is None:
            offsets: NDArray[Any] = worlds.origin - centre
        else:
            self.origins = grown(self.origins, store.groups.used)
            offsets = worlds.apply(self.origins[rows]) - centre
        if abs(offsets).max() <= reach:
            return offsets
        far = ((abs(offsets) > reach) & (abs(worlds.determinant) > 1e-30)).nonzero()[0]
        if len(far):
            if self.origins is None:
                self.origins = np.zeros(store.groups.used, np.complex128)
            self.origins[rows[far]] = worlds.take(far).unapply(centre)
            offsets[far] = 0
            sprites = store.sprites
            sprites.position.touch(np.isin(sprites.parent.array[:, 0], rows[far]).nonzero()[0])
            sprites.position.flush()
        return offsets


class _YWatch:
    """Finds the nodes of a table whose y has changed since it last looked."""

    def __init__(self) -> None:
        self._ys = np.zeros(0)
        self._seen = -1

    def parents_of_moved(self, table: Table) -> set[int]:
        changes, parents = table.position.changes, set()
        if changes.version != self._seen:
            self._ys = grown(self._ys, table.capacity)
            for span in spans(changes.since(self._seen), table.capacity):
                ys = table.position.array[span, 1]
                moved = table.parent.array[span, 0][ys != self._ys[span]]
                parents.update(np.bincount(moved).nonzero()[0].tolist())
                self._ys[span] = ys
            self._seen = changes.version
        return parents


def compile_tree(root: Node, region: Rect, moment: Moment) -> DrawList:
    """The draw list of `root`'s store, made ready to draw `root`."""
    store = root._store_table.store
    if store.draw_list is None:
        store.draw_list = DrawList()
    store.draw_list.update(root, region, moment)
    return store.draw_list


def _make_room(column: Column, rows: int) -> None:
    if rows > len(column.array):
        column.resize(capacity_for(rows + rows // 4))

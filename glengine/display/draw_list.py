"""A display tree compiled to columns and a few runs, which is all that a renderer needs."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.columns import Column, lines_between
from glengine.core.rect import Rect
from glengine.display.children import NO_KEYS, Keys
from glengine.display.group import Group
from glengine.display.node import Node
from glengine.display.order import Order
from glengine.display.quad_group import rebuild_quad_groups
from glengine.display.store import Store
from glengine.display.table import Table
from glengine.display.watch import Watch, distinct
from glengine.display.worlds import Family, Moment, Placed, compute_worlds, find_family
from glengine.images.registry import grown

TEXELS_PER_GROUP = 3
_FAR = 16  # Views. At that distance float32 is still good to a 500th of a pixel.
_TOO_FAR_TO_CACHE = 16 * _FAR


class DrawList:
    """A change of structure rewrites `order`. A change of data does not touch it."""

    _placed: Placed

    def __init__(self, store: Store) -> None:
        self.order = Order()
        self.groups = Column((0, 0, 0, 0), np.float32, 1)  # Read by shaders/sprite.vert.
        self.groups.allocate()
        self.moment = Moment()
        # For each group, the point of its own from which its children's float32 positions are
        # measured. None while that is (0, 0) for them all.
        self.origins: NDArray[np.complex128] | None = None
        self._parents_at = 0
        self._y_watches = Watch(store.sprites.position, 1), Watch(store.groups.position, 1)
        self._family = Family(NO_KEYS, [])
        self._family_of = (-1, -1)
        self._worlds_of: tuple[Any, ...] = ()
        self._zoomed: Placed | None = None

    def narrow_positions(self, sprites: Table, rows: slice) -> NDArray[Any]:
        """The positions in `rows`, made small enough to be exact as float32."""
        positions = sprites.position.array[rows]
        if self.origins is None:
            return positions
        origins = self.origins.take(sprites.parent.array[rows, 0], mode="clip")
        return np.asarray(positions - origins.view(np.float64).reshape(-1, 2))

    @staticmethod
    def narrow_rotations(sprites: Table, rows: slice) -> NDArray[Any]:
        degrees = sprites.rotation.array[rows]
        return np.asarray(degrees - 360 * np.rint(degrees / 360))

    def update(self, root: Node, region: Rect, moment: Moment, density: float) -> None:
        """Bring everything up to date for drawing `root`, with `region` in view."""
        store = root._store_table.store
        store.claim()
        store.groups.flush()
        self.moment = moment
        self._update_groups(store, root, region)
        if store.quad_groups and self._zoomed is not self._placed:
            self._update_zooms(store)
        if store.outdated:
            rebuild_quad_groups(store)
        store.sprites.flush()
        parents = store.sprites.parent.changes
        if self.origins is not None and parents.version != self._parents_at:
            store.sprites.position.record(parents.since(self._parents_at))  # Another origin.
        self._parents_at = parents.version
        self._update_order(store, root, density)

    def _update_zooms(self, store: Store) -> None:
        self._zoomed = placed = self._placed
        if (missing := store.groups.used - len(store.zooms)) > 0:
            store.zooms = np.pad(store.zooms, (0, missing), constant_values=1)
        changed = placed.rows[placed.zooms != store.zooms[placed.rows]]
        store.outdated.update(changed.tolist())
        store.zooms[placed.rows] = placed.zooms

    def _update_order(self, store: Store, root: Node, density: float) -> None:
        if len(store.y_sorted):
            for watch, table in zip(self._y_watches, (store.sprites, store.groups), strict=True):
                if len(moved := watch.changed_rows()):
                    for parent in distinct(table.parent.array[:, 0].take(moved)):
                        if (children := store.y_sorted.get(parent)) is not None:
                            children.invalidate()
        if not isinstance(root, Group):
            flat = np.array([root._store_row])
        elif root._tree_children.visible:
            if store.caches is not None and store.caches.by_row:
                store.caches.update(store, root._tree_children, self._placed, self.moment, density)
            flat = root._tree_children.flatten(store)
        else:
            flat = NO_KEYS
        self.order.update(flat, bool(store.batches))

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
        transforms, colors, interpolated = worlds = compute_worlds(
            groups, self._family, self.moment
        )
        reach = _TOO_FAR_TO_CACHE * max(region.width, region.height)
        self._placed = Placed(self._family.rows, worlds, complex(*region.center), reach)
        texels = np.empty((len(rows), TEXELS_PER_GROUP * 2), np.complex64)
        texels[:, 0], texels[:, 1] = transforms.x_axis, transforms.y_axis
        texels[:, 2] = self._offsets_from_centre(store, rows, transforms, region)
        texels[:, 3] = interpolated
        floats = texels.view(np.float32)
        floats[:, 8:] = colors
        end = (int(rows[-1]) + 1) * TEXELS_PER_GROUP
        self.groups.make_room(end)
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


def compile_tree(root: Node, region: Rect, moment: Moment, density: float) -> DrawList:
    """The draw list of `root`'s store, made ready to draw `root` at `density` pixels a unit."""
    store = root._store_table.store
    if store.draw_list is None:
        store.draw_list = DrawList(store)
    store.draw_list.update(root, region, moment, density)
    return store.draw_list

"""A display tree compiled to columns and a few runs, which is all that a renderer needs."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.columns import ALL_LINES, Column, distinct, lines_between, lines_of
from glengine.core.fit import View
from glengine.core.rect import Rect
from glengine.display.breaks import Breaks
from glengine.display.bundles import most_nodes_in
from glengine.display.children import NO_KEYS, Keys
from glengine.display.group import Group
from glengine.display.node import Node
from glengine.display.order import Order
from glengine.display.quad_group import rebuild_quad_groups
from glengine.display.sight import Viewers
from glengine.display.stirred import WORTH_FINDING, Stirred
from glengine.display.store import Store
from glengine.display.table import Table
from glengine.display.watch import Watch
from glengine.display.worlds import Attitudes, Family, Moment, Placed, Worlds
from glengine.images.registry import grown

TEXELS_PER_GROUP = 3
_FAR = 16  # Views. At that distance float32 is still good to a 500th of a pixel.
_TOO_FAR_TO_CACHE = 16 * _FAR
_version_of = operator.attrgetter("changes.version")


class DrawList:
    """A change of structure rewrites `order`. A change of data does not touch it."""

    placed: Placed

    def __init__(self, store: Store) -> None:
        self.order = Order()
        self.breaks = Breaks()
        self.groups = Column((0, 0, 0, 0), np.float32, 1)  # Read by shaders/sprite.vert.
        self.groups.allocate()
        self.moment = Moment()
        # For each group, the point of its own from which its children's float32 positions are
        # measured. None while that is (0, 0) for them all.
        self.origins: NDArray[np.complex128] | None = None
        self._parents_at = 0
        self._y_watches = Watch(store.sprites.position, 1), Watch(store.groups.position, 1)
        self._attitudes_of: tuple[Any, ...] = ()
        self._worlds_of: tuple[Any, ...] = (None, None)
        self._stirred: Stirred | None = None
        self.viewers: Viewers | None = None

    def narrow_positions(self, sprites: Table, rows: slice) -> NDArray[Any]:
        """The positions in `rows`, made small enough to be exact as float32."""
        positions = sprites.position.array[rows]
        if self.origins is None:
            return positions
        origins = self.origins.take(sprites.parent.array[rows, 0], mode="clip")
        return np.asarray(positions - origins.view(np.float64).reshape(-1, 2))

    def narrow_rotations(self, sprites: Table, rows: slice) -> NDArray[Any]:
        degrees = sprites.rotation.array[rows]
        return np.asarray(degrees - 360 * np.rint(degrees / 360))

    def update(self, root: Node, view: View, moment: Moment) -> None:
        """Bring everything up to date for drawing `root` in `view`."""
        store = root._store_table.store
        store.claim()
        self.moment = moment
        steered = None if self.viewers is None else self.viewers.steer(root, view, moment)
        self._update_groups(store, store.styles.update(store, root), view.region, steered)
        if self.viewers is not None:
            self.viewers.fill(root, self.placed, view)
        if store.outdated:
            rebuild_quad_groups(store)
        if store.batch_pool.members:
            store.batch_pool.sync()
        store.sprites.flush()
        parents = store.sprites.parent.changes
        if self.origins is not None and parents.version != self._parents_at:
            store.sprites.position.record(parents.since(self._parents_at))  # Another origin.
        self._parents_at = parents.version
        self._update_order(store, root, view)

    def _update_zooms(self, store: Store, attitudes: Attitudes) -> None:
        rows, zooms = attitudes.family.rows, attitudes.zooms
        if (missing := store.groups.used - len(store.zooms)) > 0:
            store.zooms = np.pad(store.zooms, (0, missing), constant_values=1)
        changed = rows[zooms != store.zooms[rows]]
        store.outdated.update(changed.tolist())
        store.zooms[rows] = zooms

    def _update_order(self, store: Store, root: Node, view: View) -> None:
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
                store.caches.update(store, root._tree_children, self.placed, self.moment, view)
            flat = root._tree_children.flatten(store)
        else:
            flat = NO_KEYS
        self.order.update(root, flat, most_nodes=most_nodes_in(view))

    def _update_groups(
        self, store: Store, outside: list[int], region: Rect, steered: dict[int, Affine] | None
    ) -> None:
        """A sprite that is drawn alone reads its parent's entry, so those `outside` get row 0's."""
        groups, family, moment = store.groups, store.styles.family, self.moment
        moved, *versions = map(_version_of, groups.columns)
        turning, steered = groups.rotation.moving or groups.scale.moving, steered or {}
        # The id is safe, as the last family is kept alive by its attitudes.
        setting = id(family), outside, region
        looks = versions, turning and moment
        worlds_of = setting, looks, moved, groups.position.moving and moment, steered
        if worlds_of == self._worlds_of:
            return
        same_setting, self._worlds_of = setting == self._worlds_of[0], worlds_of
        if len(family.rows) < WORTH_FINDING:
            self._stirred = None
        elif self._stirred is None or not same_setting:
            self._stirred = Stirred(groups, family)
        elif part := self._stirred.part(moment, steered):
            self._update_part(store, *part, region, steered)
            return
        axes = [(row, transform[:2]) for row, transform in steered.items()]
        if (attitudes_of := (id(family), looks, axes)) != self._attitudes_of:
            self._attitudes_of = attitudes_of
            self._attitudes, self._texels = self._find_attitudes(store, family, steered)
        worlds, rows = self._attitudes.worlds(groups, moment, steered), family.rows
        self._place(worlds, region)
        self._texels[:, 2] = self._offsets_from_centre(store, rows, worlds.transforms, region)
        end = (max([rows.item(-1), *outside]) + 1) * TEXELS_PER_GROUP
        self.groups.make_room(end)
        entries = self.groups.array[:end].reshape(-1, TEXELS_PER_GROUP * 4)
        entries[rows] = floats = self._texels.view(np.float32)
        if outside:
            entries[outside] = floats[0]
            if self.origins is not None and (self.origins[outside] != self.origins[0]).any():
                self.origins[outside] = self.origins[0]
                store.sprites.position.record(ALL_LINES)
        self.groups.record(lines_between(0, end - 1))

    def _update_part(
        self, store: Store, places: Keys, part: Family, region: Rect, steered: dict[int, Affine]
    ) -> None:
        """As `_update_groups`, for a few groups of a large family."""
        steered = {row: transform for row, transform in steered.items() if row in part.rows}
        attitudes, texels = self._find_attitudes(store, part, steered)
        transforms = attitudes.worlds(store.groups, self.moment, steered).transforms
        self._attitudes, self._attitudes_of = self._attitudes.patched(places, attitudes), ()
        worlds = self.placed.worlds  # All but its origins are the arrays that were just patched.
        worlds.transforms.origin[places] = transforms.origin
        self._place(worlds, region)
        texels[:, 2] = self._offsets_from_centre(store, part.rows, transforms, region)
        rows = (part.rows[:, None] * TEXELS_PER_GROUP + np.arange(TEXELS_PER_GROUP)).ravel()
        self.groups.write(rows, texels.view(np.float32).reshape(-1, 4), lines_of(rows))

    def _find_attitudes(
        self, store: Store, family: Family, steered: dict[int, Affine]
    ) -> tuple[Attitudes, NDArray[np.complex64]]:
        """With their texels, in which only the origins are left to fill."""
        attitudes = Attitudes(store.groups, family, self.moment, steered)
        texels = np.empty((len(family.rows), TEXELS_PER_GROUP * 2), np.complex64)
        texels[:, 0], texels[:, 1] = attitudes.axes[:2]
        texels[:, 3] = attitudes.interpolated
        texels.view(np.float32)[:, 8:] = attitudes.colors
        if store.quad_groups:
            self._update_zooms(store, attitudes)
        return attitudes, texels

    def _place(self, worlds: Worlds, region: Rect) -> None:
        reach = _TOO_FAR_TO_CACHE * max(region.width, region.height)
        self.placed = Placed(self._attitudes, worlds, complex(*region.center), reach)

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
            distant = worlds.take(far)
            # A round origin keeps round positions exact, so that tiles still share their edges.
            fineness = np.exp2(np.ceil(np.log2(abs(distant.x_axis) + abs(distant.y_axis) + 1)))
            self.origins[rows[far]] = origins = (
                distant.unapply(centre) * fineness
            ).round() / fineness
            offsets[far] = distant.apply(origins) - centre
            sprites = store.sprites
            sprites.position.touch(np.isin(sprites.parent.array[:, 0], rows[far]).nonzero()[0])
            sprites.position.flush()
        return offsets


def draw_list_of(store: Store) -> DrawList:
    if store.draw_list is None:
        store.draw_list = DrawList(store)
    return store.draw_list


def viewers_of(store: Store) -> Viewers:
    draw_list = draw_list_of(store)
    if draw_list.viewers is None:
        draw_list.viewers = Viewers()
    return draw_list.viewers


def compile_tree(root: Node, view: View, moment: Moment) -> DrawList:
    """The draw list of `root`'s store, made ready to draw `root` in `view`."""
    draw_list = draw_list_of(root._store_table.store)
    draw_list.update(root, view, moment)
    return draw_list

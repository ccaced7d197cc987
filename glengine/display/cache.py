"""Groups that are drawn into a texture, and shown as one quad until something in them changes.

A cache never changes the picture. Where one quad could not show what the children would, such as
while they fade or are between two steps of a motion, the children are drawn.
"""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from glengine.core.affine import Affine
from glengine.core.rect import Rect
from glengine.display.attributes import write_row
from glengine.display.bounds import ink_beneath
from glengine.display.children import NO_KEYS, Children
from glengine.display.order import Order
from glengine.display.watch import Watch, distinct
from glengine.display.worlds import Moment, Placed
from glengine.images.sheet import SHEETS, Sheet
from glengine.images.texture import FRAMES, Frame, Texture, cut_frame
from glengine.timing.motion import HISTORY, DeltaColumn

if TYPE_CHECKING:
    from glengine.display.group import Group
    from glengine.display.store import Store

MAX_TEXELS = 4096  # A side.
_MARGIN = 1  # Units, for edges that fade.


class Cache(Sheet):
    def __init__(self, group: Group) -> None:
        super().__init__(1, 1, "a cached node")
        self.children, self.row = group._tree_children, group._store_row
        self.order = Order()
        self.box: Rect | None = None  # Around what it shows, in the group's coordinates.
        self.zoom = 1.0
        self.in_view = Affine()  # From the group's coordinates, as the draw list has them.
        self.stale = True
        self.moved_in = -1  # The step in which something in it was last seen to move.
        self._group = weakref.ref(group)
        self._sprites = group._store_table.store.sprites
        self._stand_in = np.array([self._sprites.new_row()])
        self._frame_ids = NO_KEYS
        self._sources: tuple[Any, ...] = ()
        self._batches: list[Any] = []

    def __del__(self, release: Any = SHEETS.release) -> None:
        release(self.id)
        self._sprites.released.append(self._stand_in.item())

    @staticmethod
    def start(group: Group) -> Texture:
        """Cache `group` for as long as the texture returned is kept."""
        cache, store = Cache(group), group._store_table.store
        texture = cut_frame(cache, Frame((0, 0), (1, 1), (0, 0), (1, 1)))
        write_row(store.sprites.frame, cache._stand_in.item(), (texture._id,))
        write_row(store.sprites.parent, cache._stand_in.item(), (cache.row,))
        store.caches = store.caches or Caches(store)
        store.caches.by_row[cache.row] = cache
        return texture

    def stop(self) -> None:
        self.show(False)
        if (caches := self._sprites.store.caches) is not None:
            del caches.by_row[self.row]

    def show(self, shown: bool) -> None:
        children = self.children
        if shown != (children.stand_in is not None):
            children.stand_in = self._stand_in if shown else None
            if children.outer is not None:
                children.outer.invalidate(nested=True)

    def measure(self) -> None:
        group = self._group()
        box = None if group is None else ink_beneath(group, Affine())
        self.box = box and Rect(
            box.x - _MARGIN, box.y - _MARGIN, box.width + 2 * _MARGIN, box.height + 2 * _MARGIN
        )

    def note_sources(self, store: Store) -> None:
        batches = [store.batches[run.batch_row] for run in self.order.runs if run.batch_row]
        shown = [store.sprites.frame.array[self.order.sprite_rows, 0]]
        shown += [batch.palette.array[:, 0] for batch in batches]
        self._frame_ids = np.unique(np.concatenate(shown))
        self._sources = self._present_sources()

    def sources_changed(self) -> bool:
        return self._sources != self._present_sources()

    def check_batches(self, store: Store, moment: Moment) -> bool:
        """Return whether the arrays of any have been written to."""
        found = []
        for run in self.order.runs:
            if run.batch_row:
                batch = store.batches[run.batch_row]
                batch.prepare_to_draw(moment.lag)
                found += [weakref.ref(batch), batch.anchor, batch.version]
                self.moved_in = moment.step if any(batch.lags) else self.moved_in
        found, self._batches = self._batches, found
        return found != self._batches

    def _present_sources(self) -> tuple[bytes, bytes]:
        revisions = SHEETS.records["revision"][FRAMES.records["sheet"][self._frame_ids]]
        return FRAMES.serials[self._frame_ids].tobytes(), revisions.tobytes()


class Caches:
    """Those of one store."""

    def __init__(self, store: Store) -> None:
        self.by_row: weakref.WeakValueDictionary[int, Cache] = weakref.WeakValueDictionary()
        self._watches = [
            (table, column, Watch(column))
            for table in (store.sprites, store.groups)
            for column in table.columns
            if column is not table.z
        ]
        self._versions = (-1, -1)
        self._settled: tuple[Any, ...] = ()

    def update(
        self, store: Store, root: Children, placed: Placed, moment: Moment, density: float
    ) -> None:
        """Decide which are shown, and have those that are out of date drawn again."""
        changed = self._note_writes(store, moment)
        flat, versions = root.flatten(store), (FRAMES.version, SHEETS.version)
        # Ids are safe here, as the objects are kept too.
        now = id(flat), id(placed), versions, density, len(self.by_row)
        if not changed and now == self._settled[:-2]:
            return
        caches = [cache for cache in self.by_row.values() if cache.children is not root]
        places = placed.find([cache.row for cache in caches])
        present = [pair for pair in zip(caches, places, strict=True) if pair[1]]
        has_batches, zooms, plain = bool(store.batches), placed.zooms, placed.plain
        for cache, place in present:
            causes = (
                cache.order.update(cache.children.flatten(store), has_batches),
                has_batches and cache.check_batches(store, moment),
                versions != self._versions and cache.sources_changed(),
                cache.zoom != zooms[place],
            )
            if any(causes):
                cache.zoom = zooms.item(place)
                self._mark(store, [cache.row], cache.moved_in == moment.step and moment.step)
        restless, redrawn = has_batches, []
        for cache, place in present:
            between_steps = bool(moment.lag) and cache.moved_in == moment.step
            restless |= between_steps
            usable = plain.item(place) and not between_steps
            if usable and cache.stale:
                cache.measure()
                redrawn.append(cache)
            box, scale = cache.box, cache.zoom * density
            cache.show(usable and box is not None and max(box[2:]) * scale < MAX_TEXELS - 2)
            cache.in_view = Affine._make(placed.in_view[place])
        flat = root.flatten(store)
        for cache, _ in present:  # One inside it may have been switched on or off.
            if cache.order.update(cache.children.flatten(store), has_batches):
                redrawn.append(cache)
        for cache in redrawn:
            cache.stale = False
            cache.revise()
        for cache in redrawn:
            cache.note_sources(store)
        if len(present) == len(caches):
            self._versions = versions
        now = id(flat), id(placed), (FRAMES.version, SHEETS.version), density, len(self.by_row)
        self._settled = () if restless else (*now, flat, placed)

    def _note_writes(self, store: Store, moment: Moment) -> bool:
        changed = False
        for table, column, watch in self._watches:
            if column.allocated and len(rows := watch.changed_rows()):
                parents = table.parent.array[rows, 0]
                changed |= self._mark(store, distinct(parents), False)
                if isinstance(column, DeltaColumn) and column.moving and column.history:
                    moved = column.history.layers[moment.step % HISTORY, rows].any(axis=1)
                    self._mark(store, distinct(parents[moved]), moment.step)
        return changed

    def _mark(self, store: Store, rows: Iterable[int], moved_in: int) -> bool:
        """Have the caches of these groups, and of all around them, drawn again."""
        parents, seen, found = store.groups.parent.cells[0], {0}, False
        for row in rows:
            while row not in seen:
                seen.add(row)
                if (cache := self.by_row.get(row)) is not None:
                    cache.stale = found = True
                    cache.moved_in = moved_in or cache.moved_in
                row = parents[row]
        return found

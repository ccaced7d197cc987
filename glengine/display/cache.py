"""Groups that are drawn into a texture, and shown as one quad until something in them changes.

Where one quad could not show what the children would, such as while they fade, blend with what is
behind, include live particles or are between two steps of a motion, the children are drawn.
"""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from glengine.core.affine import Affine
from glengine.core.columns import distinct
from glengine.core.compositing import BLEND_NAMES, MODES
from glengine.core.fit import View
from glengine.core.rect import Rect
from glengine.display.attributes import write_row
from glengine.display.bounds import ink_beneath
from glengine.display.children import NO_KEYS, Children
from glengine.display.emitters import rows_around_particles
from glengine.display.order import Order
from glengine.display.watch import Watch
from glengine.display.worlds import Moment, Placed
from glengine.filters.base import EDITS
from glengine.images.sheet import SHEETS, Sheet
from glengine.images.texture import FRAMES, Frame, Texture, cut_frame
from glengine.timing.motion import HISTORY, DeltaColumn

if TYPE_CHECKING:
    from glengine.display.group import Group
    from glengine.display.store import Store

MAX_TEXELS = 4096  # A side.


class Cache(Sheet):
    def __init__(self, group: Group) -> None:
        super().__init__(1, 1, "a cached node")
        self.children, self.row = group._tree_children, group._store_row
        self.order = Order(is_baked=True)
        self.box: Rect | None = None  # Around what it shows, in the group's coordinates.
        self.zoom = 1.0
        self.in_view = Affine()  # From the group's coordinates, as the draw list has them.
        self.phase = 0j  # How far its origin is past the corner of a pixel.
        self.off_grid: set[tuple[float, float]] = set()  # The densities baked with a phase.
        self.stale, self.is_animated = True, False
        self.moved_in = -1  # The step in which something in it was last seen to move.
        self.group: Any = weakref.ref(group)
        self._sprites = group._store_table.store.sprites
        self._stand_in = np.array([self._sprites.new_row()])
        self._frame_ids = NO_KEYS
        self._sources: tuple[Any, ...] = ()
        self._outsiders: list[Any] = []

    def __del__(self, release: Any = SHEETS.release) -> None:
        release(self.id)
        self._sprites.released.append(self._stand_in.item())

    @staticmethod
    def start(group: Group) -> Texture:
        """Cache `group` for as long as the texture returned is kept."""
        cache, store = Cache(group), group._store_table.store
        texture = cut_frame(cache, Frame((0, 0), (1, 1), (0, 0), (1, 1), pivot=(0, 0)))
        write_row(store.sprites.frame, cache._stand_in.item(), (texture._frame_id,))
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
            children.invalidate_outer()

    def measure(self) -> None:
        box = ink_beneath(self.group(), Affine())
        self.box = box if box and box.width and box.height else None
        if self.box is not None:  # A layer around it finds its size from the frame.
            frame = self._sprites.frame.cells[0][self._stand_in.item()]
            FRAMES.edit(frame, "offset", self.box[:2])
            FRAMES.edit(frame, "size", self.box[2:])

    def take_on_style(self, store: Store, opacity: float) -> None:
        """The quad is faded and blended as the group's layer would have been."""
        effects, blend = self.group()._node_effects, 0
        if effects is None or not effects.isolates:
            opacity = 1.0
        elif mode := store.styles.own_modes[self.row]:
            blend = BLEND_NAMES.index(MODES[mode]) + 1
        for column, value in ((store.sprites.alpha, opacity), (store.sprites.blend, blend)):
            if column.cells[0][self._stand_in.item()] != value:
                write_row(column, self._stand_in.item(), (value,))

    def note_bake(self, density: tuple[float, float]) -> None:
        self.off_grid = self.off_grid | {density} if self.phase else self.off_grid - {density}

    def note_sources(self, store: Store) -> None:
        shown = [store.sprites.frame.array[self.order.sprite_rows, 0]]
        shown += [store.batches[row].palette.array[:, 0] for row in self.order.batch_rows]
        self._frame_ids = np.unique(np.concatenate([*shown, self.order.filter_frames()]))
        self._sources = self._present_sources()

    def sources_changed(self) -> bool:
        return self._sources != self._present_sources()

    def check_outsiders(self, store: Store, moment: Moment) -> bool:
        """Return whether any of its batches or filters, which no column shows, has changed."""
        found: list[Any] = []
        self.is_animated = False
        for row in self.order.batch_rows:
            batch = store.batches[row]
            batch.prepare_to_draw(moment.lag)
            found += [weakref.ref(batch), batch.anchor, batch.version]
            self.moved_in = moment.step if any(batch.lags) else self.moved_in
        for each in self.order.filters:
            found += [each._record or each._pack(), each._kind, each._is_animated and moment]
            self.is_animated |= each._is_animated
        if self.group().filters:  # They work in its parent's coordinates.
            found.append(store.groups.transform_of(self.row)[:2])
        found, self._outsiders = self._outsiders, found
        return found != self._outsiders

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
        self, store: Store, root: Children, placed: Placed, moment: Moment, view: View
    ) -> None:
        """Decide which are shown, and have those that are out of date drawn again."""
        changed = self._note_writes(store, moment)
        flat, versions = root.flatten(store), (FRAMES.version, SHEETS.version)
        swarming = rows_around_particles(store).intersection(self.by_row) if store.emitters else ()
        # Ids are safe here, as the objects are kept too.
        now: tuple[Any, ...] = (
            id(flat),
            id(placed),
            versions,
            view,
            len(self.by_row),
            store.styles.version,
        )
        now = *now, swarming, EDITS.count
        if not changed and now == self._settled[:-2]:
            return
        caches = [cache for cache in self.by_row.values() if cache.children is not root]
        places = placed.find(np.array([cache.row for cache in caches])).tolist()
        present = [pair for pair in zip(caches, places, strict=True) if pair[1]]
        restless = self._find_stale(
            store, present, placed, moment, view, versions != self._versions
        )
        redrawn, plain, opacities = [], placed.plain.tolist(), placed.worlds.opacities.tolist()
        for cache, place in present:
            between_steps = bool(moment.lag) and cache.moved_in == moment.step
            restless |= between_steps
            usable = plain[place] and cache.order.is_plain and cache.order.is_closed
            usable = usable and not between_steps and cache.row not in swarming
            if usable and cache.stale:
                cache.measure()
                redrawn.append(cache)
            box, scale = cache.box, cache.zoom * max(view.density)
            cache.show(usable and box is not None and max(box[2:]) * scale < MAX_TEXELS - 2)
            if store.has_styles or store.sprites.alpha.allocated:
                cache.take_on_style(store, opacities[place])
        store.sprites.flush()
        for table, column, watch in self._watches:  # Those writes were our own.
            if table is store.sprites and column in (table.alpha, table.blend):
                watch.changed_rows()
        flat = root.flatten(store)
        for cache, _ in present:  # One inside it may have been switched on or off.
            if cache.order.update(cache.group(), cache.children.flatten(store)):
                redrawn.append(cache)
        for cache in redrawn:
            cache.stale = False
            cache.revise()
        for cache in redrawn:
            cache.note_sources(store)
        if len(present) == len(caches):
            self._versions = versions
        now = id(flat), id(placed), (FRAMES.version, SHEETS.version), *now[3:]
        self._settled = () if restless else (*now, flat, placed)

    def _find_stale(
        self,
        store: Store,
        present: list[tuple[Cache, int]],
        placed: Placed,
        moment: Moment,
        view: View,
        check_sources: bool,
    ) -> bool:
        """Return whether any has something in it that must be looked at in every frame."""
        density, restless = view.density, False
        origins = placed.in_view.origin
        pixels = origins.real * density[0] + origins.imag * density[1] * 1j
        pixels += complex(*view.pixels[2:]) / 2
        phases = (pixels - pixels.round()).round(2).tolist()
        worlds, zooms = np.array(placed.in_view).T.tolist(), placed.attitudes.zooms.tolist()
        for cache, place in present:
            cache.in_view, cache.phase = Affine._make(worlds[place]), phases[place]
            order = cache.order
            stale = order.update(cache.group(), cache.children.flatten(store), cache.stale)
            if order.batch_rows or order.filters:
                stale |= cache.check_outsiders(store, moment)
                restless |= bool(order.batch_rows) or cache.is_animated
            stale |= cache.zoom != zooms[place] or (not cache.phase and density in cache.off_grid)
            if stale or (check_sources and cache.sources_changed()):
                cache.zoom = zooms[place]
                cache.off_grid.clear()
                self._mark(store, [cache.row], cache.moved_in == moment.step and moment.step)
        return restless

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

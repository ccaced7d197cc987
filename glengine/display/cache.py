"""Groups that are drawn into a texture, and shown as one quad until something in them changes.

Where one quad could not show what the children would, such as while they fade, blend with what is
behind, include live particles or are between two steps of a motion, the children are drawn.
"""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine
from glengine.core.columns import distinct
from glengine.core.compositing import BLEND_NAMES, MODES
from glengine.core.fit import View
from glengine.core.rect import Rect
from glengine.display.attributes import write_row
from glengine.display.bounds import ink_beneath
from glengine.display.children import NO_KEYS, Children, Keys
from glengine.display.emitters import rows_around_particles
from glengine.display.order import Order
from glengine.display.watch import Watch
from glengine.display.worlds import Moment, Placed
from glengine.filters.base import EDITS, Filter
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
        self.axes = 0j, 0j  # Its own. Its filters work in its parent's coordinates.
        self.off_grid: set[tuple[float, float]] = set()  # The densities baked with a phase.
        self.stale = True
        self.is_due = True  # Whether to look at it in the next frame, whatever its state.
        self.state = b""  # What it depends on outside itself, when it was last looked at.
        self.flat: Keys | None = None  # And its children's order then.
        self.moved_in = -1  # The step in which something in it was last seen to move.
        self.group: Any = weakref.ref(group)
        self._sprites = group._store_table.store.sprites
        self._stand_in = np.array([self._sprites.new_row()])
        self.frame_ids = self.stamps = NO_KEYS  # What it was drawn from.
        self.filters: list[Filter] = []  # Its own, and those of all in it.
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

    def is_between_steps(self, moment: Moment) -> bool:
        return bool(moment.lag) and self.moved_in == moment.step

    def note_bake(self, density: tuple[float, float], phase: complex) -> None:
        self.off_grid = self.off_grid | {density} if phase else self.off_grid - {density}

    def note_sources(self, store: Store) -> None:
        shown = [store.sprites.frame.array[self.order.sprite_rows, 0]]
        shown += [store.batches[row].palette.array[:, 0] for row in self.order.batch_rows]
        self.frame_ids = np.unique(np.concatenate([*shown, self.order.filter_frames(store)]))
        self.stamps = _stamps_of(self.frame_ids)

    def check_outsiders(self, store: Store, moment: Moment) -> bool:
        """Return whether any of its batches or filters, which no column shows, has changed."""
        found: list[Any] = []
        for row in self.order.batch_rows:
            batch = store.batches[row]
            batch.prepare_to_draw(moment.lag)
            found += [weakref.ref(batch), batch.anchor, batch.version]
            self.moved_in = moment.step if any(batch.lags) else self.moved_in
            self.is_due = True
        for each in self.filters:
            found += [each._record or each._pack(), each._kind, each._is_animated and moment]
            self.is_due |= each._is_animated
        found, self._outsiders = self._outsiders, found
        return found != self._outsiders


def phase_of(origins: Any, view: View) -> Any:
    """How far one point of the view, or each of many, is past the corner of a pixel."""
    pixels = origins.real * view.density[0] + origins.imag * view.density[1] * 1j
    pixels += complex(*view.pixels[2:]) / 2
    return np.round(pixels - np.round(pixels), 2)


def _stamps_of(frame_ids: Keys) -> Keys:
    """Two numbers for each frame, of which one changes when its picture does."""
    revisions = SHEETS.records["revision"].take(FRAMES.records["sheet"].take(frame_ids))
    return np.array([FRAMES.serials.take(frame_ids), revisions]).T.ravel()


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
        self._edits = -1
        self._settled: tuple[Any, ...] = ()
        self._edited = store.effects.edited = set[int]()

    def update(
        self, store: Store, root: Children, placed: Placed, moment: Moment, view: View
    ) -> None:
        """Decide which are shown, and have those that are out of date drawn again."""
        changed = self._note_writes(store, moment)
        flat, versions = root.flatten(store), (FRAMES.version, SHEETS.version)
        swarming = rows_around_particles(store).intersection(self.by_row) if store.emitters else ()
        # Ids are safe here, as the objects are kept too.
        rest = id(placed), view, len(self.by_row), store.styles.version, swarming, EDITS.count
        if not changed and (id(flat), versions, rest) == self._settled[:-2]:
            return
        caches = [cache for cache in self.by_row.values() if cache.children is not root]
        self._note_edits(store, caches, moment)
        rows = np.array([cache.row for cache in caches], np.intp)
        places = placed.find(rows)
        states = _states(store, rows, places, placed, view)
        if swarming:
            states["is_free"] &= ~np.isin(rows, [*swarming])
        keys = states.view(f"V{states.itemsize}").tolist()
        due = {
            cache.row
            for cache, key, place in zip(caches, keys, places.tolist(), strict=True)
            if place
            and (cache.is_due or key != cache.state or cache.children.flat is not cache.flat)
        }
        is_restless = False
        if due:
            # One that is switched on or off changes those around it, so the inner go first.
            around = {row: [*self._around(store, [row])] for row in due}
            around |= {at.row: [*self._around(store, [at.row])] for at in self._around(store, due)}
            index = dict(zip(rows.tolist(), range(len(rows)), strict=True))
            for row in sorted(around, key=lambda row: -len(around[row])):
                if row in index and places[at := index[row]]:
                    caches[at].state = keys[at]
                    self._review(store, caches[at], _State._make(states.item(at)), moment)
                    is_restless |= caches[at].is_due
            store.sprites.flush()
            for table, column, watch in self._watches:  # Those writes were our own.
                if table is store.sprites and column in (table.alpha, table.blend):
                    watch.changed_rows()
        flat, versions = root.flatten(store), (FRAMES.version, SHEETS.version)
        self._settled = () if is_restless else (id(flat), versions, rest, flat, placed)

    def _review(self, store: Store, cache: Cache, state: _State, moment: Moment) -> None:
        order, density = cache.order, (state.density.real, state.density.imag)
        cache.is_due, cache.flat = False, cache.children.flatten(store)
        is_usable = state.is_free and not cache.is_between_steps(moment)
        if is_usable:
            is_new = order.update(cache.group(), cache.flat, cache.stale)
            keys = order.filtered_keys.tolist()
            cache.filters = [each for key in keys for each in store.effects[key].filters]
            is_new |= cache.check_outsiders(store, moment)
            is_new |= (cache.zoom, cache.axes) != (
                look := (state.zoom, (state.x_axis, state.y_axis))
            )
            if is_new or (state.is_on_grid and density in cache.off_grid):
                cache.zoom, cache.axes = look
                cache.off_grid.clear()
                self._mark(store, [cache.row], cache.moved_in == moment.step and moment.step)
            is_usable = order.is_plain and order.is_closed and not cache.is_between_steps(moment)
        cache.is_due = cache.is_due or cache.is_between_steps(moment)
        if is_usable and cache.stale:
            cache.measure()
            cache.revise()
            cache.note_sources(store)
            cache.stale = False
        box, scale = cache.box, cache.zoom * max(density)
        cache.show(is_usable and box is not None and max(box[2:]) * scale < MAX_TEXELS - 2)
        cache.take_on_style(store, state.opacity)

    def _note_edits(self, store: Store, caches: list[Cache], moment: Moment) -> None:
        """Those of effects, textures and filters."""
        parents = store.sprites.parent.cells[0]
        keys = [self._edited.pop() for _ in range(len(self._edited))]
        for cache in self._around(store, [~key if key < 0 else parents[key] for key in keys]):
            cache.is_due = True
        outdated = []
        if caches and self._versions != (versions := (FRAMES.version, SHEETS.version)):
            self._versions, frame_ids = versions, [cache.frame_ids for cache in caches]
            stamps = np.concatenate([cache.stamps for cache in caches])
            changed = (stamps != _stamps_of(np.concatenate(frame_ids))).nonzero()[0] // 2
            owners = np.cumsum([*map(len, frame_ids)]).searchsorted(changed, "right")
            outdated = [caches[at] for at in distinct(owners)]
        if self._edits != (edits := EDITS.count):
            self._edits = edits
            filtered = (cache for cache in caches if cache.filters and not cache.stale)
            outdated += [cache for cache in filtered if cache.check_outsiders(store, moment)]
        self._mark(store, [cache.row for cache in outdated], False)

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
        found = False
        for cache in self._around(store, rows):
            cache.stale = cache.is_due = found = True
            cache.moved_in = moved_in or cache.moved_in
        return found

    def _around(self, store: Store, rows: Iterable[int]) -> Iterator[Cache]:
        """The caches of these groups, and of all around them."""
        parents, seen = store.groups.parent.cells[0], {0}
        for row in rows:
            while row not in seen:
                seen.add(row)
                if (cache := self.by_row.get(row)) is not None:
                    yield cache
                row = parents[row]


class _State(NamedTuple):
    """What a cache depends on outside itself."""

    is_free: bool  # Whether nothing there keeps it from being shown.
    is_on_grid: bool
    mode: int
    zoom: float
    opacity: float
    density: complex
    x_axis: complex  # These are its own, if it has filters.
    y_axis: complex


_STATE = np.dtype(
    [*zip(_State._fields, ("?", "?", "u1", "f8", "f8", "c16", "c16", "c16"), strict=True)]
)


def _states(store: Store, rows: Keys, places: Keys, placed: Placed, view: View) -> NDArray[Any]:
    states, records = np.zeros(len(rows), _STATE), store.effects.records
    states["is_free"], states["zoom"] = placed.plain[places], placed.attitudes.zooms[places]
    states["is_on_grid"] = phase_of(placed.in_view.origin[places], view) == 0
    states["mode"] = store.styles.own_modes.take(rows, mode="clip")
    states["opacity"], states["density"] = placed.worlds.opacities[places], complex(*view.density)
    if len(keys := records["key"][records["has_filters"]]):
        at = np.isin(~rows, keys).nonzero()[0]
        states["x_axis"][at], states["y_axis"][at], _ = store.groups.transforms_of(rows[at])
    return states

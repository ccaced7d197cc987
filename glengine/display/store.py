"""All the numbers behind one display tree.

Each stage has a store of its own, so stages do not pay for one another and may live on different
threads. A new node takes a row in the store that its thread last built in, and moves if it is then
added to a tree in another.
"""

from __future__ import annotations

import threading
import weakref
from typing import TYPE_CHECKING

import numpy as np

from glengine.display.batch_pool import BatchPool
from glengine.display.effects import Register
from glengine.display.playheads import Playheads
from glengine.display.styles import Styles
from glengine.display.table import Table

if TYPE_CHECKING:
    from glengine.display.batch_arrays import BatchArrays
    from glengine.display.cache import Caches
    from glengine.display.children import Children
    from glengine.display.draw_list import DrawList
    from glengine.display.emitter import Emitter
    from glengine.display.quad_group import QuadGroup
    from glengine.images.sheet import PixelSheet


class Store:
    def __init__(self) -> None:
        self.sprites = Table(self)
        self.groups = Table(self)  # Whatever has a world matrix.
        self.playheads = Playheads()
        self.batches: dict[int, BatchArrays] = {}  # By group row. A batch removes its own.
        self.batch_pool = BatchPool(self.sprites)  # The small ones.
        self.stepped_batches: set[BatchArrays] = set()  # The large ones on the stage.
        self.emitters: dict[int, weakref.ref[Emitter]] = {}  # By row. Each removes its own.
        self.y_sorted: weakref.WeakValueDictionary[int, Children] = weakref.WeakValueDictionary()
        self.quad_groups: dict[int, weakref.ref[QuadGroup]] = {}  # By row. Each removes its own.
        self.outdated: set[int] = set()  # The rows of those whose quads must be written again.
        self.quad_reaches: dict[int, float] = {}  # What hit tests measured, until they change.
        self.zooms = np.ones(0)  # By group row: how much it was enlarged when last drawn.
        self.effects = Register()
        self.styles = Styles()
        self.caches: Caches | None = None
        self.draw_list: DrawList | None = None
        # Sheets that a loader wants uploaded ahead of need, and the rows of each that are left.
        self.arriving: weakref.WeakKeyDictionary[PixelSheet, int] = weakref.WeakKeyDictionary()
        self.has_stage = False
        self._builder = _nursery.latest
        self._motion_columns = (
            *self.sprites.motion_columns,
            self.sprites.scroll,
            *self.groups.motion_columns,
        )

    @property
    def has_styles(self) -> bool:
        """Whether any node has an effect, or has ever had a blend mode."""
        return (
            self.sprites.blend.allocated or self.groups.blend.allocated or bool(self.effects.by_key)
        )

    def claim(self) -> None:
        """Keep the thread that used this store last from making more nodes in it."""
        if self._builder is not _nursery.latest:
            self._builder[:] = [latest for latest in self._builder if latest() is not self]
            self._builder = _nursery.latest

    def begin_step(self, step: int) -> None:
        self.claim()
        if self.batch_pool.members:
            self.batch_pool.sync()
        for column in self._motion_columns:
            if column.allocated:
                column.begin_step()
        for batch in self.stepped_batches:
            batch.begin_step(step)

    def end_step(self, step: int) -> None:
        if self.batch_pool.members:
            self.batch_pool.sync()
        for column in self._motion_columns:
            if column.allocated:
                column.end_step(step)
        for batch in self.stepped_batches:
            batch.end_step()

    def at_rest(self) -> bool:
        """Whether no clip is playing and no motion is left to die away."""
        return not (
            self.playheads.running
            or any(column.moving for column in self._motion_columns)
            or any(batch.moving for batch in self.stepped_batches)
        )


class _Nursery(threading.local):
    def __init__(self) -> None:
        self.latest: list[weakref.ref[Store]] = []  # A list, so that another thread can empty it.


_nursery = _Nursery()


def build_in(store: Store) -> Store:
    """Make this thread's next nodes in `store`."""
    store.claim()
    _nursery.latest[:] = [weakref.ref(store)]
    return store


def store_for_node() -> Store:
    for latest in _nursery.latest:
        if store := latest():
            return store
    return build_in(Store())


def store_for_stage() -> Store:
    """A store that no other stage has. Nodes made before the first stage are already in it."""
    store = store_for_node()
    if store.has_stage:
        store = build_in(Store())
    store.has_stage = True
    return store

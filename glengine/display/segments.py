"""A flat order's blend modes, and the runs that they split it into."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.compositing import MIXABLE, MIXED, MODE_OF_BLEND, MODES
from glengine.display.children import NO_KEYS, Keys

if TYPE_CHECKING:
    from glengine.display.bundles import Bundle
    from glengine.display.store import Store

NORMAL = "source-over"
MODE_SHIFT = 24  # An entry of the order is a sprite's row, with its place in MIXABLE above that.
# These two are by a mode's place in MODES. Modes of one family share a draw call.
MIX_PLACES = np.array([MIXABLE.index(mode) if mode in MIXABLE else 0 for mode in MODES])
FAMILIES = np.array([0 if mode in MIXABLE else index for index, mode in enumerate(MODES)])
_MODE_OF_BLEND = np.array(MODE_OF_BLEND, np.uint8)


class Run(NamedTuple):
    """One draw call: `length` places of the order from `first`, or the batch in a group row."""

    first: int
    length: int
    batch_row: int = 0
    mode: str = NORMAL
    inherits: bool = True  # A sprite that is a mask takes nothing from its parent but its place.
    of_emitters: bool = False  # Whether its places hold emitters, and not sprites.
    bundle: Bundle | None = None  # Has the nodes with effects that are among its places.


class Segment:
    """One flat order, which begins at `offset` in the whole. Call `cut` before `runs`."""

    def __init__(
        self, store: Store, flat: Keys, offset: int, inherits: bool | NDArray[np.bool_]
    ) -> None:
        self.offset, self.inherits, self.flat = offset, inherits is True, flat
        self.entries = flat
        self.modes: NDArray[np.uint8] | None = None  # As places in MODES.
        self.batches = batches = (
            (flat < 0).nonzero()[0] if store.batches or store.emitters else NO_KEYS
        )
        self._edges = [batches, batches + 1]
        self._emitters, self.emitter_places = store.emitters, list[int]()
        if store.emitters:  # Neighbours stay in one run.
            emits = np.array([~key in store.emitters for key in flat[batches].tolist()], np.bool_)
            emitters, others = batches[emits], batches[~emits]
            self.emitter_places = emitters.tolist()
            ends = np.setxor1d(emitters, emitters + 1, assume_unique=True)
            self._edges = [others, others + 1, ends]
        if len(batches):
            self.entries = flat.clip(min=0)
        if store.sprites.blend.allocated or store.groups.blend.allocated:
            parents = store.sprites.parent.array[:, 0].take(self.entries)
            parents[batches] = ~flat[batches]
            own = store.sprites.blend.array[:, 0].take(self.entries)
            passed = store.styles.passed_modes.take(parents, mode="clip") * inherits
            self.modes = np.where(own, _MODE_OF_BLEND.take(own), passed)
            self.entries = self.entries | MIX_PLACES.take(self.modes) << MODE_SHIFT

    def unmixable_places(self) -> Keys:
        """Those that cannot share a draw call with a normal sprite, in order."""
        if self.modes is None:
            return self.batches
        return np.flatnonzero((FAMILIES.take(self.modes) > 0) | (self.flat < 0))

    def cut(self, more: Keys = NO_KEYS) -> None:
        """Find where a new draw call must begin."""
        cuts = [*self._edges, more]
        if (modes := self.modes) is not None:
            self._changes: list[int] = (np.flatnonzero(modes[1:] != modes[:-1]) + 1).tolist()
            if self._changes:
                families = FAMILIES.take(modes)
                cuts.append(np.flatnonzero(families[1:] != families[:-1]) + 1)
        self._cuts: list[int] = sorted(np.concatenate(cuts).tolist())

    def runs(self, start: int, end: int) -> list[Run]:
        runs = []
        while start < end:
            later = bisect_right(self._cuts, start)
            stop = min(self._cuts[later], end) if later < len(self._cuts) else end
            mode, key = NORMAL, self.flat.item(start)
            if self.modes is not None:
                mixed = bisect_right(self._changes, start) != bisect_right(self._changes, stop - 1)
                mode = MIXED if mixed else MODES[self.modes.item(start)]
            emits = ~key in self._emitters
            row = 0 if emits else max(~key, 0)
            runs.append(Run(self.offset + start, stop - start, row, mode, self.inherits, emits))
            start = stop
        return runs

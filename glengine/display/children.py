"""The children of one container, and the order in which all beneath it draws.

A child's key is its row among the sprites or, for any other node, `~row` among the groups.
"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.display.attributes import Sort, write_row

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.store import Store

Keys = NDArray[np.intp]
NO_KEYS: Keys = np.zeros(0, np.intp)
_FEW_KEYS = 256  # For this many, listing them again beats removing some.
_FEW_NESTED = 16  # For this many, slicing in Python beats a pool.


class Children:
    __slots__ = (
        "__weakref__",
        "_keys",
        "_pool",
        "_removals_left",
        "_removed",
        "flat",
        "nested",
        "nodes",
        "outer",
        "sort",
        "stand_in",
        "visible",
    )

    def __init__(self) -> None:
        self.nodes: dict[int, Node] = {}  # By key, in insertion order.
        self.nested: dict[int, Children] = {}  # Those of the children that are groups.
        self.outer: Children | None = None
        self.sort: Sort = None
        self.visible = True
        self.flat: Keys | None = None  # Every sprite and batch beneath, back to front.
        self.stand_in: Keys | None = None  # The sprite that shows them all, while they are cached.
        self._keys = NO_KEYS  # The keys of `nodes` when they were last asked for.
        self._removed: list[int] = []  # Keys taken out since then.
        self._removals_left = 0
        self._pool: _Pool | None = None

    @property
    def drawn(self) -> Keys:
        """What these add to their parent's order, once flattened."""
        if not self.visible or self.flat is None:
            return NO_KEYS
        return self.flat if self.stand_in is None else self.stand_in

    def discard(self, child: Node) -> None:
        child._tree_parent = None
        key = child._store_row
        if child._is_group:
            write_row(child._store_table.parent, key, (0,))
            key = ~key
            if (inner := self.nested.pop(key, None)) is not None:
                inner.outer = self._pool = None
        del self.nodes[key]
        self._removed.append(key)
        self._removals_left -= 1
        if self._removals_left < 0:  # Or the list would grow for as long as nothing is drawn.
            self._keys, self._removed = NO_KEYS, []
        if self.flat is not None:
            self.invalidate()

    def replace(self, nodes: dict[int, Node]) -> None:
        self.nodes, self._keys, self._removed = nodes, NO_KEYS, []
        self.invalidate(nested=True)

    def invalidate(self, nested: bool = False) -> None:
        """Have the order rebuilt. `nested` says that the change is in or of a nested container."""
        children: Children | None = self
        while children is not None:
            if nested:
                children._pool = None
            if children.flat is None:
                return
            children.flat, children, nested = None, children.outer, True

    def keys(self) -> Keys:
        """The keys in insertion order, at a Python cost that follows the changes alone."""
        keys, nodes = self._keys, self.nodes
        if self._removed:
            removed = np.fromiter(self._removed, np.intp, len(self._removed))
            keys = NO_KEYS if len(keys) < _FEW_KEYS else _without(keys, removed)
            self._removed = []
        if added := len(nodes) - len(keys):
            newest_first = np.fromiter(islice(reversed(nodes), added), np.intp, added)
            keys = np.concatenate([keys, newest_first[::-1]])
        self._keys, self._removals_left = keys, len(keys)
        return keys

    def flatten(self, store: Store) -> Keys:
        if self.flat is not None:
            return self.flat
        stale = [self]
        for children in stale:
            if children._pool is None:
                stale += [inner for inner in children.nested.values() if inner.flat is None]
        for children in reversed(stale):
            children.flat = flat = children._splice(children.in_order(store, children.keys()))
        return flat

    def in_order(self, store: Store, keys: Keys) -> Keys:
        """Back to front, given some of the keys in insertion order."""
        if self.sort is None:
            return keys
        sprites, groups = (
            table.z.array[:, 0] if self.sort == "z" else table.position.array[:, 1]
            for table in (store.sprites, store.groups)
        )
        if keys.min(initial=0) >= 0:
            return keys.take(stable_order(sprites[keys]))
        values = np.where(keys < 0, groups[np.maximum(~keys, 0)], sprites[np.maximum(keys, 0)])
        return keys.take(stable_order(values))

    def _splice(self, keys: Keys) -> Keys:
        """Put each visible container's own flat order in its place."""
        if not self.nested:
            return keys
        if len(self.nested) > _FEW_NESTED:
            self._pool = self._pool or _Pool.of(self.nested)
            return self._pool.splice(keys)
        pieces: list[Keys] = []
        start = 0
        for place in (keys < 0).nonzero()[0].tolist():
            if (inner := self.nested.get(keys.item(place))) is not None:
                pieces += [keys[start:place], inner.drawn]
                start = place + 1
        return np.concatenate([*pieces, keys[start:]])


class OwnKeys(Children):
    """What a text or a batch has in place of child nodes."""

    __slots__ = ()

    def keys(self) -> Keys:
        return self._keys

    def set(self, keys: Keys) -> None:
        self._keys = keys
        self.invalidate()


class _Pool(NamedTuple):
    """The flat orders of nested containers, end to end, so that reordering them needs no loop."""

    keys: Keys
    starts: Keys
    lengths: Keys
    flats: Keys

    @staticmethod
    def of(nested: dict[int, Children]) -> _Pool:
        keys = sorted(nested)
        flats = [nested[key].drawn for key in keys]
        lengths = np.array([len(flat) for flat in flats], np.intp)
        return _Pool(np.array(keys), lengths.cumsum() - lengths, lengths, np.concatenate(flats))

    def splice(self, keys: Keys) -> Keys:
        slots = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        is_nested = self.keys[slots] == keys
        lengths = np.where(is_nested, self.lengths[slots], 1)
        # Each key is a run to copy: a group's from the pool, or a sprite's own key from after it.
        starts = np.where(is_nested, self.starts[slots], np.arange(len(keys)) + len(self.flats))
        ends = lengths.cumsum()
        sources = (starts - ends + lengths).repeat(lengths) + np.arange(ends[-1])
        flat: Keys = np.concatenate([self.flats, keys]).take(sources)
        return flat


def _without(keys: Keys, removed: Keys) -> Keys:
    # Shifted to start at 1, so that every other key is clipped to one of the ends, which are kept.
    lowest = removed.min() - 1
    kept = np.ones(removed.max() - lowest + 2, np.bool_)
    kept[removed - lowest] = False
    return keys.compress(kept.take(keys - lowest, mode="clip"))


def stable_order(values: NDArray[np.float64]) -> Keys:
    """The indices that sort `values`, with ties in their own order.

    Each index is packed into the lowest bits of its value, since a plain sort of integers is ten
    times as quick as a stable argsort. Values that differ only in those bits count as a tie.
    """
    index_mask = (1 << len(values).bit_length()) - 1
    packed = (values + 0.0).view(np.int64)  # Adding zero copies, and turns -0.0 into 0.0.
    if packed.min(initial=0) < 0:  # Negative floats sort backwards as integers.
        packed ^= (packed >> 63) & np.int64(2**63 - 1)
    packed &= ~index_mask
    packed |= np.arange(len(values))
    packed.sort()
    packed &= index_mask
    return packed

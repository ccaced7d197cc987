"""The children of one container, and the order in which all beneath it draws.

A child's key is its row among the sprites or, for any other node, `~row` among the groups.
"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.ragged import ranges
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
        "_is_shuffled",
        "_keys",
        "_pool",
        "_removals_left",
        "_removed",
        "flat",
        "key",
        "listed",
        "nested",
        "nodes",
        "outer",
        "sort",
        "stand_in",
        "visible",
    )

    def __init__(self) -> None:
        self.nodes: dict[int, Node] = {}  # By key, in the order added. `keys()` has their order.
        self.listed: tuple[Node, ...] | None = None
        self._is_shuffled = False  # Whether those two differ.
        self.nested: dict[int, Children] = {}  # Those of the children that are groups.
        self.outer: Children | None = None
        self.key = 0  # Among those of `outer`.
        self.sort: Sort = None
        self.visible = True
        self.flat: Keys | None = None  # Every sprite and batch beneath, back to front.
        self.stand_in: Keys | None = None  # The sprite that shows them all, while they are cached.
        self._keys = NO_KEYS  # The keys of `nodes` when they were last asked for.
        self._removed: list[int] = []  # Keys taken out since then.
        self._removals_left = _FEW_KEYS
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
                inner.outer = None
                if self._pool is not None:
                    self._pool.outdated.add(key)
        del self.nodes[key]
        self.listed = None
        self._removed.append(key)
        self._removals_left -= 1
        if self._removals_left < 0:  # Or the list would grow for as long as nothing is drawn.
            self.keys()
        if self.flat is not None:
            self.invalidate()

    def forget_all(self) -> None:
        """For a move to another store, where every key is another."""
        self.nodes, self.nested, self._keys, self._removed = {}, {}, NO_KEYS, []
        self.listed = self._pool = None
        self.invalidate()

    def move_last_to(self, index: int) -> None:
        keys = self.keys()
        others = keys[:-1]
        self._keys = np.concatenate([others[:index], keys[-1:], others[index:]])
        self._is_shuffled, self.listed = True, None
        self.invalidate()

    def in_own_order(self) -> tuple[Node, ...]:
        if self.listed is None:
            if self._is_shuffled:
                self.nodes = {key: self.nodes[key] for key in self.keys().tolist()}
            self.listed, self._is_shuffled = tuple(self.nodes.values()), False
        return self.listed

    def nest(self, key: int, inner: Children) -> None:
        self.nested[key], inner.key, inner.outer = inner, key, self
        inner.invalidate_outer()

    def invalidate(self) -> None:
        """Have the order rebuilt, here and above."""
        children = self
        while children.flat is not None:
            children.flat = None
            if (outer := children.outer) is None:
                return
            if outer._pool is not None:
                outer._pool.outdated.add(children.key)
            children = outer

    def invalidate_outer(self) -> None:
        """Call when `drawn` changes, and `flat` does not."""
        if (outer := self.outer) is not None:
            if outer._pool is not None:
                outer._pool.outdated.add(self.key)
            outer.invalidate()

    def keys(self) -> Keys:
        """The keys in the children's order, at a Python cost that follows the changes alone."""
        keys, nodes = self._keys, self.nodes
        if self._removed:
            removed = np.fromiter(self._removed, np.intp, len(self._removed))
            relist = len(keys) < _FEW_KEYS and not self._is_shuffled
            keys = NO_KEYS if relist else _without(keys, removed)
            self._removed = []
        if added := len(nodes) - len(keys):
            newest_first = np.fromiter(islice(reversed(nodes), added), np.intp, added)
            keys = np.concatenate([keys, newest_first[::-1]])
        self._keys, self._removals_left = keys, len(keys) + _FEW_KEYS
        return keys

    def flatten(self, store: Store) -> Keys:
        if self.flat is not None:
            return self.flat
        stale = [self]
        for children in stale:
            if nested := children.nested:
                keys = nested if children._pool is None else children._pool.outdated & nested.keys()
                stale += [inner for key in keys if (inner := nested[key]).flat is None]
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
        if len(self.nested) > _FEW_NESTED:
            if self._pool is None or not self._pool.update(self.nested):
                self._pool = _Pool(self.nested)
            return self._pool.splice(keys)
        self._pool = None
        if not self.nested:
            return keys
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


class _Pool:
    """The flat orders of nested containers, end to end, so that reordering them needs no loop."""

    __slots__ = ("flats", "keys", "lengths", "outdated", "starts")

    def __init__(self, nested: dict[int, Children]) -> None:
        self.keys = self.starts = self.lengths = self.flats = NO_KEYS
        self.outdated: set[int] = set()  # Those that have come, gone or changed since.
        self._append(nested, sorted(nested))

    def update(self, nested: dict[int, Children]) -> bool:
        """Return False if it is better made anew."""
        outdated, self.outdated = self.outdated, set()
        if not outdated:
            return True
        if len(outdated) * 4 > len(nested) or len(self.flats) > 2 * self.lengths.sum():
            return False
        gone = np.fromiter(outdated, np.intp, len(outdated))
        slots, kept = self._slots_of(gone), np.ones(len(self.keys), np.bool_)
        kept[slots[self.keys[slots] == gone]] = False
        self._pick(kept)
        self._append(nested, [*outdated & nested.keys()])
        self._pick(self.keys.argsort(kind="stable"))
        return True

    def _append(self, nested: dict[int, Children], keys: list[int]) -> None:
        flats = [nested[key].drawn for key in keys]
        lengths = np.fromiter(map(len, flats), np.intp, len(flats))
        self.keys = np.concatenate([self.keys, np.array(keys, np.intp)])
        self.starts = np.concatenate([self.starts, lengths.cumsum() - lengths + len(self.flats)])
        self.lengths = np.concatenate([self.lengths, lengths])
        self.flats = np.concatenate([self.flats, *flats])

    def _pick(self, which: NDArray[Any]) -> None:
        self.keys, self.starts = self.keys[which], self.starts[which]
        self.lengths = self.lengths[which]

    def _slots_of(self, keys: Keys) -> Keys:
        return self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)

    def splice(self, keys: Keys) -> Keys:
        slots = self._slots_of(keys)
        is_nested = self.keys[slots] == keys
        lengths = np.where(is_nested, self.lengths[slots], 1)
        # Each key is a run to copy: a group's from the pool, or a sprite's own key from after it.
        starts = np.where(is_nested, self.starts[slots], np.arange(len(keys)) + len(self.flats))
        flat: Keys = np.concatenate([self.flats, keys]).take(ranges(starts, starts + lengths))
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

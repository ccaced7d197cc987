"""Which places of a flat order belong to each node that has effects."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.display.children import Keys
from glengine.display.effects import lineage

if TYPE_CHECKING:
    from glengine.display.store import Store


class Spans:
    """In the order of drawing, with the outer of two first. What is inside a mask is left out."""

    def __init__(self, store: Store, flat: Keys, records: NDArray[Any]) -> None:
        """`records` are the register's. They may include nodes that are beside `flat`'s top."""
        keys = records["key"]
        firsts, lengths = keys.copy(), np.ones(len(keys), np.intp)
        if len(groups := (keys < 0).nonzero()[0]):
            ends = [_first_and_count(node) for node in store.effects.nodes(keys[groups])]
            firsts[groups], lengths[groups] = zip(*ends, strict=True)
        places = np.empty(store.sprites.used + store.groups.used, np.intp)
        places[flat] = np.arange(len(flat))
        starts = places.take(firsts).clip(0, len(flat) - 1)
        found = ((flat.take(starts) == firsts) & (lengths > 0)).nonzero()[0]
        self.records, self.starts, self.ends = records, starts, starts + lengths
        self._keep(found)
        if len(found) > 1:
            self._sort(store, len(flat))
            if self.records["is_mask"].any():
                masks, count = self.records["is_mask"].nonzero()[0], len(found) + 1
                opened = np.bincount(masks + 1, minlength=count)
                closed = np.bincount(self.starts.searchsorted(self.ends[masks]), minlength=count)
                self._keep(((opened - closed).cumsum()[:-1] == 0).nonzero()[0])

    @cached_property
    def levels(self) -> Keys:
        """How many others are around each."""
        ended = np.sort(self.ends).searchsorted(self.starts, "right")
        return np.asarray(np.arange(len(ended)) - ended)

    @cached_property
    def parents(self) -> Keys:
        """The nearest around each, or -1."""
        count = len(self.starts)
        if not self.levels.any():
            return np.full(count, -1)
        by_level = self.levels * count + np.arange(count)
        order = by_level.argsort()
        before = order.take(by_level[order].searchsorted(by_level - count) - 1)
        return np.where(self.levels, before, -1)

    @cached_property
    def nexts(self) -> Keys:
        """The first after each that is not inside it."""
        return np.asarray(self.starts.searchsorted(self.ends))

    def hold(self, places: Keys) -> NDArray[np.bool_]:
        """Whether each has any of these places, which are in order."""
        return np.asarray(places.searchsorted(self.ends) > places.searchsorted(self.starts))

    def surround(self, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether each has any of the chosen spans inside it."""
        counts = chosen.cumsum()
        return np.asarray(counts[self.nexts - 1] > counts)

    def _sort(self, store: Store, length: int) -> None:
        ranks, keys = self.starts * (length + 1) - self.ends, self.records["key"]
        order = np.lexsort((keys >= 0, ranks))
        ranks, is_group = ranks[order], keys[order] < 0
        if len(tied := ((ranks[1:] == ranks[:-1]) & is_group[1:]).nonzero()[0]):
            tied = np.union1d(tied, tied + 1)  # Groups that hold the same quads.
            depths = [len([*lineage(node)]) for node in store.effects.nodes(keys[order[tied]])]
            order[tied] = order[tied][np.lexsort((depths, ranks[tied]))]
        self._keep(order)

    def _keep(self, chosen: Keys) -> None:
        self.records = self.records.take(chosen)
        self.starts, self.ends = self.starts[chosen], self.ends[chosen]


def _first_and_count(group: Any) -> tuple[int, int]:
    if group is None:
        return 0, 0
    children = group._tree_children
    if children.stand_in is not None and not group._node_effects.users:
        return 0, 0  # Its effects are in the cached picture.
    keys = children.drawn
    return (keys.item(0), len(keys)) if len(keys) else (0, 0)

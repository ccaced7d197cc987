"""Says why an order is more than one draw call."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from glengine.core.compositing import MIXABLE, MIXED
from glengine.display.order import Item, Layer, Order

if TYPE_CHECKING:
    from glengine.display.store import Store


class Breaks:
    """It counts again only when the order has been compiled again."""

    def __init__(self) -> None:
        self._items: list[Item] = []
        self._counts: dict[str, int] = {}

    def of(self, order: Order, store: Store) -> dict[str, int]:
        if (items := order.items) is not self._items:
            self._items = items
            self._counts = dict(Counter(_causes(items, store)).most_common())
        return self._counts.copy()


def _causes(items: list[Item], store: Store) -> Iterator[str]:
    """One for each layer and bundle, and for each other place where a run ends."""
    for bundle in dict.fromkeys(item.bundle for item in items if not isinstance(item, Layer)):
        if bundle is not None:
            yield "shared effects"
    for item in items:
        if isinstance(item, Layer):
            effects = store.effects[item.key]
            yield "filters" if effects.filters else "flatten" if effects.mask is None else "mask"
            yield from _causes(item.items, store)
    for before, after in pairwise(items):
        if isinstance(before, Layer) or isinstance(after, Layer):
            continue
        if before.batch_row or after.batch_row:
            yield "large SpriteBatch"
        elif before.of_emitters != after.of_emitters:
            yield "Emitter"
        elif modes := [run.mode for run in (after, before) if run.mode not in (*MIXABLE, MIXED)]:
            yield f"blend={modes[0]}"
        elif not (before.bundle or after.bundle):  # A node that is a mask was left out here.
            yield "mask"

"""What the groups of a store inherit, given where masks and isolated layers cut the tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from glengine.core.compositing import MODE_OF_BLEND
from glengine.display.children import NO_KEYS
from glengine.display.mask_tops import MaskTops
from glengine.display.worlds import Family, find_family

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.store import Store


class Styles:
    def __init__(self) -> None:
        self.family = Family(NO_KEYS, [], [], [], NO_KEYS)
        self.own_modes = np.zeros(1, np.uint8)  # By group row, as places in MODES.
        self.passed_modes = self.own_modes  # Those that their children get.
        self.version = 0  # It goes up when a mode or an effect changes.
        self._family_of: tuple[Any, ...] = ()
        self._modes_of: tuple[Any, ...] = ()
        self._effects_at: tuple[Any, ...] = ()
        self._tops = MaskTops()

    def update(self, store: Store, root: Node) -> list[int]:
        """Return the parents of the sprites that are drawn with no parent: the root, or masks."""
        groups, register = store.groups, store.effects
        if root._is_group and not register.by_key and not groups.blend.allocated:
            groups.flush()  # The usual case, made quick.
            now = [root._store_row], groups.parent.changes.version, register.version
            if now == self._family_of:
                return []
        tops = self._tops
        tops.update(store, root)
        groups.flush()
        family_of = tops.top_rows, groups.parent.changes.version, register.version
        if family_of != self._family_of:
            self._family_of, records = family_of, register.records
            rows = ~records["key"]
            isolated, masks = (
                rows[records[kind] & (rows >= 0)] for kind in ("isolates", "is_mask")
            )
            self.family = find_family(groups, tops.top_rows, isolated.tolist(), masks.tolist())
        modes_of = family_of, groups.blend.changes.version, tops.placed_keys, tops.outside
        if store.has_styles and modes_of != self._modes_of:
            self._modes_of = modes_of
            self._inherit_modes(store)
        return tops.outside

    def _inherit_modes(self, store: Store) -> None:
        family, groups = self.family, store.groups
        blends = groups.blend.array[family.rows, 0]
        for hop in family.layer_hops:
            blends = np.where(blends, blends, blends[hop])
        own = np.zeros(groups.capacity, np.uint8)
        own[family.rows] = np.take(MODE_OF_BLEND, blends)
        passed = own.copy()
        passed[family.rows[family.isolated]] = 0
        effects_at = store.effects.version, self._tops.placed_keys, self._tops.outside
        if self._effects_at != effects_at or not np.array_equal(own, self.own_modes):
            self.version += 1
        self.own_modes, self.passed_modes, self._effects_at = own, passed, effects_at

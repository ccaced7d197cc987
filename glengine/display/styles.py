"""What the groups of a store inherit, given where masks and isolated layers cut the tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from glengine.core.compositing import MODE_OF_BLEND
from glengine.display.attributes import write_row
from glengine.display.children import NO_KEYS
from glengine.display.effects import is_within, lineage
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
        self._effects_at = -1

    def update(self, store: Store, root: Node) -> list[int]:
        """Return the parents of the sprites that are drawn with no parent: the root, or masks."""
        groups, register = store.groups, store.effects
        if root._is_group and not register.by_key and not groups.blend.allocated:
            groups.flush()  # The usual case, made quick.
            now = [root._store_row], groups.parent.changes.version, register.version
            if now == self._family_of:
                return []
        tops = {id(root): root}
        for top in (pending := [root]):
            for effects, _ in register.beneath(top):
                mask = effects.mask_node
                if mask is None or id(mask) in tops or not is_within(effects.node(), top):
                    continue
                if mask._store_table.store is not store:
                    _bring_over([*lineage(mask)][-1], root)
                if not is_within(mask, root):
                    pending.append(tops.setdefault(id(mask), mask))
        store.groups.flush()
        top_rows, outside = [], []
        for top in tops.values():
            if top._is_group:
                top_rows.append(top._store_row)
            elif parent := store.sprites.parent.cells[0][top._store_row]:
                if top._tree_parent is None:  # A sprite remembers the row of its last parent.
                    write_row(store.sprites.parent, top._store_row, (0,))
                else:
                    outside.append(parent)
        family_of = top_rows, groups.parent.changes.version, register.version
        if family_of != self._family_of:
            self._family_of = family_of
            found = [
                (each, node._store_row) for each in register if (node := each.node())._is_group
            ]
            isolated = [row for each, row in found if each.isolates]
            mask_rows = [row for each, row in found if each.users]
            self.family = find_family(groups, top_rows, isolated, mask_rows)
        if store.has_styles and (family_of, groups.blend.changes.version) != self._modes_of:
            self._modes_of = family_of, groups.blend.changes.version
            self._inherit_modes(store)
        return outside

    def _inherit_modes(self, store: Store) -> None:
        family, groups = self.family, store.groups
        blends = groups.blend.array[family.rows, 0]
        for hop in family.layer_hops:
            blends = np.where(blends, blends, blends[hop])
        own = np.zeros(groups.capacity, np.uint8)
        own[family.rows] = np.take(MODE_OF_BLEND, blends)
        passed = own.copy()
        passed[family.rows[family.isolated]] = 0
        if self._effects_at != store.effects.version or not np.array_equal(own, self.own_modes):
            self.version += 1
        self.own_modes, self.passed_modes, self._effects_at = own, passed, store.effects.version


def _bring_over(top: Node, root: Node) -> None:
    from glengine.display.container import move_tree

    if top._tree_stage is not None:
        raise ValueError(
            f"a mask of a node in {root!r} is on another stage; give it one of its own"
        )
    move_tree(top, root._store_table.store)

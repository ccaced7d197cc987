"""Finds the masks that are not beneath the root, and so need worlds of their own."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any

from glengine.display.attributes import write_row
from glengine.display.effects import is_within, key_of, lineage

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.store import Store


class MaskTops:
    def __init__(self) -> None:
        self.top_rows: list[int] = []  # Of the groups among the root and those masks.
        self.outside: list[int] = []  # The parents of the sprites among them.
        self.placed_keys: list[int] = []  # Of all the masks that have a parent.
        self._placed: list[weakref.ref[Node]] = []
        self._found_at: tuple[Any, ...] = ()

    def update(self, store: Store, root: Node) -> None:
        # A sprite that leaves its parent writes to no column.
        while self._found_at != (now := self._state(store, root)) or self._any_left():
            self._find(store, root)
            self._found_at = now

    def _state(self, store: Store, root: Node) -> tuple[Any, ...]:
        columns = store.sprites.parent, store.groups.parent
        for column in columns:
            column.flush()
        versions = [column.changes.version for column in columns]
        return key_of(root), root._tree_parent is None, store.effects.version, versions

    def _any_left(self) -> bool:
        masks = [reference() for reference in self._placed]
        return bool([mask for mask in masks if mask is None or mask._tree_parent is None])

    def _find(self, store: Store, root: Node) -> None:
        sprites, records = store.sprites, store.effects.records
        parents, tops, placed, strangers = sprites.parent.cells[0], {id(root): root}, [], []
        for host in store.effects.nodes(records["key"][records["has_node_mask"]]):
            if host is None:
                continue
            mask = host._node_effects.mask
            if mask._tree_parent is not None:
                placed.append(mask)
            elif mask._store_table is sprites and not parents[mask._store_row]:
                continue  # The usual case: it reads the entry of row 0, like any root.
            if is_within(mask, root) or not _is_drawn(host, root):
                continue
            if mask._store_table.store is store:
                tops[id(mask)] = mask
            else:
                strangers.append(mask)
        if strangers:  # They bring masks of their own, so `update` looks again.
            for mask in strangers:
                if mask._store_table.store is not store:
                    _bring_over([*lineage(mask)][-1], root)
            return
        self._placed = [weakref.ref(mask) for mask in placed]
        self.placed_keys, self.top_rows, self.outside = [*map(key_of, placed)], [], []
        for top in tops.values():
            if top._is_group:
                self.top_rows.append(top._store_row)
            elif top._tree_parent is not None:
                self.outside.append(parents[top._store_row])
            elif parents[top._store_row]:  # A sprite remembers the row of its last parent.
                write_row(sprites.parent, top._store_row, (0,))


def _is_drawn(host: Node | None, root: Node) -> bool:
    """Whether it is in the root, or in a mask."""
    while host is not None and host is not root:
        if host._node_effects is not None and host._node_effects.users:
            return True
        host = host._tree_parent
    return host is root


def _bring_over(top: Node, root: Node) -> None:
    from glengine.display.container import move_tree

    if top._tree_stage is not None:
        raise ValueError(
            f"a mask of a node in {root!r} is on another stage; give it one of its own"
        )
    move_tree(top, root._store_table.store)

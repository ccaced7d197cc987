"""The mask, filters and group opacity of the few nodes that have any."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from glengine.core.rect import Rect
from glengine.filters.base import Filter

if TYPE_CHECKING:
    from glengine.display.node import Node

MAX_FILTERS = 64


class Filters(tuple[Filter, ...]):
    """A tuple to which a list can be added, so that `node.filters += [blur]` works."""

    def __add__(self, more: Any) -> Filters:
        return Filters((*self, *more))

    @staticmethod
    def checked(filters: Filter | Iterable[Filter] | None) -> Filters:
        chain = Filters(filters if isinstance(filters, Iterable) else [filters] if filters else [])
        if not all(isinstance(each, Filter) for each in chain):
            raise TypeError(f"filters must be a list of filters, such as Blur(4), not {filters!r}")
        if len(chain) > MAX_FILTERS:
            raise ValueError(f"a node may have {MAX_FILTERS} filters, not {len(chain)}")
        return chain


class Effects:
    """It lives as long as its node. It is in its store's register while it does anything."""

    __slots__ = (
        "__weakref__",
        "filters",
        "flatten",
        "invert_mask",
        "mask",
        "node",
        "users",
        "version",
    )

    def __init__(self, node: Node) -> None:
        self.node: Any = weakref.ref(node)
        self.flatten = self.invert_mask = False
        self.mask: Node | Rect | None = None
        self.filters = Filters()
        self.users = 0  # How many nodes have been given this one as their mask, and still have.
        self.version = 0

    @property
    def is_used(self) -> bool:
        return self.isolates or self.mask is not None

    @property
    def active_filters(self) -> list[Filter]:
        return [each for each in self.filters if each.enabled and not each._is_idle]

    @property
    def isolates(self) -> bool:
        """Whether the node is drawn on a clear layer, which is then faded and blended as one."""
        return self.flatten or bool(self.filters)

    @property
    def mask_node(self) -> Node | None:
        return None if isinstance(self.mask, Rect) else self.mask

    @property
    def padding(self) -> float:
        return sum(each._padding for each in self.active_filters)


class Register:
    """The effects of one store, by the keys of their nodes."""

    def __init__(self) -> None:
        self.by_key: dict[int, weakref.ref[Effects]] = {}
        self.version = 0
        self._beneath: dict[int, list[tuple[weakref.ref[Effects], int]]] = {}
        self._indexed_at: tuple[int, ...] = ()

    def __iter__(self) -> Iterator[Effects]:
        found = [reference() for reference in [*self.by_key.values()]]
        return (effects for effects in found if effects is not None and effects.node())

    def __getitem__(self, key: int) -> Effects:
        effects = self.by_key[key]()
        assert effects is not None
        return effects

    def beneath(self, top: Node) -> list[tuple[Effects, int]]:
        """Those of `top` and of all in it, with their depths. Some may since have left it."""
        if not self.by_key:
            return []
        store = top._store_table.store
        sprites, groups = store.sprites.parent, store.groups.parent
        sprites.flush()
        groups.flush()
        if (
            now := (self.version, sprites.changes.version, groups.changes.version)
        ) != self._indexed_at:
            self._indexed_at, self._beneath = now, {}
            for effects in self:
                for depth, above in enumerate(lineage(effects.node())):
                    self._beneath.setdefault(id(above), []).append((weakref.ref(effects), depth))
        found = self._beneath.get(id(top), ())
        return [(alive, depth) for each, depth in found if (alive := each()) and alive.node()]

    def update(self, key: int, effects: Effects | None) -> None:
        self.version += 1
        if effects is not None and (effects.is_used or effects.users):
            effects.version = self.version
            self.by_key[key] = weakref.ref(effects, lambda _: self.update(key, None))
        else:
            self.by_key.pop(key, None)


def key_of(node: Node) -> int:
    return ~node._store_row if node._is_group else node._store_row


def lineage(node: Node | None) -> Iterator[Node]:
    """The node, and then each of its ancestors."""
    while node is not None:
        yield node
        node = node._tree_parent


def is_within(node: Node | None, top: Node) -> bool:
    """Whether `node` is `top`, or somewhere beneath it."""
    while node is not None and node is not top:
        node = node._tree_parent
    return node is top

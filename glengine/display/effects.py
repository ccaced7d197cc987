"""The mask, filters and group opacity of the nodes that have any."""

from __future__ import annotations

import struct
import weakref
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.rect import Rect
from glengine.filters.base import Filter
from glengine.filters.chains import Chains

if TYPE_CHECKING:
    from glengine.display.node import Node

MAX_FILTERS = 64
_FLAGS = "is_mask", "isolates", "has_filters", "has_node_mask", "has_rect_mask", "inverted"
_RECORD = np.dtype(
    [("key", "i8"), ("rect", "f8", 4), *((name, "?") for name in _FLAGS)], align=True
)
_PACKING = struct.Struct("q4d6?2x")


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

    def record(self, key: int) -> bytes:
        rect = self.mask if isinstance(self.mask, Rect) else None
        masks = self.mask is not rect, rect is not None, self.invert_mask
        return _PACKING.pack(
            key, *rect or (0,) * 4, self.users, self.isolates, self.filters, *masks
        )


class Register:
    """The effects of one store, by the keys of their nodes."""

    def __init__(self) -> None:
        self.by_key: dict[int, weakref.ref[Any]] = {}  # The nodes.
        self.version = 0
        self.edited: set[int] | None = None  # The keys, for one who wants to know.
        self._packed: dict[int, bytes] = {}
        self._records = -1, np.zeros(0, _RECORD)
        self._chains: tuple[int, Chains | None] = -1, None

    def __getitem__(self, key: int) -> Effects:
        node: Any = self.by_key[key]()
        effects: Effects = node._node_effects
        return effects

    @property
    def records(self) -> NDArray[Any]:
        """Of all the nodes, in no order."""
        if self._records[0] != (version := self.version):
            self._records = version, np.frombuffer(b"".join([*self._packed.values()]), _RECORD)
        return self._records[1]

    @property
    def chains(self) -> Chains:
        """The filters of all the nodes, up to date."""
        made_at, chains = self._chains
        if chains is None or made_at != self.version:
            made_at, records = self.version, self.records
            keys = np.sort(records["key"][records["has_filters"]])
            filters = [() if at is None else at._node_effects.filters for at in self.nodes(keys)]
            self._chains = made_at, (chains := Chains(keys, filters))
        chains.refresh()
        return chains

    def records_of(self, keys: Iterable[int]) -> NDArray[Any]:
        return np.frombuffer(b"".join([self._packed[key] for key in keys]), _RECORD)

    def nodes(self, keys: NDArray[Any]) -> list[Any]:
        """None for each that has been collected."""
        return [found and found() for found in map(self.by_key.get, keys.tolist())]

    def beneath(self, top: Node) -> list[int]:
        """The keys of `top` and of all in it, where they have effects."""
        keys = self.by_key.keys()
        found = [*keys & (key_of(top),)]
        if keys and (children := getattr(top, "_tree_children", None)) is not None:
            for each in (pending := [children]):
                found += keys & each.nodes.keys()
                pending += each.nested.values()
        return found

    def update(self, key: int, effects: Effects | None) -> None:
        if self.edited is not None:
            self.edited.add(key)
        if effects is not None and (effects.is_used or effects.users):
            effects.version, self._packed[key] = self.version + 1, effects.record(key)
            self.by_key[key] = weakref.ref(effects.node(), lambda _: self.update(key, None))
        else:
            self.by_key.pop(key, None)
            self._packed.pop(key, None)
        # Last, as the collector may call this on another thread.
        self.version, self._chains = self.version + 1, (-1, None)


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

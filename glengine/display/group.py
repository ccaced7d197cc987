"""The base of the nodes that have a world matrix, and quads or other nodes beneath them."""

from __future__ import annotations

from glengine.display.cache import Cache
from glengine.display.children import Children
from glengine.display.node import Node
from glengine.display.store import Store, store_for_node
from glengine.images.texture import Texture


class Group(Node):
    __slots__ = ("__cached", "_tree_children")
    _is_group = True

    def __init__(self, children: Children, x: float, y: float) -> None:
        Node.__init__(self, store_for_node().groups, x, y)
        self._tree_children = children
        self.__cached: Texture | None = None

    def teleport(self, x: float, y: float) -> None:
        super().teleport(x, y)
        if self._tree_stage is not None:
            self._tree_stage._stepped_emitters.note_teleport(self._store_row)

    def _store_cache(self, cache: bool) -> None:
        super()._store_cache(cache)
        if cache and self.__cached is None:
            self.__cached = Cache.start(self)
        elif not cache and self.__cached is not None:
            assert isinstance(self.__cached._sheet, Cache)
            self.__cached._sheet.stop()
            self.__cached = None

    def _store_visible(self, visible: bool) -> None:
        children = self._tree_children
        if visible != children.visible:
            super()._store_visible(visible)
            children.visible = visible
            children.invalidate_outer()

    def _move_to_store(self, store: Store) -> None:
        cache = self.cache
        self._store_cache(False)
        super()._move_to_store(store)
        self._store_cache(cache)

"""The attributes that say how a node is put on the picture."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from glengine.core import checks
from glengine.core.compositing import BLEND_NAMES
from glengine.core.rect import Rect
from glengine.display.attributes import write_row
from glengine.display.effects import Effects, Filters, key_of, lineage
from glengine.filters.base import Filter

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.stage import Stage
    from glengine.display.table import Table


class Composited:
    """A part of Node. What few nodes use is in the instance's dict, so the rest pay nothing."""

    __slots__ = ()

    _store_table: Table
    _store_row: int
    _tree_stage: Stage | None
    _node_effects: Effects | None = None
    _masked_nodes = 0  # How many nodes on a stage have this one as their mask.
    __wants_cache = False

    @property
    def blend(self) -> str | None:
        """How it mixes with what is behind, such as "add". None takes the parent's."""
        index: int = self._store_table.blend.cells[0][self._store_row]
        return BLEND_NAMES[index - 1] if index else None

    @blend.setter
    def blend(self, blend: str | None) -> None:
        index = (
            -1 if blend is None else BLEND_NAMES.index(checks.choice("blend", blend, BLEND_NAMES))
        )
        if blend != self.blend:
            write_row(self._store_table.blend, self._store_row, (index + 1,))

    @property
    def flatten(self) -> bool:
        """True draws all in it on a clear layer, and fades and blends that as one picture."""
        return self._node_effects is not None and self._node_effects.flatten

    @flatten.setter
    def flatten(self, flatten: bool) -> None:
        self.__set_effect("flatten", bool(flatten))

    @property
    def filters(self) -> Filters:
        """Applied in order. Assign a list, or add one with +=. A node with filters is flattened."""
        return Filters() if self._node_effects is None else self._node_effects.filters

    @filters.setter
    def filters(self, filters: Filter | Iterable[Filter] | None) -> None:
        self.__set_effect("filters", Filters.checked(filters))

    @property
    def mask(self) -> Node | Rect | None:
        """It shows only where this node has alpha, or inside (x, y, width, height).

        A rectangle, or a node with no parent, is placed as a child of this node would be. A node
        that is in the tree stays where it is, and is no longer drawn.
        """
        return None if self._node_effects is None else self._node_effects.mask

    @mask.setter
    def mask(self, mask: Node | Sequence[float] | None) -> None:
        if isinstance(mask, Composited):
            self.__refuse_a_loop(mask)
        elif mask is not None:
            mask = _checked_rect(mask)
        self._lead_mask(self._tree_stage, None)
        for node, change in ((self.mask, -1), (mask, 1)):
            if isinstance(node, Composited):
                node.__set_effect("users", change + getattr(node._node_effects, "users", 0))
        self.__set_effect("mask", mask)
        self._lead_mask(None, self._tree_stage)

    @property
    def invert_mask(self) -> bool:
        """True shows what the mask would hide, and hides the rest."""
        return self._node_effects is not None and self._node_effects.invert_mask

    @invert_mask.setter
    def invert_mask(self, invert: bool) -> None:
        self.__set_effect("invert_mask", bool(invert))

    @property
    def cache(self) -> bool:
        """True draws all in this node into a texture, and again only when something in it changes.

        A sprite is one quad already, so for a sprite it does nothing.
        """
        return self.__wants_cache

    @cache.setter
    def cache(self, cache: bool) -> None:
        self._store_cache(bool(cache))

    def _store_cache(self, cache: bool) -> None:
        if cache != self.__wants_cache:
            vars(self)["_Composited__wants_cache"] = cache

    def _lead_mask(self, old: Stage | None, new: Stage | None) -> None:
        """A mask with no parent is on the stage, and so plays, while a node that uses it is."""
        mask = None if self._node_effects is None else self._node_effects.mask_node
        if mask is not None and old is not new:
            vars(mask)["_masked_nodes"] = mask._masked_nodes + (new is not None) - (old is not None)
            if mask._tree_parent is None:
                if new is not None:
                    new._adopt_mask(mask)
                elif not mask._masked_nodes:
                    mask._set_tree_stage(None)

    def __set_effect(self, name: str, value: object) -> None:
        node = cast("Node", self)
        if value != getattr(self._node_effects or self, name, 0):
            effects = vars(self).setdefault("_node_effects", Effects(node))
            setattr(effects, name, value)
            self._store_table.store.effects.update(key_of(node), effects)

    def __refuse_a_loop(self, mask: Node) -> None:
        around = set(map(id, lineage(cast("Node", self))))
        link: Any = mask
        while isinstance(link, Composited):
            if id(link) in around or link._tree_stage is link:
                raise ValueError(
                    f"{mask!r} cannot be the mask of {self!r}: a mask may not be the node itself, "
                    "contain it, or be masked by it"
                )
            link = link.mask


def _checked_rect(mask: Any) -> Rect:
    if not isinstance(mask, Sequence | np.ndarray) or isinstance(mask, str) or len(mask) != 4:
        raise TypeError(
            f"a mask is a node, such as Sprite(texture), or (x, y, width, height), not {mask!r}"
        )
    x, y = checks.point("a mask's corner", mask[:2])
    return Rect(x, y, *(checks.number("a mask's size", side, 0) for side in mask[2:]))

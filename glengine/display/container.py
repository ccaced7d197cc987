"""A node that holds others."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar, Unpack

from glengine.core import checks
from glengine.core.affine import Affine, enclose
from glengine.core.rect import Rect
from glengine.display.attributes import SizedOptions, Sort
from glengine.display.bounds import box_beneath
from glengine.display.children import Children
from glengine.display.group import Group
from glengine.display.node import Node
from glengine.display.store import Store, build_in
from glengine.display.table import USE_PIVOT

if TYPE_CHECKING:
    from glengine.display.stage import Stage

_Child = TypeVar("_Child", bound=Node)
MAX_DEPTH = 1000
_FEW_SPRITES = 8  # For this many, measuring each beats numpy.


class Container(Group):
    """Moves, turns, fades and hides its children together, about its own origin.

        world = stage.add(Container(sort="y"))
        hero = world.add(Sprite(texture))

    Children draw in the order they were added. `sort="z"` or `sort="y"` draws them by that
    attribute instead, lowest first, with ties in the order added.
    """

    __slots__ = ()

    def __init__(
        self, sort: Sort = None, *, x: float = 0.0, y: float = 0.0, **options: Unpack[SizedOptions]
    ) -> None:
        Group.__init__(self, Children(), x, y)
        if sort is not None:
            self.sort = sort
        if options:
            self._apply_keywords(options)

    @property
    def children(self) -> tuple[Node, ...]:
        """The children in the order added. It is a copy, so a loop over it may remove them."""
        return self._tree_children.in_own_order()

    @property
    def sort(self) -> Sort:
        """The drawing order: None for the order added, or lowest "z" or "y" first."""
        return self._tree_children.sort

    @sort.setter
    def sort(self, sort: Sort) -> None:
        children, y_sorted = self._tree_children, self._store_table.store.y_sorted
        children.sort = None if sort is None else checks.choice("sort", sort, ("z", "y"))
        children.invalidate()
        if sort == "y":
            y_sorted[self._store_row] = children
        else:
            y_sorted.pop(self._store_row, None)

    def add(self, child: _Child) -> _Child:
        """Put `child` in front of the others, taking it from any parent it has, and return it."""
        if not isinstance(child, Node):
            raise TypeError(f"a container holds nodes, such as Sprite(texture), not {child!r}")
        if child._is_group and isinstance(child, Container):
            self._check_can_hold(child)
        if child._tree_parent is not None:
            child._tree_parent._tree_children.discard(child)
        store = self._store_table.store
        if child._store_table.store is not store:
            move_tree(child, store)
        self._link_child(child)
        if child._tree_stage is not self._tree_stage:
            child._set_tree_stage(self._tree_stage)
        return child

    def insert(self, index: int, child: _Child) -> _Child:
        """Like `add`, at `index` among the children; 0 is the back."""
        index = checks.whole("index", index)
        self.add(child)
        self._tree_children.move_last_to(index)
        return child

    def clear(self) -> None:
        """Remove all the children."""
        for child in self.children:
            child.remove()

    def _link_child(self, child: Node) -> None:
        children, parents, row = self._tree_children, child._store_table.parent, child._store_row
        child._tree_parent = self
        parents.cells[0][row] = self._store_row
        parents.touched[child._store_line] = parents.dirty = True
        if child._is_group and isinstance(child, Group):
            row = ~row
            children.nest(row, child._tree_children)
        children.nodes[row], children.listed = child, None
        if children.flat is not None:
            children.invalidate()

    def _check_can_hold(self, child: Container) -> None:
        if child._tree_stage is child:
            raise ValueError("a Stage is the root of its tree, and cannot be added to another")
        depth = 0
        ancestor: Container | None = self
        while ancestor is not None:
            if ancestor is child:
                raise ValueError(
                    f"adding {child!r} to {self!r} would make a cycle: "
                    "a container cannot be inside itself or one of its descendants"
                )
            ancestor, depth = ancestor._tree_parent, depth + 1
        level = [child._tree_children]
        while level:
            level, depth = [inner for outer in level for inner in outer.nested.values()], depth + 1
        if depth > MAX_DEPTH:
            raise ValueError(f"that would nest containers {depth} deep; the limit is {MAX_DEPTH}")

    def _walk_beneath(self) -> Iterator[Node]:
        """All beneath, each container before its children, without recursion."""
        pending = [iter(self._tree_children.in_own_order())]
        while pending:
            for node in pending[-1]:
                yield node
                if isinstance(node, Container):
                    pending.append(iter(node.children))
                    break
            else:
                pending.pop()

    def _set_tree_stage(self, stage: Stage | None) -> None:
        self._set_own_stage(stage)
        for node in self._walk_beneath():
            (node._set_own_stage if isinstance(node, Container) else node._set_tree_stage)(stage)

    def _set_own_stage(self, stage: Stage | None) -> None:
        """What a subclass overrides, as a nested container's children are walked from above."""
        Node._set_tree_stage(self, stage)

    def _move_to_store(self, store: Store) -> None:
        self._store_table.store.y_sorted.pop(self._store_row, None)
        super()._move_to_store(store)
        self.sort = self.sort

    def _store_anchor(self, anchor: tuple[float, ...]) -> None:
        if anchor not in ((0, 0), (USE_PIVOT, USE_PIVOT)):
            raise ValueError(
                "a container turns about its own origin and has no anchor; place its children "
                "around (0, 0), or set their anchors"
            )

    def _box_under(self, transform: Affine) -> Rect | None:
        children = self._tree_children
        if children.nested or len(children.nodes) > _FEW_SPRITES:
            return box_beneath(self._store_table.store, children, transform)
        sprites = self._store_table.store.sprites
        return enclose(
            box
            for row, sprite in children.nodes.items()
            if sprite.visible
            and (box := sprite._box_under(transform.after(sprites.transform_of(row))))
        )


def move_tree(root: Node, store: Store) -> None:
    """Move a parentless node, and all beneath it, into another store."""
    root._set_tree_stage(None)
    nodes = [root, *root._walk_beneath()] if isinstance(root, Container) else [root]
    for node in nodes:
        node._move_to_store(store)
    for node in nodes:
        if isinstance(node, Container):
            members = node.children
            node._tree_children.forget_all()
            for member in members:
                node._link_child(member)
    build_in(store)

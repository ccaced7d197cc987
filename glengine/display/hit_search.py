"""Finds the nodes at a point, from front to back.

It reads the state and never what was last drawn, so its answers are the same at any frame rate.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.core.rect import Rect
from glengine.display.container import Container
from glengine.display.effects import is_within, key_of, lineage
from glengine.display.event import Target
from glengine.display.hit_index import near_keys
from glengine.display.hit_shapes import area_contains, hit_leaf
from glengine.display.node import Node

Routes: TypeAlias = defaultdict[int, set[int]]  # By a container's id, the keys of some children.

_FEW = 16  # For this many nodes, testing each beats a pass over the store.
# A point on the edge between two nodes then lies in just one, however they are mirrored.
_NUDGE = 1e-7 + 1.3e-7j


class Catch(NamedTuple):
    catcher: Node
    target: Target | None  # None where only a container's hit area was tested.


def targets_at(node: Node, point: complex, enabled_only: bool = False) -> Iterator[Target]:
    """All that lies at `point` of the stage, in `node` or itself."""
    for catcher, target in _Search(node, point + _NUDGE, enabled_only).beneath(node):
        yield target or Target(catcher)


def catch_at(
    stage: Node, point: complex, catchers: Collection[Node], ignored: Node | None = None
) -> Catch | None:
    """What takes the pointer. A container never takes it from a catcher inside it."""
    search = _CatcherSearch(stage, point + _NUDGE, catchers, ignored)
    catch, scope = None, stage
    while isinstance(scope, Container) and (inner := next(search.beneath(scope), None)):
        catch, scope = inner, inner.catcher
    return catch


def front_to_back(top: Node, nodes: Collection[Node]) -> list[Node]:
    """Those of `nodes` that are beneath `top`, each before its ancestors."""
    routes, wanted = _routes_to(nodes), set(map(id, nodes))
    found, pending = [], [top]
    while pending:
        found.append(node := pending.pop())
        if id(node) in routes and isinstance(node, Container):
            pending += _children_among(node, routes[id(node)])
    return [node for node in reversed(found) if id(node) in wanted]


class _Level(NamedTuple):
    nodes: Iterator[Node]
    point: complex  # In their parent's coordinates.
    catcher: Node | None  # For whom they would be hit.
    by_pixels: bool
    behind: Catch | None  # Their parent, if its own area is hit.


class _Search:
    """Every node counts."""

    heeds_areas = True

    def __init__(self, node: Node, point: complex, enabled_only: bool = False) -> None:
        *_, self._top = lineage(node)
        self._point, self._enabled_only = point, enabled_only
        self._budget = _FEW

    def beneath(self, scope: Node) -> Iterator[Catch]:
        point: complex | None = self._point
        by_pixels = not self.heeds_areas
        for above in reversed([*lineage(scope._tree_parent)]):
            if point is not None:
                point = self._enter(above, point, scope)
            by_pixels |= above._input_settings.hit_area == "pixels"
        levels = [] if point is None else [_Level(iter([scope]), point, None, by_pixels, None)]
        while levels:  # Not recursion, as containers may nest deeper than Python's calls.
            level = levels[-1]
            for node in level.nodes:
                found = self._visit(node, level, scope)
                if isinstance(found, _Level):
                    levels.append(found)
                    break
                if found is not None:
                    yield found
            else:
                if (behind := levels.pop().behind) is not None:
                    yield behind

    def _visit(self, node: Node, level: _Level, scope: Node) -> _Level | Catch | None:
        catcher = self._catcher_for(node, level.catcher, scope)
        if catcher is None and not isinstance(node, Container):
            return None
        if (point := self._enter(node, level.point, scope)) is None:
            return None
        area = node._input_settings.hit_area if self.heeds_areas else None
        by_pixels = level.by_pixels or area == "pixels"
        has_area = area is not None and area != "pixels"
        inside = has_area and catcher is not None and area_contains(area, point)
        if isinstance(node, Container):
            behind = Catch(catcher, None) if inside and catcher is not None else None
            if has_area and not self._looks_past_area(inside):
                return None
            catcher = None if has_area else catcher
            return _Level(self._children_of(node, catcher), point, catcher, by_pixels, behind)
        target = (
            (Target(node) if inside else None) if has_area else hit_leaf(node, point, by_pixels)
        )
        return Catch(catcher, target) if catcher is not None and target else None

    def _catcher_for(self, node: Node, inherited: Node | None, scope: Node) -> Node | None:
        return node

    def _looks_past_area(self, inside: bool) -> bool:
        return inside

    def _children_of(self, container: Container, catcher: Node | None) -> Iterator[Node]:
        nodes = container._tree_children.nodes
        if len(nodes) <= self._budget:
            self._budget -= len(nodes)
            return _children_among(container, nodes)
        return _children_marked(container, self._near)

    @cached_property
    def _near(self) -> NDArray[np.bool_]:
        assert isinstance(self._top, Container)
        return near_keys(self._top, self._point)

    def _enter(self, node: Node, outer: complex, scope: Node) -> complex | None:
        """The point in `node`'s coordinates, unless nothing of the node can show there."""
        if not self._shows(node, scope):
            return None
        transform = node._store_table.transform_of(node._store_row)
        if not transform.determinant:
            return None
        point: complex = transform.unapply(outer)
        effects = node._node_effects
        if effects is None or (mask := effects.mask) is None:
            return point
        if isinstance(mask, Rect):
            inside = mask.contains(point.real, point.imag)
        else:
            search = _MaskSearch(mask, point if mask._tree_parent is None else self._point)
            inside = any(search.beneath(mask))
        return point if inside != effects.invert_mask else None

    def _shows(self, node: Node, scope: Node) -> bool:
        # A frozen scene is in the tree, and yet off the stage.
        enabled = node._input_settings.input_enabled and node._tree_stage is not None
        return (enabled or not self._enabled_only) and node.visible and not node._masked_nodes


class _MaskSearch(_Search):
    """A mask counts by its pixels, hidden or not, and takes only its place from its ancestors."""

    heeds_areas = False

    def _enter(self, node: Node, outer: complex, scope: Node) -> complex | None:
        if not is_within(scope._tree_parent, node):
            return super()._enter(node, outer, scope)
        transform = node._store_table.transform_of(node._store_row)
        return transform.unapply(outer) if transform.determinant else None

    def _shows(self, node: Node, scope: Node) -> bool:
        return node.alpha > 0 and (node is scope or super()._shows(node, scope))


class _CatcherSearch(_Search):
    """Only the nodes that catch the pointer count, with whatever is in them."""

    def __init__(
        self, stage: Node, point: complex, catchers: Collection[Node], ignored: Node | None
    ) -> None:
        super().__init__(stage, point, enabled_only=True)
        self._routes = _routes_to(catchers) if len(catchers) <= _FEW else None
        self._ignored = ignored

    def _catcher_for(self, node: Node, inherited: Node | None, scope: Node) -> Node | None:
        may_catch = node._event_listeners is not None and node is not scope
        return node if may_catch and node._catches_pointer() else inherited

    def _looks_past_area(self, inside: bool) -> bool:
        return True

    def _children_of(self, container: Container, catcher: Node | None) -> Iterator[Node]:
        if catcher is None and self._routes is not None:
            return _children_among(container, self._routes[id(container)])
        return super()._children_of(container, catcher)

    def _shows(self, node: Node, scope: Node) -> bool:
        return node is not self._ignored and super()._shows(node, scope)


def _routes_to(nodes: Iterable[Node]) -> Routes:
    routes: Routes = defaultdict(set)
    for node in nodes:
        while (parent := node._tree_parent) is not None:
            routes[id(parent)].add(key_of(node))
            node = parent
    return routes


def _children_among(container: Container, keys: Collection[int]) -> Iterator[Node]:
    """From front to back."""
    nodes, store = container._tree_children.nodes, container._store_table.store
    if len(keys) < 2:
        return iter([nodes[key] for key in keys])
    if len(nodes) <= 8 * _FEW and container.sort is None:
        return (nodes[key] for key in container._tree_children.keys()[::-1].tolist() if key in keys)
    marks = np.zeros(store.sprites.used + store.groups.used, np.bool_)
    marks[[*keys]] = True
    return _children_marked(container, marks)


def _children_marked(container: Container, marks: NDArray[Any]) -> Iterator[Node]:
    children = container._tree_children
    keys = children.keys()
    keys = children.in_order(container._store_table.store, keys.compress(marks.take(keys)))
    return map(children.nodes.__getitem__, keys[::-1].tolist())

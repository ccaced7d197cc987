"""Which of a node's attributes a tween may write straight to the store, and which overlap."""

from __future__ import annotations

import functools
import operator
from collections.abc import Mapping
from inspect import getmembers
from typing import TYPE_CHECKING, Any

from glengine.core import checks
from glengine.core.color import parse_color
from glengine.filters.base import Filter
from glengine.timing.tracks import Goal, goal_for

if TYPE_CHECKING:
    from glengine.display.node import Node

_CELLS = {
    "x": ("position", 0),
    "y": ("position", 1),
    "rotation": ("rotation", 0),
    "scale_x": ("scale", 0),
    "scale_y": ("scale", 1),
    "skew_x": ("skew", 0),
    "skew_y": ("skew", 1),
    "alpha": ("alpha", 0),
    "tint": ("tint", 0),
}
# Pairs are tweened by their halves, so that a tween of one half can take over.
_HALVES = {
    "position": ("x", "y"),
    "scale": ("scale_x", "scale_y"),
    "scroll": ("scroll_x", "scroll_y"),
}
_SIZES = {"width": "scale_x", "height": "scale_y"}


def find_goals(node: Node, subject: Any, targets: Mapping[str, Any]) -> list[Goal]:
    """Check the targets of a tween that belongs to `node`. Of two that overlap, the later wins."""
    plain = _plain_attributes(subject.__class__)
    goals: dict[str, Goal] = {}
    for name, target in targets.items():
        if name in plain and name in _HALVES:
            ends = (checks.pair if name == "scale" else checks.point)(name, target)
            for half, end in zip(_HALVES[name], ends, strict=True):
                goal = _goal_for(node, subject, half, end, half in plain)
                goals[goal.claim] = goal
        else:
            goal = _goal_for(node, subject, name, target, name in plain)
            goals[goal.claim] = goal
    return [*goals.values()]


def _goal_for(node: Node, subject: Any, name: str, target: Any, is_plain: bool) -> Goal:
    if is_plain and name in _SIZES:
        return Goal(name, checks.number(name, target, 0), _SIZES[name])
    if is_plain and subject is node:  # Another's row may move while the tween runs.
        end = parse_color(target) if name == "tint" else checks.number(name, target)
        return Goal(name, end, name, *_PLACES[name])
    goal = goal_for(subject, name, target)
    goal.claim = _first_name(subject.__class__, name)
    if isinstance(subject, Filter):
        subject._checked(name, target)
    return goal


@functools.lru_cache(maxsize=256)
def _plain_attributes(kind: type) -> set[str]:
    """Those named above that `kind` has from the engine, and has not replaced."""
    from glengine.display.node import Node  # These import this module.
    from glengine.display.steered import Steered
    from glengine.display.tiling_sprite import TilingSprite

    stock = dict(getmembers(Node), scroll=TilingSprite.scroll)
    if issubclass(kind, Steered):
        stock["position"] = Steered.position
    names = (*_CELLS, *_HALVES, *_SIZES)
    return {name for name in names if getattr(kind, name, None) is stock[name]}


@functools.lru_cache(maxsize=1024)
def _first_name(kind: type, name: str) -> str:
    """The same for all the names of one property, such as a camera's `zoom` and `scale`."""
    if not isinstance(shared := getattr(kind, name, None), property):
        return name
    return next((other for other in dir(kind) if getattr(kind, other, None) is shared), name)


_PLACES = {
    name: (operator.attrgetter(f"_store_table.{column}", "_store_row"), part)
    for name, (column, part) in _CELLS.items()
}

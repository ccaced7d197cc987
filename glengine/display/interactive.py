"""The attributes that say how a node meets the pointer and the keys."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, cast

from glengine.core import checks
from glengine.core.circle import Circle
from glengine.core.events import Listeners
from glengine.core.rect import Rect
from glengine.display.attributes import write_row
from glengine.display.event import HOVER_EVENTS, INPUT_EVENTS, POINTER_EVENTS

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.stage import Stage
    from glengine.display.table import Table

HitArea: TypeAlias = str | Rect | Circle | Callable[[float, float], object] | None
HitAreaLike: TypeAlias = HitArea | Sequence[float]

CURSORS = ("arrow", "hand", "text", "crosshair", "resize_x", "resize_y", "hidden")
_NAMED_AREAS = ("pixels", "everywhere", "nowhere")


@dataclass(slots=True)
class InputSettings:
    input_enabled: bool = True
    blocks_pointer: bool = False
    draggable: bool = False
    hit_area: HitArea = None
    hover_cursor: str | None = None
    tooltip: str | None = None


_DEFAULTS = InputSettings()


class Interactive:
    """A part of Node. A node that uses none of it stores nothing for it."""

    __slots__ = ()

    events: ClassVar[tuple[str, ...]] = INPUT_EVENTS
    _routed_events: ClassVar[frozenset[str]] = frozenset(INPUT_EVENTS)

    _event_listeners: Listeners | None
    _store_table: Table
    _store_row: int
    _tree_stage: Stage | None
    _input_settings = _DEFAULTS

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # A class that lists "click" as an event of its own sends it, with its own arguments.
        listed = frozenset(vars(cls).get("events", ()))
        if not listed.issuperset(INPUT_EVENTS):
            cls._routed_events = cls._routed_events - listed

    @property
    def input_enabled(self) -> bool:
        """False keeps pointer, key and gamepad events from this node and from all in it."""
        return self._input_settings.input_enabled

    @input_enabled.setter
    def input_enabled(self, enabled: bool) -> None:
        self.__set_input("input_enabled", bool(enabled))

    @property
    def blocks_pointer(self) -> bool:
        """True catches the pointer with no listener, and lets none of its events bubble further."""
        return self._input_settings.blocks_pointer

    @blocks_pointer.setter
    def blocks_pointer(self, blocks: bool) -> None:
        self.__set_input("blocks_pointer", bool(blocks))

    @property
    def draggable(self) -> bool:
        """True makes it follow the pointer while it is dragged with the left button."""
        return self._input_settings.draggable

    @draggable.setter
    def draggable(self, draggable: bool) -> None:
        self.__set_input("draggable", bool(draggable))

    @property
    def hover_cursor(self) -> str | None:
        """The pointer's shape over this node, such as "hand". None takes the parent's."""
        return self._input_settings.hover_cursor

    @hover_cursor.setter
    def hover_cursor(self, cursor: str | None) -> None:
        if cursor is not None:
            checks.choice("hover_cursor", cursor, CURSORS)
        self.__set_input("hover_cursor", cursor)

    @property
    def tooltip(self) -> str | None:
        """A text to show while the pointer rests on this node."""
        return self._input_settings.tooltip

    @tooltip.setter
    def tooltip(self, text: str | None) -> None:
        if not isinstance(text, str | None):
            raise TypeError(f"tooltip must be a string or None, not {text!r}")
        self.__set_input("tooltip", text)

    @property
    def hit_area(self) -> HitArea:
        """Where it can be hit, in its own coordinates. None is its box, or its children's boxes.

        It may be "pixels", "everywhere", "nowhere", a Rect, a Circle or a function of x and y.
        """
        return self._input_settings.hit_area

    @hit_area.setter
    def hit_area(self, area: HitAreaLike) -> None:
        if isinstance(area, str):
            checked: HitArea = checks.choice("hit_area", area, _NAMED_AREAS)
        else:
            checked = area if area is None or callable(area) else checked_shape("hit_area", area)
        self.__set_input("hit_area", checked)
        write_row(self._store_table.hit_reach, self._store_row, (_reach_of(checked),))

    def hit_test(self, x: float, y: float) -> Node | None:
        """The frontmost node at a point of the stage, among this one and all in it."""
        return next((target.node for target in self.__targets_at(x, y)), None)

    def hit_test_all(self, x: float, y: float) -> list[Node]:
        """All the nodes that `hit_test` would find there, from front to back."""
        return [target.node for target in self.__targets_at(x, y)]

    def hit_test_item(self, x: float, y: float) -> int | None:
        """The index of the item there, if the node that `hit_test` finds is a SpriteBatch."""
        return next((target.item for target in self.__targets_at(x, y)), None)

    def __targets_at(self, x: float, y: float) -> Iterable[Any]:
        from glengine.display.hit_search import targets_at

        return targets_at(cast("Node", self), complex(checks.number("x", x), checks.number("y", y)))

    def __set_input(self, name: str, value: object) -> None:
        if self._input_settings is _DEFAULTS:
            vars(self)["_input_settings"] = InputSettings()
        setattr(self._input_settings, name, value)
        # Only a node with listeners tells a stage when it comes and goes.
        cast("Node", self)._event_listeners = self._event_listeners or Listeners()
        self._route_input(None, self._tree_stage)

    def _route_input(self, old: Stage | None, new: Stage | None) -> None:
        if old is not None:
            old.input._router.forget(cast("Node", self))
        if new is None or (listeners := self._event_listeners) is None:
            return
        is_plain = self._input_settings is _DEFAULTS
        if not (is_plain and self._routed_events.isdisjoint(listeners.by_event)):
            new.input._router.enrol(cast("Node", self))

    def _listens_to_input(self, events: Iterable[str]) -> bool:
        listeners = self._event_listeners
        return listeners is not None and listeners.has_any(self._routed_events.intersection(events))

    def _watches_hover(self) -> bool:
        settings = self._input_settings
        return bool(settings.hover_cursor or settings.tooltip) or self._listens_to_input(
            HOVER_EVENTS
        )

    def _catches_pointer(self) -> bool:
        settings = self._input_settings
        return bool(
            settings.blocks_pointer
            or settings.draggable
            or settings.hover_cursor
            or settings.tooltip
            or self._listens_to_input(POINTER_EVENTS)
        )


def checked_shape(name: str, shape: Any) -> Rect | Circle:
    """Four numbers as a Rect, or three as a Circle."""
    if isinstance(shape, str) or not hasattr(shape, "__len__") or len(shape) not in (3, 4):
        raise TypeError(f"{name} must be (x, y, width, height) or (x, y, radius), not {shape!r}")
    x, y, *sizes = shape
    sizes = [checks.number(f"the size of {name}", size, 0) for size in sizes]
    x, y = checks.number(name, x), checks.number(name, y)
    return Rect(x, y, *sizes) if len(sizes) == 2 else Circle(x, y, *sizes)


def _reach_of(area: HitArea) -> float:
    """How far from the node's origin the area may lie."""
    if isinstance(area, Rect):
        return math.hypot(max(-area.left, area.right), max(-area.top, area.bottom))
    if isinstance(area, Circle):
        return math.hypot(area.x, area.y) + area.radius
    return math.inf if area == "everywhere" or callable(area) else 0.0

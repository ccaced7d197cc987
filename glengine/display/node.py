"""What every member of the display tree has: a transform, a colour, callbacks and timers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, cast, overload

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.columns import LINE_BITS
from glengine.core.errors import unknown_name
from glengine.core.events import Callback, Handle, Listeners
from glengine.core.misuse import check_not_an_update, check_takes_one
from glengine.core.rect import Rect
from glengine.display.attributes import in_keyword_order
from glengine.display.compositing import Composited
from glengine.display.effects import key_of, lineage
from glengine.display.interactive import Interactive
from glengine.display.posed import Posed
from glengine.display.store import Store
from glengine.display.table import Table
from glengine.display.timed import Decorator, Timed
from glengine.images.rasterise import preview_of_node
from glengine.timing.futures import Future, NextEvent

if TYPE_CHECKING:
    from glengine.display.container import Container
    from glengine.display.stage import Stage


class Node(Posed, Composited, Interactive, Timed):
    """The base of Sprite, Container, Text and the rest. Subclass those, not this.

    A node's transform is in its parent's coordinates: y points down and angles are degrees
    clockwise. Transform, alpha, tint and visibility are inherited down the tree. Reading or
    setting an attribute costs one array access, and a node that is left alone costs nothing.
    """

    __slots__ = (
        "__dict__",
        "__weakref__",
        "_event_listeners",
        "_store_line",
        "_store_row",
        "_store_table",
        "_timed_tasks",
        "_tree_parent",
        "_tree_stage",
    )

    events: ClassVar[tuple[str, ...]] = ()
    """The names that `on` and `emit` accept. Those that a subclass lists are added."""

    _is_group: ClassVar[bool] = False

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_not_an_update(cls)
        listed = (vars(base).get("events", ()) for base in cls.__mro__)
        cls.events = tuple(dict.fromkeys(event for events in listed for event in events))

    def __init__(self, table: Table, x: float, y: float) -> None:
        self._store_table = table
        self._store_row = row = table.free.pop() if table.free else table.new_row()
        self._store_line = line = row >> LINE_BITS
        self._tree_parent: Container | None = None
        self._tree_stage: Stage | None = None
        self._timed_tasks = None
        self._event_listeners: Listeners | None = None
        try:
            if (x + y) * 0.0 != 0.0:
                raise TypeError
            table.x[row], table.y[row] = x, y
        except TypeError:
            table.x[row], table.y[row] = checks.number("x", x), checks.number("y", y)
        table.moved[line] = table.position.dirty = True

    def __del__(self) -> None:
        try:  # noqa: SIM105 (suppress() would double the cost of freeing a node)
            self._store_table.released.append(self._store_row)
        except AttributeError:  # The constructor failed early.
            pass

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; make a new one")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at ({self.x:g}, {self.y:g})>"

    def _repr_png_(self) -> bytes | None:
        return preview_of_node(self, self.bounds[2:])

    # Size and coordinates

    @property
    def width(self) -> float:
        """The width as scaled, before rotation and skew. Setting it sets `scale_x`."""
        return self._unscaled_size()[0] * abs(self.scale_x)

    @width.setter
    def width(self, width: float) -> None:
        self.scale_x = self.__scale_for("width", width, self._unscaled_size()[0], self.scale_x)

    @property
    def height(self) -> float:
        """The height as scaled, before rotation and skew. Setting it sets `scale_y`."""
        return self._unscaled_size()[1] * abs(self.scale_y)

    @height.setter
    def height(self, height: float) -> None:
        self.scale_y = self.__scale_for("height", height, self._unscaled_size()[1], self.scale_y)

    @property
    def bounds(self) -> Rect:
        """The upright box around the untrimmed frames, in stage coordinates."""
        return self._bounds_under(self._tree_world())

    def to_global(self, x: float = 0.0, y: float = 0.0) -> tuple[float, float]:
        """Turn a point of this node, measured from its anchor, into stage coordinates."""
        point = self._tree_world().apply(complex(checks.number("x", x), checks.number("y", y)))
        return point.real, point.imag

    def to_local(self, x: float, y: float) -> tuple[float, float]:
        """The reverse of `to_global`."""
        world = self._tree_world()
        if not world.determinant:
            raise ValueError(f"{self!r} is scaled or skewed flat, so it has no local coordinates")
        point = world.unapply(complex(checks.number("x", x), checks.number("y", y)))
        return point.real, point.imag

    # The tree

    @property
    def parent(self) -> Container | None:
        """The container that it is in, or None."""
        return self._tree_parent

    @property
    def stage(self) -> Stage | None:
        """The stage that this node is on, however deep."""
        if self._tree_stage is None:
            # So that a callback may go on after asking for another scene.
            for node in lineage(self):
                if node._is_group and (stage := node._stage_just_left()) is not None:
                    return stage
        return self._tree_stage

    def remove(self) -> None:
        """Leave the parent, if there is one. All that runs on it waits until it is back."""
        if self._tree_parent is not None:
            self._tree_parent._tree_children.discard(self)
            if self._tree_stage is not None:
                self._set_tree_stage(None)

    # Callbacks

    @overload
    def on(self, event: str) -> Decorator: ...
    @overload
    def on(self, event: str, callback: Callback) -> Handle: ...
    def on(self, event: str, callback: Callback | None = None) -> Handle | Decorator:
        """Call `callback` at each `event`. With no callback, this is a decorator."""
        self.__check_event(event)
        if callback is None:
            return lambda function: self.on(event, function)
        if event in self._routed_events:
            check_takes_one(callback, "an Event")
        if self._event_listeners is None:
            self._event_listeners = Listeners()
        handle = self._event_listeners.add(event, callback)
        self._listening_for(event)
        self._route_input(None, self._tree_stage)
        return handle

    def emit(self, event: str, *args: object) -> None:
        """Call this node's listeners for `event` now."""
        self.__check_event(event)
        if self._event_listeners is not None:
            for callback in self._event_listeners.callbacks(event):
                callback(*args)

    def wait_for(self, event: str) -> Future:
        """For a coroutine to await: this node's next `event`. It gives what a listener gets."""
        return NextEvent(self.on, [event])

    # Internals. Their names are mangled or unusual, to leave the plain ones to users' subclasses.

    def _apply_keywords(self, options: Mapping[str, object]) -> None:
        for keyword in in_keyword_order(cast(type, type(self)), *options):
            setattr(self, keyword, options[keyword])

    def _set_tree_stage(self, stage: Stage | None) -> None:
        if self._node_effects is not None:
            self._lead_mask(self._tree_stage, stage)
        if self._event_listeners is not None:
            self._route_input(self._tree_stage, stage)
        self._tree_stage = stage
        if self._timed_tasks:
            self._move_tasks()

    def _move_to_store(self, store: Store) -> None:
        table = store.groups if self._is_group else store.sprites
        if self._node_effects is not None:
            self._store_table.store.effects.update(key_of(self), None)
        self._store_row = table.take_from(self._store_table, self._store_row)
        self._store_table, self._store_line = table, self._store_row >> LINE_BITS
        if self._node_effects is not None:
            store.effects.update(key_of(self), self._node_effects)

    def _tree_world(self) -> Affine:
        world = self._store_table.transform_of(self._store_row)
        node = self._tree_parent
        while node is not None:
            world = node._store_table.transform_of(node._store_row).after(world)
            node = node._tree_parent
        return world

    def _bounds_under(self, transform: Affine) -> Rect:
        return self._box_under(transform) or transform.box(0j, 0j)

    def _unscaled_size(self) -> tuple[float, float]:
        return self._bounds_under(Affine())[2:]

    def __scale_for(self, name: str, size: float, unscaled: float, scale: float) -> float:
        size = max(checks.number(name, size), 0)  # As a health bar's is, after the last blow.
        if not unscaled:
            raise ValueError(f"{self!r} has nothing in it to stretch; set its {name} once it has")
        return size / unscaled * (-1 if scale < 0 else 1)

    def __check_event(self, event: str) -> None:
        if event not in self.events:
            raise unknown_name(f"{type(self).__name__} event", event, self.events)

    def _stage_just_left(self) -> Stage | None:
        return None

    def _listening_for(self, event: str) -> None:
        """Called when a listener is added."""

    def _box_under(self, transform: Affine) -> Rect | None:
        """The box around what this node shows, with `transform` in place of its own."""
        raise NotImplementedError

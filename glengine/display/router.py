"""Takes a stage's input to its nodes: bubbling, hover, clicks and drags."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from glengine.display.effects import lineage
from glengine.display.event import BROADCAST_EVENTS, DRAG_EVENTS, Delivery, Event, Target
from glengine.display.hit_search import catch_at, front_to_back, targets_at
from glengine.display.tooltips import Tooltips

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.stage import Stage

DRAG_DISTANCE = 4.0  # Units. A press that wanders less is still a click.


class _Aim(NamedTuple):
    """What is under the pointer."""

    path: tuple[Node, ...]  # From the node that catches it, or else the stage, up to the stage.
    find_target: Callable[[], Target]


@dataclass
class _Press:
    aim: _Aim
    point: complex  # Where it began, and then where its last "drag" was.
    follower: Node | None  # The draggable node.
    grip: complex  # From the pointer to the follower, in its parent's coordinates.
    grip_parent: Node | None
    followed: complex | None = None  # The pointer in those, when the follower last moved.
    dragging: bool = False
    spent: bool = False  # Whether it can no longer be a click or a drag.


class Router:
    """Nodes are kept by id, since a subclass may define equality."""

    def __init__(self, stage: Stage) -> None:
        self.point = 0j
        self.has_pointer = False
        self.tooltips = Tooltips(stage)
        self._stage = stage
        self._catchers: dict[int, Node] = {}
        self._hover_watchers: dict[int, Node] = {}
        self._key_listeners: dict[int, Node] = {}
        self._hovered: dict[int, Node] = {}  # Those sent "pointer_enter", outermost first.
        self._presses: dict[str, _Press] = {}  # By button.
        self._lost_hovered = False

    # Who listens

    def enrol(self, node: Node) -> None:
        if node is self._stage:
            return
        for members, belongs in (
            (self._catchers, node._catches_pointer()),
            (self._hover_watchers, node._watches_hover()),
            (self._key_listeners, node._listens_to_input(BROADCAST_EVENTS)),
        ):
            if belongs:
                members[id(node)] = node
            else:
                members.pop(id(node), None)

    def forget(self, node: Node) -> None:
        for members in (self._catchers, self._hover_watchers, self._key_listeners):
            members.pop(id(node), None)
        self._lost_hovered |= id(node) in self._hovered

    @property
    def is_watching(self) -> bool:
        """Whether a change of the tree under a still pointer could matter."""
        hover_matters = self._hover_watchers or self._stage._input_settings.tooltip
        return bool(
            (self.has_pointer and hover_matters)
            or self._presses
            or self._lost_hovered
            or self.tooltips.is_active
        )

    @property
    def cursor(self) -> str:
        drag = self._drag if self._presses else None
        for node in _bubbling(drag.aim.path if drag else reversed(self._hovered.values())):
            if node._input_settings.hover_cursor:
                return node._input_settings.hover_cursor
        return "arrow"

    def hovered(self) -> Node | None:
        node = self._aim().path[0] if self.has_pointer else None
        return None if node is self._stage else node

    # What arrives

    def broadcast(self, event: Event) -> None:
        listeners = [*self._key_listeners.values()]
        if len(listeners) > 1:
            listeners = front_to_back(self._stage, listeners)
        # Chosen first, so that the key that opens a dialog does not also close it.
        self._send(event, [node for node in (*listeners, self._stage) if self._is_live(node)])

    def move(self, step: complex) -> None:
        # Drags come first, or the pointer would leave the node that is about to follow it.
        for button, press in tuple(self._presses.items()):
            if self._presses.get(button) is press:
                self._pull(button, press)
        aim, drag = self._hover(), self._drag
        self._bubble("pointer_move", drag.aim if drag else aim, dx=step.real, dy=step.imag)

    def wheel(self, wheel_x: float, wheel_y: float) -> None:
        self._bubble("wheel", self._hover(), wheel_x=wheel_x, wheel_y=wheel_y)

    def press(self, button: str) -> None:
        if (unfinished := self._presses.pop(button, None)) is not None:
            self._end_drag(button, unfinished)
        aim = self._hover()
        draggables = (node for node in _bubbling(aim.path) if node._input_settings.draggable)
        follower = next(draggables, None) if button == "left" else None
        grip, parent = 0j, None
        if follower is not None:
            parent = follower._tree_parent
            grip = complex(*follower.position) - (self._point_in(parent) or 0j)
        if self._catchers or self._stage._listens_to_input(("click", *DRAG_EVENTS)):
            self._presses[button] = _Press(aim, self.point, follower, grip, parent)
        self.tooltips.dismiss()
        self._bubble("pointer_down", aim, button=button)

    def release(self, button: str, may_click: bool = True) -> None:
        """The release goes where the press went, so that a button can always spring back."""
        here, press = self._hover(), self._presses.pop(button, None)
        if press is None:
            self._bubble("pointer_up", here, button=button)
            return
        self._bubble("pointer_up", press.aim, button=button)
        self._end_drag(button, press)
        if may_click and not press.spent and here.path[0] is press.aim.path[0]:
            target = partial(_clicked, press.aim, here)
            self._bubble("click", _Aim(here.path, target), button=button)

    def refresh(self) -> None:
        """Catch up with whatever has moved or gone since the pointer last did."""
        for button, press in tuple(self._presses.items()):
            if not self._is_live(press.aim.path[0]):
                self._end_drag(button, press)
                press.spent = True
            elif press.dragging:
                self._follow(press)
        if self._hover_watchers or self._lost_hovered or self.tooltips.is_active:
            self._hover()
        else:
            self._show_tooltip()

    def enter(self) -> None:
        self.has_pointer = True
        self._hover()

    def leave(self) -> None:
        self.has_pointer = False
        self._hover()

    # Hover

    def _aim(self, ignored: Node | None = None) -> _Aim:
        catch, node = None, self._stage
        if self._catchers and self.has_pointer:
            catch = catch_at(node, self.point, self._catchers.values(), ignored)
        if catch is None:
            return _Aim((node,), partial(_target_in, node, self.point, Target()))
        catcher, target = catch
        if target is None:
            return _Aim(
                (*lineage(catcher),), partial(_target_in, catcher, self.point, Target(catcher))
            )
        return _Aim((*lineage(catcher),), partial(Target, *target))

    def _hover(self) -> _Aim:
        """Send "pointer_leave" and "pointer_enter" to each node for which that has changed."""
        self._lost_hovered = False
        self._drop_cancelled()
        aim = self._aim()
        path = aim.path if self.has_pointer else ()
        inside = {id(node): node for node in reversed(path)}
        for node in [node for key, node in reversed(self._hovered.items()) if key not in inside]:
            if self._hovered.pop(id(node), None) is not None:
                self._send(self._event("pointer_leave", partial(Target, node)), [node], True)
        for key, node in inside.items():
            if key not in self._hovered and self._is_live(node):
                self._hovered[key] = node
                self._send(self._event("pointer_enter", aim.find_target), [node])
        # In the path's order, as a node may have changed parents.
        self._hovered = {key: node for key, node in inside.items() if key in self._hovered}
        self._show_tooltip()
        return aim

    def _drop_cancelled(self) -> None:
        """Cancelling a listener tells nobody, so the last are checked until one is in use."""
        watchers, catchers = self._hover_watchers, self._catchers
        while watchers and not (node := watchers[next(reversed(watchers))])._watches_hover():
            self.enrol(node)
        while catchers and not (node := catchers[next(reversed(catchers))])._catches_pointer():
            self.enrol(node)

    def _show_tooltip(self) -> None:
        nodes = _bubbling(reversed(self._hovered.values()))
        owners = (node for node in nodes if node._input_settings.tooltip)
        self.tooltips.update(None if self._drag else next(owners, None), self.point)

    # Drags

    @property
    def _drag(self) -> _Press | None:
        return next((press for press in self._presses.values() if press.dragging), None)

    def _pull(self, button: str, press: _Press) -> None:
        if not press.dragging:
            if (
                press.spent
                or not self._is_live(press.aim.path[0])
                or abs(self.point - press.point) < DRAG_DISTANCE
            ):
                return
            listening = (node._listens_to_input(DRAG_EVENTS) for node in _bubbling(press.aim.path))
            if press.follower is None and not any(listening):
                return
            press.dragging = press.spent = True
            self._bubble("drag_start", press.aim, button=button)
        if press.dragging:  # A listener may have ended it.
            step, press.point = self.point - press.point, self.point
            self._follow(press)
            self._bubble("drag", press.aim, button=button, dx=step.real, dy=step.imag)

    def _follow(self, press: _Press) -> None:
        node = press.follower
        if node is None or not node._input_settings.draggable or not self._is_live(node):
            return
        parent = node._tree_parent
        if parent is not press.grip_parent:  # Lifted into another layer, it keeps its grip.
            press.grip = _turned_between(press.grip_parent, parent, press.grip)
            press.grip_parent = parent
        # Only the pointer or the parent moves it, so that a "drag" listener may correct its place.
        if (point := self._point_in(parent)) is not None and point != press.followed:
            press.followed = point
            node.teleport((point + press.grip).real, (point + press.grip).imag)

    def _end_drag(self, button: str, press: _Press) -> None:
        if press.dragging:
            press.dragging = False
            dragged = press.aim.path[0] if press.follower is None else press.follower
            beneath = self._aim(ignored=dragged).path[0]
            drop_target = None if beneath is self._stage else beneath
            event = self._event(
                "drag_end", press.aim.find_target, button=button, drop_target=drop_target
            )
            self._send(event, _bubbling(press.aim.path), True)

    def _point_in(self, node: Node | None) -> complex | None:
        if node is None:
            return self.point
        world = node._tree_world()
        return world.unapply(self.point) if world.determinant else None

    # Delivery

    def _event(self, name: str, find_target: Callable[[], Target], **fields: Any) -> Event:
        x, y = self.point.real, self.point.imag
        return Event(name, x, y, _delivery=Delivery(find_target), **fields)

    def _bubble(self, name: str, aim: _Aim, **fields: Any) -> None:
        path = [node for node in _bubbling(aim.path) if node._event_listeners is not None]
        self._send(self._event(name, aim.find_target, **fields), path)

    def _send(self, event: Event, nodes: Iterable[Node], to_departed: bool = False) -> None:
        delivery = event._delivery
        for node in nodes:
            if event.type in node._routed_events and (to_departed or self._is_live(node)):
                delivery.current = node
                node.emit(event.type, event)
                if delivery.stopped:
                    return

    def _is_live(self, node: Node) -> bool:
        above: Node | None = node  # Not `lineage`, as this runs twice for each listener to a key.
        while above is not None and above._input_settings.input_enabled:
            above = above._tree_parent
        return above is None and node._tree_stage is self._stage


def _bubbling(path: Iterable[Node]) -> list[Node]:
    """The path as far as the first node that blocks the pointer."""
    nodes = []
    for node in path:
        nodes.append(node)
        if node._input_settings.blocks_pointer:
            break
    return nodes


def _target_in(node: Node, point: complex, otherwise: Target) -> Target:
    return next(targets_at(node, point, enabled_only=True), otherwise)


def _clicked(pressed: _Aim, released: _Aim) -> Target:
    """A press on one part of a node and a release on another is a click on the whole."""
    first, last, whole = pressed.find_target(), released.find_target(), released.path[0]
    if first.node is last.node and first.item == last.item:
        return last
    return Target(None if whole._tree_stage is whole else whole)


def _turned_between(old: Node | None, new: Node | None, vector: complex) -> complex:
    if old is None or new is None or not (world := new._tree_world()).determinant:
        return vector
    return complex(world.inverse().turn(old._tree_world().turn(vector)))

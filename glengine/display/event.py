"""The names of keys, buttons and input events, and what a listener is passed."""

from __future__ import annotations

import string
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from glengine.display.node import Node

MODIFIERS = ("shift", "control", "alt", "super")
_NAMED_KEYS = """
    space enter escape tab backspace insert delete left right up down page_up page_down home end
    caps_lock scroll_lock num_lock print_screen pause menu apostrophe comma minus period slash
    semicolon equal left_bracket backslash right_bracket grave_accent
    kp_decimal kp_divide kp_multiply kp_subtract kp_add kp_enter kp_equal
"""
KEYS: tuple[str, ...] = (
    *_NAMED_KEYS.split(),
    *string.ascii_lowercase,
    *string.digits,
    *(f"kp_{digit}" for digit in string.digits),
    *(f"f{number}" for number in range(1, 26)),
    *(f"{side}_{modifier}" for modifier in MODIFIERS for side in ("left", "right")),
)
BUTTONS = ("left", "right", "middle")

KEY_EVENTS = ("key_down", "key_repeat", "key_up", "text")
GAMEPAD_EVENTS = (
    "gamepad_down",
    "gamepad_up",
    "gamepad_axis",
    "gamepad_connect",
    "gamepad_disconnect",
)
HOVER_EVENTS = ("pointer_enter", "pointer_leave")
DRAG_EVENTS = ("drag_start", "drag", "drag_end")
FED_POINTER_EVENTS = ("pointer_down", "pointer_up", "pointer_move", "wheel", *HOVER_EVENTS)
POINTER_EVENTS = ("click", *FED_POINTER_EVENTS, *DRAG_EVENTS)
BROADCAST_EVENTS = (*KEY_EVENTS, *GAMEPAD_EVENTS)
INPUT_EVENTS = (*KEY_EVENTS, *POINTER_EVENTS, *GAMEPAD_EVENTS)


class Target(NamedTuple):
    node: Node | None = None
    item: int | None = None  # In a SpriteBatch.


class Delivery:
    """The part of an event that changes on its way. Its target is found only if it is asked for."""

    def __init__(self, find_target: Callable[[], Target] = Target) -> None:
        self.current: Node | None = None
        self.stopped = False
        self._find_target = find_target

    @cached_property
    def target(self) -> Target:
        return self._find_target()


@dataclass(frozen=True, slots=True)
class Event:
    """What input listeners are passed. `x` and `y` are the pointer, in stage coordinates."""

    type: str
    """The event's name, such as "key_down"."""
    x: float = 0.0
    """The pointer's x, in stage coordinates."""
    y: float = 0.0
    """The pointer's y, in stage coordinates."""
    key: str | None = None
    """The key's name, by its place on a US keyboard, such as "a" or "space"."""
    button: str | None = None
    """Of the pointer or of a gamepad."""
    text: str = ""
    """What was typed, or the name of a gamepad that connects."""
    wheel_x: float = 0.0
    """Notches turned. Positive is right."""
    wheel_y: float = 0.0
    """Notches turned. Positive is down, as y is."""
    dx: float = 0.0
    """Stage units that the pointer has gone right since the last "pointer_move" or "drag"."""
    dy: float = 0.0
    """The same, downwards."""
    gamepad: int | None = None
    """The gamepad's number, from 0."""
    axis: str | None = None
    """At "gamepad_axis", its name, such as "left_x"."""
    value: float = 0.0
    """At "gamepad_axis", from -1 to 1 for a stick and from 0 to 1 for a trigger."""
    drop_target: Node | None = None
    """At "drag_end", the node beneath the dragged one that would catch the pointer."""
    repeat: bool = False
    """At "text", whether it comes from a key that is being held."""
    _delivery: Delivery = field(default_factory=Delivery, repr=False, compare=False)

    @property
    def target(self) -> Node | None:
        """The node under the pointer, which may lie deep inside the one that is listening."""
        return self._delivery.target.node

    @property
    def index(self) -> int | None:
        """The item under the pointer, if the target is a SpriteBatch."""
        return self._delivery.target.item

    @property
    def current(self) -> Node | None:
        """The node whose listeners are being called."""
        return self._delivery.current

    def stop(self) -> None:
        """Let no further node have this event. The current one's other listeners still do."""
        self._delivery.stopped = True

"""Keys and the pointer: one way in for a window, a host app or a test."""

from __future__ import annotations

import string
from collections.abc import Callable
from dataclasses import dataclass

from glengine.core import checks

_MODIFIERS = ("shift", "control", "alt", "super")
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
    *(f"{side}_{modifier}" for modifier in _MODIFIERS for side in ("left", "right")),
)
BUTTONS = ("left", "right", "middle")
INPUT_EVENTS = ("key_down", "key_up", "text", "pointer_down", "pointer_up", "pointer_move", "wheel")
_KEYS_MEANT_BY = {key: (key,) for key in KEYS} | {
    modifier: (f"left_{modifier}", f"right_{modifier}") for modifier in _MODIFIERS
}


@dataclass(frozen=True, slots=True)
class Event:
    """What a stage's listeners are passed. `x` and `y` are the pointer, in stage coordinates."""

    type: str
    x: float = 0.0
    y: float = 0.0
    key: str | None = None
    button: str | None = None
    text: str = ""
    wheel_x: float = 0.0
    wheel_y: float = 0.0
    """Notches turned. Positive is down, as y is."""


class Input:
    """What is held now, and the way to feed events in.

    stage.input.feed("key_down", key="space")
    stage.input.is_down("space")
    """

    def __init__(self, dispatch: Callable[[str, Event], None]) -> None:
        self.pointer = (0.0, 0.0)
        """The pointer's last place, in stage coordinates."""
        self._dispatch = dispatch
        self._keys: dict[str, None] = {}
        self._buttons: dict[str, None] = {}
        self._pressed: set[str] = set()

    @property
    def buttons(self) -> frozenset[str]:
        """The pointer buttons that are held."""
        return frozenset(self._buttons)

    def is_down(self, key: str) -> bool:
        """Whether `key` is held. "shift", "control", "alt" and "super" mean either side."""
        return not self._keys.keys().isdisjoint(_keys_meant_by(key))

    def was_pressed(self, key: str) -> bool:
        """Whether `key` went down since the last step. It is true for exactly one step."""
        return not self._pressed.isdisjoint(_keys_meant_by(key))

    def feed(
        self,
        event: str,
        *,
        key: str | None = None,
        x: float | None = None,
        y: float | None = None,
        button: str = "left",
        text: str = "",
        wheel_x: float = 0.0,
        wheel_y: float = 0.0,
    ) -> None:
        """Update the state and call the stage's listeners. `x` and `y` are stage coordinates."""
        checks.choice("input event", event, INPUT_EVENTS)
        x = self.pointer[0] if x is None else checks.number("x", x)
        y = self.pointer[1] if y is None else checks.number("y", y)
        clicked = None
        if event in ("key_down", "key_up"):
            if key is None:
                raise TypeError(f"a {event} event needs key=")
            key = _keys_meant_by(key)[0]
            if not _hold(self._keys, key, event == "key_down"):
                return
            if event == "key_down":
                self._pressed.add(key)
        elif event in ("pointer_down", "pointer_up"):
            clicked = checks.choice("button", button, BUTTONS)
            _hold(self._buttons, clicked, event == "pointer_down")
        self.pointer = x, y
        self._dispatch(event, Event(event, x, y, key, clicked, text, wheel_x, wheel_y))

    def release_all(self) -> None:
        """Let go of everything, as a host should when it loses the focus."""
        for key in tuple(self._keys):
            self.feed("key_up", key=key)
        for button in tuple(self._buttons):
            self.feed("pointer_up", button=button)


def _keys_meant_by(key: str) -> tuple[str, ...]:
    return _KEYS_MEANT_BY[checks.choice("key", key, _KEYS_MEANT_BY)]


def _hold(held: dict[str, None], name: str, down: bool) -> bool:
    """Record a press or a release. Return whether it is news, as a key's auto-repeat is not."""
    was_down = name in held
    if down:
        held[name] = None
    else:
        held.pop(name, None)
    return down != was_down

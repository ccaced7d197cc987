"""Reads gamepads through glfw, which has their state but no events for it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import glfw

from glengine.display.gamepad import GAMEPAD_AXES, GAMEPAD_BUTTONS, MAX_GAMEPADS

Change = tuple[str, dict[str, Any]]

_BUTTONS = {name: getattr(glfw, f"GAMEPAD_BUTTON_{name.upper()}") for name in GAMEPAD_BUTTONS}
_AXES = {name: getattr(glfw, f"GAMEPAD_AXIS_{name.upper()}") for name in GAMEPAD_AXES}
# glfw's callback for a new pad is one for the whole process, and a host may be using it.
_SCAN_SECONDS = 0.5


@dataclass
class _Pad:
    number: int
    values: dict[str, float] = field(default_factory=dict)


class GlfwGamepads:
    """A new pad takes the lowest free number, so the only one is always 0."""

    def __init__(self) -> None:
        self._by_joystick: dict[int, _Pad] = {}
        self._next_scan = 0.0

    @property
    def numbers(self) -> list[int]:
        return [pad.number for pad in self._by_joystick.values()]

    def changes(self) -> Iterator[Change]:
        if (now := time.monotonic()) >= self._next_scan:
            self._next_scan = now + _SCAN_SECONDS
            yield from self._scan()
        for joystick, pad in tuple(self._by_joystick.items()):
            if (state := glfw.get_gamepad_state(joystick)) is None:
                del self._by_joystick[joystick]
                yield "gamepad_disconnect", {"gamepad": pad.number}
            else:
                yield from _differences(pad, state)

    def _scan(self) -> Iterator[Change]:
        for joystick in range(MAX_GAMEPADS):
            if joystick not in self._by_joystick and glfw.joystick_is_gamepad(joystick):
                number = min(set(range(MAX_GAMEPADS)).difference(self.numbers))
                self._by_joystick[joystick] = _Pad(number)
                name = glfw.get_gamepad_name(joystick) or ""
                yield "gamepad_connect", {"gamepad": number, "text": name}


def _differences(pad: _Pad, state: Any) -> Iterator[Change]:
    for button, place in _BUTTONS.items():
        if (down := state.buttons[place]) != pad.values.get(button, 0):
            pad.values[button] = down
            event = "gamepad_down" if down else "gamepad_up"
            yield event, {"gamepad": pad.number, "button": button}
    for axis, place in _AXES.items():
        value = state.axes[place]
        # glfw's triggers rest at -1. Rounding keeps a stick's tremor out of recordings.
        value = round((value + 1) / 2 if axis.endswith("trigger") else value, 2)
        if value != pad.values.get(axis, 0):
            pad.values[axis] = value
            yield "gamepad_axis", {"gamepad": pad.number, "axis": axis, "value": value}

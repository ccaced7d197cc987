"""One thing fed to a stage's input, checked, and a recording of many."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from glengine.core import checks
from glengine.display.event import BUTTONS, KEYS, MODIFIERS
from glengine.display.gamepad import GAMEPAD_AXES, GAMEPAD_BUTTONS, MAX_GAMEPADS

_KEYS_MEANT_BY = {key: (key,) for key in KEYS} | {
    modifier: (f"left_{modifier}", f"right_{modifier}") for modifier in MODIFIERS
}


def keys_meant_by(key: str) -> tuple[str, ...]:
    if type(key) is str and key in _KEYS_MEANT_BY:  # Games ask about keys in every step.
        return _KEYS_MEANT_BY[key]
    return _KEYS_MEANT_BY[checks.choice("key", _string("key", key), _KEYS_MEANT_BY)]


def checked_gamepad(number: int) -> int:
    return checks.whole("gamepad", number, 0, MAX_GAMEPADS - 1)


def _string(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    return value


def _numbers(*names: str) -> dict[str, Callable[[Any], object]]:
    return {name: partial(checks.number, name) for name in names}


_KEY = {"key": lambda key: keys_meant_by(key)[0]}
_BUTTON = {"button": partial(checks.choice, "button", choices=BUTTONS)}
_PAD = {"gamepad": checked_gamepad}
_PAD_BUTTON = _PAD | {"button": partial(checks.choice, "gamepad button", choices=GAMEPAD_BUTTONS)}
# Recordings store these names, so none may change or go.
FIELDS: dict[str, Mapping[str, Callable[[Any], object]]] = {
    "key_down": _KEY,
    "key_up": _KEY,
    "text": {"text": partial(_string, "text")},
    "pointer_down": _BUTTON,
    "pointer_up": _BUTTON,
    "pointer_move": {},
    "pointer_enter": {},
    "pointer_leave": {},
    "wheel": _numbers("wheel_x", "wheel_y"),
    "gamepad_connect": _PAD | {"text": partial(_string, "text")},
    "gamepad_disconnect": _PAD,
    "gamepad_down": _PAD_BUTTON,
    "gamepad_up": _PAD_BUTTON,
    "gamepad_axis": {
        **_PAD,
        "axis": partial(checks.choice, "gamepad axis", choices=GAMEPAD_AXES),
        "value": partial(checks.number, "value", least=-1, most=1),
    },
    "release_all": {},
}


class Feed(NamedTuple):
    """One call of `Input.feed`."""

    type: str
    """The event's name."""
    fields: dict[str, Any]
    """Its keywords."""

    @staticmethod
    def checked(event: Any, given: Mapping[str, Any]) -> Feed:
        """Keep the fields that `event` needs, and `x` and `y` if they are given."""
        if type(event) is not str or event not in FIELDS:
            checks.choice("input event", _string("event", event), FIELDS)
        fields = {}
        for name, check in FIELDS[event].items():
            if given.get(name) is None:
                raise TypeError(f"a {event} event needs {name}=")
            fields[name] = check(given[name])
        for name in ("x", "y"):
            if given.get(name) is not None:
                fields[name] = checks.number(name, given[name])
        return Feed(event, fields)


@dataclass(repr=False)
class InputRecording:
    """Input with the steps it arrived in. `Input.record` and `load_input` make one."""

    step_rate: float
    """The steps a second of the stage that it was made on, which a replay must match."""
    steps: int = 0
    """Its length."""
    events: list[tuple[int, Feed]] = field(default_factory=list)
    """Each with the number of steps that ran before it."""

    def __repr__(self) -> str:
        return f"<InputRecording of {len(self.events)} events in {self.duration:g} s>"

    @property
    def duration(self) -> float:
        """In seconds of game time."""
        return self.steps / self.step_rate

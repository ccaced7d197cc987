"""The state of one gamepad."""

import math

from glengine.core import checks

GAMEPAD_BUTTONS = (
    *("a", "b", "x", "y", "left_bumper", "right_bumper", "back", "start", "guide"),
    *("left_thumb", "right_thumb", "dpad_up", "dpad_right", "dpad_down", "dpad_left"),
)
GAMEPAD_AXES = ("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger")
MAX_GAMEPADS = 16


class Gamepad:
    """One player's pad, with the names of an Xbox layout. With none connected, it is at rest.

    pad = stage.input.gamepad(0)
    x, y = pad.stick("left")
    """

    def __init__(self, number: int) -> None:
        self.number = number
        """The player's number, from 0."""
        self.name = ""
        """What the device calls itself."""
        self.connected = False
        """Whether a pad is plugged in under this number."""
        self._dead_zone = 0.15
        self._held: dict[str, None] = {}
        self._pressed: set[str] = set()
        self._axes = dict.fromkeys(GAMEPAD_AXES, 0.0)

    def __repr__(self) -> str:
        return f"<Gamepad {self.number} {repr(self.name) if self.connected else 'not connected'}>"

    @property
    def dead_zone(self) -> float:
        """The share of a stick's or trigger's travel that counts as rest."""
        return self._dead_zone

    @dead_zone.setter
    def dead_zone(self, share: float) -> None:
        self._dead_zone = checks.number("dead_zone", share, 0, 0.99)

    def is_down(self, button: str) -> bool:
        """Whether a button, such as "a" or "dpad_up", is held."""
        return checks.choice("gamepad button", button, GAMEPAD_BUTTONS) in self._held

    def was_pressed(self, button: str) -> bool:
        """Whether `button` went down since the last step. It is true for exactly one step."""
        return checks.choice("gamepad button", button, GAMEPAD_BUTTONS) in self._pressed

    def axis(self, axis: str) -> float:
        """From -1 to 1 with y down, or from 0 to 1 for a trigger, past the dead zone."""
        side, _, part = checks.choice("gamepad axis", axis, GAMEPAD_AXES).partition("_")
        if part == "trigger":
            return self._live_share(self._axes[axis])
        return self.stick(side)[part == "y"]

    def stick(self, side: str = "left") -> tuple[float, float]:
        """Both axes of a stick. The dead zone is round, and the length is at most 1."""
        checks.choice("stick", side, ("left", "right"))
        x, y = self._axes[f"{side}_x"], self._axes[f"{side}_y"]
        length = math.hypot(x, y)
        share = self._live_share(length)
        return (x / length * share, y / length * share) if share else (0.0, 0.0)

    def _live_share(self, travel: float) -> float:
        return min(max(travel - self._dead_zone, 0.0) / (1 - self._dead_zone), 1.0)

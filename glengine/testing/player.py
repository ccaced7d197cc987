"""Plays a stage as a person would, in exact time."""

from typing import TypeAlias

from glengine.core import checks
from glengine.display.node import Node
from glengine.display.stage import Stage

Place: TypeAlias = Node | tuple[float, float]


class Player:
    """Feeds a stage whole gestures, and runs the steps in which the game sees them.

        player = Player(stage)
        player.click(start_button)
        player.hold("right", seconds=0.5)

    A place is (x, y) in stage coordinates, or a node, which means its middle.
    """

    def __init__(self, stage: Stage) -> None:
        if not isinstance(stage, Stage):
            raise TypeError(f"a Player takes a Stage, not {stage!r}")
        self.stage = stage
        """The stage that it plays."""

    def step(self, count: int = 1) -> None:
        """Let the time of `count` steps pass."""
        self.stage.advance(checks.whole("count", count, 0) / self.stage.step_rate)

    def wait(self, seconds: float) -> None:
        """Let `seconds` of game time pass."""
        self.stage.advance(seconds)

    def press(self, *keys: str) -> None:
        """Hold the keys together for one step."""
        self.hold(*keys, seconds=1 / self.stage.step_rate)

    def hold(self, *keys: str, seconds: float) -> None:
        """Hold the keys together for `seconds` of game time, and let go."""
        seconds = checks.number("seconds", seconds, 0)
        for key in keys:
            self.stage.input.feed("key_down", key=key)
        self.wait(seconds)
        for key in reversed(keys):
            self.stage.input.feed("key_up", key=key)

    def type(self, text: str) -> None:
        """Send a "text" event for each character. No time passes."""
        for character in text:
            self.stage.input.feed("text", text=character)

    def move(self, place: Place) -> None:
        """Put the pointer there. No time passes."""
        x, y = self._point(place)
        self.stage.input.feed("pointer_move", x=x, y=y)

    def click(self, place: Place, button: str = "left") -> None:
        """Press and let go there, and then run one step. Whatever is in front gets the click."""
        self.move(place)
        self.stage.input.feed("pointer_down", button=button)
        self.stage.input.feed("pointer_up", button=button)
        self.step()

    def drag(self, start: Place, end: Place, button: str = "left", *, steps: int = 4) -> None:
        """Press at `start`, move in a straight line for `steps` steps, and let go at `end`."""
        steps = checks.whole("steps", steps, 1)
        (x, y), (end_x, end_y) = self._point(start), self._point(end)
        self.move((x, y))
        self.stage.input.feed("pointer_down", button=button)
        for done in range(1, steps + 1):
            self.move((x + (end_x - x) * done / steps, y + (end_y - y) * done / steps))
            self.step()
        self.stage.input.feed("pointer_up", button=button)

    def _point(self, place: Place) -> tuple[float, float]:
        if not isinstance(place, Node):
            return checks.point("a place", place)
        if place.stage is not self.stage:
            raise ValueError(f"{place!r} is not on this player's stage")
        return place._bounds_under(place._tree_world()).center

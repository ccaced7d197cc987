"""Keys, the pointer and gamepads: one way in for a window, a host app, a test or a replay."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from glengine.core import checks
from glengine.core.errors import Error
from glengine.display.event import FED_POINTER_EVENTS, GAMEPAD_EVENTS, Event
from glengine.display.feeds import Feed, InputRecording, checked_gamepad, keys_meant_by
from glengine.display.gamepad import GAMEPAD_AXES, Gamepad
from glengine.display.router import Router

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.stage import Stage
    from glengine.display.tooltips import Tooltips


class Input:
    """What is held now, and the way to feed events in.

    stage.input.feed("key_down", key="space")
    stage.input.is_down("space")
    """

    def __init__(self, stage: Stage) -> None:
        self._router = Router(stage)
        self._scheduler = stage._step_scheduler
        self._keys: dict[str, None] = {}
        self._buttons: dict[str, None] = {}
        self._pressed: set[str] = set()
        self._pads: dict[int, Gamepad] = {}
        self._delivering = False
        self._repeating = False  # Whether the latest key event was an auto-repeat.
        self._recording: InputRecording | None = None
        self._recorded_from = 0
        self._waiting: deque[Feed] = deque()  # To be recorded once the step or listener is over.
        self._script: deque[tuple[int, Feed | None]] = deque()  # To replay. None is its end.

    # State

    @property
    def pointer(self) -> tuple[float, float]:
        """The pointer's last place, in stage coordinates."""
        return self._router.point.real, self._router.point.imag

    @pointer.setter
    def pointer(self, pointer: tuple[float, float]) -> None:
        self._router.point = complex(*checks.point("pointer", pointer))

    @property
    def buttons(self) -> frozenset[str]:
        """The pointer buttons that are held."""
        return frozenset(self._buttons)

    @property
    def hovered(self) -> Node | None:
        """The node that catches the pointer where it is now."""
        return self._router.hovered()

    @property
    def cursor(self) -> str:
        """The shape that the pointer should have. Our window shows it, and a host may."""
        return self._router.cursor

    @property
    def tooltips(self) -> Tooltips:
        """How tooltips look, and how soon they appear."""
        return self._router.tooltips

    @property
    def gamepads(self) -> tuple[Gamepad, ...]:
        """Those that are connected."""
        return tuple(pad for _, pad in sorted(self._pads.items()) if pad.connected)

    def gamepad(self, number: int = 0) -> Gamepad:
        """A player's pad, whether or not it is connected yet."""
        if (number := checked_gamepad(number)) not in self._pads:
            self._pads[number] = Gamepad(number)
        return self._pads[number]

    def is_down(self, key: str) -> bool:
        """Whether `key` is held. "shift", "control", "alt" and "super" mean either side."""
        return not self._keys.keys().isdisjoint(keys_meant_by(key))

    def was_pressed(self, key: str) -> bool:
        """Whether `key` went down since the last step. It is true for exactly one step."""
        return not self._pressed.isdisjoint(keys_meant_by(key))

    # Feeding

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
        gamepad: int = 0,
        axis: str | None = None,
        value: float | None = None,
    ) -> None:
        """Update the state and call the listeners. `x` and `y` are stage coordinates."""
        fed = Feed.checked(event, locals())
        if self._delivering:  # A replay will run the same listener, which will feed this again.
            self._apply(fed)
        elif self._recording is not None:
            self._waiting.append(fed)
            self._catch_up()
        elif not self._script:
            self._deliver(fed)
            self._catch_up()

    def release_all(self) -> None:
        """Let go of everything, with no click, as a host should when it loses the focus."""
        self.feed("release_all")

    # Recording

    @property
    def recording(self) -> InputRecording | None:
        """The recording that is being made."""
        return self._recording

    @property
    def replaying(self) -> bool:
        """Whether a replay is under way, during which other input is ignored."""
        return bool(self._script)

    def record(self) -> InputRecording:
        """Let go of everything, and keep all input from now until `stop()`."""
        self._refuse_if_busy()
        self._recording = recording = InputRecording(self._scheduler.step_rate)
        self._recorded_from = self._scheduler.steps
        self._forget_presses()
        x, y = self.pointer
        pointer = "pointer_enter" if self._router.has_pointer else "pointer_leave"
        self._waiting += [Feed("release_all", {}), Feed(pointer, {"x": x, "y": y})]
        for pad in self.gamepads:
            self._waiting.append(Feed("gamepad_connect", {"gamepad": pad.number, "text": pad.name}))
        self._catch_up()
        return recording

    def replay(self, recording: InputRecording) -> None:
        """Feed `recording` in from now on, at its own steps. Other input is ignored meanwhile."""
        if not isinstance(recording, InputRecording):
            raise TypeError(
                f"replay() takes an InputRecording, not {recording!r}; load_input() reads a file"
            )
        if recording.step_rate != self._scheduler.step_rate:
            raise ValueError(
                f"the recording was made at a step_rate of {recording.step_rate:g}, "
                f"and this stage's is {self._scheduler.step_rate:g}"
            )
        self._refuse_if_busy()
        self._forget_presses()
        start = self._scheduler.steps
        self._script += [(start + step, fed) for step, fed in recording.events]
        self._script.append((start + recording.steps, None))
        self._catch_up()

    def stop(self) -> None:
        """End a recording or a replay. What a replay was holding is let go."""
        self._recording = None
        if self._script:
            self._script.clear()
            self.release_all()

    def _refuse_if_busy(self) -> None:
        if self._recording is not None or self._script:
            doing = "replayed" if self._script else "recorded"
            raise Error(f"input is already being {doing}; call stage.input.stop() first")

    # Steps

    def _forget_presses(self) -> None:
        self._pressed.clear()
        for pad in self._pads.values():
            pad._pressed.clear()

    def _end_step(self) -> None:
        self._forget_presses()
        if self._recording is not None:
            self._recording.steps = self._scheduler.steps - self._recorded_from
        if self._router.is_watching:
            self._deliver(None)
        if self._waiting or self._script:
            self._catch_up()

    def _at_rest(self) -> bool:
        pressed = self._pressed or any(pad._pressed for pad in self._pads.values())
        return not (pressed or self._script or self._waiting or self._router.is_watching)

    def _catch_up(self) -> None:
        """Recorded input acts between steps alone, where a replay can put it exactly."""
        if self._scheduler._stepping or self._delivering:
            return
        fed: Feed | None
        while True:  # A listener may begin a recording or a replay.
            if self._waiting:
                fed = self._waiting.popleft()
                if self._recording is not None:
                    self._recording.events.append((self._recording.steps, fed))
            elif self._script and self._script[0][0] <= self._scheduler.steps:
                fed = self._script.popleft()[1]
            else:
                return
            if fed is not None:
                self._deliver(fed)

    def _deliver(self, fed: Feed | None) -> None:
        """With None, just look at what is under the pointer."""
        nested, self._delivering = self._delivering, True
        try:
            if fed is not None:
                self._apply(fed)
            # A listener may have changed that, and on a paused stage no step will come to see.
            if (fed is None or fed.type != "pointer_move") and self._router.is_watching:
                self._router.refresh()
        finally:
            self._delivering = nested

    # Effects

    def _apply(self, fed: Feed) -> None:
        event, fields, router = fed.type, fed.fields, self._router
        before = router.point
        router.point = complex(fields.get("x", before.real), fields.get("y", before.imag))
        if event in FED_POINTER_EVENTS:
            self._apply_pointer(event, fields, router.point - before)
        elif event in GAMEPAD_EVENTS:
            self._apply_gamepad(event, fields)
        elif event == "text":
            self._broadcast(event, text=fields["text"], repeat=self._repeating)
        elif event == "release_all":
            self._let_go()
        elif _hold(self._keys, fields["key"], event == "key_down"):
            self._repeating = False
            if event == "key_down":
                self._pressed.add(fields["key"])
            self._broadcast(event, key=fields["key"])
        elif event == "key_down":
            self._repeating = True
            self._broadcast("key_repeat", key=fields["key"])

    def _apply_pointer(self, event: str, fields: dict[str, Any], step: complex) -> None:
        router = self._router
        if event == "pointer_leave":
            router.leave()
        elif event == "pointer_enter":
            router.enter()
        elif event == "pointer_up":
            router.has_pointer |= "x" in fields
            self._buttons.pop(fields["button"], None)
            router.release(fields["button"])
        else:
            step, router.has_pointer = step if router.has_pointer else 0j, True
            if event == "pointer_move":
                router.move(step)
            elif event == "wheel":
                router.wheel(fields["wheel_x"], fields["wheel_y"])
            else:
                self._buttons[fields["button"]] = None
                router.press(fields["button"])

    def _apply_gamepad(self, event: str, fields: dict[str, Any]) -> None:
        pad = self.gamepad(fields["gamepad"])
        if event == "gamepad_disconnect":
            if pad.connected:
                self._rest(pad)
                pad.connected = False
                self._broadcast(event, gamepad=pad.number, text=pad.name)
            return
        if not pad.connected:
            pad.connected, pad.name = True, fields.get("text", "")
            self._broadcast("gamepad_connect", gamepad=pad.number, text=pad.name)
        if event == "gamepad_axis":
            self._move_axes(pad, {fields["axis"]: fields["value"]})
        elif "button" in fields and _hold(pad._held, fields["button"], event == "gamepad_down"):
            if event == "gamepad_down":
                pad._pressed.add(fields["button"])
            self._broadcast(event, gamepad=pad.number, button=fields["button"])

    def _move_axes(self, pad: Gamepad, values: dict[str, float]) -> None:
        """The dead zone is round, so one axis of a stick can change the other."""
        before = [*map(pad.axis, GAMEPAD_AXES)]
        pad._axes.update(values)
        for axis, old in zip(GAMEPAD_AXES, before, strict=True):
            if (value := pad.axis(axis)) != old:
                self._broadcast("gamepad_axis", gamepad=pad.number, axis=axis, value=value)

    def _rest(self, pad: Gamepad) -> None:
        for button in tuple(pad._held):
            self._apply(Feed("gamepad_up", {"gamepad": pad.number, "button": button}))
        self._move_axes(pad, dict.fromkeys(GAMEPAD_AXES, 0.0))

    def _let_go(self) -> None:
        for key in tuple(self._keys):
            self._apply(Feed("key_up", {"key": key}))
        for button in tuple(self._buttons):
            if _hold(self._buttons, button, False):
                self._router.release(button, may_click=False)
        for pad in self.gamepads:
            self._rest(pad)

    def _broadcast(self, event: str, **fields: Any) -> None:
        self._router.broadcast(Event(event, *self.pointer, **fields))


def _hold(held: dict[str, None], name: str, down: bool) -> bool:
    """Record a press or a release. Return whether it is news, as a key's auto-repeat is not."""
    was_down = name in held
    if down:
        held[name] = None
    else:
        held.pop(name, None)
    return down != was_down

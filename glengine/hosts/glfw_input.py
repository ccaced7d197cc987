"""Carries a glfw window's keys and pointer to a stage."""

from collections import deque
from collections.abc import Callable
from typing import Any

import glfw

from glengine.display.event import BUTTONS, KEYS
from glengine.display.input import Input
from glengine.hosts.forwarding import feed_pointer, feed_repeat
from glengine.hosts.glfw_display import glfw_errors
from glengine.hosts.glfw_gamepads import GlfwGamepads

_KEY_NAMES = {getattr(glfw, f"KEY_{name.upper()}"): name for name in KEYS}
_BUTTON_NAMES = {getattr(glfw, f"MOUSE_BUTTON_{name.upper()}"): name for name in BUTTONS}
_KEY_ACTIONS = {glfw.PRESS: "key_down", glfw.REPEAT: "key_repeat", glfw.RELEASE: "key_up"}
_CURSOR_SHAPES = {
    "hand": glfw.HAND_CURSOR,
    "text": glfw.IBEAM_CURSOR,
    "crosshair": glfw.CROSSHAIR_CURSOR,
    "resize_x": glfw.HRESIZE_CURSOR,
    "resize_y": glfw.VRESIZE_CURSOR,
}


class GlfwInput:
    """Callbacks only queue events, so that users' listeners never run inside C code.

    It is callbacks and not polling, or a tap within one frame would be missed.
    """

    def __init__(self, handle: Any) -> None:
        self._queue: deque[tuple[str, tuple[float, float] | None, dict[str, Any]]] = deque()
        self._cursor: tuple[float, float] = glfw.get_cursor_pos(handle)
        self._handle = handle
        self._gamepads = GlfwGamepads()
        self._shape = "arrow"
        self._shapes: dict[str, Any] = {}
        glfw.set_cursor_enter_callback(handle, self._on_enter)
        glfw.set_window_focus_callback(handle, self._on_focus)
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_char_callback(handle, self._on_char)
        glfw.set_cursor_pos_callback(handle, self._on_move)
        glfw.set_mouse_button_callback(handle, self._on_button)
        glfw.set_scroll_callback(handle, self._on_scroll)

    def deliver(
        self, target: Input, to_stage: Callable[[float, float], tuple[float, float]]
    ) -> None:
        self._queue += ((event, None, fields) for event, fields in self._gamepads.changes())
        while self._queue:
            event, cursor, fields = self._queue.popleft()
            if event == "key_repeat":
                feed_repeat(target, fields["key"])
            elif cursor is None:
                target.feed(event, **fields)
            else:
                feed_pointer(target, event, to_stage(*cursor), **fields)

    def show_cursor(self, shape: str) -> None:
        if shape != self._shape:
            self._shape = shape
            if shape in _CURSOR_SHAPES and shape not in self._shapes:
                with glfw_errors():  # A theme that lacks the shape leaves the arrow.
                    self._shapes[shape] = glfw.create_standard_cursor(_CURSOR_SHAPES[shape])
            mode = glfw.CURSOR_HIDDEN if shape == "hidden" else glfw.CURSOR_NORMAL
            glfw.set_input_mode(self._handle, glfw.CURSOR, mode)
            cursor: Any = self._shapes.get(shape)
            glfw.set_cursor(self._handle, cursor)

    def close(self, target: Input) -> None:
        """Call once the window is destroyed."""
        while self._shapes:
            glfw.destroy_cursor(self._shapes.popitem()[1])
        self.leave(target)

    def leave(self, target: Input) -> None:
        """Let go of all that is held there, and drop what was on its way."""
        self._queue.clear()
        numbers, self._gamepads = self._gamepads.numbers, GlfwGamepads()
        target.release_all()
        target.feed("pointer_leave")
        for number in numbers:
            target.feed("gamepad_disconnect", gamepad=number)

    def _on_enter(self, handle: Any, entered: int) -> None:
        if not entered:  # The move that follows an entry says where.
            self._queue.append(("pointer_leave", None, {}))

    def _on_focus(self, handle: Any, focused: int) -> None:
        if not focused:
            self._queue.append(("release_all", None, {}))

    def _on_key(self, handle: Any, key: int, scancode: int, action: int, modifiers: int) -> None:
        if key in _KEY_NAMES:
            self._queue.append((_KEY_ACTIONS[action], None, {"key": _KEY_NAMES[key]}))

    def _on_char(self, handle: Any, code_point: int) -> None:
        self._queue.append(("text", None, {"text": chr(code_point)}))

    def _on_move(self, handle: Any, x: float, y: float) -> None:
        self._cursor = x, y
        self._queue.append(("pointer_move", self._cursor, {}))

    def _on_button(self, handle: Any, button: int, action: int, modifiers: int) -> None:
        if button in _BUTTON_NAMES:
            event = "pointer_down" if action == glfw.PRESS else "pointer_up"
            self._queue.append((event, self._cursor, {"button": _BUTTON_NAMES[button]}))

    def _on_scroll(self, handle: Any, x: float, y: float) -> None:
        self._queue.append(("wheel", self._cursor, {"wheel_x": 0.0 - x, "wheel_y": 0.0 - y}))

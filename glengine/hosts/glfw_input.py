"""Carries a glfw window's keys and pointer to a stage."""

from collections import deque
from collections.abc import Callable
from typing import Any

import glfw

from glengine.display.input import BUTTONS, KEYS, Input

_KEY_NAMES = {getattr(glfw, f"KEY_{name.upper()}"): name for name in KEYS}
_BUTTON_NAMES = {getattr(glfw, f"MOUSE_BUTTON_{name.upper()}"): name for name in BUTTONS}


class GlfwInput:
    """Callbacks only queue events, so that users' listeners never run inside C code.

    It is callbacks and not polling, or a tap within one frame would be missed.
    """

    def __init__(self, handle: Any) -> None:
        self._queue: deque[tuple[str, tuple[float, float] | None, dict[str, Any]]] = deque()
        self._cursor: tuple[float, float] = glfw.get_cursor_pos(handle)
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_char_callback(handle, self._on_char)
        glfw.set_cursor_pos_callback(handle, self._on_move)
        glfw.set_mouse_button_callback(handle, self._on_button)
        glfw.set_scroll_callback(handle, self._on_scroll)

    def deliver(
        self, target: Input, to_stage: Callable[[float, float], tuple[float, float]]
    ) -> None:
        while self._queue:
            event, cursor, fields = self._queue.popleft()
            if cursor is not None:
                fields["x"], fields["y"] = to_stage(*cursor)
            target.feed(event, **fields)

    def forget(self) -> None:
        self._queue.clear()

    def _on_key(self, handle: Any, key: int, scancode: int, action: int, modifiers: int) -> None:
        if key in _KEY_NAMES and action != glfw.REPEAT:
            event = "key_down" if action == glfw.PRESS else "key_up"
            self._queue.append((event, None, {"key": _KEY_NAMES[key]}))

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

"""Carries a pyglet window's keys and mouse to a stage."""

from typing import Any

from pyglet.window import BaseWindow, key, mouse

from glengine.display.stage import Stage
from glengine.hosts.forwarding import SHIFTED_SYMBOLS, feed_pointer, key_names
from glengine.render.renderer import Renderer

_KEYS = SHIFTED_SYMBOLS | key_names(
    vars(key),
    "",
    """
    bracketleft=left_bracket bracketright=right_bracket grave=grave_accent print=print_screen
    lshift=left_shift rshift=right_shift lctrl=left_control rctrl=right_control
    lalt=left_alt ralt=right_alt loption=left_alt roption=right_alt
    lwindows=left_super rwindows=right_super lcommand=left_super rcommand=right_super
    """
    + " ".join(
        f"num{name}=kp_{name}"
        for name in (*"0123456789", "decimal", "divide", "multiply", "subtract", "add", "enter")
    ),
)
_BUTTONS = {mouse.LEFT: "left", mouse.MIDDLE: "middle", mouse.RIGHT: "right"}


class InputForwarder:
    """Handlers that feed a stage, which `renderer` draws over the window. They swallow nothing.

    window.push_handlers(InputForwarder(window, stage, renderer))
    """

    def __init__(self, window: BaseWindow, stage: Stage, renderer: Renderer) -> None:
        self.stage = stage
        """The stage that gets the input."""
        self._window, self._renderer = window, renderer
        # pyglet holds its handlers weakly.
        vars(window).setdefault("_glengine_forwarders", []).append(self)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in _KEYS:
            self.stage.input.feed("key_down", key=_KEYS[symbol])

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _KEYS:
            self.stage.input.feed("key_up", key=_KEYS[symbol])

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self.stage.input.feed("text", text=text)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._point("pointer_move", x, y)

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        self._point("pointer_move", x, y)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._point("pointer_down", x, y, button=_BUTTONS.get(button))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._point("pointer_up", x, y, button=_BUTTONS.get(button))

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self._point("wheel", x, y, wheel_x=0.0 - scroll_x, wheel_y=0.0 - scroll_y)

    def on_mouse_leave(self, x: float, y: float) -> None:
        self.stage.input.feed("pointer_leave")

    def on_deactivate(self) -> None:
        self.stage.input.release_all()

    def _point(self, event: str, x: float, y: float, **fields: Any) -> None:
        height, pixels = self._window.height, self._window.get_framebuffer_size()[1]
        ratio = pixels / height if height else 1
        place = self._renderer.to_stage(x * ratio, (height - y) * ratio)
        feed_pointer(self.stage.input, event, place, **fields)

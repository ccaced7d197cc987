"""Starts glfw, and turns its failures into errors that say what to do."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from typing import Any

import glfw

from glengine.core.errors import NoDisplayError


@contextlib.contextmanager
def glfw_errors() -> Iterator[list[str]]:
    """Collect what glfw reports inside the block, which it would otherwise only warn of."""
    reports: list[str] = []

    def report(code: int, text: Any) -> None:
        reports.append(text.decode(errors="replace"))

    previous: Any = glfw.set_error_callback(report)
    try:
        yield reports
    finally:
        glfw.set_error_callback(previous)


def connect() -> None:
    """Reach the display, or raise. glfw is never terminated, as the host may be using it too."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        raise NoDisplayError("DISPLAY is not set")
    with glfw_errors() as reports:
        if not glfw.init():
            raise NoDisplayError("; ".join(reports))


def poll_events() -> None:
    """Let glfw call back. Ctrl-C waits until it returns, as inside a callback it would be lost."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        glfw.poll_events()
        return
    interrupts: list[Any] = []
    signal.signal(signal.SIGINT, lambda *details: interrupts.append(details))
    try:
        glfw.poll_events()
    finally:
        signal.signal(signal.SIGINT, handler)
    if interrupts:
        handler(*interrupts[0])


def refresh_rate() -> int:
    """The rate of the fastest monitor, or 0 if none reports one."""
    modes = map(glfw.get_video_mode, glfw.get_monitors())
    return max((mode.refresh_rate for mode in modes if mode), default=0)


def shrink_to_screen(width: float, height: float) -> tuple[int, int]:
    """A window size of the same shape that leaves a margin on the main monitor."""
    scale = 1.0
    if monitor := glfw.get_primary_monitor():
        *_, room_x, room_y = glfw.get_monitor_workarea(monitor)
        # On Windows and X11 the room is in physical pixels, and the window will be scaled up.
        ratio = 1.0 if sys.platform == "darwin" else max(glfw.get_monitor_content_scale(monitor))
        if room_x and room_y and (width * ratio > room_x or height * ratio > room_y):
            scale = 0.9 * min(room_x / width, room_y / height) / ratio
    return max(round(width * scale), 1), max(round(height * scale), 1)

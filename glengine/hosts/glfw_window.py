"""A glfw window and its context, kept from disturbing any other context in the process."""

import contextlib
import ctypes
from collections.abc import Iterator
from typing import Any

import glfw

from glengine.core.errors import GraphicsError
from glengine.gpu.contexts import DRIVER_REMEDY
from glengine.gpu.devices import OwnDevice
from glengine.gpu.platforms import current_binding, switch_to
from glengine.hosts.glfw_display import glfw_errors

_HINTS = {
    glfw.CONTEXT_VERSION_MAJOR: 3,
    glfw.CONTEXT_VERSION_MINOR: 3,
    glfw.OPENGL_PROFILE: glfw.OPENGL_CORE_PROFILE,
    glfw.OPENGL_FORWARD_COMPAT: True,
    glfw.SCALE_TO_MONITOR: True,
    # With no alpha, no compositor can show the desktop through a transparent stage.
    glfw.ALPHA_BITS: 0,
    glfw.DEPTH_BITS: 0,
    glfw.STENCIL_BITS: 0,
}


class GlfwWindow:
    def __init__(
        self,
        title: str,
        size: tuple[int, int],
        fullscreen: bool,
        vsync: bool,
        hints: dict[int, int],
    ) -> None:
        monitor: Any = glfw.get_primary_monitor() if fullscreen else None
        width, height = glfw.get_video_mode(monitor).size if monitor else size
        with _others_set_aside(), glfw_errors() as reports:
            glfw.default_window_hints()
            for hint, value in (_HINTS | hints).items():
                glfw.window_hint(hint, value)
            self.handle: Any = glfw.create_window(width, height, title, monitor, None)
            glfw.default_window_hints()
            if not self.handle:
                reasons = "; ".join(reports)
                raise GraphicsError(f"cannot open an OpenGL 3.3 window: {reasons}. {DRIVER_REMEDY}")
            glfw.make_context_current(self.handle)
            glfw.swap_interval(1 if vsync else 0)
            self.device = OwnDevice.of_window()

    def swap(self) -> None:
        with self.device:
            # glfw keeps its own record of the current context, and on EGL a swap checks it.
            recorded = glfw.get_current_context()
            glfw.make_context_current(self.handle)
            glfw.swap_buffers(self.handle)
            if recorded and not _same(recorded, self.handle):
                glfw.make_context_current(recorded)

    def destroy(self) -> None:
        """Call after the device is closed."""
        with _others_set_aside(leaving=self.handle):
            glfw.destroy_window(self.handle)


@contextlib.contextmanager
def _others_set_aside(leaving: Any = None) -> Iterator[None]:
    """glfw switches contexts as it makes or destroys a window, which is fatal over an EGL one."""
    recorded: Any = glfw.get_current_context()
    binding = current_binding()
    switch_to(None)
    try:
        yield
    finally:
        switch_to(None)
        kept: Any = recorded if recorded and not _same(recorded, leaving) else None
        glfw.make_context_current(kept)
        switch_to(binding)


def _same(handle: Any, other: Any) -> bool:
    return ctypes.cast(handle, ctypes.c_void_p).value == ctypes.cast(other, ctypes.c_void_p).value

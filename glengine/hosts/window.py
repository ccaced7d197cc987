"""A stage in a window of its own."""

from __future__ import annotations

from typing import Any, Self, TypedDict, Unpack

import glfw

from glengine.core import checks
from glengine.core.errors import GraphicsError
from glengine.core.fit import fit_view
from glengine.core.rect import Rect
from glengine.display.stage import Stage
from glengine.gpu.contexts import DRIVER_REMEDY
from glengine.gpu.devices import OwnDevice, refuse_after_fork
from glengine.gpu.platforms import current_binding, switch, switch_to
from glengine.hosts import display
from glengine.hosts.glfw_input import GlfwInput
from glengine.hosts.limiter import FrameLimiter
from glengine.render.renderer import Renderer
from glengine.render.targets import WindowTarget

_USUAL_FPS = 60
_ABOVE_VSYNC = 1.05  # The limiter must not fight a vsync that works.


class WindowOptions(TypedDict, total=False):
    size: tuple[int, int] | None
    resizable: bool
    fullscreen: bool
    visible: bool
    vsync: bool
    max_fps: float | None


class Window:
    """Shows a stage and feeds it input. `run(stage)` is all that most programs need.

        with Window(stage, "Hello") as window:
            while window.step():
                ...

    `size` is in logical pixels, and defaults to the stage's, shrunk if the screen is smaller.
    `max_fps` defaults to the monitor's rate; 0 lifts the limit.
    """

    def __init__(
        self,
        stage: Stage,
        title: str = "glengine",
        *,
        size: tuple[int, int] | None = None,
        resizable: bool = True,
        fullscreen: bool = False,
        visible: bool = True,
        vsync: bool = True,
        max_fps: float | None = None,
    ) -> None:
        if not isinstance(stage, Stage):
            raise TypeError(f"a window shows a Stage, not {stage!r}")
        if size is not None:
            width, height = (checks.whole("size", side, 1) for side in checks.point("size", size))
        if max_fps is not None:
            checks.number("max_fps", max_fps, 0)
        refuse_after_fork()
        display.connect()
        if size is None:
            width, height = display.shrink_to_screen(*stage.size)
        if max_fps is None:
            rate = display.refresh_rate()
            max_fps = rate * (_ABOVE_VSYNC if vsync else 1) or _USUAL_FPS
        self._stage, self._title = stage, title
        self._limiter = FrameLimiter(max_fps)
        self._closed = False

        hints = {glfw.RESIZABLE: bool(resizable), glfw.VISIBLE: bool(visible)}
        previous = current_binding()
        switch(previous, None)
        try:
            self._handle = _open(title, width, height, fullscreen, hints)
            glfw.make_context_current(self._handle)
            glfw.swap_interval(1 if vsync else 0)
            self._device = OwnDevice.of_window()
        finally:
            switch_to(previous)
        self._surface = WindowTarget(self._device)
        self.renderer = Renderer(self._device, self._surface)
        self._input = GlfwInput(self._handle)
        self._quit = stage.on("quit", lambda: glfw.set_window_should_close(self._handle, True))
        self._measure()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def stage(self) -> Stage:
        return self._stage

    @property
    def is_open(self) -> bool:
        """False once the user, `stage.quit()` or `close()` has asked it to close."""
        return not self._closed and not glfw.window_should_close(self._handle)

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, title: str) -> None:
        glfw.set_window_title(self._live_handle(), title)
        self._title = title

    @property
    def size(self) -> tuple[int, int]:
        """The size in the system's window units. `renderer.size` is in physical pixels."""
        width, height = glfw.get_window_size(self._live_handle())
        return width, height

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        width, height = (checks.whole("size", side, 1) for side in checks.point("size", size))
        glfw.set_window_size(self._live_handle(), width, height)

    def run(self) -> None:
        """Step until asked to close, and then close, as also on an exception or Ctrl-C."""
        with self:
            while self.step():
                pass

    def step(self) -> bool:
        """One frame: take input, tick the stage, draw and wait. Return `is_open`."""
        if self.is_open:
            self.poll()
        if self.is_open:
            self._stage.tick()
        if self.is_open:
            self.draw()
            self._limiter.wait()
        return self.is_open

    def poll(self) -> None:
        """Hand the stage the input that has arrived."""
        self._live_handle()
        glfw.poll_events()
        self._measure()
        self._input.deliver(self._stage.input, self._cursor_to_stage)

    def draw(self) -> None:
        """Draw the stage as it is, and show it."""
        handle = self._live_handle()
        if all(self._pixels):  # A minimised window has none.
            with self._device:
                self.renderer.draw(self._stage)
                if not self._closed:
                    glfw.make_context_current(handle)  # On EGL, glfw checks its own record of this.
                    glfw.swap_buffers(handle)

    def close(self) -> None:
        """Close the window. A callback may call this too."""
        if not self._closed:
            self.renderer.close()
            self._closed = True
            self._quit.cancel()
            previous = current_binding()
            glfw.destroy_window(self._handle)
            switch_to(previous)

    def _live_handle(self) -> Any:
        if self._closed:
            raise GraphicsError("this window is closed; open a new one")
        return self._handle

    def _measure(self) -> None:
        self._units: tuple[int, int] = glfw.get_window_size(self._handle)
        self._pixels: tuple[int, int] = glfw.get_framebuffer_size(self._handle)
        self._surface.resize(*self._pixels)
        self.renderer.pixel_ratio = glfw.get_window_content_scale(self._handle)[0] or 1.0

    def _cursor_to_stage(self, x: float, y: float) -> tuple[float, float]:
        if not all((*self._units, *self._pixels)):
            return self._stage.input.pointer
        view = fit_view(*self._stage.size, self._stage.fit, Rect(0, 0, *self._pixels))
        (width, height), (across, down) = self._units, self._pixels
        return view.to_stage(x * across / width, y * down / height)


def run(stage: Stage, title: str = "glengine", **options: Unpack[WindowOptions]) -> None:
    """Play `stage` in a window until it is closed or `stage.quit()` is called."""
    Window(stage, title, **options).run()


def _open(title: str, width: int, height: int, fullscreen: bool, chosen: dict[int, bool]) -> Any:
    hints = {
        **chosen,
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
    monitor = glfw.get_primary_monitor() if fullscreen else None
    if monitor:
        width, height = glfw.get_video_mode(monitor).size
    with display.glfw_errors() as reports:
        glfw.default_window_hints()
        for hint, value in hints.items():
            glfw.window_hint(hint, value)
        handle = glfw.create_window(width, height, title, monitor, None)
        glfw.default_window_hints()
    if not handle:
        raise GraphicsError(
            f"cannot open an OpenGL 3.3 window: {'; '.join(reports)}. {DRIVER_REMEDY}"
        )
    return handle

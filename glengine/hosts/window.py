"""A stage in a window of its own."""

from __future__ import annotations

import weakref
from typing import Any, Self, TypedDict, Unpack

import glfw

from glengine.core import checks
from glengine.core.errors import GraphicsError
from glengine.core.events import Handle
from glengine.core.fit import fit_view
from glengine.core.rect import Rect
from glengine.display.stage import Stage
from glengine.gpu.devices import refuse_after_fork
from glengine.hosts import glfw_display
from glengine.hosts.forwarding import checked_stage
from glengine.hosts.glfw_input import GlfwInput
from glengine.hosts.glfw_window import GlfwWindow
from glengine.hosts.limiter import FrameLimiter
from glengine.images.pixels import Pixels
from glengine.render.renderer import Renderer
from glengine.render.targets import WindowTarget

_USUAL_FPS = 60
_ABOVE_VSYNC = 1.05  # The limiter must not fight a vsync that works.
_dropped: list[tuple[_WindowRenderer, Handle]] = []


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
        self._stage = checked_stage("a window", stage)
        self._title = _checked_title(title)
        size = None if size is None else _checked_size(size)
        if max_fps is not None:
            checks.number("max_fps", max_fps, 0)
        refuse_after_fork()
        glfw_display.connect()
        _close_dropped()
        if max_fps is None:
            max_fps = glfw_display.refresh_rate() * (_ABOVE_VSYNC if vsync else 1) or _USUAL_FPS
        self._limiter = FrameLimiter(max_fps)
        self._closed = self._inside_glfw = False
        self._redraw_error: BaseException | None = None

        hints: dict[int, int] = {glfw.RESIZABLE: bool(resizable), glfw.VISIBLE: bool(visible)}
        size = size or glfw_display.shrink_to_screen(*stage.size)
        self._native = GlfwWindow(title, size, fullscreen, vsync, hints)
        self._handle = handle = self._native.handle
        self._renderer = _WindowRenderer(self._native, stage)
        self._input = GlfwInput(handle)
        redraw = weakref.WeakMethod(self._redraw)
        glfw.set_window_refresh_callback(handle, lambda _: (method := redraw()) and method())
        self._measure()
        self._take_stage()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def stage(self) -> Stage:
        """What it shows. Set another at any time; the old one waits, with its keys let go."""
        return self._stage

    @stage.setter
    def stage(self, stage: Stage) -> None:
        self._live_handle()
        if checked_stage("a window", stage) is not self._stage:
            old, self._stage = self._stage, stage
            self._finalizer.detach()
            self._quit.cancel()
            self._take_stage()
            self._input.leave(old.input)

    @property
    def is_open(self) -> bool:
        """False once the user, `stage.quit()` or `close()` has asked it to close."""
        return not self._closed and not glfw.window_should_close(self._handle)

    @property
    def title(self) -> str:
        """The text of the title bar."""
        return self._title

    @title.setter
    def title(self, title: str) -> None:
        glfw.set_window_title(self._live_handle(), _checked_title(title))
        self._title = title

    @property
    def renderer(self) -> Renderer:
        """The renderer that draws in this window, as for its `stats`."""
        return self._renderer

    @property
    def size(self) -> tuple[int, int]:
        """The size in logical pixels. `renderer.size` is in physical ones."""
        width, height = glfw.get_framebuffer_size(self._live_handle())
        ratio = self._renderer.pixel_ratio
        return round(width / ratio), round(height / ratio)

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        # The system's units are logical pixels on macOS and Wayland, and physical ones elsewhere.
        units = self._renderer.pixel_ratio * (self._units[0] or 1) / (self._pixels[0] or 1)
        width, height = (round(side * units) for side in _checked_size(size))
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
        was_open = not glfw.window_should_close(self._live_handle())
        _close_dropped()
        glfw_display.poll_events()
        if (error := self._redraw_error) is not None:
            self._redraw_error = None
            raise error
        close_button = was_open and not self.is_open
        self._measure()
        self._input.deliver(self._stage.input, self._cursor_to_stage)
        if close_button:
            self._stage.quit()

    def draw(self) -> None:
        """Draw the stage as it is, and show it."""
        self._live_handle()
        self._input.show_cursor(self._stage.input.cursor)
        if all(self._pixels):  # A minimised window has none.
            self._renderer.draw(self._stage)
            if not self._closed:
                self._renderer.present()

    def close(self) -> None:
        """Close the window. A callback may call this too."""
        if self._inside_glfw:
            glfw.set_window_should_close(self._handle, True)
        elif not self._closed:
            self._renderer.close_with_window()
            self._closed = True
            self._finalizer.detach()
            self._quit.cancel()
            self._input.close(self._stage.input)

    def _take_stage(self) -> None:
        handle, stage = self._handle, self._stage
        self._renderer._stage = stage
        self._quit: Handle = stage.on("quit", lambda: glfw.set_window_should_close(handle, True))
        self._finalizer: weakref.finalize[..., Window] = weakref.finalize(
            self, _dropped.append, (self._renderer, self._quit)
        )
        stage._step_scheduler.restart_clock()

    def _redraw(self) -> None:
        """Windows and macOS hold `poll_events` while an edge is dragged, and call this instead."""
        self._inside_glfw = True
        try:
            self._measure()
            self.draw()
        except BaseException as error:  # C code would swallow a SystemExit.
            self._redraw_error = error
        finally:
            self._inside_glfw = False

    def _live_handle(self) -> Any:
        if self._closed:
            raise GraphicsError("this window is closed; open a new one")
        self._native.device.check_thread()
        return self._handle

    def _measure(self) -> None:
        self._units: tuple[int, int] = glfw.get_window_size(self._handle)
        self._pixels: tuple[int, int] = glfw.get_framebuffer_size(self._handle)
        self._renderer._target.resize(*self._pixels)
        self._renderer.pixel_ratio = glfw.get_window_content_scale(self._handle)[0] or 1.0

    def _cursor_to_stage(self, x: float, y: float) -> tuple[float, float]:
        if not all((*self._units, *self._pixels)):
            return self._stage.input.pointer
        view = fit_view(*self._stage.size, self._stage.fit, Rect(0, 0, *self._pixels))
        (width, height), (across, down) = self._units, self._pixels
        return view.to_stage(x * across / width, y * down / height)


def run(stage: Stage, title: str = "glengine", **options: Unpack[WindowOptions]) -> None:
    """Play `stage` in a window until it is closed or `stage.quit()` is called.

    `options` are the keywords of `Window`.
    """
    Window(stage, title, **options).run()


class _WindowRenderer(Renderer):
    def __init__(self, native: GlfwWindow, stage: Stage) -> None:
        super().__init__(native.device, WindowTarget(native.device))
        self._abandon.detach()  # Its context goes only with its window.
        self._native, self._stage = native, stage
        self._presented = False

    def draw(self, stage: Stage, **options: Any) -> None:
        self._presented = False
        super().draw(stage, **options)

    def present(self) -> None:
        self._native.swap()
        self._presented = True

    def read(self, out: Pixels | None = None) -> Pixels:
        if self._presented:  # A swap leaves the back buffer undefined.
            self.draw(self._stage)
        return super().read(out)

    def close_with_window(self) -> None:
        self.close()
        self._native.destroy()


def _close_dropped() -> None:
    """A window may be collected on any thread, so it is destroyed when another is next used."""
    while _dropped:
        renderer, quit_listener = _dropped.pop()
        quit_listener.cancel()
        renderer.close_with_window()


def _checked_size(size: tuple[int, int]) -> tuple[int, int]:
    width, height = (checks.whole("size", side, 1) for side in checks.point("size", size))
    return width, height


def _checked_title(title: str) -> str:
    if not isinstance(title, str):
        raise TypeError(f"title must be a string, not {title!r}")
    return title

"""The framebuffers that a renderer draws into."""

from typing import Protocol

import moderngl

from glengine.core.errors import GraphicsError
from glengine.gpu import raw
from glengine.gpu.devices import Device

Box = tuple[int, int, int, int]  # x, y, width and height, from OpenGL's bottom-left.


class Target(Protocol):
    def bind(self) -> Box:
        """Make this the framebuffer to draw into, and return the part that is ours."""

    def resize(self, width: int, height: int) -> None: ...


class OffscreenTarget:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._size = (0, 0)
        self._framebuffer: moderngl.Framebuffer | None = None

    def bind(self) -> Box:
        if self._framebuffer is not None:
            self._framebuffer.use()
        return 0, 0, *self._size

    def resize(self, width: int, height: int) -> None:
        if (width, height) == self._size:
            return
        if width and height:
            ctx = self._device.ctx
            largest = ctx.info["GL_MAX_RENDERBUFFER_SIZE"]
            problem = f"cannot make a {width}x{height} picture"
            if max(width, height) > largest:
                raise GraphicsError(f"{problem}: this driver's limit is {largest} a side")
            try:
                self._framebuffer = ctx.framebuffer(ctx.renderbuffer((width, height)))
            except moderngl.Error:
                self._device.gl.take_error()
                raise GraphicsError(f"{problem}: the GPU has no room; make it smaller") from None
            self._framebuffer.use()
            self._framebuffer.clear()
        self._size = width, height


class WindowTarget:
    def __init__(self, device: Device) -> None:
        self._gl = device.gl
        self._size = (0, 0)

    def bind(self) -> Box:
        self._gl.BindFramebuffer(raw.FRAMEBUFFER, 0)
        return 0, 0, *self._size

    def resize(self, width: int, height: int) -> None:
        self._size = width, height


class HostTarget:
    """Whatever framebuffer and viewport the host has bound."""

    def __init__(self, device: Device) -> None:
        self._gl = device.gl

    def bind(self) -> Box:
        x, y, width, height = self._gl.integers(raw.VIEWPORT)
        return x, y, width, height

    def resize(self, width: int, height: int) -> None:
        raise GraphicsError("an attached renderer follows the host's viewport; set that instead")

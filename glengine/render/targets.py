"""The framebuffers that a renderer draws into."""

from contextlib import ExitStack
from ctypes import c_int
from numbers import Integral
from typing import Protocol

import moderngl

from glengine.core.errors import GraphicsError
from glengine.gpu import raw
from glengine.gpu.devices import Device

Box = tuple[int, int, int, int]  # x, y, width and height, from OpenGL's bottom-left.
_TEXTURE_2D, _TEXTURE_BINDING_2D, _FRAMEBUFFER_COMPLETE = 0x0DE1, 0x8069, 0x8CD5
_WIDTH, _HEIGHT, _RED_TYPE = 0x1000, 0x1001, 0x8C10
_COLOR_TYPES = (0x8C17, 0x1406)  # UNSIGNED_NORMALIZED, FLOAT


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
        self._device = device

    def bind(self) -> Box:
        x, y, width, height = self._device.gl.integers(raw.VIEWPORT)
        return x, y, width, height

    def resize(self, width: int, height: int) -> None:
        raise GraphicsError("an attached renderer follows the host's viewport; set that instead")


class TextureTarget(HostTarget):
    """A host's texture, bound inside `with target:`. Nothing holds on to it afterwards."""

    def __init__(self, device: Device, texture: moderngl.Texture | int) -> None:
        super().__init__(device)
        self._wrapper = texture if isinstance(texture, moderngl.Texture) else None
        name: object = texture if self._wrapper is None else self._wrapper.glo
        if not isinstance(name, Integral) or isinstance(name, bool):  # PyOpenGL's are numpy's.
            raise TypeError(
                f"into must be a moderngl texture or an OpenGL texture's number, not {texture!r}"
            )
        self._name = int(name)

    def __enter__(self) -> None:
        with ExitStack() as undo:
            undo.enter_context(self._device)
            gl, framebuffer = self._device.gl, (c_int * 1)()
            size = self._measure()
            gl.GenFramebuffers(1, framebuffer)
            undo.callback(gl.DeleteFramebuffers, 1, framebuffer)
            outer = gl.integer(raw.DRAW_FRAMEBUFFER_BINDING)
            undo.callback(gl.BindFramebuffer, raw.FRAMEBUFFER, outer)
            undo.callback(gl.Viewport, *gl.integers(raw.VIEWPORT))
            gl.BindFramebuffer(raw.FRAMEBUFFER, framebuffer[0])
            gl.FramebufferTexture(raw.FRAMEBUFFER, raw.COLOR_ATTACHMENT0, self._name, 0)
            if gl.CheckFramebufferStatus(raw.FRAMEBUFFER) != _FRAMEBUFFER_COMPLETE:
                raise self._refusal()
            gl.Viewport(0, 0, *size)
            self._undo = undo.pop_all()

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def _measure(self) -> tuple[int, int]:
        gl, value, found = self._device.gl, (c_int * 1)(), []
        if not (0 < self._name < 2**31 and gl.IsTexture(self._name)):
            raise self._refusal()
        outer = gl.integer(_TEXTURE_BINDING_2D)
        gl.take_error()
        gl.BindTexture(_TEXTURE_2D, self._name)
        for query in (_WIDTH, _HEIGHT, _RED_TYPE):
            gl.GetTexLevelParameteriv(_TEXTURE_2D, 0, query, value)
            found.append(value[0])
        gl.BindTexture(_TEXTURE_2D, outer)
        width, height, kind = found
        if gl.take_error() or kind not in _COLOR_TYPES:
            raise self._refusal()
        # The number of a released texture, or of another context's, may be a stranger's here.
        if (wrapper := self._wrapper) is not None and (
            isinstance(wrapper.mglo, moderngl.InvalidObject) or wrapper.size != (width, height)
        ):
            raise self._refusal()
        return width, height

    def _refusal(self) -> ValueError:
        return ValueError(
            f"cannot draw into texture {self._name}: it must be a live 2D colour texture of the "
            "current context, such as ctx.texture(size, 4)"
        )

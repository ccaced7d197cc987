"""Brings a framebuffer's pixels to the CPU, at once or while the next frame is drawn."""

import ctypes

import moderngl
import numpy as np

from glengine.core.errors import GraphicsError
from glengine.gpu import raw
from glengine.gpu.devices import Device
from glengine.images.pixels import Pixels, unpremultiply
from glengine.render.targets import Box

_PIXEL_PACK_BUFFER, _READ_ONLY = 0x88EB, 0x88B8


def array_for(width: int, height: int, out: Pixels | None) -> Pixels:
    """`out` if it can take a picture of this size, or a new array if it is None."""
    shape = height, width, 4
    if out is None:
        return np.empty(shape, np.uint8)
    if not isinstance(out, np.ndarray) or out.dtype != np.uint8:
        found = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be a uint8 array, not {found}; np.frombuffer wraps a buffer")
    if out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.writeable or (out.size and out.strides[1:] != (4, 1)):
        raise ValueError("out must be writable, with the bytes of each row next to one another")
    return out


def read_now(device: Device, box: Box, out: Pixels | None) -> Pixels:
    """`box` of the bound framebuffer, in straight alpha and top row first."""
    out = array_for(box[2], box[3], out)
    if out.size:
        pixels = np.empty(out.shape, np.uint8)
        _read_to(device.gl, box, pixels.ctypes.data)
        unpremultiply(pixels[::-1], out)
    return out


class Transfer:
    """Reads in two halves, and the GPU may draw between them. Both need the device entered."""

    def __init__(self, device: Device, box: Box) -> None:
        self._gl, self._box = device.gl, box
        try:
            self._buffer = device.ctx.buffer(reserve=box[2] * box[3] * 4, dynamic=True)
        except moderngl.Error:
            raise GraphicsError("the GPU has no room for a frame; make it smaller") from None

    def start(self) -> None:
        """Queue a copy of the bound framebuffer."""
        self._gl.BindBuffer(_PIXEL_PACK_BUFFER, self._buffer.glo)
        try:
            _read_to(self._gl, self._box, 0)
        finally:
            self._gl.BindBuffer(_PIXEL_PACK_BUFFER, 0)

    def collect(self, out: Pixels, straight: bool) -> None:
        gl = self._gl
        gl.BindBuffer(_PIXEL_PACK_BUFFER, self._buffer.glo)
        address = gl.MapBuffer(_PIXEL_PACK_BUFFER, _READ_ONLY)
        try:
            if not address:
                raise GraphicsError("the driver could not hand over a frame; make it smaller")
            # The driver's own memory, so that turning the picture over is the only copy.
            memory = (ctypes.c_uint8 * out.size).from_address(address)
            pixels = np.ctypeslib.as_array(memory).reshape(out.shape)[::-1]
            if straight:
                unpremultiply(pixels, out)
            else:
                out[:] = pixels
        finally:
            gl.UnmapBuffer(_PIXEL_PACK_BUFFER)
            gl.BindBuffer(_PIXEL_PACK_BUFFER, 0)


def _read_to(gl: raw.Gl, box: Box, address: int) -> None:
    gl.take_error()
    gl.BindFramebuffer(raw.READ_FRAMEBUFFER, gl.integer(raw.DRAW_FRAMEBUFFER_BINDING))
    read_buffer = gl.integer(raw.READ_BUFFER)
    gl.ReadBuffer(gl.integer(raw.DRAW_BUFFER0))
    gl.PixelStorei(raw.PACK_ALIGNMENT, 4)
    gl.ReadPixels(*box, raw.RGBA, raw.UNSIGNED_BYTE, address)
    gl.ReadBuffer(read_buffer)
    if gl.take_error():
        raise GraphicsError(
            "the bound framebuffer cannot be read; if it is multisampled, resolve it first"
        )

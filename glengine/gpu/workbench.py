"""Drawing into textures, and copying between them."""

import ctypes
from collections.abc import Sequence

import moderngl
import numpy as np

from glengine.core.errors import GraphicsError
from glengine.gpu import raw
from glengine.gpu.devices import UPLOAD_UNIT, Device
from glengine.images.pixels import Pixels

Texture = moderngl.TextureArray  # Always, so that a host's other bindings are never touched.
_SIZE_STEP = 128
IDLE_DRAWS = 120  # What has not been used for this many is freed.


class Workbench:
    """Use it inside `with bench:`, which may nest, and which restores the target afterwards."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.largest_side = int(device.ctx.info["GL_MAX_TEXTURE_SIZE"])
        self._scratch: dict[str, Texture] = {}
        self._idle = 0
        self._depth = 0
        self._framebuffers = (ctypes.c_int * 2)()
        self._attached: dict[int, tuple[Texture, int]] = {}
        self._outer = 0, [0]

    def __enter__(self) -> None:
        if not self._depth:
            gl = self.device.gl
            self._outer = gl.integer(raw.DRAW_FRAMEBUFFER_BINDING), gl.integers(raw.VIEWPORT)
            gl.GenFramebuffers(2, self._framebuffers)
            gl.BindFramebuffer(raw.READ_FRAMEBUFFER, self._framebuffers[0])
            gl.BindFramebuffer(raw.DRAW_FRAMEBUFFER, self._framebuffers[1])
            gl.BlendEquation(raw.FUNC_ADD)
            gl.Enable(raw.BLEND)
            gl.Enable(raw.SCISSOR_TEST)
        self._depth += 1

    def __exit__(self, *exception: object) -> None:
        self._depth -= 1
        if not self._depth:
            gl, (framebuffer, viewport) = self.device.gl, self._outer
            gl.Disable(raw.SCISSOR_TEST)
            gl.BindFramebuffer(raw.FRAMEBUFFER, framebuffer)
            gl.Viewport(*viewport)
            gl.DeleteFramebuffers(2, self._framebuffers)
            self._attached.clear()

    def age(self) -> None:
        """Call once for each draw."""
        self._idle += 1
        if self._idle == IDLE_DRAWS:
            self._scratch.clear()

    def allocate(
        self, width: int, height: int, layers: int, parts: int = 4, dtype: str = "f1"
    ) -> Texture:
        gl = self.device.gl
        gl.take_error()
        texture = self.device.ctx.texture_array((width, height, layers), parts, dtype=dtype)
        if gl.take_error():
            raise GraphicsError(
                f"the GPU has no room for {layers} pages of {width}x{height}; "
                "use smaller pictures, or drop the textures not in use"
            )
        texture.filter = moderngl.LINEAR, moderngl.LINEAR
        texture.repeat_x = texture.repeat_y = False
        return texture

    def scratch(
        self, name: str, width: int, height: int, parts: int = 4, dtype: str = "f1"
    ) -> Texture:
        """A texture of at least this size, whose content is undefined."""
        self._idle = 0
        texture = self._scratch.get(name)
        if texture is None or texture.width < width or texture.height < height:
            if texture is not None:
                width, height = max(width, texture.width), max(height, texture.height)
            across, down = (
                min(-(-side // _SIZE_STEP) * _SIZE_STEP, self.largest_side)
                for side in (width, height)
            )
            texture = self._scratch[name] = self.allocate(across, down, 1, parts, dtype)
        return texture

    def draw_into(self, texture: Texture, box: Sequence[int], clear: bool = False) -> None:
        """Send the draws that follow to `box` (x, y, width, height) of `texture`."""
        gl = self.device.gl
        self._attach(raw.DRAW_FRAMEBUFFER, texture, 0)
        gl.Viewport(0, 0, texture.width, texture.height)
        gl.Scissor(*box)
        if clear:
            gl.ClearColor(0, 0, 0, 0)
            gl.Clear(raw.COLOR_BUFFER_BIT)

    def copy(
        self,
        source: Texture,
        corner: Sequence[int],
        target: Texture,
        place: Sequence[int],
        size: Sequence[int],
    ) -> None:
        """`corner` and `place` are x, y and a layer."""
        self._attach(raw.READ_FRAMEBUFFER, source, corner[2])
        self.device.bind(UPLOAD_UNIT, target)
        self.device.gl.CopyTexSubImage3D(raw.TEXTURE_2D_ARRAY, 0, *place, *corner[:2], *size)

    def copy_flipped(
        self, source: Texture, target: Texture, place: Sequence[int], size: Sequence[int]
    ) -> None:
        """Copy the corner of `source`, with its rows in the opposite order."""
        gl, (x, y, layer), (width, height) = self.device.gl, place, size
        self._attach(raw.READ_FRAMEBUFFER, source, 0)
        self._attach(raw.DRAW_FRAMEBUFFER, target, layer)
        gl.Scissor(x, y, width, height)
        edges = x, y, x + width, y + height
        gl.BlitFramebuffer(0, height, width, 0, *edges, raw.COLOR_BUFFER_BIT, raw.NEAREST)

    def read(self, texture: Texture, corner: Sequence[int], size: Sequence[int]) -> Pixels:
        gl, pixels = self.device.gl, np.empty((size[1], size[0], 4), np.uint8)
        self._attach(raw.READ_FRAMEBUFFER, texture, corner[2])
        gl.PixelStorei(raw.PACK_ALIGNMENT, 4)
        gl.ReadPixels(*corner[:2], *size, raw.RGBA, raw.UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels

    def _attach(self, role: int, texture: Texture, layer: int) -> None:
        held = self._attached.get(role)
        if held is None or held[0] is not texture or held[1] != layer:
            self._attached[role] = texture, layer
            gl = self.device.gl
            gl.FramebufferTextureLayer(role, raw.COLOR_ATTACHMENT0, texture.glo, 0, layer)

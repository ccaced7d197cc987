"""Drawing into textures, and copying between them."""

import ctypes
from collections.abc import Iterable, Sequence

import moderngl
import numpy as np

from glengine.core.errors import GraphicsError
from glengine.gpu import raw
from glengine.gpu.devices import UPLOAD_UNIT, Device
from glengine.images.pixels import Pixels

Texture = moderngl.TextureArray  # Always, so that a host's other bindings are never touched.
CLEAR = (0, 0, 0, 0)
_SIZE_STEP = 128
IDLE_DRAWS = 120  # What has not been used for this many is freed.


class Workbench:
    """Use it inside `with bench:`, which may nest, and which restores the target afterwards."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.largest_side = int(device.ctx.info["GL_MAX_TEXTURE_SIZE"])
        self._scratch: dict[str, Texture] = {}
        self._pool: dict[tuple[int, int], list[Texture]] = {}
        self._wanted_sizes: set[tuple[int, int]] = set()
        self._idle = self._draws = 0
        self._depth = 0
        self._bound: dict[int, int] = {}
        self._outer_read_buffer: int | None = None
        self._framebuffers = (ctypes.c_int * 2)()
        self._attached: dict[int, tuple[Texture, int]] = {}
        self._outer = 0, [0]

    def __enter__(self) -> None:
        if not self._depth:
            gl = self.device.gl
            self._outer = gl.integer(raw.DRAW_FRAMEBUFFER_BINDING), gl.integers(raw.VIEWPORT)
            gl.GenFramebuffers(2, self._framebuffers)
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
            if self._outer_read_buffer is not None:
                gl.ReadBuffer(self._outer_read_buffer)
                self._outer_read_buffer = None
            gl.Viewport(*viewport)
            gl.DeleteFramebuffers(2, self._framebuffers)
            self._attached.clear()
            self._bound.clear()

    def age(self) -> None:
        """Call once for each draw."""
        self._idle += 1
        if self._idle == IDLE_DRAWS:
            self._scratch.clear()
        self._draws += 1
        if self._pool and not self._draws % IDLE_DRAWS:
            self._pool = {size: self._pool[size] for size in self._wanted_sizes}
            self._wanted_sizes.clear()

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

    def take(self, width: int, height: int) -> Texture:
        """As `scratch`, from a pool. Its sides are powers of two, so that texels read exactly."""
        if max(width, height) > self.largest_side:
            raise GraphicsError(
                f"an effect needs a layer of {width}x{height}, and this driver's largest texture "
                f"is {self.largest_side} a side"
            )
        size = 1 << (max(width, 32) - 1).bit_length(), 1 << (max(height, 32) - 1).bit_length()
        self._wanted_sizes.add(size)
        free = self._pool.setdefault(size, [])
        return free.pop() if free else self.allocate(*size, 1)

    def give_back(self, texture: Texture) -> None:
        self._pool[texture.width, texture.height].append(texture)

    def draw_into(
        self,
        texture: Texture | None,
        box: Sequence[int],
        clear: Sequence[float] | None = None,
        viewport: Sequence[int] | None = None,
    ) -> None:
        """Send the draws that follow to `box` (x, y, width, height) of `texture`.

        None is the target that was bound outside, and needs a `viewport`.
        """
        gl = self.device.gl
        self._attach(raw.DRAW_FRAMEBUFFER, texture, 0)
        gl.Viewport(*viewport or (0, 0, *texture.size[:2]))  # type: ignore[union-attr]
        gl.Scissor(*box)
        if clear is not None:
            gl.ClearColor(*clear)
            gl.Clear(raw.COLOR_BUFFER_BIT)

    def clear(self, texture: Texture, color: Sequence[float]) -> None:
        """And draw into it. All of a texture clears more quickly than a part."""
        self.draw_into(texture, (0, 0, texture.width, texture.height), color)

    def blit(
        self,
        source: Texture | None,
        target: Texture,
        boxes: Iterable[Sequence[int]],
        shift: tuple[int, int],
    ) -> None:
        """Copy each box, given by its edges. Unlike `copy`, it can read a multisampled target."""
        gl, (across, up) = self.device.gl, shift
        self._attach(raw.READ_FRAMEBUFFER, source, 0)
        self._attach(raw.DRAW_FRAMEBUFFER, target, 0)
        if source is None and self._outer_read_buffer is None:
            self._outer_read_buffer = gl.integer(raw.READ_BUFFER)
            self._attach(raw.DRAW_FRAMEBUFFER, None, 0)
            gl.ReadBuffer(gl.integer(raw.DRAW_BUFFER0))
            self._attach(raw.DRAW_FRAMEBUFFER, target, 0)
        gl.Scissor(0, 0, target.width, target.height)
        blit, color, exact = gl.BlitFramebuffer, raw.COLOR_BUFFER_BIT, raw.NEAREST
        for x, y, right, top in boxes:
            blit(x, y, right, top, x + across, y + up, right + across, top + up, color, exact)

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

    def _attach(self, role: int, texture: Texture | None, layer: int) -> None:
        gl, own = self.device.gl, self._framebuffers[role == raw.DRAW_FRAMEBUFFER]
        framebuffer = self._outer[0] if texture is None else own
        if self._bound.get(role) != framebuffer:
            self._bound[role] = framebuffer
            gl.BindFramebuffer(role, framebuffer)
        held = self._attached.get(role)
        if texture is not None and (held is None or held[0] is not texture or held[1] != layer):
            self._attached[role] = texture, layer
            gl.FramebufferTextureLayer(role, raw.COLOR_ATTACHMENT0, texture.glo, 0, layer)

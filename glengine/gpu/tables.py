"""Records of floats that are written afresh for a draw, and read by a vertex shader."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import LINE
from glengine.gpu.stats import Stats


class Tables:
    """Each write has a texture until `rewind`, so that none waits for a draw that reads it."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._textures: dict[int, moderngl.TextureArray] = {}
        self._turn = 0

    def rewind(self) -> None:
        self._turn = 0

    def write(self, values: NDArray[Any], stats: Stats) -> moderngl.TextureArray:
        """A texture with `values`, four to a texel, as shaders/rows.glsl addresses them."""
        texels = values.astype(np.float32, copy=False).reshape(-1, 4)
        lines, rest = divmod(len(texels), LINE)
        texture = self._textures.get(self._turn)
        if texture is None or texture.width * texture.height < len(texels):
            room = 1 << (len(texels) - 1).bit_length()
            size = min(room, LINE), -(-room // LINE), 1
            texture = self._ctx.texture_array(size, 4, dtype="f4")
            texture.filter = moderngl.NEAREST, moderngl.NEAREST
            self._textures[self._turn] = texture
        self._turn += 1
        if lines:
            texture.write(texels[: lines * LINE], (0, 0, 0, LINE, lines, 1))
        if rest:
            texture.write(texels[lines * LINE :], (0, lines, 0, rest, 1, 1))
        stats.data_uploads += 1
        stats.data_bytes += texels.nbytes
        return texture

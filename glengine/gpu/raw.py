"""The few OpenGL calls and constants that moderngl does not offer."""

import ctypes
from ctypes import c_bool, c_char_p, c_float, c_int, c_void_p
from typing import Any

from glengine.gpu.platforms import Api

COLOR_BUFFER_BIT = 0x4000
SCISSOR_TEST, BLEND, CLIP_DISTANCE0 = 0x0C11, 0x0BE2, 0x3000
ZERO, ONE, ONE_MINUS_SRC_COLOR, ONE_MINUS_SRC_ALPHA = 0, 1, 0x0301, 0x0303
SRC_ALPHA, ONE_MINUS_DST_COLOR, SRC1_COLOR = 0x0302, 0x0307, 0x88F9
DST_ALPHA, ONE_MINUS_DST_ALPHA, FUNC_ADD, NEAREST = 0x0304, 0x0305, 0x8006, 0x2600
RGBA, UNSIGNED_BYTE, PACK_ALIGNMENT = 0x1908, 0x1401, 0x0D05
VIEWPORT, DRAW_FRAMEBUFFER_BINDING = 0x0BA2, 0x8CA6
FRAMEBUFFER, READ_FRAMEBUFFER, DRAW_FRAMEBUFFER = 0x8D40, 0x8CA8, 0x8CA9
COLOR_ATTACHMENT0, READ_BUFFER, DRAW_BUFFER0 = 0x8CE0, 0x0C02, 0x8825
TEXTURE0, TEXTURE_2D_ARRAY, ARRAY_BUFFER = 0x84C0, 0x8C1A, 0x8892

_PROTOTYPE = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)
# All other functions take only ints and arrays, which ctypes passes quickest with no declaration.
_ARGUMENTS: dict[str, tuple[Any, ...]] = {
    "ClearColor": (c_float,) * 4,
    "ReadPixels": (*(c_int,) * 6, c_void_p),
}
_RESULTS = {
    "CheckFramebufferStatus": c_int,
    "GetError": c_int,
    "GetString": c_char_p,
    "IsEnabled": c_bool,
    "IsTexture": c_bool,
    "IsVertexArray": c_bool,
    "MapBuffer": c_void_p,
}


class Gl:
    """`gl.Viewport(...)` calls glViewport in the current context."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._integers = (c_int * 4)()

    def __getattr__(self, name: str) -> Any:
        function = _PROTOTYPE(_RESULTS.get(name))(self._api.load_opengl_function(f"gl{name}"))
        function.argtypes = _ARGUMENTS.get(name)
        setattr(self, name, function)
        return function

    def integer(self, name: int) -> int:
        self.GetIntegerv(name, self._integers)
        return self._integers[0]

    def integers(self, name: int) -> list[int]:
        """A state of four values, such as the viewport."""
        self.GetIntegerv(name, self._integers)
        return self._integers[:]

    def take_error(self) -> int:
        """The first pending error, or 0. All are cleared."""
        if first := self.GetError():
            for _ in range(3):
                self.GetError()
        return int(first)

"""Sets a host's OpenGL state aside while we draw, and puts it back."""

from ctypes import c_float, c_int
from typing import Any

from glengine.gpu import raw
from glengine.gpu.raw import Gl

# Switches that would change our picture. They are off while we work.
_DISTURBING = (
    0x0B71,  # DEPTH_TEST
    0x0B90,  # STENCIL_TEST
    0x0B44,  # CULL_FACE
    0x0B41,  # POLYGON_SMOOTH
    0x0BF2,  # COLOR_LOGIC_OP
    0x8C89,  # RASTERIZER_DISCARD
    0x8DB9,  # FRAMEBUFFER_SRGB
    0x809E,  # SAMPLE_ALPHA_TO_COVERAGE
    0x809F,  # SAMPLE_ALPHA_TO_ONE
    0x80A0,  # SAMPLE_COVERAGE
    0x8F9D,  # PRIMITIVE_RESTART
    *range(0x3000, 0x3008),  # CLIP_DISTANCE0 to 7
)
_LEGACY = (0x0BC0, 0x0B42)  # ALPHA_TEST, POLYGON_STIPPLE
# Switches that we set either way.
_SWITCHED = (raw.BLEND, raw.SCISSOR_TEST)
# Settings that must be 0 while we work: the query, the setter and its first argument.
_ZEROED = (
    (0x88EF, "BindBuffer", 0x88EC),  # PIXEL_UNPACK_BUFFER
    (0x88ED, "BindBuffer", 0x88EB),  # PIXEL_PACK_BUFFER
    # SWAP_BYTES, ROW_LENGTH, SKIP_ROWS and SKIP_PIXELS to unpack and to pack
    *((name, "PixelStorei", name) for name in (0x0CF0, 0x0CF2, 0x0CF3, 0x0CF4)),
    *((name, "PixelStorei", name) for name in (0x0D00, 0x0D02, 0x0D03, 0x0D04)),
    (0x806D, "PixelStorei", 0x806D),  # UNPACK_SKIP_IMAGES
    (0x806E, "PixelStorei", 0x806E),  # UNPACK_IMAGE_HEIGHT
)
# Settings that we overwrite: the setter, its first arguments, and the queries for the rest.
_OVERWRITTEN = (
    ("UseProgram", (), (0x8B8D,)),
    ("BindVertexArray", (), (0x85B5,)),
    ("BindBuffer", (raw.ARRAY_BUFFER,), (0x8894,)),
    ("BindFramebuffer", (raw.READ_FRAMEBUFFER,), (0x8CAA,)),
    ("BindFramebuffer", (raw.DRAW_FRAMEBUFFER,), (raw.DRAW_FRAMEBUFFER_BINDING,)),
    ("PixelStorei", (0x0CF5,), (0x0CF5,)),  # UNPACK_ALIGNMENT
    ("PixelStorei", (raw.PACK_ALIGNMENT,), (raw.PACK_ALIGNMENT,)),
    ("BlendFuncSeparate", (), (0x80C9, 0x80C8, 0x80CB, 0x80CA)),
    ("BlendEquationSeparate", (), (0x8009, 0x883D)),
    ("ActiveTexture", (), (0x84E0,)),
)
_SCISSOR_BOX, _COLOR_WRITEMASK, _COLOR_CLEAR_VALUE = 0x0C10, 0x0C23, 0x0C22
_POLYGON_MODE, _FRONT_AND_BACK, _FILL = 0x0B40, 0x0408, 0x1B02
_TEXTURE_BINDING_2D_ARRAY, _SAMPLER_BINDING = 0x8C1D, 0x8919


class HostState:
    """Between `save` and `restore` the state is neutral. Each change notes how to undo it."""

    def __init__(self, gl: Gl) -> None:
        self._gl = gl
        self._undo: list[tuple[Any, Any]] = []
        self._units: set[int] = set()
        self._value = (c_int * 4)()
        self._color = (c_float * 4)()
        gl.take_error()
        gl.IsEnabled(_LEGACY[0])  # An error in a core context.
        self._disturbing = _DISTURBING if gl.take_error() else _DISTURBING + _LEGACY
        self._overwritten = [(getattr(gl, name), *rest) for name, *rest in _OVERWRITTEN]

    def save(self) -> None:
        gl, undo, value = self._gl, self._undo, self._value
        get, is_enabled = gl.GetIntegerv, gl.IsEnabled
        for setter, first, queries in self._overwritten:
            arguments = [*first]
            for query in queries:
                get(query, value)
                arguments.append(value[0])
            undo.append((setter, arguments))
        for switch in _SWITCHED:
            undo.append((gl.Enable if is_enabled(switch) else gl.Disable, (switch,)))
        for switch in filter(is_enabled, self._disturbing):
            gl.Disable(switch)
            undo.append((gl.Enable, (switch,)))
        for query, name, target in _ZEROED:
            get(query, value)
            if value[0]:
                undo.append((getattr(gl, name), (target, value[0])))
                getattr(gl, name)(target, 0)
        undo.append((gl.Viewport, gl.integers(raw.VIEWPORT)))
        undo.append((gl.Scissor, gl.integers(_SCISSOR_BOX)))
        gl.GetFloatv(_COLOR_CLEAR_VALUE, self._color)
        undo.append((gl.ClearColor, self._color[:]))
        if not all(mask := gl.integers(_COLOR_WRITEMASK)):
            gl.ColorMaski(0, 1, 1, 1, 1)
            undo.append((gl.ColorMaski, (0, *mask)))
        if (mode := gl.integer(_POLYGON_MODE)) != _FILL:
            gl.PolygonMode(_FRONT_AND_BACK, _FILL)
            undo.append((gl.PolygonMode, (_FRONT_AND_BACK, mode)))

    def save_unit(self, unit: int) -> None:
        """Call before binding to a texture unit. Only the units in use are paid for."""
        if unit not in self._units:
            self._units.add(unit)
            gl, undo = self._gl, self._undo
            gl.ActiveTexture(raw.TEXTURE0 + unit)
            bound = gl.integer(_TEXTURE_BINDING_2D_ARRAY)
            undo.append((gl.BindTexture, (raw.TEXTURE_2D_ARRAY, bound)))
            undo.append((gl.ActiveTexture, (raw.TEXTURE0 + unit,)))
            if sampler := gl.integer(_SAMPLER_BINDING):
                gl.BindSampler(unit, 0)
                undo.append((gl.BindSampler, (unit, sampler)))

    def restore(self) -> None:
        for setter, arguments in reversed(self._undo):
            setter(*arguments)
        self._undo.clear()
        self._units.clear()

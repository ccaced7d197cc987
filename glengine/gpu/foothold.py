"""What we keep in one of a host's contexts, and how we know that context again."""

import os
from ctypes import c_int

from glengine.gpu.contexts import check_version, wrap_current
from glengine.gpu.host_state import HostState
from glengine.gpu.platforms import Binding
from glengine.gpu.raw import Gl

_VERTEX_ATTRIB_ARRAY_DIVISOR = 0x88FE


class Foothold:
    """A new context may get the address of a dead one, so ours is marked with a random number.

    The mark is in a vertex array, which unlike a buffer is never shared between contexts.
    """

    def __init__(self, binding: Binding) -> None:
        """`binding` must be current."""
        self._api, self._address = binding.api, binding.context
        self.gl = gl = Gl(binding.api)
        check_version(gl)
        self.state = HostState(gl)
        self._array, self._found = (c_int * 1)(), (c_int * 1)()
        self.state.save()
        try:
            self.ctx = wrap_current(binding.api, gl)
            gl.GenVertexArrays(1, self._array)
            gl.BindVertexArray(self._array[0])
            gl.VertexAttribDivisor(0, 2 + int.from_bytes(os.urandom(4)) // 4)
            self._mark = self._read_mark()
        finally:
            self.state.restore()

    def enter(self) -> bool:
        """If this context is the current one, set the host's state aside and return True."""
        gl, array = self.gl, self._array[0]
        if self._api.current_context() != self._address or not gl.IsVertexArray(array):
            return False
        self.state.save()
        gl.BindVertexArray(array)
        if self._read_mark() == self._mark:
            return True
        self.state.restore()
        return False

    def remove_mark(self) -> None:
        self.gl.DeleteVertexArrays(1, self._array)

    def _read_mark(self) -> int:
        self.gl.GetVertexAttribiv(0, _VERTEX_ATTRIB_ARRAY_DIVISOR, self._found)
        return int(self._found[0])

"""Which OpenGL context is current on this thread, whoever made it, and how to change that."""

from __future__ import annotations

import ctypes
import functools
import sys
from collections.abc import Sequence
from ctypes import c_char_p, c_int, c_void_p
from typing import Any, NamedTuple

from glengine.core.errors import GraphicsError

LIBGL, LIBEGL = "libGL.so.1", "libEGL.so.1"  # The unversioned names come only with -dev packages.
_EGL_DRAW, _EGL_READ = 0x3059, 0x305A


class Binding(NamedTuple):
    """A context, and the surfaces that it was current with."""

    api: Api
    context: int
    surfaces: tuple[int | None, ...]

    def make_current(self) -> None:
        if not self.api.make_current(self.context, self.surfaces):
            raise GraphicsError(
                "could not make the OpenGL context current; is it in use elsewhere?"
            )

    def release(self) -> None:
        self.api.make_current(None, (*self.surfaces[:1], None, None)[: len(self.surfaces)])


class Api:
    """One platform's way to switch contexts. It is also a function loader for moderngl."""

    current_context: Any
    _get_surfaces: Sequence[Any] = ()
    _get_address: Any = None

    def __init__(self, library: ctypes.CDLL) -> None:
        self._library = library

    def current(self) -> Binding | None:
        if context := self.current_context():
            return Binding(self, context, tuple([get() for get in self._get_surfaces]))
        return None

    def make_current(self, context: int | None, surfaces: tuple[int | None, ...]) -> bool:
        return bool(self._make_current(*surfaces, context))

    def load_opengl_function(self, name: str) -> int:
        address = self._get_address(name.encode()) if self._get_address else None
        return address or ctypes.cast(getattr(self._library, name, 0), c_void_p).value or 0

    def release(self) -> None:
        """Called by moderngl when its wrapper goes. The context is not ours to destroy."""

    def _function(self, name: str, *arguments: Any, result: Any = c_void_p) -> Any:
        function = self._library[name]
        function.restype, function.argtypes = result, arguments
        return function

    def _declare(self, prefix: str, make_current: str, surfaces: Sequence[Any]) -> None:
        self.current_context = self._function(f"{prefix}GetCurrentContext")
        self._get_surfaces = surfaces
        handles = [c_void_p] * (len(surfaces) + 1)
        self._make_current = self._function(make_current, *handles, result=c_int)


class _Egl(Api):
    def __init__(self) -> None:
        super().__init__(ctypes.CDLL(LIBEGL))
        surface = self._function("eglGetCurrentSurface", c_int)
        surfaces = [functools.partial(surface, which) for which in (_EGL_DRAW, _EGL_READ)]
        self._declare("egl", "eglMakeCurrent", [self._function("eglGetCurrentDisplay"), *surfaces])
        self._get_address = self._function("eglGetProcAddress", c_char_p)


class _Glx(Api):
    def __init__(self) -> None:
        super().__init__(ctypes.CDLL(LIBGL))
        parts = ("Display", "Drawable", "ReadDrawable")
        surfaces = [self._function(f"glXGetCurrent{part}") for part in parts]
        self._declare("glX", "glXMakeContextCurrent", surfaces)
        self._get_address = self._function("glXGetProcAddress", c_char_p)


class _Wgl(Api):
    def __init__(self) -> None:
        super().__init__(ctypes.WinDLL("opengl32.dll"))  # type: ignore[attr-defined,unused-ignore]
        self._declare("wgl", "wglMakeCurrent", [self._function("wglGetCurrentDC")])
        self._get_address = self._function("wglGetProcAddress", c_char_p)


class _Cgl(Api):
    def __init__(self) -> None:
        super().__init__(ctypes.CDLL("/System/Library/Frameworks/OpenGL.framework/OpenGL"))
        self._declare("CGL", "CGLSetCurrentContext", [])

    def make_current(self, context: int | None, surfaces: tuple[int | None, ...]) -> bool:
        return not super().make_current(context, surfaces)  # It returns an error code.


@functools.cache
def _apis() -> tuple[Api, ...]:
    kinds = {"win32": [_Wgl], "darwin": [_Cgl]}.get(sys.platform, [_Egl, _Glx])
    apis: list[Api] = []
    for kind in kinds:  # type: ignore[attr-defined,unused-ignore]
        try:
            apis.append(kind())
        except (OSError, AttributeError):  # Not installed, so no context can be using it.
            continue
    return tuple(apis)


def current_binding() -> Binding | None:
    for api in _apis():
        if (binding := api.current()) is not None:
            return binding
    return None


def switch_to(binding: Binding | None) -> None:
    """Make `binding` current, or nothing.

    The old one is released first: a GLX context made current over an EGL one ends the process.
    """
    switch(current_binding(), binding)


def switch(old: Binding | None, new: Binding | None) -> None:
    if old != new:
        if old is not None:
            old.release()
        if new is not None:
            new.make_current()

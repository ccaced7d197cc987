"""Makes moderngl contexts without disturbing those of the program around us."""

import os
import sys
from typing import Any

import moderngl

from glengine.core.errors import GraphicsError
from glengine.gpu import raw
from glengine.gpu.platforms import LIBEGL, LIBGL, Api
from glengine.gpu.raw import Gl

DRIVER_REMEDY = (
    "On Debian or Ubuntu, `apt-get install libegl1 libgl1 libgl1-mesa-dri` gives a driver that "
    "needs no GPU. On Fedora, install mesa-libEGL, mesa-libGL and mesa-dri-drivers."
    if sys.platform == "linux"
    else "Install or update the graphics driver."
)
_EGL_DEVICES_TRIED = 4
_SWITCHED_ON_BY_MODERNGL = (0x884F, 0x8F9D)  # TEXTURE_CUBE_MAP_SEAMLESS, PRIMITIVE_RESTART
_PRIMITIVE_RESTART_INDEX = 0x8F9E
_VERSION = 0x1F02


def create_headless() -> moderngl.Context:
    """A new context with no window, left current. No other may be current."""
    attempts: dict[str, dict[str, Any]] = {}
    if sys.platform == "linux":
        # The first devices may be GPUs that we may not open; software comes last.
        for index in range(_EGL_DEVICES_TRIED):
            egl = {"backend": "egl", "libgl": LIBGL, "libegl": LIBEGL, "device_index": index}
            attempts[f"EGL device {index}"] = egl
        if os.environ.get("DISPLAY"):
            attempts["GLX"] = {"libgl": LIBGL, "libx11": "libX11.so.6"}
    else:
        attempts["the system's OpenGL"] = {}
    failures: dict[str, str] = {}
    for name, settings in attempts.items():
        try:
            return _create(standalone=True, **settings)
        except Exception as error:  # The backends raise plain Exceptions.
            if not (failures and "requested device index" in str(error)):
                failures.setdefault(str(error), name)
    tried = "; ".join(f"{name} ({error})" for error, name in failures.items())
    raise GraphicsError(f"cannot make an OpenGL 3.3 context. Tried {tried}. {DRIVER_REMEDY}")


def wrap_current(api: Api, gl: Gl) -> moderngl.Context:
    """A wrapper of our own on the current context. The caller guards the usual state."""
    switches = [(switch, gl.IsEnabled(switch)) for switch in _SWITCHED_ON_BY_MODERNGL]
    restart_index = gl.integer(_PRIMITIVE_RESTART_INDEX)
    framebuffer = gl.integer(raw.DRAW_FRAMEBUFFER_BINDING)
    gl.BindFramebuffer(raw.FRAMEBUFFER, 0)  # Or moderngl would rebind the host's attachments.
    try:
        return _create(context=api)
    finally:
        gl.BindFramebuffer(raw.FRAMEBUFFER, framebuffer)
        gl.PrimitiveRestartIndex(restart_index)
        for switch, enabled in switches:
            (gl.Enable if enabled else gl.Disable)(switch)
        gl.take_error()  # moderngl asks for limits that OpenGL 3.3 does not have.


def check_version(gl: Gl) -> None:
    """Raise unless the current context is desktop OpenGL 3.3 or later."""
    version = (gl.GetString(_VERSION) or b"lost").decode()
    if version[:3] < "3.3" or not version[0].isdigit():
        raise GraphicsError(
            f"the context is {version!r}, and glengine needs OpenGL 3.3. "
            "Ask the toolkit for a 3.3 core profile."
        )


def _create(**settings: Any) -> moderngl.Context:
    # moderngl.get_context() gives the newest context, and the host may rely on that being its own.
    shared = moderngl._store  # type: ignore[attr-defined]
    default = shared.default_context
    try:
        ctx = moderngl.create_context(require=330, **settings)
    finally:
        shared.default_context = default
    ctx.gc_mode = "context_gc"  # Collected objects wait in a queue, for the right thread.
    return ctx

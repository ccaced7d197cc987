"""Says what this machine can draw with, and what it lacks."""

import platform
from collections.abc import Callable
from importlib import metadata

import glengine as ge

_LIBRARIES = ("moderngl", "glfw", "numpy", "pillow", "pyrr")


def print_info() -> bool:
    """Print the report. Return whether drawing works in at least one way."""
    print(f"glengine {ge.__version__}, Python {platform.python_version()}, {platform.platform()}")
    print(", ".join(f"{name} {metadata.version(name)}" for name in _LIBRARIES))
    return any([_report("Offscreen", _offscreen_driver), _report("Window", _window_driver)])


def _report(use: str, probe: Callable[[], str]) -> bool:
    try:
        print(f"{use}: {probe()}")
    except (ge.GraphicsError, ImportError) as error:
        print(f"{use}: not available: {error}")
        return False
    return True


def _offscreen_driver() -> str:
    with ge.Renderer.offscreen(1, 1) as renderer:
        return _describe(renderer)


def _window_driver() -> str:
    with ge.Window(ge.Stage(64, 64), visible=False) as window:
        return _describe(window.renderer)


def _describe(renderer: ge.Renderer) -> str:
    info = renderer.ctx.info
    name = info["GL_RENDERER"]
    software = " in software, with no GPU" if "llvmpipe" in name or "softpipe" in name else ""
    return (
        f"{name}{software}; OpenGL {info['GL_VERSION']}; "
        f"textures up to {info['GL_MAX_TEXTURE_SIZE']} a side"
    )

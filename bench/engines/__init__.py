"""The engines under test: how each starts, draws and reads. Only its own worker imports one."""

from importlib import import_module
from typing import NamedTuple

from bench.engines.base import Engine


class Entry(NamedTuple):
    library: str
    files: tuple[str, ...]
    """Its module here, and the files of a topic in which its scenes are sought, in order."""
    peer: bool = True
    """A peer runs in the peers' environment, and competes for "best peer"."""
    on_cpu: bool = False
    needs_display: bool = False
    way: str = ""
    """Which of the library's ways of drawing this is."""

    @property
    def title(self) -> str:
        return f"{self.library} {self.way}".strip()


_PYGAME = "pygame_family", "immediate"
ENGINES = {
    "glengine": Entry("glengine", ("with_glengine",), peer=False),
    "arcade": Entry("Arcade", ("with_arcade", "pyglet_family")),
    "pyglet": Entry("pyglet", ("with_pyglet", "pyglet_family")),
    "raylib": Entry("raylib", ("with_raylib", "immediate"), needs_display=True),
    "sdl": Entry("pygame-ce", ("with_sdl", *_PYGAME), needs_display=True, way="Renderer"),
    "pygame": Entry("pygame-ce", ("with_pygame", *_PYGAME), on_cpu=True, way="blits"),
    "skia": Entry("Skia", ("with_skia",), on_cpu=True),
    "bare": Entry("bare moderngl", ("with_moderngl",), peer=False),
}
PEERS = tuple(name for name, entry in ENGINES.items() if entry.peer)


def runner_of(name: str) -> type[Engine]:
    runner: type[Engine] = import_module(f"{__name__}.{ENGINES[name].files[0]}").Runner
    return runner

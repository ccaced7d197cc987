"""The engines under test. Each is imported only in its own worker."""

from importlib import import_module
from typing import NamedTuple

from bench.engines.base import Engine


class Entry(NamedTuple):
    title: str
    module: str
    peer: bool = False
    """A peer runs in the peers' environment, and competes for "best peer"."""


ENGINES = {
    "glengine": Entry("glengine", "with_glengine"),
    "arcade": Entry("Arcade", "with_arcade", peer=True),
    "pyglet": Entry("pyglet", "with_pyglet", peer=True),
    "skia": Entry("Skia", "with_skia", peer=True),
    "bare": Entry("bare", "with_moderngl"),
}
PEERS = tuple(name for name, entry in ENGINES.items() if entry.peer)


def start(name: str, via: str) -> Engine:
    """Make the named engine, with its context and pictures ready."""
    runner = import_module(f"{__name__}.{ENGINES[name].module}").Runner
    engine: Engine = runner(via) if name == "glengine" else runner()
    return engine

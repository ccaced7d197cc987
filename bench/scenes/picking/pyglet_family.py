import itertools
from itertools import cycle

import pyglet

from bench.data import Data
from bench.engines.pyglet_family import PygletEngine
from bench.scenes.picking import KEYS, Call, heard


def key_presses(engine: PygletEngine, data: Data) -> Call:
    window = engine.window
    window.push_handlers(pyglet.window.key.KeyStateHandler())
    window.push_handlers(on_key_press=heard)
    keys = [
        getattr(pyglet.window.key, name.upper())
        for name in itertools.islice(cycle(KEYS), data.size)
    ]

    def press() -> None:
        for key in keys:
            window.dispatch_event("on_key_press", key, 0)
            window.dispatch_event("on_key_release", key, 0)
        window.dispatch_events()

    return press

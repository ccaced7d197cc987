"""What an engine's module provides, as a subclass named `Runner`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from bench.data import HEIGHT, WIDTH, Data, Pixels, Rgb

Update = Callable[[float], object]


def as_pixels(raw: bytes) -> Pixels:
    """Shape what OpenGL read back.

    Engines with y up are given upside-down pictures and read bottom row first, so they show
    the same image from the same numbers with no work added.
    """
    return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 4)


class Engine(ABC):
    packages: tuple[str, ...]
    driver: str
    background: Rgb = (0, 0, 0)
    loading = False
    """Whether the scene is still waiting for a file."""
    update: Update | None = None

    def __init__(self, via: str) -> None:
        """A peer has no embedded mode, so it stays offscreen unless `via` is "window"."""
        self.windowed = via == "window"

    def load(self, scene: Callable[[Any, Data], Update | None], data: Data) -> None:
        self.update = scene(self, data)

    def advance(self, dt: float) -> None:
        if self.update:
            self.update(dt)

    def picture_of_state(self) -> Pixels:
        """The frame as the last step left things, which is what all the engines should agree on."""
        return self.read()

    @abstractmethod
    def draw(self) -> None:
        """Clear, draw and flush, and in a window swap the buffers."""

    @abstractmethod
    def finish(self) -> None:
        """Wait until the picture is complete."""

    @abstractmethod
    def read(self) -> Pixels:
        """The last frame, as RGBA."""

"""What pygame-ce and raylib have in common: they keep no sprites, so an update is the drawing."""

import ctypes
from abc import abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from bench.data import FRAMES, SIDE, Pixels, Points, picture, strip
from bench.engines.base import Engine

_GL_RENDERER = 0x1F01


def run_all(calls: Iterable[object]) -> None:
    """With `map`, this is a loop with no bytecode in it."""
    deque(calls, maxlen=0)


@cache
def opengl() -> ctypes.CDLL:
    """For the calls that the timing needs and neither library offers."""
    library = ctypes.CDLL("libGL.so.1")
    library.glGetString.restype = ctypes.c_char_p
    return library


def opengl_driver() -> str:
    return str(opengl().glGetString(_GL_RENDERER).decode())


class ImmediateEngine(Engine):
    """A place is the library's own object for a sprite's top-left, with an `x` and a `y`."""

    def load_pictures(self) -> None:
        self.pictures = [self.picture(picture(frame)) for frame in range(FRAMES)]

    def sheet(self) -> tuple[Any, list[Any]]:
        """The frames in one picture, so that they share a draw call, and each one's rectangle."""
        return self.picture(strip()), [self.part(frame * SIDE) for frame in range(FRAMES)]

    def advance(self, dt: float) -> None:
        self.clear()
        super().advance(dt)

    @abstractmethod
    def clear(self) -> None:
        """Begin a frame."""

    @abstractmethod
    def picture(self, pixels: Pixels) -> Any:
        """A texture or a surface."""

    @abstractmethod
    def place(self, x: float, y: float) -> Any: ...

    @abstractmethod
    def part(self, left: int) -> Any:
        """The rectangle of one frame in a strip."""

    @abstractmethod
    def places(self, corners: Points) -> list[Any]: ...

    @abstractmethod
    def move(self, places: Sequence[Any], steps: Iterable[tuple[float, float]]) -> None:
        """In a Python loop, for as many as there are steps."""

    @abstractmethod
    def stamp(self, places: Iterable[Any], pictures: Iterable[Any] | None = None) -> None:
        """Draw a sprite at each place: by default, the first picture."""

    @abstractmethod
    def stamp_array(self, corners: Points, pictures: Iterable[Any] | None = None) -> None: ...

    @abstractmethod
    def stamp_parts(self, sheet: Any, parts: Iterable[Any], places: Iterable[Any]) -> None: ...

    @abstractmethod
    def stamp_turned(self, centres: Points, angles: Any) -> None:
        """`angles` is an array of degrees clockwise."""

    @abstractmethod
    def blit(self, picture: Any, x: float, y: float) -> None:
        """Draw a picture of any size."""

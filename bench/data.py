"""The seeded data and generated pictures that every engine is given."""

from collections.abc import Iterator
from itertools import count, cycle
from typing import TypeVar

import fontpkg_noto_sans
import numpy as np
from numpy.typing import NDArray

WIDTH, HEIGHT = 1280, 720
DT = 1 / 60
SIDE = 32
FRAMES = 8
FPS = 24
SWING_FRAMES = 12
# glengine's default font. The peers load the same file.
FONT_FAMILY = "Noto Sans"
FONT_FILE = str(fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf")

T = TypeVar("T")
Pixels = NDArray[np.uint8]
Rgb = tuple[int, int, int]
Points = NDArray[np.float32]


def picture(frame: int = 0) -> Pixels:
    """A soft-edged disc in straight-alpha RGBA, whose rim and spot show order, frame and flips."""
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    turn = 2 * np.pi * (frame + 0.5) / FRAMES
    radius = np.hypot(x, y)
    pixels = np.empty((SIDE, SIDE, 4), np.uint8)
    pixels[..., :3] = 150 + 100 * np.cos(turn + np.array([0, 2, 4]))
    pixels[radius > 12, :3] = 50
    pixels[np.hypot(x - 7 * np.cos(turn), y - 7 * np.sin(turn)) < 4, :3] = 255
    pixels[..., 3] = 255 * np.clip((15 - radius) / 1.5, 0, 1)
    return pixels


def strip() -> Pixels:
    """The frames of the clip, side by side."""
    return np.hstack([picture(frame) for frame in range(FRAMES)])


def premultiplied(pixels: Pixels) -> Pixels:
    colour = np.rint(pixels[..., :3] * (pixels[..., 3:] / 255))
    return np.dstack([colour.astype(np.uint8), pixels[..., 3]])


def pairs(points: Points) -> Iterator[tuple[float, float]]:
    """Rows as Python floats; by column, since a list for each row keeps the collector busy."""
    return zip(*points.T.tolist(), strict=True)


def there_and_back(forward: T, backward: T) -> Iterator[T]:
    # Fast engines run many more frames, and would otherwise leave the screen.
    return cycle([forward] * 30 + [backward] * 30)


class Data:
    """A scene of `size` items. Iterators give one value a frame, for ever."""

    def __init__(self, size: int, active: int = 0) -> None:
        self.size = size
        self.active = active
        self._random = np.random.default_rng(1)
        self.positions = self._scatter(size)
        self.start_frames = self._random.integers(FRAMES, size=size, dtype=np.int32)
        self.speeds = self._random.uniform(0.8, 1.2, size)
        self._steps = (self._random.uniform(-60, 60, (active or size, 2)) * DT).astype(np.float32)

    def _scatter(self, size: int) -> Points:
        return self._random.uniform(0, (WIDTH, HEIGHT), (size, 2)).astype(np.float32)

    def corners(self) -> Points:
        """The top-left of each item, in a new array."""
        return self.positions - SIDE / 2

    def steps(self) -> Iterator[Points]:
        """How far each moving item goes. The moving items are the first ones."""
        return there_and_back(self._steps, -self._steps)

    def step_lists(self) -> Iterator[list[tuple[float, float]]]:
        """`steps`, for Python loops."""
        return there_and_back(list(pairs(self._steps)), list(pairs(-self._steps)))

    def swings(self, low: float, high: float, *shape: int) -> list[NDArray[np.float64]]:
        """For each frame of a cycle, values that swing smoothly, each at its own phase."""
        phases = np.random.default_rng(3).uniform(0, 2 * np.pi, (self.size, *shape))
        turns = np.arange(SWING_FRAMES) * 2 * np.pi / SWING_FRAMES
        return [low + (high - low) * (1 + np.sin(phases + turn)) / 2 for turn in turns]

    def replacements(self) -> Iterator[tuple[NDArray[np.int64], Points]]:
        """Which live items go, and where their successors appear."""
        pick = self._random.choice
        # Made in advance, so that the random numbers are not timed.
        return cycle(
            [
                (pick(self.size, self.active, replace=False), self._scatter(self.active))
                for _ in range(256)
            ]
        )

    def replacement_lists(self) -> Iterator[Iterator[tuple[int, tuple[float, float]]]]:
        """`replacements`, for Python loops."""
        return (zip(gone.tolist(), pairs(new), strict=True) for gone, new in self.replacements())

    def probes(self) -> Iterator[tuple[float, float]]:
        """Where to make a hit test."""
        return cycle(list(pairs(self._scatter(256))))

    def clip_frames(self) -> Iterator[NDArray[np.int32]]:
        """The frame that each clip shows."""
        phases = self.start_frames.astype(np.float32)
        rates = (self.speeds * FPS * DT).astype(np.float32)
        for tick in count(1):
            yield (phases + rates * tick).astype(np.int32) & (FRAMES - 1)

    def clip_changes(self) -> Iterator[Iterator[tuple[int, int]]]:
        """(clip, frame) for only those clips whose frame has changed."""
        shown = self.start_frames
        for frames in self.clip_frames():
            changed = np.flatnonzero(frames != shown)
            yield zip(changed.tolist(), frames[changed].tolist(), strict=True)
            shown = frames

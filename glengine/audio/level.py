"""A gain for each channel that never jumps, since a jump is heard as a click."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.audio.samples import RATE, Samples

GLIDE = 0.01  # Seconds.
# numpy lets go of the GIL for more than 500 numbers, and a busy game then keeps it for 5 ms.
BLOCK = 250
_COUNTING = np.arange(1, BLOCK + 1, dtype=np.float32)[:, None]


class Level:
    def __init__(self, left: float, right: float) -> None:
        self.frames_to_go = 0
        self._target = np.array([left, right], np.float32)
        self._slope: NDArray[Any] = self._target * 0

    def glide(self, left: float, right: float, seconds: float) -> None:
        """Go in a straight line from wherever it is now."""
        now = self._target - self._slope * self.frames_to_go
        self.frames_to_go = round(seconds * RATE)
        self._target = np.array([left, right], np.float32)
        self._slope = (self._target - now) / max(self.frames_to_go, 1)

    def apply(self, samples: Samples) -> Samples:
        """Scale the next frames, BLOCK at most."""
        if not self.frames_to_go:
            return samples * self._target
        to_go = np.maximum(self.frames_to_go - _COUNTING[: len(samples)], 0)
        self.frames_to_go = max(self.frames_to_go - len(samples), 0)
        scaled: Samples = samples * (self._target - self._slope * to_go)
        return scaled

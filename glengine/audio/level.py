"""A gain for each channel that never jumps, since a jump is heard as a click."""

from typing import Any

import numpy as np

from glengine.audio.samples import RATE, Samples

GLIDE = 0.01  # Seconds.
# numpy lets go of the GIL for more than 500 numbers, and a busy game then keeps it for 5 ms.
BLOCK = 250
_COUNTING = np.arange(1, BLOCK + 1, dtype=np.float32).repeat(2).reshape(-1, 2)


class Level:
    def __init__(self, left: float, right: float) -> None:
        self.frames_to_go = 0
        self._target, self._slope = complex(left, right), 0j
        self._gains: Samples | None = None  # The target for a block, as broadcasting is slow.

    def glide(self, left: float, right: float, seconds: float) -> None:
        """Go in a straight line from wherever it is now."""
        now = self._target - self._slope * self.frames_to_go
        self.frames_to_go = round(seconds * RATE)
        self._target, self._gains = complex(left, right), None
        self._slope = (self._target - now) / max(self.frames_to_go, 1)

    def apply(self, samples: Samples) -> Samples:
        """Scale the next frames, BLOCK at most."""
        if self._target == 1 + 1j and not self.frames_to_go:
            return samples
        if self._gains is None:
            self._gains = _block_of(self._target)
        gains: Any = self._gains[: len(samples)]
        if self.frames_to_go:
            to_go = np.maximum(self.frames_to_go - _COUNTING[: len(samples)], 0)
            gains = gains - to_go * _block_of(self._slope)[: len(samples)]
            self.frames_to_go = max(self.frames_to_go - len(samples), 0)
        scaled: Samples = samples * gains
        return scaled


def _block_of(pair: complex) -> Samples:
    block = np.empty((BLOCK, 1), np.complex64)
    block.fill(pair)
    return block.view(np.float32)

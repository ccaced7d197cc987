"""Files and arrays, all turned into stereo float samples at the mixer's rate."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]  # (frames, 2), from -1 to 1.

RATE = 44_100
_DECODED_AT_ONCE = 4096
SILENCE: Samples = np.zeros((0, 2), np.float32)


def decode(data: bytes) -> Iterator[Samples]:
    """A file's samples, a piece at a time. What cannot be read raises ValueError."""
    import miniaudio

    floats = miniaudio.SampleFormat.FLOAT32
    try:
        for piece in miniaudio.stream_memory(data, floats, 2, RATE, _DECODED_AT_ONCE):
            yield np.frombuffer(piece, np.float32).reshape(-1, 2)
    except miniaudio.MiniaudioError:
        raise ValueError("not a sound that can be read") from None


def from_array(array: NDArray[Any], rate: float) -> Samples:
    if array.dtype != np.int16 and array.dtype.kind != "f":
        raise TypeError(f"samples must be floats from -1 to 1, or int16, not {array.dtype}")
    if not array.size or not array.ndim or array.shape[1:] not in ((), (1,), (2,)):
        raise ValueError(f"samples must have the shape (frames,) or (frames, 2), not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError("samples must be finite, and these hold NaN or infinity")
    channels = array.reshape(len(array), -1).T / (32768 if array.dtype == np.int16 else 1)
    if rate != RATE:
        times = np.arange(max(round(len(array) * RATE / rate), 1)) * (rate / RATE)
        channels = np.array([np.interp(times, np.arange(len(array)), each) for each in channels])
    return np.ascontiguousarray(channels[[0, -1]].T, np.float32)


class Reader:
    """A place in a sound. `pieces` goes through it from the start each time it is called."""

    def __init__(self, pieces: Callable[[], Iterable[Samples]], loop: bool) -> None:
        self.loop = loop
        self._from_start = pieces
        self._pieces = iter(pieces())
        self._piece = next(self._pieces)

    @property
    def ended(self) -> bool:
        return not len(self._piece)

    def read(self, frames: int) -> Samples:
        """The next `frames`, or fewer at the end."""
        if frames < len(piece := self._piece):
            self._piece = piece[frames:]
            return piece[:frames]
        parts = [SILENCE]
        while frames and not self.ended:
            parts.append(self._piece[:frames])
            self._piece, frames = self._piece[frames:], frames - len(parts[-1])
            if self.ended:
                self._piece = self._next_piece()
        return parts[-1] if len(parts) <= 2 else np.concatenate(parts)

    def _next_piece(self) -> Samples:
        try:
            piece = next(self._pieces, SILENCE)
        except ValueError:  # Damage late in a file ends it there, and spares the other voices.
            piece = SILENCE
        if self.loop and not len(piece):
            self._pieces = iter(self._from_start())
            return next(self._pieces)
        return piece

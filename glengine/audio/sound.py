"""A sound, ready to be played any number of times at once."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.audio import mixer as mixers
from glengine.audio.owners import tie
from glengine.audio.samples import RATE, Reader, Samples, decode, from_array
from glengine.audio.voice import Voice
from glengine.core import checks
from glengine.core.errors import AssetError
from glengine.core.files import unreadable

LONGEST_DECODED = 10  # Seconds.
MAX_FILE_BYTES = 1 << 30


class Sound:
    """A wav, mp3, ogg (Vorbis) or flac file, or an array of `rate` samples a second.

        Sound("jump.wav").play(volume=0.8, pan=-0.5)
        music = Sound("theme.ogg").play(loop=True, owner=scene)

    An array is mono or (frames, 2), as floats from -1 to 1 or as int16. A file of over ten seconds
    stays compressed, and is decoded as it plays. No device is opened until the first `play`.
    """

    # Slots make `sound.volume = 0.5` an error, where it would do nothing.
    __slots__ = ("__weakref__", "_content", "_duration", "_name")

    def __init__(self, source: str | os.PathLike[str] | NDArray[Any], *, rate: float = RATE):
        rate = checks.number("rate", rate, 1000, 768_000)
        self._content: Samples | bytes
        self._duration: float | None = None
        if isinstance(source, np.ndarray):
            self._name, self._content = "an array", from_array(source, rate)
        elif isinstance(source, str | os.PathLike):
            self._name, self._content = os.fspath(source), _read(Path(source))
        else:
            raise TypeError(f"a sound is a path or an array of samples, not {source!r}")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._name}>"

    @property
    def duration(self) -> float:
        """In seconds. For a long file, finding it takes one pass of decoding."""
        if self._duration is None:
            self._duration = sum(map(len, self._pieces())) / RATE
        return self._duration

    def play(
        self,
        volume: float = 1.0,
        loop: bool = False,
        pan: float = 0.0,
        *,
        owner: object = None,
        mixer: mixers.Mixer = mixers.mixer,
    ) -> Voice:
        """Start a new voice, over any that are playing.

        With a node or scene as `owner`, the voice waits until that is on a stage, pauses while
        its scene does, and stops when it leaves.
        """
        if owner is not None and not hasattr(owner, "_start_task"):
            raise TypeError(f"owner must be a node or a scene, not {owner!r}")
        if not isinstance(mixer, mixers.Mixer):
            raise TypeError(f"mixer must be a Mixer, not {mixer!r}")
        voice = Voice(Reader(self._pieces, bool(loop)), mixer, volume, pan)
        mixer._open()
        if owner is None:
            voice.resume()
        else:
            tie(voice, owner)
        return voice

    def _pieces(self) -> Iterable[Samples]:
        return decode(self._content) if isinstance(self._content, bytes) else (self._content,)


def _read(path: Path) -> Samples | bytes:
    """The samples of a short file, or the bytes of a long one."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise AssetError(f"{path}: over 1 GB, the limit for a sound. Save it as ogg or mp3.")
        data, pieces, frames = path.read_bytes(), [], 0
        for piece in decode(data):
            pieces.append(piece)
            if (frames := frames + len(piece)) > LONGEST_DECODED * RATE:
                return data
        if not frames:
            raise ValueError("it holds no samples")
    except OSError as error:
        raise unreadable(path, error) from None
    except ValueError as error:
        raise AssetError(f"{path}: {error}. Save it as wav, mp3, flac or Ogg Vorbis.") from None
    return np.concatenate(pieces)

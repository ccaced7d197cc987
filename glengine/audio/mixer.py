"""Adds the voices together."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from glengine.audio.level import BLOCK, GLIDE, Level
from glengine.audio.output import Output
from glengine.audio.samples import Samples
from glengine.audio.voice import MAX_VOLUME, Voice
from glengine.core import checks

MAX_VOICES = 256


class Mixer:
    """`glengine.mixer` is the one that is heard. One of your own is silent, and moves by `mix`.

    glengine.mixer.volume = 0.5
    """

    __slots__ = ("__weakref__", "_level", "_lock", "_max_voices", "_voices", "_volume")

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._voices: dict[Voice, None] = {}  # Those that can be heard, oldest first.
        self._volume, self._level = 1.0, Level(1, 1)
        self._max_voices = 32

    @property
    def volume(self) -> float:
        """The master volume."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = volume = checks.number("volume", volume, 0, MAX_VOLUME)
        with self._lock:
            heard = any(voice.time for voice in self._voices)
            self._level.glide(volume, volume, GLIDE if heard else 0)

    @property
    def max_voices(self) -> int:
        """A voice beyond this many stops the oldest, sparing loops if it can."""
        return self._max_voices

    @max_voices.setter
    def max_voices(self, count: int) -> None:
        self._max_voices = checks.whole("max_voices", count, 1, MAX_VOICES)

    @property
    def voices(self) -> tuple[Voice, ...]:
        """Those that are playing, oldest first."""
        with self._lock:
            return tuple(voice for voice in self._voices if voice.playing)

    def stop(self, fade: float = 0.0) -> None:
        """Stop every voice that is playing."""
        for voice in self.voices:
            voice.stop(fade)

    def mix(self, frames: int) -> Samples:
        """The next `frames` as (frames, 2) floats, at 44,100 a second and limited to -1..1."""
        memory = bytearray(8 * checks.whole("frames", frames, 0))  # np.zeros lets go of the GIL.
        mixed = np.frombuffer(memory, np.float32).reshape(-1, 2)
        with self._lock:
            for start in range(0, len(mixed), BLOCK):
                if not (self._voices or self._level.frames_to_go):
                    break
                block = mixed[start : start + BLOCK]
                for voice in tuple(self._voices):
                    if not voice._add_to(block):
                        self._dismiss(voice)
                np.minimum(np.maximum(self._level.apply(block), -1), 1, out=block)
        return mixed

    def _admit(self, voice: Voice) -> None:
        self._voices[voice] = None
        if len(self._voices) > self._max_voices:
            others = [other for other in self._voices if other is not voice and other.playing]
            others.sort(key=lambda other: other.loop)
            for oldest in others[: max(len(others) + 1 - self._max_voices, 0)]:
                oldest.stop()

    def _dismiss(self, voice: Voice) -> None:
        self._voices.pop(voice, None)

    def _open(self) -> None:
        """Called before a sound is played."""


class _DeviceMixer(Mixer):
    __slots__ = ("_opening", "_output", "_silences")

    def __init__(self) -> None:
        super().__init__()
        self._output: Output | None = None
        self._opening = threading.Lock()
        self._silences: set[object] = set()

    def _open(self) -> None:
        with self._opening:
            # It may have been unplugged.
            if not self._silences and (self._output is None or not self._output.running):
                self._output = Output(self._heard)

    def _heard(self, frames: int) -> Samples:
        return np.zeros((frames, 2), np.float32) if self._silences else self.mix(frames)

    @contextmanager
    def _silenced(self) -> Iterator[None]:
        """Voices wait unheard and no device is opened. Those that begin inside end with it."""
        earlier = set(self.voices)
        self._silences.add(silence := object())
        try:
            yield
        finally:
            for voice in set(self.voices) - earlier:
                voice.stop()
            self._silences.discard(silence)

    def _start_afresh(self) -> None:
        """A forked child has a copy of the device and of the locks, but not their thread."""
        if self._output is not None:
            self._output.abandon()
        self._output, self._voices = None, {}
        self._lock, self._opening = threading.RLock(), threading.Lock()


mixer = _DeviceMixer()
"""The `Mixer` that plays on the sound device, which it opens at the first `play`."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=mixer._start_afresh)

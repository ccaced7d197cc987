"""One playing of a sound."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from glengine.audio.level import GLIDE, Level
from glengine.audio.samples import RATE, Reader, Samples
from glengine.core import checks
from glengine.timing.routines import wait_until

if TYPE_CHECKING:
    from glengine.audio.mixer import Mixer

MAX_VOLUME = 100
_LONGEST_FADE = 3600


class Voice:
    """What `Sound.play` returns. It plays on whether or not anyone keeps it.

    Every change glides over 10 ms, so none clicks. Once it has ended, changes do nothing.
    """

    def __init__(self, reader: Reader, mixer: Mixer, volume: float, pan: float) -> None:
        self._volume = checks.number("volume", volume, 0, MAX_VOLUME)
        self._pan = checks.number("pan", pan, -1, 1)
        self._reader, self._mixer = reader, mixer
        # Apart, so that a pause or a pan leaves a fade to run its course.
        self._loudness, self._gate = Level(self._volume, self._volume), Level(0, 0)
        self._stopped = self._paused = self._held = False
        self._frames_played = 0

    def __await__(self) -> Generator[Any, None, None]:
        """Until it has ended. It is polled, as that happens on the device's thread."""
        return wait_until(lambda: self.ended).__await__()

    @property
    def playing(self) -> bool:
        """False while it is paused or waiting for its owner, and once it is stopped or over."""
        return not (self._stopped or self._paused or self._held)

    @property
    def ended(self) -> bool:
        """Whether it is stopped or over, for good."""
        return self._stopped

    @property
    def time(self) -> float:
        """The seconds of it that have been mixed, through any number of loops."""
        return self._frames_played / RATE

    @property
    def volume(self) -> float:
        """A multiple of the sound's own amplitude."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0)

    @property
    def pan(self) -> float:
        """From -1, left only, to 1, right only. The far side fades and the near one is kept."""
        return self._pan

    @pan.setter
    def pan(self, pan: float) -> None:
        self._pan = checks.number("pan", pan, -1, 1)
        with self._mixer._lock:
            self._set_gate()

    @property
    def loop(self) -> bool:
        """Turn it off to let the sound run out."""
        return self._reader.loop

    @loop.setter
    def loop(self, loop: bool) -> None:
        self._reader.loop = bool(loop)

    def fade_to(self, volume: float, seconds: float) -> None:
        """Change the volume over `seconds` of playing, by the device's clock."""
        seconds = checks.number("seconds", seconds, 0, _LONGEST_FADE)
        self._volume = volume = checks.number("volume", volume, 0, MAX_VOLUME)
        with self._mixer._lock:
            if not self._stopped:
                self._loudness.glide(volume, volume, max(seconds, self._shortest_glide))

    def pause(self) -> None:
        """Fall silent and keep the place, until `resume`."""
        self._paused = True
        self._follow()

    def resume(self) -> None:
        """Go on from where `pause` left off."""
        self._paused = False
        self._follow()

    def stop(self, fade: float = 0.0) -> None:
        """End it, dying away over `fade` seconds."""
        fade = checks.number("fade", fade, 0, _LONGEST_FADE)
        with self._mixer._lock:
            self._stopped = True
            if not self._frames_played:
                self._mixer._dismiss(self)
            elif self in self._mixer._voices:
                self._gate.glide(0, 0, max(fade, GLIDE))

    def _hold(self, held: bool) -> None:
        """A pause on its owner's behalf."""
        self._held = held
        self._follow()

    @property
    def _shortest_glide(self) -> float:
        """One that has yet to be heard keeps its attack."""
        return GLIDE if self._frames_played else 0.0

    def _set_gate(self) -> None:
        if not self._stopped:
            left, right = min(1 - self._pan, 1), min(1 + self._pan, 1)
            self._gate.glide(left * self.playing, right * self.playing, self._shortest_glide)

    def _follow(self) -> None:
        """Start or stop being heard."""
        with self._mixer._lock:
            self._set_gate()
            if self.playing:
                self._mixer._admit(self)
            elif not self._frames_played:
                self._mixer._dismiss(self)

    def _add_to(self, block: Samples) -> bool:
        """Return whether there is more to be heard."""
        playing = self.playing
        wanted = len(block) if playing else min(len(block), self._gate.frames_to_go)
        samples = self._reader.read(wanted)
        if len(samples) < len(block):
            block = block[: len(samples)]
        block += self._gate.apply(self._loudness.apply(samples))
        self._frames_played += len(samples)
        if self._reader.ended:
            self._stopped = True
            return False
        return playing or self._gate.frames_to_go > 0

"""The audio device, or a silent one that keeps the same time."""

import os
import sys
import weakref
from collections.abc import Callable, Generator
from typing import Any

from glengine.audio.samples import RATE, Samples

_PERIOD_MS, _PERIODS = 10, 3


class Output:
    """Calls `mix(frames)` on the device's thread, until it is dropped or the process ends."""

    def __init__(self, mix: Callable[[int], Samples]) -> None:
        import miniaudio

        silent = [miniaudio.Backend.NULL]
        backends = silent if os.environ.get("GLENGINE_MUTE") else None
        if sys.platform == "linux" and not os.path.exists("/dev/snd"):  # ALSA would complain aloud.
            backends = backends or [miniaudio.Backend.PULSEAUDIO]
        try:
            self._device = _start(mix, backends)
        except miniaudio.MiniaudioError:  # A sound system with no card behind it.
            self._device = _start(mix, silent)
        # Also at exit, as a callback into an interpreter that is shutting down would crash it.
        weakref.finalize(self, lambda device: device.close(), self._device)

    @property
    def running(self) -> bool:
        return bool(self._device.running)

    def abandon(self) -> None:
        """Never close it: that would wait for a thread that this process does not have."""
        self._device.close = lambda: None


def _start(mix: Callable[[int], Samples], backends: list[Any] | None) -> Any:
    import miniaudio

    def feed() -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield mix(frames).tobytes()

    device = miniaudio.PlaybackDevice(
        miniaudio.SampleFormat.FLOAT32,
        nchannels=2,
        sample_rate=RATE,
        buffersize_msec=_PERIOD_MS,
        callback_periods=_PERIODS,
        backends=backends,
    )
    next(source := feed())
    device.start(source)
    return device

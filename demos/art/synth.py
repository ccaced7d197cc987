"""A small synthesiser. A sound is an array of samples; several pitches make a glide."""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .fields import Array

RATE = 22050


def hertz(note: float) -> float:
    """The pitch of a MIDI note."""
    return float(440 * 2 ** ((note - 69) / 12))


def contour(seconds: float, *values: float) -> Array:
    """One value a sample, passing evenly through those given."""
    along = np.linspace(0, len(values) - 1, round(seconds * RATE))
    return np.asarray(np.interp(along, range(len(values)), values))


def tone(seconds: float, *pitch: float, harmonics: Sequence[float] = (1,)) -> Array:
    phase = np.cumsum(contour(seconds, *pitch)) * 2 * np.pi / RATE
    return np.asarray(sum(level * np.sin(phase * n) for n, level in enumerate(harmonics, 1)))


def air(seconds: float, *pitch: float) -> Array:
    """Noise in a band round the pitch."""
    count = round(seconds * RATE)
    hiss = np.random.RandomState(1).normal(size=count + 23)
    rumble = np.convolve(hiss, np.hanning(24), "valid")
    return np.asarray(rumble / np.abs(rumble).max() * tone(seconds, *pitch))


def struck(samples: Array, decay: float, attack: float = 0.004) -> Array:
    """Rises in `attack` seconds, dies away over `decay`, and ends without a click."""
    time = np.arange(len(samples)) / RATE
    edges = np.minimum(time / attack, 1) * np.minimum(time[::-1] / 0.03, 1)
    return np.asarray(samples * edges * np.exp(-time / decay))


def bell(note: float, seconds: float) -> Array:
    return struck(tone(seconds, hertz(note), harmonics=(1, 0.3, 0.1)), seconds / 4)


def together(*parts: tuple[float, Array]) -> Array:
    """Mix sounds, each given after the second at which it starts."""
    placed = [(round(start * RATE), samples) for start, samples in parts]
    mix = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        mix[start : start + len(samples)] += samples
    return mix


def save_wav(path: Path, samples: Array, peak: float, rate: int = RATE) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.rint(samples / np.abs(samples).max() * peak * 32767).astype("<i2"))

"""The sounds, and a slow waltz for harp and flute that loops."""

import numpy as np

from ..fields import Array
from ..synth import RATE, air, bell, contour, hertz, struck, together, tone

TUNE_RATE = RATE // 2  # The tune has no harmonic above 5 kHz, so this loses nothing.
BEAT = 0.6
CHORDS = [(48, 4), (45, 3), (41, 4), (43, 4), (45, 3), (41, 4), (43, 4), (48, 4)]  # Root and third.
MELODY = [
    (76, 1.5), (74, 0.5), (79, 1), (76, 2), (72, 1), (69, 1), (72, 1), (77, 0.5), (76, 0.5),
    (74, 3), (76, 1.5), (79, 0.5), (81, 1), (77, 1), (76, 1), (72, 1), (74, 1.5), (76, 0.5),
    (71, 1), (72, 3),
]  # fmt: skip


def teleport() -> Array:
    rise = [
        (0.06 * i, bell(note, 0.5) * 0.5) for i, note in enumerate((64, 67, 71, 74, 76, 79, 83, 88))
    ]
    return together((0, air(0.9, 300, 900, 3200) * contour(0.9, 0, 0.7, 0.4, 0)), *rise)


def spell() -> Array:
    """The burst comes at 0.2 s, when the star lands."""
    fall = struck(tone(0.22, 2200, 1300, 500), 1, attack=0.05) * 0.3
    boom = struck(tone(0.4, 170, 60, 45) + air(0.4, 900, 300), 0.09)
    glitter = [
        (0.22 + 0.05 * i, bell(note, 0.3) * 0.25) for i, note in enumerate((96, 91, 100, 88, 93))
    ]
    return together((0, fall), (0.2, boom), *glitter)


def chest() -> Array:
    coins = [(0.1 + 0.08 * i, bell(note, 0.4) * 0.6) for i, note in enumerate((79, 84, 88, 91))]
    return together((0, struck(tone(0.12, 140, 220, harmonics=(1, 0.6, 0.5, 0.3)), 0.04)), *coins)


def _flute(note: int, seconds: float) -> Array:
    wavering = hertz(note) * (1 + 0.004 * np.sin(np.arange(0, seconds * 32, 0.5)))
    voice = tone(seconds, *wavering, harmonics=(1, 0.22, 0.08))
    return struck(voice * contour(seconds, 0.8, 1, 0.9, 0.8, 0.3), 3, attack=0.05)


def tune() -> Array:
    notes, beats = [], 0.0
    for note, length in MELODY:
        notes.append((beats * BEAT, _flute(note, length * BEAT) * 0.55))
        beats += length
    for bar, (root, third) in enumerate(CHORDS):
        for step, interval in enumerate((0, 7, 12, 12 + third, 19, 12 + third)):
            notes.append(
                ((3 * bar + step / 2) * BEAT, bell(root + interval, 1.8) * (0.3 if step else 0.55))
            )
    mix, end = together(*notes), round(beats * BEAT * RATE)
    # What rings past the end, and the echoes, wrap round to the start so that the loop has no seam.
    loop = mix[:end] + np.pad(mix[end:], (0, 2 * end - len(mix)))
    loop += sum(
        np.roll(loop, round(RATE * delay)) * level for delay, level in ((0.3, 0.22), (0.47, 0.12))
    )
    return np.asarray(loop[:: RATE // TUNE_RATE])

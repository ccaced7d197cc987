"""What runs by the clock: clips, timers, tweens, coroutines and changes of scene."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from bench.data import DT, Data, Points
from bench.workload import Workload, faster, under

GLIDE = 60  # How far a tween goes along each axis.
LONGEST_PERIOD = 1  # Seconds. Timers run this long in the set-up, so that all are under way.


def periods(data: Data) -> list[float]:
    return np.random.default_rng(5).uniform(0.1, LONGEST_PERIOD, data.size).tolist()


def listener(value: object = None) -> None:
    """Does nothing, so that only its being called is timed."""


def glides(data: Data) -> Iterator[Points]:
    """Where the tweens have got to. No peer runs tweens, so numpy works them out."""
    for step in count(1):
        t = 1 - abs(step * DT / data.speeds % 2 - 1)
        eased = np.where(t < 0.5, 2 * t * t, 1 - 2 * (1 - t) ** 2)
        yield data.positions + GLIDE * eased[:, None]


ROWS = (
    Workload(
        "clips", "timing.clips", 100_000, "{n} playing clips", faster(50), without=("pyglet",)
    ),
    Workload("listeners", "timing.listeners", 10_000, "{n} clips, each with a frame listener"),
    Workload("timers", "timing.timers", 10_000, "{n} repeating timers"),
    Workload("coroutines", "timing.coroutines", 10_000, "{n} coroutines, waiting in loops"),
    Workload("tweens", "timing.tweens", 10_000, "{n} tweens", under(1)),
    Workload("tween-one", "timing.tweens", 1, "One tween", work=None),
    Workload(
        "cross-fade",
        "timing.cross_fades",
        1_000,
        "Cross-fading scenes of {n} Sprites",
        measure="mean-frame",
    ),
    Workload(
        "slide", "timing.slides", 1_000, "Sliding scenes of {n} Sprites", measure="mean-frame"
    ),
)

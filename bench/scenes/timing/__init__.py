"""What runs by the clock: clips, timers, tweens, coroutines and changes of scene."""

import numpy as np

from bench.data import Data

LONGEST_PERIOD = 1  # Seconds. Timers run this long in the set-up, so that all are under way.


def periods(data: Data) -> list[float]:
    return np.random.default_rng(5).uniform(0.1, LONGEST_PERIOD, data.size).tolist()


def listener(value: object = None) -> None:
    """Does nothing, so that only its being called is timed."""

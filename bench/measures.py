"""The ways of timing a scene. Each gives one figure, in milliseconds unless its name says not."""

import gc
import os
import subprocess
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median
from time import perf_counter, sleep
from typing import Any
from unittest import mock

from bench.data import DT, Data
from bench.engines.base import Engine

_ENOUGH, _FEWEST = 5, 3  # Samples. Where each is slow, the noise in it matters less.
_SLOW = 0.5  # Seconds, for all of them.


@dataclass
class Trial:
    engine: Engine
    scene: Callable[[Any, Data], Any]
    data: Data
    seconds: float
    warm_frames: int
    wait: bool
    """Whether a frame ends only when its picture is complete."""

    def load(self) -> None:
        self.engine.load(self.scene, self.data)

    def build(self) -> Any:
        """For a scene that returns something other than the logic of a frame."""
        return self.scene(self.engine, self.data)

    def frame(self) -> None:
        self.engine.advance(DT)
        self.engine.draw()
        if self.wait:
            self.engine.finish()

    def sample(self, action: Callable[[], object], warm_up: int) -> list[float]:
        # The collector stays on, as in a game, but starts with no debt from the set-up.
        gc.collect()
        _repeat(action, self.seconds / 4, warm_up, fewest=warm_up if warm_up > _ENOUGH else 1)
        return _repeat(action, self.seconds, _ENOUGH, _FEWEST)


def _repeat(action: Callable[[], object], seconds: float, enough: int, fewest: int) -> list[float]:
    """For that long and for `enough` samples, or for the `fewest` where they are slow."""
    times, start = [], perf_counter()
    while True:
        times.append(_ms(action))
        spent = perf_counter() - start
        if spent > seconds and len(times) >= (fewest if spent > _SLOW else enough):
            return times


def _ms(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return 1000 * (perf_counter() - start)


def median_frame(trial: Trial) -> float:
    trial.load()
    return median(trial.sample(trial.frame, trial.warm_frames))


def mean_frame(trial: Trial) -> float:
    """For work that comes in bursts, which a median would leave out."""
    trial.load()
    return mean(trial.sample(trial.frame, trial.warm_frames))


def uploads(trial: Trial) -> float:
    """A frame in which the driver really copies the data, but the quads are not drawn."""

    def skip(*arguments: object, **keywords: object) -> None:
        pass

    with mock.patch("moderngl.VertexArray.render", skip):
        return median_frame(trial)


def first_frame(trial: Trial) -> float:
    # One sample for each process: a second would reuse the storage that the first grew.
    return _ms(trial.load) + _ms(trial.frame)


def worst_frame(trial: Trial) -> float:
    """At 60 a second, and timed from when each was due, so that a wait for the GIL counts."""
    trial.load()
    worst, due = 0.0, perf_counter()
    while trial.engine.loading:
        sleep(max(due - perf_counter(), 0))
        trial.frame()
        worst, due = max(worst, perf_counter() - due), max(due + DT, perf_counter())
    return 1000 * worst


def calls(trial: Trial) -> float:
    """The scene returns a function, and nothing is drawn."""
    return median(trial.sample(trial.build(), 1))


def once(trial: Trial) -> float:
    return _ms(trial.build())


def process(trial: Trial) -> float:
    """The scene returns a command. The first run leaves bytecode, as an install would."""
    command, env = trial.build(), os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    times: list[float] = []
    while len(times) < 2 or sum(times) < 3000 * trial.seconds:
        times.append(_ms(lambda: subprocess.run(command, env=env, check=True)))
    return min(times)


def pictures(trial: Trial) -> float:
    """The scene is a generator of finished pictures. The first pays for its set-up."""
    moments = [perf_counter() for _ in trial.build()]
    return 1000 * median(later - earlier for earlier, later in pairwise(moments))


def bytes_each(trial: Trial) -> float:
    tracemalloc.start()
    trial.load()
    # Several frames, so that whatever an engine keeps of earlier steps is counted.
    for _ in range(_ENOUGH):
        trial.frame()
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / trial.data.size


MEASURES: dict[str, Callable[[Trial], float]] = {
    "frames": median_frame,
    "mean-frame": mean_frame,
    "uploads": uploads,
    "first-frame": first_frame,
    "worst-frame": worst_frame,
    "calls": calls,
    "once": once,
    "process": process,
    "pictures": pictures,
    "memory": bytes_each,
    "percent": Trial.build,
}

"""Measures one workload on one engine, in a process of its own, and prints the result as JSON."""

import gc
import json
import os
import subprocess
import sys
import tempfile
import tracemalloc
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from unittest import mock

from PIL import Image

from bench import engines, packing
from bench.data import DT, Data, picture
from bench.engines.base import Engine
from bench.workloads import WORKLOADS, Workload

MIN_FRAMES = 5
PICTURE_FRAMES = 20
# Rows this small are about fixed costs, so scaling leaves them alone.
SMALL = 100


@dataclass(frozen=True)
class Job:
    engine: str
    workload: str
    scale: float
    seconds: float
    via: str
    picture: str | None = None
    """Where to save a frame, in place of measuring."""


def _frame(engine: Engine, wait: bool = False) -> float:
    start = perf_counter()
    engine.advance(DT)
    engine.draw()
    if wait:
        engine.finish()
    return perf_counter() - start


def _frames(engine: Engine, wait: bool, seconds: float) -> list[float]:
    times: list[float] = []
    deadline = perf_counter() + seconds
    while len(times) < MIN_FRAMES or perf_counter() < deadline:
        times.append(_frame(engine, wait))
    return times


def frame_ms(engine: Engine, workload: Workload, data: Data, job: Job) -> float:
    engine.load(workload.scene, data)
    # The collector stays on, as in a game, but starts with no debt from the set-up.
    gc.collect()
    _frames(engine, workload.rasterise, job.seconds / 4)
    return 1000 * median(_frames(engine, workload.rasterise, job.seconds))


def uploads_ms(engine: Engine, workload: Workload, data: Data, job: Job) -> float:
    """A frame in which the driver really copies the data, but the quads are not drawn."""

    def skip(*arguments: object, **keywords: object) -> None:
        pass

    with mock.patch("moderngl.VertexArray.render", skip):
        return frame_ms(engine, workload, data, job)


def first_frame_ms(engine: Engine, workload: Workload, data: Data, job: Job) -> float:
    if workload.scene == "textures.distinct":
        import_module("bench.scenes.textures").distinct_pictures(data)
    # One sample for each process: a second would reuse the storage that the first grew.
    start = perf_counter()
    engine.load(workload.scene, data)
    _frame(engine, workload.rasterise)
    return 1000 * (perf_counter() - start)


def worst_frame_ms(engine: Engine, workload: Workload, data: Data, job: Job) -> float:
    """At 60 a second, and timed from when each was due, so that a wait for the GIL counts."""
    engine.load(workload.scene, data)
    worst, due = 0.0, perf_counter()
    while engine.loading:
        sleep(max(due - perf_counter(), 0))
        _frame(engine)
        worst, due = max(worst, perf_counter() - due), max(due + DT, perf_counter())
    return 1000 * worst


def process_ms(engine: Engine, workload: Workload, data: Data, job: Job) -> float:
    """From starting Python to its exit. A first run leaves bytecode, as an install would."""
    script = Path(__file__).parent / "first_picture" / f"with_{job.engine}.py"
    with tempfile.TemporaryDirectory() as folder:
        Image.fromarray(picture()).save(source := Path(folder, "in.png"))
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        times = []
        for _ in range(4):
            start = perf_counter()
            command = [sys.executable, script, source, Path(folder, "out.png")]
            subprocess.run(command, env=env, check=True)
            times.append(perf_counter() - start)
    return 1000 * min(times[1:])


def picture_ms(engine: Engine, workload: Workload, data: Data, job: Job) -> float:
    """The scene is a generator of finished pictures. The first pays for its set-up."""
    moments = [perf_counter() for _ in getattr(engine, workload.scene)(data)]
    return 1000 * median(later - earlier for earlier, later in pairwise(moments))


def bytes_each(engine: Engine, workload: Workload, data: Data, job: Job) -> float:
    tracemalloc.start()
    engine.load(workload.scene, data)
    # Several frames, so that whatever an engine keeps of earlier steps is counted.
    _frames(engine, workload.rasterise, 0)
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / data.size


def save_picture(engine: Engine, workload: Workload, data: Data, job: Job) -> None:
    engine.load(workload.scene, data)
    for _ in range(PICTURE_FRAMES):
        _frame(engine, wait=True)
    Image.fromarray(engine.read()).convert("RGB").save(str(job.picture))


MEASURES = {
    "frames": frame_ms,
    "first-frame": first_frame_ms,
    "memory": bytes_each,
    "pack": packing.pack_ms,
    "waste": packing.waste_percent,
    "pictures": picture_ms,
    "process": process_ms,
    "uploads": uploads_ms,
    "worst-frame": worst_frame_ms,
}


def _data(workload: Workload, scale: float) -> Data:
    size = max(round(workload.count * scale), min(workload.count, SMALL))
    return Data(size, -(-workload.active * size // workload.count))


def _version(package: str) -> str:
    module = import_module(package)
    return str(getattr(module, "__version__", None) or getattr(module, "version", "unknown"))


def run(job: Job) -> dict[str, object]:
    workload = WORKLOADS[job.workload]
    data = _data(workload, job.scale)
    engine = engines.start(job.engine, job.via)
    # Shaders and pictures are set up on first use, which is no part of any workload.
    engine.load("still", Data(1))
    _frame(engine, wait=True)
    gc.collect()
    measure = save_picture if job.picture else MEASURES[workload.measure]
    return {
        "value": measure(engine, workload, data, job),
        "count": data.size,
        "driver": engine.driver,
        "versions": {package: _version(package) for package in engine.packages},
    }


if __name__ == "__main__":
    print(json.dumps(run(Job(**json.loads(sys.argv[1])))))

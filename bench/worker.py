"""Imports one engine, then runs each job that it is sent in a fresh fork of itself.

Jobs come as lines of JSON on the standard input, and each gets one line in reply.
"""

import gc
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

from PIL import Image

from bench import scenes
from bench.catalogue import WORKLOADS
from bench.data import Data
from bench.engines import runner_of
from bench.measures import MEASURES, Trial

PICTURE_FRAMES = 20
PATIENCE = 180  # Seconds, after which a job is ended.
_WARM_UP = "sprites.still"


@dataclass(frozen=True)
class Job:
    workload: str
    engine: str
    size: str
    count: int
    via: str
    seconds: float
    noop: bool
    """Have Mesa accept every call and draw nothing, which leaves the host's cost."""
    wait: bool
    picture: str | None = None
    """Where to save a frame, in place of measuring."""


def run(job: Job, folder: str) -> dict[str, Any]:
    signal.alarm(PATIENCE)
    tempfile.tempdir = folder
    if job.noop:
        os.environ["GALLIUM_NOOP"] = "1"
    workload, engine = WORKLOADS[job.workload], runner_of(job.engine)(job.via)
    scene, data = (
        scenes.find(workload.scene, job.engine),
        Data(job.count, workload.active_at(job.count)),
    )
    trial = Trial(engine, scene, data, job.seconds, workload.warm_frames, job.wait)
    # Shaders and pictures are set up on first use, which is no part of any workload.
    if scenes.module_with(_WARM_UP, job.engine):
        warm_up = replace(trial, scene=scenes.find(_WARM_UP, job.engine), data=Data(1), wait=True)
        warm_up.load()
        warm_up.frame()
    if workload.prepare:
        workload.prepare(data)
    gc.collect()
    if not job.picture:
        return {"value": MEASURES[workload.measure](trial), "driver": engine.driver}
    trial.load()
    for _ in range(PICTURE_FRAMES):
        trial.frame()
    Image.fromarray(engine.picture_of_state()[..., :3]).save(job.picture)
    return {}


def serve(engine: str) -> None:
    # The libraries print greetings, which must not get among the replies.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    versions = {package: version(package) for package in runner_of(engine).packages}
    for line in sys.stdin:
        fork = ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
        with tempfile.TemporaryDirectory() as folder, fork:
            try:
                reply = fork.submit(run, Job(**json.loads(line)), folder).result()
            except Exception:
                reply = {"error": traceback.format_exc()}
        print(json.dumps(reply | {"versions": versions}), file=replies)


if __name__ == "__main__":
    serve(sys.argv[1])

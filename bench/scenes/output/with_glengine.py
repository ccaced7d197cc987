import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

import glengine as ge
from bench.data import DT, Data
from bench.engines.with_glengine import Runner
from bench.scenes.files.atlases import mixed_sprites, write_atlas
from bench.scenes.output import (
    FILM_FRAMES,
    FILM_SIZE,
    SNAPSHOT_SIZE,
    SNAPSHOTS,
    Command,
    first_picture_command,
)
from bench.scenes.sprites.with_glengine import batch


def first_png(engine: Runner, data: Data) -> Command:
    return first_picture_command("glengine")


def snapshots(engine: Runner, data: Data) -> Iterator[object]:
    stage = ge.Stage(*SNAPSHOT_SIZE, background="#000")
    sprites = [stage.add(ge.Sprite(engine.texture, x=12 * i, y=12 * i)) for i in range(data.size)]
    for number in range(SNAPSHOTS):
        sprites[0].x = number % 100
        yield ge.snapshot(stage)


def film(engine: Runner, data: Data) -> Iterator[object]:
    engine.stage = ge.Stage(*FILM_SIZE, background="#000")
    engine.stage.on_update(batch(engine, data))
    out = np.empty((*FILM_SIZE[::-1], 4), np.uint8)
    return ge.frames(engine.stage, FILM_FRAMES * DT, 1 / DT, out=out)


def _command(*arguments: str | Path, out: str | None = None) -> Command:
    destination = ["--out", Path(tempfile.mkdtemp()) / out] if out else []
    return [sys.executable, "-m", "glengine", *arguments, *destination]


def info(engine: Runner, data: Data) -> Command:
    return _command("info")


def view(engine: Runner, data: Data) -> Command:
    return _command("view", write_atlas(data.size, ".xml"), out="sheet.png")


def pack(engine: Runner, data: Data) -> Command:
    folder = Path(tempfile.mkdtemp())
    for name, pixels in mixed_sprites(data.size).items():
        Image.fromarray(pixels).save(folder / f"{name}.png", compress_level=1)
    return _command("pack", folder, out="atlas.json")


def demo(engine: Runner, data: Data) -> Command:
    return _command("demo", "flappy", out="flappy.png")

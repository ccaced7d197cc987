"""Finished pictures, and whole processes."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

from bench.data import picture
from bench.workload import Workload, at_most, faster

FILM_SIZE, SNAPSHOT_SIZE = (1920, 1080), (128, 128)
FILM_FRAMES, SNAPSHOTS = 40, 1000

Command = list[str | Path]


def first_picture_command(engine: str) -> Command:
    """Runs the whole program in first_picture/ that is written with this library."""
    folder, script = (
        Path(tempfile.mkdtemp()),
        Path(__file__).parent / "first_picture" / f"with_{engine}.py",
    )
    Image.fromarray(picture()).save(folder / "in.png")
    return [sys.executable, script, folder / "in.png", folder / "out.png"]


_row = partial(Workload, rasterise=True)
_command = partial(_row, measure="process", work=None)

ROWS = (
    _command(
        "first-png",
        "output.first_png",
        1,
        "From process start to the first PNG",
        at_most(0.5, "Arcade"),
    ),
    _row(
        "snapshots",
        "output.snapshots",
        10,
        "A small snapshot of {n} Sprites",
        faster(2),
        "pictures",
    ),
    _row(
        "record-1080p",
        "output.film",
        1_000,
        "A 1080p frame of {n}, recorded to an array",
        at_most(1.3, "bare"),
        "pictures",
    ),
    _command("command-info", "output.info", 1, "glengine info", needs_display=True),
    _command("command-view", "output.view", 100, "glengine view --out, of {n} frames", work=10),
    _command("command-pack", "output.pack", 200, "glengine pack, of {n} files", work=10),
    _command("command-demo", "output.demo", 1, "glengine demo flappy --out"),
)

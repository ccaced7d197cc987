"""Puts a stage in a window, or in a picture."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import glengine as ge
from glengine.core.errors import NoDisplayError
from glengine.export.files import picture_format, save_picture


def show(
    stage: ge.Stage,
    name: str,
    pose: Callable[[Any], None],
    options: argparse.Namespace,
    run: Callable[..., None] | None = None,
) -> None:
    """Run in a window, or write a picture if asked to or if there is no display."""
    path = options.out
    if path is None:
        try:
            (run or ge.run)(stage, title=f"{name} - glengine")
            return
        except (NoDisplayError, ImportError) as error:  # glfw's library may not load.
            print(f"No window, so here is a picture ({getattr(error, 'reason', error)}).")
            path = _unused_path(name)
    picture_format(path)
    if options.at is None:
        pose(stage)
    else:
        stage.advance(options.at)
    save_picture(ge.snapshot(stage, options.scale), path)
    print(f"Wrote {path.absolute()}")


def _unused_path(name: str) -> Path:
    path, number = Path(f"glengine-{name}.png"), 1
    while path.exists():
        number += 1
        path = Path(f"glengine-{name}-{number}.png")
    return path

"""Puts a stage in a window, a picture or a recording."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import glengine as ge
from glengine.core.errors import NoDisplayError
from glengine.export.files import picture_format, save_picture
from glengine.export.numbered import is_numbered

SECONDS, FPS = 5, 30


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
        stage.show_stats = options.stats
        try:
            (run or ge.run)(stage, title=f"{name} - glengine")
            return
        except (NoDisplayError, ImportError) as error:  # glfw's library may not load.
            print(f"No window, so here is a picture ({getattr(error, 'reason', error)}).")
            path = _unused_path(name)
    if is_recording(options):
        stage.advance(options.at or 0)
        try:
            ge.record(
                stage, path, options.seconds or SECONDS, options.fps or FPS, scale=options.scale
            )
        except ValueError as error:  # A scale that makes the frames too large.
            raise ge.Error(f"{path}: {error}") from error
    else:
        picture_format(path)
        if options.at is None:
            pose(stage)
        else:
            stage.advance(options.at)
        save_picture(ge.snapshot(stage, options.scale), path)
    print(f"Wrote {path.absolute()}")


def is_recording(options: argparse.Namespace) -> bool:
    """A PNG or a WebP is a still, unless a length or a rate is given."""
    if options.out is None:
        return False
    moving = options.out.suffix.lower() in (".mp4", ".gif", ".apng") or is_numbered(options.out)
    return bool(moving or options.seconds or options.fps)


def _unused_path(name: str) -> Path:
    path, number = Path(f"glengine-{name}.png"), 1
    while path.exists():
        number += 1
        path = Path(f"glengine-{name}-{number}.png")
    return path

"""Writes a stage's next seconds as a video, an animated picture or numbered pictures."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Generator, Iterable
from pathlib import Path

from PIL import Image

from glengine.audio.mixer import mixer
from glengine.core.errors import AssetError
from glengine.core.files import unwritable
from glengine.display.stage import Stage
from glengine.export.files import ANIMATED_SUFFIXES, check_animation, save_animation
from glengine.export.film import Film
from glengine.export.numbered import is_numbered, remove_numbered, save_numbered
from glengine.export.video import save_video
from glengine.images.pixels import PathLike, Pixels

_QUIET_SECONDS = 1


def record(
    stage: Stage,
    path: PathLike,
    seconds: float,
    fps: float = 30,
    *,
    scale: float = 1,
    start: float | None = None,
    progress: bool = True,
) -> None:
    """Advance `stage` by `seconds` and write what it shows, with no display and no sound.

        record(stage, "clip.mp4", seconds=5, fps=60)

    The name picks the format: .mp4, .gif, .webp, .apng or .png. One like "frames/%04d.png" gives a
    picture for each frame. `start` seconds pass first, undrawn, and count in those files' numbers.
    Without it they are a whole recording, which also replaces the end of an older, longer one.
    `progress` shows a bar after a second, if stderr is a terminal.
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a str or a Path, not {path!r}")
    film = Film(stage, seconds, fps, scale, 0 if start is None else start)
    path = Path(path).absolute()
    suffix, numbered = path.suffix.lower(), is_numbered(path)
    if suffix not in (".mp4", ".png", *ANIMATED_SUFFIXES):
        raise AssetError(
            f"{path}: cannot record that kind of file. End the name in .mp4, .gif, .webp or "
            ".apng, or in %04d.png for a file to each frame."
        )
    if suffix != ".mp4" and not numbered:
        check_animation(film.size, film.count, path)
    _check_writable(path, make_folder=numbered)
    # Premultiplied colour is the picture over black, which is what a video shows.
    frames = _with_bar(film.frames(straight=suffix != ".mp4"), film.count, path.name, progress)
    with mixer._silenced(), contextlib.closing(frames):
        if suffix == ".mp4":
            save_video(frames, film.size, film.fps, path)
        elif numbered:
            save_numbered(frames, film.first, path)
            if start is None:  # A part's later numbers belong to the other parts.
                remove_numbered(film.count, path)
        else:
            save_animation(map(Image.fromarray, frames), [1 / film.fps] * film.count, True, path)


def _check_writable(path: Path, make_folder: bool) -> None:
    """Now, and not after the last frame."""
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            raise ValueError("it is a folder")
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from None


def _with_bar(
    frames: Iterable[Pixels], count: int, name: str, wanted: bool
) -> Generator[Pixels, None, None]:
    if wanted and sys.stderr is not None and sys.stderr.isatty():
        from tqdm import tqdm

        frames = tqdm(frames, name, count, leave=False, unit="frame", delay=_QUIET_SECONDS)
    yield from frames

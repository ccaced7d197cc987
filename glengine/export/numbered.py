"""Writes a picture for each frame, under a name such as %04d.png."""

import itertools
import re
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PIL import Image

from glengine.core.files import unwritable
from glengine.export.files import save_picture
from glengine.images.pixels import Pixels

_NUMBER = re.compile(r"%(0\d\d?)?d")
_WRITERS = 4


def is_numbered(path: Path) -> bool:
    return path.suffix.lower() != ".mp4" and bool(_NUMBER.search(path.name))


def save_numbered(frames: Iterable[Pixels], first: int, path: Path) -> None:
    """Compression takes longer than drawing and needs no GIL, so threads do it."""
    waiting: deque[Future[None]] = deque()
    with ThreadPoolExecutor(_WRITERS) as pool:
        for number, frame in enumerate(frames, first):
            file = _numbered(path, number)
            waiting.append(pool.submit(save_picture, Image.fromarray(frame), file))
            if len(waiting) > _WRITERS:
                waiting.popleft().result()
        for saving in waiting:
            saving.result()


def remove_numbered(first: int, path: Path) -> None:
    """The unbroken run from `first`, which whatever plays the files would take for ours."""
    files = (_numbered(path, number) for number in itertools.count(first))
    for file in itertools.takewhile(Path.is_file, files):
        try:
            file.unlink()
        except OSError as error:
            raise unwritable(file, error) from None


def _numbered(path: Path, number: int) -> Path:
    before, width, after = _NUMBER.split(path.name, maxsplit=1)
    return path.with_name(f"{before}{number:{width or ''}d}{after}")

"""Compares pictures with stored PNG files, and updates those."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from glengine.core.errors import AssetError
from glengine.core.files import unwritable
from glengine.export.files import save_picture
from glengine.images.pixels import Pixels, to_pixels
from glengine.testing.compare import (
    ImageMismatch,
    Pictures,
    Subject,
    assert_pixels,
    check_tolerance,
    mismatch,
    pixels_of,
)

_LONGEST_NAME = 80
_REMEDY = "If the new picture is right, run pytest with --update-references."


class References:
    """One test's stored pictures, whose paths begin with `stem`. It is the `assert_image` fixture.

    assert_image(stage)
    assert_image(renderer, "paused", within=2)
    """

    def __init__(
        self,
        stem: Path,
        *,
        update: bool = False,
        on_update: Callable[[Path], object] = lambda path: None,
    ) -> None:
        self._stem, self._update, self._on_update = stem, update, on_update
        self._unnamed = 0
        self._used: set[Path] = set()

    def __call__(
        self, subject: Subject, name: str | None = None, *, within: float = 1, outliers: int = 0
    ) -> None:
        """Fail if more than `outliers` pixels are off by more than `within` in any channel."""
        __tracebackhide__ = True
        check_tolerance(within, outliers)
        actual = pixels_of(subject)
        if actual.ndim != 3:
            raise ValueError(f"a picture has the shape (height, width, 4), not {actual.shape}")
        actual = to_pixels(actual)
        path = self._path_for(name)
        # A name that is used again asserts that the picture has come back, also while updating.
        may_write = self._update and path not in self._used
        self._used.add(path)
        try:
            _compare(actual, path, within, outliers)
        except (ImageMismatch, AssetError):
            if not may_write:
                raise
            write_png(actual, path)
            self._on_update(path)

    def _path_for(self, name: str | None) -> Path:
        if name is None:
            self._unnamed += 1
            suffix = "" if self._unnamed == 1 else f"~{self._unnamed}"
        elif isinstance(name, str):
            suffix = f"-{safe_name(name.removesuffix('.png'))}"
        else:
            raise TypeError(
                f"name must be a string, not {name!r}; assert_pixels takes two pictures"
            )
        return self._stem.with_name(f"{self._stem.name}{suffix}.png")


def safe_name(name: str) -> str:
    """A name that every file system takes. One that had to change gets a hash, to stay unique."""
    safe = re.sub(r"[^\w.\[\]=,+-]|^\.", "_", name, flags=re.ASCII)[:_LONGEST_NAME]
    digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()
    return safe if safe == name else f"{safe}-{digest[:8]}"


def write_png(pixels: Pixels, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    save_picture(Image.fromarray(np.ascontiguousarray(pixels)), path)


def _compare(actual: Pixels, path: Path, within: float, outliers: int) -> None:
    __tracebackhide__ = True
    if not path.exists():
        raise mismatch(f"there is no reference {path}\n{_REMEDY}", Pictures(None, actual))
    try:
        assert_pixels(actual, path, within, outliers=outliers)
    except ImageMismatch as error:
        error.add_note(f"Reference: {path}\n{_REMEDY}")
        raise

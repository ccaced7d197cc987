"""Compares pictures pixel by pixel, alpha included."""

import os
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

import glengine as ge
from glengine.core import checks
from glengine.core.color import parse_color
from glengine.images.pixels import to_pixels

Subject: TypeAlias = "ge.Node | ge.Texture | ge.Renderer | Image.Image | ArrayLike"


class Pictures(NamedTuple):
    """What a sheet shows. A missing reference or another size leaves nothing to mark as wrong."""

    expected: NDArray[Any] | None
    actual: NDArray[Any]
    wrong: NDArray[np.bool_] | None = None


class ImageMismatch(AssertionError):
    """A picture is not as expected. If this fails a test, the plugin writes a sheet."""

    _glengine_pictures: Pictures


def mismatch(message: str, pictures: Pictures) -> ImageMismatch:
    error = ImageMismatch(message)
    error._glengine_pictures = pictures
    return error


def assert_pixels(
    actual: Subject, expected: "Subject | os.PathLike[str]", within: float = 1, *, outliers: int = 0
) -> None:
    """Fail if more than `outliers` pixels are off by more than `within` of 255 in any channel.

    `actual` is a stage, node, texture, renderer, PIL image or RGBA array. `expected` is one of
    those of the same size, the `Path` of a picture, or one colour for every pixel.
    """
    __tracebackhide__ = True
    check_tolerance(within, outliers)
    found = pixels_of(actual)
    if isinstance(expected, str) or (isinstance(expected, tuple) and np.shape(expected) == (3,)):
        expected = parse_color(expected)
    wanted = to_pixels(expected) if isinstance(expected, os.PathLike) else pixels_of(expected)
    if wanted.ndim > 1 and wanted.shape != found.shape:
        message = f"the picture is {_size(found)}, and {_size(wanted)} was expected"
        raise mismatch(message, Pictures(wanted, found))
    if wanted.ndim == 1 and found.ndim == 3 and not found.size:
        raise ValueError(f"a {_size(found)} picture has no pixels to compare; check the slice")
    errors = abs(premultiplied(found) - premultiplied(wanted)).max(axis=-1)
    wrong = ~(errors <= within)  # So that a NaN is wrong.
    if wrong.sum() > outliers:
        shown = np.broadcast_to(wanted, found.shape)
        pictures = Pictures(as_rows(shown), as_rows(found), as_rows(wrong[..., None])[..., 0])
        raise mismatch(_describe(pictures, errors, within, outliers), pictures)


def check_tolerance(within: float, outliers: int) -> None:
    checks.number("within", within, 0, 255)
    checks.whole("outliers", outliers, 0)


def pixels_of(subject: Subject) -> NDArray[Any]:
    """Straight-alpha RGBA along the last axis: a picture, a run of pixels, or one."""
    if isinstance(subject, ge.Node | ge.Texture):
        subject = ge.snapshot(subject)
    if isinstance(subject, Image.Image):
        return to_pixels(subject)
    if isinstance(subject, ge.Renderer):
        return subject.read()
    pixels = np.asarray(subject)
    if pixels.dtype.kind not in "uif":
        raise TypeError(
            f"a picture is a node, a texture, a renderer, a PIL image or an array, not {subject!r}"
        )
    if pixels.shape[-1:] != (4,):
        raise ValueError(f"pixels must be RGBA, with a last axis of 4, not of shape {pixels.shape}")
    return pixels


def premultiplied(pixels: ArrayLike) -> NDArray[np.float64]:
    """Pictures are compared like this, as 8 bits cannot hold the colour of a nearly clear pixel."""
    values = np.array(pixels, np.float64)
    values[..., :3] *= values[..., 3:] / 255
    return values.round()


def as_rows(pixels: NDArray[Any]) -> NDArray[Any]:
    """With three axes: a run of pixels is one row, and a stack of pictures one tall picture."""
    *rows, width, channels = np.atleast_2d(pixels).shape
    return pixels.reshape(int(np.prod(rows)), width, channels)


def _size(pixels: NDArray[Any]) -> str:
    return "x".join(map(str, pixels.shape[-2::-1])) or "one pixel"


def _describe(pictures: Pictures, errors: NDArray[Any], within: float, outliers: int) -> str:
    expected, actual, wrong = pictures
    assert expected is not None
    assert wrong is not None
    ys, xs = wrong.nonzero()
    y, x = np.unravel_index(errors.argmax(), wrong.shape)
    found, wanted = (", ".join(f"{part:g}" for part in each[y, x]) for each in (actual, expected))
    allowed = f" ({outliers:,} may)" if outliers else ""
    return (
        f"{len(xs):,} of {wrong.size:,} pixels differ by more than {within:g}{allowed}, "
        f"in x {xs.min()}-{xs.max()}, y {ys.min()}-{ys.max()}\n"
        f"The worst is at ({x}, {y}): ({found}), and ({wanted}) was expected"
    )

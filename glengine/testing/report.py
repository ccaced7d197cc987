"""Draws the sheet of a failed comparison: expected, actual and difference."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from glengine.core.errors import AssetError
from glengine.images.pixels import Pixels
from glengine.testing.compare import Pictures, as_rows
from glengine.testing.references import write_png

MARK = 255, 0, 255, 255
_PANEL_SIDE, _MARGIN, _HEADING, _SQUARE = 320, 12, 32, 8
_SUFFIXES = ".sheet.png", ".actual.png"


def write_report(pictures: Pictures, stem: Path) -> str:
    """Write the sheet and the actual picture, and return what to tell the user."""
    sheet, actual = _paths(stem)
    try:
        write_png(np.asarray(draw_sheet(pictures)), sheet)
        if pictures.actual.size:
            write_png(_as_bytes(pictures.actual), actual)
    except AssetError as error:  # The failure itself matters more.
        return f"No sheet was written. {error}"
    return f"Expected, actual and difference: {sheet}"


def remove_report(stem: Path) -> None:
    for path in filter(Path.is_file, _paths(stem)):
        path.unlink()


def draw_sheet(pictures: Pictures) -> Image.Image:
    """Three panels side by side. Small pictures are enlarged, and none is ever shrunk."""
    expected, actual = (None if each is None else _as_bytes(each) for each in pictures[:2])
    height, width = np.max([each.shape[:2] for each in (expected, actual) if each is not None], 0)
    zoom = max(_PANEL_SIDE // max(width, height, 1), 1)
    pitch = max(width * zoom, 120) + _MARGIN
    sheet = Image.new("RGBA", (3 * pitch + _MARGIN, _HEADING + height * zoom + _MARGIN), "#202428")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    panels = {"expected": expected, "actual": actual, "difference": _difference(pictures)}
    for index, (title, pixels) in enumerate(panels.items()):
        left = _MARGIN + index * pitch
        pen.text((left, 8), f"{title}: none" if pixels is None else title, "white", font)
        if pixels is not None and pixels.size:
            sheet.paste(_on_checks(pixels.repeat(zoom, 0).repeat(zoom, 1)), (left, _HEADING))
    if pictures.wrong is not None:  # A few pixels of a large picture are hard to find.
        ys, xs = pictures.wrong.nonzero()
        left = _MARGIN + 2 * pitch
        first = left + xs.min() * zoom - 4, _HEADING + ys.min() * zoom - 4
        last = left + (xs.max() + 1) * zoom + 3, _HEADING + (ys.max() + 1) * zoom + 3
        pen.rectangle((*first, *last), outline="yellow")
    return sheet


def _paths(stem: Path) -> list[Path]:
    return [stem.with_name(stem.name + suffix) for suffix in _SUFFIXES]


def _as_bytes(pixels: NDArray[Any]) -> Pixels:
    return np.array(np.nan_to_num(as_rows(pixels)).round().clip(0, 255), np.uint8)


def _difference(pictures: Pictures) -> Pixels | None:
    """The wrong pixels, over a dim grey copy of the picture."""
    if pictures.wrong is None:
        return None
    pixels = _as_bytes(pictures.actual)
    pixels[..., :3] = pixels[..., :3].mean(axis=2, keepdims=True) * (pixels[..., 3:] / 255) / 3
    pixels[..., 3] = 255
    pixels[pictures.wrong] = MARK
    return pixels


def _on_checks(pixels: Pixels) -> Image.Image:
    ys, xs = np.arange(pixels.shape[0])[:, None], np.arange(pixels.shape[1])
    checks = np.where((ys // _SQUARE + xs // _SQUARE) % 2, 200, 150).astype(np.uint8)
    return Image.alpha_composite(Image.fromarray(checks).convert("RGBA"), Image.fromarray(pixels))

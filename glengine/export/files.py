"""Writes pictures and animated pictures."""

import io
import itertools
import struct
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from glengine.core.errors import AssetError
from glengine.core.files import unwritable, write_atomically
from glengine.images.pixels import MAX_PIXELS, MAX_SIDE

ANIMATED_SUFFIXES = (".gif", ".webp", ".apng")
# In milliseconds: the unit of a frame's delay, and the shortest that browsers do not slow down.
_DELAYS = {"GIF": (10, 20), "WEBP": (1, 11), "PNG": (1, 11)}


def picture_format(path: Path) -> str:
    """Pillow's name for the format that `path` asks for."""
    name = Image.registered_extensions().get(path.suffix.lower())
    if name is None or name not in Image.SAVE:
        raise AssetError(f"{path}: cannot write that kind of picture. End the name in .png.")
    return name


def save_picture(image: Image.Image, path: Path) -> None:
    match picture_format(path):
        case "JPEG":
            _save(image.convert("RGB"), path)
        case "GIF":
            _save(_in_palette(image), path)
        case "WEBP":
            _save(image, path, lossless=True)
        case "PNG":  # Half the time of the usual level, for a tenth more bytes.
            _save(image, path, compress_level=3)
        case _:
            _save(image, path)


def check_animation(size: tuple[int, int], count: int, path: Path) -> None:
    """Pillow needs all the frames at once, so refuse too many before any is made."""
    if max(size) >= MAX_SIDE or size[0] * size[1] * count > 2 * MAX_PIXELS:
        raise AssetError(
            f"{path}: {count:,} frames of {size[0]}x{size[1]} are over the limit of "
            f"{2 * MAX_PIXELS:,} pixels, or {MAX_SIDE - 1:,} a side. Make it shorter, use a "
            "smaller scale, or record an MP4 or numbered PNGs."
        )


def save_animation(
    frames: Iterable[Image.Image], seconds: Sequence[float], repeats: bool, path: Path
) -> None:
    """Write RGBA frames of one size as a GIF, WebP or APNG."""
    name = picture_format(path)
    delays = _delays(seconds, *_DELAYS[name])
    shown = (frame for index, frame in enumerate(frames) if index in delays)
    kept = list(map(_in_palette, shown) if name == "GIF" else shown)
    options: dict[str, Any] = {"loop": 0 if repeats else 1}
    if name == "GIF":  # Its count is of further passes.
        options = {"disposal": 2, "transparency": 255, "optimize": False}
        options |= {"loop": 0} if repeats else {}
    elif name == "WEBP":
        options["lossless"] = True
    durations = list(delays.values()) if len(kept) > 1 else sum(delays.values())
    _save(kept[0], path, save_all=True, append_images=kept[1:], duration=durations, **options)


def _delays(seconds: Sequence[float], unit: int, shortest: int) -> dict[int, int]:
    """By frame. It rounds the moments, so no error adds up; a frame too brief to show is left."""
    delays, start = {}, 0
    for index, moment in enumerate(itertools.accumulate(seconds)):
        end = round(1000 * moment / unit) * unit
        if end - start >= shortest:
            delays[index], start = end - start, end
    if not delays:
        return {0: shortest}
    delays[max(delays)] += end - start
    return delays


def _in_palette(frame: Image.Image) -> Image.Image:
    """A GIF's pixel is solid or clear. The last index is the clear one."""
    clear = frame.getchannel("A").point(lambda alpha: 255 * (alpha < 128), "1")
    colors = frame.convert("RGB")
    colors.paste(0, mask=clear)
    indexed = colors.quantize(255)
    indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(768, b"\0"))
    indexed.paste(255, mask=clear)
    indexed.info["transparency"] = 255
    return indexed


def _save(image: Image.Image, path: Path, **options: Any) -> None:
    encoded = io.BytesIO()
    try:
        image.save(encoded, picture_format(path), **options)
    except (OSError, ValueError, struct.error, OverflowError) as error:  # An overlong delay too.
        raise unwritable(path, error) from None
    write_atomically(path, encoded.getvalue())

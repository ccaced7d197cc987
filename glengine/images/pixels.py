"""Files, PIL images and arrays, all turned into straight-alpha RGBA."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from glengine.core.errors import AssetError

Pixels: TypeAlias = NDArray[np.uint8]
PathLike: TypeAlias = str | os.PathLike[str]
ImageSource: TypeAlias = PathLike | Image.Image | NDArray[Any]

MAX_SIDE = 16384
MAX_PIXELS = 16384 * 8192
_LIMIT = f"a texture may have {MAX_SIDE} pixels a side and {MAX_PIXELS:,} in all"
_STRIP_PIXELS = 1 << 18
_ORIENTATION = 0x0112  # An EXIF tag.
_LOW_DEPTH_GREY = {"L;2": 85, "L;4": 17}


def to_pixels(source: ImageSource) -> Pixels:
    """The picture in `source` as a (height, width, 4) array: `source` itself, if it is one."""
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if isinstance(source, Image.Image):
        return _from_image(source)
    if isinstance(source, str | os.PathLike):
        return _from_file(source)
    raise TypeError(f"a picture is a path, a PIL image or a uint8 array, not {source!r}")


def premultiply(pixels: Pixels) -> bytes | memoryview:
    pixels = np.ascontiguousarray(pixels)
    if pixels.view("<u4").min() >= 0xFF000000:  # Opaque, as backdrops and video frames are.
        return pixels.data
    return Image.fromarray(pixels).convert("RGBa").tobytes()


def unpremultiply(pixels: Pixels) -> Pixels:
    """A copy. Pillow's way rounds down, so pixels would darken each time they were read back."""
    straight = np.array(pixels, order="C")
    words = straight.view("<u4").ravel()
    translucent = (words - np.uint32(1 << 24) < 254 << 24).nonzero()[0]
    some = words[translucent].view(np.uint8).reshape(-1, 4)
    alphas = some[:, 3:].astype(np.uint16)
    some[:, :3] = np.minimum((some[:, :3] * np.uint16(255) + (alphas >> 1)) // alphas, 255)
    words[translucent] = some.view("<u4")[:, 0]
    return straight


def check_size(width: int, height: int, what: str = "picture") -> None:
    if min(width, height) < 1:
        raise ValueError(f"the {what} is empty ({width}x{height})")
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise ValueError(f"the {what} is {width}x{height}, and {_LIMIT}; shrink it or split it")


def _from_array(array: NDArray[Any]) -> Pixels:
    if array.dtype != np.uint8:
        raise TypeError(f"pixels must be uint8, not {array.dtype}; scale them to 0..255 and cast")
    if array.ndim != 2 and (array.ndim != 3 or array.shape[2] not in (3, 4)):
        raise ValueError(
            f"pixels must have the shape (height, width, 3 or 4) or (height, width), "
            f"not {array.shape}"
        )
    check_size(array.shape[1], array.shape[0])
    if array.shape[2:] == (4,):
        return array
    return _from_image(Image.fromarray(array))


def _from_image(image: Image.Image) -> Pixels:
    check_size(*image.size)
    key = image.info.get("transparency")
    tiles = getattr(image, "tile", None)
    # Pillow clips 16-bit grey, and scales 2-bit and 4-bit grey but not its colour key.
    if image.mode.startswith("I"):
        levels = np.asarray(image)
        grey = ((levels.clip(0, 65535).astype(np.uint32) + 128) // 257).astype(np.uint8)
        alpha = np.where(levels == key, 0, 255).astype(np.uint8)
        return np.dstack([grey, grey, grey, alpha])
    if isinstance(key, int) and tiles and (step := _LOW_DEPTH_GREY.get(str(tiles[0][3]))):
        image = image.copy()
        image.info["transparency"] = key * step if key * step < 256 else key
    return _in_strips(image)


def _in_strips(image: Image.Image) -> Pixels:
    """Pillow keeps the GIL while it copies, so a large picture taken whole would stall the game."""
    (width, height), rows = image.size, _STRIP_PIXELS // image.width
    pixels = np.empty((height, width, 4), np.uint8)
    for top in range(0, height, rows):
        strip = image if height <= rows else image.crop((0, top, width, min(top + rows, height)))
        pixels[top : top + rows] = np.asarray(strip.convert("RGBA"))
    return pixels


def _from_file(path: PathLike) -> Pixels:
    with _opened(path) as image:
        if "exif" in image.info:
            ImageOps.exif_transpose(image, in_place=True)
        return _from_image(image)


def size_of_file(path: PathLike) -> tuple[int, int]:
    """The size that the picture will have, from its header alone."""
    with _opened(path) as image:
        turned = "exif" in image.info and image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
        return (image.height, image.width) if turned else image.size


@contextmanager
def _opened(path: PathLike) -> Iterator[Image.Image]:
    name = os.fspath(path)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(path)
        with image:
            check_size(*image.size)
            yield image
    except FileNotFoundError:
        raise AssetError(
            f"{name}: no such file (looked for {os.path.abspath(name)}). Check the path."
        ) from None
    except UnidentifiedImageError:
        raise AssetError(f"{name}: not an image that can be read. Save it as a PNG.") from None
    except Image.DecompressionBombError:
        raise AssetError(f"{name}: too large, as {_LIMIT}. Shrink it or split it.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise AssetError(f"{name}: {error}. Check the file, or export it again.") from None

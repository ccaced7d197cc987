"""Files, PIL images and arrays, all turned into straight-alpha RGBA."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from glengine.core.errors import AssetError

Pixels: TypeAlias = NDArray[np.uint8]
PathLike: TypeAlias = str | os.PathLike[str]
ImageSource: TypeAlias = PathLike | Image.Image | NDArray[Any]

MAX_SIDE = 16384
MAX_PIXELS = 16384 * 8192
_LIMIT = f"a texture may have {MAX_SIDE} pixels a side and {MAX_PIXELS:,} in all"
_STRIP_PIXELS = 1 << 18
_CACHED_PIXELS = 1 << 16  # So few are still in the CPU's cache for a second pass.
_OPAQUE = 0xFF000000
_ORIENTATION = 0x0112  # An EXIF tag.
# For each orientation: whether to mirror, and then the quarter turns anticlockwise.
_UPRIGHTING = {2: (1, 0), 3: (0, 2), 4: (1, 2), 5: (1, 1), 6: (0, 3), 7: (1, 3), 8: (0, 1)}
_NOT_THIS_FORMAT = (IndexError, SyntaxError, TypeError, struct.error)
DAMAGE = (*_NOT_THIS_FORMAT, EOFError, KeyError, OSError, OverflowError, ValueError, Warning)
"""What Pillow raises for a damaged file. That includes warnings, where a program asks for it."""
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


def is_opaque(pixels: Pixels) -> bool:
    """Each row's bytes must be next to one another."""
    words = pixels.view("<u4")
    return words.item(0) >= _OPAQUE and bool(words.min() >= _OPAQUE)


def premultiply(pixels: Pixels) -> memoryview:
    """The bytes to upload."""
    pixels = np.ascontiguousarray(pixels)
    if is_opaque(pixels):  # As backdrops and video frames are.
        return pixels.data.cast("B")
    return memoryview(Image.fromarray(pixels).convert("RGBa").tobytes())


def unpremultiply(pixels: Pixels, out: Pixels | None = None) -> Pixels:
    """A copy. Pillow's way rounds down, so pixels would darken each time they were read back."""
    straight = np.empty(pixels.shape, np.uint8) if out is None else out
    rows = max(_CACHED_PIXELS // max(pixels.shape[1], 1), 1)
    for top in range(0, len(pixels), rows):
        strip = straight[top : top + rows]
        strip[:] = pixels[top : top + rows]
        words = strip.view("<u4")
        if np.minimum.reduce(words, None, initial=_OPAQUE) < _OPAQUE:
            translucent = words - np.uint32(1 << 24) < 254 << 24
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
    if isinstance(key, tuple) and tiles and tiles[0][3] == "RGB;16B" and not _is_animated(image):
        return _keyed_in_16_bits(image, key)
    return _in_strips(image)


def _is_animated(image: Image.Image) -> bool:
    return getattr(image, "is_animated", False)


def _keyed_in_16_bits(image: Any, key: tuple[int, ...]) -> Pixels:
    """Pillow keeps only the high bytes, so a second reading gets the low ones to match the key."""
    low: Any = open_image(image.fp)
    low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
    keyed = (np.asarray(low) == [part & 255 for part in key]).all(axis=2)
    high = np.asarray(image)
    keyed &= (high == [part >> 8 for part in key]).all(axis=2)
    return np.dstack([high, ~keyed * np.uint8(255)])


def _in_strips(image: Image.Image) -> Pixels:
    """Pillow keeps the GIL while it copies, so a large picture taken whole would stall the game."""
    (width, height), rows = image.size, _STRIP_PIXELS // image.width
    pixels = np.empty((height, width, 4), np.uint8)
    ready = image.mode == "RGBA"
    for top in range(0, height, rows):
        strip = image if height <= rows else image.crop((0, top, width, min(top + rows, height)))
        pixels[top : top + rows] = np.asarray(strip if ready else strip.convert("RGBA"))
    return pixels


def _from_file(path: PathLike) -> Pixels:
    with opened(path) as image:
        mirror, turns = _uprighting(image)
        is_plain = (image.format, image.mode) == ("PNG", "RGBA") and not _is_animated(image)
        pixels = _decoded_in_place(image) if is_plain else _from_image(image)
        if not (mirror or turns):
            return pixels
        words = pixels.view(np.uint32)[:, :: -1 if mirror else 1, 0]
        return np.rot90(words, turns).copy()[..., None].view(np.uint8)


def _decoded_in_place(image: Image.Image) -> Pixels:
    """Pillow decodes into the memory that an image has, which saves a copy and its page faults."""
    pixels = np.zeros((image.height, image.width, 4), np.uint8)
    if getattr(image, "tile", None):  # Not yet decoded.
        memory = image.im = Image.frombuffer("RGBA", image.size, pixels, "raw", "RGBA", 0, 1).im
        image.load()
        if image.im is memory:
            return pixels
    return _in_strips(image)


def size_of_file(path: PathLike) -> tuple[int, int]:
    """The size that the picture will have, from its header alone."""
    with opened(path) as image:
        return (image.height, image.width) if _uprighting(image)[1] % 2 else image.size


def _uprighting(image: Image.Image) -> tuple[int, int]:
    orientation = image.getexif().get(_ORIENTATION, 1) if "exif" in image.info else 1
    return _UPRIGHTING.get(orientation, (0, 0))


def open_image(file: IO[bytes]) -> Image.Image:
    """`Image.open` without its size check, as ours is `check_size`.

    That one warns of sizes that we allow, and there is no thread-safe way to silence a warning.
    """
    file.seek(0)
    start = file.read(16)
    for register_formats in (Image.preinit, Image.init):
        register_formats()
        for read, accepts in list(Image.OPEN.values()):
            with suppress(*_NOT_THIS_FORMAT):
                # Text in place of True means that this build lacks the codec.
                if accepts is None or ((verdict := accepts(start)) and type(verdict) is not str):
                    file.seek(0)
                    return read(file, "")
    raise UnidentifiedImageError


@contextmanager
def opened(path: PathLike) -> Iterator[Image.Image]:
    """The file's picture, not yet decoded. What goes wrong inside the block is an AssetError."""
    name = os.fspath(path)
    try:
        with open(path, "rb") as file, open_image(file) as image:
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
    except MemoryError:
        raise AssetError(f"{name}: too large for the free memory. Shrink it.") from None
    except DAMAGE as error:
        raise AssetError(f"{name}: {error}. Check the file, or export it again.") from None

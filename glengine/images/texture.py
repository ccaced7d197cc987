"""A picture to draw: a whole image, a crop of one, or a frame of an atlas."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from glengine.core import checks
from glengine.core.rect import Rect
from glengine.images.pixels import ImageSource, Pixels, to_pixels
from glengine.images.pyramid import Pyramid
from glengine.images.rasterise import preview
from glengine.images.registry import Registry
from glengine.images.sheet import PixelSheet, Region, Sheet

Pair = tuple[float, float]


class Frame(NamedTuple):
    """Where a texture's pixels lie on its sheet, and where they go in the picture."""

    corner: tuple[int, int]  # The top-left of the stored pixels on the sheet.
    stored: tuple[int, int]  # Their size when upright.
    trim: Pair  # Their top-left in the untrimmed frame.
    size: Pair  # The untrimmed size.
    turned: bool = False  # Whether they lie on the sheet a quarter turn clockwise.
    smooth: bool = True
    pivot: Pair = (0.5, 0.5)
    offset: Pair = (0.0, 0.0)  # An animation's shift of the whole frame.
    mipmaps: bool = False
    borders: tuple[int, int, int, int] | None = None  # Last, as FRAMES has no use for it.

    @property
    def region(self) -> Region:
        """The x, y, width and height of the stored pixels, as they lie on the sheet."""
        across, down = self.stored[::-1] if self.turned else self.stored
        return *self.corner, across, down


FRAMES = Registry(
    [
        ("sheet", "i4"),
        ("corner", "i4", 2),
        ("stored", "i4", 2),
        ("trim", "f8", 2),
        ("size", "f8", 2),
        ("turned", "?"),
        ("smooth", "?"),
        ("pivot", "f8", 2),
        ("offset", "f8", 2),
        ("mipmaps", "?"),
    ]
)


class Texture:
    """A picture from a path, a PIL image, or a uint8 array of grey, RGB or straight-alpha RGBA.

        ship = Texture("ship.png")
        tile = Texture("tiles.png", smooth=False).crop(16, 0, 16, 16)

    `smooth=False` keeps pixel art sharp, and `mipmaps=True` keeps art clean at under half its size.
    `pivot` is the default anchor of sprites that show the texture, as a fraction of its size. The
    pixels are copied, and no OpenGL context is needed.
    """

    __slots__ = ("__weakref__", "_frame_id", "_pyramid", "_sheet", "_sheet_frame")

    def __init__(
        self,
        source: ImageSource,
        *,
        smooth: bool = True,
        pivot: Pair | float | None = None,
        mipmaps: bool = False,
    ) -> None:
        centre = (0.5, 0.5) if pivot is None else checks.pair("pivot", pivot)
        pixels = to_pixels(source)
        name = "a picture" if isinstance(source, (np.ndarray, Image.Image)) else os.fspath(source)
        sheet = PixelSheet(pixels.copy() if pixels is source else pixels, name)
        size = sheet.width, sheet.height
        frame = Frame((0, 0), size, (0, 0), size, False, bool(smooth), centre)
        self._bind(sheet, frame._replace(mipmaps=True) if mipmaps else frame)

    def __del__(self, release: Any = FRAMES.release) -> None:
        if hasattr(self, "_frame_id"):
            release(self._frame_id)

    def __reduce__(self) -> tuple[Any, ...]:
        return cut_frame, (self._sheet, self._sheet_frame)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width}x{self.height} of {self._sheet.name}>"

    def _repr_png_(self) -> bytes | None:
        return preview(self.to_image())

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels, before any trimming."""
        return self.width, self.height

    @property
    def width(self) -> int:
        """The untrimmed width, in pixels."""
        return round(self._sheet_frame.size[0])

    @property
    def height(self) -> int:
        """The untrimmed height, in pixels."""
        return round(self._sheet_frame.size[1])

    @property
    def smooth(self) -> bool:
        """True blends texels when it is scaled, and False keeps pixel art sharp."""
        return self._sheet_frame.smooth

    @property
    def mipmaps(self) -> bool:
        """Whether it is averaged down when drawn at under half its size."""
        return self._sheet_frame.mipmaps

    @property
    def pivot(self) -> Pair:
        """The default anchor, as a fraction of the untrimmed size."""
        return self._sheet_frame.pivot

    @property
    def borders(self) -> tuple[int, int, int, int] | None:
        """The nine-slice borders that its atlas file gives, as (left, top, right, bottom)."""
        return self._sheet_frame.borders

    def replace(
        self,
        *,
        smooth: bool | None = None,
        pivot: Pair | float | None = None,
        mipmaps: bool | None = None,
    ) -> Texture:
        """The same pixels, shared and not copied, with other sampling or another pivot."""
        frame = self._sheet_frame._replace(
            smooth=self.smooth if smooth is None else bool(smooth),
            pivot=self.pivot if pivot is None else checks.pair("pivot", pivot),
            mipmaps=self.mipmaps if mipmaps is None else bool(mipmaps),
        )
        return cut_frame(self._sheet, frame)

    def crop(self, x: int, y: int, width: int, height: int) -> Texture:
        """A part of this texture that shares its pixels. Its pivot is its own centre."""
        x, y = checks.whole("x", x), checks.whole("y", y)
        width, height = checks.whole("width", width, 0), checks.whole("height", height, 0)
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            raise ValueError(
                f"a {width}x{height} crop at ({x}, {y}) is outside "
                f"the {self.width}x{self.height} texture"
            )
        frame, stored = self._sheet_frame, self._stored_box()
        kept = stored.intersection(Rect(x, y, width, height))
        if not (kept.width and kept.height):
            kept = Rect(stored.x, stored.y, 0, 0)
        along, down = kept.x - stored.x, kept.y - stored.y
        if frame.turned:
            along, down = stored.bottom - kept.bottom, along
        part = Frame(
            corner=(frame.corner[0] + int(along), frame.corner[1] + int(down)),
            stored=(int(kept.width), int(kept.height)),
            trim=(kept.x - x, kept.y - y),
            size=(width, height),
            turned=frame.turned,
            smooth=frame.smooth,
            mipmaps=frame.mipmaps,
        )
        return cut_frame(self._sheet, part)

    def update(self, pixels: ImageSource) -> None:
        """Replace the pixels with a picture of the same size.

        Every sprite and crop that shares them changes too, and only this region uploads again.
        """
        new = to_pixels(pixels)
        if new.shape[1::-1] != self.size:
            raise ValueError(
                f"the new pixels are {new.shape[1]}x{new.shape[0]}, but the texture is "
                f"{self.width}x{self.height}; crop it first, or make a new Texture"
            )
        frame = self._sheet_frame
        if frame.stored == frame.size and not frame.turned:
            self._sheet.write(*frame.corner, new)
            return
        part = self.crop(0, 0, *self.size)
        box = part._stored_box()
        kept = new[int(box.y) : int(box.bottom), int(box.x) : int(box.right)]
        if kept.size < new.size and np.count_nonzero(kept[..., 3]) < np.count_nonzero(new[..., 3]):
            raise ValueError(
                f"this frame was trimmed to {box}, and has no room for the new pixels outside "
                "that; make a new Texture"
            )
        if kept.size:
            self._sheet.write(*part._sheet_frame.corner, np.rot90(kept, -frame.turned))

    def to_image(self) -> Image.Image:
        """A copy of the picture, upright and untrimmed, as straight-alpha RGBA."""
        image = Image.new("RGBA", self.size)
        if (pixels := self._stored_pixels()).size:
            box = self._stored_box()
            image.paste(Image.fromarray(pixels), (int(box.x), int(box.y)))
        return image

    def _bind(self, sheet: Sheet, frame: Frame) -> None:
        self._sheet, self._sheet_frame = sheet, frame
        if frame.mipmaps and all(frame.stored):
            if sheet.is_baked:
                raise ValueError("a canvas has no mipmaps; make a Texture of its to_image()")
            sheet = self._pyramid = Pyramid.of(sheet, frame.region, frame.turned)
            frame = frame._replace(corner=(0, 0), turned=False)
        self._frame_id = FRAMES.add([(sheet.id, *frame[:-1])])

    def _stored_box(self) -> Rect:
        frame = self._sheet_frame
        return Rect(round(frame.trim[0]), round(frame.trim[1]), *frame.stored)

    def _stored_pixels(self) -> Pixels:
        frame = self._sheet_frame
        x, y, across, down = frame.region
        return np.rot90(self._sheet.read()[y : y + down, x : x + across], frame.turned)


def cut_frame(sheet: Sheet, frame: Frame) -> Texture:
    """The texture that shows `frame` of `sheet`. The caller has checked that it fits."""
    texture = Texture.__new__(Texture)
    texture._bind(sheet, frame)
    return texture


def as_texture(
    image: Texture | ImageSource, smooth: bool | None, mipmaps: bool | None = None
) -> Texture:
    """`image` as a Texture. A setting of None keeps its own, or else is the usual one."""
    texture = image if isinstance(image, Texture) else Texture(image)
    return texture.replace(smooth=smooth, mipmaps=mipmaps)


def check_texture(name: str, value: object) -> Texture:
    if not isinstance(value, Texture):
        remedy = "; load it with Texture(...)" if isinstance(value, str | os.PathLike) else ""
        raise TypeError(f"{name} must be a Texture, not {value!r}{remedy}")
    return value

"""The browser's Canvas 2D, as a texture."""

from __future__ import annotations

import os
from typing import overload

import numpy as np

from glengine.canvas import recording as op
from glengine.canvas.lettering import CanvasLettering
from glengine.canvas.paints import Gradient, Pattern
from glengine.canvas.path import BAD_NUMBER, checked_box
from glengine.canvas.recording import FOUR, HEAD, OP
from glengine.canvas.sheet import CanvasSheet
from glengine.core import checks
from glengine.core.boxes import around
from glengine.images.pixels import ImageSource, Pixels, check_size, to_pixels
from glengine.images.texture import Frame, Pair, Texture, check_texture

_IMAGE_ARGUMENTS = ("source x", "source y", "source width", "source height")


class Canvas(CanvasLettering):
    """A texture that you draw on with the calls of a browser's Canvas 2D, in snake_case.

        tile = Canvas(64, 64)
        tile.fill_style = "tomato"
        tile.arc(32, 32, 30, 0, math.tau)
        tile.fill()
        stage.add(Sprite(tile))

    The calls are recorded, and need no OpenGL context. A renderer bakes them when it first shows
    the canvas, and again only when the canvas or the pixel density changes. `density` fixes the
    texels to a unit instead; with `smooth=False` it is 1 unless given. Angles are radians.
    """

    __slots__ = ()  # Internal names are unusual, to leave the plain ones to users' subclasses.

    def __init__(
        self,
        width: int,
        height: int,
        *,
        smooth: bool = True,
        pivot: Pair | float | None = None,
        density: float | None = None,
    ) -> None:
        size = checks.whole("width", width, 1), checks.whole("height", height, 1)
        check_size(*size, "canvas")
        centre = (0.5, 0.5) if pivot is None else checks.pair("pivot", pivot)
        if density is not None or not smooth:
            density = 1.0 if density is None else checks.positive("density", density)
        frame = Frame((0, 0), size, (0, 0), size, False, bool(smooth), centre)
        self._bind(CanvasSheet(*size, density), frame)
        self.reset()

    def reset(self) -> None:
        """Clear the picture, the path, the styles, the transform and the clip."""
        self._sheet.erase()
        self._reset_drawing_state()

    # Paints

    def create_linear_gradient(self, x0: float, y0: float, x1: float, y1: float) -> Gradient:
        """A gradient along the line from (x0, y0) to (x1, y1). Give it colour stops."""
        return Gradient._linear(_point("0", x0, y0), _point("1", x1, y1))

    def create_radial_gradient(
        self, x0: float, y0: float, r0: float, x1: float, y1: float, r1: float
    ) -> Gradient:
        """A gradient from one circle to another."""
        r0, r1 = checks.number("r0", r0, 0), checks.number("r1", r1, 0)
        return Gradient._radial(_point("0", x0, y0), r0, _point("1", x1, y1), r1)

    def create_conic_gradient(self, start_angle: float, x: float, y: float) -> Gradient:
        """A gradient that runs clockwise about (x, y), from an angle in radians."""
        return Gradient._conic(_point("", x, y), checks.number("start_angle", start_angle))

    def create_pattern(self, image: Texture, repetition: str | None = "repeat") -> Pattern:
        """`repetition` is "repeat", "repeat-x", "repeat-y" or "no-repeat"."""
        return Pattern(check_texture("image", image), repetition or "repeat")

    # Images

    @overload
    def draw_image(self, image: Texture, x: float, y: float, /) -> None: ...
    @overload
    def draw_image(self, image: Texture, x: float, y: float, w: float, h: float, /) -> None: ...
    @overload
    def draw_image(
        self,
        image: Texture,
        source_x: float,
        source_y: float,
        source_w: float,
        source_h: float,
        x: float,
        y: float,
        w: float,
        h: float,
        /,
    ) -> None: ...
    def draw_image(self, image: Texture, x: float, y: float, /, *rest: float) -> None:
        """Draw a texture, an atlas frame or a canvas as it is now, or a part of one."""
        if (chunk := self._sheet.open) is not None:
            try:
                is_part = rest and len(rest) == 6
                if last := chunk.repeats.get(
                    (id(image), x, y, *rest[:2]) if is_part else id(image)
                ):
                    _, pin, smoothing, head, part, width, height, trim = last
                    left, top = x, y
                    if is_part:
                        _, _, left, top, width, height = rest
                    elif rest:
                        width, height = rest
                    if trim:
                        left, top = left + trim[0] * width, top + trim[1] * height
                        width, height = width * trim[2], height * trim[3]
                    if (
                        width >= 0 <= height
                        and smoothing is self._drawing_state.smoothing
                        and image._sheet._pin() is pin
                        and self._extend_run(left, top, width, height, op.HARD_BOX, head, part)
                    ):
                        return
            except BAD_NUMBER:
                pass
        self._record_image(check_texture("image", image), (x, y, *rest))

    def _record_image(self, image: Texture, numbers: tuple[float, ...]) -> None:
        (sheet_x, sheet_y), (wide, high), (trim_x, trim_y), size, turned, smooth, *_ = (
            image._sheet_frame
        )
        left = top = 0.0
        (span_x, span_y), key = size, (id(image), *numbers[:4]) if len(numbers) == 8 else id(image)
        if len(numbers) == 2:
            numbers += size
        elif len(numbers) == 8:
            left, top, span_x, span_y = map(checks.number, _IMAGE_ARGUMENTS, numbers[:4])
            left, top = left + min(span_x, 0), top + min(span_y, 0)
            span_x, span_y, numbers = abs(span_x), abs(span_y), numbers[4:]
        elif len(numbers) != 4:
            raise TypeError(f"draw_image() takes 2, 4 or 8 numbers, not {len(numbers)}")
        x, y, width, height = checked_box(*numbers)
        x, y = x + min(width, 0), y + min(height, 0)  # A negative size does not mirror.
        width, height = abs(width), abs(height)

        # From here on, only the part that has stored pixels, measured from their corner.
        left, top = left - trim_x, top - trim_y
        right, bottom = left + span_x, top + span_y
        trim = None
        if left < 0 or top < 0 or right > wide or bottom > high:
            x0, y0, right, bottom = max(left, 0), max(top, 0), min(right, wide), min(bottom, high)
            if x0 >= right or y0 >= bottom:
                return
            trim = (
                (x0 - left) / span_x,
                (y0 - top) / span_y,
                (right - x0) / span_x,
                (bottom - y0) / span_y,
            )
            x, y, width, height = (
                x + trim[0] * width,
                y + trim[1] * height,
                trim[2] * width,
                trim[3] * height,
            )
            left, top = x0, y0
        a, b, c, d, e, f = self._box_place(x, y, width, height)
        if turned:
            a, b, c, d, e, f = -c, -d, a, b, e + c, f + d
            left, top, right, bottom = high - bottom, left, high - top, right
        if a * d == b * c or not (span_x and span_y):
            return

        sheet, state = self._sheet, self._drawing_state
        own = image._sheet is sheet
        pin = None if own else image._sheet.pin()
        edges = sheet_x + left, sheet_y + top, sheet_x + right, sheet_y + bottom
        if not own and self._paints_over_all((a, b, c, d, e, f)):
            self._drop_hidden(image._sheet.is_opaque(*around(edges)))
        chunk = sheet.open or sheet.edit()
        kind = op.IMAGE if smooth and state.smoothing else op.IMAGE | op.SHARP
        head = HEAD.pack(kind, op.NO_TINT, op.OWN_PIXELS if pin is None else chunk.source(pin))
        part = FOUR.pack(*edges)
        if not (own or turned):  # The image is kept, so that no other takes its id.
            chunk.repeats[key] = image, pin, state.smoothing, head, part, *size, trim
        ops = OP.pack(a, b, c, d, e, f, op.HARD_BOX, head, state.opacity, part, state.clip)
        self._record_ops(chunk, ops, own)

    def get_image_data(self, x: int, y: int, width: int, height: int) -> Pixels:
        """A (height, width, 4) array of straight-alpha RGBA. It waits for an offscreen bake."""
        x, y = checks.whole("x", x), checks.whole("y", y)
        width, height = checks.whole("width", width, 1), checks.whole("height", height, 1)
        check_size(width, height, "region")
        pixels = np.zeros((height, width, 4), np.uint8)
        inside, part = self._pixels_met(x, y, width, height)
        if pixels[part].size:
            pixels[part] = self._sheet.read_part(*inside)
        return pixels

    def put_image_data(self, pixels: ImageSource, x: int, y: int) -> None:
        """Replace a rectangle of pixels. The transform, clip, alpha and shadow do not apply."""
        if isinstance(pixels, str | os.PathLike):
            raise TypeError(f"put_image_data() takes an array or a PIL image, not {pixels!r}")
        new = to_pixels(pixels)
        (rows, columns), part = self._pixels_met(
            checks.whole("x", x), checks.whole("y", y), new.shape[1], new.shape[0]
        )
        if new[part].size:
            self._sheet.write(columns.start, rows.start, new[part])

    def _pixels_met(self, x: int, y: int, width: int, height: int) -> tuple[tuple[slice, ...], ...]:
        """Where a rectangle meets the canvas: as rows and columns of this, and of itself."""
        ours, theirs = [], []
        for start, length, side in ((y, height, self.height), (x, width, self.width)):
            first = max(start, 0)
            end = max(min(start + length, side), first)
            ours.append(slice(first, end))
            theirs.append(slice(first - start, end - start))
        return tuple(ours), tuple(theirs)


def _point(suffix: str, x: float, y: float) -> complex:
    return complex(checks.number(f"x{suffix}", x), checks.number(f"y{suffix}", y))

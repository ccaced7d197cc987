"""Colours: CSS strings or numbers in, straight-alpha bytes out."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

ColorLike: TypeAlias = str | Sequence[float]

# From CSS Color 4: XYZ under each white point to linear sRGB.
_TO_LINEAR_SRGB = {
    "xyz-d50": [
        [3.1341359570, -1.6173863322, -0.4906619460],
        [-0.9787955029, 1.9162545673, 0.0334427312],
        [0.0719553799, -0.2289768264, 1.4053860583],
    ],
    "xyz-d65": [
        [3.2409699419, -1.5373831776, -0.4986107603],
        [-0.9692436363, 1.8759675015, 0.0415550574],
        [0.0556300797, -0.2039769589, 1.0569715142],
    ],
}


class Color(NamedTuple):
    """Red, green, blue and straight alpha, each from 0 to 255."""

    red: int
    """From 0 to 255."""
    green: int
    """From 0 to 255."""
    blue: int
    """From 0 to 255."""
    alpha: int = 255
    """From 0, clear, to 255, opaque."""

    def premultiplied(self) -> tuple[float, float, float, float]:
        """The colour as the GPU blends it: from 0 to 1, and multiplied by its alpha."""
        alpha = self.alpha / 255
        scale = alpha / 255
        return self.red * scale, self.green * scale, self.blue * scale, alpha


def parse_color(value: ColorLike) -> Color:
    """Read a CSS colour string, or 3 or 4 numbers from 0 to 255."""
    return _parse_css(value) if isinstance(value, str) else tuple.__new__(Color, rgba_of(value))


def rgba_of(value: Any) -> Sequence[int]:
    """As `parse_color`, for one who only unpacks the four parts."""
    if type(value) is tuple and 3 <= len(value) <= 4:
        try:
            return bytes(value).ljust(4, b"\xff")  # bytes() checks the type and the range.
        except (TypeError, ValueError):
            pass
    elif isinstance(value, str):
        return _parse_css(value)
    try:
        if len(value) not in (3, 4):
            raise ValueError
        return bytes(map(round, value)).ljust(4, b"\xff")
    except (TypeError, ValueError, OverflowError) as error:
        expected = "a colour is a CSS string, or 3 or 4 numbers from 0 to 255"
        raise (TypeError if isinstance(error, TypeError) else ValueError)(
            f"{expected}, not {value!r}"
        ) from None


@functools.lru_cache(maxsize=1024)
def _parse_css(text: str) -> Color:
    from tinycss2 import color4

    parsed = color4.parse_color(text)
    if not isinstance(parsed, color4.Color):
        raise ValueError(f"{text!r} is not a CSS colour, as 'tomato', '#f80' and 'rgb(0 9 9)' are")
    try:
        if parsed.space in ("srgb", "hsl", "hwb"):
            rgb = np.array(parsed.to("srgb").coordinates)
        else:
            xyz = "xyz-d50" if parsed.space in ("lab", "lch", "xyz-d50") else "xyz-d65"
            linear = np.dot(_TO_LINEAR_SRGB[xyz], parsed.to(xyz).coordinates).clip(0, 1)
            rgb = np.where(linear < 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    except NotImplementedError:
        raise ValueError(f"{text!r} is in the {parsed.space} space; give it in sRGB") from None
    return Color(*[int(part * 255 + 0.5) for part in (*rgb.clip(0, 1), parsed.alpha)])

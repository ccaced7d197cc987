"""A supersampled drawing surface with flat, graded and glowing paint."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw

from .geometry import Shape, rectangle

Box = tuple[int, int, int, int]


def ramp(colours: Sequence[str], positions: Sequence[float]) -> list[tuple[int, ...]]:
    """Sample evenly spaced colours at positions from 0 to 1."""
    stops = np.array([ImageColor.getcolor(colour, "RGBA") for colour in colours])
    places = np.linspace(0, 1, len(colours))
    channels = [np.interp(positions, places, channel) for channel in stops.T]
    return [tuple(row) for row in np.rint(channels).astype(int).T.tolist()]


def blend(colours: Sequence[str], position: float) -> str:
    return "#" + bytes(ramp(colours, [position])[0]).hex()


def faded(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(255 * min(max(opacity, 0), 1)):02x}"


class Canvas:
    """Takes coordinates in final pixels and paints at a multiple of that size."""

    def __init__(self, size: tuple[int, int], oversample: int = 4) -> None:
        self.oversample = oversample
        self.bounds = rectangle(0, 0, *size)
        self.pixels = Image.new("RGBA", (size[0] * oversample, size[1] * oversample))

    def fill(
        self,
        shape: Shape,
        *colours: str,
        inside: Shape = (),
        outside: Shape = (),
        atop: bool = False,
    ) -> None:
        """Paint one colour, or several from top to bottom; `atop` spares empty pixels."""
        box = self._box(shape)
        mask = self._mask(shape, box)
        if inside:
            mask = ImageChops.darker(mask, self._mask(inside, box))
        if outside:
            mask = ImageChops.subtract(mask, self._mask(outside, box))
        if atop:
            mask = ImageChops.darker(mask, self.pixels.crop(box).getchannel("A"))
        if len(colours) == 1:
            paint = Image.new("RGBA", mask.size, colours[0])
        else:
            column = Image.new("RGBA", (1, mask.height))
            column.putdata(ramp(colours, np.linspace(0, 1, mask.height).tolist()))
            paint = column.resize(mask.size, Image.Resampling.NEAREST)
        paint.putalpha(ImageChops.multiply(paint.getchannel("A"), mask))
        self.pixels.alpha_composite(paint, box[:2])

    def line(self, points: Shape, colour: str, width: float, closed: bool = False) -> None:
        box = self._box(points, margin=width)
        paint = Image.new("RGBA", (box[2] - box[0], box[3] - box[1]))
        path = self._local([*points, *points[:2]] if closed else points, box)
        ImageDraw.Draw(paint).line(path, colour, round(width * self.oversample), joint="curve")
        self.pixels.alpha_composite(paint, box[:2])

    def glow(
        self, centre: complex, radius: float, colour: str, opacity: float = 1, squash: float = 1
    ) -> None:
        """A soft spot that fades to nothing at its radius."""
        reach = complex(radius, radius * squash)
        left, top, right, bottom = self._box([centre - reach, centre + reach])
        across = np.linspace(-1, 1, right - left, dtype=np.float32)
        down = np.linspace(-1, 1, bottom - top, dtype=np.float32)[:, None]
        falloff = np.clip(1 - across**2 - down**2, 0, 1) ** 3
        mask = Image.fromarray(np.clip(falloff * opacity * 255, 0, 255).astype(np.uint8))
        paint = Image.new("RGBA", mask.size, colour)
        paint.putalpha(mask)
        self.pixels.alpha_composite(paint, (left, top))

    def finish(self) -> Image.Image:
        return self.pixels.reduce(self.oversample)

    def _box(self, shape: Shape, margin: float = 0) -> Box:
        xs, ys = [point.real for point in shape], [point.imag for point in shape]
        return (
            math.floor((min(xs) - margin) * self.oversample),
            math.floor((min(ys) - margin) * self.oversample),
            math.floor((max(xs) + margin) * self.oversample) + 1,
            math.floor((max(ys) + margin) * self.oversample) + 1,
        )

    def _local(self, shape: Shape, box: Box) -> list[tuple[float, float]]:
        scaled = (point * self.oversample for point in shape)
        return [(point.real - box[0], point.imag - box[1]) for point in scaled]

    def _mask(self, shape: Shape, box: Box) -> Image.Image:
        mask = Image.new("L", (box[2] - box[0], box[3] - box[1]))
        ImageDraw.Draw(mask).polygon(self._local(shape, box), 255)
        return mask

"""A small picture that is shown at the size of a large one, until that has loaded."""

import numpy as np
from PIL import Image

from glengine.images.pixels import Pixels
from glengine.images.sheet import PixelSheet
from glengine.images.texture import Frame, Texture, cut_frame


class StandInSheet(PixelSheet):
    """It has the full size from the start, so sprites and crops need not know of the change."""

    def __init__(self, small: Pixels, size: tuple[int, int], name: str) -> None:
        super().__init__(small, name)
        self.width, self.height = size
        self.real: PixelSheet | None = None  # A renderer may have uploaded it ahead of need.
        self.real_since = 0  # The revision at which that came.
        self._enlarged: Pixels | None = None

    def read(self) -> Pixels:
        if self.real is not None:
            return self.stored
        if self._enlarged is None:
            size, smoothly = (self.width, self.height), Image.Resampling.BILINEAR
            self._enlarged = np.array(Image.fromarray(self.stored).resize(size, smoothly))
        return self._enlarged

    def write(self, x: int, y: int, pixels: Pixels) -> None:
        if self.real is None:
            self.become(PixelSheet(self.read(), self.name))
        super().write(x, y, pixels)

    def become(self, real: PixelSheet) -> None:
        self._unpin()
        self.real, self.stored, self._enlarged = real, real.stored, None
        self.real_since = self.revision + 1
        self._edits.clear()
        self.revise()


def stand_in_for(small: Texture, size: tuple[int, int], name: str) -> Texture:
    """A texture of `size` that shows `small`, with its sampling and pivot."""
    sheet = StandInSheet(np.array(small.to_image()), size, name)
    return cut_frame(sheet, Frame((0, 0), size, (0, 0), size, False, small.smooth, small.pivot))

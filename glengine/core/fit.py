"""How a stage's logical size maps onto a target's physical pixels."""

import functools
import math
from typing import Literal, NamedTuple, TypeAlias, get_args

from glengine.core.rect import Rect

Fit: TypeAlias = Literal["letterbox", "fill", "stretch", "integer", "resize"]
FITS: tuple[str, ...] = get_args(Fit)


class View(NamedTuple):
    """A region of a stage, and the whole pixels of a target that show it."""

    region: Rect
    pixels: Rect

    @property
    def density(self) -> tuple[float, float]:
        """Pixels to a unit, across and down."""
        return _density(self)

    def to_stage(self, x: float, y: float) -> tuple[float, float]:
        region, pixels = self
        return (
            region.x + (x - pixels.x) * region.width / pixels.width,
            region.y + (y - pixels.y) * region.height / pixels.height,
        )

    def within(self, area: Rect) -> "View":
        """The part that falls inside `area`. If there is none, its pixels are empty."""
        pixels = self.pixels.intersection(area)
        if pixels == self.pixels or not (pixels.width and pixels.height):
            return View(self.region, pixels)
        left, top = self.to_stage(pixels.x, pixels.y)
        right, bottom = self.to_stage(pixels.right, pixels.bottom)
        return View(Rect(left, top, right - left, bottom - top), pixels)


@functools.lru_cache(maxsize=64)
def _density(view: View) -> tuple[float, float]:
    (_, _, width, height), (_, _, across, down) = view
    # Rounded, so that noise in a region's size does not count as another density.
    return float(f"{across / width or 1:.8g}"), float(f"{down / height or 1:.8g}")


@functools.lru_cache(maxsize=64)
def fit_view(width: float, height: float, fit: Fit, area: Rect) -> View:
    """Centre a `width` x `height` stage in `area`, which must not be empty."""
    scale_x, scale_y = area.width / width, area.height / height
    if fit == "fill":
        scale = max(scale_x, scale_y)
        shown_x, shown_y = area.width / scale, area.height / scale
        return View(Rect((width - shown_x) / 2, (height - shown_y) / 2, shown_x, shown_y), area)
    if fit in ("letterbox", "integer"):
        scale = min(scale_x, scale_y)
        if fit == "integer" and scale >= 1:
            scale = math.floor(scale)
        across, down = max(round(width * scale), 1), max(round(height * scale), 1)
        left, top = (area.width - across) // 2, (area.height - down) // 2
        area = Rect(area.x + left, area.y + top, across, down)
    return View(Rect(0, 0, width, height), area)

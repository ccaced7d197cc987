"""The sheet behind a canvas: a recording, which becomes pixels when it grows too long."""

from __future__ import annotations

import math
from collections import deque

from glengine.canvas.recording import HARD_BOX, RASTER, SHARP, Chunk
from glengine.images.pixels import Pixels, unpremultiply
from glengine.images.raster import Raster
from glengine.images.rasterise import rasterise
from glengine.images.sheet import Pin, PixelSheet, RasterSheet, Sheet

CHUNK_BYTES = 1 << 20  # This bounds the memory of a bake.
# A renderer collapses a canvas that is being painted on, when it has the pixels at hand anyway.
_PAINTED_CHUNKS, _LEAST_GROWTH, _SOFT_DEPTH, _MOST_OVERDRAW = 32, 1 << 20, 12, 100
# One that nothing shows is drawn offscreen for the purpose.
_MOST_BYTES, _MOST_DEPTH = 32 << 20, 24
_MOST_TEXELS_A_SIDE, _MOST_TEXELS = 8192, 32 << 20


class CanvasSheet(Sheet):
    is_baked = True

    def __init__(
        self, width: int, height: int, density: float | None, head: Chunk | None = None
    ) -> None:
        self.density = density
        self.head = head
        self.overdraw = 0.0  # How many times over later bakes have painted it.
        self.small = math.hypot(width, height) - 1e-3  # A box with a shorter diagonal leaves a gap.
        self.open: Chunk | None = None  # The head, while nobody has looked at it.
        self._kept_pixels: Pixels | None = None
        self.recent_densities: deque[float] = deque(maxlen=16)
        super().__init__(width, height, "a canvas")

    @property
    def depth(self) -> int:  # type: ignore[override]
        return self.head.depth if self.head else 0

    @property
    def weight(self) -> int:
        return super().weight + (self.head.weight if self.head else 0)

    def edit(self) -> Chunk:
        """Start a chunk to draw in. Use `open` if there is one."""
        self._limit()
        self._unpin()
        self.head = self.open = Chunk(self.head)
        self.revise()
        return self.open

    def erase(self) -> None:
        if self.head is not None:
            self._unpin()
            self.head = self.open = None
            self.overdraw = 0
            self.revise()

    def seal(self) -> None:
        if self.open is not None:
            self.open.seal()
            self.open = None

    def pin(self) -> Pin:
        if self.open is not None:
            self.seal()
            self._limit()
        return super().pin()

    def is_opaque(self, left: int, top: int, right: int, bottom: int) -> bool:
        return self.head is not None and self.head.is_opaque

    def read(self) -> Pixels:
        return unpremultiply(self._at_density_one())

    def read_part(self, rows: slice, columns: slice) -> Pixels:
        """The picture is kept until it changes, as a program that reads a part will read more."""
        if self._kept_pixels is None:
            self._kept_pixels = self._at_density_one()
        return unpremultiply(self._kept_pixels[rows, columns].copy())

    def revise(self) -> None:
        self._kept_pixels = None
        super().revise()

    def write(self, x: int, y: int, pixels: Pixels) -> None:
        height, width = pixels.shape[:2]
        if (width, height) == (self.width, self.height):
            self.erase()
        source = PixelSheet(pixels.copy(), "a canvas")
        (self.open or self.edit()).paste(source, (x, y, width, height), HARD_BOX, SHARP)
        self.seal()

    def texels_at(self, density: tuple[float, float], largest_side: int) -> tuple[int, int]:
        """The size of its picture. A huge canvas gets less than the density asked for."""
        across, down = density if self.density is None else (self.density,) * 2
        if (
            self.density is None
            and self.head
            and (self.head.needs_whole_pixels or self._is_overgrown())
        ):
            across = down = max(math.ceil(max(density) - 0.05), 1)
        width, height, longest = self.width * across, self.height * down, largest_side
        longest = min(longest, max(_MOST_TEXELS_A_SIDE, self.width, self.height))
        area = max(_MOST_TEXELS, self.width * self.height)
        share = min(1, longest / max(width, height), math.sqrt(area / (width * height)))
        return max(round(width * share), 1), max(round(height * share), 1)

    def wants_collapse(self, density: float) -> bool:
        """Call after a bake. Where two renderers show it, the finer one has the say."""
        self.recent_densities.append(density)
        return density >= max(self.recent_densities) and self._is_overgrown()

    def collapse(self, pixels: Pixels) -> None:
        """Replace the recording by its own picture, which is premultiplied."""
        raster = Raster(
            pixels, (0, 0), (pixels.shape[1] / self.width, pixels.shape[0] / self.height)
        )
        base = RasterSheet(lambda _: raster, self.width, self.height)
        was_opaque, self.head, self.overdraw = self.is_opaque(0, 0, 0, 0), Chunk(None), 0
        self.head.is_opaque, self.head.needs_whole_pixels = was_opaque, True
        self.head.paste(base, (0, 0, self.width, self.height), RASTER, 0)
        self.head.seal()

    def _at_density_one(self) -> Pixels:
        self.seal()
        is_other = self.density not in (None, 1)
        return rasterise(
            CanvasSheet(self.width, self.height, 1, self.head) if is_other else self, 1
        )

    def _is_overgrown(self) -> bool:
        if (head := self.head) is None:
            return False
        limit = max(_LEAST_GROWTH, 4 * self.width * self.height)
        is_heavy = head.growth > limit or self.overdraw > _MOST_OVERDRAW
        return (is_heavy and head.count >= _PAINTED_CHUNKS) or head.depth >= _SOFT_DEPTH

    def _limit(self) -> None:
        if self.head is not None and (self.head.weight > _MOST_BYTES or self.depth > _MOST_DEPTH):
            pixels = rasterise(self, math.ceil(max([1, *self.recent_densities]) - 0.05))
            self.collapse(pixels)

    def _copy(self) -> Sheet:
        return CanvasSheet(self.width, self.height, self.density, self.head)

"""The glyphs of OpenType fonts: plain outlines, and colour ones made of layers or of a PNG."""

from __future__ import annotations

import io
from functools import cached_property
from typing import Any

import numpy as np
import uharfbuzz as hb
from PIL import Image

from glengine.core.outline import CLOSE, CONTROL, CUBIC, LINE, MOVE, QUAD, Outline
from glengine.images.pixels import Pixels
from glengine.text.bitmap_glyphs import PictureGlyph
from glengine.text.coverage import Box, Coverage, Grid, bordered, from_bytes
from glengine.text.glyphs import Glyph


def read_glyph(font: hb.Font, number: int, smooth: bool) -> Glyph | None:
    """None for a glyph with no ink."""
    extents, em = font.get_glyph_extents(number), font.scale[0]
    plain = hb.Font(font.face).get_glyph_extents(number)  # A fake bold gives even a space a box.
    if extents is None or plain is None or not (plain.width and plain.height):
        return None
    left, top = extents.x_bearing / em, -extents.y_bearing / em
    ink = left, top, left + extents.width / em, top - extents.height / em
    face = font.face
    if face.has_color_png and (png := font.get_glyph_color_png(number)) and png.data:
        with Image.open(io.BytesIO(png.data)) as image:
            return PictureGlyph(image.convert("RGBA").convert("RGBa"), ink)
    if face.glyph_has_color_paint(number) or face.get_glyph_color_layers(number):
        return LayeredGlyph(font, number, ink)
    return OutlineGlyph(font, number, ink, smooth)


class OutlineGlyph(Glyph):
    def __init__(self, font: hb.Font, number: int, ink: Box, smooth: bool) -> None:
        self._font, self._number, self.ink, self._oversampled = font, number, ink, smooth

    @cached_property
    def outline(self) -> Outline:
        tracer = _Tracer(self._font.scale[0])
        self._font.draw_glyph_with_pen(self._number, tracer)
        return Outline(tuple(tracer.points), bytes(tracer.tags))

    def _fill(self, grid: Grid) -> Coverage:
        drawer = _aimed(hb.RasterDraw(), self._font, grid)
        drawer.draw_glyph(self._font, self._number)
        return from_bytes(_texels(drawer, grid, 1)[..., 0])

    def _grown(self, grid: Grid, border: float) -> Coverage:
        return bordered(self.outline, border, grid)


class LayeredGlyph(Glyph):
    """A glyph of a COLR font."""

    colored = True

    def __init__(self, font: hb.Font, number: int, ink: Box) -> None:
        self._font, self._number, self.ink = font, number, ink

    def _colors(self, grid: Grid) -> Pixels:
        painter = _aimed(hb.RasterPaint(), self._font, grid)
        painter.paint_glyph(self._font, self._number)
        return np.ascontiguousarray(_texels(painter, grid, 4)[..., [2, 1, 0, 3]])

    def _fill(self, grid: Grid) -> Coverage:
        return from_bytes(self._colors(grid)[..., 3])


def _aimed(rasteriser: Any, font: hb.Font, grid: Grid) -> Any:
    em = font.scale[0]
    rasteriser.transform = grid.across / em, 0, 0, grid.down / em, 0, 0
    rasteriser.extents = hb.RasterExtents(
        grid.left, -grid.top - grid.height, grid.width, grid.height
    )
    return rasteriser


def _texels(rasteriser: Any, grid: Grid, channels: int) -> Pixels:
    rows = np.frombuffer(rasteriser.render().buffer, np.uint8).reshape(grid.height, -1)
    return rows[::-1, : grid.width * channels].reshape(grid.height, grid.width, channels)


class _Tracer:
    """A pen for HarfBuzz, which chose the names of its methods."""

    def __init__(self, em: float) -> None:
        self.points: list[complex] = []
        self.tags: list[int] = []
        self._em, self._start = em, 0j

    def _add(self, points: tuple[tuple[float, float], ...], *tags: int) -> None:
        self.points += [complex(x, -y) / self._em for x, y in points]
        self.tags += tags

    def moveTo(self, *points: tuple[float, float]) -> None:
        self._add(points, MOVE)
        self._start = self.points[-1]

    def lineTo(self, *points: tuple[float, float]) -> None:
        self._add(points, LINE)

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        self._add(points, CONTROL, QUAD)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add(points, CONTROL, CONTROL, CUBIC)

    def closePath(self) -> None:
        self.points.append(self._start)
        self.tags.append(CLOSE)

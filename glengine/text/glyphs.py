"""A glyph, and its pixels at any size: plain, with a border, or blurred."""

import math
from abc import ABC, abstractmethod

from glengine.core import checks
from glengine.core.outline import Outline
from glengine.images.pixels import Pixels
from glengine.images.raster import Raster
from glengine.text.coverage import Box, Coverage, Grid, blurred, coarser, grid_about, grow, white

MAX_EM = 1024
"""The most texels to an em. Larger text is magnified."""
_OVERSAMPLE_BELOW = 72  # Texels to an em.
_MAX_SIDE = 2040  # Texels, for a glyph that is several ems wide.
_MAX_REACH = 128  # Texels of border and blur.
_SIGMAS = 3
_FINE_SIDE = 256  # A picture is grown on a finer grid, of about this many texels a side.


class Glyph(ABC):
    """One shape of one face. Geometry is in ems about the pen, with y down."""

    ink: Box
    colored = False
    """Whether it has colours of its own, which the text's colour should leave alone."""
    _oversampled = False

    @property
    def outline(self) -> Outline | None:
        """Its contours, to be filled by the nonzero rule. None for a picture."""
        return None

    def raster(
        self,
        size: float,
        density: float,
        border: float = 0.0,
        blur: float = 0.0,
        hollow: bool = False,
    ) -> Raster:
        """Draw it for a font `size` units high, at about `density` texels to a unit.

        `border` grows it all round by that many units, and `hollow` leaves only what was added.
        `blur` is a Gaussian's sigma in units. Each gives a white silhouette.
        Nothing is cached here.
        """
        size, density = checks.positive("size", size), checks.positive("density", density)
        border = checks.number("border", border, 0) / size
        blur = checks.number("blur", blur, 0) / size
        plain = not (border or blur or hollow)
        if plain and (stored := self._stored(size)) is not None:
            return stored
        reach = border + _SIGMAS * blur
        left, top, right, bottom = self.ink
        side = max(right - left, bottom - top) + 2 * reach
        scale = min(size * density, MAX_EM, _MAX_SIDE / side)
        if reach * scale > _MAX_REACH:
            scale = _MAX_REACH / reach
        thirds = self._oversampled and size * density < _OVERSAMPLE_BELOW and not blur
        grid = grid_about(self.ink, reach, scale * 3 if thirds else scale, scale, int(thirds))
        if plain and self.colored:
            pixels = self._colors(grid)
        else:
            coverage = self._grown(grid, border) if border else self._fill(grid)
            if hollow:
                coverage = (coverage - self._fill(grid)).clip(min=0)
            if blur:
                coverage = blurred(coverage, blur * scale)
            if thirds:  # Each texel becomes the coverage of a whole pixel that is centred on it.
                coverage[:, 1:-1] = (coverage[:, :-2] + coverage[:, 1:-1] + coverage[:, 2:]) / 3
            pixels = white(coverage)
        pixels[0] = pixels[-1] = pixels[:, 0] = pixels[:, -1] = 0
        across, down = grid.across / size, grid.down / size
        return Raster(pixels, (grid.left / across, grid.top / down), (across, down))

    def _stored(self, size: float) -> Raster | None:
        """Its own pixels, where they serve at every density."""
        return None

    @abstractmethod
    def _fill(self, grid: Grid) -> Coverage: ...

    def _colors(self, grid: Grid) -> Pixels:
        return white(self._fill(grid))

    def _grown(self, grid: Grid, border: float) -> Coverage:
        factor = min(math.ceil(_FINE_SIDE / max(grid.width, grid.height)), 4)
        fine = grid.finer(factor)
        return coarser(grow(self._fill(fine), border * fine.across, border * fine.down), factor)

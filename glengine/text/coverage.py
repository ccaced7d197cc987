"""How much of each texel a shape covers, and the filters that work on that."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.core.outline import CONTROL, CUBIC, MOVE, QUAD, Outline
from glengine.images.pixels import Pixels

Coverage: TypeAlias = NDArray[np.float32]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_SCANLINES = 16  # To a row of texels.


class Grid(NamedTuple):
    """A block of texels. The pen stands on the corner of texel (0, 0)."""

    left: int
    top: int
    width: int
    height: int
    across: float
    down: float
    """Texels to an em."""

    def finer(self, factor: int) -> "Grid":
        return Grid._make(value * factor for value in self)


def grid_about(ink: Box, reach: float, across: float, down: float, spare_columns: int) -> Grid:
    """Room for `ink` and `reach` ems all round it, with a texel of padding."""
    left = math.floor((ink[0] - reach) * across) - 1 - spare_columns
    right = math.ceil((ink[2] + reach) * across) + 1 + spare_columns
    top, bottom = math.floor((ink[1] - reach) * down) - 1, math.ceil((ink[3] + reach) * down) + 1
    return Grid(left, top, right - left, bottom - top, across, down)


def fill(shapes: Sequence[Outline], grid: Grid) -> Coverage:
    """The union of `shapes`, which are in ems and lie within the grid, each by the nonzero rule."""
    found = [_crossings(shape, grid) for shape in shapes]
    lines, xs, turns = (np.concatenate(column) for column in zip(*found, strict=True))
    owners = np.repeat(np.arange(len(found)), [len(crossings[0]) for crossings in found])
    order = np.lexsort((xs, lines))
    lines, xs, turns, owners = lines[order], xs[order], turns[order], owners[order]
    # Closed contours bring each winding back to 0 by the end of every scanline.
    inside = np.any([np.cumsum(turns * (owners == each)) for each in range(len(found))], axis=0)
    steps = np.diff(inside.astype(int), prepend=0)
    columns, parts = np.divmod(xs.clip(0, grid.width - 1), 1)
    cells = (lines // _SCANLINES * (grid.width + 1) + columns).astype(int)
    count = grid.height * (grid.width + 1)
    changes = np.bincount(cells, steps * (1 - parts), count)
    changes = changes + np.bincount(cells + 1, steps * parts, count)
    sums = changes.reshape(grid.height, -1).cumsum(axis=1)[:, :-1]
    return (sums / _SCANLINES).astype(np.float32)


def _crossings(shape: Outline, grid: Grid) -> tuple[NDArray[np.float64], ...]:
    """The scanline, x and direction of each place where the shape's edge meets a scanline."""
    edges = _edges(shape, grid.down)
    xs = edges.real * grid.across - grid.left
    ys = (edges.imag * grid.down - grid.top) * _SCANLINES - 0.5
    bounds = np.ceil(ys).clip(0, grid.height * _SCANLINES).astype(int)
    counts = abs(bounds[:, 1] - bounds[:, 0])
    edge = np.repeat(np.arange(len(edges)), counts)
    lines = np.arange(len(edge)) + (bounds.min(axis=1) - counts.cumsum() + counts)[edge]
    (x0, x1), (y0, y1) = xs[edge].T, ys[edge].T
    return lines, x0 + (lines - y0) / (y1 - y0) * (x1 - x0), np.sign(y1 - y0)


def _edges(shape: Outline, scale: float) -> NDArray[np.complex128]:
    """The ends of straight edges that stay within a thirtieth of a texel of the shape."""
    contours: list[list[complex]] = []
    for index, (point, tag) in enumerate(zip(*shape, strict=True)):
        if tag == MOVE:
            contours.append([])
        elif tag in (QUAD, CUBIC):
            start, one, two = contours[-1][-1], shape.points[index - 2], shape.points[index - 1]
            if tag == QUAD:
                one, two = (start + 2 * two) / 3, (point + 2 * two) / 3
            bend = max(abs(start - 2 * one + two), abs(one - 2 * two + point))
            pieces = math.ceil(math.sqrt(bend * scale * 0.75 * 30))
            for piece in range(1, pieces):
                t, s = piece / pieces, 1 - piece / pieces
                contours[-1].append(s**3 * start + 3 * s * t * (s * one + t * two) + t**3 * point)
        if tag != CONTROL:
            contours[-1].append(point)
    pairs = [pair for ring in contours for pair in zip(ring, ring[1:] + ring[:1], strict=True)]
    return np.array(pairs, complex).reshape(-1, 2)


def grow(coverage: Coverage, across: float, down: float) -> Coverage:
    """Each texel takes the most that lies within an ellipse of these radii about it."""
    grown, widened, width = coverage.copy(), coverage.copy(), 0
    height = len(coverage)
    for rise in range(min(round(down), height - 1), -1, -1):
        wanted = round(across * math.sqrt(1 - min(max(rise - 0.25, 0) / down, 1) ** 2))
        for _ in range(width, wanted):
            widened[:, 1:] = np.maximum(widened[:, 1:], widened[:, :-1])
            widened[:, :-1] = np.maximum(widened[:, :-1], widened[:, 1:])
        width = wanted
        np.maximum(grown[rise:], widened[: height - rise], out=grown[rise:])
        np.maximum(grown[: height - rise], widened[rise:], out=grown[: height - rise])
    return grown


def coarser(coverage: Coverage, factor: int) -> Coverage:
    height, width = coverage.shape
    blocks = coverage.reshape(height // factor, factor, width // factor, factor)
    return np.asarray(blocks.mean(axis=(1, 3)), np.float32)


def blurred(coverage: Coverage, sigma: float) -> Coverage:
    """A Gaussian blur. `sigma` is in texels."""

    def weights(count: int) -> Coverage:
        places = np.arange(count)
        bell = np.exp(-0.5 * np.minimum(places / sigma, 8) ** 2).astype(np.float32)
        return np.asarray(bell[abs(places[:, None] - places)] / (2 * bell.sum() - 1))

    return weights(coverage.shape[0]) @ coverage @ weights(coverage.shape[1])


def white(coverage: Coverage) -> Pixels:
    levels = (coverage.clip(0, 1) * 255 + 0.5).astype(np.uint8)
    return np.repeat(levels[..., None], 4, axis=2)

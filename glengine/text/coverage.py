"""How much of each texel a shape covers, and the filters that work on that."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.core.outline import CONTROL, CUBIC, MOVE, QUAD, Outline
from glengine.core.ragged import count_off
from glengine.images.pixels import Pixels

Coverage: TypeAlias = NDArray[np.float32]
Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""
_Ring: TypeAlias = NDArray[np.complex128]

_SCANLINES = 16  # To a row of texels.
_TOLERANCE = 1 / 30  # Texels between a curve and the straight edges that stand for it.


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


def bordered(shape: Outline, border: float, grid: Grid) -> Coverage:
    """The shape, and all that lies within `border` of its contours."""
    tolerance = _TOLERANCE / grid.down
    rings = _flattened(shape, tolerance)
    band = [_offset(side, border, tolerance) for ring in rings for side in (ring, ring[::-1])]
    crossings = _crossings(band, grid)
    lines, xs, turns = np.hstack([crossings, _crossings(rings, grid)])
    of_band = np.arange(len(lines)) < len(crossings[0])
    order = np.argsort(lines * grid.width + xs)
    lines, xs, turns, of_band = lines[order], xs[order], turns[order], of_band[order]
    # Closed contours bring each winding back to 0 by the end of every scanline.
    inside = (np.cumsum(turns * of_band) != 0) | (np.cumsum(turns * ~of_band) != 0)
    steps = np.diff(inside.astype(int), prepend=0)
    columns = xs.astype(int)
    cells, parts = lines.astype(int) // _SCANLINES * (grid.width + 1) + columns, xs - columns
    count = grid.height * (grid.width + 1)
    changes = np.bincount(np.r_[cells, cells + 1], np.r_[steps * (1 - parts), steps * parts], count)
    sums = changes.reshape(grid.height, -1).cumsum(axis=1)[:, :-1]
    return np.asarray(sums / _SCANLINES, np.float32)


def _offset(ring: _Ring, distance: float, tolerance: float) -> _Ring:
    """One side of a stroke. It rounds an outer corner, and passes through an inner one."""
    leaving = np.roll(ring, -1) - ring
    arriving = np.roll(leaving, 1)
    turns = np.angle(leaving / arriving)
    turns[turns > math.pi - 1e-9] = -math.pi  # A hairpin is an outer corner on both sides.
    inner = turns > 0
    pieces = np.where(inner, 2, 1 + abs(turns) * math.sqrt(distance / tolerance / 8)).astype(int)
    corners, steps = count_off(pieces + 1)
    normals = (1j * distance * arriving / abs(arriving))[corners]
    normals *= np.exp(1j * (turns / pieces)[corners] * steps)
    normals[inner[corners] & (steps == 1)] = 0
    return np.asarray(ring[corners] + normals)


def _crossings(rings: list[_Ring], grid: Grid) -> NDArray[np.float64]:
    """Three rows: the scanline, x and direction of each place where an edge meets a scanline."""
    edges = np.hstack([np.empty((2, 0)), *((ring, np.roll(ring, -1)) for ring in rings)])
    xs = (edges.real * grid.across - grid.left).clip(0, grid.width - 1)
    ys = ((edges.imag * grid.down - grid.top) * _SCANLINES - 0.5).clip(0, grid.height * _SCANLINES)
    firsts, ends = np.ceil(np.sort(ys, axis=0)).astype(int)
    owners, steps = count_off(ends - firsts)
    lines, (x0, x1), (y0, y1) = firsts[owners] + steps, xs[:, owners], ys[:, owners]
    return np.array([lines, x0 + (lines - y0) / (y1 - y0) * (x1 - x0), np.sign(y1 - y0)])


def _flattened(shape: Outline, tolerance: float) -> list[_Ring]:
    """The contours as polygons, with no two neighbouring corners alike."""
    contours: list[list[complex]] = []
    for index, (point, tag) in enumerate(zip(*shape, strict=True)):
        if tag == MOVE:
            contours.append([])
        elif tag in (QUAD, CUBIC):
            start, one, two = contours[-1][-1], shape.points[index - 2], shape.points[index - 1]
            if tag == QUAD:
                one, two = (start + 2 * two) / 3, (point + 2 * two) / 3
            bend = max(abs(start - 2 * one + two), abs(one - 2 * two + point))
            pieces = math.ceil(math.sqrt(0.75 * bend / tolerance))
            for piece in range(1, pieces):
                t, s = piece / pieces, 1 - piece / pieces
                contours[-1].append(s**3 * start + 3 * s * t * (s * one + t * two) + t**3 * point)
        if tag != CONTROL:
            contours[-1].append(point)
    rings = (ring[ring != np.roll(ring, 1)] for ring in map(np.array, contours))
    return [ring for ring in rings if len(ring)]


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


def from_bytes(levels: Pixels) -> Coverage:
    return np.asarray(levels / np.float32(255), np.float32)


def white(coverage: Coverage) -> Pixels:
    levels = (coverage.clip(0, 1) * 255 + 0.5).astype(np.uint8)
    return np.repeat(levels[..., None], 4, axis=2)

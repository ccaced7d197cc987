"""Sorts the edges of paths into tiles, so that a pixel looks only at those near it.

A tile that edges pass through lists them, with the winding that the others give it: that of those
which cross its top line further left. The shader adds up exact areas from there. Between such
tiles the winding is constant, and a run that is inside becomes one plain quad.
"""

import operator
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.curves import Edges
from glengine.canvas.polygons import polygons_of
from glengine.canvas.recording import Shape
from glengine.core.affine import Affine
from glengine.core.errors import Error
from glengine.core.ragged import count_off, firsts_before

TILE_WIDTH, TILE_HEIGHT = 16, 8
MAX_CROSSINGS = 16_000_000  # A float32 can count this far.
_BLOCK_BYTES = 1 << 17  # Of paths. The arrays for many more at once would outgrow the CPU's cache.
_FAR = 1 << 15  # Pixels. Past this float32 would misplace the part of an edge that shows.


class Tiles(NamedTuple):
    quads: NDArray[np.float32]
    """Columns of four sides, the shape (ascending), the first edge, their number, the winding."""
    edges: NDArray[np.float32]
    """x and y of each start and end."""


def tile_shapes(
    shapes: Sequence[Shape], spaces: Affine, limits: NDArray[Any], even_odd: NDArray[np.bool_]
) -> Tiles:
    """For each shape, `spaces` has its way to pixels, and `limits` the box of them that matters."""
    sizes = np.fromiter(map(len, map(operator.itemgetter(0), shapes)), np.intp).cumsum()
    if (count := round(sizes[-1] / _BLOCK_BYTES)) < 2:
        return _sort(polygons_of(shapes, spaces), limits, even_odd)
    cuts = sizes.searchsorted(np.arange(1, count) * (sizes[-1] // count)).tolist()
    blocks, listed = [], 0
    for first, end in pairwise(sorted({0, *cuts, len(shapes)})):
        polygons = polygons_of(shapes[first:end], spaces.take(np.arange(first, end)))
        blocks.append(tiles := _sort(polygons, limits[:, first:end], even_odd[first:end]))
        tiles.quads[4] += first
        tiles.quads[5] += listed
        _check_crossings(listed := listed + len(tiles.edges))
    quads, edges = zip(*blocks, strict=True)
    return Tiles(np.concatenate(quads, axis=1), np.concatenate(edges))


def _sort(edges: Edges, limits: NDArray[Any], even_odd: NDArray[np.bool_]) -> Tiles:
    lefts, tops, rights, bottoms = limits
    wide, high = int(rights.max() // TILE_WIDTH) + 3, int(bottoms.max() // TILE_HEIGHT) + 1
    if max(abs(each.view(float)).max(initial=0) for each in edges[:2]) > _FAR:
        edges = _pulled_in(edges)
    pairs = np.empty((len(edges.owners), 2), np.complex64)
    pairs[:, 0], pairs[:, 1] = edges.starts, edges.ends
    lines = pairs.view(np.float32)
    x0, y0, x1, y1 = (lines[:, at] / (TILE_WIDTH, TILE_HEIGHT)[at % 2] for at in range(4))

    # Cut the edges into pieces, one for each row of tiles.
    upper, lower = np.minimum(y0, y1), np.maximum(y0, y1)
    first_row = np.maximum(np.floor(upper), 0)
    counts = np.maximum(np.minimum(np.floor(lower), high - 1) - first_row + 1, 0)
    edge, nth = _count_off_some(counts.astype(np.intp))
    rows = first_row[edge] + nth.astype(np.float32)
    x0, y0, x1, y1 = x0[edge], y0[edge] - rows, x1[edge], y1[edge] - rows
    crossings = (y0 < 0).view(np.int8) - (y1 < 0).view(np.int8)
    slope = (x1 - x0) / (y1 - y0 + np.float32(1e-30))
    x0 += (y0.clip(0, 1) - y0) * slope
    x1 += (y1.clip(0, 1) - y1) * slope

    # List each piece in its tiles. All that is off one side counts as one more column there.
    first_column, last_column = (
        np.floor(xs.clip(-1, wide - 2)).astype(np.intp) + 1
        for xs in (np.minimum(x0, x1), np.maximum(x0, x1))
    )
    # One sort of plain integers orders them: the tile, then the edge, then its crossing plus 1.
    edge_bits = len(lines).bit_length()
    shift = edge_bits + 2
    keys = ((edges.owners[edge] * high + rows.astype(np.intp)) * wide + last_column) << shift
    keys += (edge << 2) + 1
    broad = (last_column != first_column).nonzero()[0]
    piece, nth = _count_off_some(last_column[broad] - first_column[broad])
    keys = np.concatenate([keys + crossings, keys[broad][piece] - ((nth + 1) << shift)])
    keys.sort()
    places = keys >> shift
    is_last = np.ones(len(keys), np.bool_)
    is_last[:-1] = places[1:] != places[:-1]
    lasts = is_last.nonzero()[0]
    listed = lines.take((keys >> 2) & ((1 << edge_bits) - 1), axis=0)

    # The crossings of every row of tiles sum to 0, so one running total serves them all.
    windings = (keys & 3).cumsum()[lasts] - (lasts + 1)
    places = places[lasts]
    bands = places // wide
    owners = bands // high
    left, top = (places - bands * wide - 1) * TILE_WIDTH, (bands - owners * high) * TILE_HEIGHT
    firsts = firsts_before(lasts)
    counts = lasts + 1 - firsts
    # A tile is narrowed to its edges, and the runs beside it take the rest.
    tile, (x0, x1) = np.arange(len(lasts)).repeat(counts), listed[:, ::2].T
    lowest, highest = x0[firsts], x0[firsts]
    np.minimum.at(lowest, tile, np.minimum(x0, x1))  # Several times quicker than reduceat.
    np.maximum.at(highest, tile, np.maximum(x0, x1))
    right = np.minimum(left + TILE_WIDTH, np.floor(highest) + 1)
    left = np.maximum(left, np.floor(lowest))
    quads = np.zeros((8, len(lasts), 2), np.float32)  # Each tile, and the run after it.
    tiles, runs = quads[..., 0], quads[..., 1]
    tiles[0], tiles[2], runs[0], runs[2, :-1] = left, right, right, left[1:]
    tiles[1] = runs[1] = top
    tiles[3] = runs[3] = top + TILE_HEIGHT
    tiles[4] = runs[4] = owners
    tiles[5], tiles[7, 1:], runs[7] = firsts, windings[:-1], 1
    tiles[6] = counts
    shown = np.empty((len(lasts), 2), np.bool_)
    in_rows = (tiles[3] > tops[owners]) & (top < bottoms[owners])
    shown[:, 0] = in_rows & (right > lefts[owners]) & (left < rights[owners])
    inside = np.where(even_odd[owners], windings & 1, windings) != 0
    shown[:, 1] = in_rows & inside & (runs[2] > right)
    return Tiles(quads.reshape(8, -1).take(shown.ravel().nonzero()[0], axis=1), listed)


def _count_off_some(counts: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    _check_crossings(counts.sum())
    return count_off(counts)


def _check_crossings(count: int) -> None:
    if count > MAX_CROSSINGS:
        raise Error(
            f"a path on a canvas is over {MAX_CROSSINGS * TILE_HEIGHT:,} pixels long; clear the "
            "canvas, and draw the path in several parts"
        )


def _pulled_in(edges: Edges) -> Edges:
    """Bend the edges that go too far along the sides of a box. No winding inside it changes."""
    firsts, lasts = (each.view(float).reshape(-1, 1, 2) for each in edges[:2])
    passes = ((firsts > _FAR) != (lasts > _FAR)) | ((firsts < -_FAR) != (lasts < -_FAR))
    bends = passes[:, 0, 0] | passes[:, 0, 1]
    first, last, owners = firsts[bends], lasts[bends], edges.owners
    along = last - first
    cuts = (np.array([[-_FAR], [_FAR]]) - first) / np.where(abs(along) > 1e-9, along, 1)
    shares = np.sort(cuts.reshape(-1, 4).clip(0, 1))[..., None]
    corners = np.hstack([first, first + along * shares, last])
    starts, ends = (
        np.concatenate([whole[~bends].ravel(), cut.ravel()]).clip(-_FAR, _FAR).view(complex)
        for whole, cut in ((firsts, corners[:, :-1]), (lasts, corners[:, 1:]))
    )
    return Edges(starts, ends, np.concatenate([owners[~bends], owners[bends].repeat(5)]))

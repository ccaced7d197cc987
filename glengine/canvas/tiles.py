"""Sorts the edges of paths into square tiles, so that a pixel looks only at those near it.

A tile that edges pass through lists them, with the winding that those wholly to its left give each
of its rows. The shader adds up exact areas from there. Between such tiles the winding is constant,
and a run that is inside becomes one plain quad.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.flatten import Edges, count_off
from glengine.core.errors import Error

TILE = 16
MAX_CROSSINGS = 8_000_000


class Tiles(NamedTuple):
    owners: NDArray[np.intp]
    """The shape of each quad, in ascending order."""
    quads: NDArray[Any]
    """Four edges, a spare, the first edge, their number (0 in a solid run) and the winding row."""
    edges: NDArray[Any]
    """x and y of each start and end, from the corner of the tile that lists it."""
    windings: NDArray[Any]


def sort_into_tiles(edges: Edges, limits: NDArray[Any], even_odd: NDArray[np.bool_]) -> Tiles:
    """`limits` has the left, top, right and bottom pixels that matter for each shape."""
    starts, ends, owners = edges.starts / TILE, edges.ends / TILE, edges.owners
    lefts, tops = np.floor(limits[:, :2] / TILE).T
    rights, bottoms = np.ceil(limits[:, 2:] / TILE).T

    # Cut the edges into pieces, one for each row of tiles.
    y0, y1 = starts.imag, ends.imag
    first_row = np.maximum(np.floor(np.minimum(y0, y1)), tops[owners])
    last_row = np.minimum(np.floor(np.maximum(y0, y1)), bottoms[owners] - 1)
    edge, nth = _count_off_some((last_row - first_row + 1).clip(min=0).astype(np.intp))
    rows, owners = first_row[edge] + nth, owners[edge]
    pieces = np.empty((len(edge), 2), complex)
    pieces[:, 0], pieces[:, 1] = starts[edge], ends[edge]
    xs, ys = pieces.real, pieces.imag
    ys -= rows[:, None]
    rise, cut = ys[:, 1] - ys[:, 0], ys.clip(0, 1)
    slope = (xs[:, 1] - xs[:, 0]) / np.where(abs(rise) > 1e-200, rise, np.inf)
    xs += (cut - ys) * slope[:, None]
    ys[:] = cut

    # List each piece in its tiles. All that is off one side counts as one more column there.
    columns = np.floor(xs).clip(lefts[owners, None] - 1, rights[owners, None]).astype(np.intp) + 1
    first_column, last_column = np.minimum(*columns.T), np.maximum(*columns.T)
    counts = last_column - first_column + 1
    piece, nth = _count_off_some(counts)
    wide, high = int(rights.max()) + 2, int(bottoms.max()) + 1
    keys = ((owners * high + rows.astype(np.intp)) * wide + first_column)[piece] + nth
    order = keys.argsort()
    keys, piece, nth = keys[order], piece[order], nth[order]
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    firsts, tile = is_first.nonzero()[0], is_first.cumsum() - 1
    lines, tile_columns = np.divmod(keys[firsts], wide)
    tile_owners, tile_rows = np.divmod(lines, high)
    tile_columns -= 1
    listed = (pieces[piece] - tile_columns[tile, None]) * TILE

    # A piece counts for the tiles after its last. Every line of tiles sums to 0, so one running
    # total serves them all.
    leaves = (nth == counts[piece] - 1).nonzero()[0]
    after = _rows_crossed(listed.imag[leaves], tile[leaves], len(firsts)).cumsum(axis=0)
    windings = np.zeros_like(after)
    windings[1:] = after[:-1]

    quads = np.zeros((len(firsts), 2, 8))  # Each tile, and the run after it.
    shown = np.zeros((len(firsts), 2), np.bool_)
    quads[:, 0, 0] = tile_columns * TILE
    quads[:, 0, 2] = quads[:, 1, 0] = quads[:, 0, 0] + TILE
    quads[:-1, 1, 2] = quads[1:, 0, 0]
    quads[:, :, 1] = tile_rows[:, None] * TILE
    quads[:, :, 3] = quads[:, :, 1] + TILE
    quads[:, 0, 5], quads[:, 0, 6] = firsts, np.bincount(tile)
    quads[:, 0, 7] = np.arange(len(firsts))
    shown[:, 0] = (tile_columns >= lefts[tile_owners]) & (tile_columns < rights[tile_owners])
    turns = np.rint(after[:, 0]).astype(np.intp)
    inside = np.where(even_odd[tile_owners], turns & 1, turns) != 0
    shown[:, 1] = inside & (quads[:, 1, 2] > quads[:, 1, 0])
    kept = shown.ravel().nonzero()[0]
    return Tiles(tile_owners[kept >> 1], quads.reshape(-1, 8)[kept], listed.view(float), windings)


def _count_off_some(counts: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    if counts.sum() > MAX_CROSSINGS:
        raise Error(
            f"a path on a canvas is over {MAX_CROSSINGS * TILE:,} pixels long; clear the canvas, "
            "and draw the path in several parts"
        )
    return count_off(counts)


def _rows_crossed(ys: NDArray[Any], tiles: NDArray[np.intp], count: int) -> NDArray[Any]:
    """For each tile, how far down its pieces go in each row of pixels, less how far up."""
    whole = ys.astype(np.intp)
    part, signs = ys - whole, np.array([1.0, -1.0])
    cells, size = (whole + (tiles * (TILE + 2))[:, None]).ravel(), count * (TILE + 2)
    steps = np.bincount(cells, ((1 - part) * signs).ravel(), size)
    steps += np.bincount(cells + 1, (part * signs).ravel(), size)
    return steps.reshape(count, TILE + 2)[:, :TILE].cumsum(axis=1)

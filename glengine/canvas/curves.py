"""Reads recorded paths into arrays, and cuts their curves into straight edges, all together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.path import POINT, as_rows
from glengine.core.affine import Affine, as_points
from glengine.core.outline import ARC, CLOSE, CONTROL, CUBIC, MOVE, QUAD
from glengine.core.ragged import count_off

Points: TypeAlias = NDArray[np.complex128]
Indices: TypeAlias = NDArray[np.intp]

SAG = 0.12  # Pixels between a curve and its chords. They then move to lie on both sides of it.
_MOST_STEPS = 1024  # For a curve, or a radian of an arc.
_SURE_STEPS, _SHARED_STEPS = 16, 1 << 19  # Each curve may have the first, and all share the rest.


class Edges(NamedTuple):
    """The sides of closed polygons, in any order."""

    starts: Points
    ends: Points
    owners: Indices


class Pieces(NamedTuple):
    """The lines, curves and arcs of paths, in order.

    A MOVE is the line that would close its subpath. An arc's `one` is its centre, and its `two` is
    where it would be after a quarter turn. The others are cubics, with those as control points.
    """

    first: Points
    one: Points
    two: Points
    last: Points
    tags: NDArray[np.float64]
    owners: Indices

    def take(self, chosen: Indices) -> Pieces:
        return Pieces._make([part[chosen] for part in self])

    def tangents(self) -> tuple[Points, Points]:
        """The way that each starts and ends, or 0 where that is the way of its chord."""
        first, one, two, last, tags, _ = self
        heads, tails = one - first, last - two
        if len(arcs := (tags > ARC).nonzero()[0]):
            across, down, sweep = -heads[arcs], (two - one)[arcs], tags[arcs] - ARC
            heads[arcs], tails[arcs] = down, down * np.cos(sweep) - across * np.sin(sweep)
        return heads, tails


def read_pieces(paths: Sequence[bytes], matrices: Affine) -> Pieces:
    """No path may be empty. `matrices` has one for each."""
    rows = as_rows(b"".join(paths))
    counts = np.fromiter(map(len, paths), np.intp, len(paths)) // POINT.size
    owners, tags = np.arange(len(paths)).repeat(counts), rows[:, 2].copy()
    points = matrices.take(owners).apply(as_points(rows[:, :2]))
    tags[counts.cumsum() - counts] = MOVE  # A path may open with a line.
    is_move = tags == MOVE
    moves, closes = is_move.nonzero()[0], (tags == CLOSE).nonzero()[0]
    points[closes] = points[moves[moves.searchsorted(closes) - 1]]
    befores = np.arange(-1, len(tags) - 1)
    befores[moves[:-1]], befores[moves[-1]] = moves[1:] - 1, len(tags) - 1
    is_end = tags != CONTROL
    if is_end.all():
        first = points[befores]
        return Pieces(first, first, points, points, tags, owners)

    ends = is_end.nonzero()[0]
    tags, befores = tags[ends], befores[ends]
    quad, cubic = tags == QUAD, tags >= CUBIC
    curved = quad | cubic
    befores -= quad + 2 * cubic
    first, last = points[befores], points[ends]
    one, two = points[befores + curved], points[ends - curved]
    if quad.any():
        one, two = one + (first - one) * (quad / 3), two + (last - two) * (quad / 3)
    return Pieces(first, one, two, last, tags, owners[ends])


def step_counts(wanted: NDArray[np.float64]) -> Indices:
    """Thousands of huge curves get fewer than they want, or they would take gigabytes."""
    if wanted.sum() > _SHARED_STEPS:
        extra = np.maximum(wanted - _SURE_STEPS, 0)
        wanted = wanted - extra * (1 - _SHARED_STEPS / max(extra.sum(), _SHARED_STEPS))
    return wanted.astype(np.intp) + 1


def cut_into_chords(pieces: Pieces, reach: Any = 0.0) -> tuple[Points, Points, Indices]:
    """Their starts and ends, and how many each piece has. A pen of that `reach` needs more."""
    first, one, two, last, tags, _ = pieces
    curved = tags >= QUAD
    if not curved.any():
        return first, last, np.ones(len(tags), np.intp)
    # Measured back from the last point.
    linear, square = 3 * (two - last), 3 * (one - 2 * two + last)
    cube = first - last - linear - square
    bend = np.maximum(abs(square), abs(square + 3 * cube)) + 3 * reach
    wanted = np.minimum(np.sqrt(bend * (0.25 / SAG)), _MOST_STEPS) * curved
    if len(arcs := (tags >= ARC).nonzero()[0]):
        centre, sweep = one[arcs], tags[arcs] - ARC
        across, down = first[arcs] - centre, two[arcs] - centre
        radius = (np.maximum(abs(first - one), abs(two - one)) + reach)[arcs]
        wanted[arcs] = sweep * np.sqrt(radius / (8 * SAG)).clip(2, _MOST_STEPS)
    counts = step_counts(wanted)
    piece, nth = count_off(counts)
    step = 1 / counts
    back = 1 - (nth + 1) * step[piece]
    # Chords cut inside a curve. Moving out by a twelfth of its second difference keeps its area.
    linear, constant = linear - cube * (step * step / 2), last - square * (step * step / 6)
    ends = ((cube[piece] * back + square[piece]) * back + linear[piece]) * back + constant[piece]
    afters = counts.cumsum()
    if len(arcs):
        arc, nth = count_off(counts[arcs])
        turn = sweep * step[arcs]
        angles, wider = (nth + 1) * turn[arc], 1 + turn * turn / 12
        offsets = (across * wider)[arc] * np.cos(angles) + (down * wider)[arc] * np.sin(angles)
        ends[(afters - counts)[arcs][arc] + nth] = centre[arc] + offsets
    ends[afters - 1] = last
    starts = np.empty_like(ends)
    starts[1:] = ends[:-1]
    starts[afters - counts] = first
    return starts, ends, counts

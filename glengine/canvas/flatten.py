"""Turns shapes into straight edges, all of them together."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.recording import EVENODD, Shape
from glengine.core.affine import Affine
from glengine.core.outline import CONTROL, CUBIC, MOVE, QUAD

_TOLERANCE = 0.05  # Pixels.
_MOST_STEPS = 1024
_ON_EDGE = 1e-6


class Edges(NamedTuple):
    """Closed polygons. Each array has an entry for each edge."""

    starts: NDArray[np.complex128]
    ends: NDArray[np.complex128]
    owners: NDArray[np.intp]


def count_off(counts: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For `counts[i]` items of each i in turn: their i, and their number from 0 within it."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def flatten(shapes: Sequence[Shape], spaces: Affine) -> Edges:
    """`spaces` has, for each shape, the transform from canvas units to pixels."""
    outlines, matrices, _ = zip(*shapes, strict=True)
    tags = np.frombuffer(b"".join([outline.tags for outline in outlines]), np.uint8)
    points = np.fromiter(
        chain.from_iterable([each.points for each in outlines]), complex, len(tags)
    )
    owners = np.arange(len(shapes)).repeat([len(outline.tags) for outline in outlines])
    own = np.fromiter(chain.from_iterable(matrices), complex, 3 * len(shapes)).reshape(-1, 3)
    points = spaces.after(Affine(*own.T)).take(owners).apply(points)

    # Every piece is taken as a cubic. For a line or a move, all four points are its end.
    last = (tags != CONTROL).nonzero()[0]
    kinds = tags[last]
    quad, cubic = kinds == QUAD, kinds == CUBIC
    first, end = points[last - 2 * quad - 3 * cubic], points[last]
    one, two = points[last - quad - 2 * cubic], points[last - (quad | cubic)]
    if quad.any():
        one, two = one + (first - one) * (quad / 3), two + (end - two) * (quad / 3)
    bend = np.maximum(abs(first - 2 * one + two), abs(one - 2 * two + end))
    steps = np.sqrt(bend * (0.75 / _TOLERANCE)).clip(max=_MOST_STEPS).astype(np.intp) + 1
    piece, step = count_off(steps)
    # Measured back from the end, which is then exact.
    back = 1 - (step + 1) / steps[piece]
    linear, square = 3 * (two - end), 3 * (one - 2 * two + end)
    cube = first - end - linear - square
    starts = ((cube[piece] * back + square[piece]) * back + linear[piece]) * back + end[piece]

    firsts = (kinds == MOVE)[piece].nonzero()[0]
    ends = np.empty_like(starts)
    ends[:-1] = starts[1:]
    ends[firsts[1:] - 1], ends[-1] = starts[firsts[:-1]], starts[firsts[-1]]
    return Edges(starts, ends, owners[last][piece])


def contains(shape: Shape, point: complex) -> bool:
    """Whether `point` is inside `shape`, or on its edge."""
    if not shape.outline.tags:
        return False
    starts, ends, _ = flatten([shape], Affine(1 + 0j, 1j, -point))
    products = starts.conjugate() * ends
    lengths = abs(ends - starts)
    if ((abs(products.imag) <= _ON_EDGE * lengths) & (products.real <= 0) & (lengths > 0)).any():
        return True
    winding = round(np.angle(products).sum() / (2 * np.pi))
    return bool(winding % 2 if shape.rule == EVENODD else winding)

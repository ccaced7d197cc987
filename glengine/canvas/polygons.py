"""Turns filled and stroked shapes into polygons, all of them together."""

import functools
from collections.abc import Sequence

import numpy as np

from glengine.canvas.curves import Edges, Points, cut_into_chords, read_pieces
from glengine.canvas.matrix import stacked
from glengine.canvas.recording import Pen, Shape
from glengine.canvas.strokes import stroke
from glengine.core.affine import Affine

_ON_EDGE = 1e-6
_HIT_ZOOM = 8  # A hit test follows curves this much more closely than a picture at density 1.
_SMALL_BYTES = 4096
_NO_EDGES = Edges(np.zeros(0, complex), np.zeros(0, complex), np.zeros(0, np.intp))


def polygons_of(shapes: Sequence[Shape], spaces: Affine) -> Edges:
    """`spaces` has, for each shape, the transform from canvas units to pixels."""
    paths, matrices, pens, pen_spaces = zip(*shapes, strict=True)
    in_pixels = spaces.after(stacked(matrices))
    filled = pieces = read_pieces(paths, in_pixels)
    parts = [_NO_EDGES]
    if any(pens):
        is_stroked = np.fromiter(map(bool, pens), np.bool_, len(pens))[pieces.owners]
        filled, stroked = (pieces.take(each.nonzero()[0]) for each in (~is_stroked, is_stroked))
        if pen_spaces != matrices:
            in_pixels = spaces.after(stacked(pen_spaces))
        spare = Pen()
        parts += stroke(stroked, [pen or spare for pen in pens], in_pixels)
    starts, ends, counts = cut_into_chords(filled)
    parts.append(Edges(starts, ends, filled.owners.repeat(counts)))
    return Edges._make(map(np.concatenate, zip(*parts, strict=True)))


def contains(shape: Shape, point: complex, even_odd: bool = False) -> bool:
    """Whether `point` is inside `shape`, or on its edge."""
    points, _, pen, _ = shape
    is_small = len(points) <= _SMALL_BYTES and not (pen and pen.dashes)
    polygon_of = _small_polygon if is_small else _large_polygon
    starts, ends, (left, top, right, bottom) = polygon_of(shape)
    point *= _HIT_ZOOM
    if not (left <= point.real <= right and top <= point.imag <= bottom):
        return False
    products, lengths = (starts - point).conjugate() * (ends - point), abs(ends - starts)
    if ((abs(products.imag) <= _ON_EDGE * lengths) & (products.real <= 0) & (lengths > 0)).any():
        return True
    winding = round(np.angle(products).sum() / (2 * np.pi))
    return bool(winding % 2 if even_odd else winding)


def _hit_polygon(shape: Shape) -> tuple[Points, Points, tuple[float, ...]]:
    starts, ends, _ = polygons_of([shape], Affine(_HIT_ZOOM + 0j, _HIT_ZOOM * 1j))
    parts = starts.real, starts.imag
    lows = (float(part.min(initial=np.inf)) - _ON_EDGE for part in parts)
    highs = (float(part.max(initial=-np.inf)) + _ON_EDGE for part in parts)
    return starts, ends, (*lows, *highs)


# A pointer is tested against the same shapes in every frame.
_small_polygon = functools.lru_cache(maxsize=512)(_hit_polygon)
_large_polygon = functools.lru_cache(maxsize=4)(_hit_polygon)

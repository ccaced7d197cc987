"""Transforms as a canvas keeps them: six plain floats, which Python is quickest with."""

from collections.abc import Mapping, Sequence
from itertools import chain
from math import hypot
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from glengine.core import checks
from glengine.core.affine import Affine

Six: TypeAlias = tuple[float, float, float, float, float, float]
MatrixLike: TypeAlias = Sequence[float] | Mapping[str, float]

IDENTITY: Six = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0
FARTHEST = 1e15  # Past this a float cannot tell one pixel from the next.


class Matrix(NamedTuple):
    """A transform as a browser gives it: x' = a x + c y + e, and y' = b x + d y + f."""

    a: float = 1.0
    """What x adds to the new x."""
    b: float = 0.0
    """What x adds to the new y."""
    c: float = 0.0
    """What y adds to the new x."""
    d: float = 1.0
    """What y adds to the new y."""
    e: float = 0.0
    """The shift to the right, in canvas units."""
    f: float = 0.0
    """The shift down, in canvas units."""


def to_six(matrix: Any) -> Six:
    """Check a `MatrixLike`."""
    try:
        a, b, c, d, e, f = matrix
        if hypot(a, b, c, d, e, f) < FARTHEST:
            return float(a), float(b), float(c), float(d), float(e), float(f)
    except (TypeError, ValueError, OverflowError):
        pass
    try:
        parts = Matrix(**matrix) if isinstance(matrix, Mapping) else Matrix._make(matrix)
    except TypeError:
        raise TypeError(f"a transform is the six numbers a to f, not {matrix!r}") from None
    a, b, c, d, e, f = map(checks.number, Matrix._fields, parts)
    return bounded((a, b, c, d, e, f))


def bounded(matrix: Six) -> Six:
    if not hypot(*matrix) < FARTHEST:
        raise ValueError(f"the transform {matrix} would scale or move by more than {FARTHEST:g}")
    return matrix


def product(outer: Six, inner: Six) -> Six:
    """The transform that applies `inner` and then `outer`."""
    (a, b, c, d, e, f), (p, q, r, s, x, y) = outer, inner
    return (
        a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s,
        a * x + c * y + e, b * x + d * y + f,
    )  # fmt: skip


def as_affine(matrix: Six) -> Affine:
    a, b, c, d, e, f = matrix
    return Affine(complex(a, b), complex(c, d), complex(e, f))


def stacked(matrices: Sequence[Six]) -> Affine:
    """As an Affine of arrays."""
    parts = np.fromiter(chain.from_iterable(matrices), float, 6 * len(matrices))
    return Affine(*parts.view(complex).reshape(-1, 3).T)

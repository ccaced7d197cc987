"""2D affine transforms, for one node or a whole array of them.

A point is the complex number x + yj. A transform is three of them: where the x and y unit vectors
go, and where the origin goes. The same few lines then serve Python numbers and numpy arrays.
"""

import cmath
import math
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glengine.core.rect import Rect

Numbers: TypeAlias = Any  # One number, or a numpy array of them.

_DEGREES = 1j * math.pi / 180


class Affine(NamedTuple):
    x_axis: Numbers = 1 + 0j
    y_axis: Numbers = 1j
    origin: Numbers = 0j

    @staticmethod
    def of(position: Numbers, rotation: Numbers, scale: Numbers, skew: Numbers = None) -> "Affine":
        """Scale, skew, turn and move. Angles are degrees; skew turns one axis alone, as in Flash.

        shaders/sprite.vert does the same for each quad.
        """
        exp: Any = np.exp if isinstance(position, np.ndarray) else cmath.exp
        if skew is None:
            across = down = exp(rotation * _DEGREES)
        else:
            across = exp((rotation + skew.imag) * _DEGREES)
            down = exp((rotation + skew.real) * _DEGREES)
        return Affine(across * scale.real, down * (scale.imag * 1j), position)

    def turn(self, vector: Numbers) -> Numbers:
        """Transform a direction, which the origin does not affect."""
        return self.x_axis * vector.real + self.y_axis * vector.imag

    def apply(self, point: Numbers) -> Numbers:
        return self.turn(point) + self.origin

    def after(self, inner: "Affine") -> "Affine":
        """The transform that applies `inner` and then this one."""
        return Affine(self.turn(inner.x_axis), self.turn(inner.y_axis), self.apply(inner.origin))

    @property
    def determinant(self) -> Numbers:
        return (self.x_axis.conjugate() * self.y_axis).imag

    def unapply(self, point: Numbers) -> Numbers:
        """The point that `apply` sends to `point`. The determinant must not be 0."""
        across, down, origin = self
        gap, turned = point - origin, across.conjugate()
        x, y = (gap.conjugate() * down).imag, (turned * gap).imag
        return (x + y * 1j) / (turned * down).imag

    def inverse(self) -> "Affine":
        """The determinant must not be 0."""
        across, down, determinant = self.x_axis, self.y_axis, self.determinant
        x_axis = (down.imag - across.imag * 1j) / determinant
        y_axis = (across.real * 1j - down.real) / determinant
        return Affine(x_axis, y_axis, -x_axis * self.origin.real - y_axis * self.origin.imag)

    def take(self, indices: NDArray[np.integer[Any]]) -> "Affine":
        """Pick from an array of transforms."""
        return Affine(self.x_axis[indices], self.y_axis[indices], self.origin[indices])

    def box(self, top_left: Numbers, size: Numbers) -> Rect:
        """The upright box around a transformed rectangle, or arrays of boxes around many."""
        start = self.apply(top_left)
        across, down = self.x_axis * size.real, self.y_axis * size.imag
        width, height = abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag)
        diagonal = across + down
        left = start.real + (diagonal.real - width) / 2
        return Rect(left, start.imag + (diagonal.imag - height) / 2, width, height)


def as_points(pairs: NDArray[Any]) -> NDArray[np.complex128]:
    """An (n, 2) array as n complex numbers."""
    return np.ascontiguousarray(pairs, np.float64).view(np.complex128)[:, 0]


def enclose(boxes: Iterable[Rect]) -> Rect | None:
    """The smallest rectangle around boxes or arrays of boxes, or None if there are none."""
    edges = [
        (box.x, box.y, box.right, box.bottom)
        if isinstance(box.x, float)
        else (np.min(box.x), np.min(box.y), np.max(box.right), np.max(box.bottom))
        for box in boxes
        if isinstance(box.x, float) or np.size(box.x)
    ]
    if not edges:
        return None
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    left, top = float(min(lefts)), float(min(tops))
    return Rect(left, top, float(max(rights)) - left, float(max(bottoms)) - top)

"""Circles, for hit areas and overlap tests."""

import math
from typing import NamedTuple


class Circle(NamedTuple):
    """A circle by its centre and its radius."""

    x: float
    """The centre's x."""
    y: float
    """The centre's y, which points down."""
    radius: float
    """In the same units as the centre."""

    def contains(self, x: float, y: float) -> bool:
        """Whether the point is inside. The rim does not count."""
        return math.hypot(x - self.x, y - self.y) < self.radius

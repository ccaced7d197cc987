"""Shapes made of lines and curves."""

from collections.abc import Sequence
from typing import NamedTuple

# What each point of an outline is. CLOSE is a line back to the contour's start.
MOVE, LINE, CLOSE, CONTROL, QUAD, CUBIC, ARC = range(7)


class Outline(NamedTuple):
    """Points as x + yj, with a tag for each. A curve is its control points and then its end."""

    points: Sequence[complex]
    tags: bytes

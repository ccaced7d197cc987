"""Rectangles of whole pixels, by their lower and upper edges."""

import math
from collections.abc import Sequence

Box = tuple[int, int, int, int]  # The least x and y, and the greatest.


def around(edges: Sequence[float]) -> Box:
    return math.floor(edges[0]), math.floor(edges[1]), math.ceil(edges[2]), math.ceil(edges[3])


def overlap(one: Box, two: Box) -> Box:
    return max(one[0], two[0]), max(one[1], two[1]), min(one[2], two[2]), min(one[3], two[3])


def union(one: Box, two: Box | None) -> Box:
    if two is None or is_empty(two):
        return one
    if is_empty(one):
        return two
    return min(one[0], two[0]), min(one[1], two[1]), max(one[2], two[2]), max(one[3], two[3])


def widened(box: Box, margin: int) -> Box:
    if is_empty(box):
        return box
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def is_empty(box: Box) -> bool:
    return box[0] >= box[2] or box[1] >= box[3]


def size_of(box: Box) -> tuple[int, int]:
    return box[2] - box[0], box[3] - box[1]


def area_of(box: Box, corner: Sequence[int] = (0, 0)) -> tuple[int, int, int, int]:
    """Its x and y from `corner`, and its width and height."""
    return box[0] - corner[0], box[1] - corner[1], box[2] - box[0], box[3] - box[1]

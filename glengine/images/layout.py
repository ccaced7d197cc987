"""Arranges rectangles that are all known at the start on as little area as it can."""

import itertools
import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from glengine.images.shelves import Place

Size = tuple[int, int]

# A few rectangles leave large holes, so they get many tries. Many fit well at any width.
_FEWEST_WIDTHS, _MOST_WIDTHS, _WIDTHS_TIMES_COUNT = 1, 24, 3000
_MANY, _FULL_ENOUGH = 1000, 0.99  # Past both, another try costs more than it can gain.
_GONE = np.iinfo(np.int32).max


class Layout(NamedTuple):
    places: dict[int, Place]  # By index among the sizes.
    pages: list[Size]

    @property
    def cost(self) -> tuple[int, float]:
        """Of two sheets with nearly the same area, the squarer suits more drivers."""
        return len(self.pages), sum(w * h * (max(w, h) / min(w, h)) ** 0.05 for w, h in self.pages)


def arrange(sizes: Sequence[Size], limit: Size, tick: Callable[[float], object]) -> Layout:
    """Place every size on pages no larger than `limit`. `tick` is told the fraction done."""
    tries = list(_tries(sizes, limit))
    layouts, area = [], sum(width * height for width, height in sizes)
    for turned, width, in_columns in tries:
        if turned:
            places, pages = _lay_out([size[::-1] for size in sizes], width, limit[0], in_columns)
            places = {index: (y, x, page) for index, (x, y, page) in places.items()}
            layouts.append(Layout(places, [(across, down) for down, across in pages]))
        else:
            layouts.append(_lay_out(sizes, width, limit[1], in_columns))
        tick(len(layouts) / len(tries))
        best = min(layouts, key=lambda layout: layout.cost)
        if len(sizes) > _MANY and area > _FULL_ENOUGH * sum(w * h for w, h in best.pages):
            break
    return best


def _tries(sizes: Sequence[Size], limit: Size) -> Iterator[tuple[bool, int, bool]]:
    side = math.sqrt(sum(width * height for width, height in sizes))
    count = min(max(_WIDTHS_TIMES_COUNT // len(sizes), _FEWEST_WIDTHS), _MOST_WIDTHS)
    factors = np.geomspace(0.7, 1.7, count).tolist() if count > 2 else [1.03]
    for turned in (False, True):
        least, most = max(size[turned] for size in sizes), limit[turned]
        widths = {min(max(round(side * factor), least), most) for factor in factors}
        if side > 0.7 * most:  # It may take the full width to do with one page.
            widths.add(most)
        yield from itertools.product([turned], sorted(widths, reverse=True), (False, True))


class _Stock:
    """The rectangles still to place, tallest first, with those of one size in one pile."""

    def __init__(self, sizes: Sequence[Size]) -> None:
        piles: dict[Size, list[int]] = {}
        for index in reversed(range(len(sizes))):
            piles.setdefault(sizes[index], []).append(index)
        self._sizes = sorted(piles, key=lambda size: (-size[1], -size[0]))
        self._piles = [piles[size] for size in self._sizes]
        self._depths = [-height for _, height in self._sizes]
        self._widths = np.array([width for width, _ in self._sizes], np.int32)
        self._narrowest = int(self._widths.min())

    def take(self, width: int, height: int) -> tuple[int, Size] | None:
        """The tallest that fits, and of those the widest."""
        first = bisect_left(self._depths, -height)
        if width < self._narrowest or first == len(self._depths):
            return None
        found = first + int((self._widths[first:] <= width).argmax())
        pile, size = self._piles[found], self._sizes[found]
        if not pile or size[0] > width:
            return None
        if len(pile) == 1:
            self._widths[found] = _GONE
        return pile.pop(), size


def _lay_out(sizes: Sequence[Size], width: int, height: int, in_columns: bool) -> Layout:
    """Each rectangle goes in the corner of a hole, and the rest of the hole is cut in two.

    A page is always cut across, into shelves. `in_columns` cuts the holes in a shelf downward.
    """
    stock, (places, pages) = _Stock(sizes), Layout({}, [])
    while len(places) < len(sizes):
        holes, right, bottom = [(0, 0, width, height, False)], 0, 0
        while holes:
            x, y, across, down, cut_down = holes.pop()
            if (taken := stock.take(across, down)) is None:
                continue
            index, (w, h) = taken
            places[index] = x, y, len(pages)
            right, bottom = max(right, x + w), max(bottom, y + h)
            beside = x + w, y, across - w, down if cut_down else h, in_columns
            beneath = x, y + h, w if cut_down else across, down - h, cut_down
            holes += (beside, beneath) if cut_down else (beneath, beside)
        pages.append((right, bottom))
    return Layout(places, pages)

"""Shortest paths over arrays of cells. All arrays here have a blocked border one cell wide."""

import math
from heapq import heappop, heappush
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_LEAST_BATCH = 96  # Fewer cells a round would cost as much, as numpy's calls are most of it.
_MOST_WAITING = 400  # With more, the search may be wide enough for numpy to be quicker.
_CELLS_A_ROUND = 16  # Python finds these in the time that numpy takes to get one step farther.
_TIE_BREAK = 1 + 1e-9  # Of cells that promise the same, the nearer goes first.
_SAME = 1 - 1e-12  # Sums of the same steps in another order differ by less than this factor.


def label_regions(free: NDArray[np.bool_]) -> NDArray[np.int32]:
    """A number for each free cell, shared by those that can reach one another, and 0 for the rest.

    As no path cuts a corner, diagonal steps join nothing that straight ones do not.
    """
    flat, width = free.ravel(), free.shape[1]
    runs = np.cumsum(flat & ~np.roll(flat, 1), dtype=np.int32) * flat
    stacked = flat[:-width] & flat[width:]
    joins = np.flatnonzero(stacked & ~np.roll(stacked, 1))
    upper, lower = runs[joins], runs[joins + width]
    roots = np.arange(runs.max() + 1, dtype=np.int32)
    while len(upper):
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        upper, lower = roots[upper], roots[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    return roots[runs].reshape(free.shape)


def nearest_reachable(regions: NDArray[np.int32], start: Cell, goal: Cell) -> Cell:
    """The cell nearest to `goal` that can be reached. Of several, the nearest to `start`."""
    is_inside = 0 <= goal[0] < regions.shape[1] and 0 <= goal[1] < regions.shape[0]
    if is_inside and regions.item(goal[::-1]) == regions.item(start[::-1]) != 0:
        return goal
    # A walker may step out of a blocked cell.
    own = [regions[start[1] + down, start[0] + across] for across, down in ((0, 0), *_SIDES)]
    own = [region for region in own if region]
    if not own:
        return start
    (x, y), reach = goal, 2
    while True:
        left, top = max(x - reach, 0), max(y - reach, 0)
        window = regions[top : max(y + reach + 1, 0), left : max(x + reach + 1, 0)]
        ys, xs = np.isin(window, own).nonzero()
        cells = np.append(xs + left + (ys + top) * 1j, complex(*start))
        distances = abs(cells - complex(x, y))
        if distances.min() <= reach:  # Or one outside the window could be nearer.
            cells = cells[distances * _SAME <= distances.min()]
            best = cells[abs(cells - complex(*start)).argmin()]
            return int(best.real), int(best.imag)
        reach *= 4


class Search:
    """A* to a goal that can be reached.

    It takes one cell at a time while few wait, and if the search spreads, goes on in numpy with the
    best few together.
    """

    def __init__(self, free: NDArray[np.bool_], costs: NDArray[Any] | None, diagonal: bool) -> None:
        self._free, self._width = free.ravel(), free.shape[1]
        self._costs = None if costs is None else costs.ravel()
        self._cheapest = 1.0 if costs is None else float(costs.min(where=free, initial=np.inf))
        self._shortcut = 2 - math.sqrt(2) if diagonal else 0.0
        ways = _SIDES + _CORNERS * diagonal
        across, down = np.array(ways).T
        self._steps, self._lengths = across + down * self._width, np.hypot(across, down)
        self._ways = [
            (way, x + y * self._width, math.hypot(x, y), x, y) for way, (x, y) in enumerate(ways)
        ]

    def path(self, start: Cell, goal: Cell) -> list[Cell]:
        """The cells after `start`, as far as `goal`."""
        first, last = (x + y * self._width for x, y in (start, goal))
        spent: dict[int, float] = {first: 0.0}
        came_by: Any = {}
        if waiting := self._search_singly(first, goal, spent, came_by):
            came_by = self._search_together(waiting, goal, spent, came_by).data
        trail = []
        while last != first:
            trail.append((last % self._width, last // self._width))
            last -= self._ways[came_by[last]][1]
        return trail[::-1]

    def _search_singly(
        self, first: int, goal: Cell, spent: dict[int, float], came_by: dict[int, int]
    ) -> list[int]:
        """Return the cells that are still waiting, or none if the goal has been reached."""
        free, width, shortcut = self._free.data, self._width, self._shortcut
        costs = None if self._costs is None else self._costs.data
        last, rate = goal[0] + goal[1] * width, self._cheapest * _TIE_BREAK
        heap, inf = [(0.0, 0.0, first)], math.inf
        (first_row, first_column), farthest = divmod(first, width), 0
        while len(heap) < _MOST_WAITING or len(spent) < _CELLS_A_ROUND * farthest:
            _, so_far, cell = heappop(heap)
            if cell == last:
                return []
            if so_far > spent[cell]:
                continue
            row, column = divmod(cell, width)
            farthest = max(farthest, abs(row - first_row), abs(column - first_column))
            for way, step, length, x, y in self._ways:
                end = cell + step
                if not free[end] or (way > 3 and not (free[cell + x] and free[end - x])):
                    continue
                total = so_far + (length if costs is None else length * costs[end])
                if total < spent.get(end, inf) * _SAME:
                    spent[end], came_by[end] = total, way
                    across, down = abs(column + x - goal[0]), abs(row + y - goal[1])
                    to_go = across + down - shortcut * (across if across < down else down)
                    heappush(heap, (total + to_go * rate, total, end))
        return [cell for _, so_far, cell in heap if so_far == spent[cell]]

    def _search_together(
        self, frontier: list[int], goal: Cell, known: dict[int, float], ways: dict[int, int]
    ) -> NDArray[np.int8]:
        """Go on from where `_search_singly` left off. Return the way into each cell."""
        last, cells = goal[0] + goal[1] * self._width, np.array(frontier)
        spent = np.full(len(self._free), np.inf)
        came_by = np.zeros(len(self._free), np.int8)
        waiting = np.zeros(len(self._free), np.bool_)
        spent[[*known]], came_by[[*ways]], waiting[cells] = (
            [*known.values()],
            [*ways.values()],
            True,
        )
        to_go = self._estimate(cells, goal)
        while len(cells):
            totals = spent[cells] + to_go
            if (count := max(_LEAST_BATCH, len(cells) // 4)) < len(cells):
                order = (totals + to_go * 1e-6).argpartition(count)  # Ties go to the nearer.
                best, rest = order[:count], order[count:]
            else:
                best, rest = np.arange(len(cells)), cells[:0]
            if spent[last] < np.inf:
                waiting[cells] = hopeful = totals < spent[last] * _SAME
                best, rest = best[hopeful[best]], rest[hopeful[rest]]
            expanded = cells[best]
            waiting[expanded] = False
            found = self._expand(expanded, spent, came_by)
            found = found[~waiting[found]]
            waiting[found] = True
            cells = np.concatenate([cells[rest], found])
            to_go = np.concatenate([to_go[rest], self._estimate(found, goal)])
        return came_by

    def _expand(
        self, cells: NDArray[np.intp], spent: NDArray[Any], came_by: NDArray[np.int8]
    ) -> NDArray[np.intp]:
        """Step from `cells`, and return those that were reached more cheaply than before."""
        ends = self._steps[:, None] + cells
        allowed = self._free[ends]
        if self._shortcut:
            allowed[4:] &= allowed[:4] & allowed[[1, 2, 3, 0]]
        prices = self._lengths[:, None]
        sums = spent[cells] + (prices if self._costs is None else prices * self._costs[ends])
        better = (allowed & (sums < spent[ends] * _SAME)).ravel().nonzero()[0]
        ends, sums, ways = ends.take(better), sums.take(better), better // max(len(cells), 1)
        np.minimum.at(spent, ends, sums)
        won = sums == spent[ends]
        ends, ways = ends[won], ways[won]
        came_by[ends] = ways
        found: NDArray[np.intp] = ends[came_by[ends] == ways]  # Each once.
        return found

    def _estimate(self, cells: NDArray[np.intp], goal: Cell) -> NDArray[Any]:
        ys, xs = np.divmod(cells, self._width)
        across, down = abs(xs - goal[0]), abs(ys - goal[1])
        length = across + down - self._shortcut * np.minimum(across, down)
        return np.asarray(length * self._cheapest)

import heapq
import math
from itertools import pairwise, product
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.maps.paths import Search


def steps_from(grid, cell, diagonal):
    x, y = cell
    for across, down in product((-1, 0, 1), repeat=2):
        needed = {(x + across, y + down), (x + across, y), (x, y + down)} - {cell}
        allowed = needed and (diagonal or not (across and down))
        if allowed and all(grid.is_walkable(*each) for each in needed):
            yield (
                (x + across, y + down),
                math.hypot(across, down) * grid.costs[y + down, x + across],
            )


def least_costs(grid, start, diagonal):
    found, waiting = {}, [(0, start)]
    while waiting:
        spent, cell = heapq.heappop(waiting)
        if cell not in found:
            found[cell] = spent
            for end, price in steps_from(grid, cell, diagonal):
                heapq.heappush(waiting, (spent + price, end))
    return found


@given(st.integers(0, 999), st.booleans(), st.booleans(), st.sampled_from([0, 0.2, 0.4]))
def test_a_path_is_the_cheapest_to_the_nearest_reachable_cell(seed, diagonal, weighted, blocked):
    random = np.random.default_rng(seed)
    grid = ge.Grid(*random.integers(1, 70 if seed % 10 == 0 else 16, 2))
    size = np.array([grid.columns, grid.rows])
    grid.walkable = random.random(size[::-1]) >= blocked
    if weighted:
        grid.costs = random.choice([0.5, 1, 7, 7, np.inf], size[::-1])
    start, goal = tuple(random.integers(0, size).tolist()), tuple(random.integers(-2, size + 2))
    costs, path = least_costs(grid, start, diagonal), grid.find_path(start, goal, diagonal=diagonal)
    end = [start, *path][-1]
    assert math.dist(end, goal) == pytest.approx(min(math.dist(cell, goal) for cell in costs))
    spent = sum(dict(steps_from(grid, a, diagonal))[b] for a, b in pairwise([start, *path]))
    assert spent == pytest.approx(costs[end])
    strict = grid.find_path(start, goal, diagonal=diagonal, nearest=False)
    assert strict == (path if goal in costs else [])


@pytest.mark.parametrize("handed_over_at", [2, 30])
@given(st.integers(0, 999), st.booleans())
def test_a_search_that_goes_on_in_numpy_is_as_cheap(handed_over_at, seed, diagonal):
    grid = ge.Grid(14, 14)
    grid.costs = np.random.default_rng(seed).choice([0.5, 1, 1, 7, np.inf], (14, 14))
    with mock.patch.multiple("glengine.maps.paths", _MOST_WAITING=handed_over_at, _CELLS_A_ROUND=0):
        path = [(0, 0), *grid.find_path((0, 0), (13, 11), diagonal=diagonal)]
    spent = sum(dict(steps_from(grid, a, diagonal))[b] for a, b in pairwise(path))
    assert spent == pytest.approx(least_costs(grid, (0, 0), diagonal)[path[-1]])


def test_corners_are_not_cut_and_edits_in_place_count():
    grid = ge.Grid.from_text(".# #.")
    assert grid.find_path((0, 0), (1, 1)) == []
    grid.walkable[0, 1] = True
    assert grid.find_path((0, 0), (1, 1)) == [(1, 0), (1, 1)]


def test_a_walled_off_goal_does_not_flood_a_large_grid(monkeypatch):
    grid, counts, expand = ge.Grid(1000, 1000), [], Search._expand
    grid.walkable[:, 520] = False
    monkeypatch.setattr("glengine.maps.paths._MOST_WAITING", 2)
    monkeypatch.setattr("glengine.maps.paths._CELLS_A_ROUND", 0)
    monkeypatch.setattr(
        Search, "_expand", lambda *given: counts.append(len(given[1])) or expand(*given)
    )
    assert grid.find_path((500, 500), (900, 510))[-1] == (519, 510)
    assert sum(counts) < 3000


@given(st.integers(-50, 50), st.integers(-50, 50))
def test_cells_and_points_follow_tileds_formula(column, row):
    grid = ge.Grid(7, 5, (64, 32), orientation="isometric", origin=(10, 20))
    top = 10 + (column - row + 5) * 32, 20 + (column + row) * 16
    assert grid.corners(column, row)[0] == top
    assert grid.to_world(column, row) == (top[0], top[1] + 16)
    assert grid.to_cell(*top) == grid.to_cell(top[0] + 31, top[1] + 16) == (column, row)
    assert grid.area == (10, 20, 384, 192)
    assert ge.Grid(7, 5, (49, 3)).to_cell(column * 49, row * 3 + 2.9) == (column, row)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ge.Grid(0, 1), "columns"),
        (lambda: ge.Grid(10**5, 10**5), "limit"),
        (lambda: ge.Grid(1, 1, orientation="iso"), "isometric"),
        (lambda: ge.Grid.from_text(".. ."), "one length"),
        (lambda: ge.Grid(2, 2).find_path((2, 0), (0, 0)), "outside"),
        (lambda: ge.Grid(2, 2).find_path((0.5, 0), (0, 0)), "whole"),
        (lambda: setattr(ge.Grid(2, 2), "costs", 0), "costs"),
        (lambda: setattr(ge.Grid(3, 2), "walkable", np.ones((3, 2))), "rows, columns"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(ValueError, match=words):
        call()

"""Cells laid over a world, square or isometric, and the ways across them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glengine.core import checks
from glengine.core.affine import Affine
from glengine.core.rect import Rect
from glengine.display.attributes import PairLike
from glengine.maps.paths import Cell, Search, label_regions, nearest_reachable

Orientation: TypeAlias = Literal["orthogonal", "isometric"]
ORIENTATIONS: tuple[str, ...] = get_args(Orientation)
MAX_CELLS = 4096 * 4096
_FARTHEST_CELL = 10**9
_ON_EDGE = 5e-10  # Of a cell. A point that is on an edge must not fall short of it.
_LEAST_COST, _MOST_COST = 1e-3, 1e6  # So that no step is lost in the rounding of a long sum.


class _Terrain(NamedTuple):
    """What searches need, kept until the arrays are edited."""

    state: object
    free: NDArray[np.bool_]
    costs: NDArray[np.float64] | None
    regions: NDArray[np.int32]
    searches: dict[bool, Search]  # By whether they step diagonally.


class Grid:
    """Turns cells into world points and back, and finds paths. It draws nothing.

        grid = Grid(40, 40, (64, 32), orientation="isometric")
        grid.walkable[10:14, 20] = False
        path = grid.find_path(grid.to_cell(*hero.position), grid.to_cell(x, y))

    A cell is (column, row), and arrays are indexed [row, column]. `origin` is the top-left of the
    box around all the cells. On an isometric grid, cell (0, 0) is at the top, columns run down to
    the right, and rows down to the left.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        cell_size: PairLike = 1,
        *,
        orientation: Orientation = "orthogonal",
        origin: tuple[float, float] = (0, 0),
    ) -> None:
        self._shape = checks.whole("rows", rows, 1), checks.whole("columns", columns, 1)
        if math.prod(self._shape) > MAX_CELLS:
            raise ValueError(f"{columns}x{rows} is over the limit of {MAX_CELLS:,} cells")
        sides = checks.pair("cell_size", cell_size)
        width, height = (checks.positive("cell_size", side) for side in sides)
        self._cell_size = width, height
        self._orientation = checks.choice("orientation", orientation, ORIENTATIONS)
        corner = complex(*checks.point("origin", origin))
        if orientation == "isometric":
            across, down = complex(width, height) / 2, complex(-width, height) / 2
            self._placing = Affine(across, down, corner + self.rows * width / 2)
        else:
            self._placing = Affine(width + 0j, height * 1j, corner)
        self._unplacing = self._placing.inverse()
        self._walkable = np.ones(self._shape, np.bool_)
        self._costs: NDArray[np.float64] | None = None
        self._terrain: _Terrain | None = None

    @classmethod
    def from_text(
        cls,
        lines: str | Iterable[str],
        cell_size: PairLike = 1,
        *,
        blocked: str = "#",
        orientation: Orientation = "orthogonal",
        origin: tuple[float, float] = (0, 0),
    ) -> Self:
        """A grid with a character for each cell. Those in `blocked` cannot be walked on."""
        rows = lines.split() if isinstance(lines, str) else list(lines)
        if len(lengths := {len(row) for row in rows}) != 1:
            raise ValueError(f"the lines must all have one length, not {sorted(lengths)}")
        grid = cls(lengths.pop(), len(rows), cell_size, orientation=orientation, origin=origin)
        grid.walkable = [[letter not in blocked for letter in row] for row in rows]
        return grid

    def __repr__(self) -> str:
        return f"<Grid of {self.columns}x{self.rows} {self._orientation} cells>"

    def __contains__(self, cell: Cell) -> bool:
        column, row = checked_cell("a cell", cell)
        return 0 <= column < self._shape[1] and 0 <= row < self._shape[0]

    @property
    def columns(self) -> int:
        """How many cells across."""
        return self._shape[1]

    @property
    def rows(self) -> int:
        """How many cells down."""
        return self._shape[0]

    @property
    def cell_size(self) -> tuple[float, float]:
        """The width and height of a cell, or of the box around a diamond, in world units."""
        return self._cell_size

    @property
    def orientation(self) -> Orientation:
        """Whether the cells are "orthogonal" rectangles or "isometric" diamonds."""
        return self._orientation

    @property
    def area(self) -> Rect:
        """The box around all the cells, which suits a camera's `bounds`."""
        return self._placing.box(0j, complex(self.columns, self.rows))

    @property
    def walkable(self) -> NDArray[np.bool_]:
        """Whether each cell can be entered. Edit it in place, or assign to it."""
        return self._walkable

    @walkable.setter
    def walkable(self, walkable: ArrayLike) -> None:
        self._walkable[:] = self._one_per_cell("walkable", walkable)

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cost of a straight step into each cell: 1 at first, and infinite if it is blocked."""
        if self._costs is None:
            self._costs = np.ones(self._shape)
        return self._costs

    @costs.setter
    def costs(self, costs: ArrayLike) -> None:
        self.costs[:] = _checked_costs(self._one_per_cell("costs", costs))

    def to_world(self, column: float, row: float) -> tuple[float, float]:
        """The middle of a cell. Fractions lie between the middles."""
        cell = complex(checks.number("column", column), checks.number("row", row))
        point = self._placing.apply(cell + (0.5 + 0.5j))
        return point.real, point.imag

    def to_cell(self, x: float, y: float) -> Cell:
        """The cell that holds a point. It may be outside: ask `cell in grid`."""
        point = complex(checks.number("x", x), checks.number("y", y))
        cell = self._unplacing.turn(point - self._placing.origin)
        return math.floor(cell.real + _ON_EDGE), math.floor(cell.imag + _ON_EDGE)

    def corners(self, column: int, row: int) -> list[tuple[float, float]]:
        """The four corners of a cell, clockwise."""
        halves = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
        return [self.to_world(column + across, row + down) for across, down in halves]

    def is_walkable(self, column: int, row: int) -> bool:
        """False for a cell that is blocked or outside."""
        if (column, row) not in self:
            return False
        at = int(row), int(column)
        return bool(self._walkable[at] and (self._costs is None or self._costs[at] < np.inf))

    def find_path(
        self, start: Cell, goal: Cell, *, diagonal: bool = True, nearest: bool = True
    ) -> list[Cell]:
        """The cheapest way, as the cells to step into: not `start`, and ending on `goal`.

        A diagonal step costs the root of 2 times as much, and needs both cells beside it free. If
        the goal cannot be reached, the path ends as near to it as it can, or with
        `nearest=False` is empty.
        """
        start, goal = checked_cell("start", start), checked_cell("goal", goal)
        if start not in self:
            raise ValueError(f"the start, {start}, is outside the {self.columns}x{self.rows} grid")
        state = self._walkable.tobytes(), None if self._costs is None else self._costs.tobytes()
        if self._terrain is None or self._terrain.state != state:
            self._terrain = self._survey(state)
        _, free, costs, regions, searches = self._terrain
        start, goal = (start[0] + 1, start[1] + 1), (goal[0] + 1, goal[1] + 1)
        end = nearest_reachable(regions, start, goal)
        if end == start or (end != goal and not nearest):
            return []
        if (diagonal := bool(diagonal)) not in searches:
            searches[diagonal] = Search(free, costs, diagonal)
        return [(x - 1, y - 1) for x, y in searches[diagonal].path(start, end)]

    def _survey(self, state: object) -> _Terrain:
        free, costs, old = np.pad(self._walkable, 1), None, self._terrain
        if self._costs is not None:
            costs = np.pad(_checked_costs(self._costs), 1)
            free &= costs < np.inf
        regions = old.regions if old and np.array_equal(free, old.free) else label_regions(free)
        return _Terrain(state, free, costs, regions, {})

    def _one_per_cell(self, name: str, values: ArrayLike) -> NDArray[Any]:
        array = np.asarray(values)
        if array.dtype.kind not in "biuf":
            raise TypeError(f"{name} must be numbers or booleans, not {array.dtype}")
        if array.shape not in ((), self._shape):
            raise ValueError(
                f"{name} must have the shape (rows, columns), {self._shape}, not {array.shape}"
            )
        return array


def checked_cell(name: str, cell: Cell) -> Cell:
    if type(cell) is tuple and len(cell) == 2:
        column, row = cell
        if type(column) is type(row) is int and abs(column) + abs(row) < _FARTHEST_CELL:
            return cell
    limits = -_FARTHEST_CELL, _FARTHEST_CELL
    column, row = (checks.whole(name, part, *limits) for part in checks.point(name, cell))
    return column, row


def _checked_costs(costs: NDArray[Any]) -> NDArray[Any]:
    wrong = ~(costs >= _LEAST_COST) | ((costs > _MOST_COST) & (costs < np.inf))
    if wrong.any():
        raise ValueError(
            f"costs must be from {_LEAST_COST} to {_MOST_COST:,.0f}, or infinite, "
            f"not {costs[wrong].flat[0]}"
        )
    return costs

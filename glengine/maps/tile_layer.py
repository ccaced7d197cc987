"""One array of tiles. Those in and around the view are sprite rows with no objects."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glengine.core import checks
from glengine.core.affine import Affine, enclose
from glengine.core.columns import lines_between
from glengine.core.errors import Error
from glengine.core.fit import View
from glengine.core.rect import Rect
from glengine.display.children import NO_KEYS, OwnKeys
from glengine.display.draw_list import viewers_of
from glengine.display.group import Group
from glengine.display.node import Node
from glengine.display.stage import Stage
from glengine.display.store import Store
from glengine.display.table import USE_PIVOT
from glengine.display.worlds import Placed
from glengine.maps.grid import Grid, checked_cell
from glengine.maps.tiles import EMPTY, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Look, Tile, TileSet

RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")
MAX_TILES_SHOWN = 2048 * 2048
_SPARE_CELLS = 3  # Around the view, so that most frames of a scroll write nothing.
_Window = tuple[slice, slice]


class TileLayer(Group):
    """A layer of a TileMap. `cells[row, column]` is a tile's number, or -1 for none."""

    _tree_children: OwnKeys

    def __init__(
        self, name: str, grid: Grid, tiles: TileSet, cells: NDArray[np.int32], order: str
    ) -> None:
        super().__init__(OwnKeys(), 0, 0)
        self.name = name
        """Its key in the map's `layers`."""
        self.properties: dict[str, Any] = {}
        """Its custom properties in Tiled."""
        self.__grid, self.__tiles, self.__cells, self.__order = grid, tiles, cells, order
        self.__flips: NDArray[np.uint8] | None = None
        self.__rows = NO_KEYS  # Those in use come first.
        self.__covered: Rect | None = None  # The part of the layer that the rows show in full.
        self.__window: _Window = slice(0), slice(0)
        self.__written: tuple[bytes, bytes] = b"", b""
        self.__animated: list[tuple[Look, NDArray[np.intp]]] = []
        self.__now = 0
        self.__spare = _SPARE_CELLS * max(grid.cell_size)
        self.__lens: tuple[object, Affine, Rect] = None, Affine(), grid.area
        self.__measured: tuple[object, Rect] = None, grid.area
        viewers_of(self._store_table.store).culled.add(self)

    def __del__(self) -> None:
        if hasattr(self, "_TileLayer__rows"):
            self._store_table.store.sprites.released += self.__rows.tolist()
        super().__del__()

    @property
    def cells(self) -> NDArray[np.int32]:
        """Edit it in place, or assign an array of its shape. The next picture shows the change."""
        return self.__cells

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        self.__cells[:] = checked_cells(cells, self.__tiles, self.__cells.shape)

    @property
    def flips(self) -> NDArray[np.uint8]:
        """For each cell, the sum of 1 to transpose, then 4 to mirror in x and 2 to mirror in y."""
        if self.__flips is None:
            self.__flips = np.zeros(self.__cells.shape, np.uint8)
        return self.__flips

    def tile_at(self, column: int, row: int) -> Tile | None:
        """The tile in a cell, or None if that is empty or outside."""
        if (column, row) not in self.__grid:
            return None
        number = self.__cells.item(int(row), int(column))
        return None if number == EMPTY else self.__tiles.tile(number)

    def set_tile(
        self,
        column: int,
        row: int,
        number: int | None,
        *,
        flip_x: bool = False,
        flip_y: bool = False,
        transpose: bool = False,
    ) -> None:
        """Put a tile in a cell. None or -1 empties it."""
        column, row = checked_cell("a cell", (column, row))
        if (column, row) not in self.__grid:
            raise ValueError(f"the cell ({column}, {row}) is outside {self.__grid!r}")
        number = EMPTY if number is None else checks.whole("a tile's number", number)
        if number != EMPTY:
            self.__tiles.tile(number)
        self.__cells[row, column] = number
        flips = FLIP_X * bool(flip_x) + FLIP_Y * bool(flip_y) + FLIP_DIAGONAL * bool(transpose)
        if flips or self.__flips is not None:
            self.flips[row, column] = flips

    def _has_tile_under(self, point: complex) -> bool:
        """For hit tests. A layer of roofs must not hide all that is beneath its empty cells."""
        return self.tile_at(*self.__grid.to_cell(point.real, point.imag)) is not None

    def _fill_view(self, root: Node, placed: Placed, view: View) -> None:
        if not placed.place_of(self._store_row):
            return
        if (wanted := self.__wanted(root, placed, view)) is None:
            return
        covered, spare = self.__covered, self.__spare
        if covered is None or not _holds_closely(covered, wanted, 3 * spare):
            self.__cover(wanted.widened(spare))
        elif self.__contents(self.__window) != self.__written:
            self.__cover(covered)
        if self.__animated:
            self.__animate()

    def __wanted(self, root: Node, placed: Placed, view: View) -> Rect | None:
        """The part of the layer that can affect the picture, or None if it is not drawn."""
        world, margin = placed.world_of(self._store_row), 0.0
        if not world.determinant:
            return None
        store = self._store_table.store
        node: Node | None = self
        while node is not None:
            if not (node.visible or store.effects.by_key):  # A hidden mask still masks.
                return None
            if node._node_effects is not None and (padding := node._node_effects.padding):
                # A filter reads what is outside the view too.
                across, down, _ = placed.world_of(store.groups.parent.cells[0][node._store_row])
                margin += padding * max(abs(across), abs(down))
            if node is root:
                return self.__view_through(world, view.region, margin)
            node = node._tree_parent
        return self.__grid.area.widened(self.__tiles.reach)  # A mask that is in no tree.

    def __view_through(self, world: Affine, region: Rect, margin: float) -> Rect:
        """A scroll changes only the origin, so the rest is kept."""
        if (shape := (world.x_axis, world.y_axis, region, margin)) != self.__lens[0]:
            inverse, size = world.inverse(), complex(*region[2:]) + complex(margin, margin) * 2
            self.__lens = shape, inverse, inverse._replace(origin=0j).box(-size / 2, size)
        _, inverse, (x, y, width, height) = self.__lens
        shift = inverse.turn(world.origin)
        return Rect(x - shift.real, y - shift.imag, width, height)

    def __contents(self, window: _Window) -> tuple[bytes, bytes]:
        flips = b"" if self.__flips is None else self.__flips[window].tobytes()
        return self.__cells[window].tobytes(), flips

    def __cover(self, covered: Rect) -> None:
        grid = self.__grid
        x, y, width, height = covered.widened(self.__tiles.reach + max(grid.cell_size))
        near = grid._unplacing.box(complex(x, y), complex(width, height))
        window = (
            _between(near.y, near.bottom, grid.rows),
            _between(near.x, near.right, grid.columns),
        )
        if (count := np.count_nonzero(self.__cells[window] != EMPTY)) > MAX_TILES_SHOWN:
            raise Error(
                f"{count:,} tiles of the layer {self.name!r} are in view, and the limit is "
                f"{MAX_TILES_SHOWN:,}; zoom in, or show a part of the map"
            )
        looks, which, corners = self.__gather(window)
        # Left, top, right, bottom, then the offset, the scale and the frame.
        table = np.array([look.summary for look in looks]).reshape(-1, 9).take(which, axis=0)
        xs, ys = corners.real, corners.imag
        seen = (xs + table[:, 0] < covered.right) & (xs + table[:, 2] > covered.x)
        seen &= (ys + table[:, 1] < covered.bottom) & (ys + table[:, 3] > covered.y)
        table, which = table.compress(seen, axis=0), which[seen]
        rows = self.__write(corners[seen].view(np.float64).reshape(-1, 2) + table[:, 4:6], table)
        self.__animated = [
            (look, its_rows)
            for place, look in enumerate(looks)
            if look.is_animated and len(its_rows := rows[which == place])
        ]
        self.__covered, self.__window, self.__written = covered, window, self.__contents(window)

    def __gather(self, window: _Window) -> tuple[list[Look], NDArray[np.intp], NDArray[Any]]:
        """The looks in a window and, back to front, each tile's look and its cell's corner."""
        grid, cells = self.__grid, self.__cells[window]
        ys, xs = (cells != EMPTY).nonzero()
        if grid.orientation == "isometric":
            order = np.lexsort((xs, xs + ys))
            ys, xs = ys[order], xs[order]
        elif self.__order != "right-down":
            order = np.lexsort(
                (-xs if "left" in self.__order else xs, -ys if "up" in self.__order else ys)
            )
            ys, xs = ys[order], xs[order]
        kinds = cells[ys, xs].astype(np.int64) << 3
        if self.__flips is not None:
            kinds |= self.__flips[window][ys, xs] & 7
        distinct, which = np.unique(kinds, return_inverse=True)
        middles = grid._placing.apply(
            xs + (window[1].start + 0.5) + (ys + (window[0].start + 0.5)) * 1j
        )
        width, height = grid.cell_size
        looks = [self.__tiles.look(kind) for kind in distinct.tolist()]
        return looks, which, middles + complex(-width, height) / 2

    def __write(self, positions: NDArray[Any], table: NDArray[Any]) -> NDArray[np.intp]:
        sprites, count = self._store_table.store.sprites, len(positions)
        if (missing := count - len(self.__rows)) > 0:
            added = np.array([sprites.new_row() for _ in range(missing)], np.intp)
            sprites.parent.array[added] = self._store_row
            sprites.parent.touch(added)
            self.__rows = np.concatenate([self.__rows, added])
        elif -missing > count:
            sprites.released += self.__rows[count:].tolist()
            self.__rows = self.__rows[:count].copy()
        rows = self.__rows[:count]
        if count != len(self._tree_children.keys()):
            self._tree_children.set(rows)
        if count:
            values = [(sprites.position, positions), (sprites.frame, table[:, 8:])]
            if sprites.scale.allocated or (table[:, 6:8] != 1).any():
                values.append((sprites.scale, table[:, 6:8]))
            for column, new in values:
                column.allocate()
                column.array[rows] = new
                column.touch(rows)
            # A picture may be taken inside a step, and a row that shows another tile has not moved.
            for moving in (sprites.position, sprites.scale):
                moving.forget(rows, lines_between(int(rows.min()), int(rows.max())))
        return rows

    def __animate(self) -> None:
        frames = self._store_table.store.sprites.frame
        self.__read_clock()
        for look, rows in self.__animated:
            if (frame := look.frame_at(self.__now)._frame_id) != frames.cells[0][rows.item(0)]:
                frames.array[rows] = frame
                frames.touch(rows)

    def __read_clock(self) -> None:
        if self._tree_stage is not None:  # Off the stage, as in a frozen scene, tiles hold still.
            self.__now = self._tree_stage._step_scheduler.now

    def _set_tree_stage(self, stage: Stage | None) -> None:
        self.__read_clock()
        super()._set_tree_stage(stage)

    def _box_under(self, transform: Affine) -> Rect:
        grid = self.__grid
        # Only the tiles near a side can hang over it.
        depth = math.ceil(2 * self.__tiles.reach / min(grid.cell_size))
        rows, columns = slice(0, grid.rows), slice(0, grid.columns)
        sides = [
            (slice(0, depth), columns),
            (slice(max(grid.rows - depth, 0), None), columns),
            (rows, slice(0, depth)),
            (rows, slice(max(grid.columns - depth, 0), None)),
        ]
        if (contents := [self.__contents(side) for side in sides]) != self.__measured[0]:
            box = enclose([grid.area, *map(self.__boxes_in, sides)])
            self.__measured = contents, box or grid.area
        x, y, width, height = self.__measured[1]
        return transform.box(complex(x, y), complex(width, height))

    def __boxes_in(self, window: _Window) -> Rect:
        looks, which, corners = self.__gather(window)
        edges = np.array([look.summary[:4] for look in looks]).reshape(-1, 4)
        left, top, right, bottom = edges[which].T
        return Rect(corners.real + left, corners.imag + top, right - left, bottom - top)

    def _store_anchor(self, anchor: tuple[float, ...]) -> None:
        if anchor not in ((0, 0), (USE_PIVOT, USE_PIVOT)):
            raise ValueError("a tile layer turns about the map's origin and has no anchor")

    def _move_to_store(self, store: Store) -> None:
        old = self._store_table.store
        viewers_of(old).culled.discard(self)
        old.sprites.released += self.__rows.tolist()
        self.__rows, self.__covered, self.__animated = NO_KEYS, None, []
        self._tree_children.set(NO_KEYS)
        super()._move_to_store(store)
        viewers_of(store).culled.add(self)


def checked_cells(
    cells: ArrayLike, tiles: TileSet, shape: tuple[int, ...] | None = None
) -> NDArray[np.int32]:
    """A copy of `cells`, in which every number is a tile's."""
    array = np.asarray(cells)
    if array.dtype.kind not in "biu":
        raise TypeError(f"cells must be whole numbers, not {array.dtype}")
    if array.ndim != 2 or array.shape != (shape or array.shape):
        raise ValueError(
            f"cells must have the shape {shape or '(rows, columns)'}, not {array.shape}"
        )
    if not (known := np.isin(array, [EMPTY, *tiles.by_number])).all():
        tiles.tile(int(array[~known][0]))
    return np.array(array, np.int32, order="C")


def _between(least: float, most: float, count: int) -> slice:
    return slice(int(min(max(least, 0), count)), math.ceil(min(max(most, 0), count)))


def _holds_closely(outer: Rect, inner: Rect, most: float) -> bool:
    """Whether `outer` goes past `inner` on each side, and by no more than `most`."""
    (x, y, width, height), (inner_x, inner_y, inner_width, inner_height) = outer, inner
    left, top = inner_x - x, inner_y - y
    across = 0 <= left <= most and 0 <= width - inner_width - left <= most
    return across and 0 <= top <= most and 0 <= height - inner_height - top <= most

"""The attributes of nodes, a column for each. A node is a handle on one row."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.columns import Column
from glengine.display.rows import FIRST_CAPACITY, Rows
from glengine.timing.motion import DEGREE_KICK, PIXEL_KICK, SCALE_KICK, DeltaColumn

if TYPE_CHECKING:
    from glengine.display.store import Store

COLUMN_NAMES = (
    "position",
    "rotation",
    "scale",
    "skew",
    "anchor",
    "alpha",
    "tint",
    "visible",
    "interpolate",
    "frame",
    "parent",
    "scroll",
    "tiling",
    "z",
    "blend",
    "hit_reach",
)
DRAWN_COLUMNS = COLUMN_NAMES[:-3]  # The rest decide the order, or serve hit tests.
USE_PIVOT = 1e30  # In place of an anchor. Not NaN, which GLSL need not support.


class Table(Rows):
    __slots__ = (*COLUMN_NAMES, "motion_columns", "moved", "store", "x", "y")

    x: Any
    y: Any

    def __init__(self, store: Store) -> None:
        rows = FIRST_CAPACITY
        self.store = store
        self.position = DeltaColumn((0, 0), rows, PIXEL_KICK)
        self.rotation = DeltaColumn((0,), rows, DEGREE_KICK)
        self.scale = DeltaColumn((1, 1), rows, SCALE_KICK)
        self.skew = Column((0, 0), np.float64, rows)
        self.anchor = Column((USE_PIVOT, USE_PIVOT), np.float64, rows)
        self.alpha = Column((1,), np.float64, rows)
        self.tint = Column((255, 255, 255, 255), np.uint8, rows)
        self.visible = Column((True,), np.bool_, rows)
        self.interpolate = Column((True,), np.bool_, rows)
        self.frame = Column((0,), np.int32, rows)  # A row of images.texture.FRAMES.
        self.parent = Column((0,), np.int32, rows)  # A row of the store's groups.
        self.scroll = DeltaColumn((0, 0), rows, PIXEL_KICK)
        self.tiling = Column((0, 0, 0, 0), np.float32, rows)  # A box's size, and its tiles' scale.
        self.z = Column((0,), np.float64, rows)
        self.blend = Column((0,), np.uint8, rows)
        self.hit_reach = Column((0,), np.float64, rows)  # How far a hit area goes from the origin.
        super().__init__([getattr(self, name) for name in COLUMN_NAMES])
        self.motion_columns = (self.position, self.rotation, self.scale)
        for column in (self.position, self.frame, self.parent):
            column.allocate()
        # Positions are written more than all the rest together, so they get a short cut.
        self.x, self.y = self.position.cells
        self.moved = self.position.touched

    def flush(self) -> None:
        for column in self.columns:
            if column.dirty:
                column.flush()

    def transform_of(self, row: int) -> Affine:
        (scale_x, scale_y), (skew_x, skew_y) = self.scale.cells, self.skew.cells
        if not (self.rotation.cells[0][row] or skew_x[row] or skew_y[row]):
            return Affine(scale_x[row] + 0j, scale_y[row] * 1j, complex(self.x[row], self.y[row]))
        return Affine.of(
            complex(self.x[row], self.y[row]),
            self.rotation.cells[0][row],
            complex(scale_x[row], scale_y[row]),
            complex(skew_x[row], skew_y[row]),
        )

    def transforms_of(self, rows: NDArray[np.intp]) -> Affine:
        return Affine.of(
            as_points(self.position.values_at(rows)),
            self.rotation.values_at(rows)[:, 0],
            as_points(self.scale.values_at(rows)),
            as_points(self.skew.values_at(rows)),
        )

    def _resize(self, capacity: int) -> None:
        super()._resize(capacity)
        self.x, self.y = self.position.cells

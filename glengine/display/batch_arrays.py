"""The columns behind a SpriteBatch, and the tracking of who may be writing to them."""

import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.columns import ALL_LINES, Column, capacity_for
from glengine.display.table import USE_PIVOT
from glengine.images.texture import Texture
from glengine.timing.motion import DEGREE_KICK, PIXEL_KICK, SCALE_KICK, SnapshotColumn

MOTION_COLUMNS = ("position", "rotation", "scale")
ITEM_COLUMNS = (*MOTION_COLUMNS, "tint", "visible", "frame")  # Named as a sprite's are.


class BatchArrays:
    """A column counts as changed for as long as an array or view that was lent out is alive."""

    def __init__(self, textures: tuple[Texture, ...], count: int) -> None:
        rows = capacity_for(count)
        self.count = count
        self.textures = textures
        self.anchor: tuple[float, ...] = (USE_PIVOT, USE_PIVOT)
        self.position = SnapshotColumn((0, 0), rows)
        self.rotation = SnapshotColumn((0,), rows)
        self.scale = SnapshotColumn((1, 1), rows)
        self.tint = Column((255, 255, 255, 255), np.uint8, rows)
        self.frame = Column((0,), np.int32, rows)  # An index into `palette`.
        self.visible = Column((True,), np.bool_, rows)
        self.palette = Column((0,), np.int32, capacity_for(len(textures)))
        self.palette.allocate()
        self.palette.array[: len(textures), 0] = [texture._frame_id for texture in textures]
        self.lags = [0.0] * 3  # To draw positions, rotations and scales with.
        self._motion_columns = (self.position, self.rotation, self.scale)
        self.loans: dict[str, weakref.ref[NDArray[Any]]] = {}  # By the column's name.
        self.at_hand: dict[str, NDArray[Any]] = {}  # Loans that are kept alive, to lend again.

    @property
    def moving(self) -> bool:
        return any(column.moving for column in self._motion_columns)

    @property
    def version(self) -> int:
        """It goes up whenever an array may have been written to."""
        return sum(getattr(self, name).changes.version for name in ITEM_COLUMNS)

    def lend(self, name: str) -> NDArray[Any]:
        loan = self.loans.get(name)
        array = None if loan is None else loan()
        if array is None:
            column: Column = getattr(self, name)
            column.allocate()
            values = column.array[: self.count]
            # Through a memoryview, so that slices of the loan keep it alive and not the column.
            array = np.asarray((values[:, 0] if values.shape[1] == 1 else values).data)
            self.loans[name] = weakref.ref(array)
        return array

    def flush(self) -> None:
        if self.loans:
            for name, loan in tuple(self.loans.items()):
                getattr(self, name).record(ALL_LINES)
                if loan() is None:
                    del self.loans[name]

    def track_motion(self, tracked: bool) -> None:
        for column in self._motion_columns:
            column.track(tracked)

    def forget_motion(self, rows: NDArray[np.intp]) -> None:
        for column in self._motion_columns:
            column.forget(rows)

    def begin_step(self, step: int) -> None:
        self.flush()
        for column in self._motion_columns:
            if column.allocated:
                column.begin_step(step)

    def end_step(self) -> None:
        self.flush()
        for column in self._motion_columns:
            column.end_step()

    def quads(
        self, step: int = 0, step_seconds: float = 0
    ) -> tuple[Affine, NDArray[Any], NDArray[Any]]:
        """Each item's transform and frame, and whether it shows. With a step, as it is drawn."""
        kicks = (PIXEL_KICK, DEGREE_KICK, SCALE_KICK)
        position, rotation, scale = (
            column.between_steps(step, kick * step_seconds, lag if step_seconds else 0)[
                : self.count
            ]
            for column, kick, lag in zip(self._motion_columns, kicks, self.lags, strict=True)
        )
        shown = self.visible.array[: self.count, 0].copy()
        for values in (position, rotation, scale):
            if not (finite := np.isfinite(values)).all():
                shown &= finite.all(axis=1)
                values[~finite] = 0
        frames = self.palette.array[self.frame.array[: self.count, 0] % len(self.textures), 0]
        return Affine.of(as_points(position), rotation[:, 0], as_points(scale)), frames, shown

    def prepare_to_draw(self, lag: float) -> None:
        self.flush()
        self.lags = [
            lag if lag and column.moving and column.discount_writes_between_steps() else 0.0
            for column in self._motion_columns
        ]

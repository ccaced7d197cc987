"""A column's copy on the GPU, kept up to date by version number."""

from collections.abc import Callable
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import LINE, LINE_BITS, Changes, Column, spans
from glengine.gpu.stats import Stats
from glengine.timing.motion import HISTORY, History, MotionColumn

# By numpy's kind of type: moderngl's name for the texture format, and the type to upload.
_FORMATS: dict[str, tuple[str, Any]] = {
    "f": ("f4", np.float32),
    "i": ("i4", np.int32),
    "u": ("f1", np.uint8),
    "b": ("f1", np.bool_),
}


class Mirror:
    """Layer 0 has the values. Once the column has moved, its history follows in layers 1 to 3."""

    __slots__ = ("_ctx", "_rows", "_seen", "_type", "history", "texture")

    texture: moderngl.TextureArray

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._rows = 0
        self.history: History | None = None
        self._seen = [-1]

    def shows(self, column: Column) -> bool:
        """A quick test that passes only if `sync` has nothing to do."""
        is_same = column.changes.version == self._seen[0] and len(column.array) == self._rows
        return is_same and getattr(column, "history", None) is None

    def sync(
        self, column: Column, stats: Stats, read: Callable[[slice], NDArray[Any]] | None = None
    ) -> None:
        """Upload the lines that changed. `read` gives the values, if not the column's own."""
        history = None
        if isinstance(column, MotionColumn) and (column.moving or column.history is self.history):
            history = column.history
        if len(column.array) != self._rows or history is not self.history:
            self._allocate(column, history)
        if column.changes.version != self._seen[0]:
            self._upload(0, column.changes, read or column.array.__getitem__, stats)
        if history is not None:
            for slot, changes in enumerate(history.changes):
                if changes.version != self._seen[1 + slot]:
                    self._upload(1 + slot, changes, history.layers[slot].__getitem__, stats)

    def _allocate(self, column: Column, history: History | None) -> None:
        rows, parts = column.array.shape
        layers = 1 if history is None else 1 + HISTORY
        texture_format, self._type = _FORMATS[column.array.dtype.kind]
        size = min(rows, LINE), -(-rows // LINE), layers
        self.texture = self._ctx.texture_array(size, parts, dtype=texture_format)
        self.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        self._rows, self.history, self._seen = rows, history, [-1] * layers

    def _upload(
        self, layer: int, changes: Changes, read: Callable[[slice], NDArray[Any]], stats: Stats
    ) -> None:
        width = min(self._rows, LINE)
        for span in spans(changes.since(self._seen[layer]), self._rows):
            values = read(span).astype(self._type, copy=False)
            lines = len(values) // width
            self.texture.write(values, (0, span.start >> LINE_BITS, layer, width, lines, 1))
            stats.data_uploads += 1
            stats.data_bytes += values.nbytes
        self._seen[layer] = changes.version

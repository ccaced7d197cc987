"""Finds the rows of a column whose values have really changed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import Column, spans
from glengine.display.children import NO_KEYS, Keys


class Watch:
    """It keeps a copy of the column, or of one `part` of it."""

    __slots__ = ("_column", "_copy", "_parts", "_seen")

    def __init__(self, column: Column, part: int | None = None) -> None:
        self._column = column
        self._parts = slice(None) if part is None else slice(part, part + 1)
        self._copy: NDArray[Any] = column.array[:0, self._parts]
        self._seen = 0

    def changed_rows(self) -> Keys:
        """Since it last looked."""
        column = self._column
        if column.changes.version == self._seen:
            return NO_KEYS
        values, found = column.array[:, self._parts], []
        if added := len(values) - len(self._copy):
            defaults = np.tile(column.default[self._parts], (added, 1))
            self._copy = np.concatenate([self._copy, defaults])
        for span in spans(column.changes.since(self._seen), len(values)):
            cells = (values[span] != self._copy[span]).ravel().nonzero()[0]
            found.append(cells // values.shape[1] + span.start)
            self._copy[span] = values[span]
        self._seen = column.changes.version
        return np.concatenate([NO_KEYS, *found])

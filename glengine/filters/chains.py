"""The filters of many nodes, as arrays."""

from collections.abc import Hashable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from glengine.filters.base import EDITS, RECORD, Filter


class Chains:
    """Call `refresh` before reading the arrays. Each has a row for a node, and a column a step."""

    def __init__(self, keys: NDArray[np.intp], chains: Sequence[Sequence[Filter]]) -> None:
        """`keys` name the nodes, and are in order. One more row stands for all other nodes."""
        self._keys, self.filters = np.append(keys, 0), [*chain.from_iterable(chains)]
        counts = np.array([*map(len, chains), 0])[:, None]
        steps = np.arange(max(counts.max(), 1))
        self.picks = np.where(steps < counts, counts.cumsum(axis=0) - counts + steps, -1)
        """Places in `filters`. Past the end of a chain it is -1, which picks an idle record."""
        self._edits = -1

    def rows_of(self, keys: NDArray[np.intp]) -> NDArray[np.intp]:
        rows = self._keys[:-1].searchsorted(keys)
        return np.where(self._keys.take(rows) == keys, rows, len(self._keys) - 1)

    def refresh(self) -> None:
        if self._edits == (edits := EDITS.count):
            return
        packed = [each._record or each._pack() for each in self.filters]
        records = np.frombuffer(b"".join([*packed, bytes(RECORD.itemsize)]), RECORD)
        self.records = records.take(self.picks)
        ids: dict[Hashable, int] = {None: 0}
        kinds = [ids.setdefault(each._kind, len(ids)) for each in self.filters]
        self.kinds = np.array([*kinds, 0]).take(self.picks)
        """Filters with the same number share their passes. It is 0 for one that does nothing."""
        self.paddings = self.records["padding"].sum(axis=1)
        self.active_counts = (self.kinds > 0).sum(axis=1)
        self.only_recolor = (self.active_counts == 1) & self.records["recolors"].any(axis=1)
        self.read_textures = bool(np.count_nonzero(records["texture_count"]))
        self._edits = edits

    def recolorings(self, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        """The numbers of the one filter that each has at work. The idle have only zeros."""
        return np.asarray(self.records["numbers"].take(rows, axis=0).sum(axis=1))

    def frame_ids(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """Of the textures that these rows' filters read."""
        picks = self.picks[rows][self.records["texture_count"][rows] > 0].tolist()
        found = {texture._frame_id for at in picks for texture in self.filters[at]._textures}
        return np.fromiter(found, np.intp)

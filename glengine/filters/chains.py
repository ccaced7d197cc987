"""The filters of many nodes, as arrays."""

from collections.abc import Hashable, Sequence
from itertools import chain

import numpy as np

from glengine.filters.base import EDITS, RECORD, Filter


class Chains:
    """Call `refresh` before reading the arrays. Each has a row for a node, and a column a step."""

    def __init__(self, chains: Sequence[Sequence[Filter]]) -> None:
        self.filters = [*chain.from_iterable(chains)]
        counts = np.fromiter(map(len, chains), np.intp, len(chains))[:, None]
        steps = np.arange(max(counts.max(initial=0), 1))
        # Places in `filters`. Past the end of a chain it is -1, which picks an idle record.
        self.picks = np.where(steps < counts, counts.cumsum(axis=0) - counts + steps, -1)
        self._edits = -1

    def refresh(self) -> None:
        if self._edits == EDITS.count:
            return
        self._edits = EDITS.count
        packed = [each._record or each._pack() for each in self.filters]
        records = np.frombuffer(b"".join([*packed, bytes(RECORD.itemsize)]), RECORD)
        self.records = records.take(self.picks)
        ids: dict[Hashable, int] = {None: 0}
        kinds = [ids.setdefault(each._kind, len(ids)) for each in self.filters]
        self.kinds = np.array([*kinds, 0]).take(self.picks)
        """Filters with the same number share their passes. It is 0 for one that does nothing."""
        self.paddings = self.records["padding"].sum(axis=1)
        self.active_counts = np.count_nonzero(self.kinds, axis=1)
        self.only_recolor = (self.active_counts == 1) & self.records["recolors"].any(axis=1)
        if self.only_recolor.any():
            self.recolorings = self.records["numbers"].sum(axis=1)  # Idle ones have only zeros.

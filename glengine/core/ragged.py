"""Lists of different lengths, end to end in one array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def count_off(counts: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For [2, 3], the owners [0, 0, 1, 1, 1] and their steps [0, 1, 0, 1, 2]."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def firsts_before(lasts: NDArray[np.intp]) -> NDArray[np.intp]:
    """Where each list begins, given where each has its last item."""
    firsts = np.zeros_like(lasts)
    firsts[1:] = lasts[:-1] + 1
    return firsts


def ranges(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.intp]:
    """All the numbers from each start up to its end."""
    lengths = ends - starts
    shifts = (ends - lengths.cumsum()).repeat(lengths)
    return np.asarray(shifts + np.arange(len(shifts)))

"""Finds the few groups of a large family whose worlds have changed since the last picture."""

import numpy as np

from glengine.core.affine import Affine
from glengine.display.children import NO_KEYS, Keys
from glengine.display.table import Table
from glengine.display.watch import Watch
from glengine.display.worlds import Family, Moment

WORTH_FINDING = 2000  # For fewer groups, it is quicker to compute them all.
_LARGEST_SHARE = 1 / 4
_WORLD_COLUMNS = ("position", "rotation", "scale", "skew", "alpha", "tint", "interpolate")


class Stirred:
    """Make it in a picture that computes the whole family, and ask it about each after that."""

    def __init__(self, groups: Table, family: Family) -> None:
        self._groups, self._family = groups, family
        # Made at the first question, as a family that keeps changing never gets that far.
        self._watches: list[Watch] = []
        self._lagging: list[Keys] = []
        self._steered: dict[int, Affine] = {}
        self._found: tuple[bytes, tuple[Keys, Family] | None] = b"?", None

    def part(self, moment: Moment, steered: dict[int, Affine]) -> tuple[Keys, Family] | None:
        """Their places in the family, and those as a family. None says to compute them all."""
        groups, is_first = self._groups, not self._watches
        if is_first:
            self._watches = [Watch(getattr(groups, name)) for name in _WORLD_COLUMNS]
        pieces = [*self._lagging, *map(Watch.changed_rows, self._watches)]
        columns = [column for column in groups.motion_columns if column.moving]
        self._lagging = [rows for column in columns for rows in column.rows_moved_in(moment.step)]
        if steered != self._steered:
            pieces.append(np.array([row for row, _ in steered.items() ^ self._steered.items()]))
            self._steered = steered
        rows = np.concatenate([NO_KEYS, *pieces, *self._lagging])
        if is_first or len(rows) > _LARGEST_SHARE * len(self._family.rows):
            return None
        if (key := rows.tobytes()) != self._found[0]:
            self._found = key, self._part_around(rows)
        return self._found[1]

    def _part_around(self, rows: Keys) -> tuple[Keys, Family] | None:
        places = self._family.find(rows)
        places = self._family.around(places[places > 0])
        if len(places) > _LARGEST_SHARE * len(self._family.rows):
            return None
        return places, self._family.part(places)

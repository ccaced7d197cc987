"""Emitters together: those that a stage steps, and those that a draw shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from glengine.core.affine import Affine, enclose
from glengine.core.rect import Rect

if TYPE_CHECKING:
    from glengine.display.emitter import Emitter
    from glengine.display.node import Node
    from glengine.display.store import Store
    from glengine.display.worlds import Moment, Placed


class SteppedEmitters:
    """Particles age as a step begins, and are born as it ends, when the emitter has moved."""

    def __init__(self) -> None:
        self.by_row: dict[int, Emitter] = {}
        self._teleported: set[int] = set()  # Group rows, since the last step ended.

    def add(self, emitter: Emitter) -> None:
        self.by_row[emitter._store_row] = emitter

    def discard(self, emitter: Emitter) -> None:
        self.by_row.pop(emitter._store_row, None)

    def note_teleport(self, group_row: int) -> None:
        if self.by_row:
            self._teleported.add(group_row)

    def begin_step(self, step: int, seconds: float) -> None:
        for emitter in [each for each in self.by_row.values() if each._begin_step(step, seconds)]:
            if emitter._stepped_in == step:  # Or an earlier listener removed it.
                emitter._complete()

    def end_step(self, seconds: float) -> None:
        teleported, self._teleported = self._teleported, set()
        for row, emitter in tuple(self.by_row.items()):
            if not emitter._end_step(seconds, teleported):
                del self.by_row[row]


class Showing:
    """Those of the emitters in `rows` that have particles, as they are at a moment."""

    def __init__(self, store: Store, rows: list[int], placed: Placed, moment: Moment) -> None:
        self.indices: list[int] = []  # In `rows`.
        self.emitters: list[Emitter] = []
        found: list[float] = []
        detours = {}
        for index, row in enumerate(rows):
            emitter = store.emitters[row]()
            if emitter is None or not (swarm := emitter._particle_swarm).length:
                continue
            if (space := emitter._particles_owner()) is not None:
                space_row = space._store_row
            else:
                path = emitter._path_to_particles()
                space = path[-1]._tree_parent if path else emitter
                space_row = 0 if space is None else space._store_row
                if len(path) > 1 and not placed.place_of(space_row):
                    # Their space is above the root that is drawn, so come down to that.
                    above = [node for node in path if not placed.place_of(node._store_row)]
                    detours[len(self.indices)] = undo(compose(above))
            self.indices.append(index)
            self.emitters.append(emitter)
            origin, time = swarm.origin, swarm.clock - swarm.epoch
            found += row, space_row, emitter._stepped_in, origin.real, origin.imag, time
        table = np.fromiter(found, np.float64, len(found)).reshape(-1, 6)
        own, spaces = placed.find(table[:, :2].astype(np.intp)).T
        between_steps = placed.worlds.interpolated[own] & (table[:, 2] == moment.step)
        self._lags = between_steps * (moment.lag * moment.step_seconds)
        self.times = table[:, 5] - self._lags
        """On the clocks of their records."""
        self.colors = placed.worlds.colors[own]
        worlds = placed.in_view.take(spaces)
        for index, detour in detours.items():
            across, down, origins = worlds
            across[index], down[index], origins[index] = placed.world_of(0).after(detour)
        self.spaces = worlds._replace(origin=worlds.apply(table[:, 3] + 1j * table[:, 4]))
        """From the coordinates of their records to the view's."""

    def box(self) -> Rect | None:
        spaces = map(Affine._make, zip(*self.spaces, strict=True))
        each = zip(self.emitters, spaces, self._lags, strict=True)
        return enclose(filter(None, (one._particle_box(space, lag) for one, space, lag in each)))


def rows_around_particles(store: Store) -> set[int]:
    """The group rows of the emitters that have particles, and of all their ancestors."""
    parents, rows = store.groups.parent.cells[0], {0}
    for row, reference in tuple(store.emitters.items()):
        if (emitter := reference()) is not None and emitter._particle_swarm.length:
            while row not in rows:
                rows.add(row)
                row = parents[row]
    return rows


def compose(path: list[Node]) -> Affine:
    transform = None
    for node in path:
        own = node._store_table.transform_of(node._store_row)
        transform = own if transform is None else own.after(transform)
    return transform or Affine()


def undo(transform: Affine) -> Affine:
    """The inverse, or for a flat transform one that shrinks everything to nothing."""
    return transform.inverse() if transform.determinant else Affine(0j, 0j)

"""Mirrors the emitters of one order on the GPU, and says how to draw a run of them.

A large emitter has its ring mirrored, so that only births are uploaded. Small ones are copied end
to end for each frame, which costs less than the draw calls that it saves.
"""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import Column, capacity_for, lines_between
from glengine.display.draw_list import DrawList
from glengine.display.emitters import Showing
from glengine.display.order import Order
from glengine.display.segments import MODE_SHIFT, Run
from glengine.display.store import Store
from glengine.gpu.mirrors import Mirror
from glengine.gpu.stats import Stats
from glengine.particles import flight, look, records
from glengine.particles.look import Look
from glengine.particles.swarm import MOST_RECORDS
from glengine.render import sprite_programs

_TEXELS_PER_EMITTER = 4  # Its axes; its origin, time and look; its colour; its mode.

# No draw has both these and the columns of sprites.
_SHARED = {"records": "position", "emitters": "rotation", "owners": "order"}
UNITS = {
    name: sprite_programs.UNITS[_SHARED.get(name, name)] for name in ("pages", "frames", *_SHARED)
}
CONSTANTS: dict[str, object] = {
    **sprite_programs.FRAME_CONSTANTS,
    "SOFT_TRIM": 1,
    "TEXELS_PER_EMITTER": _TEXELS_PER_EMITTER,
    **{name: getattr(records, name) for name in ("TEXELS_PER_RECORD", "TIME_NOISE")},
    **{name: getattr(flight, name) for name in ("LEGS", "LITTLE_DRAG")},
    **{name: getattr(look, name) for name in ("TEXELS_PER_KEY", "FACES_MOTION", "HAS_ANCHOR")},
    **{name: getattr(look, name) for name in ("BY_LIFE", "AT_RANDOM", "LOOPED")},
}


class Draw(NamedTuple):
    """`length` records from `first`, in a ring of `capacity`."""

    records: Mirror
    first: int
    length: int
    capacity: int
    emitter: int  # -1 if they are of several.


class _Table:
    """A column that is written afresh for each frame, and its mirror."""

    def __init__(self, ctx: moderngl.Context, parts: int, dtype: Any) -> None:
        self.mirror = Mirror(ctx)
        self._column = Column((0,) * parts, dtype, 1)
        self._column.allocate()

    def fill(self, pieces: list[NDArray[Any]], rows: int, stats: Stats) -> None:
        column = self._column
        if len(column.array) > 8 * capacity_for(rows) + 1024:
            column = self._column = Column(column.default.tolist(), column.array.dtype, 1)
            column.allocate()  # Its size differs, so the mirror starts afresh too.
        column.make_room(rows)
        if rows:
            np.concatenate(pieces, out=column.array[:rows].reshape(-1, pieces[0].shape[1]))
            column.record(lines_between(0, rows - 1))
        self.mirror.sync(column, stats)


class ParticleMirrors:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.emitters, self.owners = _Table(ctx, 4, np.float32), _Table(ctx, 1, np.int32)
        self._ctx = ctx
        self._gathered = _Table(ctx, 4, np.float32)
        self._rings: dict[Column, Mirror] = {}
        self._places: list[int] = []  # In the order, of the emitters that have particles.
        self._starts = [0]  # Where the records of each begin among those gathered.
        self._large: dict[int, Draw] = {}
        self._looks: list[Look] = []
        self.epoch: object = None  # That of the frame table, when the frames were last checked.

    def upload(self, store: Store, order: Order, draw_list: DrawList, stats: Stats) -> None:
        showing = Showing(store, order.emitter_rows, draw_list.placed, draw_list.moment)
        self._places = [*map(order.emitter_places.__getitem__, showing.indices)]
        self._upload_records(showing, stats)
        looks = [emitter._particle_look for emitter in showing.emitters]
        if looks != self._looks:
            self._looks, self.epoch = looks, None
            self._gather_looks()
        if not looks:
            return
        texels = np.empty((len(looks), 4 * _TEXELS_PER_EMITTER), np.float32)
        points = texels.view(np.complex64)
        points[:, 0], points[:, 1], points[:, 2] = showing.spaces
        texels[:, 6] = showing.times
        texels[:, 7] = self._look_starts + len(looks) * _TEXELS_PER_EMITTER
        texels[:, 8:12] = showing.colors
        texels[:, 12:] = order.column.array[self._places] >> MODE_SHIFT
        pieces = [texels.reshape(-1, 4), self._look_texels]
        self.emitters.fill(pieces, sum(map(len, pieces)), stats)

    def frame_ids(self) -> NDArray[np.intp]:
        return np.array([id_ for each in self._looks for id_ in each.frame_ids], np.intp)

    def draws(self, run: Run) -> Iterator[Draw]:
        start, stop = (bisect_left(self._places, run.first + end) for end in (0, run.length))
        starts, large = self._starts, self._large
        for end in (*(index for index in range(start, stop) if index in large), stop):
            if length := starts[end] - starts[start]:
                yield Draw(self._gathered.mirror, starts[start], length, MOST_RECORDS, -1)
            if end < stop:
                yield large[end]
            start = end

    def _gather_looks(self) -> None:
        if self._looks:
            pieces = [each.texels for each in self._looks]
            lengths = np.array([*map(len, pieces)])
            self._look_starts, self._look_texels = (
                lengths.cumsum() - lengths,
                np.concatenate(pieces),
            )

    def _upload_records(self, showing: Showing, stats: Stats) -> None:
        pieces: list[NDArray[Any]] = []
        starts, total, rings, self._large = [0], 0, {}, {}
        for index, emitter in enumerate(showing.emitters):
            swarm = emitter._particle_swarm
            if swarm.is_small and total < MOST_RECORDS // 2:
                pieces += swarm.pieces()
                total += swarm.length
            else:
                column = swarm.mirrored()
                mirror = rings[column] = self._rings.get(column) or Mirror(self._ctx)
                mirror.sync(column, stats)
                self._large[index] = Draw(
                    mirror, swarm.first, swarm.length, len(swarm.records), index
                )
            starts.append(total)
        self._starts, self._rings = starts, rings
        self._gathered.fill(pieces, total * records.TEXELS_PER_RECORD, stats)
        ends = np.array(starts)
        owners = np.arange(len(ends) - 1).repeat(ends[1:] - ends[:-1])
        self.owners.fill([owners[:, None]], total, stats)

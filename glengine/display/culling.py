"""Leaves out the sprites that lie still and far from the view, as most of a large world does.

They are measured once. From then on a picture costs a look at what has changed: a line of sprites
that was written to, or a group that has turned, is simply drawn. Only when a group has moved by
half a view are the sprites picked again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.columns import Column, lines_between, rows_in
from glengine.display.bounds import farthest_edges
from glengine.display.children import Keys
from glengine.display.draw_list import TEXELS_PER_GROUP, DrawList
from glengine.display.order import Item
from glengine.display.segments import Run
from glengine.display.table import USE_PIVOT, Table
from glengine.images.texture import FRAMES

if TYPE_CHECKING:
    from glengine.display.store import Store

WORTH_CULLING = 4000  # Sprites.
CALM_DRAWS = 12  # What has not changed in this many is taken to be scenery.
_REVIEW_DRAWS = 120
_DRIFT = 0.45  # Views. Half a view more is kept on each side, and the rest is for stray pixels.
_SHAPING = ("position", "scale", "skew", "anchor", "frame", "parent", "tiling")


class Culler:
    """One renderer's view of one order."""

    def __init__(self) -> None:
        self.places: Keys | None = None  # Those to draw, unless that is nearly all.
        self.column = Column((0,), np.int32, 1)  # The order's entries at those places.
        self.column.allocate()
        self._scenery: _Scenery | None = None
        self._versions = [-1] * len(_SHAPING)
        self._draws = 0
        self._restless_lines = 0  # Since the calm was last tested for.
        self._earlier_axes = np.zeros((0, 4), np.float32)
        self._order_of: tuple[object, object] = None, None

    def update(self, store: Store, draw_list: DrawList, view_size: complex) -> None:
        lines = self._changed_lines(store.sprites)
        self._restless_lines |= lines
        if self._scenery is not None and self._scenery.frames_changed():
            self._scenery = None
        moment, self._draws = self._draws % _REVIEW_DRAWS, self._draws + 1
        if moment == 0:
            self._restless_lines, self._earlier_axes = 0, _poses(draw_list)[:, :4].copy()
        elif moment == CALM_DRAWS:
            self._review(store.sprites, draw_list)
        scenery = self._scenery
        far = None if scenery is None else scenery.far_rows(draw_list, lines, view_size)
        order, (last_far, last_items) = draw_list.order, self._order_of
        if far is None:
            self.places, self._order_of = None, (None, None)
        elif far is not last_far or order.items is not last_items:
            self._order_of, kept = (far, order.items), np.ones(len(order.keys), np.bool_)
            _leave_out(store, order.items, ~far.take(order.keys, mode="clip"), kept)
            self.places = places = kept.nonzero()[0]
            self.column.make_room(len(places))
            self.column.array[: len(places)] = order.column.values_at(places)
            self.column.record(lines_between(0, len(places)))

    def _changed_lines(self, sprites: Table) -> int:
        lines = sprites.position.moving_lines | sprites.scale.moving_lines
        for index, name in enumerate(_SHAPING):
            changes = getattr(sprites, name).changes
            if changes.version != self._versions[index]:
                lines |= changes.since(self._versions[index])
                self._versions[index] = changes.version
        return lines

    def _review(self, sprites: Table, draw_list: DrawList) -> None:
        """Measure again if much more is now calm."""
        rows, before = draw_list.order.sprite_rows, self._earlier_axes
        least = WORTH_CULLING // 2 + (self._scenery.count * 5 // 4 if self._scenery else 0)
        if len(rows) < least:
            return
        rows = rows[~rows_in(self._restless_lines, sprites.capacity).take(rows)]
        axes = _poses(draw_list)[: len(before), :4]
        steady = np.append((axes == before).all(axis=1), False)
        rows = rows[steady.take(sprites.parent.array[:, 0].take(rows), mode="clip")]
        if len(rows) >= least:
            self._scenery = _Scenery(sprites, draw_list, rows)


class _Scenery:
    """A circle around each of some sprites, measured from its group's origin in the view."""

    def __init__(self, sprites: Table, draw_list: DrawList, rows: Keys) -> None:
        self.count = len(rows)
        self._rows, self._groups = rows, sprites.parent.array[:, 0].take(rows).astype(np.intp)
        self._poses = _poses(draw_list)[: self._groups.max() + 1].copy()
        across, down, _ = self._poses.view(np.complex64).T
        positions = draw_list.narrow_positions(sprites, slice(None)).take(rows, axis=0)
        axes = Affine(across.take(self._groups), down.take(self._groups))
        frames = sprites.frame.array[:, 0].take(rows)
        self._centres = axes.turn(as_points(positions))
        zooms = np.hypot(abs(across), abs(down)).take(self._groups)
        self._radii = _reaches(sprites, rows, frames) * zooms
        with FRAMES.lock:
            self._frames, self._frames_at = np.bincount(frames) > 0, FRAMES.version
        self._watched = np.bincount(self._groups) > 0
        self._loose_lines = 0
        self._limits = np.zeros(0)
        self._view_size = 0j
        self._groups_at = -1
        self._far: NDArray[np.bool_] | None = None

    def frames_changed(self) -> bool:
        """A cached node's frame changes size with what is in it."""
        if FRAMES.version == self._frames_at:
            return False
        with FRAMES.lock:
            version = FRAMES.version
            changed, self._frames_at = FRAMES.changed_since(self._frames_at), version
        used = self._frames
        return changed is None or any(frame < len(used) and used[frame] for frame in changed)

    def far_rows(
        self, draw_list: DrawList, lines: int, view_size: complex
    ) -> NDArray[np.bool_] | None:
        """By row, whether it can be left out; the last stands for all after it. None if few can."""
        holds = not lines & ~self._loose_lines and view_size == self._view_size
        if holds and draw_list.groups.changes.version == self._groups_at:
            return self._far
        self._groups_at, poses = draw_list.groups.changes.version, _poses(draw_list)
        poses = poses[: len(self._poses)]
        if holds and not np.count_nonzero(abs(poses - self._poses) > self._limits):
            return self._far
        self._loose_lines, self._view_size = self._loose_lines | lines, view_size
        self._pick(poses)
        return self._far

    def _pick(self, poses: NDArray[Any]) -> None:
        (width, height), rows = (self._view_size.real, self._view_size.imag), self._rows
        self._watched &= (poses[:, :4] == self._poses[:, :4]).all(axis=1)
        self._poses = poses.copy()
        limits = (0, 0, 0, 0, _DRIFT * width, _DRIFT * height)
        self._limits = np.where(self._watched[:, None], limits, np.inf)
        far = np.zeros(rows.max() + 2, np.bool_)
        valid = self._watched.take(self._groups) & ~rows_in(self._loose_lines, len(far)).take(rows)
        self.count = int(np.count_nonzero(valid))
        centres = self._centres + self._poses.view(np.complex64)[:, 2].take(self._groups)
        valid &= np.maximum(abs(centres.real) - width, abs(centres.imag) - height) > self._radii
        far[rows] = valid
        self._far = far if np.count_nonzero(valid) >= WORTH_CULLING // 4 else None


def _poses(draw_list: DrawList) -> NDArray[Any]:
    """By group row: the two axes and the origin, as the shader reads them."""
    texels = draw_list.groups.array
    whole = texels[: len(texels) // TEXELS_PER_GROUP * TEXELS_PER_GROUP]
    return whole.reshape(-1, TEXELS_PER_GROUP * 4)[:, :6]


def _reaches(sprites: Table, rows: Keys, frames: NDArray[Any]) -> NDArray[Any]:
    """How far each goes from its position at most, however it turns."""
    if sprites.anchor.allocated:
        edges = farthest_edges(frames, sprites.anchor.values_at(rows))
    else:  # Once for each frame, and not for each sprite.
        edges = farthest_edges(np.arange(frames.max() + 1), np.array(USE_PIVOT)).take(frames, 0)
    # The sum of the two sides covers any skew. Each has a unit to spare.
    reaches: NDArray[Any] = edges[:, 0] + edges[:, 1] + 2
    if sprites.scale.allocated:
        scales = abs(sprites.scale.values_at(rows))
        reaches *= np.maximum(scales[:, 0], scales[:, 1])
    if sprites.tiling.allocated:
        reaches[sprites.tiling.array[:, 2].take(rows) != 0] = 1e30
    return reaches


def _leave_out(
    store: Store, items: list[Item], near: NDArray[np.bool_], kept: NDArray[np.bool_]
) -> None:
    """A filter may spread what is far into the view, so all beneath one is kept."""
    for item in items:
        if isinstance(item, Run):
            span = slice(item.first, item.first + item.length)
            kept[span] = near[span]
        elif not store.effects[item.key].filters:
            _leave_out(store, item.items, near, kept)

"""Where the quads of an order are in the view, for the layers and copies that must fit them."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.compositing import NEEDS_BACKDROP
from glengine.core.rect import Rect
from glengine.display.bounds import frame_boxes
from glengine.display.children import Keys
from glengine.display.emitters import Showing
from glengine.display.order import Item, Order
from glengine.display.segments import Run
from glengine.display.worlds import Moment, Placed

if TYPE_CHECKING:
    from glengine.display.store import Store

Edges = tuple[float, float, float, float]  # Left, top, right and bottom.

EVERYWHERE: Edges = (-1e30, -1e30, 1e30, 1e30)
NOWHERE: Edges = (1e30, 1e30, -1e30, -1e30)
MOST_MEASURED = 20_000  # A layer of more quads is taken to fill the view.
_MOST_PARTICLES = 4000  # These cost more to measure.


class Extents:
    """All is measured from the middle of the view, and as it is drawn between steps."""

    def __init__(self, store: Store, order: Order, placed: Placed, moment: Moment) -> None:
        self._store, self._order, self._placed, self._moment = store, order, placed, moment
        self._particle_edges: dict[Run, Edges] = {}

    def quads_of(self, run: Run) -> NDArray[Any]:
        """The edges of each quad, as an (n, 4) array."""
        if not run.batch_row:
            first = self._measured[0].searchsorted(run.first)
            return self._measured[1][first : first + run.length]
        batch = self._store.batches[run.batch_row]
        transforms, frames, shown = batch.quads(self._moment.step, self._moment.step_seconds)
        world = self.world_of(~run.batch_row)
        return _edges(frame_boxes(world.after(transforms), frames, np.array(batch.anchor)), shown)

    def around(self, run: Run) -> Edges:
        if run.of_emitters:
            if run not in self._particle_edges:
                self._particle_edges[run] = self._around_particles(run)
            return self._particle_edges[run]
        count = self._store.batches[run.batch_row].count if run.batch_row else run.length
        if count > MOST_MEASURED:
            return EVERYWHERE
        edges = self.quads_of(run)
        if count == 1:
            return tuple(edges[0].tolist())
        return (*edges[:, :2].min(axis=0).tolist(), *edges[:, 2:].max(axis=0).tolist())

    def world_of(self, key: int) -> Affine:
        if key < 0:
            return self._placed.world_of(~key)
        return Affine._make(self._sprite_layers[0][key])

    def parent_world_of(self, key: int) -> Affine:
        table = self._store.groups if key < 0 else self._store.sprites
        return self._placed.world_of(table.parent.cells[0][~key if key < 0 else key])

    def opacity_of(self, key: int, inherits: bool) -> float:
        """What an isolated node's layer is faded by."""
        if key < 0:
            return float(self._placed.worlds.opacities[self._placed.place_of(~key)])
        own, passed = self._sprite_layers[1][key]
        return own * passed if inherits else own

    def worlds_of(self, rows: Keys) -> tuple[Affine, Keys]:
        """Those of some sprites, and the places of their parents among the groups' worlds."""
        sprites, (step, seconds, lag), placed = self._store.sprites, self._moment, self._placed
        parents = placed.find(sprites.parent.array[:, 0].take(rows))
        lags = lag * (placed.worlds.interpolated[parents] & sprites.interpolate.array[rows, 0])
        position = as_points(sprites.position.between_steps(rows, step, seconds, lags))
        outer = placed.in_view.take(parents)
        if not (sprites.rotation.allocated or sprites.scale.allocated or sprites.skew.allocated):
            return outer._replace(origin=outer.apply(position)), parents
        rotation, scale = (
            column.between_steps(rows, step, seconds, lags) for column in sprites.motion_columns[1:]
        )
        skew = as_points(sprites.skew.values_at(rows))
        return outer.after(Affine.of(position, rotation[:, 0], as_points(scale), skew)), parents

    def edges_of(self, rows: Keys, worlds: Affine, alone: Any = False) -> NDArray[Any]:
        """Those of some sprites under these transforms. One that is `alone` is always shown."""
        sprites = self._store.sprites
        frames, anchors = sprites.frame.array[:, 0].take(rows), sprites.anchor.values_at(rows)
        tilings = sprites.tiling.values_at(rows) if sprites.tiling.allocated else None
        shown = sprites.visible.array[rows, 0] | alone
        return _edges(frame_boxes(worlds, frames, anchors, tilings), shown)

    def opacities_of(self, rows: Keys, parents: Keys) -> tuple[NDArray[Any], NDArray[Any]]:
        """Some sprites' own, and those that their parents pass them."""
        sprites = self._store.sprites
        own = sprites.alpha.array[rows, 0].clip(0, 1) * sprites.tint.array[rows, 3] / 255
        return own, self._placed.worlds.colors[parents, 3]

    def _around_particles(self, run: Run) -> Edges:
        rows = (~self._order.keys[run.first : run.first + run.length]).tolist()
        showing = Showing(self._store, rows, self._placed, self._moment)
        # Each emitter costs about what a hundred particles do.
        if sum(100 + each._particle_swarm.length for each in showing.emitters) > _MOST_PARTICLES:
            return EVERYWHERE
        box = showing.box()
        return NOWHERE if box is None else (box.x, box.y, box.right, box.bottom)

    @cached_property
    def _sprite_layers(self) -> tuple[dict[int, list[complex]], dict[int, list[float]]]:
        """The world and the opacities of each sprite that is a layer."""
        keys = [key for key in self._order.layer_keys if key >= 0]
        worlds, parents = self.worlds_of(rows := np.array(keys, np.intp))
        opacities = np.array(self.opacities_of(rows, parents)).T.tolist()
        by_key = dict(zip(keys, np.array(worlds).T.tolist(), strict=True))
        return by_key, dict(zip(keys, opacities, strict=True))

    @cached_property
    def _measured(self) -> tuple[Keys, NDArray[Any]]:
        """The places of the order that may be asked about, and their edges."""
        wanted, alone = np.zeros((2, len(self._order.keys)), np.bool_)
        _mark(self._order.items, wanted, alone, False)
        places = wanted.nonzero()[0]
        rows = self._order.keys[places]
        return places, self.edges_of(rows, self.worlds_of(rows)[0], alone[places])


def _mark(
    items: list[Item], wanted: NDArray[np.bool_], alone: NDArray[np.bool_], inside: bool
) -> None:
    for item in items:
        if not isinstance(item, Run):
            _mark(item.items + (item.mask or []), wanted, alone, True)
        elif not (item.batch_row or item.of_emitters or item.bundle):
            if item.mode in NEEDS_BACKDROP or (inside and item.length <= MOST_MEASURED):
                wanted[item.first : item.first + item.length] = True
            if not item.inherits:
                alone[item.first] = True


def _edges(boxes: Rect, shown: NDArray[np.bool_]) -> NDArray[Any]:
    edges = np.array([boxes.x, boxes.y, boxes.right, boxes.bottom]).T
    edges[~(shown & np.isfinite(edges).all(axis=1))] = NOWHERE
    return edges

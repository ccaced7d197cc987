"""For the nodes that depend on the view: cameras and their layers, and tile layers."""

from __future__ import annotations

import weakref
from collections.abc import Collection
from typing import TYPE_CHECKING, Protocol

from glengine.core.affine import Affine
from glengine.core.fit import View
from glengine.display.effects import is_within, lineage
from glengine.display.worlds import Moment, Placed
from glengine.timing.motion import HISTORY, DeltaColumn, believable_motion

if TYPE_CHECKING:
    from glengine.display.node import Node
    from glengine.display.steered import Steered

_NUDGE = 1 / 64  # As in shaders/frames.glsl, so that the world and pixel art round the same way.


class Culled(Protocol):
    def _fill_view(self, root: Node, placed: Placed, view: View) -> None:
        """Have quads for all that `view` shows."""


class Viewers:
    """Those of one store."""

    def __init__(self) -> None:
        self.culled: weakref.WeakSet[Culled] = weakref.WeakSet()
        self.snapped: dict[int, weakref.ref[Node]] = {}  # Groups kept on whole pixels, by id.
        self._steered: dict[int, weakref.ref[Steered]] = {}  # By row.
        self._layers: dict[int, list[weakref.ref[Steered]]] = {}  # By their camera's row.
        self._surveyed_at = -1

    def enrol(self, node: Steered) -> None:
        self._steered[node._store_row], self._surveyed_at = weakref.ref(node), -1

    def release(self, node: Steered) -> None:
        del self._steered[node._store_row]
        self._surveyed_at = -1

    def layers_of(self, camera: Steered) -> list[Steered]:
        """The parallax layers that it moves."""
        if len(self._steered) == 1:
            return []
        parents = camera._store_table.parent
        parents.flush()
        if parents.changes.version != self._surveyed_at:
            self._surveyed_at, self._layers = parents.changes.version, {}
            for node in self._all_steered():
                if (above := node._steering_camera()) is not None:
                    self._layers.setdefault(above._store_row, []).append(weakref.ref(node))
        references = self._layers.get(camera._store_row, ())
        return [layer for each in references if (layer := each()) is not None]

    def settle(self) -> None:
        """Bring their rows up to date, as after a change of the stage's size."""
        for node in self._all_steered():
            node._settle_transform()

    def steer(self, root: Node, view: View, moment: Moment) -> dict[int, Affine]:
        """By group row, the transforms to draw in place of those in the store."""
        nodes: list[Node] = []
        for node in self._all_steered():
            if is_within(node, root):
                node._settle_transform()
                nodes.append(node)
        if self.snapped:
            snapped = (each() for each in self.snapped.values())
            nodes += [each for each in snapped if each is not None and is_within(each, root)]
        sight = Sight(root, view, moment, self.snapped)
        return {node._store_row: sight.transform_of(node) for node in nodes}

    def fill(self, root: Node, placed: Placed, view: View) -> None:
        if self.culled:
            for node in self.culled:
                node._fill_view(root, placed, view)

    def _all_steered(self) -> list[Steered]:
        alive = [node for each in self._steered.values() if (node := each()) is not None]
        if len(alive) < len(self._steered):
            self._steered = {node._store_row: weakref.ref(node) for node in alive}
        return alive


def position_in_row(node: Node) -> complex:
    """Its stored position, which for a steered node is not `position`."""
    table, row = node._store_table, node._store_row
    return complex(table.x[row], table.y[row])


class Sight:
    """Where single nodes are in one picture, which may fall between two steps."""

    __slots__ = ("_root", "_snapped", "_transforms", "_view", "moment")

    def __init__(self, root: Node, view: View, moment: Moment, snapped: Collection[int]) -> None:
        self.moment = moment
        self._root, self._view, self._snapped = root, view, snapped
        self._transforms: dict[int, Affine] = {}

    def lag_of(self, node: Node) -> float:
        lag, table = self.moment.lag, node._store_table
        if lag and (table.interpolate.allocated or table.store.groups.interpolate.allocated):
            return lag * all(above.interpolate for above in lineage(node))
        return lag

    def position_of(self, node: Node, lag: float | None = None) -> complex:
        """That in its row, `lag` of a step ago, or else as it is drawn."""
        lag = self.lag_of(node) if lag is None else lag
        return complex(*self._drawn(node._store_table.position, node._store_row, lag))

    def attitude_of(self, node: Node, lag: float) -> tuple[float, complex]:
        """The rotation and scale in its row, `lag` of a step ago."""
        table, row = node._store_table, node._store_row
        return self._drawn(table.rotation, row, lag)[0], complex(
            *self._drawn(table.scale, row, lag)
        )

    def transform_at(self, node: Node, place: complex, lag: float) -> Affine:
        """That in its row, `lag` of a step ago, but for the position."""
        table = node._store_table
        if not (table.rotation.allocated or table.scale.allocated or table.skew.allocated):
            return Affine(origin=place)
        return Affine.of(place, *self.attitude_of(node, lag), complex(node.skew_x, node.skew_y))

    def stored_transform_of(self, node: Node) -> Affine:
        lag = self.lag_of(node)
        return self.transform_at(node, self.position_of(node, lag), lag)

    def _drawn(self, column: DeltaColumn, row: int, lag: float) -> list[float]:
        values = [cells[row] for cells in column.cells]
        if lag and column.moving and column.history is not None:
            (step, seconds, _), deltas = self.moment, column.history.layers[:, row].tolist()
            before, earlier = deltas[(step - 1) % HISTORY], deltas[(step - 2) % HISTORY]
            for part, latest in enumerate(deltas[step % HISTORY]):
                if latest:
                    kick = column.kick * seconds
                    values[part] -= lag * believable_motion(
                        latest, before[part], earlier[part], kick
                    )
        return values

    def transform_of(self, node: Node) -> Affine:
        if (transform := self._transforms.get(id(node))) is None:
            steer = getattr(node, "_transform_in", None)
            transform = self.stored_transform_of(node) if steer is None else steer(self)
            if id(node) in self._snapped:
                transform = self.snapped(node, transform)
            self._transforms[id(node)] = transform
        return transform

    def within(self, node: Node | None, top: Node | None) -> Affine:
        """From a node's coordinates to those of `top`, which is above it."""
        transform = Affine()
        for above in lineage(node):
            if above is top:
                break
            transform = self.transform_of(above).after(transform)
        return transform

    def snapped(self, node: Node, transform: Affine) -> Affine:
        """`transform`, moved so that it puts the node's origin on the corner of a real pixel."""
        (across, down), (left, top, *_) = self._view.density, self._view.region
        pixels = Affine(across + 0j, down * 1j, complex(-left * across, -top * down))
        pixels = pixels.after(self.within(node._tree_parent, self._root._tree_parent))
        if not pixels.determinant:
            return transform
        place = pixels.apply(transform.origin)
        x, y = ((part + 0.5 + _NUDGE) // 1 for part in (place.real, place.imag))
        return transform._replace(origin=pixels.unapply(complex(x, y)))

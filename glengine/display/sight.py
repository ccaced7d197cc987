"""For the nodes that depend on the view: cameras and their layers, and tile layers."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Protocol

import numpy as np

from glengine.core.affine import Affine
from glengine.core.fit import View
from glengine.display.effects import is_within, lineage
from glengine.display.worlds import Moment, Placed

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
        self.steered: weakref.WeakSet[Steered] = weakref.WeakSet()
        self.culled: weakref.WeakSet[Culled] = weakref.WeakSet()

    def steer(self, root: Node, view: View, moment: Moment) -> dict[int, Affine]:
        """By group row, the transforms to draw in place of those in the store."""
        nodes = [node for node in self.steered if is_within(node, root)]
        for node in nodes:
            node._settle_transform()
        sight = Sight(root, view, moment)
        return {node._store_row: sight.transform_of(node) for node in nodes}

    def fill(self, root: Node, placed: Placed, view: View) -> None:
        for node in self.culled:
            node._fill_view(root, placed, view)


class Sight:
    """Where single nodes are in one picture, which may fall between two steps."""

    def __init__(self, root: Node, view: View, moment: Moment) -> None:
        self.moment = moment
        self._root, self._view = root, view
        self._transforms: dict[int, Affine] = {}

    def lag_of(self, node: Node) -> float:
        lag = self.moment.lag
        return lag if lag and all(at.interpolate for at in lineage(node)) else 0.0

    def pose_of(self, node: Node, lag: float) -> tuple[complex, float, complex]:
        """The position, rotation and scale in a node's row, `lag` of a step ago."""
        row, (step, seconds, _) = node._store_row, self.moment
        position, (rotation,), scale = (
            column.between_steps(np.array([row]), step, seconds, np.array([lag]))[0].tolist()
            if lag and column.moving and column.history and column.history.layers[:, row].any()
            else [cells[row] for cells in column.cells]
            for column in node._store_table.motion_columns
        )
        return complex(*position), rotation, complex(*scale)

    def stored_transform_of(self, node: Node) -> Affine:
        return Affine.of(*self.pose_of(node, self.lag_of(node)), complex(node.skew_x, node.skew_y))

    def transform_of(self, node: Node) -> Affine:
        if (transform := self._transforms.get(id(node))) is None:
            steer = getattr(node, "_transform_in", None)
            transform = self.stored_transform_of(node) if steer is None else steer(self)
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

"""Where the nodes of a bundle lie in one frame, and which of them need a picture of their own.

Boxes here are rows of the least x and y, and minus the greatest, in whole pixels of the surfaces'
grid. The lesser of two is then their union, the greater their overlap, and a subtraction widens.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.core.boxes import Box
from glengine.core.ragged import ranges
from glengine.display.bundles import Bundle
from glengine.display.children import Keys
from glengine.display.extents import MOST_MEASURED, Extents
from glengine.display.store import Store
from glengine.display.worlds import Placed
from glengine.render.surfaces import FARTHEST, is_upright, most_offscreen

Boxes = NDArray[np.float64]

SIGNS = np.array([1.0, 1.0, -1.0, -1.0])
_NOWHERE, _EVERYWHERE = float(FARTHEST), float(-FARTHEST)


class Layout:
    """Each array has a row for a node. Nothing is measured until it is wanted."""

    clips: Boxes
    """What is in a node is drawn only here. If it has a cell, that covers just this."""
    shown: Boxes
    """The pixels that it may change."""
    is_shown: NDArray[np.bool_]

    def __init__(
        self,
        bundle: Bundle,
        store: Store,
        keys: Keys,
        placed: Placed,
        extents: Extents,
        space: Affine,
    ) -> None:
        """`keys` are the order's, and `space` takes the view to the grid."""
        self.bundle, self.space = bundle, space
        self._store, self._keys, self._placed, self._extents = store, keys, placed, extents
        records, chains = bundle.records, store.effects.chains
        self.chains, self.chain_rows = chains, chains.rows_of(records["key"])
        self.is_sprite = is_sprite = records["key"] >= 0
        self.is_recolored = is_sprite & chains.only_recolor[self.chain_rows]
        """A hit flash is on one quad, and so needs no picture."""
        self.is_filtered = (chains.active_counts[self.chain_rows] > 0) & ~self.is_recolored
        self.has_soft_box = records["has_rect_mask"]
        """Whether it has a rectangle that a scissor cannot stand in for."""
        if bundle.has_rect_masks:
            self.has_soft_box = self.has_soft_box & (records["inverted"] | ~is_upright(self.sides))
        self.is_soft = self.has_soft_box | records["has_node_mask"]
        self.has_cell = self.is_filtered | (self.is_soft & ~is_sprite)
        if np.count_nonzero(flattened := records["isolates"] & ~is_sprite):
            self.has_cell |= flattened & ~(bundle.is_plain & (self.opacities == 1))
        self.needs_sheets = bundle.has_node_masks or bool(np.count_nonzero(self.has_cell))
        self.depths = np.zeros(len(records), np.intp)
        """How many cells each is in."""
        for at in bundle.nested:
            self.depths[at] = (self.depths + self.has_cell)[bundle.parents[at]]

    def fit(self, clip: Box) -> None:
        """Work out `clips`, `shown` and `is_shown`, for a target that shows only `clip`."""
        bundle, needs_box = self.bundle, self.has_cell | self.is_soft
        self.clips = self.shown = np.maximum(self._mask_boxes, SIGNS * clip)
        if not (np.count_nonzero(needs_box) or bundle.nested):
            self.is_shown = _has_area(self.clips)
            return
        reach, margins = self.inner - self._margins, np.minimum(self._margins, most_offscreen(clip))
        reach[self.inner[:, 0] == _NOWHERE] = _NOWHERE
        if np.count_nonzero(self.has_cell):
            reach[self.has_cell & ((self.opacities <= 0) | (self.units.determinant == 0))] = (
                _NOWHERE
            )
        self.shown, self.is_shown = np.empty_like(reach), np.empty(len(reach), np.bool_)
        for at in (slice(None), *bundle.nested):
            limits = self.clips[at]
            if not isinstance(at, slice):
                limits = np.maximum(self._mask_boxes[at], self.clips[bundle.parents[at]])
            self.shown[at] = shown = np.maximum(limits, reach[at])
            self.is_shown[at] = is_shown = _has_area(shown)
            # A cell has a clear border, since filters read the edge for all beyond it.
            cells = np.maximum(reach[at] - 1, limits - margins[at])
            clips = np.where(needs_box[at, None], shown, limits)
            np.copyto(clips, cells, where=self.has_cell[at, None])
            clips[~is_shown] = _NOWHERE
            self.clips[at] = clips

    def reach(self) -> Box:
        """The pixels that the bundle's runs can touch."""
        places, owners = self.bundle.members
        boxes = self._outer(self.inner, (self.bundle.parents < 0).nonzero()[0])
        if len(rows := self._keys[places[owners < 0]]) > MOST_MEASURED:
            boxes = np.full((1, 4), _EVERYWHERE)
        elif len(rows):
            worlds = self.space.after(self._extents.worlds_of(rows)[0])
            boxes = np.vstack([boxes, _around(self._extents.edges_of(rows, worlds))])
        left, low, right, high = (boxes.min(axis=0) * SIGNS).astype(int).tolist()
        return (left, low, right, high) if left < right else (0, 0, 0, 0)

    @cached_property
    def inner(self) -> Boxes:
        """Around what is in each, before its own filters and mask."""
        inner: Boxes = self._quad_boxes[0]
        owners = self.bundle.parents
        for level in reversed(self.bundle.nested):
            inner = np.minimum(inner, _united(self._outer(inner, level), owners[level], len(inner)))
        return inner

    @property
    def worlds(self) -> Affine:
        """From each one's coordinates to the grid."""
        return self._placement[0]

    @property
    def opacities(self) -> NDArray[Any]:
        """What each one's picture is faded by."""
        return self._placement[2]

    @cached_property
    def units(self) -> Affine:
        """From its filters' units to the grid."""
        across, down, _ = self._placed.in_view.take(self._placement[1])
        return Affine(self.space.turn(across), self.space.turn(down), self.worlds.origin)

    @cached_property
    def sides(self) -> Affine:
        """Where the sides and the corner of its rectangle lie on the grid."""
        rects, worlds = self.bundle.records["rect"], self.worlds
        corners = worlds.apply(as_points(rects[:, :2]))
        return Affine(worlds.x_axis * rects[:, 2], worlds.y_axis * rects[:, 3], corners)

    @cached_property
    def mask_spaces(self) -> Affine:
        """A mask with no parent was given a world as if it were a root itself."""
        loose = self.worlds._replace(origin=self.worlds.apply(self._placed.centre))
        parts = zip(loose, self.space, strict=True)
        return Affine(*(np.where(self.bundle.mask_is_loose, own, rest) for own, rest in parts))

    @cached_property
    def _placement(self) -> tuple[Affine, Keys, NDArray[Any]]:
        """With the place of each one's parent among the groups' worlds."""
        keys, placed, count = self.bundle.records["key"], self._placed, len(self.is_sprite)
        worlds, parents = np.empty((3, count), complex), np.empty(count, np.intp)
        opacities = np.empty(count)
        if len(at := self.is_sprite.nonzero()[0]):
            rows, (_, _, sprite_worlds, sprite_parents) = keys[at], self._sprites
            among = self._sprites[0].searchsorted(self.bundle.starts[at])
            worlds[:, at], parents[at] = sprite_worlds.take(among), sprite_parents[among]
            opacities[at] = np.multiply(*self._extents.opacities_of(rows, parents[at]))
        if len(at := (~self.is_sprite).nonzero()[0]):
            own = placed.find(rows := ~keys[at])
            parents[at] = placed.find(self._store.groups.parent.array[:, 0].take(rows))
            worlds[:, at] = placed.in_view.take(own)
            opacities[at] = np.where(
                self.bundle.records["isolates"][at], placed.worlds.opacities[own], 1
            )
        return self.space.after(Affine(*worlds)), parents, opacities

    @cached_property
    def _sprites(self) -> tuple[Keys, Keys, Affine, Keys]:
        """The places of the quads in the nodes and then in their masks, the node that each is
        for, its world, and the place of its parent's."""
        bundle, (places, owners) = self.bundle, self.bundle.members
        places, owners = places[inside := owners >= 0], owners[inside]
        if bundle.has_node_masks:
            counts = bundle.mask_ends - bundle.mask_starts
            places = np.append(places, ranges(bundle.mask_starts, bundle.mask_ends))
            owners = np.append(owners, (np.arange(len(counts)) + len(counts)).repeat(counts))
        return places, owners, *self._extents.worlds_of(self._keys[places])

    @cached_property
    def _quad_boxes(self) -> Boxes:
        """Around the quads that are directly in each, and around those of its mask."""
        (places, owners, worlds, _), count = self._sprites, len(self.is_sprite)
        spaces, alone = self.space, np.False_
        if self.bundle.has_node_masks:
            parts = zip(self.space, self.mask_spaces, strict=True)
            spaces = Affine(*(np.append(np.full(count, own), masks) for own, masks in parts))
            spaces = spaces.take(owners)
            alone = self.bundle.mask_is_sprite.take(owners - count) & (owners >= count)
        edges = self._extents.edges_of(self._keys[places], spaces.after(worlds), alone)
        return _united(_around(edges), owners, 2 * count).reshape(2, count, 4)

    @cached_property
    def _mask_boxes(self) -> Boxes:
        records = self.bundle.records
        boxes = np.full((len(records), 4), _EVERYWHERE)
        if self.bundle.has_rect_masks:
            box = self.sides.box(0j, 1 + 1j)
            edges = np.array([box.x, box.y, box.right, box.bottom]).T.clip(-FARTHEST, FARTHEST)
            sharp = np.rint(edges + 1e-3) * SIGNS  # The pixels whose centres are inside.
            if self.has_soft_box.any():
                sharp = np.where(self.has_soft_box[:, None], _around(edges) - 1, sharp)
            np.copyto(boxes, sharp, where=records["has_rect_mask"][:, None])
        if self.bundle.has_node_masks:
            np.copyto(boxes, self._quad_boxes[1], where=records["has_node_mask"][:, None])
        boxes[records["inverted"]] = _EVERYWHERE
        return boxes

    @cached_property
    def _margins(self) -> NDArray[Any]:
        """How many pixels each one's filters spread."""
        if not np.count_nonzero(self.is_filtered):
            return np.zeros((len(self.is_filtered), 1))
        scales = np.maximum(abs(self.units.x_axis), abs(self.units.y_axis))
        pixels = np.fmin(self.chains.paddings[self.chain_rows] * scales, FARTHEST)
        return np.asarray(np.floor(pixels + 0.999)[:, None])

    def _outer(self, inner: Boxes, at: Keys) -> Boxes:
        """Around some of the nodes, after their filters and masks."""
        boxes: Boxes = np.maximum(inner[at] - self._margins[at], self._mask_boxes[at])
        boxes[~(_has_area(inner[at]) & _has_area(boxes))] = _NOWHERE
        return boxes


def _around(edges: NDArray[Any]) -> Boxes:
    boxes: Boxes = np.floor((edges * SIGNS + 1e-3).clip(-FARTHEST, FARTHEST))
    boxes[~_has_area(boxes)] = _NOWHERE
    return boxes


def _has_area(boxes: Boxes) -> NDArray[np.bool_]:
    return np.asarray(np.maximum(boxes[:, 0] + boxes[:, 2], boxes[:, 1] + boxes[:, 3]) < 0)


def _united(boxes: Boxes, owners: Keys, count: int) -> Boxes:
    """For each of `count` owners, the box around its own."""
    united = np.full(4 * count, _NOWHERE)
    np.minimum.at(united, (4 * owners[:, None] + np.arange(4)).ravel(), boxes.ravel())
    return united.reshape(count, 4)

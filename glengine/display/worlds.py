"""The world matrix and colour of every group, computed together."""

from __future__ import annotations

import copy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.display.table import Table
from glengine.timing.motion import DeltaColumn

Hops = list[NDArray[np.intp]]

_LEAST_ZOOM, _MOST_ZOOM = 1 / 16, 64
_MOST_HOPS = 11  # Each doubles the depth covered.


class Moment(NamedTuple):
    """A time to draw: `lag` of a step before the end of step number `step`."""

    step: int = 0
    step_seconds: float = 0.0
    lag: float = 0.0


class Worlds(NamedTuple):
    transforms: Affine
    colors: NDArray[Any]  # What each passes to its children: premultiplied, from 0 to 1.
    opacities: NDArray[Any]  # What each is faded by. One that is isolated passes none of it on.
    interpolated: NDArray[np.bool_]


class Placed:
    """Where a family lies, measured from the middle of the view, and what follows from that."""

    def __init__(self, attitudes: Attitudes, worlds: Worlds, centre: complex, reach: float) -> None:
        self.attitudes, self.rows = attitudes, attitudes.family.rows
        self.worlds, self.centre, self._reach = worlds, centre, reach
        self._seen: dict[int, Affine] = {}

    def find(self, rows: NDArray[Any]) -> NDArray[np.intp]:
        """The place of each of `rows` in the arrays here, or 0 if it is not in the family."""
        return self.attitudes.family.find(rows)

    def place_of(self, row: int) -> int:
        place = int(self.rows.searchsorted(row))
        return place if place < len(self.rows) and self.rows.item(place) == row else 0

    def world_of(self, row: int) -> Affine:
        if (world := self._seen.get(row)) is None:
            place = self.place_of(row)
            world = self._seen[row] = Affine(*(part.item(place) for part in self.in_view))
        return world

    @cached_property
    def in_view(self) -> Affine:
        across, down, origins = self.worlds.transforms
        return Affine(across, down, origins - self.centre)

    @cached_property
    def plain(self) -> NDArray[np.bool_]:
        """Whether each is unfaded, untinted, not flat, and near enough for float32."""
        transforms, colors, *_ = self.worlds
        usable = (abs(transforms.origin - self.centre) < self._reach) & (colors == 1).all(axis=1)
        return np.asarray(usable & (abs(transforms.determinant) > 1e-6))


class Family(NamedTuple):
    """Some groups, after row 0 which is the identity, and the way up from each.

    `hops[n]` gives the place in `rows` of the ancestor 2**n levels up, so that a tree 200 deep
    is composed in 8 passes.
    """

    rows: NDArray[np.intp]
    hops: Hops
    mask_hops: Hops  # These stop at a mask.
    layer_hops: Hops  # These stop beneath an isolated group too.
    isolated: NDArray[np.intp]  # Places in `rows`.

    def find(self, rows: NDArray[Any]) -> NDArray[np.intp]:
        """The place of each of `rows`, or 0 if it is not a member."""
        places = self.rows.searchsorted(rows).clip(max=len(self.rows) - 1)
        return np.asarray(places * (self.rows[places] == rows))

    def around(self, places: NDArray[np.intp]) -> NDArray[np.intp]:
        """Those places, with all beneath them, and then all above."""
        members = np.zeros(len(self.rows), np.bool_)
        members[places] = True
        for hop in self.hops:
            members |= members.take(hop)
        members[0] = True
        for hop in self.hops:
            members[hop[members]] = True
        return members.nonzero()[0]

    def part(self, places: NDArray[np.intp]) -> Family:
        """`places` must have all that is above each of them."""
        hops, mask_hops, layer_hops = (
            _hops(places.searchsorted(each[0][places])) if each else [] for each in self[1:4]
        )
        isolated = np.isin(places, self.isolated).nonzero()[0]
        return Family(self.rows[places], hops, mask_hops, layer_hops, isolated)


def find_family(groups: Table, tops: list[int], isolated: list[int], masks: list[int]) -> Family:
    """The groups in the rows `tops`, and all beneath them."""
    parents = groups.parent.array[: groups.used, 0].astype(np.intp)
    parents[tops] = tops
    highest = parents
    for _ in range(_MOST_HOPS):
        highest, lower = highest[highest], highest
        if (highest == lower).all():
            break
    members = np.zeros(len(parents), np.bool_)
    members[tops], parents[tops] = True, 0
    members = members[highest]
    members[0] = True
    rows, places = members.nonzero()[0], members.cumsum() - 1
    hops = mask_hops = layer_hops = _hops(places[parents[rows]])
    if masks:
        parents[masks] = 0
        mask_hops = layer_hops = _hops(places[parents[rows]])
    if isolated := [row for row in isolated if members[row]]:
        parents[np.isin(parents, isolated)] = 0
        layer_hops = _hops(places[parents[rows]])
    return Family(rows, hops, mask_hops, layer_hops, places[isolated])


def _hops(hop: NDArray[np.intp]) -> Hops:
    hops = []
    while np.count_nonzero(hop):
        hops.append(hop)
        hop = hop[hop]
    return hops


class Attitudes:
    """All of a family's worlds but the origins. A camera that only scrolls leaves it as it is."""

    def __init__(
        self, groups: Table, family: Family, moment: Moment, steered: dict[int, Affine]
    ) -> None:
        self.family, rows = family, family.rows
        self.interpolated = groups.interpolate.values_at(rows)[:, 0]
        if groups.interpolate.allocated:
            self.interpolated = _inherit(self.interpolated, family.hops)
        self.colors, self.opacities = _colors(groups, family)
        rotation = self._drawn(groups.rotation, moment)[:, 0]
        scale = as_points(self._drawn(groups.scale, moment)) if groups.scale.allocated else 1 + 1j
        skew = as_points(groups.skew.values_at(rows)) if groups.skew.allocated else None
        axes = Affine.of(rotation, rotation, scale, skew)  # The origins are not used.
        for row, transform in steered.items():
            place = rows.searchsorted(row)
            axes.x_axis[place], axes.y_axis[place] = transform[:2]
        self.axes = _compose(axes.x_axis, axes.y_axis, family.hops)
        self._parent_axes: Affine | None = None
        if family.hops:
            self._parent_axes = Affine(*(axis[family.hops[0]] for axis in self.axes[:2]))

    def patched(self, places: NDArray[np.intp], part: Attitudes) -> Attitudes:
        """With `part` written at `places`. It serves a Placed, but can give no more worlds."""
        for name in ("interpolated", "colors", "opacities"):
            getattr(self, name)[places] = getattr(part, name)
        self.axes.x_axis[places], self.axes.y_axis[places] = part.axes[:2]
        if "zooms" in vars(self):
            self.zooms[places] = part.zooms
        return copy.copy(self)

    def worlds(self, groups: Table, moment: Moment, steered: dict[int, Affine]) -> Worlds:
        """Compose each with its ancestors in the family. `steered` replaces some rows' own."""
        origins = as_points(self._drawn(groups.position, moment))
        for row, transform in steered.items():
            origins[self.family.rows.searchsorted(row)] = transform.origin
        if self._parent_axes is not None:
            origins = self._parent_axes.turn(origins)
            for hop in self.family.hops:
                origins += origins[hop]
        transforms = Affine(self.axes.x_axis, self.axes.y_axis, origins)
        return Worlds(transforms, self.colors, self.opacities, self.interpolated)

    @cached_property
    def zooms(self) -> NDArray[np.float64]:
        """Each scale rounded up to one of few levels, so that a pulse does not redraw pixels."""
        across, down, _ = self.axes
        scales = np.maximum(abs(across), abs(down)).clip(_LEAST_ZOOM, _MOST_ZOOM) * (1 - 1e-4)
        octaves = np.exp2(np.floor(np.log2(scales)))
        steps = np.where(scales < 1, octaves, octaves / 4)
        levels: NDArray[np.float64] = np.ceil(scales / steps) * steps
        return levels

    def _drawn(self, column: DeltaColumn, moment: Moment) -> NDArray[Any]:
        if not (column.moving and moment.lag):
            return column.values_at(self.family.rows)
        return column.between_steps(self.family.rows, *moment[:2], self.interpolated * moment.lag)


def _colors(groups: Table, family: Family) -> tuple[NDArray[Any], NDArray[Any]]:
    rows = family.rows
    colors = np.ones((len(rows), 4))
    opacities = np.ones(len(rows))
    if groups.tint.allocated or groups.alpha.allocated:
        tints = groups.tint.values_at(rows) / 255
        own = tints[:, 3] * groups.alpha.values_at(rows)[:, 0].clip(0, 1)
        colors[:, 3] = opacities = _inherit(own, family.layer_hops)
        colors[family.isolated, 3] = 1
        colors[:, :3] = _inherit(tints[:, :3], family.mask_hops) * colors[:, 3:]
    return colors, opacities


def _compose(across: NDArray[Any], down: NDArray[Any], hops: Hops) -> Affine:
    if not np.count_nonzero(across * 1j - down):  # Turns and even scales multiply as numbers do.
        across = _inherit(across, hops)
        return Affine(across, across * 1j)
    axes = np.array([across, down])
    for hop in hops:
        axes = Affine(*axes.take(hop, axis=1)).turn(axes)
    return Affine(*axes)


def _inherit(factors: NDArray[Any], hops: Hops) -> NDArray[Any]:
    for hop in hops:
        factors = factors * factors.take(hop, axis=0)
    return factors

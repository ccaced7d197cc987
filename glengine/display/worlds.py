"""The world matrix and colour of every group, computed together."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.display.table import Table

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

    def __init__(self, rows: NDArray[np.intp], worlds: Worlds, centre: complex, reach: float):
        self.rows = rows
        self.worlds, self.centre, self._reach = worlds, centre, reach
        self._seen: dict[int, Affine] = {}

    def find(self, rows: NDArray[Any]) -> NDArray[np.intp]:
        """The place of each of `rows` in the arrays here, or 0 if it is not in the family."""
        places = self.rows.searchsorted(rows).clip(max=len(self.rows) - 1)
        return np.asarray(places * (self.rows[places] == rows))

    def place_of(self, row: int) -> int:
        place = int(self.rows.searchsorted(row))
        return place if place < len(self.rows) and self.rows.item(place) == row else 0

    def world_of(self, row: int) -> Affine:
        if (world := self._seen.get(row)) is None:
            place = self.place_of(row)
            world = self._seen[row] = Affine(*(part.item(place) for part in self.in_view))
        return world

    @cached_property
    def zooms(self) -> NDArray[np.float64]:
        """Each scale rounded up to one of few levels, so that a pulse does not redraw pixels."""
        across, down, _ = self.worlds.transforms
        scales = np.maximum(abs(across), abs(down)).clip(_LEAST_ZOOM, _MOST_ZOOM) * (1 - 1e-4)
        octaves = np.exp2(np.floor(np.log2(scales)))
        steps = np.where(scales < 1, octaves, octaves / 4)
        levels: NDArray[np.float64] = np.ceil(scales / steps) * steps
        return levels

    @cached_property
    def in_view(self) -> Affine:
        return self.worlds.transforms._replace(origin=self.worlds.transforms.origin - self.centre)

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


def compute_worlds(
    groups: Table, family: Family, moment: Moment, steered: dict[int, Affine] | None = None
) -> Worlds:
    """Compose each of a family with its ancestors in it. `steered` replaces some rows' own."""
    rows, hops = family[:2]
    interpolated = groups.interpolate.array[:, 0][rows]
    if groups.interpolate.allocated:
        interpolated = _inherit(interpolated, hops)

    colors = np.ones((len(rows), 4))
    opacities = colors[:, 3]
    if groups.tint.allocated or groups.alpha.allocated:
        tints = groups.tint.values_at(rows) / 255
        own = tints[:, 3] * groups.alpha.values_at(rows)[:, 0].clip(0, 1)
        colors[:, 3] = opacities = _inherit(own, family.layer_hops)
        colors[family.isolated, 3] = 1
        colors[:, :3] = _inherit(tints[:, :3], family.mask_hops) * colors[:, 3:]

    lags = interpolated * moment.lag
    position, rotation, scale = (
        column.between_steps(rows, moment.step, moment.step_seconds, lags)
        for column in groups.motion_columns
    )
    skew = as_points(groups.skew.values_at(rows))
    transforms = Affine.of(as_points(position), rotation[:, 0], as_points(scale), skew)
    for row, transform in (steered or {}).items():
        place = rows.searchsorted(row)
        for parts, part in zip(transforms, transform, strict=True):
            parts[place] = part
    for hop in hops:
        transforms = transforms.take(hop).after(transforms)
    return Worlds(transforms, colors, opacities, interpolated)


def _inherit(factors: NDArray[Any], hops: Hops) -> NDArray[Any]:
    for hop in hops:
        factors = factors * factors.take(hop, axis=0)
    return factors

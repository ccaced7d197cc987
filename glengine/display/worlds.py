"""The world matrix and colour of every group, computed together."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.display.table import Table

_LEAST_ZOOM, _MOST_ZOOM = 1 / 16, 64
_MOST_HOPS = 11  # Each doubles the depth covered.


class Moment(NamedTuple):
    """A time to draw: `lag` of a step before the end of step number `step`."""

    step: int = 0
    step_seconds: float = 0.0
    lag: float = 0.0


class Worlds(NamedTuple):
    transforms: Affine
    colors: NDArray[Any]  # Premultiplied, from 0 to 1.
    interpolated: NDArray[np.bool_]


class Placed:
    """Where a family lies, measured from the middle of the view, and what follows from that."""

    def __init__(self, rows: NDArray[np.intp], worlds: Worlds, centre: complex, reach: float):
        self.rows = rows
        self._worlds, self._centre, self._reach = worlds, centre, reach

    def find(self, rows: list[int]) -> list[int]:
        """The place of each of `rows` in the arrays here, or 0 if it is not in the family."""
        places = self.rows.searchsorted(rows).clip(max=len(self.rows) - 1)
        return [*(places * (self.rows[places] == rows)).tolist()]

    @cached_property
    def zooms(self) -> NDArray[np.float64]:
        """Each scale rounded up to one of few levels, so that a pulse does not redraw pixels."""
        across, down, _ = self._worlds.transforms
        scales = np.maximum(abs(across), abs(down)).clip(_LEAST_ZOOM, _MOST_ZOOM) * (1 - 1e-4)
        octaves = np.exp2(np.floor(np.log2(scales)))
        steps = np.where(scales < 1, octaves, octaves / 4)
        levels: NDArray[np.float64] = np.ceil(scales / steps) * steps
        return levels

    @cached_property
    def in_view(self) -> list[list[complex]]:
        across, down, origin = self._worlds.transforms
        return [*np.array([across, down, origin - self._centre]).T.tolist()]

    @cached_property
    def plain(self) -> NDArray[np.bool_]:
        """Whether each is unfaded, untinted, not flat, and near enough for float32."""
        transforms, colors, _ = self._worlds
        usable = (abs(transforms.origin - self._centre) < self._reach) & (colors == 1).all(axis=1)
        return np.asarray(usable & (abs(transforms.determinant) > 1e-6))


class Family(NamedTuple):
    """Some groups, after row 0 which is the identity, and the way up from each.

    `hops[n]` gives the place in `rows` of the ancestor 2**n levels up, so that a tree 200 deep
    is composed in 8 passes.
    """

    rows: NDArray[np.intp]
    hops: list[NDArray[np.intp]]


def find_family(groups: Table, root: int) -> Family:
    """The group in row `root` and all beneath it. A root of 0 has none."""
    if not root:
        return Family(np.zeros(1, np.intp), [])
    parents = groups.parent.array[: groups.used, 0].astype(np.intp)
    parents[root] = root
    tops = parents
    for _ in range(_MOST_HOPS):
        tops, lower = tops[tops], tops
        if (tops == lower).all():
            break
    parents[root], members = 0, tops == root
    members[0] = True
    rows = members.nonzero()[0]
    hops, hop = [], (members.cumsum() - 1)[parents[rows]]
    while np.count_nonzero(hop):
        hops.append(hop)
        hop = hop[hop]
    return Family(rows, hops)


def compute_worlds(groups: Table, family: Family, moment: Moment) -> Worlds:
    """Compose each of a family with its ancestors in it."""
    rows, hops = family
    interpolated = groups.interpolate.array[:, 0][rows]
    if groups.interpolate.allocated:
        interpolated = _inherit(interpolated, hops)

    colors = np.ones((len(rows), 4))
    if groups.tint.allocated or groups.alpha.allocated:
        tints = groups.tint.values_at(rows) / 255
        colors[:, :3] = tints[:, :3]
        colors *= tints[:, 3:] * groups.alpha.values_at(rows).clip(0, 1)
        colors = _inherit(colors, hops)

    lags = interpolated * moment.lag
    position, rotation, scale = (
        column.between_steps(rows, moment.step, moment.step_seconds, lags)
        for column in groups.motion_columns
    )
    skew = as_points(groups.skew.values_at(rows))
    transforms = Affine.of(as_points(position), rotation[:, 0], as_points(scale), skew)
    for hop in hops:
        transforms = transforms.take(hop).after(transforms)
    return Worlds(transforms, colors, interpolated)


def _inherit(factors: NDArray[Any], hops: list[NDArray[np.intp]]) -> NDArray[Any]:
    for hop in hops:
        factors = factors * factors.take(hop, axis=0)
    return factors

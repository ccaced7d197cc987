"""The world matrix and colour of every group, computed together."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, as_points
from glengine.display.table import Table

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


def compute_worlds(groups: Table, outside: int, moment: Moment) -> Worlds:
    """Compose each group with its ancestors, up to but not including the row `outside`.

    Each pass joins a group's product so far to that of the ancestor it has reached, so a tree 200
    deep takes 8 passes. Row 0 is the identity, and the parent of every root.
    """
    count = groups.used
    ancestors = groups.parent.array[:count, 0].astype(np.intp)
    ancestors[outside] = 0
    hops: list[NDArray[np.intp]] = []
    while len(hops) < _MOST_HOPS and np.count_nonzero(ancestors):
        hops.append(ancestors)
        ancestors = ancestors[ancestors]

    interpolated = groups.interpolate.array[:count, 0]
    if groups.interpolate.allocated:
        interpolated = _inherit(interpolated.copy(), outside, hops)

    colors = np.ones((count, 4))
    if groups.tint.allocated or groups.alpha.allocated:
        tints = groups.tint.array[:count] / 255
        colors[:, :3] = tints[:, :3]
        colors *= tints[:, 3:] * groups.alpha.array[:count].clip(0, 1)
        colors = _inherit(colors, outside, hops)

    lags = interpolated * moment.lag
    position, rotation, scale = (
        column.between_steps(moment.step, moment.step_seconds, lags)
        for column in groups.motion_columns
    )
    skew = as_points(groups.skew.array[:count])
    transforms = Affine.of(as_points(position).copy(), rotation[:, 0], as_points(scale), skew)
    for part, identity in zip(transforms, Affine(), strict=True):
        part[outside] = identity
    for hop in hops:
        transforms = transforms.take(hop).after(transforms)
    return Worlds(transforms, colors, interpolated)


def _inherit(factors: NDArray[Any], outside: int, hops: list[NDArray[np.intp]]) -> NDArray[Any]:
    factors[outside] = 1
    for hop in hops:
        factors = factors * factors[hop]
    return factors

"""Where particles are at an age. shaders/flight.glsl is the same rule."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.affine import Affine, enclose
from glengine.core.rect import Rect
from glengine.particles import records as field
from glengine.particles.records import Records, points_of

# Radial and tangential acceleration have no closed form, so a life is cut into this many legs,
# each with a constant acceleration.
LEGS = 32
LITTLE_DRAG = 0.1  # Below this, drag times seconds, a series is more exact than the formula.


def birthplaces(records: Records) -> Affine:
    """The emitter's transform at each birth."""
    points = points_of(records)
    columns = field.X_AXIS, field.Y_AXIS, field.ORIGIN
    return Affine(*(points[:, column].astype(np.complex128) for column in columns))


def places_at(records: Records, ages: NDArray[np.float64]) -> NDArray[np.complex128]:
    points, birthplace = points_of(records), birthplaces(records)
    place, velocity, gravity, swirl = (
        points[:, column].astype(np.complex128)
        for column in (field.OFFSET, field.VELOCITY, field.GRAVITY, field.SWIRL)
    )
    drag = records[:, field.DRAG].astype(np.float64)
    if gravity.any():
        gravity = _unturned(gravity, birthplace)
    swirls = swirl != 0
    leg = np.where(swirls, records[:, field.LIFE] / LEGS, ages)
    left = ages
    for _ in range(LEGS if swirls.any() else 1):
        middle = place + velocity * (leg / 2)
        acceleration = gravity + swirl * middle / np.maximum(abs(middle), 1e-6)
        seconds = np.minimum(leg, left)
        coasted, pushed = _spans(drag, seconds)
        place = place + velocity * coasted + acceleration * pushed
        velocity = velocity + (acceleration - velocity * drag) * coasted
        left = left - seconds
    if (orbit := records[:, field.ORBIT]).any():
        place = place * np.exp(1j * orbit * ages)
    return np.asarray(birthplace.apply(place))


def box_around(
    records: Records, ages: NDArray[np.float64], transform: Affine, frame: Rect, faces_motion: bool
) -> Rect | None:
    """The box around `frame` at each particle. One that is turned gets room to turn any way."""
    across, down, _ = birthplaces(records)
    size = records[:, field.SIZE]
    placed = transform.after(Affine(across * size, down * size, places_at(records, ages)))
    turned = faces_motion | records[:, field.ANGLE : field.SPIN + 1].any(axis=1)
    reach = (1 + 1j) * math.hypot(max(-frame.x, frame.right), max(-frame.y, frame.bottom))
    corner = np.where(turned, -reach, complex(frame.x, frame.y))
    return enclose([placed.box(corner, np.where(turned, 2 * reach, complex(*frame[2:])))])


def _unturned(vector: NDArray[Any], axes: Affine) -> NDArray[Any]:
    """`vector` in the emitter's coordinates: gravity grows with an emitter, but stays down."""
    area, against = axes.determinant, vector.conjugate()
    shares = (against * axes.y_axis).imag - 1j * (against * axes.x_axis).imag
    return np.asarray(shares * np.sign(area) / np.sqrt(np.maximum(abs(area), 1e-12)))


def _spans(drag: NDArray[Any], seconds: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """How far a velocity of 1, and an acceleration of 1, carry a particle."""
    if not drag.any():
        return seconds, seconds * seconds / 2
    x = drag * seconds
    large = np.maximum(x, LITTLE_DRAG)
    series = 1 / 2 - x * (1 / 6 - x * (1 / 24 - x / 120))
    pushed = np.where(x < LITTLE_DRAG, series, (large + np.expm1(-large)) / large**2)
    coasted = np.where(x < LITTLE_DRAG, 1 - x * series, -np.expm1(-large) / large)
    return seconds * coasted, seconds * seconds * pushed

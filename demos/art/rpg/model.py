"""Solid things, built from simple surfaces. x is right, y is towards the viewer and z is up."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..fields import Array, rgb

Point = Sequence[float] | Array
Form = Callable[[Array, Array], Array]  # From u and v, both 0 to 1, to points.
Paint = str | Callable[[Array, Array], Array]  # A colour, or from u and v to colours.


def rotation(degrees: float, axis: int = 2) -> Array:
    """A matrix for rows of points. About z it turns clockwise on the screen."""
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = math.cos(math.radians(degrees))
    matrix[first, second] = math.sin(math.radians(degrees))
    matrix[second, first] = -matrix[first, second]
    return matrix


@dataclass(frozen=True)
class Surface:
    form: Form
    paint: Paint
    glow: float = 0  # At 1 it ignores the light.
    facing: Point | None = None  # Lit as if it faced this way, which makes leaves read as a mass.

    def sample(self, spacing: float) -> tuple[Array, Array, Array]:
        """Points no further apart than `spacing`, with their normals and colours."""
        coarse = self.form(*np.mgrid[0:1:17j, 0:1:17j])
        steps = [np.linalg.norm(np.diff(coarse, axis=axis), axis=-1).max() for axis in (0, 1)]
        along, across = (np.linspace(1e-4, 1 - 1e-4, int(16 * s / spacing) + 3) for s in steps)
        u, v = np.meshgrid(along, across, indexing="ij")
        points = self.form(u, v)
        if self.facing is None:
            normals = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1))
        else:
            normals = np.broadcast_to(self.facing, points.shape)
        normals = normals / (np.linalg.norm(normals, axis=-1, keepdims=True) + 1e-12)
        colours = rgb(self.paint) if isinstance(self.paint, str) else self.paint(u, v)
        colours = np.broadcast_to(colours, points.shape)
        return points.reshape(-1, 3), normals.reshape(-1, 3), colours.reshape(-1, 3)


class Model:
    def __init__(self) -> None:
        self.surfaces: list[Surface] = []

    def add(
        self,
        part: "Model",
        at: Point = (0, 0, 0),
        turn: float = 0,
        tilt: float = 0,
        size: float = 1,
    ) -> "Model":
        """Include a part, tilted back about x and then turned about z."""
        matrix = rotation(tilt, 0) @ rotation(turn) * size

        def placed(surface: Surface) -> Surface:
            facing = None if surface.facing is None else surface.facing @ matrix
            return replace(
                surface, form=lambda u, v: surface.form(u, v) @ matrix + at, facing=facing
            )

        self.surfaces += map(placed, part.surfaces)
        return self

    def ball(
        self,
        centre: Point,
        radii: float | Point,
        paint: Paint,
        glow: float = 0,
        facing: Point | None = None,
    ) -> None:
        """u runs round it and v from top to bottom."""

        def form(u: Array, v: Array) -> Array:
            return np.asarray(_ring(u, np.sin(v * np.pi), np.cos(v * np.pi)) * radii + centre)

        self.surfaces.append(Surface(form, paint, glow, facing))

    def lathe(
        self, profile: Sequence[Point], paint: Paint, at: Point = (0, 0, 0), glow: float = 0
    ) -> None:
        """An upright round thing from (radius, z) pairs; u runs round it and v along those."""

        def form(u: Array, v: Array) -> Array:
            return np.asarray(_ring(u, *np.moveaxis(_along(profile, v), -1, 0)) + at)

        self.surfaces.append(Surface(form, paint, glow))

    def tube(self, spine: Sequence[Point], paint: Paint, glow: float = 0) -> None:
        """A limb with round ends, through (x, y, z, radius) joints."""
        side = np.cross(np.subtract(spine[-1][:3], spine[0][:3]), (0.13, 0.97, 0.21))

        def form(u: Array, v: Array) -> Array:
            joints = _along(spine, v)
            ahead = (_along(spine, v + 0.12) - _along(spine, v - 0.12))[..., :3]
            up = np.cross(ahead, side)
            rim = [
                axis / np.linalg.norm(axis, axis=-1, keepdims=True)
                for axis in (np.cross(up, ahead), up)
            ]
            angle = u[..., None] * math.tau
            spoke = rim[0] * np.cos(angle) + rim[1] * np.sin(angle)
            return np.asarray(joints[..., :3] + spoke * joints[..., 3:])

        self.surfaces.append(Surface(form, paint, glow))
        for end, v in ((spine[0], 0), (spine[-1], 1)):
            self.ball(end[:3], end[3], paint if isinstance(paint, str) else _edge(paint, v), glow)

    def face(self, a: Point, b: Point, c: Point, d: Point, paint: Paint, glow: float = 0) -> None:
        """A quadrilateral; u runs from a to b, and v from there to d and c."""

        def form(u: Array, v: Array) -> Array:
            near, far = _along([a, b], u), _along([d, c], u)
            return np.asarray(near + (far - near) * v[..., None])

        self.surfaces.append(Surface(form, paint, glow))

    def box(self, foot: Point, size: Point, paint: Paint, glow: float = 0) -> None:
        """`foot` is the middle of its underside."""
        corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) / 2 * size + foot
        tops = corners + np.array([0, 0, size[2]])
        self.face(tops[0], tops[1], tops[2], tops[3], paint, glow)
        for i in range(4):
            self.face(corners[i - 1], corners[i], tops[i], tops[i - 1], paint, glow)

    def facets(self, rings: Sequence[Array], paint: Paint, glow: float = 0) -> None:
        """Flat faces between rings of equally many points."""
        for low, high in pairwise(rings):
            for i in range(len(low)):
                self.face(low[i - 1], low[i], high[i], high[i - 1], paint, glow)


def corners(count: int, radius: float | Array, z: float | Array) -> Array:
    """A ring of points for `Model.facets`."""
    return _ring(np.arange(count) / count, radius, z)


def _ring(u: Array, radius: float | Array, z: float | Array) -> Array:
    angle = u * math.tau
    return np.stack([np.cos(angle) * radius, np.sin(angle) * radius, z + 0 * u], -1)


def _along(joints: Sequence[Point], places: Array) -> Array:
    stops = np.linspace(0, 1, len(joints))
    return np.stack([np.interp(places, stops, row) for row in np.array(joints).T], -1)


def _edge(paint: Callable[[Array, Array], Array], at: float) -> Paint:
    return lambda u, v: paint(u, v * 0 + at)

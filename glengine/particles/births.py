"""Draws the random part of particles' records, many at a time."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.color import Color
from glengine.images.animation import Animation
from glengine.particles import records as field
from glengine.particles.recipe import Recipe
from glengine.particles.records import FLOATS, NO_RECORDS, TIME_NOISE, Records, points_of

_RADIANS = math.pi / 180
_SEEDS = 2**24 - 1  # Whole numbers up to here are exact as float32.
_FEWEST_SPARE, _MOST_SPARE = 32, 160


class Births:
    """Records that lack only their time and place. A block costs little more than one does."""

    __slots__ = ("_random", "_spare", "_taken")

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self.forget()

    def forget(self) -> None:
        """Drop the records that were drawn ahead."""
        self._spare, self._taken = NO_RECORDS, 0

    def take(self, recipe: Recipe, count: int) -> Records:
        start = self._taken
        if start + count > len(self._spare):
            if count > _MOST_SPARE:
                return self._draw(recipe, count)
            # Blocks differ in length, or emitters made together would all run out in one step.
            ahead = int(self._random.integers(_FEWEST_SPARE, _MOST_SPARE))
            self._spare, start = self._draw(recipe, count + ahead), 0
        self._taken = start + count
        return self._spare[start : start + count]

    def _draw(self, recipe: Recipe, count: int) -> Records:
        def pick(value: Any) -> Any:
            if type(value) is not tuple:
                return value
            return self._random.random(count, np.float32) * (value[1] - value[0]) + value[0]

        records = np.zeros((count, FLOATS), np.float32)
        points = points_of(records)
        records[:, field.LIFE] = life = pick(recipe.life)
        degrees, radius, angle = pick(recipe.direction), pick(recipe.radius), pick(recipe.angle)
        if recipe.spread:
            degrees = degrees + pick((-recipe.spread / 2, recipe.spread / 2))
        heading = _unit(degrees)

        offset = heading * radius if recipe.radius else 0j
        if any(recipe.line):
            offset = offset + complex(*recipe.line) * pick((-0.5, 0.5))
        if recipe.circle:
            offset = offset + recipe.circle * np.sqrt(pick((0, 1))) * _unit(pick((0, 360)))
        if any(recipe.box):
            across, down = (pick((-side / 2, side / 2)) for side in recipe.box)
            offset = offset + across + 1j * down
        points[:, field.OFFSET] = offset

        def rate_to(end: Any, start: Any, otherwise: Any) -> Any:
            if end is None:
                return pick(otherwise)
            return (pick(end) - start) / np.maximum(life, TIME_NOISE)

        points[:, field.VELOCITY] = heading * rate_to(recipe.end_radius, radius, recipe.speed)
        points[:, field.GRAVITY] = complex(*recipe.gravity)
        radial, tangential = pick(recipe.radial_acceleration), pick(recipe.tangential_acceleration)
        points[:, field.SWIRL] = radial + 1j * tangential
        records[:, field.DRAG] = pick(recipe.drag)
        records[:, field.ORBIT] = pick(recipe.orbit) * _RADIANS
        records[:, field.ANGLE] = angle * _RADIANS
        records[:, field.SPIN] = rate_to(recipe.end_angle, angle, recipe.spin) * _RADIANS
        records[:, field.SIZE] = 1 if recipe.size is None else pick(recipe.size) / _width(recipe)
        records[:, field.RGB : field.ALPHA + 1] = self._colors(recipe.color, count)
        records[:, field.SEED] = self._random.integers(1, _SEEDS, count)
        return records

    def _colors(self, colors: Color | tuple[Color, ...], count: int) -> Any:
        if isinstance(colors, Color):
            return _packed(colors)
        choices = np.array([_packed(color) for color in colors])
        return choices[self._random.integers(len(colors), size=count)]


def _unit(degrees: Any) -> NDArray[Any]:
    radians = degrees * _RADIANS
    return np.asarray(np.cos(radians) + 1j * np.sin(radians))  # Far quicker than a complex exp.


def _packed(color: Color) -> tuple[float, float]:
    return color.red << 16 | color.green << 8 | color.blue, color.alpha / 255


def _width(recipe: Recipe) -> int:
    frames = recipe.frames.frames if isinstance(recipe.frames, Animation) else recipe.frames
    return int(frames[0].width) or 1

"""Game logic that reads the same in several engines."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from bench.data import Data
from bench.engines.base import Update


def move_by_position(sprites: Sequence[Any], data: Data) -> Update:
    steps = data.step_lists()

    def update(dt: float) -> None:
        for sprite, (dx, dy) in zip(sprites, next(steps), strict=False):
            x, y = sprite.position
            sprite.position = (x + dx, y + dy)

    return update


def move_by_xy(sprites: Sequence[Any], data: Data) -> Update:
    steps = data.step_lists()

    def update(dt: float) -> None:
        for sprite, (dx, dy) in zip(sprites, next(steps), strict=True):
            sprite.x += dx
            sprite.y += dy

    return update


def keep_score(move: Update, label: Any) -> Update:
    """As in a small game, where everything moves and a point comes once a second."""
    frames = count(1)

    def update(dt: float) -> None:
        move(dt)
        score, between = divmod(next(frames), 60)
        if not between:
            label.text = str(score)

    return update


class Hollow:
    """The least that a sprite with properties can be: they only store, and nothing is drawn."""

    __slots__ = ("_rotation", "_x", "_y")

    def __init__(self) -> None:
        self._x = self._y = self._rotation = 0.0

    @property
    def position(self) -> tuple[float, float]:
        return self._x, self._y

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        self._x, self._y = position

    @property
    def rotation(self) -> float:
        return self._rotation

    @rotation.setter
    def rotation(self, rotation: float) -> None:
        self._rotation = rotation

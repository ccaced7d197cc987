"""What an engine's module provides, as a subclass named `Runner`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import count
from typing import Any

import numpy as np

from bench.data import HEIGHT, WIDTH, Data, Pixels
from bench.drawings import scores

Update = Callable[[float], None]


def as_pixels(raw: bytes) -> Pixels:
    """Shape what OpenGL read back.

    Engines with y up are given upside-down pictures and read bottom row first, so they show
    the same image from the same numbers with no work added.
    """
    return np.frombuffer(raw, np.uint8).reshape(HEIGHT, WIDTH, 4)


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


def change_scores(labels: Sequence[Any], data: Data) -> Update:
    texts = scores(data)

    def update(dt: float) -> None:
        for label, text in zip(labels, next(texts), strict=True):
            label.text = text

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


def probing(
    hit_test: Callable[[float, float], object], data: Data, move: Update | None = None
) -> Update:
    probes = data.probes()

    def update(dt: float) -> None:
        if move:
            move(dt)
        hit_test(*next(probes))

    return update


class Engine(ABC):
    """A scene method replaces the scene, and returns the game logic for a frame, if any.

    An engine needs only the scenes of the workloads that name it.
    """

    packages: tuple[str, ...]
    driver: str
    loading = False
    """Whether the scene is still waiting for a file."""
    _update: Update | None = None

    def load(self, scene: str, data: Data) -> None:
        topic, _, name = scene.rpartition(".")
        if topic:
            file = type(self).__module__.rpartition(".")[2]
            self._update = getattr(import_module(f"bench.scenes.{topic}.{file}"), name)(self, data)
        else:
            self._update = getattr(self, scene)(data)

    def advance(self, dt: float) -> None:
        if self._update:
            self._update(dt)

    @abstractmethod
    def draw(self) -> None:
        """Clear, draw and flush."""

    @abstractmethod
    def finish(self) -> None:
        """Wait until the picture is complete."""

    @abstractmethod
    def read(self) -> Pixels:
        """The last frame, as RGBA."""

    @abstractmethod
    def still(self, data: Data) -> None:
        """Sprite objects that never change. One is drawn first, to warm the engine up."""


class SpriteEngine(Engine):
    """The scenes of the sprite workloads."""

    @abstractmethod
    def batch(self, data: Data) -> Update:
        """Everything moves, by whatever means is quickest."""

    @abstractmethod
    def clips(self, data: Data) -> Update | None:
        """Everything plays a looping animation, at its own phase and speed."""

    @abstractmethod
    def objects(self, data: Data) -> Update:
        """A Python loop reads each sprite's position, and writes a new one."""

    @abstractmethod
    def churn(self, data: Data) -> Update:
        """Sprites are removed one at a time, by reference, and new ones added."""

    @abstractmethod
    def ysort(self, data: Data) -> Update:
        """A few sprites move, and all are drawn in order of y."""

    # Variants, for engines that tell them apart.

    def batch_uninterpolated(self, data: Data) -> Update:
        return self.batch(data)

    def objects_xy(self, data: Data) -> Update:
        """`objects`, through separate x and y attributes."""
        return self.objects(data)

    def churn_sweep(self, data: Data) -> Update:
        """`churn`, where a frame's removals may be saved up and made together."""
        return self.churn(data)

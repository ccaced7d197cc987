"""The ways in which one scene gives way to the next."""

from __future__ import annotations

import gc
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, runtime_checkable

import numpy as np

from glengine.core import checks
from glengine.core.color import ColorLike, parse_color
from glengine.display.container import Container
from glengine.display.draw_list import viewers_of
from glengine.display.node import Node
from glengine.display.sprite import Sprite
from glengine.images.texture import Texture
from glengine.timing.ticks import duration_ticks

if TYPE_CHECKING:
    from glengine.display.stage import Stage

Direction = Literal["left", "right", "up", "down"]
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


@dataclass(frozen=True)
class Change:
    """What a transition works on. The containers are put back as they were afterwards."""

    stage: Stage
    """The stage whose scenes are changing."""
    layer: Container
    """It holds all the scenes."""
    old: Container
    """It holds what is leaving. In a push that is nothing, or what will be hidden."""
    new: Container
    """It will hold what is coming. In a pop that is nothing, or what was hidden."""
    veil: Container
    """It is in front of them both."""
    replaces: bool
    """Whether it is a switch."""
    clear_old: Callable[[], None]
    """Call it to end the scenes that are leaving, if that should come early."""
    enter_new: Callable[[], None]
    """Call it to make the new scene and put it in `new`."""

    def over(self, seconds: float) -> Iterator[float]:
        """The share of `seconds` that has gone by at each step, from 0 and short of 1."""
        ticks = duration_ticks(seconds) if seconds else 0
        return (gone / ticks for gone in range(0, ticks, self.stage._step_scheduler.step_ticks))


class Transition:
    """The base of them all. A subclass overrides `show`, or `steps`."""

    def __init__(self, seconds: float = 0.4) -> None:
        self.seconds = checks.number("seconds", seconds, 0)
        """Its length, in game time."""

    def steps(self, change: Change) -> Iterator[None]:
        """Carry out the change, yielding to wait for each step."""
        if not self.seconds:
            change.clear_old()
        change.enter_new()
        for progress in change.over(self.seconds):
            self.show(change, progress)
            yield

    def show(self, change: Change, progress: float) -> None:
        """Arrange `change.old` and `change.new` for a `progress` from 0 to 1."""


class CrossFade(Transition):
    """One picture turns into the other, with no dip in between."""

    def show(self, change: Change, progress: float) -> None:
        change.old.flatten = change.new.flatten = True
        change.old.alpha, change.new.alpha = 1 - progress, progress
        if change.replaces:  # One over the other would let the background through midway.
            change.layer.flatten, change.new.blend = True, "add"


class _Directed(Transition):
    def __init__(self, direction: Direction = "left", seconds: float = 0.4) -> None:
        super().__init__(seconds)
        self.direction = checks.choice("direction", direction, _DIRECTIONS)
        """The way that it travels: "left", "right", "up" or "down"."""

    def _corners(self, change: Change, progress: float) -> Iterator[tuple[Container, float, float]]:
        """Where two pictures of the stage's size are, if they travel side by side."""
        (width, height), (across, down) = change.stage.size, _DIRECTIONS[self.direction]
        eased = progress * progress * (3 - 2 * progress)
        # Whole units, or the background would show in the pixel that the two share.
        x, y = across * round(eased * width), down * round(eased * height)
        yield change.old, x, y
        yield change.new, x - across * width, y - down * height


class Slide(_Directed):
    """The new scene pushes the old one out, both moving in `direction`."""

    def steps(self, change: Change) -> Iterator[None]:
        # On whole pixels between steps too, or the background would show where the two meet.
        snapped = viewers_of(change.stage._node_store).snapped
        snapped.update({id(side): weakref.ref(side) for side in (change.old, change.new)})
        try:
            yield from super().steps(change)
        finally:
            snapped.clear()

    def show(self, change: Change, progress: float) -> None:
        for side, x, y in self._corners(change, progress):
            side.mask = 0, 0, *change.stage.size  # A world may be larger than the stage.
            if progress:
                side.position = x, y
            else:
                side.teleport(x, y)


class Wipe(_Directed):
    """An edge moves in `direction`, with the new scene behind it."""

    def show(self, change: Change, progress: float) -> None:
        for side, x, y in self._corners(change, progress):
            side.mask = x, y, *change.stage.size


@runtime_checkable
class Loading(Protocol):
    """What a cover needs of a Loader."""

    @property
    def ready(self) -> bool: ...

    def poll(self) -> None: ...


class Cover(Transition):
    """Fades in over the old scene, stays until loading is done, and fades out over the new one.

        stage.scenes.switch(lambda: Level(assets), transition=Cover(picture, until=assets))

    `content` is a texture, which fills the stage, or any node; it lies on `color`. `until` is a
    Loader, or a function that returns True when the wait is over. The old scene is cleared before
    the wait, and the new one is built after it. `seconds` is for both fades together.
    """

    def __init__(
        self,
        content: Node | Texture | None = None,
        until: Loading | Callable[[], object] | None = None,
        *,
        color: ColorLike = "black",
        seconds: float = 0.4,
    ) -> None:
        super().__init__(seconds)
        if not isinstance(content, Node | Texture | None):
            raise TypeError(f"a cover shows a Texture or a node, not {content!r}")
        if not (until is None or callable(until) or isinstance(until, Loading)):
            raise TypeError(f"until must be a Loader or a function, not {until!r}")
        self.content, self.until, self.color = content, until, parse_color(color)

    def steps(self, change: Change) -> Iterator[None]:
        veil, content = change.veil, self.content
        white = Texture(np.full((1, 1, 4), 255, np.uint8))
        backdrop = veil.add(Sprite(white, anchor=0, tint=self.color))
        picture = veil.add(Sprite(content, anchor=0.5)) if isinstance(content, Texture) else None
        if isinstance(content, Node):
            veil.add(content)
        veil.flatten, veil.interpolate = content is not None, picture is None

        for alpha in self._alphas(change):
            veil.alpha, (width, height) = alpha, change.stage.size
            backdrop.scale = width, height
            if picture is not None:
                picture.position = width / 2, height / 2
                picture.scale = max(width / picture.texture.width, height / picture.texture.height)
            yield

    def _alphas(self, change: Change) -> Iterator[float]:
        yield from change.over(self.seconds / 2)
        change.clear_old()
        if self.until is not None:
            # A tree is a cycle, so its pictures would otherwise stay while the next ones load.
            gc.collect()
        while not self._wait_is_over():
            yield 1.0
        change.enter_new()
        yield from (1 - progress for progress in change.over(self.seconds / 2))

    def _wait_is_over(self) -> bool:
        if isinstance(self.until, Loading):
            self.until.poll()  # Its owner may be a scene that has left, or has yet to enter.
            return self.until.ready
        return self.until is None or bool(self.until())


class Fade(Cover):
    """Out to a colour, and in from it."""

    def __init__(self, seconds: float = 0.4, color: ColorLike = "black") -> None:
        super().__init__(color=color, seconds=seconds)


_BY_NAME: dict[str, Callable[[], Transition]] = {
    "fade": Fade,
    "cross_fade": CrossFade,
    "slide": Slide,
    "wipe": Wipe,
}


def as_transition(transition: Transition | str | None) -> Transition:
    if isinstance(transition, str):
        return _BY_NAME[checks.choice("transition", transition, _BY_NAME)]()
    if not isinstance(transition, Transition | None):
        raise TypeError(f'transition must be like Fade() or "fade", not {transition!r}')
    return transition or Transition(0)

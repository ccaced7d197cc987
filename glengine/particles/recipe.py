"""An emitter's settings, as attributes that check what they are given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    Self,
    TypeAlias,
    TypedDict,
    TypeVar,
    get_args,
    overload,
)

from glengine.core import checks
from glengine.core.color import ColorLike
from glengine.images.animation import Animation, frames_of
from glengine.images.atlas import Atlas
from glengine.images.texture import Texture, check_texture
from glengine.particles import values
from glengine.particles.values import ColorKeys, NumberKeys, Range

Frames: TypeAlias = Texture | Iterable[Texture] | Animation | Atlas
Animate: TypeAlias = Literal["life", "time", "random"]
Pair: TypeAlias = tuple[float, float]
# Whom a change concerns: the stream, the particles still to be born, or all that are drawn.
Concern: TypeAlias = Literal["stream", "births", "look"]
_Given = TypeVar("_Given")

MAX_COUNT = 1_000_000


class RecipeOptions(TypedDict, total=False):
    rate: float
    duration: float | None
    max_count: int
    line: Pair
    circle: float
    box: Pair
    life: Range
    speed: Range
    direction: Range
    spread: float
    gravity: Pair
    drag: Range
    radial_acceleration: Range
    tangential_acceleration: Range
    radius: Range
    end_radius: Range | None
    orbit: Range
    angle: Range
    end_angle: Range | None
    spin: Range
    face_motion: bool
    size: Range | None
    color: ColorLike | Sequence[ColorLike]
    size_over_life: NumberKeys
    color_over_life: ColorKeys
    alpha_over_life: NumberKeys
    animate: Animate | None


class Setting(Generic[_Given]):
    """It has no `__get__` at run time, so that a read is a plain look-up in the instance."""

    def __init__(
        self, concern: Concern, check: Callable[[str, Any], Any], default: object, doc: str
    ) -> None:
        self.concern, self._check, self.__doc__ = concern, check, doc
        self.default = None if default is None else check("", default)

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, recipe: Recipe, value: _Given) -> None:
        checked, stored = self._check(self._name, value), vars(recipe)
        if checked != stored[self._name]:
            stored[self._name] = checked
            recipe._recipe_changed(self.concern)

    if TYPE_CHECKING:

        @overload
        def __get__(self, recipe: None, owner: type) -> Self: ...
        @overload
        def __get__(self, recipe: Recipe, owner: type | None = None) -> Any: ...
        def __get__(self, recipe: Recipe | None, owner: type | None = None) -> Any: ...


def _or_none(check: Callable[[str, Any], Any]) -> Callable[[str, Any], Any]:
    return lambda name, value: None if value is None else check(name, value)


def _frames(name: str, frames: Any) -> Animation | tuple[Texture, ...]:
    if isinstance(frames, Animation):
        return frames
    if isinstance(frames, Atlas):
        return frames_of(frames.frames.values())
    if isinstance(frames, str) or not isinstance(frames, Iterable):
        return (check_texture("a particle's picture", frames),)
    return frames_of(frames)


def _flag(name: str, value: Any) -> bool:
    return bool(value)


_range = values.number_range
_amount = partial(values.number, least=0)
_amounts = partial(_range, least=0)
_count = partial(checks.whole, least=0, most=MAX_COUNT)
_lives = partial(_range, least=0, most=values.MAX_LIFE)
_sides = partial(values.vector, least=0)
_number_keys = partial(values.keys, check=_range)
_color_keys = partial(values.keys, check=values.color_range)
_animate = partial(checks.choice, choices=get_args(Animate))


class Recipe:
    """Each particle draws its own value from a setting that is a `(low, high)` range."""

    __slots__ = ()

    rate = Setting[float]("stream", _amount, 40, "Particles a second.")
    duration = Setting[float | None](
        "stream", _or_none(_amount), None, "The seconds after which it stops, or None."
    )
    max_count = Setting[int]("stream", _count, MAX_COUNT, "None is born while this many live.")

    line = Setting[Pair]("births", values.vector, (0, 0), "Start on a centred line (dx, dy).")
    circle = Setting[float]("births", _amount, 0, "Start inside a circle of this radius.")
    box = Setting[Pair]("births", _sides, (0, 0), "Start inside a centred (width, height).")

    life = Setting[Range]("births", _lives, 1, "The seconds that a particle lasts.")
    speed = Setting[Range]("births", _range, (50, 100), "Pixels a second, at birth.")
    direction = Setting[Range]("births", _range, (0, 360), "Degrees clockwise from the right.")
    spread = Setting[float]("births", _amount, 0, "The degrees of a fan centred on `direction`.")
    gravity = Setting[Pair]("births", values.vector, (0, 0), "Pixels a second squared.")
    drag = Setting[Range]("births", _amounts, 0, "Speed falls as exp(-drag * seconds).")
    radial_acceleration = Setting[Range](
        "births", _range, 0, "Pixels a second squared, away from the emitter's place at the birth."
    )
    tangential_acceleration = Setting[Range](
        "births", _range, 0, "The same, clockwise about that point."
    )
    radius = Setting[Range]("births", _range, 0, "Pixels from the emitter at which to start.")
    end_radius = Setting[Range | None](
        "births", _or_none(_range), None, "In place of `speed`: be this far out at death."
    )
    orbit = Setting[Range]("births", _range, 0, "Degrees a second by which the path turns.")

    angle = Setting[Range]("births", _range, 0, "The picture's rotation at birth, in degrees.")
    spin = Setting[Range]("births", _range, 0, "Degrees a second.")
    end_angle = Setting[Range | None](
        "births", _or_none(_range), None, "In place of `spin`: the rotation at death."
    )
    size = Setting[Range | None](
        "births", _or_none(_amounts), None, "Its width in pixels, or None for the frame's."
    )
    color = Setting[ColorLike | Sequence[ColorLike]](
        "births", values.colors, (255, 255, 255), "A tint, or a list from which each takes one."
    )

    frames = Setting[Frames]("look", _frames, None, "The pictures.")
    animate = Setting[Animate | None](
        "look", _or_none(_animate), None, 'Pick frames by "life", by "time", or at "random".'
    )
    face_motion = Setting[bool]("look", _flag, False, "Turn the picture's right side forwards.")
    size_over_life = Setting[NumberKeys](
        "look", _number_keys, [1], "Factors of `size`, from birth to death."
    )
    color_over_life = Setting[ColorKeys](
        "look", _color_keys, [(255, 255, 255)], "Tints, from birth to death."
    )
    alpha_over_life = Setting[NumberKeys](
        "look", _number_keys, [1, 0], "Opacities from 0 to 1, from birth to death."
    )

    def _recipe_changed(self, concern: Concern) -> None:
        raise NotImplementedError


DEFAULTS = {name: each.default for name, each in vars(Recipe).items() if isinstance(each, Setting)}

"""What every filter has, and what it may ask of a renderer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Protocol

from glengine.core.errors import describe_unknown
from glengine.images.texture import Texture

Picture = Any  # A renderer's own. All those of one node cover the same area.
MAX_LENGTH = 4096  # Units, for a radius, a width or an offset.


class Kit(Protocol):
    scale: float
    """Pixels to a unit."""

    def blur(self, picture: Picture, sigma: tuple[float, float]) -> Picture:
        """`sigma` is in units."""

    def shade(
        self,
        body: str,
        uniforms: Mapping[str, object],
        source: Picture,
        extra: Picture = None,
        halvings: int = 0,
    ) -> Picture:
        """Run GLSL that defines `effect`, as shaders/effect.frag describes."""


class Filter:
    """The base of all filters. Their settings are attributes, and may change at any time.

    Lengths are in the units of the node's parent, so they follow the camera and the pixel density,
    but not the node's own scale or rotation. One filter may be on many nodes.
    """

    _checks: ClassVar[Mapping[str, Callable[[Any], object]]] = {}
    enabled = True
    """False leaves it out, at no cost."""

    _version = 0
    _edits = 0  # Of any filter, so that nobody need look at each in every frame.
    _uses_origin = False  # Whether it matters where the node's origin is.

    def __init__(self, **settings: object) -> None:
        for name, value in settings.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)[name] = bool(value) if name == "enabled" else self._checked(name, value)
        vars(self)["_version"] = self._version + 1
        Filter._edits += 1

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if name[0] != "_")
        return f"{type(self).__name__}({', '.join(shown)})"

    def _checked(self, name: str, value: Any) -> object:
        if name not in self._checks:
            problem = describe_unknown("setting", name, self._checks)
            raise AttributeError(f"{type(self).__name__} has an {problem}")
        return self._checks[name](value)

    @property
    def _padding(self) -> float:
        """How far outside the node it can paint, or read."""
        return 0.0

    @property
    def _is_idle(self) -> bool:
        """Whether it would change nothing."""
        return False

    @property
    def _is_animated(self) -> bool:
        return False

    @property
    def _textures(self) -> list[Texture]:
        return [value for value in vars(self).values() if isinstance(value, Texture)]

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        raise NotImplementedError


def built_in(name: str) -> str:
    return f"effect_{name}.glsl"

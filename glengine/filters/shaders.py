"""Filters that are one fragment shader: a user's own, and those that move pixels about."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np

from glengine.core import checks
from glengine.core.color import Color, parse_color
from glengine.core.errors import describe_unknown
from glengine.filters.base import MAX_LENGTH, Filter, Kit, Picture, built_in, packed
from glengine.images.texture import Texture, check_texture

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.S)
_UNIFORM = re.compile(r"\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s*(?:\[(.*?)\])?([^;]+);")
_NAME = re.compile(r"(?:^|,)\s*(\w+)\s*(?:\[(.*?)\])?")
_TYPE = re.compile(r"(float|int|uint|bool)|([iub]?)vec([234])|mat([234])(?:x([234]))?")
_VERSION = re.compile(r"^[ \t]*#version[^\n]*", re.M)


class ShaderFilter(Filter):
    """A filter of your own. The GLSL defines `effect`, and its uniforms become attributes.

        wave = ShaderFilter('''
            uniform float time, height;
            vec4 effect(vec2 position) {
                return source(position + vec2(0, height * sin(time + position.x / 9)));
            }
        ''', padding=4, height=4)

    `position` is in units from the node's origin, with y down. Colours are premultiplied. `padding`
    is how far outside the node the effect reaches.
    """

    _checks = {"padding": partial(checks.number, "padding", least=0, most=MAX_LENGTH)}  # noqa: RUF012

    _uses_origin = True

    padding: float
    """How far outside the node the effect paints or reads, in the parent's units."""
    _source: str
    _with_bounds: str
    _declared: dict[str, tuple[str, str]]
    _values: dict[str, object]

    def __init__(self, source: str, /, padding: float = 0, **uniforms: object) -> None:
        if not isinstance(source, str):
            raise TypeError(f"a shader is GLSL text, not {source!r}; use read_text() on a path")
        source = _VERSION.sub("", source)
        code = _COMMENT.sub(lambda comment: " " * len(comment[0]), source)
        if not re.search(r"\bvec4\s+effect\s*\(", code):
            raise ValueError("the shader must define `vec4 effect(vec2 position)`")
        declared, with_bounds = {}, source
        for found in _UNIFORM.finditer(code):
            kind, shared, names = found.groups("")
            for name, length in _NAME.findall(re.sub(r"\(.*?\)", "", names, flags=re.S)):
                declared[name] = kind, (length or shared).strip()
                if (name, *declared[name]) == ("bounds", "vec4", ""):
                    with_bounds = _giving_bounds(source, found.end())
        for name, (kind, _) in declared.items():
            if kind != "Image" and not _TYPE.fullmatch(kind):
                raise ValueError(f"uniform {name} is a {kind}; for a Texture, declare an Image")
        vars(self).update(_source=source, _with_bounds=with_bounds, _declared=declared, _values={})
        super().__init__(padding=padding, **uniforms)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{name!r} has not been set on this ShaderFilter")

    @property
    def _padding(self) -> float:
        return self.padding

    @property
    def _is_animated(self) -> bool:
        return self._declared.get("time") == ("float", "") and "time" not in self._values

    @property
    def _passes(self) -> Hashable:
        return self._source, frozenset(self._values.items())

    def _checked(self, name: str, value: Any) -> object:
        if name in self._declared:
            uniform = _for_glsl(name, *self._declared[name], value)
            vars(self)["_values"] = {**self._values, name: uniform}  # A copy has its own.
            if isinstance(uniform, Texture):
                images = (each for each in self._values.values() if isinstance(each, Texture))
                vars(self)["_textures"] = tuple(images)
        elif name != "padding":
            raise AttributeError(
                f"the shader has an {describe_unknown('uniform', name, self._declared)}"
            )
        return super()._checked(name, value) if name == "padding" else value

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        source = self._source if "bounds" in self._values else self._with_bounds
        return kit.shade(source, self._values, picture)


def _giving_bounds(source: str, declared_at: int) -> str:
    """Nodes that share a pass share its uniforms, but each has bounds of its own."""
    before, after = source[:declared_at], source[declared_at:]
    line = before.count("\n") + 1
    return f"{before}\n#define bounds ge_bounds\n#line {line}\n{after}"


def _for_glsl(name: str, kind: str, length: str, value: Any) -> object:
    """A Texture as it is, and numbers as the bytes of the uniform."""
    if kind == "Image":
        return check_texture(name, value)
    match = _TYPE.fullmatch(kind)
    assert match is not None
    scalar, prefix, parts, columns, rows = match.groups()
    size = int(parts or 1) * int(columns or 1) * int(rows or columns or 1)
    if isinstance(value, str | Color) and kind in ("vec3", "vec4"):
        color = parse_color(value)
        value = color.premultiplied() if kind == "vec4" else np.divide(color[:3], 255)
    values = np.asarray(value)
    if values.dtype.kind not in "biuf":
        raise TypeError(f"uniform {name} is a {kind}, and takes numbers, not {value!r}")
    count = int(length) if length.isdigit() else max(values.size // size, 1) if length else 1
    if values.size != size * count or not np.isfinite(values).all():
        raise ValueError(f"uniform {name} takes {size * count} finite numbers, not {value!r}")
    is_float = scalar == "float" or not (scalar or prefix)
    return values.astype(np.float32 if is_float else np.int32).tobytes()


class Displacement(Filter):
    """Shifts each pixel by a map that repeats: red across and green down, and 128 not at all.

    A full red or green reads from `strength` units away. `scale` enlarges the map, and `scroll`
    slides it, which makes ripples and heat haze.
    """

    _checks = {  # noqa: RUF012
        "texture": partial(check_texture, "texture"),
        "strength": partial(checks.number, "strength", least=-MAX_LENGTH, most=MAX_LENGTH),
        "scale": partial(checks.number, "scale", least=1e-3, most=MAX_LENGTH),
        "scroll": partial(checks.point, "scroll"),
    }

    _uses_origin = True

    texture: Texture
    """The map."""
    strength: float
    """The largest shift, in the parent's units."""
    scale: float
    """The parent's units to a pixel of the map."""
    scroll: tuple[float, float]
    """How far the map has slid: `(x, y)`, in its own pixels."""

    def __init__(
        self,
        texture: Texture,
        strength: float = 8,
        scale: float = 1,
        scroll: tuple[float, float] = (0, 0),
    ) -> None:
        super().__init__(texture=texture, strength=strength, scale=scale, scroll=scroll)

    @property
    def _padding(self) -> float:
        return abs(self.strength) * math.sqrt(2)

    @property
    def _is_idle(self) -> bool:
        return not self.strength

    @property
    def _passes(self) -> Hashable:
        return self.texture

    @property
    def _textures(self) -> tuple[Texture, ...]:  # type: ignore[override]
        return (self.texture,)

    @property
    def _numbers(self) -> bytes:
        sides = zip(self.scroll, self.texture.size, strict=True)
        scroll = (shift / self.scale % max(side, 1) for shift, side in sides)
        return packed(self.strength, self.scale, *scroll)

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        return kit.shade(built_in("displace"), {"map": self.texture}, picture)


class Pixelate(Filter):
    """Averages over square blocks of `size` units, on a grid through the node's origin."""

    _checks = {"size": partial(checks.number, "size", least=0, most=MAX_LENGTH)}  # noqa: RUF012

    _uses_origin = True

    size: float
    """The side of a block, in the parent's units."""

    def __init__(self, size: float = 8) -> None:
        super().__init__(size=size)

    @property
    def _padding(self) -> float:
        return self.size * math.sqrt(0.5)

    @property
    def _is_idle(self) -> bool:
        return not self.size

    @property
    def _numbers(self) -> bytes:
        return packed(self.size)

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        return kit.shade(built_in("pixelate"), {}, picture)

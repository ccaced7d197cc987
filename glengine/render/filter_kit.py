"""The operations that filters are made of, on pooled textures."""

import math
import re
from collections.abc import Mapping
from typing import Any

from glengine.core.affine import Affine
from glengine.core.errors import GraphicsError
from glengine.filters.base import Filter
from glengine.gpu import blending
from glengine.gpu.programs import Program, Programs, as_mat3x2
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import CLEAR, Workbench
from glengine.images.texture import Texture
from glengine.render.blur_taps import MOST_SIGMA, blur_taps
from glengine.render.frame_table import SHARP, TURNED, FrameTable
from glengine.render.surfaces import UNITS, Picture

_EFFECT_UNITS = {"ge_source": UNITS["layer"], "ge_extra": UNITS["mask"], "ge_pages": 0}
_WIDEST_SIGMA = 3.5  # Texels. A wider blur is done on a smaller picture.
_MOST_HALVINGS = 6
_GIVEN_TYPES = {"time": 0x1406, "bounds": 0x8B52}  # FLOAT and FLOAT_VEC4.
_MOST_SHADERS = 256
# Mesa writes 0:12(3), NVIDIA 0(12), and AMD, Intel and Apple 0:12.
_LINE_NUMBER = re.compile(r"^(?:ERROR: )?\d+[:(](\d+)(?:\(\d+\)|\))?\s*:?\s*(.*)", re.M)


class FilterKit:
    """Use it inside `with bench:`."""

    scale: float

    def __init__(self, bench: Workbench, programs: Programs) -> None:
        self._bench, self._device, self._programs = bench, bench.device, programs
        self._shaders: dict[str, tuple[Program, dict[str, bytes]]] = {}
        self._taken: list[Picture] = []

    def apply(
        self,
        filters: list[Filter],
        picture: Picture,
        into_pixel: Affine,
        given: Mapping[str, object],
        frames: FrameTable,
        stats: Stats,
    ) -> Picture:
        """Run a chain. `picture` is given up, and the caller gives back the one returned.

        `into_pixel` takes a filter's units to the picture's pixels. `given` has the uniforms that
        any shader may declare.
        """
        self._size, self._given, self._frames, self._stats = picture[1:3], given, frames, stats
        self.scale = math.sqrt(abs(into_pixel.determinant))
        self._device.gl.BlendFuncSeparate(*blending.OVERWRITE.factors)
        for each in filters:
            # An origin far away would cost precision.
            self._into_pixel = into_pixel if each._uses_origin else into_pixel._replace(origin=0j)
            self._into_position, self._taken = self._into_pixel.inverse(), [picture]
            picture = each._apply(self, picture)
            for spare in self._taken:
                if spare is not picture:
                    self._bench.give_back(spare.texture)
        return picture

    def blur(self, picture: Picture, sigma: tuple[float, float]) -> Picture:
        across, down = self._into_pixel.x_axis * sigma[0], self._into_pixel.y_axis * sigma[1]
        pixels = math.hypot(across.real, down.real), math.hypot(across.imag, down.imag)
        levels = (math.ceil(math.log2(part / _WIDEST_SIGMA + 1e-9)) for part in pixels)
        x, y = (min(max(level, 0), _MOST_HALVINGS) for level in levels)
        picture = self._resized(picture, (x, y))
        for axis, (part, halvings) in enumerate(zip(pixels, (x, y), strict=True)):
            # Shrinking and enlarging blur it a little too.
            variance = min(part / 2**halvings, MOST_SIGMA) ** 2 - (1 - 0.25**halvings) / 4
            if variance > 0.02:
                source, picture = picture, self._begin(picture.halvings)
                self._device.bind(UNITS["layer"], source.texture)
                program = self._programs.get("blur", frozenset(), UNITS)
                program.set(blur_taps(round(variance**0.5, 3), axis))
                program.set({"layer_box": (0, 0, source.width, source.height)})
                program.cover(self._stats)
        return picture

    def shade(
        self,
        body: str,
        uniforms: Mapping[str, object],
        source: Picture,
        extra: Picture | None = None,
        halvings: int = 0,
    ) -> Picture:
        (program, defaults), step = self._shader(body), 2.0**halvings
        picture, (across, down, origin) = (
            self._begin((halvings, halvings), "discard" in body),
            self._into_position,
        )
        values: dict[str, Any] = {**defaults, **uniforms}
        for name, kind in _GIVEN_TYPES.items():
            if name in defaults and name not in uniforms and program.uniforms[name].gl_type == kind:
                values[name] = self._given[name]
        for name, value in uniforms.items():
            if (
                isinstance(value, bytes) and name in defaults
            ):  # A driver drops an array's unused end.
                values[name] = (value + defaults[name][len(value) :])[: len(defaults[name])]
            elif isinstance(value, Texture):
                del values[name]
                values |= {f"{name}.{part}": at for part, at in self._frames.image(value).items()}
        values["ge_into_position"] = as_mat3x2(Affine(across * step, down * step, origin))
        values["ge_into_pixel"], values["ge_source_view"] = as_mat3x2(self._into_pixel), source.view
        self._device.bind(_EFFECT_UNITS["ge_source"], source.texture)
        if extra is not None:
            values["ge_extra_view"] = extra.view
            self._device.bind(_EFFECT_UNITS["ge_extra"], extra.texture)
        program.set(values)
        program.cover(self._stats)
        return picture

    def _resized(self, picture: Picture, halvings: tuple[int, int]) -> Picture:
        """Each pass halves a side at most, so that every pixel counts."""
        while picture.halvings != halvings:
            x, y = (min(to, at + 1) for at, to in zip(picture.halvings, halvings, strict=True))
            source, picture = picture, self._begin((x, y))
            self._device.bind(UNITS["layer"], source.texture)
            across, down, width, height = source.view
            program = self._programs.get("layer", frozenset(), UNITS)
            view = across * 2**x, down * 2**y, width, height
            program.set(
                {"layer_view": view, "layer_shift": (0, 0), "opacity": 1, "inverted": False}
            )
            program.cover(self._stats)
        return picture

    def _begin(self, halvings: tuple[int, int], clear: bool = False) -> Picture:
        width, height = -(-self._size[0] >> halvings[0]), -(-self._size[1] >> halvings[1])
        picture = Picture(self._bench.take(width, height), width, height, halvings)
        self._taken.append(picture)
        self._bench.draw_into(picture.texture, (0, 0, width, height), CLEAR if clear else None)
        self._stats.layer_pixels += width * height
        return picture

    def _shader(self, body: str) -> tuple[Program, dict[str, bytes]]:
        """The program, and what its uniforms are for a filter that does not set them."""
        if (shader := self._shaders.get(body)) is None:
            if len(self._shaders) == _MOST_SHADERS:
                del self._shaders[next(iter(self._shaders))]
            try:
                defines = {"GE_TURNED": TURNED, "GE_SHARP": SHARP}
                program = Program(self._device.ctx, "effect", defines, body=body)
            except GraphicsError as error:
                raise GraphicsError(_explained(str(error), body)) from None
            program.set(_EFFECT_UNITS)
            own = {
                name: at for name, at in program.uniforms.items() if name[:3] not in ("ge_", "gl_")
            }
            shader = self._shaders[body] = program, {name: at.read() for name, at in own.items()}
        return shader


def _explained(log: str, body: str) -> str:
    lines, found = body.split("\n"), []
    for number, message in _LINE_NUMBER.findall(log)[:5]:
        shown = lines[int(number) - 1].strip() if 0 < int(number) <= len(lines) else ""
        found.append(f"line {number}: {message}\n    {shown}")
    return "a ShaderFilter does not compile:\n" + ("\n".join(found) or log)

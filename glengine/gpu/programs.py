"""Compiles the engine's GLSL, and sets uniforms only when they change."""

import functools
import re
import struct
from collections.abc import Mapping
from importlib import resources
from typing import Any

import moderngl
import numpy as np

from glengine.core.affine import Affine
from glengine.core.errors import GraphicsError
from glengine.gpu.stats import Stats

# An instance of one quad would leave most lanes of a vertex unit idle.
QUADS_PER_INSTANCE = 256


@functools.cache
def _shader_files() -> dict[str, str]:
    files = resources.files("glengine.shaders").iterdir()
    return {
        file.name: file.read_text(encoding="utf-8")
        for file in files
        if file.name.endswith((".vert", ".frag", ".glsl"))
    }


@functools.cache
def _with_includes(name: str) -> str:
    include = r'#include "(\w+\.glsl)"'
    return re.sub(include, lambda found: _with_includes(found[1]), _shader_files()[name])


def as_mat3x2(transform: Affine) -> bytes:
    across, down, origin = transform
    return struct.pack(
        "6f", across.real, across.imag, down.real, down.imag, origin.real, origin.imag
    )


def _quad_indices(ctx: moderngl.Context) -> moderngl.Buffer:
    corners = np.arange(QUADS_PER_INSTANCE)[:, None] * 4 + [0, 1, 2, 2, 1, 3]
    return ctx.buffer(corners.astype(np.uint16))


class Program:
    """shaders/NAME.frag with some defines, and a vertex array to draw it with.

    With `indices` it draws the quads of NAME.vert. Without, it covers the viewport. `body` is what
    goes in place of BODY: GLSL, or the name of a file. With no NAME.frag, it takes sprite.frag.
    """

    def __init__(
        self,
        ctx: moderngl.Context,
        name: str,
        defines: Mapping[str, object],
        indices: moderngl.Buffer | None = None,
        body: str = "",
    ) -> None:
        body = _with_includes(body) if body in _shader_files() else body
        defines = {"QUADS_PER_INSTANCE": QUADS_PER_INSTANCE, **defines}
        header = "".join(f"#define {key} {value}\n" for key, value in defines.items())
        painter = f"{name}.frag" if f"{name}.frag" in _shader_files() else "sprite.frag"
        vertex, fragment = (
            _with_includes(file).replace("BODY", body).replace("\n", f"\n{header}", 1)
            for file in ("cover.vert" if indices is None else f"{name}.vert", painter)
        )
        try:
            program = ctx.program(vertex_shader=vertex, fragment_shader=fragment)
        except (moderngl.Error, KeyError) as error:  # The latter is an #include in a body.
            raise GraphicsError(f"the driver rejected the {name} shader: {error}") from None
        self._vertex_array = ctx.vertex_array(program, [], indices, index_element_size=2)
        # The compiler drops the uniforms that this variant does not use.
        self.uniforms: dict[str, Any] = {key: program[key] for key in program}
        self._values: dict[str, object] = {}

    def set(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            if self._values.get(name) != value:
                self._values[name] = value
                if (uniform := self.uniforms.get(name)) is None:
                    continue
                if isinstance(value, bytes):
                    uniform.write(value)
                else:
                    uniform.value = value

    def draw_quads(self, count: int, stats: Stats) -> None:
        vertices, instances = 6 * min(count, QUADS_PER_INSTANCE), -(-count // QUADS_PER_INSTANCE)
        self._vertex_array.render(moderngl.TRIANGLES, vertices, instances=instances)
        stats.draw_calls += 1
        stats.quads += count

    def cover(self, stats: Stats) -> None:
        self._vertex_array.render(moderngl.TRIANGLES, 3)
        stats.draw_calls += 1


class Programs:
    """Variants of shaders, each compiled when it is first wanted."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.quad_indices = _quad_indices(ctx)
        self._made: dict[tuple[str, frozenset[str]], Program] = {}

    def get(
        self,
        name: str,
        switches: frozenset[str],
        units: Mapping[str, int],
        constants: Mapping[str, object] | None = None,
    ) -> Program:
        """`units` says where its samplers are bound. It and `constants` never vary for a name."""
        if (program := self._made.get((name, switches))) is None:
            defines = {**dict.fromkeys(sorted(switches), 1), **(constants or {})}
            indices = self.quad_indices if f"{name}.vert" in _shader_files() else None
            program = self._made[name, switches] = Program(self._ctx, name, defines, indices)
            program.set(units)
        return program

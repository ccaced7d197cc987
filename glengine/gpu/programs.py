"""Compiles the engine's GLSL, and sets uniforms only when they change."""

import functools
from collections.abc import Mapping
from importlib import resources
from typing import Any

import moderngl
import numpy as np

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


def quad_indices(ctx: moderngl.Context) -> moderngl.Buffer:
    corners = np.arange(QUADS_PER_INSTANCE)[:, None] * 4 + [0, 1, 2, 2, 1, 3]
    return ctx.buffer(corners.astype(np.uint16))


class Program:
    """shaders/NAME.frag with some defines, and a vertex array to draw it with.

    With `indices` it draws the quads of NAME.vert. Without, it covers the viewport.
    """

    def __init__(
        self,
        ctx: moderngl.Context,
        name: str,
        defines: Mapping[str, object],
        indices: moderngl.Buffer | None = None,
    ) -> None:
        files = _shader_files()
        ctx.includes.update(files)
        defines = {"QUADS_PER_INSTANCE": QUADS_PER_INSTANCE, **defines}
        header = "".join(f"#define {key} {value}\n" for key, value in defines.items())
        vertex, fragment = (
            files[file].replace("\n", f"\n{header}", 1)
            for file in ("cover.vert" if indices is None else f"{name}.vert", f"{name}.frag")
        )
        try:
            program = ctx.program(vertex_shader=vertex, fragment_shader=fragment)
        except moderngl.Error as error:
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

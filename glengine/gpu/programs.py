"""Compiles the engine's GLSL, and sets uniforms only when they change."""

import functools
from collections.abc import Mapping
from importlib import resources
from typing import Any

import moderngl

from glengine.core.errors import GraphicsError


@functools.cache
def _shader_files() -> dict[str, str]:
    files = resources.files("glengine.shaders").iterdir()
    return {
        file.name: file.read_text(encoding="utf-8")
        for file in files
        if file.name.endswith((".vert", ".frag", ".glsl"))
    }


class Program:
    """shaders/NAME.vert and NAME.frag with some defines, and a vertex array to draw them with."""

    def __init__(
        self,
        ctx: moderngl.Context,
        name: str,
        defines: Mapping[str, object],
        indices: moderngl.Buffer | None = None,
    ) -> None:
        files = _shader_files()
        ctx.includes.update(files)
        header = "".join(f"#define {key} {value}\n" for key, value in defines.items())
        vertex, fragment = (
            files[f"{name}.{stage}"].replace("\n", f"\n{header}", 1) for stage in ("vert", "frag")
        )
        try:
            program = ctx.program(vertex_shader=vertex, fragment_shader=fragment)
        except moderngl.Error as error:
            raise GraphicsError(f"the driver rejected the {name} shader: {error}") from None
        self.vertex_array = ctx.vertex_array(program, [], indices, index_element_size=2)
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

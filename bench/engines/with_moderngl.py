"""Bare moderngl: the least code that gives the same picture from numpy arrays and instancing."""

import moderngl

from bench.data import HEIGHT, SIDE, WIDTH, Data, Pixels, picture, premultiplied
from bench.engines.base import Engine, as_pixels

VERTEX = f"""
in vec2 position;
#if FRAMES > 1
in int frame;
#else
const int frame = 0;
#endif
out vec2 uv;
void main() {{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = vec2((corner.x + frame) / FRAMES, corner.y);
    vec2 pixel = position + (corner - 0.5) * {SIDE};
    gl_Position = vec4(pixel * 2.0 / vec2({WIDTH}, {HEIGHT}) - 1.0, 0.0, 1.0);
}}
"""
FRAGMENT = """#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 colour;
void main() { colour = texture(picture, uv); }
"""


def headless_target() -> tuple[moderngl.Context, moderngl.Framebuffer]:
    """A current context with a bound framebuffer that has colour only."""
    ctx = moderngl.create_context(standalone=True, backend="egl")  # type: ignore[arg-type]
    target = ctx.framebuffer(ctx.renderbuffer((WIDTH, HEIGHT)))
    target.use()
    return ctx, target


class Runner(Engine):
    packages = ("moderngl", "numpy")

    def __init__(self, via: str) -> None:
        super().__init__(via)
        self.ctx, self.target = headless_target()
        self.driver = self.ctx.info["GL_RENDERER"]
        self.ctx.enable(moderngl.BLEND)
        self.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self.program = self.prepare(picture(), frames=1)

    def prepare(self, pixels: Pixels, frames: int) -> moderngl.Program:
        self.texture = self.ctx.texture((SIDE * frames, SIDE), 4, premultiplied(pixels))
        self.texture.filter = moderngl.LINEAR, moderngl.LINEAR
        self.texture.repeat_x = self.texture.repeat_y = False
        self.texture.use()
        return self.ctx.program(f"#version 330\n#define FRAMES {frames}\n{VERTEX}", FRAGMENT)

    def draw(self) -> None:
        self.target.clear(alpha=1)
        self.quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(self.positions))
        # moderngl has no flush; with nothing rasterised, there is nothing to wait for.
        self.ctx.finish()

    def finish(self) -> None:
        self.ctx.finish()

    def read(self) -> Pixels:
        return as_pixels(self.target.read(components=4))

    def show(self, data: Data, *attributes: tuple[moderngl.Buffer, str, str]) -> None:
        self.positions = data.positions.copy()
        self.buffer = self.ctx.buffer(self.positions, dynamic=True)
        layout = [(self.buffer, "2f/i", "position"), *attributes]
        self.quads = self.ctx.vertex_array(self.program, layout)

"""Bare moderngl: the least code that gives the same picture from numpy arrays and instancing."""

from collections.abc import Iterator

import moderngl
import numpy as np

from bench.data import (
    DT,
    FILM_FRAMES,
    FILM_SIZE,
    FRAMES,
    HEIGHT,
    SIDE,
    WIDTH,
    Data,
    Pixels,
    picture,
    strip,
)
from bench.engines.base import SpriteEngine, Update, as_pixels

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


class Runner(SpriteEngine):
    packages = ("moderngl", "numpy")

    def __init__(self) -> None:
        self.ctx, self.target = headless_target()
        self.driver = self.ctx.info["GL_RENDERER"]
        self.ctx.enable(moderngl.BLEND)
        self.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self.program = self._prepare(picture(), frames=1)

    def _prepare(self, pixels: Pixels, frames: int) -> moderngl.Program:
        pixels[..., :3] = np.rint(pixels[..., :3] * (pixels[..., 3:] / 255))
        self.texture = self.ctx.texture((SIDE * frames, SIDE), 4, pixels)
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

    def still(self, data: Data, *attributes: tuple[moderngl.Buffer, str, str]) -> None:
        self.positions = data.positions.copy()
        self.buffer = self.ctx.buffer(self.positions, dynamic=True)
        layout = [(self.buffer, "2f/i", "position"), *attributes]
        self.quads = self.ctx.vertex_array(self.program, layout)

    def batch(self, data: Data) -> Update:
        self.still(data)
        steps = data.steps()

        def update(dt: float) -> None:
            self.positions += next(steps)
            self.buffer.write(self.positions)

        return update

    def film(self, data: Data) -> Iterator[object]:
        # The same viewport puts the sprites on the same pixels as glengine's.
        self.target = self.ctx.framebuffer(self.ctx.renderbuffer(FILM_SIZE))
        self.target.viewport = 0, 0, WIDTH, HEIGHT
        self.target.use()
        update, out = self.batch(data), np.empty((*FILM_SIZE[::-1], 4), np.uint8)
        for _ in range(FILM_FRAMES):
            update(DT)
            self.draw()
            self.target.read_into(out, components=4)
            yield out

    def objects(self, data: Data) -> Update:
        return self.batch(data)

    def clips(self, data: Data) -> Update:
        self.program = self._prepare(strip(), FRAMES)
        buffer, frames = self.ctx.buffer(reserve=4 * data.size, dynamic=True), data.clip_frames()
        self.still(data, (buffer, "1i/i", "frame"))
        return lambda dt: buffer.write(next(frames))

    def churn(self, data: Data) -> Update:
        self.still(data)
        replacements, rows = data.replacements(), np.arange(data.size)

        def update(dt: float) -> None:
            nonlocal rows
            gone, new = next(replacements)
            self.positions[gone] = new
            # New items are drawn last, as in a display list.
            kept = np.ones(data.size, bool)
            kept[gone] = False
            rows = np.concatenate([rows[kept[rows]], gone])
            self.buffer.write(self.positions.take(rows, axis=0))

        return update

    def ysort(self, data: Data) -> Update:
        self.still(data)
        steps = data.steps()

        def update(dt: float) -> None:
            self.positions[: data.active] += next(steps)
            self.buffer.write(self.positions.take(self.positions[:, 1].argsort(), axis=0))

        return update

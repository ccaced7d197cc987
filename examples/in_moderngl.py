"""A moderngl 3D scene with a HUD over it, and a second stage on the faces of its cube."""

import itertools
from typing import Any

import glfw
import moderngl
import numpy as np
from hud import make_hud
from pyrr import matrix44

import glengine as ge

VERTEX_SHADER = """#version 330
uniform mat4 camera;
in vec3 position;
in vec2 corner;
out vec2 uv;
void main() { uv = corner; gl_Position = camera * vec4(position, 1); }
"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D sign;
in vec2 uv;
out vec4 color;
void main() {
    vec4 ink = texture(sign, uv);  // Premultiplied, with the stage's top at v = 1.
    color = ink + (1 - ink.a) * vec4(0, 0.5, 0, 1);
}
"""

glfw.init()
glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
window = glfw.create_window(480, 320, "glengine in moderngl", None, None)
glfw.make_context_current(window)
glfw.swap_interval(1)
ctx = moderngl.create_context()
ctx.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)  # Set once: glengine leaves it as it is.

corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
sides = [matrix44.create_from_y_rotation(turn * np.pi / 2)[:3, :3] for turn in range(4)]
vertices = [
    (*np.dot((2 * u - 1, 2 * v - 1, 1), side), u, v)
    for side, (u, v) in itertools.product(sides, corners)
]
program: Any = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
cube = ctx.vertex_array(program, ctx.buffer(np.array(vertices, "f4")), "position", "corner")
face = ctx.texture((256, 256), 4)
face.use()

stage, sign = make_hud(), ge.Stage(256, 256)
clock = sign.add(ge.Text("", font_size=80, color="white", x=128, y=70, anchor=0.5))
renderer = ge.Renderer.attach(ctx)


def on_move(window: Any, x: float, y: float) -> None:
    ratio = glfw.get_framebuffer_size(window)[0] / glfw.get_window_size(window)[0]
    x, y = renderer.to_stage(x * ratio, y * ratio)
    stage.input.feed("pointer_move", x=x, y=y)


def on_button(window: Any, button: int, pressed: int, modifiers: int) -> None:
    if button == glfw.MOUSE_BUTTON_LEFT:
        stage.input.feed("pointer_down" if pressed else "pointer_up")


glfw.set_cursor_pos_callback(window, on_move)
glfw.set_mouse_button_callback(window, on_button)

while not glfw.window_should_close(window):
    glfw.poll_events()
    stage.tick()
    clock.text = f"{stage.time:.1f}"
    renderer.draw(sign, into=face)

    width, height = glfw.get_framebuffer_size(window)
    ctx.viewport = 0, 0, width, height
    ctx.clear(32 / 255, 64 / 255, 96 / 255, 1)
    spin = matrix44.create_from_y_rotation(stage.time / 2)
    view = matrix44.create_from_translation((0, 0, -7))
    lens = matrix44.create_perspective_projection(45, max(width, 1) / max(height, 1), 1, 20)
    program["camera"].write((spin @ view @ lens).astype("f4"))
    cube.render()

    renderer.draw(stage)  # Last, so that to_stage is about the HUD.
    glfw.swap_buffers(window)

renderer.close()
glfw.terminate()

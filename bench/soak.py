"""Play a busy game for a long time, and check that memory and OpenGL objects stay level."""

import argparse
import ctypes
import gc
import math
import os
import random
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import moderngl
import numpy as np

import glengine as ge
from glengine.gpu.platforms import current_binding

SIZE = 160, 120
ROUND = 500  # Frames after which the game is at the same point again, so samples can be compared.
TRANSITIONS = "fade", "cross_fade", "slide", "wipe", None
GL_KINDS = "Texture", "Buffer", "Framebuffer", "Renderbuffer", "VertexArray", "Program", "Shader"
_IS_LIVE = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)


class Sample(NamedTuple):
    frame: int
    gl_objects: int
    gl_bytes: int
    python_blocks: int
    resident_bytes: int


# How far the second half's peak may be above the first's. Pooled layers come and go by a few.
ALLOWED = {"gl_objects": 8, "gl_bytes": 1 << 20, "python_blocks": 2000, "resident_bytes": 8 << 20}


class Level(ge.Scene):
    """Everything in it is made anew, its pictures included."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.random, self.frames = random.Random(number), number * 100
        sheet = np.full((8 + number % 5, 32, 4), 55 + number % 200, np.uint8)
        self.tiles = [ge.Texture(sheet).crop(8 * column, 0, 8, 8) for column in range(4)]
        self.camera = self.add(ge.Camera(x=80, y=60))
        self.camera.add(ge.TileMap(self.tiles, np.arange(300).reshape(15, 20) % 4))
        self.crowd, self.members = self.camera.add(ge.Container(sort="y")), deque()
        self.gauge = ge.Canvas(40 + number % 5, 12)
        self.panel = self.add(ge.Container(cache=True))
        self.panel.add(ge.Sprite(self.gauge, x=120, y=10))
        self.title = self.panel.add(ge.Text(f"Level {number}", font_size=10 + number % 5))
        self.score = self.add(ge.Text("", y=100, font_size=12, outline=1))
        self.sparks = self.add(ge.Emitter(self.tiles[0], x=80, y=60, rate=90, blend="add"))
        self.on("key_down", lambda event: self.sparks.burst(20))
        self.on_update(self.churn)
        self.every(0.25, self.bake)
        self.after(0.5, self.flash)

    def churn(self, dt: float) -> None:
        self.frames += 1
        self.score.text = f"Score {self.frames}"
        place = {"x": self.random.uniform(0, 160), "y": self.random.uniform(0, 120)}
        if self.frames % 4:
            member = self.crowd.add(ge.Sprite(self.tiles[1], **place))
        else:
            member = self.crowd.add(ge.MovieClip(self.tiles, **place))
            member.on("click", lambda event: event.current.remove())
            member.tween(1, x=80, alpha=0.5)
        self.members.append(member)
        if len(self.members) > 30:
            self.members.popleft().remove()

    def bake(self) -> None:
        self.gauge.clear_rect(0, 0, *self.gauge.size)
        self.gauge.fill_style = self.random.randrange(256), 200, 90
        self.gauge.begin_path()
        self.gauge.arc(self.random.uniform(5, 35), 6, 5, 0, math.tau)
        self.gauge.fill()

    def flash(self) -> None:
        self.crowd.filters = [ge.Glow("gold", 1 + self.frames % 3), ge.Blur(2)]
        self.crowd.mask = 10, 10, 140, 100
        self.after(0.1, lambda: setattr(self.crowd, "filters", []))


def soak(renderer: ge.Renderer, frames: int, samples: int = 20) -> Iterator[Sample]:
    stage = ge.Stage(*SIZE, background="#14202b")
    interval = max(frames // samples // ROUND, 1) * ROUND
    for frame in range(frames):
        number, moment = divmod(frame, 100)
        if moment == 0:
            name = TRANSITIONS[number % 5]
            stage.scenes.switch(Level(number), name)
            renderer.resize(*(side * (1 + number % 5 // 4) for side in SIZE))
        if moment % 20 == 0:
            stage.input.feed("key_down", key="space")
            stage.input.feed("pointer_move", x=moment, y=60)
            stage.input.release_all()
        stage.advance(1 / 60)
        renderer.draw(stage)
        if moment == 99:
            renderer.read()
        if (frame + 1) % interval == 0:
            gc.collect()
            yield Sample(frame + 1, *_on_the_gpu(renderer), sys.getallocatedblocks(), _resident())


def leaks(samples: list[Sample]) -> dict[str, int]:
    """What grew by more than is allowed, and by how much."""
    early, late = samples[: len(samples) // 2], samples[len(samples) // 2 :]
    growth = {
        name: max(getattr(each, name) for each in late) - max(getattr(each, name) for each in early)
        for name in ALLOWED
    }
    return {name: amount for name, amount in growth.items() if amount > ALLOWED[name]}


def _on_the_gpu(renderer: ge.Renderer) -> tuple[int, int]:
    """The driver is asked about each name, so an object that Python has lost still counts."""
    kinds = moderngl.Texture, moderngl.TextureArray, moderngl.Buffer, moderngl.Framebuffer
    with renderer.current():
        ours = [each for each in gc.get_objects() if type(each) in kinds]
        ours = [each for each in ours if each.ctx is renderer.ctx]
        names = range(1, 2 * max(each.glo for each in ours) + 4096)
        load = current_binding().api.load_opengl_function
        count = sum(sum(map(_IS_LIVE(load(f"glIs{kind}")), names)) for kind in GL_KINDS)
        return count, sum(map(_bytes_of, ours))


def _bytes_of(held: object) -> int:
    if isinstance(held, moderngl.Texture | moderngl.TextureArray):
        return math.prod(held.size) * held.components * int(held.dtype[-1])
    return held.size if isinstance(held, moderngl.Buffer) else 0


def _resident() -> int:
    if os.environ.get("GALLIUM_NOOP"):  # That driver leaks by itself, under plain moderngl too.
        return 0
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.soak", description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    frames, samples = parser.parse_args().frames, []
    if frames < 4 * ROUND:
        parser.error(f"--frames must be at least {4 * ROUND}, not {frames}")
    print("| Frame | GL objects | GL bytes | Python blocks | Resident bytes |\n" + "|--:" * 5 + "|")
    with ge.Renderer.offscreen(*SIZE) as renderer:
        for sample in soak(renderer, frames):
            samples.append(sample)
            print("|", " | ".join(f"{figure:,}" for figure in sample), "|", flush=True)
    grown = leaks(samples)
    print(f"\nGrew: {grown}" if grown else "\nAll stayed level.")
    return int(bool(grown))


if __name__ == "__main__":
    sys.exit(main())

"""Bouncing bunnies, as one SpriteBatch or as a Sprite each, with the count and the frame time.

Up or a click doubles the count, Down halves it, and Space switches between the two ways.
"""

from __future__ import annotations

import time

import numpy as np

import glengine as ge

from . import ASSETS

WIDTH, HEIGHT = 960, 540
LEFT, RIGHT, GROUND = 16, WIDTH - 16, HEIGHT - 20
GRAVITY = 900
MOST_IN_A_BATCH, MOST_OBJECTS = 4_000_000, 200_000


def launch(count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Places, speeds and the upward speed of each bounce."""
    random = np.random.default_rng(1)
    places = random.uniform((LEFT, 80), (RIGHT, GROUND), (count, 2))
    speeds = random.uniform((-220, -200), (220, 200), (count, 2))
    hops = random.uniform(-900, -250, count)
    return places.astype(np.float32), speeds.astype(np.float32), hops.astype(np.float32)


def as_batch(frames: list[ge.Texture], count: int) -> ge.Node:
    batch = ge.SpriteBatch(frames, count)
    batch.positions, speeds, hops = launch(count)
    batch.frame_indices = np.arange(count)

    @batch.on_update
    def bounce(dt: float) -> None:
        batch.positions += speeds * dt
        (x, y), (across, down) = batch.positions.T, speeds.T
        down += GRAVITY * dt
        np.negative(across, out=across, where=np.where(across < 0, x < LEFT, x > RIGHT))
        np.copyto(down, hops, where=y > GROUND)

    return batch


class Bunny(ge.Sprite):
    across: float
    down: float
    hop: float


def as_objects(frames: list[ge.Texture], count: int) -> ge.Node:
    warren, bunnies = ge.Container(), []
    starts = zip(*(values.tolist() for values in launch(count)), strict=True)
    for number, ((x, y), speed, hop) in enumerate(starts):
        bunny = warren.add(Bunny(frames[number % len(frames)], x=x, y=y))
        (bunny.across, bunny.down), bunny.hop = speed, hop
        bunnies.append(bunny)

    @warren.on_update
    def bounce(dt: float) -> None:
        for bunny in bunnies:
            x, y = bunny.position
            bunny.position = x, y = x + bunny.across * dt, y + bunny.down * dt
            bunny.down = bunny.hop if y > GROUND else bunny.down + GRAVITY * dt
            if x < LEFT if bunny.across < 0 else x > RIGHT:
                bunny.across = -bunny.across

    return warren


class Bunnymark(ge.Stage):
    def __init__(self, count: int, objects: bool) -> None:
        super().__init__(WIDTH, HEIGHT, background="black")
        self.frames = list(ge.Atlas.grid(ASSETS / "bunnies.png", 32, 40).frames.values())
        self.add(ge.Sprite(ge.Texture(ASSETS / "meadow.png"), anchor=0))
        self.field = self.add(ge.Container())
        self.readout = self.add(ge.Text(x=14, y=10, font_size=20, weight=600, outline=1.5))
        hint = "Up or click: more    Down: fewer    Space: batch or objects"
        self.add(ge.Text(hint, x=14, y=40, font_size=13, weight=600, outline=1.5))
        self.fill(count, objects)
        self.every(0.25, self.report)
        self.on("key_down", self.press)
        self.on("pointer_down", lambda event: self.fill(self.count * 2, self.objects))

    def fill(self, count: int, objects: bool) -> None:
        self.count = min(max(count, 1), MOST_OBJECTS if objects else MOST_IN_A_BATCH)
        self.objects = objects
        self.field.clear()
        self.field.add((as_objects if objects else as_batch)(self.frames, self.count))
        self.report()

    def report(self) -> None:
        text = f"{self.count:,} bunnies {'as Sprites' if self.objects else 'in a SpriteBatch'}"
        if self.frame_time:
            text += f"    {self.frame_time * 1000:.1f} ms a frame"
        self.readout.text = text

    def press(self, event: ge.Event) -> None:
        match event.key:
            case "up":
                self.fill(self.count * 2, self.objects)
            case "down":
                self.fill(self.count // 2, self.objects)
            case "space":
                self.fill(self.count, not self.objects)
            case "escape":
                self.quit()


def build(count: int = 500, objects: bool = False) -> Bunnymark:
    return Bunnymark(count, objects)


def pose(stage: Bunnymark) -> None:
    """Really draw some frames, so that the frame time in the picture is a measured one."""
    with ge.Renderer.offscreen(WIDTH, HEIGHT) as renderer:
        stage.advance(0.05)
        renderer.draw(stage)
        renderer.finish()
        deadline = time.perf_counter() + 1
        while time.perf_counter() < deadline or not stage.frame_time:
            stage.tick()
            renderer.draw(stage)
            renderer.finish()
    stage.report()

"""Runs a program of the manual, which would otherwise wait for its reader to close it.

python doc_runner.py offscreen FILE    `ge.run` draws one frame, and returns
python doc_runner.py window FILE       as it is, until it has drawn a few frames in its window
python doc_runner.py fragments FILE... the reference's examples, with the names that they assume
"""

import ast
import inspect
import math
import os
import runpy
import sys
from pathlib import Path

import numpy as np

import glengine as ge
from glengine.testing import Player, References

FRAMES = 3


def run_briefly(stage, title=""):
    stage.advance(0.1)
    assert ge.snapshot(stage).size == stage.size


def offscreen(path):
    ge.run = run_briefly
    runpy.run_path(path, run_name="__main__")


def window(path):
    draw, drawn = ge.Renderer.draw, []

    def draw_and_count(renderer, stage, **options):
        draw(renderer, stage, **options)
        drawn.append(renderer.read())
        if len(drawn) == FRAMES:
            os._exit(0)

    ge.Renderer.draw = draw_and_count
    runpy.run_path(path, run_name="__main__")
    sys.exit(f"it ended after {len(drawn)} frames")


def assumed_names():
    stage, atlas = ge.Stage(64, 48), ge.load_atlas("hero.xml")
    texture = ge.Texture("ship.png")
    names = {name: getattr(ge, name) for name in ge.__all__}
    names |= dict.fromkeys(("texture", "grass", "puff", "spark", "picture"), texture)
    for name in ("bird", "coin", "hero", "start_button"):
        names[name] = stage.add(ge.Sprite(texture))
    names["hero"].position = 1280, 640
    return names | {
        "stage": stage,
        "atlas": atlas,
        "canvas": ge.Canvas(64, 64),
        "frames": atlas.animations["attack"].frames,
        "world": stage.add(ge.Container()),
        "camera": stage.add(ge.Camera()),
        "level": ge.TileMap([texture], [[0]]),
        "scene": ge.Scene(),
        "Level": lambda assets: ge.Scene(),
        "assets": ge.Loader(stage),
        "velocities": np.ones((100_000, 2), np.float32),
        "renderer": ge.Renderer.offscreen(8, 8),
        "assert_image": References(Path("reference"), update=True),
        "Player": Player,
        "glengine": ge,
        "math": math,
        "dt": 1 / 60,
        "points": 5,
        "x": 10,
        "y": 20,
    }


def toolkit_names(text):
    if "StageWidget" in text:
        from PySide6.QtWidgets import QApplication, QVBoxLayout

        from glengine.hosts.qt import StageWidget

        return {"app": QApplication([]), "layout": QVBoxLayout(), "StageWidget": StageWidget}
    if "InputForwarder" in text:
        import pyglet

        from glengine.hosts.pyglet_input import InputForwarder

        return {"window": pyglet.window.Window(64, 48), "InputForwarder": InputForwarder}
    return {}


def fragments(*paths):
    ge.Window.step = lambda window, step=ge.Window.step: step(window) and False
    for path in paths:
        text, names = Path(path).read_text("utf-8"), assumed_names()
        stage = names["stage"]
        names |= toolkit_names(text)
        waiting = eval(compile(text, path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
        if inspect.iscoroutine(waiting):
            stage.start_coroutine(waiting)
        Player(stage).press("a")
        for made in names.values():
            if isinstance(made, ge.Filter):  # So that its GLSL is compiled.
                names["bird"].filters += [made]
            elif isinstance(made, ge.Loader):
                made.wait()
        run_briefly(stage)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])

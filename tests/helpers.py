import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

import glengine as ge
from glengine.testing import assert_pixels as assert_pixels
from glengine.testing.compare import premultiplied as premultiplied

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is absent")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses EGL")

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
WHITE, BLACK, CLEAR = (255, 255, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0)
STEP = 1 / 60


def filled(color, width=4, height=4):
    return np.full((height, width, 4), color, np.uint8)


def solid(color=WHITE, width=4, height=4, **options):
    return ge.Texture(filled(color, width, height), **options)


def noise(width, height, seed=0, opaque=True):
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)
    if opaque:
        pixels[..., 3] = 255
    return pixels


def numbered_frames(count):
    """Frames whose red is their index."""
    return [solid((index, 0, 0, 255)) for index in range(count)]


def shot(subject, scale=1):
    return np.asarray(ge.snapshot(subject, scale))


def drawn(renderer, stage, **options):
    renderer.draw(stage, **options)
    return renderer.read()


def covered(pixels):
    """The first and last column and row that are not clear."""
    ys, xs = pixels[..., 3].nonzero()
    return xs.min(), xs.max(), ys.min(), ys.max()


def blip():
    """A smooth dot, whose place can be measured to a fraction of a pixel."""
    return ge.Texture(np.pad(filled(WHITE, 2, 2), ((2, 2), (2, 2), (0, 0))))


def centroid(pixels):
    weights = pixels[..., 3].astype(float)
    ys, xs = np.indices(weights.shape) + 0.5
    return (xs * weights).sum() / weights.sum(), (ys * weights).sum() / weights.sum()


def run_program(arguments, cwd=None, **environment):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parent)} | environment
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=180)


def run_script(source, **environment):
    """Run in a new process, which must succeed and write nothing to stderr."""
    done = run_program(["-c", textwrap.dedent(source)], **environment)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout

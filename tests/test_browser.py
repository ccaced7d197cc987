"""The Canvas draws what a browser draws. The pictures are stored, so no browser is needed."""

import pytest
from browser import PICTURES
from browser.compare import mismatch
from browser.scenes import SCENES
from PIL import Image

import glengine as ge


@pytest.mark.parametrize("name", SCENES)
def test_scene_matches_the_browser(name):
    with Image.open(PICTURES / f"{name}.png") as expected:
        problem = mismatch(ge.snapshot(SCENES[name](ge.Canvas)), expected)
    assert problem is None, problem


def test_every_picture_has_a_scene():
    assert {path.stem for path in PICTURES.glob("*.png")} == set(SCENES)

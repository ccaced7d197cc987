import os

import numpy as np
import pytest
from helpers import BLUE, CLEAR, RED, filled, noise, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.testing import ImageMismatch, Player, References, assert_pixels
from glengine.testing.report import write_report


@given(st.integers(0, 8), st.integers(0, 4), st.integers(0, 3), st.integers(0, 20))
def test_one_channel_of_one_pixel_is_found(x, y, channel, error):
    expected = filled((255,) * 4, 9, 5)
    actual = expected.copy()
    actual[y, x, channel] -= error
    assert_pixels(actual, expected, within=error)
    assert_pixels(actual, expected, outliers=1)
    if error > 1:
        with pytest.raises(ImageMismatch, match=f"1 of 45 pixels .* x {x}-{x}, y {y}-{y}"):
            assert_pixels(actual, expected)


def test_alpha_counts_and_an_invisible_colour_does_not():
    assert_pixels(filled((9, 99, 200, 0)), CLEAR)
    with pytest.raises(ImageMismatch):
        assert_pixels(filled((0, 0, 0, 253)), "black")


@pytest.mark.parametrize("shape", [(4,), (3, 4), (2, 3, 4), (2, 2, 3, 4), (0, 3, 4)])
@pytest.mark.parametrize("expected", [filled(RED, 3, 2), (np.nan,) * 4])
def test_any_shape_fails_with_a_sheet(tmp_path, shape, expected):
    if 0 in shape:
        expected = filled(RED)
    with pytest.raises(ImageMismatch) as caught:
        assert_pixels(np.zeros(shape), expected)
    write_report(caught.value._glengine_pictures, tmp_path / "a")
    assert (tmp_path / "a.sheet.png").exists()


def test_references_are_kept_apart_and_only_wrong_ones_are_rewritten(tmp_path):
    def session(*pictures, **options):
        check = References(tmp_path / "t", on_update=lambda p: written.append(p.name), **options)
        for picture, name in zip(pictures, (None, None, "end", "end"), strict=False):
            check(picture, name)

    written, first = [], noise(5, 3, opaque=False)
    session(first, solid(RED), solid(BLUE), update=True)
    assert written == ["t.png", "t~2.png", "t-end.png"]
    (tmp_path / "t~2.png").write_text("a pointer to a large file")
    with pytest.raises(ge.AssetError, match=r"t~2\.png"):
        session(first, solid(RED))
    with pytest.raises(ImageMismatch):
        session(first, solid(RED), solid(BLUE), solid(RED), update=True)
    assert written[3:] == ["t~2.png"]
    session(first, solid(RED), solid(BLUE), solid(BLUE))


def test_a_failed_update_keeps_the_old_reference(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    References(tmp_path / "t", update=True)(filled(RED))
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ge.AssetError, match="No space"):
        References(tmp_path / "t", update=True)(filled(BLUE))
    assert os.listdir(tmp_path) == ["t.png"]
    References(tmp_path / "t")(filled(RED))


def test_bad_arguments_are_refused_and_write_nothing(tmp_path):
    check, player = References(tmp_path / "t", update=True), Player(ge.Stage())
    for error, words, call in [
        (TypeError, "None", lambda: check(None)),
        (TypeError, "name", lambda: check(solid(), solid())),
        (TypeError, "uint8", lambda: check(np.zeros((2, 2, 4)))),
        (ValueError, "RGBA", lambda: check(np.zeros((2, 2, 3), np.uint8))),
        (ValueError, "empty", lambda: check(filled(RED, 0, 0))),
        (ValueError, "within", lambda: check(solid(), within=float("nan"))),
        (ValueError, "outliers", lambda: check(solid(), outliers=-1)),
        (TypeError, "Stage", lambda: Player(ge.Container())),
        (ValueError, "not on", lambda: player.click(ge.Sprite(solid()))),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize("rate", [24, 60, 144, 59.94])
def test_a_player_holds_keys_for_exact_steps(rate):
    stage, seen = ge.Stage(step_rate=rate), []
    stage.on_update(lambda dt: seen.append((stage.input.is_down("a"), stage.input.is_down("b"))))
    player = Player(stage)
    player.press("a", "b")
    player.step(2)
    player.hold("a", seconds=300 / rate)
    player.step()
    assert seen == [(1, 1), (0, 0), (0, 0), *[(1, 0)] * 300, (0, 0)]


def test_a_player_clicks_drags_and_types():
    stage, heard = ge.Stage(100, 100), []
    camera = stage.add(ge.Camera(x=500, y=500, zoom=2))
    button = camera.add(ge.Sprite(solid(), x=510, y=490, anchor=0))
    for name in ("click", "drag"):
        button.on(name, lambda event, name=name: heard.append((name, event.x, event.y)))
    stage.on("text", lambda event: heard.append(event.text))
    player = Player(stage)
    player.click(button)
    player.drag(button, (34, 34), steps=2)
    player.type("hé")
    assert heard == [("click", 74, 34), ("drag", 54, 34), ("drag", 34, 34), "h", "é"]
    assert not stage.input.buttons


def test_a_slice_that_misses_the_picture_does_not_pass_for_any_colour():
    with pytest.raises(ValueError, match="8x0 picture has no pixels"):
        assert_pixels(filled(RED, 8, 8)[20:30], BLUE)

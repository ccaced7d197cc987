import subprocess
import sys

import numpy as np
import pytest
from helpers import (
    BLUE,
    CLEAR,
    CORPUS,
    GREEN,
    RED,
    covered,
    filled,
    needs_corpus,
    noise,
    shot,
    solid,
)
from PIL import Image, ImageColor, ImageSequence
from window_driver import find_window, screen, wait_for, xdotool

import glengine as ge
from glengine.cli.inspector import FRAME_COLOR, PIVOT_COLOR, TRIM_COLOR
from glengine.cli.main import main
from glengine.cli.parts import LIST_WIDTH
from glengine.cli.sheets_out import write_animation
from glengine.cli.viewer import ROW, Viewer
from glengine.cli.watch import Watch

ANIMATED = pytest.mark.parametrize("suffix", [".gif", ".webp", ".apng"])


def walker(colors=(RED, GREEN, BLUE)):
    """10x8 frames, each with a 4x2 block at (1, 5)."""
    blocks = (np.pad(filled(color, 4, 2), ((5, 1), (1, 5), (0, 0))) for color in colors)
    frames = {f"walk{number}": block for number, block in enumerate(blocks)}
    return ge.Atlas.pack(frames | {"rock": noise(3, 3)}, smooth=False)


def press(stage, *keys):
    for key in keys:
        stage.input.feed("key_down", key=key)
        stage.input.feed("key_up", key=key)


def where(pixels, color):
    rgba = ImageColor.getcolor(color, "RGBA") if isinstance(color, str) else color
    return (pixels == rgba).all(axis=2, keepdims=True).repeat(4, axis=2)


def read_animation(path):
    with Image.open(path) as image:
        pairs = [
            (np.asarray(frame.convert("RGBA")), frame.info["duration"])
            for frame in ImageSequence.Iterator(image)
        ]
        return *zip(*pairs, strict=True), image.info.get("loop")


def test_keys_choose_pause_and_step():
    viewer = Viewer(walker())
    press(viewer, "down")
    clip = viewer.view.clip
    viewer.advance(1.5 / 24)
    press(viewer, "space")
    viewer.advance(0.3)
    assert clip.frame == 1
    press(viewer, "left", "left")
    assert (clip.frame, clip.playing) == (2, False)
    assert "walk2" in viewer.view.readout.text
    press(viewer, "down", "down", "right")
    assert viewer.entries[viewer.row - 1][0] == "rock"


def test_the_boxes_follow_the_frame_through_a_zoom_and_a_pan():
    viewer = Viewer(walker())
    viewer.input.feed("pointer_down", x=20, y=1.5 * ROW)
    viewer.input.feed("pointer_up")
    viewer.advance(1 / 60)
    # It opens at 16x with the pivot at (665, 315). This doubles that about a point 10 to the right.
    viewer.input.feed("wheel", x=675, y=315, wheel_y=-4)
    viewer.input.feed("pointer_down")
    viewer.input.feed("pointer_move", x=680, y=322)
    pixels, x, y = shot(viewer), 660, 322
    assert covered(where(pixels, RED)) == (x - 128, x - 1, y + 32, y + 95)
    assert covered(where(pixels, TRIM_COLOR)) == (x - 129, x, y + 31, y + 96)
    assert covered(where(pixels, FRAME_COLOR)) == (x - 162, x + 161, y - 130, y + 129)
    assert covered(where(pixels, PIVOT_COLOR)) == (x - 8, x + 7, y - 8, y + 7)
    press(viewer, "b")
    assert not where(shot(viewer), TRIM_COLOR).any()


def test_only_the_rows_in_view_have_nodes():
    viewer = Viewer(ge.Atlas({f"{number}x": solid() for number in range(5000)}))
    viewer.input.feed("wheel", x=10, y=10, wheel_y=1000)
    viewer.input.feed("pointer_down", x=10, y=10)
    assert viewer.row == 3000
    assert len(viewer.panel.children) < 100


def test_it_reloads_keeps_its_place_and_outlives_half_a_file(tmp_path, capsys):
    path, sheet = ge.save_atlas(walker(), tmp_path / "a.xml")
    watch = Watch(path, lambda: ge.load_atlas(path, smooth=False))
    viewer = Viewer(watch.asset)
    watch.attach(viewer, viewer.show)
    press(viewer, "down", "right", "minus")
    place, first = covered(where(shot(viewer), GREEN)), watch.asset
    viewer.advance(1)
    assert watch.asset is first
    for file, color in ((sheet, (9, 9, 9, 255)), (path, (7, 7, 7, 255))):
        before = watch.asset
        file.write_bytes(file.read_bytes()[:90])
        viewer.advance(2)
        assert watch.asset is before
        assert capsys.readouterr().err.count(f"{file.name}:") == 1
        ge.save_atlas(walker([RED, color, BLUE]), tmp_path / "b.xml")
        path.write_bytes(path.with_stem("b").read_bytes().replace(b"b.png", b"a.png"))
        sheet.write_bytes(sheet.with_stem("b").read_bytes())
        viewer.advance(1)
        assert covered(where(shot(viewer)[:600, LIST_WIDTH:], color))[2:] == place[2:]


@needs_corpus
@pytest.mark.parametrize(
    "pattern",
    [
        "aseprite/tags*/*.json",
        "tiled/json*/**/*.json",
        "cocos/format2*/*.plist",
        "particles/plist-g*/*.plist",
    ],
)
def test_the_content_decides_the_viewer_and_each_takes_a_new_version(pattern, monkeypatch):
    path, stages = max(CORPUS.glob(pattern), key=lambda file: file.stat().st_size), []
    monkeypatch.setitem(vars(ge), "run", lambda stage, **options: stages.append(stage))
    assert main(["view", str(path)]) == 0
    (stage,) = stages
    kind, load = {
        "tiled": ("MapViewer", ge.load_map),
        "particles": ("EffectViewer", ge.load_emitter),
    }.get(pattern.split("/")[0], ("Viewer", ge.load_atlas))
    assert type(stage).__name__ == kind
    before = shot(stage)
    stage.show(load(path))
    assert np.array_equal(shot(stage), before)


def test_a_real_window_takes_keys_and_reloads(tmp_path, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    path = ge.save_atlas(walker(), tmp_path / "walker.xml")[0]
    with subprocess.Popen([sys.executable, "-m", "glengine", "view", path]) as process:
        try:
            find_window("walker")
            xdotool("key", "Down", "End")
            wait_for(lambda: where(screen(1100, 600), TRIM_COLOR).any())
            ge.save_atlas(walker([RED, RED, (9, 99, 9, 255)]), path)
            wait_for(lambda: where(screen(1100, 600), (9, 99, 9, 255)).any())
            xdotool("key", "Escape")
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_a_contact_sheet_has_every_frame_in_order(tmp_path):
    path, sheet = ge.save_atlas(walker(), tmp_path / "a.xml")
    assert main(["view", str(path), "--pixel-art", "--out", str(tmp_path / "b.png")]) == 0
    pixels = np.asarray(ge.Texture(tmp_path / "b.png").to_image())
    boxes = np.array([covered(where(pixels, color)) for color in (RED, GREEN, BLUE)])
    assert (np.diff(boxes, axis=0) == (120, 120, 0, 0)).all()
    assert main(["view", str(path), "--out", str(sheet)]) == 1
    assert main(["view", str(path), "--animation", "wlak"]) == 1


@ANIMATED
def test_an_animation_has_its_pixels_durations_and_mode(tmp_path, suffix):
    frames, path = [solid(RED), solid(CLEAR), solid(BLUE, 2, 2)], tmp_path / f"a{suffix}"
    animation = ge.Animation(frames, durations=[0.1, 0.25, 0.03], mode="pingpong")
    write_animation(animation, 1, path)
    pictures, durations, loop = read_animation(path)
    assert (durations, loop) == ((100, 250, 30, 250), 0)
    small = np.pad(filled(BLUE, 2, 2), ((1, 1), (1, 1), (0, 0)))
    for picture, source in zip(pictures, [filled(RED), 0, small, 0], strict=True):
        assert (picture * (picture[..., 3:] > 0) == source).all()
    write_animation(animation.replace(mode="hold"), 1, path)
    assert read_animation(path)[1:] == ((100, 250, 30), None if suffix == ".gif" else 1)
    write_animation(ge.Animation(frames[:1]), 3, path)
    assert ge.Texture(path).size == (12, 12)


@ANIMATED
@pytest.mark.parametrize("fps", [24, 60, 240])
def test_a_second_of_frames_lasts_a_second(tmp_path, suffix, fps):
    frames = [solid((index, 0, 0, 255)) for index in range(fps)]
    write_animation(ge.Animation(frames, fps), 1, tmp_path / f"a{suffix}")
    durations = read_animation(tmp_path / f"a{suffix}")[1]
    assert sum(durations) == pytest.approx(1000)
    assert min(durations) > 10

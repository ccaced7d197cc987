import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from glengine.demos import ASSETS, battle, bunnymark
from helpers import CORPUS, ROOT, linux_only, needs_corpus, run_program, shot, solid
from PIL import Image
from window_driver import find_window, screen, wait_for, xdotool

import glengine as ge
from glengine.cli.main import main
from glengine.cli.viewer import Viewer

SPACESHIP = CORPUS / "sparrow/flash-cs6-utf16/spaceship.xml"


def picture(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


@pytest.mark.parametrize(
    ("arguments", "backdrop"),
    [
        (["battle", "--at", "1"], "arena"),
        (["bunnymark"], "meadow"),
        (["bunnymark", "--objects"], "meadow"),
    ],
)
def test_a_demo_renders_its_actors_over_its_backdrop(tmp_path, arguments, backdrop):
    assert main(["demo", *arguments, "--out", str(tmp_path / "a.png")]) == 0
    untouched = (picture(tmp_path / "a.png") == picture(ASSETS / f"{backdrop}.png")).all(axis=2)
    assert 0.3 < untouched.mean() < 0.97


def test_a_blow_lands_on_its_frame_and_stops_both_fighters():
    stage = battle.build()
    knight, golem = stage.children[0].children[-2].children
    stage.input.feed("key_down", key="a")
    stage.advance(5 / 16)
    assert (golem.animation_name, golem.bar.health) == ("hurt", pytest.approx(0.83))
    stage.advance(battle.HIT_STOP)
    assert (knight.frame, golem.frame) == (5, 0)
    stage.advance(0.6)
    assert knight.animation_name == golem.animation_name == "idle"


def test_the_arena_covers_the_stage_throughout_a_shake():
    stage = battle.build()
    stage.background, world, places = None, stage.children[0], set()
    battle.shake(world)
    for _ in range(30):
        stage.advance(1 / 144)
        places.add((world.position, world.scale))
        assert shot(stage)[..., 3].min() == 255
    assert len(places) == len(battle.SHAKE)


def test_bunnies_move_alike_as_a_batch_and_as_objects():
    stages = [bunnymark.build(20, objects) for objects in (False, True)]
    for stage in stages:
        stage.input.feed("key_down", key="up")
        stage.advance(0.5)
    batch, warren = (stage.field.children[0] for stage in stages)
    places = np.array([bunny.position for bunny in warren.children])
    assert (len(places), batch.positions) == (40, pytest.approx(places, abs=0.01))


@needs_corpus
def test_the_viewer_plays_a_flash_atlas_in_one_draw_call(tmp_path, renderer):
    assert main(["view", str(SPACESHIP), "--out", str(tmp_path / "a.png"), "--at", "0.25"]) == 0
    viewer = Viewer(ge.load_atlas(SPACESHIP))
    viewer.advance(0.25)
    viewer.fit = "letterbox"
    renderer.draw(viewer)
    assert renderer.stats.draw_calls == 1
    assert viewer.view.clips[0].frame == 6
    assert np.array_equal(picture(tmp_path / "a.png"), shot(viewer))


def test_the_viewer_keeps_a_long_name_inside_its_cell():
    viewer = Viewer(ge.Atlas({"a long\nname " * 500 + "end": solid()}))
    viewer.choose(0)
    caption = viewer.view.children[0].children[-1]
    assert (caption.text[0], caption.text[-3:], caption.line_count) == ("…", "end", 1)
    assert caption.width < viewer.view.cell


def test_the_viewer_plays_in_a_window_until_escape(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    atlas = SPACESHIP if SPACESHIP.exists() else ASSETS / "golem.xml"
    with subprocess.Popen([sys.executable, "-m", "glengine", "view", atlas]) as process:
        try:
            find_window(atlas.stem)
            pictures = set()
            wait_for(lambda: pictures.add(screen(600, 400).tobytes()) or len(pictures) > 6)
            xdotool("key", "Escape")
            assert process.wait(60) == 0
        finally:
            process.kill()


@linux_only
def test_with_no_display_a_demo_writes_a_new_picture_and_says_where(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glengine-gallery.png").write_text("mine")
    assert main(["demo"]) == 0
    assert str(tmp_path / "glengine-gallery-2.png") in capsys.readouterr().out
    assert picture("glengine-gallery-2.png").shape[1] == 960
    assert (tmp_path / "glengine-gallery.png").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["view", "absent.xml"], "absent.xml: No such file"),
        (["demo", "--out", "a.txt"], "a.txt: cannot write that kind"),
        (["demo", "--out", "absent/a.png"], "a.png: cannot be written"),
        (["demo", "--out", "a.png", "--scale", "99"], "limit"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_file(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert not list(tmp_path.iterdir())


def test_info_names_the_driver_and_what_is_missing(display):
    headless = run_program(["-m", "glengine", "info"])
    assert headless.returncode == 0
    assert "OpenGL" in headless.stdout.splitlines()[2]
    assert "Window: not available" in headless.stdout
    assert "not available" not in run_program(["-m", "glengine", "info"], DISPLAY=display).stdout
    bare = run_program(["-m", "glengine", "info"], __EGL_VENDOR_LIBRARY_FILENAMES="/no/such.json")
    assert bare.returncode == 1
    assert "apt-get install libegl1" in bare.stdout


def test_a_built_wheel_runs_a_demo_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build")
    shutil.copytree(ROOT, source, ignore=skipped)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    built = run_program(["-c", build], cwd=source)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert "glengine/py.typed" in wheel.namelist()
        assert all(name.startswith("glengine") for name in wheel.namelist())
        wheel.extractall(site)
    shutil.rmtree(source)
    program = f"""
import sys
from glengine.cli.main import main
assert main(["demo", "--out", "a.png"]) == 0
assert main(["demo", "flappy", "--out", "b.png"]) == 0
ours = [module for name, module in sys.modules.items() if name.startswith("glengine")]
assert all(module.__file__.startswith({str(site)!r}) for module in ours)
"""
    done = run_program(["-c", program], cwd=tmp_path, PYTHONPATH=str(site))
    assert done.returncode == 0, done.stderr
    assert picture(tmp_path / "a.png").shape[1] == 960

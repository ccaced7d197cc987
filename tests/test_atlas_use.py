"""Folders, sampling options and the dicts of an atlas, across the readers, packer and viewer."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from helpers import shot
from PIL import Image

import glengine as ge
from glengine.cli.main import main
from glengine.cli.parts import entries_of
from glengine.cli.sheets_out import contact_sheet
from glengine.cli.viewer import Viewer

COLORS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]


@pytest.fixture
def art(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := Path("art")).mkdir()
    for number, color in enumerate(COLORS):
        Image.new("RGBA", (4, 4), color).save(folder / f"walk{number}.gif")
    return folder


def save_animated(path):
    first, *rest = (Image.new("RGBA", (4, 4), color) for color in COLORS)
    first.save(path, save_all=True, append_images=rest, duration=[50, 200, 70], lossless=True)


def colors_of(animation):
    return [frame.to_image().getpixel((0, 0)) for frame in animation.frames]


@pytest.mark.parametrize(
    ("file", "title"),
    [("fire.gif", "fire"), ("fire2.webp", "fire2"), ("a.apng", "a"), ("walk.png", "walk.png")],
)
def test_an_animated_picture_in_a_folder_keeps_its_frames_and_timing(art, file, title):
    save_animated(art / file)
    assert main(["pack", "art", "--pivot", "0.5", "1"]) == 0
    for atlas in (ge.load_atlas(art), packed := ge.load_atlas("art.json")):
        assert set(atlas.animations) == {"walk", title}
        assert colors_of(atlas.animations[title]) == colors_of(atlas.animations["walk"]) == COLORS
        assert atlas.animations[title].durations == pytest.approx((0.05, 0.2, 0.07))
    assert packed.animations[title].frames[2].pivot == (0.5, 1)


def test_the_default_output_replaces_only_our_own_file(art, capsys):
    (level := Path("art.json")).write_text('{"layers": []}')
    assert main(["pack", "art"]) == 1
    assert "--out" in capsys.readouterr().err
    assert level.read_text() == '{"layers": []}'
    assert main(["pack", "art", "--out", "art.json"]) == main(["pack", "art"]) == 0


def test_a_saved_sheet_is_no_frame_and_renames_none(art):
    Image.new("RGB", (4, 4)).save(art / "hero.jpg")
    names = list(ge.load_atlas(art).frames)
    for _ in range(2):
        assert main(["pack", "art", "--out", "art/hero.json"]) == 0
        assert list(ge.load_atlas(art / "hero.json").frames) == names
        assert list(ge.load_atlas(art).frames) == names


@pytest.mark.parametrize("options", [{}, {"mipmaps": True}])
def test_every_way_to_make_an_atlas_takes_mipmaps(art, options):
    save_animated(art / "fire.gif")
    ge.save_atlas(ge.load_atlas(art), "art.xml")
    atlases = [ge.load_atlas(path, **options) for path in (art, art / "fire.gif", "art.xml")]
    atlases += [ge.Atlas.grid("art.png", 2, 2, **options)]
    atlases += [ge.Atlas.pack(ge.load_atlas(art), **options), ge.Atlas.pack(atlases[0])]
    for atlas in atlases:
        played = [frame for one in atlas.animations.values() for frame in one.frames]
        assert {one.mipmaps for one in (*atlas.frames.values(), *played)} == {bool(options)}


@pytest.mark.parametrize("row", [0, 1, None])
def test_the_viewer_averages_the_thin_lines_of_a_shrunken_frame(row):
    lines = np.zeros((2000, 2000, 3), np.uint8)
    lines[:, ::4, 0] = 255
    atlas = ge.Atlas({"lines": ge.Texture(lines)})
    if row is None:
        stage = contact_sheet(entries_of(atlas), {})
    else:
        (stage := Viewer(atlas)).choose(row)
    pixels = shot(stage)[..., :3]
    reds = pixels[(pixels[..., 1:] == 0).all(axis=2) & (pixels[..., 0] > 0), 0]
    assert len(reds) > 200 * 200
    assert np.percentile(reds, [5, 95]) == pytest.approx([64, 64], abs=24)


@pytest.mark.parametrize("kind", ["frames", "animations"])
def test_a_loaded_atlas_has_dicts(art, kind):
    save_animated(art / "fire.gif")
    ge.save_atlas(ge.load_atlas(art), "art.json")
    ours = alias = getattr(atlas := ge.load_atlas("art.json"), kind)
    plain = dict(ours)
    (first, value), *_ = plain.items()
    for each in (ours, plain):
        each["new"] = each["more"] = value
        del each[first]
        each |= {"last": value}
    assert ours is alias
    assert ours == plain == ours.copy() == copy.copy(ours) == ours | {} == {} | ours
    assert ours.popitem() == plain.popitem()
    assert ours.pop("absent", None) is None
    assert sorted(ours) == sorted(plain)
    for view in ("keys", "values", "items"):
        assert list(reversed(getattr(ours, view)())) == list(reversed(getattr(plain, view)()))
    for twin in (pickle.loads(pickle.dumps(atlas)), copy.deepcopy(atlas)):
        assert list(getattr(twin, kind)) == list(plain)
    ours.clear()
    with pytest.raises(KeyError):
        ours.popitem()

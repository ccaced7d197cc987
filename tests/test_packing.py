import json
import os
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import CORPUS, GREEN, RED, filled, needs_corpus, noise, shot, solid
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import glengine as ge
from glengine.cli.main import main
from glengine.images.layout import arrange
from glengine.images.packer import fill_of
from glengine.images.texture import cut_frame

SUFFIXES = pytest.mark.parametrize("suffix", [".xml", ".json"])
SAMPLES = [
    "sparrow/starling*/*.xml",
    "sparrow/flash*/*.xml",
    "libgdx/new*/*.atlas",
    "cocos/format2*/*.plist",
    "aseprite/tags*/*.json",
    "images/gif/*.gif",
]
NAMES = st.text("ab1 \"'<>&\\/\n\té龍🙂", min_size=1, max_size=6)


@st.composite
def pictures(draw):
    pixels = noise(draw(st.integers(1, 12)), draw(st.integers(1, 12)), draw(st.integers(0, 3)), 0)
    pixels[..., 3] *= pixels[..., 0] >= draw(st.sampled_from([0, 200, 255]))
    border = st.tuples(st.integers(0, 3), st.integers(0, 3))
    return np.pad(pixels, (draw(border), draw(border), (0, 0)))


def visible(picture):
    pixels = np.asarray(picture.to_image() if isinstance(picture, ge.Texture) else picture)
    return pixels * (pixels[..., 3:] > 0)


def sheets(atlas):
    return [one.read() for one in dict.fromkeys(frame._sheet for frame in atlas.frames.values())]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@SUFFIXES
@given(
    images=st.dictionaries(NAMES, pictures(), min_size=1, max_size=12),
    pivot=st.tuples(st.floats(-1, 2), st.floats(-1, 2)),
    trim=st.booleans(),
    padding=st.integers(0, 3),
    extrude=st.integers(0, 2),
    side=st.integers(22, 60),
)
def test_pack_save_and_load_returns_the_visible_pixels(
    tmp_path_factory, suffix, images, pivot, trim, padding, extrude, side
):
    first, path = next(iter(images)), tmp_path_factory.mktemp("é") / f"a&b{suffix}"
    sources = images | {first: ge.Texture(images[first], pivot=pivot)}
    side = side if suffix == ".json" else 4096
    packed = ge.Atlas.pack(sources, trim=trim, padding=padding, extrude=extrude, max_size=side)
    assert all(max(sheet.shape[:2]) <= side for sheet in sheets(packed))
    ge.save_atlas(packed, path)
    loaded = ge.load_atlas(path)
    assert loaded.frames.keys() == images.keys()
    for name, frame in loaded.frames.items():
        assert np.array_equal(frame.to_image(), visible(images[name]))
        assert frame.pivot == pytest.approx(pivot if name == first else (0.5, 0.5), abs=1e-6)


@given(st.lists(st.tuples(st.integers(1, 20), st.integers(1, 30)), min_size=1, max_size=40))
def test_a_layout_has_no_overlap_and_stays_on_its_pages(sizes):
    places, pages = arrange(sizes, (40, 30), lambda done: None)
    assert all(width <= 40 and height <= 30 for width, height in pages)
    covered = [np.zeros(page, bool) for page in pages]
    for index, (x, y, page) in places.items():
        covered[page][x : x + sizes[index][0], y : y + sizes[index][1]] = True
    assert sum(page.sum() for page in covered) == sum(width * height for width, height in sizes)


def test_frames_that_look_the_same_are_stored_once():
    block = noise(5, 3)
    moved = np.pad(block, ((4, 0), (1, 2), (0, 0)))
    moved[0] = 9, 9, 9, 0
    atlas = ge.Atlas.pack({"a": block, "b": moved, "c": Image.fromarray(block)})
    assert np.array_equal(sheets(atlas), [block])
    assert np.array_equal(shot(atlas.frames["b"]), visible(moved))


def test_edges_are_extruded_and_padding_lies_between():
    images = {"a": noise(4, 4, 1), "b": noise(4, 4, 2)}
    atlas = ge.Atlas.pack(images, padding=3, extrude=2)
    (sheet,) = sheets(atlas)
    assert (sorted(sheet.shape[:2]), np.count_nonzero(sheet[..., 3])) == ([8, 19], 128)
    for name, frame in atlas.frames.items():
        (x, y), nearest = frame._sheet_frame.corner, [0, 0, 0, 1, 2, 3, 3, 3]
        assert np.array_equal(
            sheet[y - 2 : y + 6, x - 2 : x + 6], images[name][nearest][:, nearest]
        )


def test_mixed_sprites_fill_the_sheet_the_same_way_in_any_order():
    sizes = np.random.default_rng(1).integers(8, 64, (2000, 2))
    images, steps = {f"s{seed}": noise(*size, seed) for seed, size in enumerate(sizes)}, []
    atlas = ge.Atlas.pack(images, progress=steps.append)
    (sheet,) = sheets(atlas)
    assert fill_of(atlas) == (sheet[..., 3] > 0).mean() > 0.85
    assert np.array_equal(sheets(ge.Atlas.pack(dict(reversed(images.items())))), [sheet])
    assert (steps, steps[-1]) == (sorted(steps), 1)


def test_an_atlas_keeps_its_animations_and_a_canvas_is_baked():
    canvas = ge.Canvas(10, 8, pivot=(0, 1), smooth=False)
    canvas.fill_style = "red"
    canvas.fill_rect(1, 5, 4, 2)
    timing = {"durations": [0.1, 0.3], "offsets": [(0, 0), (1, 2)], "labels": {"hit": 1}}
    blink = ge.Animation([canvas, solid(GREEN)], mode="hold", **timing)
    atlas = ge.Atlas.pack(ge.Atlas({"c": canvas}, {"blink": blink}))
    new, frame = atlas.animations["blink"], atlas.frames["c"]
    for name in ("durations", "offsets", "labels", "mode"):
        assert getattr(new, name) == getattr(blink, name)
    assert (new.frames[0], frame.pivot, frame.smooth) == (frame, (0, 1), False)
    assert np.array_equal(frame.to_image(), np.pad(filled(RED, 4, 2), ((5, 1), (1, 5), (0, 0))))
    assert np.array_equal(new.frames[1].to_image(), filled(GREEN))


@pytest.mark.parametrize(
    ("images", "options", "error", "words"),
    [
        ({}, {}, ValueError, "not 0"),
        (["a.png"], {}, TypeError, "dict of pictures"),
        ({1: filled(RED)}, {}, TypeError, "string, not 1"),
        ({"a": 5}, {}, TypeError, "frame 'a'"),
        ({"a": "absent.png"}, {}, ge.AssetError, "absent.png"),
        ({"a": filled(RED)}, {"max_size": 5, "extrude": 1}, ValueError, "'a' is 4x4"),
        ({"a": filled(RED)}, {"padding": -1}, ValueError, "padding"),
    ],
)
def test_bad_input_is_named(images, options, error, words):
    with pytest.raises(error, match=words):
        ge.Atlas.pack(images, **options)


def test_the_files_say_what_other_engines_expect(tmp_path):
    frame = ge.Texture(np.pad(filled(RED, 4, 2), ((5, 1), (1, 5), (0, 0))), pivot=(0.25, 1))
    atlas = ge.Atlas.pack({"walk1": frame})
    ge.save_atlas(atlas, tmp_path / "a.json")
    data = json.loads((tmp_path / "a.json").read_bytes())
    assert data["frames"]["walk1"] == {
        "frame": {"x": 0, "y": 0, "w": 4, "h": 2},
        "rotated": False,
        "trimmed": True,
        "spriteSourceSize": {"x": 1, "y": 5, "w": 4, "h": 2},
        "sourceSize": {"w": 10, "h": 8},
        "anchor": {"x": 0.25, "y": 1},
        "pivot": {"x": 0.25, "y": 1},
    }
    assert (data["animations"], data["meta"]["image"]) == ({"walk": ["walk1"]}, "a.png")
    ge.save_atlas(atlas, tmp_path / "b.xml")
    (element,) = ElementTree.parse(tmp_path / "b.xml").getroot()
    keys = ["frameX", "frameY", "frameWidth", "frameHeight", "pivotX", "pivotY"]
    assert [element.get(key) for key in keys] == ["-1", "-5", "10", "8", "2.5", "8"]


@needs_corpus
@SUFFIXES
@pytest.mark.parametrize("pattern", SAMPLES)
def test_a_loaded_atlas_is_saved_with_the_same_frames(tmp_path, suffix, pattern):
    atlas = ge.load_atlas(min(CORPUS.glob(pattern)))
    again = ge.load_atlas(ge.save_atlas(atlas, tmp_path / f"a{suffix}")[0])
    for name, frame in atlas.frames.items():
        assert np.array_equal(visible(again.frames[name]), visible(frame))
        assert again.frames[name].pivot == pytest.approx(frame.pivot)
    for name, animation in atlas.animations.items():
        saved = again.animations[name]
        assert (saved.durations, saved.mode) == (animation.durations, animation.mode)


@needs_corpus
def test_slices_are_packed_too():
    atlas = ge.load_atlas(min(CORPUS.glob("aseprite/slices/*.json")))
    packed = ge.Atlas.pack(atlas)
    assert list(packed.frames) == list(atlas.frames)
    assert list(packed.slices) == list(atlas.slices) != []
    for name, each in atlas.slices.items():
        assert np.array_equal(packed.slices[name].texture.to_image(), visible(each.texture))
        assert packed.slices[name].texture.borders == each.texture.borders


def test_json_keeps_timing_borders_and_scale_across_pages(tmp_path):
    frames, path = {"a": solid(RED), "b": solid(GREEN)}, tmp_path / "a.json"
    frames["a"] = cut_frame(
        frames["a"]._sheet, frames["a"]._sheet_frame._replace(borders=(1, 0, 2, 1))
    )
    atlas = ge.Atlas(frames)
    atlas.scale, timing = 2.0, {"offsets": [(0, 1), (2, 3)], "labels": {"hit": 1}}
    hop = atlas.add_animation("hop", "ba", fps=7, mode="pingpong", **timing)
    assert len(ge.save_atlas(ge.Atlas.pack(atlas, max_size=4), path)) == 4
    again = ge.load_atlas(path)
    assert (again.scale, again.frames["a"].borders) == (2, (1, 0, 2, 1))
    assert again.animations["hop"].frames == (again.frames["b"], again.frames["a"])
    assert again.animations["hop"]._options() == hop._options()
    path.write_text(path.read_text().replace("pingpong", "sideways"))
    with pytest.raises(ge.AssetError, match=r"a\.json.*'hop'.*sideways"):
        ge.load_atlas(path)


def test_loose_textures_are_saved_on_one_sheet(tmp_path):
    files = ge.save_atlas(ge.Atlas({"a": solid(RED), "b": solid(GREEN)}), tmp_path / "a.json")
    assert [file.name for file in files] == ["a.json", "a.png"]


def test_what_xml_cannot_hold_is_refused(tmp_path):
    pages = ge.Atlas.pack({"a": filled(RED), "b": filled(GREEN)}, max_size=4)
    for atlas in (pages, ge.Atlas({"a\0": solid()})):
        with pytest.raises(ValueError, match=r"save it as \.json"):
            ge.save_atlas(atlas, tmp_path / "a.xml")
    assert not contents(tmp_path)


@pytest.mark.parametrize("failing", range(4))
@pytest.mark.parametrize(("owner", "call"), [(os, "fsync"), (Path, "replace")])
def test_a_failed_write_leaves_all_the_old_files(tmp_path, monkeypatch, failing, owner, call):
    ge.save_atlas(ge.Atlas({"old": solid()}), tmp_path / "a.json")
    before, real, calls = contents(tmp_path), getattr(owner, call), iter(range(99))

    def flaky(*arguments):
        if next(calls) == failing:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, call, flaky)
    pages = ge.Atlas.pack({"a": filled(RED), "b": filled(GREEN)}, max_size=4)
    with pytest.raises(ge.AssetError, match="No space"):
        ge.save_atlas(pages, tmp_path / "a.json")
    assert contents(tmp_path) == before


def test_a_sheet_replaces_its_forerunner_but_no_input_or_stranger(tmp_path):
    Image.fromarray(noise(4, 4)).save(tmp_path / "a.png")
    path, mine = tmp_path / "a.xml", (tmp_path / "a.png").read_bytes()
    for _ in range(2):
        assert ge.save_atlas(ge.Atlas({"a": solid()}), path)[1].name == "a-1.png"
    assert ge.save_atlas(ge.Atlas.pack(ge.load_atlas(path)), path)[1].name == "a-2.png"
    assert (tmp_path / "a.png").read_bytes() == mine


def test_the_command_packs_a_tree_the_same_way_twice(tmp_path, capsys):
    (tmp_path / "hero").mkdir()
    for number in (1, 2, 10):
        Image.fromarray(noise(5, 5, number)).save(tmp_path / f"hero/walk{number}.PNG")
    (tmp_path / "._junk.png").write_text("not a picture")
    path, outputs = tmp_path / "all.xml", []
    for _ in range(2):
        assert main(["pack", str(tmp_path), "--out", str(path), "--pivot", "0.5", "1"]) == 0
        outputs.append((path.read_bytes(), path.with_suffix(".png").read_bytes()))
    assert outputs[0] == outputs[1]
    assert "Packed 3 frames" in capsys.readouterr().out
    last = ge.load_atlas(path).animations["hero/walk"].frames[2]
    assert (last.pivot, last.to_image().tobytes()) == ((0.5, 1), noise(5, 5, 10).tobytes())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent"], "absent: No such"),
        (["empty"], "has no pictures"),
        ([".", "--out", "a.png"], "end the name in .xml"),
        ([".", "--max-size", "3"], "raise --max-size"),
    ],
)
def test_the_command_fails_in_one_line(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Image.fromarray(noise(4, 4)).save("a.png")
    assert main(["pack", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert sorted(os.listdir()) == ["a.png", "empty"]


def test_xml_keeps_animations_timing_borders_and_scale(tmp_path):
    frames, path = {"a1": solid(RED), "a2": solid(GREEN), '<"b">': solid()}, tmp_path / "a.xml"
    first = frames["a1"]
    frames["a1"] = cut_frame(first._sheet, first._sheet_frame._replace(borders=(1, 0, 2, 1)))
    atlas = ge.Atlas(frames)
    atlas.scale = 2.0
    atlas.add_animation('h"öp', ['<"b">', "a1", "a1"], fps=7, mode="hold", labels={"hit": 1})
    again = ge.load_atlas(ge.save_atlas(atlas, path)[0])
    assert again.scale == 2
    assert [frame.borders for frame in again.frames.values()] == [(1, 0, 2, 1), None, None]
    names = {frame: name for name, frame in again.frames.items()}
    assert {
        title: [names[frame] for frame in each.frames] for title, each in again.animations.items()
    } == {"a": ["a1", "a2"], 'h"öp': ['<"b">', "a1", "a1"]}
    assert again.animations['h"öp']._options() == atlas.animations['h"öp']._options()
    assert {element.tag for element in ElementTree.parse(path).getroot()} == {"SubTexture"}
    path.write_text(path.read_text("utf-8").replace('name="a1"', 'name="c"'), "utf-8")
    with pytest.raises(ge.AssetError, match=r"a\.xml.*lists \"a1\", which is not a frame"):
        ge.load_atlas(path)


def test_xml_has_no_addition_where_the_numbering_says_all(tmp_path):
    path = ge.save_atlas(ge.Atlas({"a1": solid(RED), "a2": solid(GREEN)}), tmp_path / "a.xml")[0]
    assert ElementTree.parse(path).getroot().keys() == ["imagePath"]


def test_any_layout_in_memory_and_any_hidden_colour_is_the_same_picture():
    plain = noise(6, 5)
    plain[2, 2] = 0
    tinted = plain.copy()
    tinted[2, 2] = 9, 9, 9, 0
    atlas = ge.Atlas.pack({"a": tinted, "b": np.asfortranarray(plain), "c": plain})
    assert len({frame._sheet_frame.corner for frame in atlas.frames.values()}) == 1
    assert np.array_equal(atlas.frames["a"].to_image(), plain)
    assert tuple(tinted[2, 2]) == (9, 9, 9, 0)


def test_the_command_says_that_it_leaves_slices_out(tmp_path, capsys):
    Image.fromarray(noise(4, 4)).save(tmp_path / "a.png")
    box = {"x": 0, "y": 0, "w": 4, "h": 4}
    meta = {"slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": box}]}]}
    (tmp_path / "a.json").write_text(json.dumps({"frames": [{"frame": box}], "meta": meta}))
    assert main(["pack", str(tmp_path / "a.json"), "--out", str(tmp_path / "b.json")]) == 0
    assert "Left out 1 slices" in capsys.readouterr().out

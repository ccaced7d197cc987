import gc
import json
import pickle
import plistlib
import weakref

import numpy as np
import pytest
from atlas_samples import (
    BLOCK,
    DOCUMENTS,
    FRAME,
    NAMES,
    SHEET,
    as_text,
    aseprite,
    box,
    cocos,
    json_frame,
    libgdx_new,
    sheet,
    write,
)
from helpers import CORPUS, RED, assert_pixels, filled, needs_corpus, noise, premultiplied, shot
from PIL import Image

import glengine as ge
from glengine.images.texture import FRAMES


def assert_is_the_sample(atlas, look=lambda frame: np.asarray(frame.to_image())):
    assert sorted(atlas.frames) == sorted(NAMES)
    assert list(atlas.animations) == ["龙"]
    assert list(atlas.animations["龙"].frames) == [atlas.frames[name] for name in NAMES]
    for frame in atlas.frames.values():
        assert_pixels(look(frame), FRAME, 0)


def load(folder, frames, **more):
    meta = {"image": SHEET} | more.pop("meta", {})
    return ge.load_atlas(write(folder, "a.json", {"frames": frames, "meta": meta} | more))


def order(atlas, name):
    frames = list(atlas.frames.values())
    return [frames.index(frame) for frame in atlas.animations[name].frames]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_format_draws_the_same_frames(tmp_path, name):
    assert_is_the_sample(ge.load_atlas(write(tmp_path, name)), shot)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_file_saved_again_gives_the_same_atlas(tmp_path, name):
    path, make = write(tmp_path / "мои рисунки", name), DOCUMENTS[name]
    text = path.read_text("utf-8")
    forms = [
        text.encode("utf-8-sig"),
        text.replace("UTF-8", "UTF-16").encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        "\n".join(line.strip() for line in text.splitlines()).encode(),
        text.replace("\n", " \n\t").encode(),
        as_text(name, make(SHEET), sort_keys=True, indent=None).encode(),
        as_text(name, make(SHEET.replace("/", "\\"))).encode(),
        as_text(name, make("C:\\Users\\me\\ЛИСТ.PNG")).encode(),
    ]
    if name.endswith(".plist"):
        forms.append(plistlib.dumps(make(SHEET), fmt=plistlib.FMT_BINARY))
    for data, other in zip(forms, [name.upper(), "atlas.txt", *[name] * 9], strict=False):
        path.with_name(other).write_bytes(data)
        assert_is_the_sample(ge.load_atlas(path.with_name(other)))


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_given_image_may_be_a_crop_and_is_left_alone(tmp_path, name):
    pixels = np.pad(sheet(3 if name.endswith(".atlas") else 1), ((3, 0), (5, 1), (0, 0)))
    whole = ge.Texture(pixels)
    assert_is_the_sample(ge.load_atlas(write(tmp_path, name), whole.crop(5, 3, 20, 12)))
    assert np.array_equal(whole.to_image(), pixels)


def test_frames_are_made_on_first_use_and_act_as_a_dict(tmp_path):
    path = write(tmp_path, "hash.json")
    gc.collect()
    before = FRAMES.version and np.count_nonzero(FRAMES.serials)
    atlas = load(tmp_path, {f"f{n}": json_frame() for n in range(1000)})
    assert np.count_nonzero(FRAMES.serials) - before < 5
    assert atlas.frames["f7"] is atlas.frames["f7"] is atlas.animations["f"].frames[7]
    with pytest.raises(KeyError, match=r"unknown frame 'F7'.*'f7'"):
        atlas.frames["F7"]
    atlas = ge.load_atlas(path)
    assert_is_the_sample(pickle.loads(pickle.dumps(atlas)))
    atlas.frames["red"] = red = ge.Texture(filled(RED))
    del atlas.frames["龙_2"]
    assert {"a": red} | atlas.frames == {"a": red, "龙_10": atlas.frames["龙_10"], "red": red}
    assert (atlas.frames.get("龙_2"), len(atlas.animations["龙"].frames)) == (None, 2)
    alive = weakref.ref(atlas.frames["龙_10"]._sheet)
    del atlas
    assert alive() is None


def test_optional_fields_pivots_and_scale(tmp_path):
    frames = {
        "bare": {"frame": box(2, 1, 4, 2)},
        "untrimmed": json_frame(trimmed=False),
        "pivot": json_frame(pivot={"x": 0, "y": 1}),
        "both": json_frame(pivot={"x": 0, "y": 1}, anchor={"x": 0.25, "y": 0}),
    }
    del frames["pivot"]["trimmed"]
    atlas = load(tmp_path, frames, meta={"scale": "0.5"})
    assert [frame.size for frame in atlas.frames.values()] == [(4, 2), (4, 2), (10, 8), (10, 8)]
    assert [frame.pivot for frame in atlas.frames.values()][1:] == [(0.5, 0.5), (0, 1), (0.25, 0)]
    assert atlas.scale == 0.5
    assert ge.load_atlas(write(tmp_path, "hash.json").rename(tmp_path / "a@2x.json")).scale == 2


def test_borders_reach_a_nine_slice(tmp_path):
    edges = box(1, 2, 3, 4, keys=["left", "top", "right", "bottom"])
    frames = load(
        tmp_path,
        {
            "pixi": json_frame(borders=edges),
            "phaser": json_frame(scale9Borders=box(2, 1, 4, 4)),
            "plain": json_frame(),
        },
    ).frames
    gdx = ge.load_atlas(write(tmp_path, "a.atlas", libgdx_new(SHEET) + "split: 1, 3, 2, 4\n"))
    assert gdx.frames["龙_2"].borders == frames["pixi"].replace(pivot=0).borders == (1, 2, 3, 4)
    panel = ge.NineSlice(frames["pixi"], width=30, height=20)
    assert_pixels(shot(panel), shot(ge.NineSlice(frames["plain"], (1, 2, 3, 4), 30, 20)), 0)
    panel.texture = frames["phaser"]
    assert panel.borders == (2, 1, 4, 3)
    with pytest.raises(ValueError, match="pass borders"):
        ge.NineSlice(frames["plain"])


def test_the_sheets_of_a_multipack_may_name_each_other_and_share_an_animation(tmp_path):
    for own, name, turned in (("a.json", "龙_10", True), ("b.json", "龙_2", False)):
        meta = {"image": SHEET, "related_multi_packs": ["a.json", ".\\B.json"]}
        document = {"frames": {name: json_frame(turned)}, "animations": {"龙": [name]}}
        write(tmp_path, own, document | {"meta": meta})
    assert_is_the_sample(ge.load_atlas(tmp_path / "a.json"))
    (tmp_path / "b.json").unlink()
    with pytest.raises(ge.AssetError, match=r"a\.json: cannot find.*B\.json"):
        ge.load_atlas(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("direction", "repeat", "rows", "mode"),
    [
        ("forward", None, [1, 2, 3], "loop"),
        ("reverse", "2", [3, 2, 1, 3, 2, 1], "hold"),
        ("pingpong", None, [1, 2, 3], "pingpong"),
        ("pingpong", "3", [1, 2, 3, 2, 1, 2, 3], "hold"),
        ("pingpong_reverse", None, [3, 2, 1], "pingpong"),
        ("pingpong_reverse", "2", [3, 2, 1, 2, 3], "hold"),
        ("forward", "65535", [1, 2, 3], "loop"),
    ],
)
def test_aseprite_tags(tmp_path, direction, repeat, rows, mode):
    frames = {name: json_frame(duration=10 * (row + 1)) for row, name in enumerate("zbyax")}
    tag = {"name": "t", "from": 1, "to": 3, "direction": direction, "repeat": repeat}
    atlas = load(tmp_path, frames, meta={"frameTags": [tag]})
    assert (order(atlas, "t"), atlas.animations["t"].mode) == (rows, mode)
    assert atlas.animations["t"].durations == pytest.approx([(row + 1) / 100 for row in rows])


def test_aseprite_padding_and_slices(tmp_path):
    document = aseprite(SHEET)
    document["frames"]["龙_2"]["frame"] = box(1, 0, 6, 4)
    document["meta"]["slices"] += [
        {"name": "far", "data": "hi", "keys": [{"frame": 1, "bounds": box(-2, 5, 7, 9)}]}
    ]
    document["meta"]["slices"][0]["keys"].append({"frame": 1, "bounds": box(0, 0, 0, 0)})
    atlas = ge.load_atlas(write(tmp_path, "a.json", document))
    assert_is_the_sample(atlas)
    block, far = atlas.slices.values()
    assert_pixels(shot(block.texture), BLOCK, 0)
    assert (block.texture.pivot, block.texture.borders) == ((0.25, 1), (1, 0, 1, 1))
    assert [block.at(0), block.at(1), far.at(0), far.at(5)] == [
        (1, 5, 4, 2),
        None,
        None,
        (-2, 5, 7, 9),
    ]
    assert (far.data, far.texture.size) == ("hi", (5, 3))


def test_all_four_turns_on_one_libgdx_page(tmp_path):
    pixels, text = noise(20, 12), f"{SHEET}\n"
    for turns in range(4):
        turned = np.rot90(BLOCK, turns)
        pixels[1 : 1 + turned.shape[0], 5 * turns : 5 * turns + turned.shape[1]] = turned
        text += f"a\nbounds:{5 * turns},1,4,2\noffsets:1,1,10,8\nrotate:{90 * turns}\n"
        text += f"index:{2 - turns}\n"
    atlas = ge.load_atlas(write(tmp_path, "a.atlas", text, pixels))
    assert (list(atlas.frames), order(atlas, "a")) == (["a_2", "a_1", "a_0", "a"], [2, 1, 0, 3])
    for frame in atlas.frames.values():
        assert_pixels(shot(frame), FRAME, 0)
        assert not frame.smooth


def test_premultiplied_pages_are_not_multiplied_again(tmp_path):
    stored = premultiplied(noise(64, 64, opaque=False)).astype(np.uint8)
    plist = {
        "frames": {"a": box(0, 0, 64, 64, keys=["x", "y", "width", "height"])},
        "metadata": {"textureFileName": SHEET, "premultiplyAlpha": True},
    }
    for name, document in (
        ("a.atlas", f"{SHEET}\npma:true\na\nbounds:0,0,64,64"),
        ("a.plist", plist),
    ):
        frame = ge.load_atlas(write(tmp_path, name, document, stored)).frames["a"]
        assert np.array_equal(premultiplied(frame.to_image()), stored)


def test_cocos_aliases_and_anchors(tmp_path):
    document = cocos(SHEET, 3)
    document["frames"]["龙_10"] |= {"aliases": ["other"], "anchor": "{0.25,0}"}
    other = ge.load_atlas(write(tmp_path, "a.plist", document)).frames["other"]
    assert_pixels(other.to_image(), FRAME, 0)
    assert other.pivot == (0.25, 1)


def test_a_loader_tells_an_atlas_by_its_content(tmp_path):
    names = ("hash.json", "format2.plist", "old.atlas")
    loader = ge.Loader(ge.Stage(4, 4), {name: write(tmp_path / name, name) for name in names})
    loader.wait()
    for name in names:
        assert_is_the_sample(loader[name])


@needs_corpus
def test_every_real_atlas_loads():
    folders = ("sparrow", "texturepacker", "aseprite", "libgdx", "cocos")
    files = [file for folder in folders for file in (CORPUS / folder).rglob("*")]
    files = [file for file in files if file.suffix in (".xml", ".json", ".atlas", ".plist")]
    assert len(files) >= 19
    for file in files:
        atlas = ge.load_atlas(file)
        assert all(frame.to_image().getbbox() for frame in atlas.frames.values()), file
        assert all(each.duration for each in atlas.animations.values()), file


@needs_corpus
@pytest.mark.parametrize(
    ("data", "sources"),
    [
        ("texturepacker/array-with-originals/atlas.json", "atlas"),
        ("cocos/format3-zwoptex/PlatformerSprites.plist", "PlatformerSpritesOrig"),
    ],
)
def test_real_frames_draw_as_their_sources(data, sources):
    atlas, folder = ge.load_atlas(CORPUS / data), (CORPUS / data).parent / sources
    files = list(folder.rglob("*.png"))
    assert len(files) == 17
    for file in files:
        with Image.open(file) as source:
            frame = atlas.frames[file.relative_to(folder).as_posix()]
            expected = np.asarray(source.convert("RGBA"))
        assert_pixels(shot(frame), expected, 0)


@needs_corpus
def test_two_real_libgdx_packings_draw_the_same():
    old, new = (
        ge.load_atlas(next((CORPUS / "libgdx" / folder).glob("*.atlas")))
        for folder in ("old-multipage", "new-rotated-trimmed")
    )
    assert sorted(old.frames) == sorted(new.frames)
    assert list(old.animations["robot_walk"].frames) == [
        old.frames[f"robot_walk_{index}"] for index in range(8)
    ]
    for name in old.frames:
        assert_pixels(shot(old.frames[name]), shot(new.frames[name]), 0)


@needs_corpus
def test_what_real_json_files_name(tmp_path):
    tags = ge.load_atlas(CORPUS / "aseprite/tags-directions/countAndColours.json")
    assert order(tags, "NumbersDown") == [14, 13, 12, 11]
    assert tags.animations["PingPong"].mode == "pingpong"
    player = ge.load_atlas(CORPUS / "aseprite/repeat-duplicate-tag/player.json")
    assert {"fall", "fall (2)"} <= set(player.animations)
    faces = ge.load_atlas(CORPUS / "aseprite/slices/faces.json")
    assert (faces.slices["Heart"].at(0), faces.slices["Heart"].data) == ((256, 0, 32, 32), "<3")
    digits = CORPUS / "aseprite/hash-digits/0123456789.json"
    milliseconds = [each["duration"] for each in json.loads(digits.read_bytes())["frames"].values()]
    durations = ge.load_atlas(digits).animations["0123456789"].durations
    assert durations == pytest.approx(np.divide(milliseconds, 1000))
    multi = ge.load_atlas(CORPUS / "texturepacker/pixi-multipack/multi-pack-1.json")
    assert (len(multi.frames), list(multi.animations)) == (5, ["star"])


@pytest.mark.parametrize(("scale", "size"), [(2, (5, 4)), (0.5, (20, 16))])
def test_an_applied_scale_divides_sizes_and_keeps_every_texel(tmp_path, scale, size):
    edges = box(2, 2, 4, 2, keys=["left", "top", "right", "bottom"])
    frames = {"a1": json_frame(pivot={"x": 0, "y": 1}, borders=edges), "a2": json_frame()}
    path = ge.save_atlas(load(tmp_path, frames, meta={"scale": scale}), tmp_path / "s.json")[0]
    plain, atlas = ge.load_atlas(path), ge.load_atlas(path, smooth=False, apply_scale=True)
    frame = atlas.frames["a1"]
    assert (atlas.scale, frame.size, frame.pivot) == (1, size, (0, 1))
    assert frame.borders == (2 / scale, 2 / scale, 4 / scale, 2 / scale)
    assert atlas.animations["a"].frames == (frame, atlas.frames["a2"])
    assert np.array_equal(ge.snapshot(frame, scale), plain.frames["a1"].to_image())
    path.write_text(path.read_text().replace(f'"scale": "{scale}"', '"scale": "1e-5"'))
    with pytest.raises(ge.AssetError, match="too large at a scale"):
        ge.load_atlas(path, apply_scale=True)

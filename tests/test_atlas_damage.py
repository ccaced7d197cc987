import copy
import functools
import json
import operator
import plistlib
import struct
import tempfile
import zlib
from pathlib import Path

import pytest
from atlas_samples import DOCUMENTS, SHEET, aseprite, box, cocos, json_frame, json_hash, write
from helpers import linux_only, noise, run_script
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import glengine as ge


def use_or_refuse(path):
    """What loads must be usable to the last frame, as those are made later."""
    try:
        atlas = ge.load_atlas(path)
    except ge.AssetError as error:
        message = str(error)
    else:
        for frame in [*atlas.frames.values(), *(each.texture for each in atlas.slices.values())]:
            stored = frame._stored_pixels().shape[1::-1]
            assert stored == frame._sheet_frame.stored or 0 in stored
            ge.Sprite(frame)
        for animation in atlas.animations.values():
            ge.MovieClip(animation)
        return
    assert str(path.parent) in message


def with_frame(**fields):
    return {"frames": {"a": json_frame(**fields)}, "meta": {"image": SHEET}}


def with_tag(**fields):
    document = aseprite(SHEET)
    document["meta"]["frameTags"][0] |= fields
    return document


@pytest.mark.parametrize(
    ("name", "document", "words"),
    [
        ("a.json", '{"frames": {\n"a": ', "not valid JSON.*line 2"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.json", {"layers": [], "tilesets": []}, 'no "frames"'),
        ("a.json", with_frame(frame=None), "frame 'a' has no frame"),
        ("a.json", with_frame(frame=box(0, 0, "big", 1)), "'a' has w=\"big\""),
        ("a.json", with_frame(frame=box(0, 0, 10**400, 1)), "'a' has w=1000"),
        ("a.json", with_frame(frame=box(18, 0, 4, 1)), r"'a' \(4x1 at 18, 0\) lies outside"),
        ("a.json", with_frame(sourceSize={"w": 99999, "h": 1}), "'a' is over the limit"),
        ("a.json", with_frame() | {"animations": {"run": ["b"]}}, "'run' lists \"b\""),
        ("a.json", with_tag(to=2), "tag '龙' runs from frame 0 to 2"),
        ("a.json", with_tag(direction="up"), 'direction "up"'),
        ("a.atlas", f"{SHEET}\na\nbounds:0,0,1,1\nb\nbounds:0,", "line 4: region 'b' needs 4"),
        ("a.atlas", f"{SHEET}\na\nbounds:0,0,1,1\nrotate:45", "line 2: region 'a'.*90"),
        ("a.atlas", "Dear reader,\nhello.", "not an atlas"),
        ("a.plist", cocos(SHEET, 4), 'format is "4"'),
        ("a.plist", {"maxParticles": 1}, "load_emitter"),
        ("a.plist", '<!DOCTYPE a [<!ENTITY b "c">]><plist>&b;</plist>', "entities"),
        ("a.xml", f'<!--{" " * 99_999}--><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        (
            "a.plist",
            "<plist><dict><key>a</key>" + "<array>" * 99 + "</array>" * 99 + "</dict></plist>",
            "deeply",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_the_place(tmp_path, name, document, words):
    with pytest.raises(ge.AssetError, match=rf"{name}: .*{words}"):
        ge.load_atlas(write(tmp_path, name, document))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def claimed_png(width, height):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99)))


@linux_only
def test_bombs_are_refused_under_a_memory_cap(tmp_path):
    (tmp_path / "huge.png").write_bytes(claimed_png(60_000, 60_000))
    (tmp_path / "large.png").write_bytes(claimed_png(11_000, 11_000))
    write(tmp_path, "bomb-sheet.json", json_hash("huge.png"))
    page = {"image": "large.png", "frames": [json_frame()]}
    write(tmp_path, "bomb-pages.json", {"textures": [page] * 9})
    write(tmp_path, "bomb-many-pages.json", {"textures": [page] * 999})
    write(tmp_path, "bomb-lists.json", '{"frames":[' + "[]," * 9_000_000 + "[]]}")
    write(tmp_path, "bomb-tags.xml", "<TextureAtlas>" + "<a/>" * 9_000_000 + "</TextureAtlas>")
    write(tmp_path, "bomb-lines.atlas", "a\n" * 9_000_000)
    aliases = cocos(SHEET, 3)["frames"]["龙_2"] | {"aliases": ["a"] * 9_000}
    shared = {"frames": dict.fromkeys(map(str, range(9_000)), aliases)}
    (tmp_path / "bomb-aliases.plist").write_bytes(plistlib.dumps(shared, fmt=plistlib.FMT_BINARY))
    dot = b",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"
    gif = b"GIF89a" + struct.pack("<HH", 8000, 8000) + b"\x80\0\0" + bytes(6) + dot * 99 + b";"
    (tmp_path / "bomb-frames.gif").write_bytes(gif)
    (tmp_path / "bomb-folder").mkdir()
    for number in range(9):
        (tmp_path / "bomb-folder" / f"{number}.png").write_bytes(claimed_png(11_000, 11_000))
    printed = run_script(
        f"""
        import pathlib, resource, glengine as ge
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 200 * 2**20,) * 2)
        for path in pathlib.Path({str(tmp_path)!r}).glob("bomb-*"):
            try:
                ge.load_atlas(path)
            except ge.AssetError as error:
                print(error)
        """
    ).splitlines()
    assert len(printed) == 9
    assert all("limit" in line or "may have" in line for line in printed), printed


JUNK = st.sampled_from([b"", b"-", b"9", b"e9", b"99999", b"nan", b"\0", b"\xff", b"\n", b"\n\n"])
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), JUNK | st.binary(max_size=3)), max_size=3
)


def damage(path, edits, cut):
    data = path.read_bytes()
    for place, length, junk in edits:
        place %= len(data) + 1
        data = data[:place] + junk + data[place + (length or len(junk)) :]
    path.write_bytes(data[: cut and cut % (len(data) + 1)])


@settings(max_examples=settings.default.max_examples * 5)
@given(st.sampled_from(list(DOCUMENTS)), EDITS, st.none() | st.integers(1, 9999), st.booleans())
def test_damaged_text_loads_or_raises_asset_error(name, edits, cut, binary):
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder), name)
        if binary and name.endswith(".plist"):
            path.write_bytes(plistlib.dumps(DOCUMENTS[name](SHEET), fmt=plistlib.FMT_BINARY))
        damage(path, edits, cut)
        use_or_refuse(path)


@settings(max_examples=settings.default.max_examples * 3)
@given(st.sampled_from(["a.gif", "a.png", "a.webp"]), EDITS, st.none() | st.integers(1, 9999))
def test_a_damaged_animation_loads_or_raises_asset_error(name, edits, cut):
    first, *rest = (Image.fromarray(noise(3, 2, seed, False)) for seed in range(3))
    with tempfile.TemporaryDirectory() as folder:
        first.save(path := Path(folder) / name, save_all=True, append_images=rest, duration=50)
        damage(path, edits, cut)
        use_or_refuse(path)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("name", ["array.json", "phaser.json", "aseprite.json", "format3.plist"])
def test_any_value_in_any_place_loads_or_raises_asset_error(tmp_path, name):
    path, original = write(tmp_path, name), DOCUMENTS[name](SHEET)
    if name == "array.json":
        original["meta"]["related_multi_packs"] = [name]
        original["frames"][0] |= {"anchor": {"x": 0, "y": 0}, "scale9Borders": box(1, 1, 2, 2)}
    odd = [-1, 0, 0.4, 10**6, float("nan"), True, "", "x", "{1,2}", [], [[]], {}, {"x": {}}]
    for *parents, key in places(original):
        for value in [*odd, "absent", *([None, "\0", "\ud800"] * name.endswith(".json"))]:
            document = copy.deepcopy(original)
            parent = functools.reduce(operator.getitem, parents, document)
            parent[key] = value
            if value == "absent":
                del parent[key]
            if name.endswith(".json"):
                path.write_text(json.dumps(document))
            else:
                path.write_bytes(plistlib.dumps(document, fmt=plistlib.FMT_BINARY))
            use_or_refuse(path)

import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import CORPUS, RED, assert_pixels, covered, filled, needs_corpus, noise, shot
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import glengine as ge
from glengine.images.naming import group_by_numbering

SAMPLES = {
    "flash-cs6-utf16/spaceship.xml": "flash-cs6-utf16/spaceship.png",
    "animate-utf8-bom/eyeball.xml": "animate-utf8-bom/eyeball.png",
    "starling-rotated/atlas.xml": "starling-rotated/atlas.png",
    "kenney-wrong-imagepath/spritesheet_stone.xml": (
        "kenney-wrong-imagepath/images/spritesheet_stone.png"
    ),
}


def write_atlas(folder, frames, sheet=None, image_path="sheet.png", encoding="utf-8"):
    Image.fromarray(noise(16, 16) if sheet is None else sheet).save(folder / "sheet.png")
    body = "".join(f"<SubTexture {frame}/>\r\n" for frame in frames)
    text = f'<TextureAtlas imagePath="{image_path}">\r\n{body}</TextureAtlas>'
    (folder / "atlas.xml").write_bytes(text.encode(encoding))
    return folder / "atlas.xml"


def rebuilt(sheet, attributes):
    """A frame by the format's rules, with Pillow alone."""
    x, y, width, height = (int(attributes[key]) for key in ("x", "y", "width", "height"))
    part = sheet.crop((x, y, x + width, y + height))
    if attributes.get("rotated") == "true":
        part = part.transpose(Image.Transpose.ROTATE_90)
    if "frameWidth" not in attributes:
        return part
    frame = Image.new("RGBA", (int(attributes["frameWidth"]), int(attributes["frameHeight"])))
    frame.paste(part, (-int(attributes["frameX"]), -int(attributes["frameY"])))
    return frame


@needs_corpus
@pytest.mark.parametrize(("data", "image"), SAMPLES.items())
def test_every_frame_of_a_real_file_matches_its_sheet(data, image):
    atlas = ge.load_atlas(CORPUS / "sparrow" / data)
    with Image.open(CORPUS / "sparrow" / image) as file:
        sheet = file.convert("RGBA")
    elements = ElementTree.parse(CORPUS / "sparrow" / data).findall("SubTexture")
    assert list(atlas.frames) == [element.get("name") for element in elements]
    for element in elements:
        assert_pixels(shot(atlas.frames[element.get("name")]), rebuilt(sheet, element.attrib))


@needs_corpus
def test_the_animations_of_real_files():
    def lengths(name):
        animations = ge.load_atlas(CORPUS / "sparrow" / name).animations
        return {name: len(one.frames) for name, one in animations.items() if len(one.frames) > 1}

    flash, animate, starling, _ = SAMPLES
    assert lengths(flash) == {"ExplosionPlayer instance 1": 4, "Explosion": 23}
    assert lengths(animate) == {"eyeblue": 16, "eyedeadblue": 2, "eyered": 16}
    assert lengths(starling) == {"flight": 14}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a10", "a2", "logo"], {"a": ["a2", "a10"]}),
        (["walk_1.PNG", "walk_0.png"], {"walk": ["walk_0.png", "walk_1.PNG"]}),
        (
            ["run10000", "run20000", "run10001"],
            {"run1": ["run10000", "run10001"], "run2": ["run20000"]},
        ),
        (["f_00000", "f_00001"], {"f": ["f_00000", "f_00001"]}),
        (["Ship instance 10003"], {"Ship instance 1": ["Ship instance 10003"]}),
        (["Idle (2).png", "Idle (1).png"], {"Idle": ["Idle (1).png", "Idle (2).png"]}),
        (["up 0000", "up0000"], {"up ": ["up 0000"], "up": ["up0000"]}),
        (["f9999", "f10000"], {"f": ["f9999", "f10000"]}),
        (["a1@2x.png", "a2.svg"], {"a": ["a1@2x.png", "a2.svg"]}),
        (["0002", "0001"], {"default": ["0001", "0002"]}),
    ],
)
def test_grouping_by_numbering(names, expected):
    assert group_by_numbering(names) == expected


@given(st.sets(st.text("ab_ 01", max_size=7).map(lambda stem: stem + "0"), max_size=20))
def test_every_numbered_frame_is_in_exactly_one_group(names):
    groups = group_by_numbering(sorted(names))
    assert sorted(name for group in groups.values() for name in group) == sorted(names)


@pytest.fixture
def packings(tmp_path):
    """A 10x8 frame with a 4x2 block at (1, 5): plain, trimmed and rotated, among opaque noise."""
    block, sheet = noise(4, 2, seed=1), noise(32, 16)
    sheet[1:9, 1:11] = 0
    sheet[6:8, 2:6] = sheet[1:3, 14:18] = block
    sheet[1:5, 22:24] = np.rot90(block, -1)
    trim = 'frameX="-1" frameY="-5" frameWidth="10" frameHeight="8"'
    frames = [
        'name="plain" x="1" y="1" width="10" height="8"',
        f'name="trimmed" x="14" y="1" width="4" height="2" {trim}',
        f'name="rotated" x="22" y="1" width="2" height="4" rotated="true" {trim}',
    ]
    return ge.load_atlas(write_atlas(tmp_path, frames, sheet)).frames


def alone(texture, **options):
    stage = ge.Stage(200, 200)
    stage.add(ge.Sprite(texture, x=100, y=100, **options))
    return shot(stage)


def test_trimmed_and_rotated_frames_do_not_wobble(packings):
    for frame in packings.values():
        assert covered(alone(frame)) == (96, 99, 101, 102)
        assert covered(alone(frame, scale_x=-1)) == (100, 103, 101, 102)
        assert ge.Sprite(frame).bounds == (-5, -4, 10, 8)


@pytest.mark.parametrize(
    "options", [{"scale": 7.3}, {"scale": (-5, 9), "rotation": 33}, {"anchor": (0.13, 0.77)}]
)
def test_all_packings_draw_the_same_when_smoothed(packings, options):
    # Hardware blends texels with 8-bit weights, where a trimmed edge fades in floats.
    for name in ("trimmed", "rotated"):
        assert_pixels(alone(packings[name], **options), alone(packings["plain"], **options), 2)


def test_crops_and_updates_of_packed_frames(packings):
    whole = np.array(packings["plain"].to_image())
    for frame in packings.values():
        for x, y, width, height in [(2, 4, 2, 2), (0, 6, 4, 2), (6, 0, 3, 3)]:
            assert_pixels(
                shot(frame.crop(x, y, width, height)), whole[y : y + height, x : x + width]
            )
    whole[5:7, 1:5] = noise(4, 2, seed=2)
    for frame in packings.values():
        frame.update(whole)
        assert_pixels(shot(frame), whole)
    with pytest.raises(ValueError, match="trimmed"):
        packings["trimmed"].update(filled(RED, 10, 8))


def test_blank_and_repeated_frames_take_their_turn(tmp_path):
    frames = [
        'name="a0000" width="9" height="9"',
        'name="a0000" width="4" height="4"',
        'name="a0001" x="99" y="0" width="0" height="0" frameWidth="4" frameHeight="4"',
        'name="a0002" width="4" height="4"',
        'name="a0003"',
    ]
    stage = ge.Stage(4, 4)
    stage.add(ge.MovieClip(ge.load_atlas(write_atlas(tmp_path, frames)), "a", fps=1, anchor=0))
    for expected in (noise(16, 16)[:4, :4], (0, 0, 0, 0)) * 2:
        assert_pixels(shot(stage), expected)
        stage.advance(1)


def test_a_pivot_is_handed_on_within_its_own_animation(tmp_path):
    size = 'width="4" height="4" frameWidth="10" frameHeight="20"'
    frames = [
        f'name="Attack0000" {size} pivotX="2.5" pivotY="20"',
        f'name="Attack0001" {size}',
        f'name="Attack_Big0000" {size}',
        f'name="lone" {size} pivotY="5"',
    ]
    atlas = ge.load_atlas(write_atlas(tmp_path, frames))
    pivots = [frame.pivot for frame in atlas.frames.values()]
    assert pivots == [(0.25, 1), (0.25, 1), (0.5, 0.5), (0, 0.25)]
    assert covered(alone(atlas.frames["lone"])) == (100, 103, 95, 98)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "image_path", ["sheet.png", "SHEET.PNG", r"C:\art\sheet.png", "./gone/sheet.png"]
)
def test_files_as_tools_save_them(tmp_path, encoding, image_path):
    (folder := tmp_path / "рисунки").mkdir()
    frames = ['name="龙1" x="1.0" y="2" width="3" height="4"']
    atlas = ge.load_atlas(write_atlas(folder, frames, None, image_path, encoding))
    assert np.array_equal(atlas.animations["龙"].frames[0].to_image(), noise(16, 16)[2:6, 1:4])


def test_the_image_is_found_by_stem_or_beneath_or_given(tmp_path):
    path = write_atlas(tmp_path, ['name="a" width="2" height="2"'], image_path="wrong.png")
    with pytest.raises(ge.AssetError, match=r"atlas\.xml.*Tried wrong\.png, atlas\.png.*image="):
        ge.load_atlas(path)
    assert_pixels(shot(ge.load_atlas(path, filled(RED)).frames["a"]), RED)
    for folder in ("1x", "2x"):
        (tmp_path / folder).mkdir()
    Image.fromarray(filled(RED)).save(tmp_path / "1x" / "atlas.png")
    assert_pixels(shot(ge.load_atlas(path).frames["a"]), RED)
    Image.fromarray(filled(RED)).save(tmp_path / "2x" / "atlas.png")
    with pytest.raises(ge.AssetError, match=r"1x.*or.*2x"):
        ge.load_atlas(path)


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ('name="a" x="10" width="8" height="8"', r"'a' \(8x8 at 10, 0\) lies outside.*16x16"),
        ('name="a" width="wide"', "'a' has width=\"wide\""),
        ('name="a" width="nan"', "'a' has width=\"nan\""),
        ('name="a" width="-2" height="2"', "negative size"),
        ('width="2"', "number 1 has no name"),
        ('name="a" width=2', "not valid XML.*line 2"),
    ],
)
def test_a_bad_frame_is_named(tmp_path, frame, words):
    with pytest.raises(ge.AssetError, match=rf"atlas\.xml: .*{words}"):
        ge.load_atlas(write_atlas(tmp_path, [frame]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "No such file"),
        ("", "empty"),
        ("<svg/>", "<svg>, not <TextureAtlas>"),
        ("<TextureAtlas/>", "no <SubTexture>"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><TextureAtlas/>', "entities"),
    ],
)
def test_a_bad_file_is_named(tmp_path, text, words):
    if text is not None:
        (tmp_path / "a.xml").write_text(text)
    with pytest.raises(ge.AssetError, match=rf"a\.xml: .*{words}"):
        ge.load_atlas(tmp_path / "a.xml")


@given(st.integers(0, 140), st.integers(0, 8), st.text('-9.e"<>/ \\x', max_size=5))
def test_a_damaged_file_loads_or_raises_asset_error(place, length, junk):
    frame = 'name="a1" x="1" y="2" width="3" height="4" frameWidth="5" frameHeight="6" pivotX="1"'
    with tempfile.TemporaryDirectory() as folder:
        path = write_atlas(Path(folder), [frame])
        data = path.read_bytes()
        path.write_bytes(data[:place] + junk.encode() + data[place + length :])
        try:
            outcome = len(ge.load_atlas(path).frames) == 1
        except ge.AssetError as error:
            outcome = str(path) in str(error)
    assert outcome

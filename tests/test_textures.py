import copy
import pickle

import numpy as np
import pytest
from helpers import (
    BLUE,
    CORPUS,
    RED,
    assert_pixels,
    drawn,
    filled,
    needs_corpus,
    noise,
    shot,
    solid,
)
from PIL import Image

import glengine as ge


def test_a_path_an_image_and_an_array_give_the_same_picture(tmp_path):
    pixels = noise(7, 5, opaque=False)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    for source in (pixels, Image.fromarray(pixels), tmp_path / "a.png", str(tmp_path / "a.png")):
        texture = ge.Texture(source)
        assert texture.size == (7, 5)
        assert np.array_equal(texture.to_image(), pixels)
        assert_pixels(shot(texture), pixels)


def test_grey_rgb_and_strided_arrays():
    pixels = noise(6, 6)
    assert_pixels(shot(ge.Texture(pixels[..., :3])), pixels)
    assert_pixels(shot(ge.Texture(pixels.transpose(1, 0, 2))), pixels.transpose(1, 0, 2))
    assert_pixels(shot(ge.Texture(np.full((2, 2), 90, np.uint8))), (90, 90, 90, 255))


def test_the_pixels_are_copied():
    pixels = filled(RED)
    texture = ge.Texture(pixels)
    pixels[:] = BLUE
    assert_pixels(shot(texture), RED)


def test_sixteen_bit_grey_is_scaled_not_clipped(tmp_path):
    Image.fromarray(np.array([[0, 257 * 100, 65535]], np.uint16)).save(tmp_path / "a.png")
    assert shot(ge.Texture(tmp_path / "a.png"))[0, :, 0].tolist() == [0, 100, 255]


@needs_corpus
def test_the_colour_key_of_four_bit_grey():
    pixels = np.asarray(ge.Texture(CORPUS / "images/pngsuite/tbbn0g04.png").to_image())
    assert (pixels[0, 0, 3], pixels[16, 16, 3]) == (0, 255)


def test_a_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (8, 4)).save(tmp_path / "a.jpg", exif=exif)
    assert ge.Texture(tmp_path / "a.jpg").size == (4, 8)


def test_crops_nest_and_keep_the_top_row_first():
    pixels = noise(16, 12)
    assert_pixels(shot(ge.Texture(pixels).crop(2, 1, 10, 9).crop(3, 2, 4, 5)), pixels[3:8, 5:9])


def test_reading_back_again_and_again_changes_nothing():
    pixels = np.zeros((256, 256, 4), np.uint8)
    pixels[..., 0], pixels[..., 3] = np.indices((256, 256))
    once = shot(ge.Texture(pixels))
    assert_pixels(once, pixels, within=0)
    assert (shot(ge.Texture(once)) == once).all()


def test_updating_a_crop_changes_its_sheet_and_uploads_once(renderer):
    pixels = noise(64, 64)
    sheet, stage = ge.Texture(pixels), ge.Stage(64, 64)
    stage.add(ge.Sprite(sheet, anchor=0))
    renderer.draw(stage)
    part = sheet.crop(8, 16, 4, 4)
    part.update(filled(BLUE))
    part.update(filled(RED))
    pixels[16:20, 8:12] = RED
    assert_pixels(drawn(renderer, stage), pixels)
    assert renderer.stats.texture_uploads == 1
    assert_pixels(shot(stage), pixels)


def test_copies_and_pickles_outlive_the_original():
    animation = ge.Animation([solid(RED)], fps=5)
    ge.MovieClip(animation)
    copies = [copy.copy(animation), copy.deepcopy(animation), pickle.loads(pickle.dumps(animation))]
    del animation
    solid(BLUE)
    for one in copies:
        assert_pixels(shot(ge.MovieClip(one)), RED)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ge.Texture("absent.png"), ge.AssetError, "absent.png: no such file"),
        (lambda: ge.Texture(__file__), ge.AssetError, "not an image"),
        (lambda: ge.Texture(np.zeros((2, 2, 4))), TypeError, "uint8"),
        (lambda: ge.Texture(np.zeros((2, 2, 5), np.uint8)), ValueError, "shape"),
        (lambda: ge.Texture(np.zeros((0, 2, 4), np.uint8)), ValueError, "empty"),
        (lambda: ge.Texture(np.zeros((1, 20000), np.uint8)), ValueError, "20000x1.*16384"),
        (lambda: solid().crop(2, 2, 3, 1), ValueError, "outside the 4x4"),
        (lambda: solid().update(filled(RED, 5, 4)), ValueError, "5x4.*4x4"),
        (lambda: ge.Sprite("ship.png"), TypeError, r"Texture\(\.\.\.\)"),
        (lambda: ge.Atlas.grid(solid(), 2, 2, count=5), ValueError, "holds 4 frames"),
        (lambda: ge.Atlas.grid(solid(), 5, 2), ValueError, "holds 0 frames"),
    ],
)
def test_bad_pictures(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_truncated_or_oversize_file_is_named(tmp_path):
    Image.fromarray(noise(64, 64)).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:500])
    Image.new("1", (17000, 1)).save(tmp_path / "wide.png")
    for name, words in (("cut.png", "truncated"), ("wide.png", "16384")):
        with pytest.raises(ge.AssetError, match=f"{name}.*{words}"):
            ge.Texture(tmp_path / name)


def test_a_grid_with_origin_spacing_and_count():
    pixels = noise(20, 14)
    atlas = ge.Atlas.grid(pixels, 4, 5, origin=(1, 2), spacing=(2, 1), count=5, smooth=False)
    assert list(atlas.frames) == ["0", "1", "2", "3", "4"]
    assert atlas.animations["default"].frames == tuple(atlas.frames.values())
    assert not atlas.frames["4"].smooth
    assert_pixels(shot(atlas.frames["2"]), pixels[2:7, 13:17])
    assert_pixels(shot(atlas.frames["4"]), pixels[8:13, 7:11])
    walk = atlas.add_animation("walk", [1, "3"], fps=8)
    assert (walk.frames, walk.fps) == ((atlas.frames["1"], atlas.frames["3"]), 8)

import struct
import zlib

import numpy as np
import pytest
from helpers import BLUE, CORPUS, GREEN, RED, assert_pixels, filled, needs_corpus, noise, shot
from PIL import Image, ImageOps
from test_atlas_damage import chunk, claimed_png

import glengine as ge
from glengine.images.pixels import size_of_file

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
DEPTHS = {GREY: (1, 2, 4, 8, 16), PALETTE: (1, 2, 4, 8)}
KINDS = [(kind, depth) for kind in CHANNELS for depth in DEPTHS.get(kind, (8, 16))]


def png(samples, kind, depth, extra):
    bits = (samples.reshape(len(samples), -1, 1) >> np.arange(depth)[::-1]) & 1
    rows = b"".join(b"\0" + np.packbits(row).tobytes() for row in bits)
    header = struct.pack(">IIBBBBB", *samples.shape[1::-1], depth, kind, 0, 0, 0)
    body = chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + body + chunk(b"IEND", b"")


@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize(("kind", "depth"), KINDS)
def test_every_png_colour_type_and_depth(tmp_path, kind, depth, keyed):
    samples = np.random.default_rng(depth).integers(0, 2**depth, (5, 7, CHANNELS[kind]))
    samples[0, 1] = samples[0, 0] ^ 1  # As near to the colour key as can be.
    expected, extra = np.full((5, 7, 4), 255.0), b""
    if kind == PALETTE:
        table = noise(2**depth, 1, opaque=not keyed)[0]
        extra = chunk(b"PLTE", table[:, :3].tobytes())
        extra += chunk(b"tRNS", table[:, 3].tobytes()) * keyed
        expected = table[samples[..., 0]]
    else:
        levels = samples * 255 / (2**depth - 1)
        expected[..., :3] = levels[..., : 3 if kind in (RGB, RGBA) else 1]
        if kind in (GREY_ALPHA, RGBA):
            expected[..., 3] = levels[..., -1]
        elif keyed:
            extra = chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes())
            expected[(samples == samples[0, 0]).all(axis=2), 3] = 0
    (tmp_path / "a.png").write_bytes(png(samples, kind, depth, extra))
    actual = np.asarray(ge.Texture(tmp_path / "a.png").to_image())
    assert abs(actual - expected.astype(float)).max() <= (depth == 16)


@pytest.mark.parametrize("orientation", range(10))
def test_every_exif_orientation(tmp_path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(noise(24, 16)[..., :3]).save(tmp_path / "a.jpg", exif=exif)
    with Image.open(tmp_path / "a.jpg") as image:
        expected = ImageOps.exif_transpose(image).convert("RGBA")
    assert_pixels(shot(ge.Texture(tmp_path / "a.jpg")), expected, 0)
    assert size_of_file(tmp_path / "a.jpg") == expected.size


def test_the_largest_picture_brings_no_warning(tmp_path):
    (tmp_path / "a.png").write_bytes(claimed_png(16384, 8192))
    assert size_of_file(tmp_path / "a.png") == (16384, 8192)


@pytest.mark.parametrize(
    ("name", "options", "passes"),
    [
        ("a.gif", {"loop": 0}, 0),
        ("a.gif", {}, 1),
        ("a.gif", {"loop": 2}, 3),
        ("a.png", {"loop": 0}, 0),
        ("a.png", {"loop": 2}, 2),
        ("a.webp", {"loop": 1, "lossless": True}, 1),
    ],
)
def test_animated_pictures(tmp_path, name, options, passes):
    first, *rest = (Image.fromarray(filled(color)) for color in (RED, GREEN, BLUE))
    first.save(tmp_path / name, save_all=True, append_images=rest, duration=[50, 0, 700], **options)
    atlas = ge.load_atlas(tmp_path / name)
    animation = atlas.animations["default"]
    assert animation.mode == ("hold" if passes else "loop")
    assert animation.durations == pytest.approx([0.05, 0.1, 0.7] * (passes or 1))
    for frame, color in zip(atlas.frames.values(), (RED, GREEN, BLUE), strict=True):
        assert_pixels(shot(frame), color, 0)


def test_an_apng_blends_soft_pixels_over_clear_ones(tmp_path):
    first, second = (Image.fromarray(filled(color)) for color in ((0, 0, 0, 0), (255, 0, 0, 128)))
    first.save(tmp_path / "a.png", save_all=True, append_images=[second], blend=1)
    assert_pixels(shot(ge.load_atlas(tmp_path / "a.png").frames["1"]), (255, 0, 0, 128))


def test_a_folder_of_numbered_pictures(tmp_path):
    names = ["walk2.png", "walk10.PNG", "跑/1.png", "跑/2.bmp", "logo.png", ".hidden.png"]
    (tmp_path / "跑").mkdir()
    for number, name in enumerate(names):
        Image.fromarray(noise(3, 2, number)).save(tmp_path / name)
    (tmp_path / "notes.txt").touch()
    atlas = ge.load_atlas(tmp_path, smooth=False)
    assert list(atlas.frames) == ["logo", "walk2", "walk10", "跑/1", "跑/2"]
    assert list(atlas.animations) == ["walk", "跑"]
    assert_pixels(shot(atlas.animations["walk"].frames[1]), noise(3, 2, 1), 0)
    with pytest.raises(ge.AssetError, match=r"logo\.png: is a still picture"):
        ge.load_atlas(tmp_path / "logo.png")


@needs_corpus
def test_real_pictures():
    for file in (CORPUS / "images/pngsuite").iterdir():
        pixels = np.asarray(ge.Texture(file).to_image())
        assert (pixels[..., 3].min() == 0) == (file.name[0] == "t" or file.name[5] == "a"), file
    for name in ("blend_op_over", "dispose_op_previous_region"):
        frames = ge.load_atlas(CORPUS / f"images/apng/{name}.png").animations["default"].frames
        assert_pixels(shot(frames[-1]), GREEN)
    once = ge.load_atlas(CORPUS / "images/apng/num_plays_1.png").animations["default"]
    assert (len(once.frames), once.mode) == (2, "hold")
    delays = ge.load_atlas(CORPUS / "images/apng/delay.png").animations["default"].durations
    assert delays == (0.5, 1, 0.5, 1)
    gif = ge.load_atlas(CORPUS / "images/gif/example.gif").animations["default"]
    assert (len(gif.frames), set(gif.durations)) == (17, {0.2, 0.7, 1})
    assert len(ge.load_atlas(CORPUS / "images/webp/hover_demo.webp").frames) == 213

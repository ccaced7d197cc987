"""Art that is drawn much smaller than its size."""

import pickle

import numpy as np
import pytest
from helpers import BLUE, RED, assert_pixels, drawn, filled, noise, shot, solid

import glengine as ge
from glengine.images.texture import Frame, cut_frame


def means(pixels, block):
    height, width = pixels.shape[:2]
    return pixels.reshape(height // block, block, width // block, block, 4).mean(axis=(1, 3))


@pytest.mark.parametrize("block", [1, 2, 8, 32])
@pytest.mark.parametrize("smooth", [True, False])
def test_each_pixel_is_the_mean_of_the_texels_under_it(block, smooth):
    pixels = noise(96, 64)
    texture = ge.Texture(pixels, mipmaps=True, smooth=smooth)
    assert_pixels(shot(texture, 1 / block), means(pixels, block), within=2)


@pytest.mark.parametrize("scale", [0.3, 0.11, 0.04])
def test_fine_detail_does_not_shimmer(scale):
    stripes = filled((0, 0, 0, 255), 301, 203)
    stripes[:, ::2, :3] = 255
    stage = ge.Stage(4, 4)
    stage.add(ge.Sprite(ge.Texture(stripes, mipmaps=True), x=2.3, y=2, scale=scale, rotation=20))
    assert_pixels(shot(stage), (128, 128, 128, 255), within=3)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("scale", [0.4, 0.1, 0.02])
def test_a_neighbour_never_bleeds_in(turned, scale):
    pixels = filled(BLUE, 200, 200)
    pixels[13:110, 7:68] = RED
    size = (97, 61) if turned else (61, 97)
    frame = cut_frame(ge.Texture(pixels)._sheet, Frame((7, 13), size, (0, 0), size, turned))
    assert_pixels(shot(frame.replace(mipmaps=True), scale), RED)


def test_clear_pixels_add_no_colour():
    pixels = filled((0, 0, 255, 0), 16, 16)
    pixels[::2] = RED
    assert_pixels(shot(ge.Texture(pixels, mipmaps=True), 1 / 8), (255, 0, 0, 128))


@pytest.mark.usefixtures("each_batch_route")
def test_crops_grids_updates_and_pickles_keep_them(renderer):
    pixels, stage = noise(64, 32), ge.Stage(64, 64)
    sheet = ge.Texture(noise(64, 32, 1), mipmaps=True)
    right = ge.Atlas.grid(sheet, 32, 32).frames["1"]
    stage.add(ge.Sprite(solid(), x=-9))
    stage.add(ge.Sprite(right, scale=1 / 8, anchor=0))
    stage.add(ge.SpriteBatch(right, 0))
    renderer.draw(stage)
    sheet.update(pixels)
    assert_pixels(drawn(renderer, stage)[:4, :4], means(pixels[:, 32:], 8), within=2)
    assert renderer.stats.draw_calls == 1
    assert pickle.loads(pickle.dumps(right)).mipmaps
    assert not right.replace(mipmaps=False).mipmaps
    assert_pixels(np.asarray(right.to_image()), pixels[:, 32:], within=0)


def test_a_canvas_refuses_them():
    with pytest.raises(ValueError, match="to_image"):
        ge.Canvas(4, 4).replace(mipmaps=True)

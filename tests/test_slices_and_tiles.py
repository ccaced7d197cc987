"""NineSlice and TilingSprite, against pictures put together in numpy."""

import numpy as np
import pytest
from helpers import RED, STEP, assert_pixels, drawn, noise, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.images.texture import Frame, cut_frame


def test_corners_keep_their_pixels_and_the_rest_stretches():
    pixels = noise(10, 9)
    panel = ge.NineSlice(ge.Texture(pixels, smooth=False), (2, 3, 4, 1), 18, 14, anchor=0)
    columns, rows = [1] * 2 + [3] * 4 + [1] * 4, [1] * 3 + [2] * 5 + [1]
    assert_pixels(shot(panel), pixels.repeat(rows, 0).repeat(columns, 1), within=0)
    panel.width, panel.height = 10, 9
    assert_pixels(shot(panel), pixels, within=0)
    assert (panel.scale, panel.bounds) == (1, (0, 0, 10, 9))


@given(st.floats(3, 50), st.floats(3, 50), st.floats(0, 360))
def test_slices_neither_gap_nor_overlap(width, height, rotation):
    texture, stage = solid((255, 0, 0, 128), 12, 12), ge.Stage(80, 80)
    stage.add(ge.NineSlice(texture, 4, width, height, x=40.3, y=40.2, rotation=rotation))
    alpha = shot(stage)[..., 3]
    assert set(np.unique(alpha)) == {0, 128}
    for line in alpha:
        assert np.count_nonzero(np.diff(line)) in (0, 2)


@pytest.mark.parametrize("borders", [2, (1, 1), -1, 0.5])
def test_bad_borders_are_named(borders):
    with pytest.raises(ValueError, match="border"):
        ge.NineSlice(solid(), borders)


@given(st.integers(-(10**9), 10**9), st.integers(-50, 50), st.booleans())
def test_tiles_repeat_from_the_scroll_offset(x, y, turned):
    frame = Frame((3, 5), (6, 4), (1, 2), (7, 9), turned)
    texture = cut_frame(ge.Texture(noise(20, 20))._sheet, frame)
    tiles = ge.TilingSprite(texture, 30, 20, scroll=(x, y), anchor=0)
    rows, columns = np.ix_((np.arange(20) + y) % 9, (np.arange(30) + x) % 7)
    assert_pixels(shot(tiles), np.asarray(texture.to_image())[rows, columns])
    assert tiles.scroll == (x, y)


def test_smoothing_blends_across_the_seam():
    pixels = noise(5, 1)
    tiles = ge.TilingSprite(ge.Texture(pixels), 5, 1, scroll=(0.5, 0), anchor=0)
    assert_pixels(shot(tiles), (pixels.astype(float) + np.roll(pixels, -1, 1)) / 2)


def test_a_box_one_tile_high_takes_nothing_from_the_far_edge():
    texture = ge.Texture(noise(4, 4))
    assert_pixels(shot(ge.TilingSprite(texture, 4, 4), 4), shot(texture, 4))


def test_tile_scale_size_and_anchor():
    pixels = noise(3, 3)
    tiles = ge.TilingSprite(ge.Texture(pixels, smooth=False), 1, 1, tile_scale=(2, 3))
    tiles.width, tiles.height = 12, 18
    group = ge.Container()
    group.add(tiles)
    assert group.bounds == tiles.bounds == (-6, -9, 12, 18)
    assert_pixels(shot(group), np.tile(pixels.repeat(3, 0).repeat(2, 1), (2, 2, 1)))


def test_a_canvas_tiles_sharply_and_shares_the_draw_call(renderer):
    canvas = ge.Canvas(8, 8)
    canvas.arc(4, 4, 3, 0, 5)
    canvas.fill()
    stage = ge.Stage(32, 32)
    stage.add(ge.Sprite(solid(RED), x=-9))
    stage.add(ge.TilingSprite(canvas, 32, 32, anchor=0))
    assert_pixels(drawn(renderer, stage), np.tile(shot(canvas, 2), (4, 4, 1)))
    renderer.draw(stage)
    assert renderer.stats.draw_calls == 1


def test_scrolling_is_interpolated_even_as_the_offset_wraps(renderer):
    pixels, stage = noise(64, 64), ge.Stage(64, 64)
    tiles = stage.add(ge.TilingSprite(ge.Texture(pixels), 64, 64, scroll=(4064, 0), anchor=0))
    stage.on_update(lambda dt: setattr(tiles, "scroll_x", tiles.scroll_x + 4))
    stage.advance(4.5 * STEP)
    for _ in range(8):
        assert_pixels(drawn(renderer, stage), np.roll(pixels, 2 - int(tiles.scroll_x), 1))
        stage.advance(STEP)

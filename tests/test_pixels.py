"""What is drawn, against formulas and source images."""

import numpy as np
import pytest
from helpers import (
    BLACK,
    BLUE,
    CLEAR,
    GREEN,
    RED,
    WHITE,
    assert_pixels,
    blip,
    centroid,
    covered,
    drawn,
    filled,
    noise,
    shot,
    solid,
)

import glengine as ge


def test_no_neighbour_bleeds_into_a_frame():
    sheet = np.pad(filled(RED, 8, 8), ((8, 8), (8, 8), (0, 0)))
    sheet[sheet[..., 3] == 0] = GREEN
    stage = ge.Stage(50, 50)
    stage.add(ge.Sprite(ge.Texture(sheet).crop(8, 8, 8, 8), x=10.3, y=10.3, scale=3.7, anchor=0))
    pixels = shot(stage)
    assert pixels[..., 1].max() == 0
    assert_pixels(pixels[10:40, 10:40], RED)


@pytest.mark.parametrize("place", [0, 0.3, 0.5])
@pytest.mark.parametrize("scale", [1, 10])
@pytest.mark.parametrize("mirrored", [False, True])
def test_pixel_art_gives_each_texel_its_whole_square(place, scale, mirrored):
    sheet, stage = noise(12, 12), ge.Stage(50, 50)
    frame = ge.Texture(sheet, smooth=False).crop(4, 4, 4, 4)
    way = -1 if mirrored else 1
    stage.add(ge.Sprite(frame, x=25 + place, y=25 + place, scale=scale * way))
    pixels = shot(stage)
    left, right, top, bottom = covered(pixels)
    expected = sheet[4:8, 4:8][::way, ::way].repeat(scale, 0).repeat(scale, 1)
    assert_pixels(pixels[top : bottom + 1, left : right + 1], expected, within=0)


def test_smoothing_is_bilinear():
    texture = ge.Texture(np.array([[BLACK, WHITE]], np.uint8))
    expected = ((np.arange(16) + 0.5) / 8 - 0.5).clip(0, 1) * 255
    assert shot(texture, 8)[3, :, 0] == pytest.approx(expected, abs=1)


def test_scaled_art_has_no_dark_fringe():
    stage = ge.Stage(40, 20, background="white")
    stage.add(ge.Sprite(ge.Texture(np.array([[WHITE, CLEAR]], np.uint8)), scale=16, anchor=0))
    assert_pixels(shot(stage), WHITE)


def test_translucent_drawing_punches_no_holes():
    stage = ge.Stage(4, 4, background="blue")
    stage.add(ge.Sprite(solid(RED), anchor=0, alpha=0.5))
    assert_pixels(shot(stage), (128, 0, 128, 255))
    stage.background = None
    stage.add(ge.Sprite(solid(RED), anchor=0, alpha=0.5))
    assert_pixels(shot(stage), (255, 0, 0, 191))


def test_exports_have_straight_alpha(renderer):
    stage = ge.Stage(4, 4)
    stage.add(ge.Sprite(solid(RED), anchor=0, alpha=0.5))
    assert ge.snapshot(stage).getpixel((1, 1)) == pytest.approx((255, 0, 0, 128), abs=1)
    assert drawn(renderer, stage)[1, 1] == pytest.approx((255, 0, 0, 128), abs=1)


def test_row_zero_is_the_top(renderer):
    pixels, stage = noise(64, 64), ge.Stage(64, 64)
    stage.add(ge.Sprite(ge.Texture(pixels), anchor=0))
    assert_pixels(drawn(renderer, stage), pixels, within=0)
    assert_pixels(shot(stage), pixels, within=0)


def test_the_picture_does_not_depend_on_what_was_drawn_before(renderer):
    stage, pictures, others = ge.Stage(64, 64), set(), []
    for seed in range(6):
        stage.clear()
        others.append(stage.add(ge.Sprite(solid(RED, 211, 77 + seed), x=-500)))
        stage.add(ge.Sprite(ge.Texture(noise(40, 40)), x=31.3, y=30.9, scale=1.37, rotation=21))
        pictures.add(drawn(renderer, stage).tobytes())
    assert len(pictures) == 1


def test_rotation_is_clockwise():
    pixels = noise(6, 4)
    assert_pixels(shot(ge.Sprite(ge.Texture(pixels), rotation=90)), np.rot90(pixels, -1))


def test_alpha_tint_and_visibility_are_inherited():
    stage = ge.Stage(4, 4, tint=(255, 128, 255))
    outer = stage.add(ge.Container(alpha=0.5))
    inner = outer.add(ge.Container(tint=(128, 255, 255, 204)))
    sprite = inner.add(ge.Sprite(solid(), anchor=0, alpha=0.5, tint=(255, 255, 51)))
    expected = (128, 128, 51, 255 * 0.5 * 0.8 * 0.5)
    for node in (sprite, inner, outer, stage):
        assert_pixels(shot(stage), expected)
        node.visible = False
        assert_pixels(shot(stage), CLEAR)
        node.visible = True


def test_a_fading_group_fades_each_child():
    stage = ge.Stage(4, 4, background="white")
    group = stage.add(ge.Container(alpha=0.5))
    for color in (RED, BLUE):
        group.add(ge.Sprite(solid(color), anchor=0))
    assert_pixels(shot(stage), (128, 64, 191, 255))


def test_a_node_snapshot_has_its_own_transform_but_not_its_ancestors():
    stage = ge.Stage(8, 8)
    hidden = stage.add(ge.Container(alpha=0, scale=5, visible=False))
    group = hidden.add(ge.Container(x=-100, scale=2))
    sprite = group.add(ge.Sprite(solid(RED, 3, 2), x=-7, anchor=0))
    assert_pixels(shot(group), filled(RED, 6, 4))
    assert_pixels(shot(sprite, 3), filled(RED, 9, 6))
    assert_pixels(shot(stage), CLEAR)


@pytest.mark.parametrize("far", [100_000_000, -3e11])
def test_far_from_the_origin_is_as_exact_as_near(far):
    stage = ge.Stage(32, 32)
    world = stage.add(ge.Container(x=-far, y=-far))
    sprite = world.add(ge.Sprite(blip(), x=far + 3, y=far + 10.25))
    assert centroid(shot(stage)) == pytest.approx((3, 10.25), abs=0.02)
    world.position, sprite.position = (0, 0), (5, 6)
    assert centroid(shot(stage)) == pytest.approx((5, 6), abs=0.02)
    world.x, sprite.x = -far, far + 7
    shot(stage)
    stage.add(sprite).x = 9
    assert centroid(shot(stage)) == pytest.approx((9, 6), abs=0.02)


def test_a_week_of_spinning_loses_no_precision():
    sprite = ge.Sprite(ge.Texture(noise(9, 9)), rotation=17)
    expected = shot(sprite)
    sprite.rotation += 360 * 604_800
    assert_pixels(shot(sprite), expected)


@pytest.mark.parametrize(
    ("fit", "box", "corner"),
    [
        ("letterbox", (0, 49, 7, 31), (0, 7)),
        ("integer", (5, 44, 10, 29), (5, 10)),
        ("stretch", (0, 49, 0, 39), (0, 0)),
        ("fill", (0, 49, 0, 39), (-15, 0)),
    ],
)
def test_fits(renderer, fit, box, corner):
    renderer.resize(50, 40)
    stage = ge.Stage(20, 10, background="blue", fit=fit)
    stage.add(ge.Sprite(solid(RED), x=10, y=5, scale=(100, 1)))  # Reaches far outside the stage.
    pixels = drawn(renderer, stage)
    assert covered(pixels) == box
    assert_pixels(pixels[20, 25], RED)
    assert renderer.to_stage(*corner) == pytest.approx((0, 0))


def test_the_resize_fit_follows_the_target_in_logical_pixels():
    stage, sizes = ge.Stage(10, 10, fit="resize"), []
    stage.add(ge.Sprite(solid(), anchor=0))
    stage.on("resize", lambda event: sizes.append(stage.size))
    with ge.Renderer.offscreen(60, 40, pixel_ratio=2) as renderer:
        renderer.draw(stage)
        assert covered(drawn(renderer, stage)) == (0, 7, 0, 7)
    assert sizes == [(30, 20)]


def test_viewports_share_a_target(renderer):
    renderer.draw(ge.Stage(1, 1, "blue"))
    renderer.draw(ge.Stage(2, 1, (255, 0, 0, 128)), viewport=(8, 4, 16, 8), clear=False)
    expected = filled(BLUE, 64, 64)
    expected[4:12, 8:24] = 128, 0, 127, 255
    assert_pixels(renderer.read(), expected)
    assert renderer.to_stage(24, 12) == (2, 1)


@pytest.mark.parametrize("fit", ["letterbox", "resize"])
def test_a_size_of_zero_is_harmless(renderer, fit):
    stage = ge.Stage(64, 64, fit=fit)
    stage.add(ge.Sprite(ge.Texture(noise(9, 9)), x=20, y=30))
    before = drawn(renderer, stage)
    for size in [(0, 0), (800, 0)]:
        renderer.resize(*size)
        assert drawn(renderer, stage).size == 0
    renderer.resize(64, 64)
    assert np.array_equal(drawn(renderer, stage), before)


def test_a_viewport_may_reach_far_outside_the_target(renderer):
    stage = ge.Stage(40_000, 20_000)
    stage.add(ge.Sprite(solid(), x=20_000, y=10_000))
    pixels = drawn(renderer, stage, viewport=(-19_990, -9980, 40_000, 20_000))
    assert covered(pixels) == (8, 11, 18, 21)
    assert np.array_equal(drawn(renderer, stage, viewport=(99, 99, 5, 5)), pixels)


@pytest.mark.parametrize("rotation", [10, 77, 200])
def test_a_turned_sprite_is_not_warped_where_the_view_cuts_it(rotation):
    pictures = []
    for margin in (0, 250):
        stage = ge.Stage(100 + 2 * margin, 100 + 2 * margin)
        place = {"x": 19 + margin, "y": 32 + margin, "rotation": rotation}
        stage.add(ge.Sprite(ge.Texture(noise(8, 8)), scale=30, **place))
        pictures.append(shot(stage)[margin : margin + 100, margin : margin + 100])
    assert_pixels(*pictures, within=3)

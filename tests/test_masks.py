"""Masks by a node's alpha or by a rectangle."""

import gc

import numpy as np
import pytest
from formulas import assert_close, blended, to_floats
from helpers import BLUE, CLEAR, RED, STEP, assert_pixels, covered, drawn, noise, shot, solid

import glengine as ge

PICTURE, STENCIL, OTHER = (noise(24, 24, seed, opaque=False) for seed in range(3))


def sprite(pixels, **options):
    return ge.Sprite(ge.Texture(pixels), anchor=0, **options)


def placed(values, x, y):
    whole = np.zeros((40, 40, values.shape[2]))
    whole[y : y + 24, x : x + 24] = values
    return whole


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("where", ["nowhere", "sibling", "child", "hidden"])
@pytest.mark.parametrize("grouped", [False, True])
def test_a_mask_multiplies_by_its_alpha(where, inverted, grouped):
    stage = ge.Stage(40, 40)
    group = stage.add(ge.Container(x=4, y=2, invert_mask=inverted))
    group.add(sprite(PICTURE))
    mask = sprite(STENCIL)
    if grouped:
        mask = ge.Container().add(mask).parent
    mask.position = (6, 9) if where in ("nowhere", "child") else (10, 11)
    if where != "nowhere":
        (group if where == "child" else stage).add(mask).visible = where != "hidden"
    group.mask = mask
    share = placed(STENCIL[..., 3:] / 255, 10, 11)
    expected = placed(to_floats(PICTURE), 4, 2) * (1 - share if inverted else share)
    assert_close(shot(stage), expected)
    stage.alpha = 0.5  # It fades the node, and not the mask as well.
    assert_close(shot(stage), expected / 2)


def test_masks_nest_and_may_be_masked():
    expected = to_floats(PICTURE) * STENCIL[..., 3:] * OTHER[..., 3:] / 255**2
    group = ge.Container(mask=sprite(OTHER))
    group.add(sprite(PICTURE, mask=sprite(STENCIL)))
    assert_close(shot(group), expected)
    assert_close(shot(sprite(PICTURE, mask=sprite(STENCIL, mask=sprite(OTHER)))), expected)


@pytest.mark.parametrize("mode", ["add", "difference"])
def test_children_still_blend_with_the_backdrop(mode):
    stage = ge.Stage(24, 24)
    stage.add(sprite(OTHER))
    stage.add(ge.Container(mask=sprite(STENCIL))).add(sprite(PICTURE, blend=mode))
    backdrop, share = to_floats(OTHER), STENCIL[..., 3:] / 255
    expected = backdrop * (1 - share) + blended(backdrop, to_floats(PICTURE), mode) * share
    assert_close(shot(stage), expected, within=3)


def test_a_mask_in_the_tree_is_hidden_only_while_it_is_one():
    stage = ge.Stage(8, 4)
    node, mask = stage.add(ge.Sprite(solid(RED, 6, 4), anchor=0)), ge.Sprite(solid(BLUE), anchor=0)
    node.mask = stage.add(mask)
    mask.x = 4
    assert_pixels(shot(stage)[0, [0, 5, 7]], np.array([CLEAR, RED, CLEAR]))
    assert_pixels(shot(node)[0, [0, 5]], np.array([CLEAR, RED]))
    node.mask = None
    assert_pixels(shot(stage)[0, [0, 5, 7]], np.array([RED, BLUE, BLUE]))
    node.mask = mask
    node.remove()
    del node
    gc.collect()
    assert not shot(stage).any()  # Or the picture would depend on when the collector ran.
    kept = ge.Sprite(solid(), mask=mask)
    ge.Stage(8, 4).add(mask)
    assert not shot(stage).any()
    assert kept.mask is mask


def test_one_mask_serves_many_and_plays_while_they_are_on_the_stage():
    stage = ge.Stage(16, 4)
    mask = ge.MovieClip(
        ge.Animation([solid(RED, 1, 4), solid(RED, 3, 4)], 60, mode="hold"), anchor=0
    )
    nodes = [stage.add(ge.Sprite(solid(RED), x=x, anchor=0, mask=mask)) for x in (0, 4, 8)]
    assert shot(stage)[0, :, 3].nonzero()[0].tolist() == [0, 4, 8]
    nodes[0].remove()
    stage.advance(3 * STEP)
    assert shot(stage)[0, :, 3].nonzero()[0].tolist() == [4, 5, 6, 8, 9, 10]
    stage.clear()
    assert mask.stage is None


def test_text_and_a_changing_group_are_masks_too():
    text, stage = ge.Text("Hi", font_size=30), ge.Stage(40, 40)
    expected = shot(ge.Stage(40, 40).add(ge.Text("Hi", font_size=30, color="red")).stage)
    mask = ge.Container()
    stage.add(ge.Sprite(solid(RED, 40, 40), anchor=0, mask=mask))
    assert not shot(stage).any()
    mask.add(text)
    assert_pixels(shot(stage), expected)


@pytest.mark.parametrize("scale", [1, 2])
def test_an_upright_rectangle_needs_no_layer(renderer, scale):
    renderer.resize(64 * scale, 64 * scale)
    stage = ge.Stage(64, 64)
    outer = stage.add(ge.Container(x=10, y=4, mask=(0, 0, 30, 20)))
    outer.add(ge.Sprite(solid(RED, 99, 99), x=20, rotation=90, mask=(5, -40, 40, 50)))
    assert covered(drawn(renderer, stage)) == (
        20 * scale,
        40 * scale - 1,
        9 * scale,
        24 * scale - 1,
    )
    assert (renderer.stats.draw_calls, renderer.stats.layer_pixels) == (1, 0)


@pytest.mark.parametrize("inverted", [False, True])
def test_a_turned_rectangle_is_anti_aliased(inverted):
    stage, canvas = ge.Stage(40, 40), ge.Canvas(40, 40)
    group = stage.add(ge.Container(x=20, y=20, rotation=30, mask=(-12, -8, 20, 14)))
    group.add(ge.Sprite(solid(RED, 99, 99)))
    group.invert_mask = inverted
    turned = (np.indices((400, 400)).T + 0.5) @ [0.1, 0.1j] - (20 + 20j)
    turned *= np.exp(-1j * np.pi / 6)
    inside = (abs(turned.real + 2) < 10) & (abs(turned.imag + 1) < 7)
    share = inside.reshape(*np.ravel([(side, 10) for side in canvas.size])).mean(axis=(1, 3))
    assert abs(shot(stage)[..., 3] / 255 - (1 - share if inverted else share)).max() < 0.12


def test_bad_masks_are_refused():
    stage = ge.Stage(8, 8)
    group = stage.add(ge.Container())
    one, two = group.add(ge.Sprite(solid())), ge.Sprite(solid())
    two.mask = one
    for mask in (one, group, stage, two):
        with pytest.raises(ValueError, match="cannot be the mask"):
            one.mask = mask
    with pytest.raises(TypeError, match="Sprite"):
        one.mask = solid()
    with pytest.raises(ValueError, match="-1"):
        one.mask = 0, 0, -1, 4
    one.mask = ge.Stage(8, 8).add(ge.Sprite(solid()))
    with pytest.raises(ValueError, match="another stage"):
        shot(stage)
    one.mask = None
    assert shot(stage).shape == (8, 8, 4)

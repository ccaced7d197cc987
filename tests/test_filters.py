"""Filters, against formulas, and what they cost."""

import copy

import numpy as np
import pytest
from formulas import assert_close, blended, gaussian, to_floats
from helpers import BLUE, RED, WHITE, assert_pixels, covered, drawn, filled, noise, shot, solid

import glengine as ge

IDENTITY = "vec4 effect(vec2 position) { return source(position); }"


def scene(filters, pixels=None, size=96, **options):
    """A stage with a picture in the middle, and that picture as floats on the stage."""
    pixels = noise(24, 16, opaque=False) if pixels is None else pixels
    stage, (height, width) = ge.Stage(size, size), pixels.shape[:2]
    x, y = (size - width) // 2, (size - height) // 2
    stage.add(ge.Sprite(ge.Texture(pixels), x=x, y=y, anchor=0, filters=filters, **options))
    plain = np.zeros((size, size, 4))
    plain[y : y + height, x : x + width] = to_floats(pixels)
    return stage, plain


@pytest.mark.parametrize("depth", [1, 2, 40])
@pytest.mark.parametrize("scale", [1, 2])
def test_an_identity_filter_changes_no_pixel(depth, scale):
    pictures = []
    for filters in ([], [ge.ShaderFilter(IDENTITY, padding=3)]):
        parent = stage = ge.Stage(96, 64, "#345")
        for level in range(depth):
            parent = parent.add(ge.Container(x=1, y=level % 2, filters=filters))
        parent.add(ge.Sprite(ge.Texture(noise(30, 20)), x=-9, y=-3, anchor=0))
        parent.add(ge.Sprite(ge.Texture(noise(14, 14, opaque=False)), x=25, y=20, anchor=0))
        pictures.append(shot(stage, scale))
    assert_pixels(*pictures, within=0)


@pytest.mark.parametrize("radius", [0.8, 2, 4, 5, 11, 20])
def test_blur_is_a_gaussian(radius):
    stage, plain = scene([ge.Blur(radius)], filled(RED, 40, 30), 160)
    assert_close(shot(stage), gaussian(plain, radius), within=3)


def test_blur_takes_in_what_is_just_out_of_view_and_a_stage_keeps_its_edges():
    stage = ge.Stage(16, 16)
    stage.add(ge.Sprite(solid(RED, 20, 200), x=-10, filters=ge.Blur(4)))
    assert int(shot(stage)[8, 0, 3]) == pytest.approx(115, abs=3)
    stage = ge.Stage(16, 16, "blue", filters=[ge.Blur(6), ge.ColorMatrix(brightness=0.5)])
    assert_pixels(shot(stage), (0, 0, 128, 255))


def test_a_blur_along_one_axis():
    stage, plain = scene([ge.Blur((9, 0))], filled(RED, 20, 20))
    assert covered(shot(stage))[2:] == (38, 57)
    assert_close(shot(stage)[48], gaussian(plain[48:49].repeat(99, 0), 9)[48], within=3)


def test_drop_shadow_and_glow_lie_behind():
    stage, plain = scene([ge.DropShadow((5, -3), 2, "blue")])
    shadow = np.roll(gaussian(plain, 2), (-3, 5), (0, 1))[..., 3:] * [0, 0, 1, 1]
    assert_close(shot(stage), blended(shadow, plain))
    stage, plain = scene([ge.Glow("lime", 3, strength=2)])
    halo = np.minimum(gaussian(plain, 3)[..., 3:] * 2, 1) * [0, 1, 0, 1]
    assert_close(shot(stage), blended(halo, plain), within=3)
    stage, plain = scene([ge.Glow("lime", 3, strength=1, inner=True)])
    halo = (1 - gaussian(plain, 3)[..., 3:]) * [0, 1, 0, 1]
    assert_close(shot(stage), blended(plain, halo, "source-atop"))


@pytest.mark.parametrize(("width", "within"), [(1, 0.3), (2.5, 0.3), (9, 0.3), (30, 0.3)])
def test_an_outline_has_an_even_width(width, within):
    stage, _ = scene([ge.Outline(width, "blue")], filled(RED, 20, 20))
    past = (abs(np.indices((96, 96)) + 0.5 - 48) - 10).clip(min=0)
    expected, pixels = (width + 0.5 - np.hypot(*past)).clip(0, 1), shot(stage)
    assert abs(pixels[..., 3] / 255 - expected).max() < within
    assert abs(pixels[48, :, 3] / 255 - expected[48]).max() < 0.03
    assert_pixels(pixels[48, [37, 38]], np.array([BLUE, RED]), within=3)


def test_bloom_spreads_only_what_is_bright():
    dim, plain = scene([ge.Bloom(0.5, 4)], filled((120, 0, 0, 255), 20, 20))
    assert_close(shot(dim), plain)
    bright, plain = scene([ge.Bloom(0.5, 4, 0.8)], filled((255, 128, 0, 255), 20, 20))
    assert_close(shot(bright), np.minimum(plain + 0.8 * gaussian(plain, 4), 1))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"saturation": 0}, (118, 118, 118)),
        ({"hue": 180}, (35, 135, 185)),
        ({"brightness": 0.5}, (100, 50, 25)),
        ({"contrast": 0.5}, (164, 114, 89)),
        ({"flash": 1}, (255, 255, 255)),
        ({"flash": 0.5, "flash_color": "red"}, (228, 50, 25)),
        ({"matrix": [0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0]}, (100, 200, 255)),
    ],
)
def test_colour_matrix(settings, expected):
    node = ge.Sprite(solid((200, 100, 50, 128)), filters=[ge.ColorMatrix(**settings)])
    assert_pixels(shot(node), (*expected, 128))
    group = ge.Container(filters=node.filters, alpha=0.5)
    group.add(ge.Sprite(node.texture))
    node.alpha = 0.5
    for faded in (node, group):
        assert_pixels(shot(faded), (*expected, 64))


def test_displacement_and_pixelate_move_pixels():
    stage, plain = scene([ge.Displacement(solid((255, 1, 0, 255)), strength=5)])
    assert_close(shot(stage), np.roll(plain, (5, -5), (0, 1)), within=1)
    pixels = noise(16, 16)
    stage, _ = scene([ge.Pixelate(4)], pixels, 16)
    means = pixels.reshape(4, 4, 4, 4, 4).mean(axis=(1, 3))
    assert_pixels(shot(stage), means.repeat(4, 0).repeat(4, 1))
    stage, plain = scene([ge.Pixelate(2)], filled(RED, 8, 8))
    assert_close(shot(stage), plain, within=0)


def test_filters_chain_in_order_and_alpha_comes_last():
    red_outline, grey = ge.Outline(3, "red"), ge.ColorMatrix(saturation=0)
    stage, _ = scene([red_outline], filled(WHITE, 8, 8), alpha=0.5)
    (node,) = stage.children
    assert_pixels(shot(stage)[48, [42, 48]], np.array([(255, 0, 0, 128), (255, 255, 255, 128)]))
    node.filters += [grey]
    assert_pixels(shot(stage)[48, 42], (54, 54, 54, 128))
    node.filters = grey, red_outline
    red_outline.color = "blue"
    assert_pixels(shot(stage)[48, 42], (0, 0, 255, 128))
    red_outline.enabled = False
    assert not shot(stage)[48, 42].any()


FILTERS = {
    "blur": lambda: ge.Blur(3),
    "glow": lambda: ge.Glow("red", 4),
    "shadow": lambda: ge.DropShadow((6, 3)),
    "outline": lambda: ge.Outline(5),
    "bloom": lambda: ge.Bloom(0.3, 6),
    "displacement": lambda: ge.Displacement(ge.Texture(noise(3, 3)), 3, scale=20),
    "pixelate": lambda: ge.Pixelate(4),
}


@pytest.mark.parametrize("name", FILTERS)
def test_a_filter_looks_the_same_at_any_density_or_zoom_and_cached(name):
    stage, _ = scene([FILTERS[name]()], filled(WHITE, 24, 16))
    coarse, fine = shot(stage), shot(stage, 3)
    error = abs(to_floats(fine).reshape(96, 3, 96, 3, 4).mean(axis=(1, 3)) - to_floats(coarse))
    assert error.mean() < 0.002
    assert error.max() < 0.3
    stage.size, stage.scale = (288, 288), 3
    assert_pixels(shot(stage), fine, within=2)
    (node,) = stage.children
    assert shot(node)[..., 3].sum() == pytest.approx(coarse[..., 3].sum(), rel=0.01)
    stage.add(ge.Container(cache=True)).add(node)
    assert_pixels(shot(stage), fine, within=6)


def test_a_shadow_does_not_turn_with_its_node():
    stage, _ = scene([ge.DropShadow((9, 0), 0, "blue")], filled(RED, 8, 8))
    (node,) = stage.children
    node.anchor, node.position, node.rotation = 0.5, (48, 48), 90
    assert covered(shot(stage)) == (44, 60, 44, 51)


def test_a_cached_filter_is_baked_once_and_can_fade_and_blend(renderer):
    pictures = []
    for cache in (False, True):
        stage, glow = ge.Stage(64, 64, "#246"), ge.Glow("red", 3)
        group = stage.add(ge.Container(x=32, y=32, filters=[glow], blend="add", cache=cache))
        group.add(ge.Sprite(solid(WHITE, 12, 12)))
        frames = [drawn(renderer, stage)]
        group.alpha, group.x = 0.5, 30
        frames.append(drawn(renderer, stage))
        costs = renderer.stats.draw_calls, renderer.stats.bakes
        glow.color = "lime"
        pictures.append(np.hstack([*frames, drawn(renderer, stage)]))
    assert_pixels(*pictures, within=2)
    assert costs == (1, 0)


def test_layers_fit_their_nodes_and_are_pooled(renderer):
    renderer.resize(1000, 1000)
    stage, texture, glow = ge.Stage(1000, 1000), solid(RED, 20, 20), ge.Glow(radius=2)
    for x, y in np.random.default_rng(0).uniform(-500, 1500, (100, 2)).tolist():
        stage.add(ge.Sprite(texture, x=x, y=y, filters=[glow]))
    renderer.draw(stage)
    assert renderer.stats.layer_pixels < 40 * 4 * 40 * 40
    assert sum(map(len, renderer._sprites.supply.bench._pool.values())) <= 12
    glow.strength = 0
    renderer.draw(stage)
    assert (renderer.stats.draw_calls, renderer.stats.layer_pixels) == (1, 0)


def test_a_wide_blur_costs_no_more_than_a_narrow_one(renderer):
    renderer.resize(512, 512)
    costs = []
    for radius in (2, 200):
        renderer.draw(ge.Stage(512, 512, "red", filters=[ge.Blur(radius)]))
        costs.append(renderer.stats.layer_pixels)
    assert costs[1] <= costs[0]


def test_a_shader_gets_its_uniforms_the_time_and_the_bounds():
    shader = ge.ShaderFilter(
        """#version 330
        uniform float time, amounts[2];  // uniform float commented;
        uniform vec4 bounds, color;
        uniform Image picture;
        uniform int unset = 3;
        vec4 effect(vec2 position) {
            vec2 share = (position - bounds.xy) / bounds.zw;
            if (position.y > 0.0) return image_at(picture, position) * color;
            return vec4(share.x, time, amounts[1] * float(unset), 1.0);
        }""",
        amounts=[0, 0.1],
        color="yellow",
        picture=solid((255, 100, 255, 255)),
    )
    stage = ge.Stage(10, 4)
    stage.add(ge.Sprite(solid(RED, 10, 4), x=5, y=2, filters=[shader]))
    stage.advance(0.5)
    assert_pixels(shot(stage)[[0, 3], 2], np.array([(64, 128, 77, 255), (255, 100, 0, 255)]))
    shader.time = 1
    assert (shot(stage)[0, 2, 1], shader.color) == (255, "yellow")
    with pytest.raises(AttributeError, match=r"'colour'.*'color'"):
        shader.colour = "red"
    with pytest.raises(ValueError, match="amounts takes 2"):
        shader.amounts = 1


def test_a_compile_error_shows_the_line_and_leaves_the_renderer_usable(renderer):
    stage = ge.Stage(64, 64, "red")
    stage.filters = ge.ShaderFilter("\nvec4 effect(vec2 at) {\n    return sauce(at);\n}")
    with pytest.raises(ge.GraphicsError, match=r"line 3: .*sauce.*\n    return sauce\(at\);"):
        renderer.draw(stage)
    stage.filters = None
    assert_pixels(drawn(renderer, stage), RED)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ge.Blur(-1), "radius.*-1"),
        (lambda: ge.Glow("reddish"), "reddish"),
        (lambda: ge.ColorMatrix([1, 2]), "4 rows of 5"),
        (lambda: ge.Displacement("map.png"), "Texture"),
        (lambda: ge.ShaderFilter("void main() {}"), "effect"),
        (lambda: ge.ShaderFilter("uniform sampler2D map;" + IDENTITY), "Image"),
        (lambda: ge.Container(filters=[ge.Blur]), "list of filters"),
        (lambda: ge.Container(filters="blur"), "list of filters"),
        (lambda: setattr(ge.Blur(), "raduis", 2), "'radius'"),
    ],
)
def test_bad_settings_are_named(make, words):
    with pytest.raises((ValueError, TypeError, AttributeError), match=words):
        make()


def test_nesting_past_the_limit_is_refused():
    parent = stage = ge.Stage(4, 4)
    for _ in range(128):
        parent = parent.add(ge.Container(flatten=True, alpha=0.999, mask=(0, 0, 4, 4)))
    leaf = parent.add(ge.Sprite(solid()))
    assert shot(stage).any()
    leaf.filters = ge.Blur()
    with pytest.raises(ValueError, match="128 deep"):
        shot(stage)


@pytest.mark.parametrize("scale", [1, 4])
def test_a_wide_outline_keeps_thin_faint_ink(scale):
    stage, _ = scene([ge.Outline(40)], filled((255, 0, 0, 64), 1, 1))
    left, right, _, _ = covered(shot(stage, scale))
    assert (right - left) / scale == pytest.approx(80, abs=2)


@pytest.mark.parametrize("scale", [0.5, 1, 3])
@pytest.mark.parametrize("cache", [False, True])
def test_a_shader_paints_just_the_node_and_its_padding(scale, cache):
    stage = ge.Stage(40, 40)
    white = ge.ShaderFilter("vec4 effect(vec2 at) { return vec4(1.0); }", padding=2)
    group = stage.add(ge.Container(x=20, y=20, filters=[white], cache=cache))
    group.add(ge.Sprite(solid(RED, 12, 12), filters=[ge.ColorMatrix(hue=1)] * 2))
    assert covered(shot(stage, scale)) == (12 * scale, 28 * scale - 1) * 2


def test_discard_arrays_colours_copies_and_names_in_a_shader():
    shader = ge.ShaderFilter(
        """#define COUNT 2 * 2
        uniform vec4 colors[COUNT], tint;
        uniform float[3] levels;
        uniform int time;
        const float TIE = 1.0;
        vec4 effect(vec2 at) {
            if (at.x > 0.0) discard;
            return colors[1] * tint * levels[0] * TIE + float(time);
        }""",
        colors=np.ones((4, 4)),
        levels=[1, 0, 0],
        tint=ge.Color(0, 0, 255),
    )
    copy.copy(shader).tint = "red"
    stage = ge.Stage(16, 4)
    stage.add(ge.Sprite(solid(RED), x=2, y=2, filters=[ge.Blur(0.5)]))
    stage.add(ge.Sprite(solid(RED), x=12, y=2, filters=[shader]))
    assert_pixels(shot(stage)[2, [11, 12]], np.array([BLUE, (0, 0, 0, 0)]))


def test_zooming_far_in_keeps_layers_near_the_size_of_the_view(renderer):
    stage = ge.Stage(64, 64)
    stage.add(ge.Container(scale=100)).add(ge.Sprite(solid(WHITE), filters=[ge.Bloom()]))
    assert_pixels(drawn(renderer, stage), WHITE)
    assert renderer.stats.layer_pixels < 4 * 900 * 900


def test_a_filter_is_exact_far_from_its_node_s_origin_and_an_idle_one_is_free(renderer):
    stage, pixels = ge.Stage(64, 64, filters=[ge.Blur(0)]), noise(64, 64)
    world = stage.add(ge.Container(x=-1e8, filters=[ge.ColorMatrix(np.eye(4, 5))]))
    world.add(ge.Sprite(ge.Texture(pixels), x=1e8, anchor=0))
    assert_pixels(drawn(renderer, stage), pixels, within=0)
    world.filters = None
    renderer.draw(stage)
    assert renderer.stats.layer_pixels == 0

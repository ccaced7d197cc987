"""Blend modes and group opacity, against the formulas."""

import numpy as np
import pytest
from formulas import MIXES, MODES, assert_close, blended, to_floats
from helpers import BLUE, RED, STEP, assert_pixels, drawn, linux_only, noise, shot, solid
from test_attach import host  # noqa: F401

import glengine as ge


def patchy(seed, across):
    """Random pixels with an opaque, a translucent and an empty part, as the GPU will hold them."""
    pixels = noise(30, 30, seed, opaque=False)
    bands = pixels.swapaxes(0, 1) if across else pixels
    bands[:10, :, 3], bands[20:, :, 3] = 255, 0
    return pixels, (to_floats(pixels) * 255).round() / 255


def sprite(pixels, **options):
    return ge.Sprite(ge.Texture(pixels), anchor=0, **options)


def wrapped(node, **options):
    group = ge.Container(**options)
    group.add(node)
    return group


def large_batch(texture, count=1, **options):
    """Too large to be drawn with the sprites, though only `count` items show."""
    batch = ge.SpriteBatch(texture, 2001, **options)
    batch.shown[count:] = False
    return batch


ROUTES = {
    "own": lambda pixels, mode: sprite(pixels, blend=mode),
    "inherited": lambda pixels, mode: wrapped(wrapped(sprite(pixels)), blend=mode),
    "flattened": lambda pixels, mode: wrapped(sprite(pixels), blend=mode, flatten=True),
    "batch": lambda pixels, mode: ge.SpriteBatch(ge.Texture(pixels), 1, anchor=0, blend=mode),
    "large batch": lambda pixels, mode: large_batch(ge.Texture(pixels), anchor=0, blend=mode),
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("mode", MODES)
def test_every_mode_follows_its_formula(mode, route):
    (below, backdrop), (above, source) = patchy(1, False), patchy(2, True)
    stage = ge.Stage(30, 30)
    stage.add(sprite(below))
    stage.add(ROUTES[route](above, mode))
    assert_close(shot(stage), blended(backdrop, source, mode))


@linux_only
@pytest.mark.parametrize("samples", [0, 4])
def test_every_mode_follows_its_formula_in_a_host(host, samples):  # noqa: F811
    (below, backdrop), (above, source) = patchy(1, False), patchy(2, True)
    ctx, under, stage = host.ctx, ge.Stage(30, 30), ge.Stage(30, 30)
    under.add(sprite(below))
    node, plain = stage.add(sprite(above)), ctx.simple_framebuffer((40, 40))
    target = ctx.framebuffer(ctx.renderbuffer((40, 40), samples=samples))
    with ge.Renderer.attach() as renderer:
        for node.blend in MODES:
            target.use()
            ctx.viewport = 7, 3, 30, 30
            renderer.draw(under, clear=True)
            before = host.state()
            renderer.draw(stage)
            assert host.state() == before
            ctx.copy_framebuffer(plain, target)
            held = np.frombuffer(plain.read((7, 3, 30, 30), 4), np.uint8).reshape(30, 30, 4)[::-1]
            assert abs(held - blended(backdrop, source, node.blend) * 255).max() < 2.5, node.blend


@pytest.mark.parametrize("mode", MIXES)
def test_a_colour_mode_on_nothing_changes_nothing(mode):
    assert_pixels(shot(ge.Sprite(solid((255, 128, 0, 255)), blend=mode)), (255, 128, 0, 255))


def test_multiply_on_a_translucent_backdrop():
    stage = ge.Stage(4, 4, background=(0, 0, 255, 127))
    stage.add(ge.Sprite(solid(RED), anchor=0, blend="multiply"))
    assert_pixels(shot(stage), (128, 0, 0, 255))


def scattered(modes, count=150, batch=False):
    """A stage of overlapping sprites, and what it should look like."""
    chance, pixels = np.random.default_rng(0), noise(9, 9, opaque=False)
    pixels[..., 3] |= 128
    stage, places = ge.Stage(64, 64, "#68a"), chance.integers(0, 55, (count, 2))
    expected = to_floats(np.full((64, 64, 4), (0x66, 0x88, 0xAA, 255)))
    texture, source = ge.Texture(pixels), (to_floats(pixels) * 255).round() / 255
    if batch:
        stage.add(large_batch(texture, count, anchor=0, blend=modes[0])).positions[:count] = places
    for index, (x, y) in enumerate(places.tolist()):
        mode, part = modes[index % len(modes)], np.s_[y : y + 9, x : x + 9]
        expected[part] = (blended(expected[part], source, mode) * 255).round() / 255
        if not batch:
            stage.add(ge.Sprite(texture, x=x, y=y, anchor=0, blend=mode))
    return stage, expected


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("mode", ["difference", "multiply", "darken", "xor"])
def test_overlapping_sprites_in_one_mode_blend_in_order(mode, batch):
    stage, expected = scattered([mode], batch=batch)
    assert_close(shot(stage), expected, within=4)


@pytest.mark.parametrize(
    "modes", [["normal", "add"], ["erase", "screen", "normal", "add"], ["multiply"]]
)
def test_these_stay_one_draw_call(renderer, modes):
    stage, expected = scattered(modes)
    assert_close(drawn(renderer, stage), expected, within=4)
    assert (renderer.stats.draw_calls, renderer.stats.layer_pixels) == (1, 0)


def test_only_the_backdrop_that_is_needed_is_copied(renderer):
    renderer.resize(1000, 1000)
    stage, texture = ge.Stage(1000, 1000, "grey"), solid(RED, 20, 20)
    for x, y in np.random.default_rng(0).uniform(0, 1000, (200, 2)).tolist():
        stage.add(ge.Sprite(texture, x=x, y=y, blend="overlay"))
    renderer.draw(stage)
    assert renderer.stats.layer_pixels < 200 * 30 * 30
    assert renderer.stats.draw_calls < 15


@pytest.mark.usefixtures("each_batch_route")
@pytest.mark.parametrize("batch", [False, True])
def test_a_fast_mover_finds_its_backdrop_between_steps(batch):
    pictures = []
    for mode in ("normal", "lighten"):
        stage, texture = ge.Stage(200, 8, "black"), solid(RED, 8, 8)
        node = stage.add(
            ge.SpriteBatch(texture, 1, blend=mode) if batch else ge.Sprite(texture, blend=mode)
        )

        def move(dt, node=node):
            if batch:
                node.positions += (30, 0)
            else:
                node.x += 30

        stage.on_update(move)
        stage.advance(5.5 * STEP)
        pictures.append(shot(stage))
    assert_pixels(*pictures)


def test_a_child_overrides_its_parent_and_follows_a_move():
    stage = ge.Stage(4, 4, "blue")
    adding, plain = stage.add(ge.Container(blend="add")), stage.add(ge.Container())
    child, seen = adding.add(ge.Sprite(solid(RED), anchor=0)), []
    for change in (
        lambda: None,
        lambda: plain.add(child),
        lambda: setattr(stage, "blend", "multiply"),
        lambda: setattr(child, "blend", "normal"),
    ):
        change()
        seen.append(shot(stage)[0, 0].tolist())
    assert seen == [[255, 0, 255, 255], [*RED], [0, 0, 0, 255], [*RED]]
    with pytest.raises(ValueError, match=r"'addd'.*'add'"):
        child.blend = "addd"


@pytest.mark.parametrize(("flatten", "cleared"), [(False, [2, 3, 8, 9]), (True, range(2, 10))])
def test_copy_reaches_each_quad_or_a_flattened_group_s_box(flatten, cleared):
    stage = ge.Stage(12, 2, "blue")
    group = stage.add(ge.Container(blend="copy", flatten=flatten))
    for x in (2, 8):
        group.add(ge.Sprite(solid((0, 0, 0, 0), 2, 2), x=x, anchor=0))
    assert np.flatnonzero(shot(stage)[0, :, 3] == 0).tolist() == list(cleared)


@pytest.mark.parametrize(
    ("flatten", "expected"), [(False, (128, 64, 191, 255)), (True, (128, 128, 255, 255))]
)
@pytest.mark.parametrize("faded", ["group", "parent"])
def test_group_opacity_per_child_and_flattened(flatten, expected, faded):
    stage = ge.Stage(4, 4, "white")
    group = stage.add(ge.Container()).add(ge.Container(flatten=flatten))
    (group if faded == "group" else group.parent).alpha = 0.5
    for color in (RED, BLUE):
        group.add(ge.Sprite(solid(color), anchor=0))
    assert_pixels(shot(stage), expected)


def test_erase_stops_at_a_flattened_parent():
    stage = ge.Stage(4, 4, "blue")
    group = stage.add(ge.Container(flatten=True))
    group.add(ge.Sprite(solid(RED), anchor=0))
    group.add(ge.Sprite(solid(RED, 2, 4), anchor=0, blend="erase"))
    assert_pixels(shot(stage)[0], np.array([BLUE, BLUE, RED, RED]))

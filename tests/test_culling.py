"""What lies still and far from the view is left out, and no picture changes for it."""

import numpy as np
import pytest
from helpers import RED, STEP, assert_pixels, drawn, noise, shot, solid
from hypothesis import given, settings
from hypothesis import strategies as st

import glengine as ge
from glengine.display.culling import CALM_DRAWS

SIDE = 32


def meadow(count=6000, views=10, **options):
    stage, texture = ge.Stage(SIDE, SIDE), ge.Texture(noise(4, 4))
    world = stage.add(ge.Container(**options))
    places = np.random.default_rng(0).uniform(-views / 2, views / 2, (count, 2)) * SIDE
    return stage, world, [world.add(ge.Sprite(texture, x=x, y=y)) for x, y in places.tolist()]


def settle(renderer, stage):
    for _ in range(CALM_DRAWS + 1):
        renderer.draw(stage)


def assert_as_unculled(renderer, stage):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("glengine.render.sprite_pass.WORTH_CULLING", 10**9)
        expected = shot(stage, 64 / stage.width)
    assert_pixels(drawn(renderer, stage), expected)


def test_a_scrolling_world_draws_a_small_part_and_seldom_picks_it_again(renderer):
    stage, world, _ = meadow()
    world.on_update(lambda dt: setattr(world, "x", world.x - 1))
    settle(renderer, stage)
    picks = 0
    for _ in range(60):
        stage.advance(STEP)
        assert_as_unculled(renderer, stage)
        assert renderer.stats.quads < 500
        picks += renderer.stats.data_uploads - 1
    assert picks == 4  # One for every 14 units, which is nearly half a view.


def test_what_has_come_to_rest_is_left_out_again(renderer):
    stage, world, _ = meadow()
    settle(renderer, stage)
    world.scale = 0.9
    renderer.draw(stage)
    assert renderer.stats.quads == 6000
    for _ in range(240):
        renderer.draw(stage)
    assert renderer.stats.quads < 600


FAR_THINGS = {
    "large": lambda: ge.Sprite(solid(RED, 400, 8), x=-190, y=9),
    "scaled": lambda: ge.Sprite(solid(RED), x=-150, scale_x=-90),
    "anchored": lambda: ge.Sprite(solid(RED), x=-150, y=9, anchor=(-40, 0)),
    "pivoted": lambda: ge.Sprite(solid(RED, pivot=(0, 40)), x=9, y=170),
    "skewed": lambda: ge.Sprite(solid(RED, 99, 99), x=-170, y=0, anchor=0, skew_x=-80),
    "tiled": lambda: ge.TilingSprite(solid(RED), 400, 8, x=-190, y=9),
    "shadowed": lambda: ge.Sprite(solid(RED), x=-90, y=9, filters=[ge.DropShadow(offset=(99, 0))]),
    "text": lambda: ge.Text("W", x=-150, y=-150, font_size=250),
}


@pytest.mark.parametrize("kind", FAR_THINGS)
def test_what_reaches_the_view_from_far_away_is_kept(renderer, kind):
    stage, world, _ = meadow()
    without = shot(stage, 2)
    world.add(FAR_THINGS[kind]())
    settle(renderer, stage)
    assert_as_unculled(renderer, stage)
    assert renderer.stats.quads < 600
    assert (renderer.read() != without).any()


def test_a_far_cached_node_that_grows_into_the_view_is_drawn(renderer):
    stage, world, _ = meadow()
    cached = world.add(ge.Container(x=-150, cache=True))
    inside = cached.add(ge.Sprite(solid(RED)))
    for _ in range(3000):  # So that its quad is in another line than the sprite in it.
        world.add(ge.Sprite(inside.texture, x=900))
    inside = cached.add(ge.Sprite(inside.texture))
    settle(renderer, stage)
    inside.position = 160, 10
    assert_as_unculled(renderer, stage)


@settings(max_examples=12)
@given(st.randoms(use_true_random=True), st.sampled_from([None, "y"]))
def test_no_change_shows_a_gap(chance, sort):
    stage, world, sprites = meadow(sort=sort)
    side, wide = world.add(ge.Container(x=100)), solid(RED, 300, 3)
    for sprite in sprites[-1500:]:
        side.add(sprite)

    def bring(node):
        node.position = node.parent.to_local(chance.uniform(0, SIDE), chance.uniform(0, SIDE))

    changes = [
        lambda: bring(chance.choice(sprites)),
        lambda: bring(world.add(ge.Sprite(wide))),
        lambda: bring(side),
        lambda: side.add(chance.choice(sprites)),
        lambda: world.add(ge.SpriteBatch(wide, 2001, y=chance.uniform(-99, 99))),
        lambda: chance.choice(sprites).tween(0.1, scale=60),
        lambda: setattr(chance.choice(sprites), "texture", wide),
        lambda: setattr(chance.choice(sprites), "blend", "overlay"),
        lambda: setattr(world, "position", (chance.uniform(-99, 99), chance.uniform(-99, 99))),
        lambda: setattr(world, "mask", (-99, -99, 120, 200)),
        lambda: [setattr(each, "filters", ge.Glow("red", 9)) for each in sprites[:400:20]],
        lambda: setattr(side, "rotation", chance.uniform(0, 360)),
        lambda: setattr(side, "visible", not side.visible),
        lambda: setattr(stage, "size", (chance.choice([SIDE, 4 * SIDE]),) * 2),
        lambda: world.tween(0.2, x=chance.uniform(-99, 99)),
    ]
    with ge.Renderer.offscreen(64, 64) as renderer:
        settle(renderer, stage)
        assert renderer.stats.quads < 600
        for _ in range(8):
            chance.choice(changes)()
            stage.advance(chance.uniform(0, 3) * STEP)
            assert_as_unculled(renderer, stage)

"""What the particle shader draws, against sprites, formulas and the host's own positions."""

import numpy as np
import pytest
from helpers import (
    BLUE,
    GREEN,
    RED,
    STEP,
    assert_pixels,
    blip,
    centroid,
    covered,
    drawn,
    noise,
    numbered_frames,
    shot,
    solid,
)
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.core.compositing import BLEND_NAMES
from glengine.images.texture import Frame, cut_frame

STILL = {"burst": 1, "speed": 0, "alpha_over_life": [1], "seed": 1}
IDENTITY = ge.ShaderFilter("vec4 effect(vec2 at) { return source(at); }")
BIG = 2000  # Too many to share a draw call.


def staged(frames, size=64, **options):
    stage = ge.Stage(size, size)
    return stage, stage.add(ge.Emitter(frames, **{"position": (size / 2,) * 2} | STILL | options))


def with_sprite(texture, **options):
    stage = ge.Stage(64, 64)
    stage.add(ge.Sprite(texture, **{"position": (32, 32)} | options))
    return shot(stage)


def scattered(count, **options):
    """Particles that do not overlap."""
    stage = ge.Stage(4 * count, 4)
    emitter = stage.add(ge.Emitter(options.pop("frames", solid()), rate=0, speed=0, y=2, **options))
    for index in range(count):
        emitter.x = 4 * index + 2
        emitter.burst(1)
    return stage


def test_the_defaults_show_something():
    stage = ge.Stage(200, 200)
    stage.add(ge.Emitter(solid(), x=100, y=100))
    assert not shot(stage).any()
    stage.advance(1)
    assert np.count_nonzero(shot(stage)[..., 3]) > 200


amounts = st.sampled_from([0, 0, -37, 11, 60])


@given(amounts, amounts, amounts, amounts, st.sampled_from([0, 0.01, 0.3, 9]), st.integers(0, 50))
def test_the_shader_and_the_host_agree(radial, tangential, gravity, orbit, drag, steps):
    options = {"radial_acceleration": radial, "tangential_acceleration": tangential}
    options |= {"gravity": (gravity / 3, gravity), "orbit": orbit, "drag": drag, "radius": 15}
    options |= {"speed": (20, 40), "box": (5, 5), "rotation": gravity, "scale": (-1.25, 1)}
    stage, emitter = staged(blip(), 256, **options | {"seed": steps})
    stage.advance(steps * STEP)
    assert centroid(shot(stage, 2)) == pytest.approx(2 * emitter.positions[0], abs=0.15)


def test_motion_is_smooth_between_steps(renderer):
    stage, _ = staged(blip(), position=(4, 9), speed=120, direction=0, life=60 / 144)
    for frame in range(1, 60):
        stage.advance(1 / 144)
        assert centroid(drawn(renderer, stage))[0] == pytest.approx(4 + frame / 1.2, abs=0.02)
    for _ in range(9):
        stage.advance(1 / 144)
        assert not drawn(renderer, stage).any()


def test_none_is_drawn_before_its_birth_but_a_burst_shows_at_once(renderer):
    stage, emitter = staged(solid(), burst=0, rate=60)
    stage.advance(STEP / 2)
    assert not drawn(renderer, stage).any()
    emitter.burst(1)
    assert covered(drawn(renderer, stage)) == (30, 33, 30, 33)


def test_without_interpolation_the_picture_is_the_state():
    stage, _ = staged(blip(), speed=600, direction=0, interpolate=False)
    stage.advance(STEP / 4)
    assert centroid(shot(stage)) == pytest.approx((42, 32), abs=0.02)


@pytest.mark.parametrize("anchor", [None, (0.1, 0.8)])
@pytest.mark.parametrize("kind", ["plain", "sharp", "trimmed", "canvas"])
def test_a_particle_is_drawn_as_a_sprite_is(kind, anchor):
    texture = ge.Texture(noise(8, 6, opaque=False), smooth=kind != "sharp", pivot=(0.25, 0.5))
    if kind == "trimmed":
        texture = cut_frame(texture._sheet, Frame((1, 1), (4, 5), (3, 1), (8, 9), turned=True))
    if kind == "canvas":
        texture = ge.Canvas(8, 8)
        texture.fill_style = "tomato"
        texture.fill_rect(1, 2, 5, 4)
    shared = {"anchor": anchor, "tint": "orange", "alpha": 0.75}
    stage, _ = staged(texture, size=64, angle=50, spin=80, size_over_life=[2, 4], **shared)
    stage.advance(0.5)
    assert_pixels(shot(stage), with_sprite(texture, rotation=90, scale=3, **shared), 2)


def test_a_particle_may_face_its_motion():
    texture = ge.Texture(noise(12, 4))
    options = {"speed": 20, "direction": 0, "gravity": (0, 40), "face_motion": True}
    stage, _ = staged(texture, **options)
    stage.advance(0.5)
    assert_pixels(shot(stage), with_sprite(texture, position=(42, 37), rotation=45), 2)


@pytest.mark.parametrize(
    ("seconds", "color", "side"),
    [(0, (255, 0, 0, 0), 8), (0.25, (128, 128, 0, 128), 8), (0.75, (0, 128, 128, 204), 16)],
)
def test_keys_are_mixed_over_life(seconds, color, side):
    stage, emitter = staged(solid())
    emitter.clear()
    emitter.size = 8
    emitter.burst(1)
    emitter.color_over_life = ["red", "lime", "blue"]
    emitter.alpha_over_life = [0, 1, 0.6]
    emitter.size_over_life = {0.5: 1, 0.6: 2}
    stage.advance(seconds)
    expected = np.zeros((64, 64, 4))
    expected[32 - side // 2 : 32 + side // 2, 32 - side // 2 : 32 + side // 2] = color
    assert_pixels(shot(stage), expected)


def test_each_particle_draws_its_own_keys():
    ends = (0, 100, -255), (255, 200, 255)
    red, green, blue, _ = shot(scattered(500, color_over_life=[ends], seed=1))[2, 2::4].T
    assert np.quantile(red, [0, 0.5, 1]) == pytest.approx([0, 128, 255], abs=20)
    assert np.quantile(green, [0, 0.5, 1]) == pytest.approx([100, 150, 200], abs=8)
    assert (blue == 0).mean() == pytest.approx(0.5, abs=0.08)
    assert abs(np.corrcoef(red, green)[0, 1]) < 0.15


def test_each_takes_one_colour_of_a_list():
    pixels = shot(scattered(40, color=[RED, "lime", (0, 0, 255, 51)], seed=1))[2, 2::4]
    assert set(map(tuple, pixels.tolist())) == {RED, GREEN, (0, 0, 255, 51)}


@pytest.mark.parametrize(
    ("timing", "animate", "expected"),
    [
        (None, None, [0, 0, 1, 1, 2, 2]),
        ({"fps": 10}, None, [0, 1, 2, 0, 1, 2]),
        ({"fps": 10, "mode": "hold"}, None, [0, 1, 2, 2, 2, 2]),
        ({"fps": 10, "mode": "pingpong"}, None, [0, 1, 2, 1, 0, 1]),
        ({"durations": [4, 1, 1]}, "life", [0, 0, 0, 0, 1, 2]),
    ],
)
def test_frames_follow_life_or_time(renderer, timing, animate, expected):
    frames = numbered_frames(3)
    stage, _ = staged(
        ge.Animation(frames, **timing) if timing else frames, life=0.6, animate=animate
    )
    for frame in expected:
        assert drawn(renderer, stage)[32, 32, 0] == frame
        stage.advance(0.1)


def test_a_random_frame_is_kept_for_life():
    stage = scattered(60, frames=numbered_frames(5), animate="random", alpha_over_life=[1], seed=1)
    before = shot(stage)
    stage.advance(0.9)
    assert set(before[2, 2::4, 0]) == set(range(5))
    assert_pixels(shot(stage), before, 0)


def test_new_frames_and_edited_canvases_show(renderer):
    stage, emitter = staged(solid(RED))
    assert tuple(drawn(renderer, stage)[32, 32]) == RED
    emitter.frames = canvas = ge.Canvas(4, 4)
    for name, color in (("lime", GREEN), ("blue", BLUE)):
        canvas.fill_style = name
        canvas.fill_rect(0, 0, 4, 4)
        assert tuple(drawn(renderer, stage)[32, 32]) == color


@pytest.mark.parametrize("x", [0, 1e8])
def test_particles_keep_their_place_in_a_world_that_scrolls_and_zooms(x):
    stage = ge.Stage(64, 64)
    world = stage.add(ge.Container(x=-x))
    ship = world.add(ge.Container(x=x + 20, y=10))
    ship.add(ge.Emitter(solid(), space=world, **STILL))
    stage.advance(STEP)
    ship.x += 30
    world.scale, world.x = 2, -2 * x - 8
    assert covered(shot(stage)) == (28, 35, 16, 23)


@pytest.mark.parametrize("space", ["local", "parent", "stage"])
def test_a_snapshot_fits_the_particles_in_any_space(space):
    stage = ge.Stage()
    ship = stage.add(ge.Container(x=7, y=9))
    emitter = ge.Emitter(solid(), x=5, space=space, **STILL)
    stage.add(ge.Container(x=100, scale=3)).add(ship).add(emitter)
    stage.advance(STEP)
    emitter.x += 10
    emitter.burst(1)
    for subject in (emitter, ship):
        row = [255] * 4 + ([] if space == "local" else [0] * 6 + [255] * 4)
        assert shot(subject)[..., 3].tolist() == [row] * 4


@given(st.integers(0, 99), st.booleans(), st.sampled_from([0, 200]))
def test_the_bounds_hold_all_that_is_drawn(seed, face_motion, spin):
    options = {"speed": (0, 60), "size_over_life": [1, (0, 3)], "anchor": (0, 1.5), "rotation": 20}
    options |= {"burst": 3, "face_motion": face_motion, "spin": spin, "seed": seed}
    stage, emitter = staged(solid(width=9), 256, **options)
    stage.advance(0.8)
    left, right, top, bottom = np.add(covered(shot(stage)), 0.5)
    assert emitter.bounds.contains(left, top)
    assert emitter.bounds.contains(right, bottom)


def test_small_neighbours_share_a_draw_and_keep_their_order(renderer):
    stage = ge.Stage(64, 64)
    for index, frame in enumerate(numbered_frames(30)):
        stage.add(ge.Emitter(frame, x=2 * index + 2, y=2, **STILL))
    assert drawn(renderer, stage)[2, :60:2, 0].tolist() == list(range(30))
    assert (renderer.stats.draw_calls, renderer.stats.quads) == (1, 30)
    stage.children[10].burst(BIG)
    stage.children[25].visible = False
    stage.insert(20, ge.Sprite(solid((99, 0, 0, 255), 64, 4), anchor=0))
    assert drawn(renderer, stage)[2, :60:2, 0].tolist() == [99] * 20 + [
        20,
        21,
        22,
        23,
        24,
        24,
        *range(26, 30),
    ]
    assert renderer.stats.draw_calls == 5


@pytest.mark.parametrize("rate", [200, 20_000])
def test_a_renderer_that_has_watched_draws_what_a_new_one_does(renderer, rate):
    stage, emitter = staged(blip(), burst=0, rate=rate, life=(0.05, 0.4), speed=(0, 90), alpha=0.2)
    for frame in range(90):
        emitter.rate = rate * (1 + frame // 30 % 2)
        stage.advance(1 / 50)
        renderer.draw(stage)
        if frame % 10 == 9:
            assert_pixels(renderer.read(), shot(stage), 0)


def test_a_crowd_uploads_only_its_births(renderer):
    stage, _ = staged(solid(), burst=0, rate=30_000, prewarm=1, speed=1000)
    stage.advance(1)
    renderer.draw(stage)
    stage.advance(STEP)
    renderer.draw(stage)
    assert renderer.stats.draw_calls == 1
    assert renderer.stats.data_bytes < 2 * 500 * 96


@pytest.mark.parametrize("blend", BLEND_NAMES)
def test_every_blend_mode_is_a_sprites(blend):
    def picture(node):
        stage = ge.Stage(16, 16)
        stage.add(ge.Sprite(ge.Texture(noise(16, 16, 1, opaque=False)), anchor=0))
        stage.add(ge.Container(blend=blend, x=8, y=8)).add(node)
        return shot(stage)

    texture = ge.Texture(noise(8, 8, 2, opaque=False))
    expected = picture(ge.Sprite(texture, alpha=0.8))
    assert_pixels(picture(ge.Emitter(texture, alpha=0.8, **STILL)), expected, 3)


def test_additive_particles_add_to_each_other(renderer):
    stage, _ = staged(solid((20, 0, 0, 255)), burst=5, blend="add")
    stage.add(ge.Emitter(solid((0, 30, 0, 255)), x=32, y=32, blend="add", **STILL))
    stage.add(ge.Emitter(solid((0, 0, 200, 128)), x=32, y=32, **STILL))
    assert_pixels(drawn(renderer, stage)[32, 32], (50, 15, 100, 255))


@pytest.mark.parametrize("count", [20, 30_000])
@pytest.mark.parametrize("on_parent", [False, True])
@pytest.mark.parametrize("effect", ["cache", "flatten", "mask", "filters"])
def test_effects_that_change_nothing_lose_no_particle(renderer, effect, on_parent, count):
    def build(**effects):
        stage = ge.Stage(64, 64)
        ship = stage.add(ge.Container(x=20, y=30, **(effects if on_parent else {})))
        options = STILL | {"burst": count, "speed": (0, 200), "life": 0.082, "space": "stage"}
        ship.add(ge.Emitter(solid(RED), **options | ({} if on_parent else effects)))
        ship.add(ge.Sprite(solid(BLUE)))
        ship.on_update(lambda dt: setattr(ship, "x", ship.x + 3))
        return stage

    value = {"mask": ge.Sprite(solid(), scale=99), "filters": [IDENTITY]}.get(effect, True)
    plain, dressed = build(), build(**{effect: value})
    for _ in range(6):
        assert_pixels(drawn(renderer, dressed), shot(plain))
        plain.advance(1 / 50)
        dressed.advance(1 / 50)


def test_a_cache_waits_for_the_particles_to_go(renderer):
    stage = ge.Stage(64, 64)
    group = stage.add(ge.Container(cache=True, x=32, y=32))
    group.add(ge.Sprite(solid(BLUE)))
    group.add(ge.Container(cache=True)).add(ge.Sprite(solid(BLUE)))
    emitter = group.children[1].add(ge.Emitter(solid(RED), x=20, **STILL | {"burst": 0}))
    renderer.draw(stage)
    assert renderer.stats.bakes == 2
    emitter.burst(1)
    assert covered(drawn(renderer, stage)) == (30, 53, 30, 33)
    stage.advance(2)
    assert covered(drawn(renderer, stage)) == (30, 33, 30, 33)
    renderer.draw(stage)
    assert renderer.stats.quads == 1


def test_an_emitter_may_be_a_mask():
    stage = ge.Stage(64, 64)
    mask = ge.Emitter(solid(), x=10, y=10, **STILL | {"speed": 20, "direction": 0})
    stage.add(ge.Sprite(solid(RED, 64, 64), anchor=0, x=2, mask=mask))
    stage.advance(0.5)
    assert covered(shot(stage)) == (20, 23, 8, 11)

import math

import numpy as np
import pytest
from helpers import STEP, blip, centroid, covered, drawn, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge


def world(step_rate=60, **options):
    stage = ge.Stage(64, 64, step_rate=step_rate)
    camera = stage.add(ge.Container()).add(ge.Camera(**options))
    return stage, camera, camera.add(ge.Sprite(blip()))


def walk(node, speed):
    return node.on_update(lambda dt: setattr(node, "x", node.x + speed * dt))


def test_a_new_camera_changes_nothing():
    stage, camera, dot = world()
    dot.position = 10, 20
    assert centroid(shot(stage)) == pytest.approx((10, 20))
    assert camera.visible_rect == (0, 0, 64, 64)


@given(st.floats(-1e8, 1e8), st.floats(1, 3), st.floats(-360, 360))
def test_the_picture_and_the_conversions_agree(x, zoom, rotation):
    stage, camera, dot = world(x=x, y=5, zoom=zoom, rotation=rotation)
    dot.position, angle = (x + 3, 5), math.radians(-rotation)
    expected = 32 + 3 * zoom * math.cos(angle), 32 + 3 * zoom * math.sin(angle)
    assert camera.to_stage(*dot.position) == pytest.approx(expected, abs=1e-4)
    assert camera.to_world(*expected) == pytest.approx(dot.position, abs=1e-4)
    assert centroid(shot(stage)) == pytest.approx(expected, abs=0.1)


def test_a_followed_target_holds_still_through_starts_turns_and_jumps(renderer):
    stage, camera, dot = world(zoom=2)
    camera.follow(dot, offset=(3, 0))
    for speed in (300, -5000, 0, 77):
        handle = walk(dot, speed)  # Started after the camera's own update.
        for _ in range(12):
            stage.advance(1 / 144)
            assert centroid(drawn(renderer, stage)) == pytest.approx((26, 32), abs=0.02)
            assert camera.x == pytest.approx(dot.x + 3)
        handle.cancel()


@pytest.mark.parametrize("dead_zone", [0, 20])
def test_smoothing_is_the_same_at_any_step_rate(dead_zone):
    ends = []
    for rate in (4, 60, 240):
        stage, camera, dot = world(rate)
        camera.follow(dot, smoothing=0.2, dead_zone=dead_zone)
        handle = walk(dot, 100)
        stage.advance(0.5)
        seconds = 0.5 - dead_zone / 200
        assert camera.x == pytest.approx(100 * seconds - 20 * (1 - math.exp(-seconds / 0.2)))
        handle.cancel()
        walk(dot, -200)
        stage.advance(0.5)
        ends.append(camera.x)
    assert ends == pytest.approx([ends[0]] * 3)


def test_a_smoothed_target_does_not_jitter_between_steps(renderer):
    stage, camera, dot = world()
    camera.follow(dot, smoothing=0.05, dead_zone=10)
    walk(dot, 200)
    stage.advance(1)
    for _ in range(12):
        stage.advance(1 / 144)
        assert centroid(drawn(renderer, stage))[0] == pytest.approx(32 + 5 + 10, abs=0.02)


def test_a_pan_is_interpolated_and_a_jump_is_not():
    stage, camera, dot = world(x=0, y=0)
    walk(camera, 120)
    stage.advance(4.5 * STEP)
    assert centroid(shot(stage))[0] == pytest.approx(32 - 9, abs=0.02)
    camera.follow(dot, smoothing=1)
    dot.teleport(500, 0)
    camera.jump()
    assert centroid(shot(stage)) == pytest.approx((32, 32), abs=0.02)


def test_bounds_allow_for_zoom_rotation_and_a_resize():
    stage, camera, _ = world(bounds=(0, 0, 200, 20), zoom=2)
    camera.position = -50, 0
    assert camera.position == (16, 10)
    camera.rotation = 45
    assert camera.visible_rect.x == pytest.approx(0)
    camera.rotation, stage.width = 0, 128
    assert camera.visible_rect == (0, -6, 64, 32)


def test_shake_is_seeded_bounded_and_ends():
    def trace(seed, rate=60):
        stage, camera, _ = world(rate)
        camera.shake(5, 0.3, seed=seed)
        offsets = [stage.advance(1 / 30) or camera.to_stage(0, 0) for _ in range(10)]
        assert camera.position == (32, 32)
        return np.array(offsets)

    assert trace(1) == pytest.approx(trace(1, 120))
    assert (trace(1) != trace(2)).any()
    assert 1 < np.hypot(*trace(1).T).max() <= 5
    assert not trace(1)[-2:].any()


def test_parallax_scrolls_by_its_factor_between_steps_too():
    stage, camera, dot = world()
    camera.add(ge.Parallax((0.25, 1), x=30)).add(dot).position = 10, 40
    camera.y += 8
    walk(camera, 480)
    stage.advance(4.5 * STEP)
    assert centroid(shot(stage)) == pytest.approx((40 - 9, 32), abs=0.02)
    assert dot.to_global() == (40 - 10, 32)


@pytest.mark.parametrize("density", [1, 3])
def test_snapping_is_to_real_pixels(density):
    stage, camera, _ = world(pixel_snap=True, x=0, y=0.4)
    camera.add(ge.Parallax(0.5, origin=(0, 0))).add(ge.Sprite(blip(), y=20))
    walk(camera, 47)
    stage.advance(3 * STEP)
    for frame in range(1, 9):
        stage.advance(1 / 144)
        pixels, gone = shot(stage, density), 47 * (3 * STEP + frame / 144)
        for part, factor in zip(np.split(pixels, [42 * density]), (1, 0.5), strict=True):
            x = centroid(part)[0]
            assert x == pytest.approx(round(x), abs=0.01)
            assert abs(x - (32 - gone * factor) * density) < 0.55


def test_it_waits_for_its_target_and_can_change_stage():
    stage, camera, _ = world()
    hero = ge.Sprite(solid(), x=900, y=900)
    camera.follow(hero, smoothing=1)
    stage.advance(0.1)
    camera.add(ge.Container(x=100)).add(hero)
    other = ge.Stage(20, 20)
    other.add(camera)
    other.advance(STEP)
    assert camera.position == (1000, 900)
    assert covered(shot(other)) == (8, 11, 8, 11)
    assert not shot(stage).any()


def test_a_tween_pans_and_zooms_from_where_it_looks():
    stage, camera, _ = world()
    camera.tween(1, "linear", x=132, zoom=3)
    stage.advance(0.5)
    assert camera.visible_rect == pytest.approx((66, 16, 32, 32))


def test_the_picture_holds_still_in_a_frozen_scene(renderer):
    stage, camera, dot = world()
    stage.scenes.switch(scene := ge.Scene())
    scene.add(camera).follow(dot, smoothing=0.02)
    walk(dot, 300)
    stage.advance(1)
    stage.scenes.push(ge.Scene())
    stage.advance(0.1)
    for _ in range(4):
        stage.advance(1 / 144)
        assert centroid(drawn(renderer, stage)) == pytest.approx((38, 32), abs=0.02)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda camera: setattr(camera, "zoom", 0), "zoom"),
        (lambda camera: setattr(camera, "bounds", (0, 0, -1, 1)), "bounds"),
        (lambda camera: camera.follow(camera), "inside"),
        (lambda camera: camera.follow((1, 2)), "node"),
        (lambda camera: camera.follow(None, smoothing=-1), "smoothing"),
        (lambda camera: camera.shake(math.nan), "strength"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call(ge.Camera())


def test_a_tween_takes_a_camera_over_under_any_of_its_names():
    stage = ge.Stage()
    camera = stage.add(ge.Camera())
    camera.tween(2, position=(500, 500), zoom=4)
    stage.advance(0.1)
    camera.tween(0.2, x=0, scale=1)
    stage.advance(3)
    assert (camera.position, camera.zoom) == ((0, 500), 1)


def test_a_resize_moves_the_camera_at_once_even_while_paused():
    stage, camera, dot = world(x=0, y=0)
    far = camera.add(ge.Parallax(0)).add(ge.Sprite(solid(), x=9, y=9))
    stage.advance(STEP)
    stage.paused, stage.size = True, (200, 100)
    assert stage.hit_test(100, 50) is dot
    assert stage.hit_test(9, 9) is far


def test_a_camera_moves_only_its_own_layers_whichever_those_are(monkeypatch):
    stage = ge.Stage(64, 64)
    first, second = stage.add(ge.Camera()), stage.add(ge.Camera())
    holder = first.add(ge.Container())
    layer, settled = holder.add(ge.Parallax(0.5)), []
    first.x += 10
    assert layer.to_global() == (-5, 0)
    second.add(holder)
    second.x += 30
    assert layer.to_global() == (-15, 0)
    monkeypatch.setattr(ge.Parallax, "_settle_transform", settled.append)
    first.x += 10
    assert not settled


def test_a_zoom_is_interpolated():
    stage, camera, dot = world(x=0, y=0)
    dot.x = 10
    camera.on_update(lambda dt: setattr(camera, "zoom", camera.zoom + 0.2))
    stage.advance(4.5 * STEP)
    assert centroid(shot(stage))[0] == pytest.approx(32 + 19, abs=0.1)

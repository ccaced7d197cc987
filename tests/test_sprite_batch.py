import numpy as np
import pytest
from helpers import BLUE, RED, assert_pixels, blip, centroid, drawn, noise, shot, solid

import glengine as ge


@pytest.mark.parametrize("count", [1, 256, 257, 1500])
@pytest.mark.parametrize("anchor", [None, (0.25, 1)])
def test_a_batch_draws_as_the_same_sprites_would(count, anchor):
    chance = np.random.default_rng(count)
    frames = list(ge.Atlas.grid(noise(18, 6, opaque=False), 6, 6).frames.values())
    shared = {"x": 5, "y": -3, "rotation": 10, "alpha": 0.9}
    batch = ge.Stage(200, 200).add(ge.SpriteBatch(frames, count, anchor=anchor, **shared))
    batch.positions = chance.uniform(20, 180, (count, 2))
    batch.rotations = chance.uniform(-180, 180, count)
    batch.scales = chance.uniform(-2, 2, (count, 2))
    batch.tints = chance.integers(0, 256, (count, 4))
    batch.frame_indices = chance.integers(-7, 7, count)
    batch.shown[1::3] = False
    group = ge.Stage(200, 200).add(ge.Container(**shared))
    for item in range(count):
        sprite = group.add(ge.Sprite(frames[batch.frame_indices[item] % 3], anchor=anchor))
        sprite.position, sprite.rotation = batch.positions[item], batch.rotations[item]
        sprite.scale, sprite.tint = batch.scales[item], batch.tints[item]
        sprite.visible = batch.shown[item]
    assert_pixels(shot(batch.stage), shot(group.stage))
    assert batch.bounds == pytest.approx(group.bounds)


def test_arrays_and_their_views_never_go_stale(renderer):
    stage = ge.Stage(64, 64)
    batch = stage.add(ge.SpriteBatch(blip(), 1))
    xs, ys = batch.positions[:, 0], batch.positions.T[1]
    for place in (10, 20, 30):
        xs[:], ys[:] = place, place + 1
        assert centroid(drawn(renderer, stage)) == pytest.approx((place, place + 1))
    batch.positions = 40, 50
    assert (xs[0], ys[0]) == (40, 50)


def test_only_arrays_in_use_are_uploaded(renderer):
    stage = ge.Stage(64, 64)
    batch = stage.add(ge.SpriteBatch(solid(), 2048, interpolate=False))
    batch.rotations[:] = 5
    batch.positions[:] = 1
    renderer.draw(stage)
    batch.positions += 1
    renderer.draw(stage)
    assert (renderer.stats.data_uploads, renderer.stats.data_bytes) == (1, 2048 * 8)
    stage.advance(1)
    renderer.draw(stage)
    assert renderer.stats.data_uploads == 0


def test_a_batch_keeps_its_place_among_sprites(renderer):
    stage = ge.Stage(2, 1, fit="stretch")
    stage.add(ge.Sprite(solid(BLUE)))
    batch = stage.add(ge.SpriteBatch(solid(RED), 1))
    stage.add(ge.SpriteBatch(solid(RED), 0))
    stage.add(ge.Sprite(solid(BLUE), x=3))
    assert_pixels(drawn(renderer, stage)[0, [0, 63]], [RED, BLUE])
    assert renderer.stats.draw_calls == 3
    batch.visible = False
    assert_pixels(drawn(renderer, stage), BLUE)


def test_a_batch_under_a_far_camera():
    stage = ge.Stage(32, 32)
    batch = stage.add(ge.Container(x=-100_000_000 + 3)).add(ge.SpriteBatch(blip(), 1))
    batch.positions = 100_000_000, 5
    assert centroid(shot(stage)) == pytest.approx((3, 5), abs=0.02)


def test_assignment_broadcasts_or_explains():
    batch = ge.SpriteBatch(solid(), 3)
    batch.scales, batch.tints = [1, 2, 3], (9, 8, 7)
    assert batch.scales.tolist() == [[1, 1], [2, 2], [3, 3]]
    assert batch.tints.tolist() == [[9, 8, 7, 255]] * 3
    with pytest.raises(ValueError, match=r"positions is float32 \(3, 2\)"):
        batch.positions = np.zeros((4, 2))
    for name, value in [("tints", (300, 0, 0)), ("positions", None)]:
        with pytest.raises(ValueError, match=name):
            setattr(batch, name, value)

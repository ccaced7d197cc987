import numpy as np
import pytest
from helpers import BLUE, GREEN, RED, STEP, assert_pixels, blip, centroid, drawn, noise, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge


@pytest.mark.usefixtures("each_batch_route")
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


@pytest.mark.usefixtures("each_batch_route")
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


@pytest.mark.parametrize(("count", "draws"), [(2000, 1), (2001, 3)])
def test_a_batch_keeps_its_place_among_sprites(renderer, count, draws):
    stage = ge.Stage(2, 1, fit="stretch")
    stage.add(ge.Sprite(solid(BLUE)))
    batch = stage.add(ge.SpriteBatch(solid(RED), count))
    stage.add(ge.SpriteBatch(solid(RED), 0))
    stage.add(ge.Sprite(solid(BLUE), x=3))
    assert_pixels(drawn(renderer, stage)[0, [0, 63]], [RED, BLUE])
    assert renderer.stats.draw_calls == draws
    batch.visible = False
    assert_pixels(drawn(renderer, stage), BLUE)


@pytest.mark.usefixtures("each_batch_route")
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


def test_many_small_batches_are_one_draw_and_cost_nothing_when_left_alone(renderer):
    stage = ge.Stage(64, 64)
    batches = [stage.add(ge.SpriteBatch(solid(), 20)) for _ in range(300)]

    @stage.on_update
    def drift(dt):
        for batch in batches:
            batch.positions += 0.5

    for _ in range(10):
        stage.advance(STEP)
        renderer.draw(stage)
    assert renderer.stats.draw_calls == 1
    assert renderer.stats.data_uploads == 2  # The positions, and their change in the step.
    drift.cancel()
    for _ in range(100):
        stage.advance(STEP)
        renderer.draw(stage)
    assert renderer.stats.data_uploads == 0
    assert not stage._node_store.batch_pool._feeds


@pytest.mark.usefixtures("each_batch_route")
@pytest.mark.parametrize("held", [False, True])
def test_a_write_after_a_long_rest_shows(renderer, held):
    stage = ge.Stage(64, 64)
    batch = stage.add(ge.SpriteBatch(blip(), 1))
    column = batch.positions[:, 0] if held else None
    batch.positions = 10, 10
    for _ in range(200):
        stage.advance(STEP)
        renderer.draw(stage)
    (batch.positions[:, 0] if column is None else column)[0] = 30
    assert centroid(drawn(renderer, stage)) == pytest.approx((30, 10))


@pytest.mark.usefixtures("each_batch_route")
@pytest.mark.parametrize("name", ["positions", "rotations", "scales"])
@pytest.mark.parametrize("nowhere", [np.nan, np.inf])
def test_an_item_that_is_not_finite_is_not_drawn(renderer, name, nowhere):
    stage = ge.Stage(64, 64)
    batch = stage.add(ge.SpriteBatch(blip(), 2))
    batch.positions = [(10, 10), (30, 10)]
    before = getattr(batch, name).copy()
    for parked, seen in [(0, 30), (1, 10), (None, 20)]:
        setattr(batch, name, before)
        if parked is not None:
            getattr(batch, name)[parked] = nowhere
        assert centroid(drawn(renderer, stage)) == pytest.approx((seen, 10))
        assert batch.bounds.center == (seen, 10)


@given(st.randoms(use_true_random=False))
def test_small_batches_that_come_go_and_change_draw_as_large_ones_would(chance):
    frames = [solid(color) for color in (RED, BLUE, GREEN)]
    stages, pairs = [[ge.Stage(24, 24) for _ in range(2)] for _ in range(2)], []
    for _ in range(12):
        home = chance.choice(stages)
        if len(pairs) < 2 or chance.random() < 0.2:
            count, palette = chance.randint(1, 4), frames[chance.randrange(3) :]
            pairs.append([ge.SpriteBatch(palette, size) for size in (count, 2001)])
            pairs[-1][1].shown[count:] = False
            for batch, stage in zip(pairs[-1], home, strict=True):
                stage.add(batch)
        pair, choice = chance.choice(pairs), chance.random()
        item = chance.randrange(pair[0].count)
        name, value = chance.choice(
            [
                ("positions", (chance.randint(0, 24), chance.randint(0, 24))),
                ("positions", np.nan),
                ("scales", chance.randint(1, 3)),
                ("frame_indices", chance.randint(-5, 5)),
                ("tints", (255, 255, 255, chance.randint(0, 255))),
                ("shown", chance.random() < 0.5),
            ]
        )
        for batch, stage in zip(pair, home, strict=True):
            getattr(batch, name)[item] = value
            if choice < 0.2:
                stage.add(batch)
            elif choice < 0.3:
                batch.anchor = 0
            elif choice < 0.4:
                batch.remove()
        if 0.3 <= choice < 0.4:
            pairs.remove(pair)
        assert_pixels(*map(shot, home))

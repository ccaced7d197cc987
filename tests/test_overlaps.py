import math

import numpy as np
import pytest
from helpers import WHITE, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge

PLACE, SIZE = st.integers(-9, 9), st.integers(1, 9)
RECTS, CIRCLES = (
    st.builds(ge.Rect, PLACE, PLACE, SIZE, SIZE),
    st.builds(ge.Circle, PLACE, PLACE, SIZE),
)


def by_formula(one, other):
    if isinstance(one, ge.Rect) and isinstance(other, ge.Rect):
        return min(one.intersection(other)[2:]) > 0
    if isinstance(one, ge.Rect):
        one, other = other, one
    if isinstance(other, ge.Circle):
        return math.dist(one[:2], other[:2]) < one.radius + other.radius
    nearest = np.clip(one[:2], other[:2], (other.right, other.bottom))
    return math.dist(one[:2], nearest) < one.radius


@given(RECTS | CIRCLES, st.lists(RECTS) | st.lists(CIRCLES))
def test_one_and_many_agree_with_the_formulas(one, many):
    expected = [by_formula(one, other) for other in many]
    assert [ge.overlaps(one, other) for other in many] == expected
    assert [ge.overlaps(tuple(other), one) for other in many] == expected
    assert ge.overlapping(one, np.array(many)).tolist() == np.flatnonzero(expected).tolist()
    assert ge.overlapping(one, many) == [other for other in many if by_formula(one, other)]


@pytest.mark.parametrize("shape", [ge.Rect(20, 30, 25, 9), ge.Circle(50, 50, 14)])
def test_sprites_and_items_count_as_their_bounds(shape):
    random, texture = np.random.default_rng(0), solid(WHITE, 14, 4, pivot=(0, 0.2))
    world = ge.Container(rotation=20, scale=(2, 0.7), x=10)
    batch, group = world.add(ge.SpriteBatch(texture, 400)), world.add(ge.Container())
    batch.positions, batch.rotations = random.uniform(0, 80, (400, 2)), random.uniform(0, 360, 400)
    batch.scales = random.uniform(0.5, 2, 400)
    sprites = [
        group.add(ge.Sprite(texture, position=place, rotation=turn, scale=scale))
        for place, turn, scale in zip(batch.positions, batch.rotations, batch.scales, strict=True)
    ]
    expected = [n for n, sprite in enumerate(sprites) if by_formula(shape, sprite.bounds)]
    assert 10 < len(expected) < 300
    assert ge.overlapping(shape, batch).tolist() == expected
    assert ge.overlapping(shape, sprites) == [sprites[n] for n in expected]
    batch.shown[expected[0]] = sprites[expected[0]].visible = False
    batch.positions[expected[1]], sprites[expected[1]].x = np.inf, 1e9
    assert ge.overlapping(shape, batch).tolist() == expected[2:]
    assert ge.overlapping(shape, group) == [sprites[n] for n in expected[2:]]
    assert ge.overlaps(batch, shape)
    assert ge.overlaps(batch, group)


def test_a_bird_fits_through_the_gap_in_a_container():
    pipes = ge.Container(x=100)
    for y in (-60, 60):
        pipes.add(ge.Sprite(solid(WHITE, 20, 80), y=y))
    bird = ge.Sprite(solid(WHITE, 30, 30), x=100, rotation=45)
    assert ge.overlaps(bird, pipes)
    bird.hit_area = ge.Circle(0, 0, 15)
    assert not ge.overlaps(bird, pipes)
    assert not ge.overlaps(pipes, bird)
    bird.scale = 1.5
    assert ge.overlapping(bird, [bird, pipes, ge.Container(x=100), (100, 5)]) == [pipes, (100, 5)]


def test_bad_shapes():
    with pytest.raises(TypeError, match="'bird'"):
        ge.overlaps("bird", (0, 0))
    with pytest.raises(ValueError, match="-1"):
        ge.overlaps((0, 0, -1), (0, 0))
    with pytest.raises(ValueError, match=r"\(3, 5\)"):
        ge.overlapping((0, 0), np.zeros((3, 5)))
    with pytest.raises(TypeError, match="overlaps"):
        ge.overlapping((0, 0), ge.Sprite(solid()))


@given(st.integers(0, 999), st.sampled_from([0, 30]))
def test_a_crowd_gives_those_whose_own_bounds_or_areas_overlap(seed, turn):
    random, stage = np.random.default_rng(seed), ge.Stage()
    layer = stage.add(ge.Container(x=9, scale=(-2, 0.5), rotation=turn))
    textures = [solid(width=4, height=30), solid(width=9, height=2)]
    dressings = [{}, {"anchor": (-2, 3)}, {"scale": (-3, 1)}, {"rotation": 50, "skew_x": 40}]
    dressings += [{"hit_area": (20, 20, 9, 9)}, {"visible": False}]
    dressings = dressings[: 1 + seed % 6]
    for x, y in random.uniform(-90, 90, (80, 2)).tolist():
        options = dressings[random.integers(len(dressings))]
        layer.add(ge.Sprite(textures[random.integers(2)], x=x, y=y, **options))
    area, sprites = ge.Rect(*random.uniform(-60, 20, 2), 40, 30), list(layer.children)

    def box_of(sprite):
        if sprite.hit_area is None:
            return sprite.bounds
        corners = np.array([sprite.to_global(x, y) for x in (20, 29) for y in (20, 29)])
        return ge.Rect(*corners.min(axis=0), *np.ptp(corners, axis=0))

    expected = [sprite for sprite in sprites if min(box_of(sprite).intersection(area)[2:]) > 0]
    assert ge.overlapping(area, sprites) == expected
    assert [sprite for sprite in sprites if ge.overlaps(sprite, area)] == expected
    assert ge.overlapping(area, layer) == [sprite for sprite in expected if sprite.visible]

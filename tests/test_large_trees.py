"""A few changes in a large tree cost little, and give the picture that doing everything would."""

import numpy as np
import pytest
from helpers import STEP, assert_pixels, drawn, noise
from hypothesis import given, settings
from hypothesis import strategies as st

import glengine as ge

CHANGES = {
    "x": (0, 40),
    "y": (0, 40),
    "rotation": (-30, 30),
    "scale": (0.5, 1.5),
    "scale_x": (-1, 1),
    "skew_x": (-20, 20),
    "alpha": (0, 1),
}


def forest(chance, count):
    """Containers with a sprite in each, a few levels deep, and one of them a camera."""
    stage, texture = ge.Stage(64, 64), ge.Texture(noise(6, 6))
    groups = [stage.add(ge.Camera())]
    for index in range(count):
        parent = chance.choice(groups) if index % 3 else stage
        groups.append(parent.add(ge.Container(x=chance.uniform(0, 30), y=chance.uniform(0, 30))))
        groups[-1].add(ge.Sprite(texture))
    groups[5].flatten = True
    return stage, groups


@settings(max_examples=15)
@given(st.randoms(use_true_random=True))
def test_computing_a_part_gives_what_computing_all_does(chance):
    seed, films = chance.random(), []
    for least in (0, 10**9):
        chance.seed(seed)
        with pytest.MonkeyPatch.context() as patch, ge.Renderer.offscreen(64, 64) as renderer:
            patch.setattr("glengine.display.draw_list.WORTH_FINDING", least)
            stage, groups = forest(chance, 90)
            movers = chance.sample(groups[1:], 3)
            stage.on_update(lambda dt, mover=movers[0]: setattr(mover, "x", mover.x + 1))
            movers[1].tween(0.1, rotation=40)
            films.append([])
            for _ in range(25):
                group, choice = chance.choice(groups), chance.random()
                if choice < 0.5 and group is not groups[0]:
                    name = chance.choice(list(CHANGES))
                    setattr(group, name, chance.uniform(*CHANGES[name]))
                elif choice < 0.6:
                    groups[0].x += 3
                elif choice < 0.7:
                    movers[0].teleport(5, 5)
                elif choice < 0.8:
                    group.visible = not group.visible
                elif choice < 0.85:
                    stage.add(group)
                stage.advance(chance.uniform(0, 1.5) * STEP)
                films[-1].append(drawn(renderer, stage))
    assert_pixels(*(np.vstack(film) for film in films))


def test_one_container_moving_among_many_uploads_only_its_own_part(renderer):
    stage = ge.Stage(64, 64)
    groups = [stage.add(ge.Container()) for _ in range(20_000)]
    groups[10_000].tween(1, x=50, rotation=90)
    for _ in range(4):
        stage.advance(STEP)
        renderer.draw(stage)
    assert 0 < renderer.stats.data_bytes <= 2 * 1024 * 16


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 99)), max_size=40))
def test_many_containers_flatten_as_a_plain_walk_would_after_any_edits(edits):
    stage, texture = ge.Stage(), ge.Texture(noise(1, 1))
    groups = [stage.add(ge.Container()) for _ in range(30)]
    for kind, number in edits:
        group = groups[number % len(groups)]
        if kind == 0:
            group.add(ge.Sprite(texture))
        elif kind == 1:
            group.visible = not group.visible
        elif kind == 2:
            stage.add(group) if group.parent is None else group.remove()
        else:
            groups[number % len(groups)] = stage.add(ge.Container())
            group.remove()
        if number % 3:
            shown = [each for group in stage.children if group.visible for each in group.children]
            flat = stage._tree_children.flatten(stage._node_store)
            assert flat.tolist() == [sprite._store_row for sprite in shown]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(-9, 9)), max_size=60), st.booleans())
def test_children_keep_the_order_that_a_list_would(edits, crowded):
    stage, texture = ge.Stage(8, 8), ge.Texture(noise(1, 1))
    expected = [stage.add(ge.Sprite(texture)) for _ in range(300 if crowded else 1)]
    for kind, number in edits:
        old = expected[number % len(expected)]
        node = old if kind == 0 else ge.Sprite(texture)
        if kind == 0 or (kind == 1 and len(expected) > 1):
            expected.remove(old)
        if kind == 1 and old not in expected:
            old.remove()
        elif kind == 2:
            expected.append(stage.add(node))
        else:
            expected.insert(number, stage.insert(number, node))
        if number % 4 == 0:
            assert stage.children == tuple(expected)
        elif number % 4 == 1:
            assert stage.hit_test(0, 0) is expected[-1]
    flat = stage._tree_children.flatten(stage._node_store)
    assert flat.tolist() == [sprite._store_row for sprite in expected]

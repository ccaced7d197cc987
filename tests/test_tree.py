import copy
import gc
import math
import random

import numpy as np
import pytest
from helpers import BLUE, GREEN, RED, assert_pixels, blip, centroid, numbered_frames, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge

scales = st.floats(0.7, 1.5) | st.floats(-1.5, -0.7)
transforms = st.fixed_dictionaries(
    {
        "x": st.floats(-5, 5),
        "y": st.floats(-5, 5),
        "rotation": st.floats(-720, 720),
        "scale_x": scales,
        "scale_y": scales,
        "skew_x": st.floats(-15, 15),
        "skew_y": st.floats(-15, 15),
    }
)


def matrix(x, y, rotation, scale_x, scale_y, skew_x, skew_y):
    across, down = math.radians(rotation + skew_y), math.radians(rotation + skew_x)
    return np.array(
        [
            [scale_x * math.cos(across), -scale_y * math.sin(down), x],
            [scale_x * math.sin(across), scale_y * math.cos(down), y],
            [0, 0, 1],
        ]
    )


@given(transforms, transforms, transforms)
def test_coordinates_bounds_and_the_picture_follow_the_matrices(outer, inner, own):
    stage = ge.Stage(120, 120, x=60, y=60)
    group = stage.add(ge.Container(**outer)).add(ge.Container(**inner))
    sprite = group.add(ge.Sprite(blip(), anchor=(0, 1), **own))
    world = matrix(60, 60, 0, 1, 1, 0, 0) @ matrix(**outer) @ matrix(**inner) @ matrix(**own)
    middle = (world @ (3, -3, 1))[:2]
    assert sprite.to_global(3, -3) == pytest.approx(middle)
    assert sprite.to_local(*middle) == pytest.approx((3, -3))
    corners = (world @ [(0, 6, 0, 6), (0, 0, -6, -6), (1, 1, 1, 1)])[:2]
    box = (*corners.min(axis=1), *np.ptp(corners, axis=1))
    for node in (sprite, group, stage):
        assert node.bounds == pytest.approx(box)
    assert np.array(centroid(shot(stage, 4))) / 4 == pytest.approx(middle, abs=0.05)


def test_attributes_read_back_exactly():
    values = {"x": 0.1, "y": -0.3, "rotation": 0.7, "skew_x": 0.1, "z": 0.2, "alpha": 0.3}
    values |= {"scale": (0.1, 2), "anchor": (0.1, 0.2), "visible": False, "interpolate": False}
    sprite, other = ge.Sprite(solid(), tint="red", **values), ge.Sprite(solid(pivot=(0, 1)))
    assert {name: getattr(sprite, name) for name in values} == values
    assert sprite.tint == RED
    other.scale *= 2
    assert (other.scale, other.anchor, other.alpha, other.visible) == (2, (0, 1), 1, True)


def test_width_and_height_set_the_scale_and_keep_a_mirror():
    sprite = ge.Sprite(solid(width=4, height=8), width=10, scale_x=-1, height=4)
    assert (sprite.scale, sprite.width, sprite.height) == ((-2.5, 0.5), 10, 4)
    sprite.scale *= 2
    sprite.scale /= 2
    group = ge.Container()
    group.add(sprite)
    group.add(ge.Sprite(solid(), x=500, visible=False))
    group.width = 20
    assert (group.scale, group.bounds) == ((2, 1), (-10, -2, 20, 4))


def front(stage):
    return tuple(shot(stage)[0, 0])


def test_insertion_z_and_y_order():
    stage = ge.Stage(1, 1)
    red, green = (stage.add(ge.Sprite(solid(color))) for color in (RED, GREEN))
    group = stage.add(ge.Container())
    group.add(ge.Sprite(solid(BLUE)))
    assert front(stage) == BLUE
    stage.insert(0, group)
    assert (front(stage), stage.children) == (GREEN, (group, red, green))
    stage.add(red)
    assert front(stage) == RED
    stage.sort = "z"
    green.z = 1
    assert front(stage) == GREEN
    group.z = 2
    assert front(stage) == BLUE
    stage.sort = "y"
    assert front(stage) == RED
    green.y = 0.5
    assert front(stage) == GREEN
    group.y = 0.75
    assert front(stage) == BLUE


def expected_order(container):
    children = [child for child in container.children if child.visible]
    if container.sort:
        children.sort(key=lambda child: getattr(child, container.sort))
    nested = (expected_order(c) if isinstance(c, ge.Container) else [c] for c in children)
    return [leaf for leaves in nested for leaf in leaves]


@pytest.mark.usefixtures("each_batch_route")
@pytest.mark.parametrize(("seed", "start"), [(0, 5), (1, 5), (2, 600), (3, 3000)])
def test_random_edits_across_two_stages_draw_as_a_plain_walk_would(seed, start):
    chance, frames = random.Random(seed), numbered_frames(256)
    stages = [ge.Stage(48, 48), ge.Stage(48, 48)]
    groups, leaves = list(stages), []

    def spawn():
        frame, place = chance.choice(frames), {key: chance.randrange(48) for key in "xy"}
        kind = chance.choices([ge.Sprite, ge.MovieClip, ge.SpriteBatch], [30, 8, 1])[0]
        arguments = {ge.Sprite: [frame], ge.MovieClip: [[frame]], ge.SpriteBatch: [frame, 1]}[kind]
        leaves.append(chance.choice(groups).add(kind(*arguments, anchor=0, **place)))
        leaves[-1].red = frames.index(frame)

    def edit():
        node, group = chance.choice(groups[2:] + leaves[-20:] or [None]), chance.choice(groups)
        match chance.randrange(9) if node else 0:
            case 0 | 1:
                spawn()
            case 2:
                groups.append(group.add(ge.Container(chance.choice([None, "y", "z"]))))
            case 3:
                while leaves and chance.random() < 0.8:
                    leaves.pop(chance.randrange(len(leaves))).remove()
            case 4:
                ancestor = group
                while ancestor not in (None, node):
                    ancestor = ancestor.parent
                if ancestor is None:
                    group.add(node)
            case 5:
                node.position = chance.randrange(8), chance.randrange(8)
            case 6:
                node.z = chance.randrange(3)
            case 7:
                node.visible = chance.random() < 0.7
            case 8:
                group.sort = chance.choice([None, "y", "z"])

    groups += [stages[0].add(ge.Container()) for _ in range(start // 100)]
    for _ in range(start):
        spawn()
    for _ in range(25):
        for _ in range(chance.randrange(30)):
            edit()
        for stage in stages:
            stage.advance(1 / 60)
            expected = np.zeros((200, 200, 4), np.uint8)
            for leaf in expected_order(stage):
                assert leaf.stage is stage
                x, y = map(round, leaf.to_global())
                expected[y : y + 4, x : x + 4] = leaf.red, 0, 0, 255
            assert_pixels(shot(stage), expected[:48, :48], within=0)


def test_a_cycle_is_refused_and_the_stage_still_works():
    stage = ge.Stage(1, 1)
    outer = stage.add(ge.Container())
    inner = outer.add(ge.Container())
    inner.add(ge.Sprite(solid(RED)))
    for parent in (inner, outer):
        with pytest.raises(ValueError, match="cycle"):
            parent.add(outer)
    with pytest.raises(ValueError, match="root"):
        ge.Container().add(stage)
    assert (outer.parent, front(stage)) == (stage, RED)


def test_nesting_works_up_to_its_limit():
    node = stage = ge.Stage(1, 1)
    for _ in range(999):
        node = node.add(ge.Container(x=1))
    node.add(ge.Sprite(solid(RED), x=-999))
    assert (front(stage), stage.bounds) == (RED, (-2, -2, 4, 4))
    with pytest.raises(ValueError, match="limit is 1000"):
        node.add(ge.Container())


def test_subclasses_with_their_own_fields_events_and_equality():
    class Coin(ge.Sprite):
        events = ("collected",)

        def __init__(self, value):
            super().__init__(solid(RED))
            self.value, self._row = value, "mine"

        def __eq__(self, other):
            return True

    stage, seen = ge.Stage(1, 1), []
    first, second = stage.add(Coin(5)), stage.add(Coin(7))
    second.on("collected", seen.append)
    second.emit("collected", second.value)
    second.remove()
    assert seen == [7]
    assert stage.children[0] is first
    assert front(stage) == RED


def test_a_reused_row_starts_from_the_defaults_and_rows_do_not_pile_up():
    stage, texture = ge.Stage(1, 1), solid(RED)
    for _ in range(5000):
        stage.add(ge.Sprite(texture, x=9, rotation=5, alpha=0, tint="blue", visible=False)).remove()
    gc.collect()
    fresh = [stage.add(ge.Sprite(texture)) for _ in range(40)]
    assert {(one.x, one.rotation, one.alpha, one.visible) for one in fresh} == {(0, 0, 1, True)}
    assert front(stage) == RED
    assert stage._node_store.sprites.capacity <= 1024


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda s: setattr(s, "x", "far"), TypeError, "x must be a number, not 'far'"),
        (lambda s: setattr(s, "y", math.nan), ValueError, "y must be finite"),
        (lambda s: setattr(s, "position", (1, math.inf)), ValueError, "finite"),
        (lambda s: setattr(s, "position", (1, 2, 3)), ValueError, "pair"),
        (lambda s: setattr(s, "rotation", None), TypeError, "rotation must be a number"),
        (lambda s: ge.Sprite(solid(), rotaton=3), TypeError, "Did you mean 'rotation'"),
        (lambda s: s.on("clack", print), ValueError, "unknown Sprite event"),
        (lambda s: s.after(1, 5), TypeError, "must be a function"),
        (lambda s: s.every(0, print), ValueError, "at least"),
        (lambda s: copy.copy(s), TypeError, "cannot be copied"),
        (lambda s: ge.Container().add(solid()), TypeError, "holds nodes"),
        (lambda s: ge.Container(sort="x"), ValueError, "'z', 'y'"),
        (lambda s: ge.Container(anchor=0.5), ValueError, "own origin"),
        (lambda s: ge.Container(scale=0).to_local(0, 0), ValueError, "flat"),
        (lambda s: ge.Stage(0, 5), ValueError, "width must be above 0"),
        (lambda s: ge.Stage(fit="letterbx"), ValueError, "Did you mean 'letterbox'"),
    ],
)
def test_a_bad_argument_fails_at_its_call_and_changes_nothing(call, error, words):
    sprite = ge.Sprite(solid(), x=7, y=8)
    with pytest.raises(error, match=words):
        call(sprite)
    assert (sprite.position, sprite.rotation) == ((7, 8), 0)

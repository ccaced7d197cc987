"""Where things are drawn between steps, measured from the pixels."""

import numpy as np
import pytest
from helpers import STEP, blip, centroid, shot
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge

KINDS = ["sprite", "container", "batch", "held batch", "large batch", "held large batch"]
every_kind = pytest.mark.parametrize("kind", KINDS)


class Mover:
    """A dot whose x can be set, by each of the ways that motion reaches the GPU."""

    def __init__(self, kind, **options):
        self.stage, self.kind = ge.Stage(600, 8), kind
        if kind == "sprite":
            self.node = self.stage.add(ge.Sprite(blip(), y=4, **options))
        elif kind == "container":
            self.node = self.stage.add(ge.Container(y=4, **options))
            self.node.add(ge.Sprite(blip()))
        else:
            count = 2001 if "large" in kind else 1
            self.node = self.stage.add(ge.SpriteBatch(blip(), count, y=4, **options))
            self.node.shown[1:] = False
            self.held = self.node.positions if "held" in kind else None

    def put(self, x):
        if "batch" in self.kind:
            (self.node.positions if self.held is None else self.held)[0, 0] = x
        else:
            self.node.x = x

    def follow(self, path):
        """Be at path[n] after step n."""
        self.put(path[0])
        self.stage.on_update(lambda dt: self.put(path[round(self.stage.time * 60)]))
        return self

    def seen(self):
        return centroid(shot(self.stage))[0]

    def film(self, steps, fps=144):
        """The times in steps, and the places drawn."""
        times = np.arange(1, steps * fps // 60) * 60 / fps
        return times, np.array([(self.stage.advance(1 / fps), self.seen())[1] for _ in times])


def assert_follows(kind, path):
    times, places = Mover(kind).follow(path).film(len(path) - 1)
    settled = times > 2  # The first steps from rest are shown at once.
    expected = np.interp(times, range(len(path)), path)
    assert places[settled] == pytest.approx(expected[settled], abs=0.02)


@every_kind
def test_steady_motion_and_a_stop(kind):
    assert_follows(kind, [20 + 7 * min(step, 8) for step in range(16)])


@every_kind
def test_a_flap_is_smooth(kind):
    path, speed = [300.0], 0.0
    for step in range(40):
        speed = -5.5 if step in (6, 30) else speed + 0.25
        path.append(path[-1] + speed)
    assert_follows(kind, path)


@every_kind
@pytest.mark.parametrize("period", [14, 48])
def test_a_wrapping_ground_is_smooth(kind, period):
    path = [100 + (-2.3 * step - 1) % period for step in range(45)]
    times, places = Mover(kind).follow(path).film(44)
    error = (places - 100 + 2.3 * times + 1 + period / 2) % period - period / 2
    assert abs(error[times > 2]).max() < 0.02


@every_kind
@pytest.mark.parametrize("speed", [0, 3])
def test_a_jump_does_not_smear(kind, speed):
    path = [10 + speed * step if step < 5 else 500 + speed * (step - 5) for step in range(10)]
    times, places = Mover(kind).follow(path).film(9)
    assert places[times > 4].min() >= 500 - speed - 0.02


@every_kind
def test_what_is_moved_between_steps_is_drawn_where_it_is(kind):
    mover = Mover(kind)
    for frame in range(20):
        mover.put(10 + 2 * frame)
        mover.stage.advance(1 / 144)
        assert mover.seen() == pytest.approx(10 + 2 * frame, abs=0.02)


@every_kind
def test_whole_steps_pausing_and_opting_out_show_the_state(kind):
    path = range(10, 500, 10)
    mover = Mover(kind).follow(path)
    mover.stage.advance(5 * STEP)
    assert mover.seen() == pytest.approx(60, abs=0.02)
    mover.stage.advance(STEP / 2)
    assert mover.seen() == mover.seen() == pytest.approx(65, abs=0.02)
    mover.stage.paused = True
    assert mover.seen() == pytest.approx(70, abs=0.02)
    mover.stage.paused = False
    for node in (mover.stage, mover.node):
        node.interpolate = False
        mover.stage.advance(STEP)
        assert mover.seen() == pytest.approx(path[round(mover.stage.time * 60)], abs=0.02)
        node.interpolate = True


@every_kind
def test_teleport_covers_a_jump_too_small_to_guess(kind):
    mover = Mover(kind).follow(range(10, 500, 10))
    mover.stage.advance(4.5 * STEP)
    if "batch" in kind:
        mover.node.teleport_items([0], (58, 0))
    else:
        mover.node.teleport(58, 4)
    assert mover.seen() == pytest.approx(58, abs=0.02)


@given(st.lists(st.integers(-40, 40) | st.sampled_from([0, 5, 100]), min_size=4, max_size=4))
def test_the_shader_and_numpy_apply_one_rule(moves):
    path, places = (170 + np.cumsum([0, *moves])).tolist(), []
    for kind in KINDS:
        mover = Mover(kind).follow(path)
        mover.stage.advance(3.25 * STEP)
        places.append(mover.seen())
    assert places == pytest.approx([places[0]] * len(KINDS), abs=0.02)


def test_a_spawn_appears_where_it_is_put_even_in_a_reused_row():
    stage, texture, live = ge.Stage(600, 8), blip(), []

    @stage.on_update
    def replace(dt):
        for sprite in live:
            sprite.x += 9
        del live[:-200]
        for _ in range(50):
            live.append(ge.Sprite(texture, x=300, y=4))
        stage.clear()
        stage.add(live[-1])

    stage.advance(STEP / 2)
    for _ in range(20):
        stage.advance(STEP)
        assert centroid(shot(stage))[0] == pytest.approx(300, abs=0.02)


def test_a_following_camera_holds_its_hero_still_even_after_a_week():
    stage = ge.Stage(40, 8)
    stage.advance(604_800)
    world = stage.add(ge.Container(x=20 - 7e7))
    hero = world.add(ge.Sprite(blip(), x=7e7, y=4))

    @stage.on_update
    def run(dt):
        hero.x += (1 + stage.time % 1) * 120 * dt
        world.x = 20 - hero.x

    for _ in range(60):
        stage.advance(1 / 144)
        assert centroid(shot(stage))[0] == pytest.approx(20, abs=0.02)


@pytest.mark.usefixtures("each_batch_route")
@pytest.mark.parametrize("kind", KINDS[:3])
def test_rotation_and_scale_are_interpolated_across_a_whole_turn(kind):
    stage = ge.Stage(100, 100, x=50, y=50)
    arm = blip().replace(pivot=(0.5 - 10 / 6, 0.5))  # The dot is 10 from the anchor.
    node = {"sprite": ge.Sprite(arm), "container": ge.Container(), "batch": ge.SpriteBatch(arm, 1)}
    node = stage.add(node[kind])
    if kind == "container":
        node.add(ge.Sprite(arm))

    @stage.on_update
    def turn(dt):
        step = round(stage.time * 60)
        names = ("rotations", "scales") if kind == "batch" else ("rotation", "scale")
        for name, value in zip(names, (step * 40 % 360, 1 + step / 5), strict=True):
            setattr(node, name, value)

    stage.advance(8.5 * STEP)
    expected = 50 + 50j + 27 * np.exp(1j * np.radians(340))
    assert complex(*centroid(shot(stage))) == pytest.approx(expected, abs=0.05)


@pytest.mark.usefixtures("each_batch_route")
@pytest.mark.parametrize("count", [1000, 20_000])
def test_one_item_moved_between_steps_does_not_spoil_the_rest_of_a_batch(count):
    stage = ge.Stage(600, 8)
    batch = stage.add(ge.SpriteBatch(blip(), count, y=4))
    batch.shown[:] = np.arange(count) == 1
    stage.on_update(lambda dt: batch.positions[1].__iadd__((10, 0)))
    stage.advance(4.5 * STEP)
    batch.positions[0] += 3
    assert centroid(shot(stage))[0] == pytest.approx(45, abs=0.02)


@pytest.mark.usefixtures("each_batch_route")
def test_a_large_batch_moved_between_steps_is_drawn_where_it_is():
    stage = ge.Stage(600, 8)
    batch = stage.add(ge.SpriteBatch(blip(), 20_000, x=10, y=4))
    batch.shown[:] = np.arange(20_000) == 1
    for frame in range(1, 15):
        batch.positions[:, 0] += 2
        stage.advance(1 / 144)
        assert centroid(shot(stage))[0] == pytest.approx(10 + 2 * frame, abs=0.02)


def test_a_time_scale_of_zero_shows_the_state():
    mover = Mover("sprite").follow(range(10, 500, 10))
    mover.stage.after(5 * STEP, lambda: setattr(mover.stage, "time_scale", 0))
    mover.stage.advance(1)
    assert mover.seen() == pytest.approx(60, abs=0.02)

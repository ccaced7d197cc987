import gc
import math
import weakref

import numpy as np
import pytest
from helpers import STEP, blip, centroid, drawn, numbered_frames, solid
from hypothesis import given, settings
from hypothesis import strategies as st

import glengine as ge

TEXTURE = solid()
law = settings(max_examples=25, derandomize=True, deadline=None)
few_and_many = pytest.mark.parametrize("count", [1, 40])


@pytest.fixture
def stage():
    return ge.Stage(400, 20)


@pytest.fixture
def sprite(stage):
    return stage.add(ge.Sprite(TEXTURE))


def crowd(stage, count):
    return [stage.add(ge.Sprite(TEXTURE)) for _ in range(count)]


@pytest.mark.parametrize(
    ("name", "t", "expected"),
    [
        ("in_quad", 0.3, 0.09),
        ("out_cubic", 0.3, 1 - 0.7**3),
        ("in_out_quart", 0.3, 8 * 0.3**4),
        ("in_out_quint", 0.7, 1 - 16 * 0.3**5),
        ("in_out_sine", 0.3, (1 - math.cos(0.3 * math.pi)) / 2),
        ("out_expo", 0.3, 1 - 2**-3),
        ("out_circ", 0.3, math.sqrt(1 - 0.7**2)),
        ("in_back", 0.3, 2.70158 * 0.3**3 - 1.70158 * 0.3**2),
        ("out_elastic", 0.2, 2**-2 * math.sin(1.25 * math.tau / 3) + 1),
        ("in_out_elastic", 0.4, -(2**-2) * math.sin(-3.125 * math.tau / 4.5) / 2),
        ("out_bounce", 0.3, 7.5625 * 0.3**2),
        ("out_bounce", 0.6, 7.5625 * (0.6 - 1.5 / 2.75) ** 2 + 0.75),
        ("out_bounce", 0.8, 7.5625 * (0.8 - 2.25 / 2.75) ** 2 + 0.9375),
        ("out_bounce", 0.95, 7.5625 * (0.95 - 2.625 / 2.75) ** 2 + 0.984375),
    ],
)
def test_easings_follow_their_formulas(name, t, expected):
    assert ge.EASINGS[name](t) == pytest.approx(expected)


@few_and_many
def test_every_ease_is_followed_and_lands_exactly(stage, count):
    sprites = {name: crowd(stage, 1)[0] for name in list(ge.EASINGS)[-count:]}
    for name, sprite in sprites.items():
        assert [ge.EASINGS[name](t) for t in (0.0, 1.0)] == pytest.approx([0, 1])
        sprite.x = 0.1
        sprite.tween(1, name, x=0.3, tint="black")
    stage.advance(0.4)
    for name, sprite in sprites.items():
        share = ge.EASINGS[name](0.4)
        assert sprite.x == pytest.approx(0.1 + 0.2 * share)
        assert sprite.tint.red == pytest.approx(min(max(255 * (1 - share), 0), 255), abs=0.5)
    stage.advance(0.6)
    assert {(sprite.x, sprite.tint) for sprite in sprites.values()} == {(0.3, (0, 0, 0, 255))}


def test_numbers_pairs_colours_and_a_users_own(stage):
    text = stage.add(ge.Text("a", color="black"))
    text.health, text.aim, text.glow = 10, (0, 0, 0), "black"
    text.tween(1, position=(10, 20), scale=3, anchor=1, color=(200, 0, 0), z=4)
    text.tween(1, lambda t: t * t, health=0, aim=(4, 8, 12), glow="#c80000", rotation=40)
    stage.advance(0.5)
    assert (text.position, text.scale, text.anchor, text.z) == ((5, 10), 2, (0.5, 0.5), 2)
    assert (text.color, text.glow) == ((100, 0, 0, 255), (50, 0, 0, 255))
    assert (text.health, text.aim, text.rotation) == (7.5, (1, 2, 3), 10)


@few_and_many
def test_a_subclass_that_replaces_a_setter_has_it_called(stage, count):
    class Snapped(ge.Sprite):
        x = property(ge.Sprite.x.fget, lambda self, x: ge.Sprite.x.fset(self, x // 10 * 10))

    sprites = [stage.add(Snapped(TEXTURE)) for _ in range(count)]
    for sprite in sprites:
        sprite.tween(1, position=(50, 50))
    stage.advance(0.5)
    assert {sprite.position for sprite in sprites} == {(20, 25)}


@pytest.mark.parametrize("ease", ["in_out_back", "in_out_elastic"])
def test_an_overshoot_raises_nothing(stage, sprite, ease):
    hurt, clip = ge.ColorMatrix(flash=1), stage.add(ge.MovieClip(numbered_frames(5), playing=False))
    sprite.tween(1, ease, of=hurt, flash=0).then(1, ease, flash=1)
    sprite.tween(2, ease, width=0, tint="red", alpha=0)
    clip.tween(2, "out_bounce", frame=4)
    stage.advance(2)
    assert (hurt.flash, sprite.width, sprite.tint, clip.frame) == (1, 0, (255, 0, 0, 255), 4)


def test_start_values_are_read_after_the_delay(stage, sprite):
    sprite.tween(1, x=100, delay=1)
    stage.advance(0.5)
    sprite.x = 50
    stage.advance(1)
    assert sprite.x == 75


@few_and_many
@pytest.mark.parametrize(
    ("yoyo", "expected"), [(False, [4, 8, 4, 8, 8, 8, 8, 8]), (True, [4, 8, 4, 0, 4, 8, 4, 0])]
)
def test_repeat_and_yoyo(stage, count, yoyo, expected):
    sprites, seen, ends = crowd(stage, count), [], []
    for sprite in sprites:
        sprite.tween(1, x=8, repeat=1, yoyo=yoyo, on_complete=lambda: ends.append(stage.time))
    stage.every(0.5, lambda: seen.append(sprites[-1].x))
    stage.advance(4)
    assert (seen, ends) == (expected, [4 if yoyo else 2] * count)


@law
@given(st.lists(st.integers(1, 400), min_size=2, max_size=5), st.sampled_from([1, 40]))
def test_a_sequence_does_not_depend_on_the_step_rate(milliseconds, count):
    def play(step_rate):
        stage, calls = ge.Stage(step_rate=step_rate), []
        for sprite in crowd(stage, count):
            tween = sprite.wait(0.013)
            for place, length in enumerate(milliseconds):
                tween.then(length / 1000, "in_quad", x=place * 50).call(lambda: calls.append(1))
            tween.repeat()
            sprite.tween(5, y=100)
            sprite.tween(2, y=-100, delay=0.123)
        stage.advance(1)
        return *sprite.position, len(calls)

    assert play(7) == pytest.approx(play(60)) == play(144)


def test_a_new_tween_takes_over(stage, sprite):
    calls = []
    old = sprite.tween(1, position=(100, 100), on_complete=lambda: calls.append(1))
    stage.advance(0.5)
    sprite.tween(1, x=0)
    stage.advance(0.25)
    assert (sprite.position, old.active) == ((37.5, 75), True)
    sprite.tween(0.25, y=0)
    stage.advance(2)
    assert (sprite.position, old.active, calls) == ((0, 0), False, [])


def test_takeover_knows_what_overlaps(stage, sprite):
    blur = ge.ColorMatrix()
    old = sprite.tween(1, scale_x=5), stage.tween(1, of=blur, hue=9), stage.tween(1, of=sprite, x=9)
    sprite.tween(1, width=8, x=1)
    sprite.tween(1, of=blur, hue=1)
    assert not any(tween.active for tween in old)


def test_one_that_starts_as_another_ends_lets_it_complete(stage, sprite):
    calls = []
    sprite.tween(1, x=0, delay=1)
    sprite.tween(1, x=100, on_complete=lambda: calls.append(1))
    stage.advance(1.5)
    assert (sprite.x, calls) == (50, [1])


@few_and_many
def test_a_tween_waits_off_the_stage_and_follows_its_node_to_another(stage, count):
    group = ge.Container()
    sprites = crowd(group, count)
    for sprite in sprites:
        sprite.tween(1, x=100)
        sprite.x = 20
    stage.add(group)
    stage.advance(0.25)
    group.remove()
    stage.advance(5)
    assert {sprite.x for sprite in sprites} == {40}
    other = ge.Stage(step_rate=20)
    other.advance(3)
    other.add(group)
    other.advance(0.25)
    assert {sprite.x for sprite in sprites} == {60}


def test_a_reused_node_follows_its_newest_tween(stage, sprite):
    sprite.tween(1, x=100)
    stage.advance(0.5)
    sprite.remove()
    sprite.x = 0
    sprite.tween(1, x=-10)
    stage.add(sprite)
    stage.advance(0.5)
    assert sprite.x == -5


@few_and_many
def test_one_started_by_a_clip_begins_at_its_start(stage, count):
    sprites = crowd(stage, count)
    clip = stage.add(ge.MovieClip(numbered_frames(2), fps=10, mode="hold"))
    clip.on("complete", lambda: [sprite.tween(1, x=100) for sprite in sprites])
    stage.advance(0.2)
    assert {sprite.x for sprite in sprites} == {0}


@pytest.mark.parametrize("count", [10, 40])
def test_tweens_that_remove_themselves_are_all_called(stage, count):
    calls = []
    for sprite in crowd(stage, count):
        sprite.tween(0.1, x=1).call(sprite.remove).call(lambda: calls.append(1))
    stage.advance(0.1)
    assert (len(calls), stage.children, stage._step_scheduler.lanes.by_key) == (count, (), {})


@pytest.mark.parametrize("kind", ["tween", "listener", "tick"])
def test_handles_that_cancel_themselves_are_all_called(stage, kind):
    start = {
        "tween": lambda callback: stage.wait(0.01).call(callback).repeat(),
        "listener": lambda callback: stage.on("quit", callback),
        "tick": stage.on_tick,
    }[kind]
    calls, handles = [], []
    for place in range(10):
        handles.append(start(lambda *_, at=place: (calls.append(at), handles[at].cancel())))
    for _ in range(2):
        stage.advance(0.1)
        stage.quit()
    assert calls == list(range(10))
    assert not any(handle.active for handle in handles)


def test_loops_that_take_no_time_go_round_once_a_step(stage, sprite):
    calls, repeats = [], []

    def again():
        calls.append(1)
        sprite.tween(0, x=1, on_complete=again)

    again()
    sprite.wait(0).call(lambda: repeats.append(1)).repeat()
    stage.advance(1)
    assert (len(calls), len(repeats)) == (61, 60)


def test_cancel_tweens_leaves_waits(stage, sprite):
    move, pause = sprite.tween(1, x=9, delay=1), sprite.wait(1)
    sprite.cancel_tweens()
    assert (move.active, pause.active) == (False, True)


def test_a_failing_ease_raises_once(stage, sprite):
    tween = sprite.tween(1, lambda t: 1 / 0, x=1)
    with pytest.raises(ZeroDivisionError):
        stage.advance(STEP)
    stage.advance(2)
    assert not tween.active


@pytest.mark.parametrize(
    ("arguments", "error", "named"),
    [
        ({"alhpa": 0}, TypeError, "'alpha'"),
        ({"x": "far"}, TypeError, "far"),
        ({"x": math.nan}, ValueError, "nan"),
        ({"position": 3}, TypeError, "3"),
        ({"anchor": (1, 2, 3)}, ValueError, "1, 2, 3"),
        ({"tint": "reed"}, ValueError, "reed"),
        ({"visible": False}, TypeError, "visible"),
        ({"bounds": (0, 0, 1, 1)}, TypeError, "read-only"),
        ({"ease": "out_bak"}, ValueError, "out_back"),
        ({"repeat": -1}, ValueError, "-1"),
        ({"delay": -2}, ValueError, "-2"),
        ({"on_complete": 5}, TypeError, "5"),
        ({"of": ge.ColorMatrix(), "flash": 2}, ValueError, "2"),
    ],
)
def test_a_bad_argument_fails_at_the_call(sprite, arguments, error, named):
    with pytest.raises(error, match=named):
        sprite.tween(1, **arguments)
    assert not sprite._timed_tasks


def test_nothing_can_follow_for_ever(sprite):
    with pytest.raises(ValueError, match="for ever"):
        sprite.tween(1, x=1, repeat=True).wait(1)


@few_and_many
@pytest.mark.parametrize("ease", ["linear", "in_out_quint", "out_bounce"])
def test_it_is_drawn_between_steps_from_the_first(stage, renderer, count, ease):
    renderer.resize(400, 20)
    dots = [stage.add(ge.Sprite(blip(), x=20, y=10, visible=not at)) for at in range(count)]
    for dot in dots:
        dot.tween(0.2, ease, x=380)
    at_steps = [20 + 360 * ge.EASINGS[ease](step / 12) for step in range(13)]
    for frame in range(1, 32):
        stage.advance(1 / 144)
        expected = np.interp(frame / 144, np.arange(13) / 60, at_steps)
        assert centroid(drawn(renderer, stage))[0] == pytest.approx(expected, abs=0.1)


@few_and_many
def test_a_repeat_does_not_smear_back(stage, renderer, count):
    renderer.resize(400, 20)
    for at in range(count):
        dot = stage.add(ge.Sprite(blip(), x=50, y=10, visible=not at))
        dot.tween(0.25, x=350, repeat=True)
    stage.advance(0.25 + STEP / 2)
    assert centroid(drawn(renderer, stage))[0] == pytest.approx(60, abs=0.1)


def test_nodes_that_leave_with_things_running_are_freed(stage):
    never, left = ge.Future(), []

    async def linger(node):
        await ge.wait_any(never, stage.wait_for("key_down"), node.wait(99))

    for _ in range(200):
        node = stage.add(ge.Sprite(TEXTURE))
        node.tween(1, x=9, z=1, repeat=True)
        node.on_tick(lambda seconds: None)
        node.start_coroutine(linger(node))
        stage.advance(STEP)
        node.remove()
        left.append(weakref.ref(node))
    del node
    gc.collect()
    scheduler = stage._step_scheduler
    assert not any(reference() for reference in left)
    assert scheduler.lanes.by_key == scheduler.tick_hooks.places == {}
    assert len(scheduler.alarms) == 0
    assert not list(stage._event_listeners.callbacks("key_down"))


def test_on_tick_runs_once_a_frame_after_the_steps(stage, sprite):
    seen = []
    sprite.on_tick(lambda seconds: seen.append((seconds, stage.time)))
    stage.advance(0.5)
    stage.paused = True
    stage.advance(0.25)
    stage.tick()
    sprite.remove()
    stage.advance(1)
    assert seen == [(0.5, 0.5), (0.25, 0.5), (0, 0.5)]


def test_on_tick_cannot_advance_the_stage(stage):
    stage.on_tick(stage.advance)
    with pytest.raises(ge.Error, match="inside"):
        stage.advance(0)

import random
import time

import pytest
from helpers import STEP, numbered_frames, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge


def play_game(frame_times):
    """A small chaotic game, with every kind of callback and a change of time scale."""
    stage, chance, log = ge.Stage(32, 32), random.Random(1), []
    clip = stage.add(ge.MovieClip(ge.Animation(numbered_frames(7), 23), x=16, y=9))
    clip.speed_y = 0

    @clip.on_update
    def fall(dt):
        clip.speed_y += 90 * dt
        clip.y = (clip.y + clip.speed_y * dt) % 32

    def flap(frame):
        clip.speed_y -= chance.random() * 9
        log.append((stage.time, frame))

    clip.on("frame", flap)
    clip.on("loop", lambda: clip.freeze(chance.random() / 9))
    stage.every(0.37, lambda: setattr(stage, "time_scale", chance.choice([0.3, 1, 1.7])))
    stage.every(0.11, lambda: stage.after(chance.random(), lambda: log.append(clip.y)))
    for seconds in frame_times:
        stage.advance(seconds)
    return log, stage.time, clip.y, clip.speed_y, clip.frame, shot(stage).tobytes()


@pytest.mark.parametrize("fps", [24, 60, 144])
def test_the_same_state_at_any_frame_rate(fps):
    result = play_game([1 / fps] * (5 * fps))
    assert result == play_game([5])
    assert len(result[0]) > 50


@given(st.lists(st.floats(0, 2), max_size=200))
def test_the_same_state_under_random_frame_times(moments):
    ends = [*sorted(moments), 2]
    frame_times = [end - start for start, end in zip([0, *ends], ends, strict=False)]
    assert play_game(frame_times) == play_game([2])


@pytest.mark.parametrize(
    ("interval", "fps", "count"), [(0.1, 24, 600), (1 / 60, 144, 3600), (0.004, 60, 15000)]
)
def test_repeating_timers_do_not_run_slow(interval, fps, count):
    stage, calls = ge.Stage(), []
    stage.every(interval, lambda: calls.append(1))
    for _ in range(60 * fps):
        stage.advance(1 / fps)
    assert len(calls) == count


@pytest.mark.parametrize("rate", [11, 30, 60, 240])
def test_steps_are_fixed(rate):
    stage, steps = ge.Stage(step_rate=rate), []
    stage.on_update(steps.append)
    stage.advance(2)
    assert (steps, stage.time) == ([1 / rate] * 2 * rate, 2)


def test_pause_and_time_scale():
    stage, steps = ge.Stage(), []
    stage.on_update(steps.append)
    stage.after(0.5, lambda: setattr(stage, "paused", True))
    stage.advance(9)
    assert len(steps) == 30
    stage.paused, stage.time_scale = False, 0.5
    stage.advance(1 + 2 * STEP)  # The step that paused had only been entered.
    assert steps == [STEP] * 60
    stage.time_scale = 0
    stage.advance(9)
    assert len(steps) == 60


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    return now


def test_tick_follows_the_wall_clock_and_caps_a_stall(clock):
    stage = ge.Stage()
    assert (stage.tick(), stage.time) == (0, 0)
    clock[0] += 0.1
    stage.tick()
    assert (stage.time, stage.frame_time) == (0.1, pytest.approx(0.1))
    clock[0] += 5
    assert (stage.tick(), stage.time) == (0.25, 0.35)


def test_slow_steps_do_not_snowball(clock):
    stage = ge.Stage()
    stage.on_update(lambda dt: clock.__setitem__(0, clock[0] + 0.03))
    for _ in range(20):
        clock[0] += STEP
        before = clock[0]
        stage.tick()
        assert clock[0] - before < 0.07


def test_things_that_remove_themselves_skip_nothing():
    stage, calls = ge.Stage(), []

    def once(register, kind):
        handle = register(lambda *_: (calls.append(kind), handle.cancel()))
        return handle

    handles = []
    for _ in range(10):
        node = stage.add(ge.Sprite(solid()))
        node.on_update(lambda dt, node=node: (calls.append("node"), node.remove()))
        handles.append(once(stage.on_update, "update"))
        handles.append(once(stage.every(STEP), "timer"))
        handles.append(once(stage.on("key_down"), "listener"))
    for key in "ab":
        stage.advance(STEP)
        stage.input.feed("key_down", key=key)
        assert sorted(calls) == sorted(["node", "update", "timer", "listener"] * 10)
    assert stage.children == ()
    assert not any(handle.active for handle in handles)


def test_tasks_run_only_on_a_stage_and_keep_their_time_left():
    stage, group, log = ge.Stage(), ge.Container(), []
    node = group.add(ge.Sprite(solid()))
    node.after(0.5, lambda: log.append(stage.time))
    stage.advance(1)
    stage.add(group)
    stage.advance(0.2)
    group.remove()
    stage.advance(1)
    stage.add(group)
    stage.advance(1)
    assert log == [2.5]


def test_decorators_give_handles_that_are_still_functions():
    stage, log = ge.Stage(), []

    @stage.after(0)
    def again():
        log.append(stage.time)
        stage.after(0, again)

    stage.advance(3 * STEP)
    assert log == [1 / 60, 2 / 60, 3 / 60]
    assert not again.active


def test_an_exception_in_a_callback_leaves_the_stage_usable():
    stage, steps = ge.Stage(), []
    stage.on_update(steps.append)
    stage.after(0, lambda: stage.advance(1))
    with pytest.raises(ge.Error, match="inside one of its own callbacks"):
        stage.advance(STEP)
    stage.advance(3 * STEP)
    assert steps


def test_cancelled_timers_do_not_pile_up():
    stage = ge.Stage()
    for seconds in range(1000):
        stage.after(seconds, print).cancel()
        stage.on_update(print).cancel()
    scheduler = stage._step_scheduler
    assert len(scheduler.alarms) == len(scheduler.updates._calls) == 0
    assert len(scheduler.alarms._steps) < 20


@given(st.lists(st.tuples(st.integers(1, 90), st.booleans(), st.integers(0, 40)), max_size=12))
def test_timers_ring_by_time_within_a_step_and_may_cancel_one_another(plans):
    def play(step_rate):
        stage, log, handles = ge.Stage(step_rate=step_rate), [], {}
        for number, (ticks, repeats, victim) in enumerate(plans):

            def ring(number=number, victim=victim):
                log.append(number)
                if victim in handles:
                    handles[victim].cancel()

            handles[number] = (stage.every if repeats else stage.after)(ticks / 400, ring)
        stage.advance(0.5)
        return log

    expected, due = [], {number: (plan[0], number) for number, plan in enumerate(plans)}
    while due and min(due.values())[0] <= 200:
        expected.append(number := min(due, key=due.get))
        (ticks, repeats, victim), (time, _) = plans[number], due.pop(number)
        if repeats:
            due[number] = time + ticks, len(plans) + len(expected)
        due.pop(victim, None)
    assert play(2) == play(60) == play(400) == expected


def test_timers_that_an_exception_cut_off_ring_in_the_next_step():
    stage, log = ge.Stage(), []
    stage.after(0.001, lambda: 1 / 0)
    for name, seconds in ("late", 0.02), ("early", 0.002):
        stage.after(seconds, lambda name=name: log.append(name))
    with pytest.raises(ZeroDivisionError):
        stage.advance(STEP)
    stage.advance(2 * STEP)  # The step that raised had only been entered.
    assert log == ["early", "late"]


def test_an_update_that_is_started_in_an_update_waits_for_the_next_step():
    stage, log = ge.Stage(), []
    first = stage.on_update(lambda dt: (first.cancel(), stage.on_update(log.append)))
    stage.advance(3 * STEP)
    assert len(log) == 2


def test_idle_time_is_skipped_without_missing_a_timer():
    stage, times = ge.Stage(), []
    stage.every(86_400, lambda: times.append(stage.time))
    stage.advance(604_800)
    assert times == [86_400 * day for day in range(1, 8)]


@pytest.mark.parametrize(("seconds", "calls"), [(0.025, 400), (0.11, 90), (0.001, 600)])
def test_a_chain_of_timers_does_not_drift_and_has_at_most_one_link_a_step(seconds, calls):
    stage, log = ge.Stage(), []

    @stage.after(seconds)
    def again():
        log.append(stage.time)
        stage.after(seconds, again)

    stage.advance(10)
    assert len(log) == calls


@pytest.mark.parametrize("hook", ["on_update", "on_tick"])
def test_a_node_that_is_taken_out_and_put_back_by_an_earlier_callback_keeps_its_turn(hook):
    stage, log = ge.Stage(), []
    first, second, third = (stage.add(ge.Container()) for _ in range(3))

    def shuffle(seconds):
        if not log:
            for node in (second, second, third):
                node.remove()
                stage.add(node)
            third.remove()
        log.append("first")

    getattr(first, hook)(shuffle)
    getattr(second, hook)(lambda seconds: log.append("second"))
    getattr(third, hook)(lambda seconds: log.append("third"))
    getattr(stage, hook)(lambda seconds: log.append("stage"))
    stage.advance(STEP)
    stage.advance(STEP)
    assert log == ["first", "second", "stage", "first", "stage", "second"]

import contextlib
import gc

import pytest
from helpers import STEP, covered, numbered_frames, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.images.animation import MODES


def staged(count=4, fps=10, clip=None, **options):
    animation = ge.Animation(numbered_frames(count), fps, **options)
    return ge.Stage(4, 4).add(ge.MovieClip(animation, anchor=0, **(clip or {})))


def log_of(clip):
    log = []
    clip.on("frame", log.append)
    for event in ("loop", "complete"):
        clip.on(event, lambda event=event: log.append(event))
    return log


def on_show(stage):
    return shot(stage)[0, 0, 0]


@pytest.mark.parametrize(
    ("mode", "reverse", "events", "rest"),
    [
        ("loop", False, [1, 2, 0, "loop", 1, 2], 2),
        ("loop", True, [1, 0, 2, "loop", 1, 0], 0),
        ("pingpong", False, [1, 2, 1, 0, "loop", 1], 1),
        ("pingpong", True, [1, 0, 1, 2, "loop", 1], 1),
        ("hold", False, [1, 2, "complete"], 2),
        ("hold", True, [1, 0, "complete"], 0),
        ("rewind", False, [1, 2, "complete"], 0),
        ("remove", False, [1, 2, "complete"], 2),
    ],
)
def test_modes(mode, reverse, events, rest):
    clip = staged(3, mode=mode, clip={"reverse": reverse})
    stage, log = clip.stage, log_of(clip)
    stage.advance(0.55)
    assert (log, clip.frame, clip.playing) == (events, rest, "complete" not in events)
    assert stage.children == (() if mode == "remove" else (clip,))
    assert mode == "remove" or on_show(stage) == rest


def test_no_frame_event_is_lost():
    clip = staged(10)
    log = log_of(clip)
    clip.stage.advance(0.55)
    assert log == [1, 2, 3, 4, 5]
    fast = staged(241, fps=240)
    log = log_of(fast)
    fast.stage.advance(1)
    assert log == list(range(1, 241))


@pytest.mark.parametrize("fps", [10, 600])
def test_a_callback_that_stops_on_a_frame_leaves_it_there(fps):
    clip = staged(10, fps)
    clip.on("frame", lambda frame: frame == 3 and clip.stop())
    clip.stage.advance(0.55)
    assert (clip.frame, on_show(clip.stage)) == (3, 3)


@pytest.mark.parametrize(("count", "fps", "step"), [(5, 10, 30), (13, 13, 60), (11, 22, 30)])
def test_completion_comes_once_and_on_time(count, fps, step):
    clip, completions = staged(count, fps, mode="hold"), []
    clip.on("complete", lambda: completions.append(number))
    for number in range(1, 200):  # noqa: B007
        clip.stage.advance(STEP)
    assert completions == [step]


@given(
    st.lists(st.integers(1, 30), min_size=1, max_size=5),
    st.sampled_from(MODES[:4]),
    st.sampled_from([0.5, 1, 3]),
    st.integers(1, 90),
)
def test_a_crowd_and_a_lone_clip_show_the_frame_that_the_durations_give(
    lengths, mode, speed, steps
):
    cycle = list(range(len(lengths)))
    cycle += cycle[-2:0:-1] if mode == "pingpong" else []
    slots = [frame for frame in cycle for _ in range(lengths[frame])]
    slot = int(steps * 2 * speed)
    expected = slots[slot % len(slots)]
    if slot >= len(slots) and mode in ("hold", "rewind"):
        expected = slots[-1] if mode == "hold" else 0
    durations = [length / 120 for length in lengths]
    animation = ge.Animation(numbered_frames(len(lengths)), durations=durations, mode=mode)
    for count in (1, 30):
        stage = ge.Stage(4, 4)
        clips = [stage.add(ge.MovieClip(animation, speed=speed)) for _ in range(count)]
        log_of(clips[0])
        stage.advance(steps / 60)
        assert {clip.frame for clip in clips} == {on_show(stage)} == {expected}


def test_python_runs_only_for_clips_with_a_listener_due(monkeypatch):
    stage, animation, woken = ge.Stage(), ge.Animation(numbered_frames(4), 60), []
    clips = [stage.add(ge.MovieClip(animation)) for _ in range(100)]
    clips[7].on("loop", lambda: None)
    catch_up = ge.MovieClip._cross_frames
    monkeypatch.setattr(
        ge.MovieClip, "_cross_frames", lambda c, **k: (woken.append(c), catch_up(c, **k))
    )
    stage.advance(8 / 60)
    assert woken == [clips[7]] * 2


@pytest.fixture
def hero():
    frames = numbered_frames(8)
    atlas = ge.Atlas({f"idle{i}": frames[i] for i in range(4)} | {"portrait": frames[7]})
    atlas.animations["attack"] = ge.Animation(frames[4:], 10, mode="hold", labels={"strike": 2})
    return ge.Stage(4, 4).add(ge.MovieClip(atlas, "idle"))


def test_switching_by_name_index_or_frame_name(hero):
    log = log_of(hero)
    hero.on("complete", lambda: hero.play(0))
    hero.play("attack")
    assert (hero.animation_name, hero.mode, on_show(hero.stage)) == ("attack", "hold", 4)
    hero.stage.advance(0.4)
    assert (log, hero.animation_name, hero.playing) == ([0, 1, 2, 3, "complete", 0], "idle", True)
    hero.play("portrait")
    assert on_show(hero.stage) == 7


def test_play_carries_on_unless_restarted_or_complete(hero):
    hero.stage.on_update(lambda dt: hero.playing and hero.play("attack"))
    hero.stage.advance(0.25)
    assert hero.frame == 2
    hero.play("attack", restart=True)
    assert hero.frame == 0
    hero.stage.advance(1)
    assert (hero.frame, hero.playing) == (3, False)
    hero.play(mode="loop")
    hero.stage.advance(0.5)
    assert (hero.frame, hero.playing) == (1, True)


def test_goto_by_index_or_label(hero):
    hero.play("attack")
    hero.goto_and_stop("strike")
    hero.stage.advance(1)
    assert (hero.frame, on_show(hero.stage), hero.texture) == (2, 6, hero.animation.frames[2])
    hero.goto_and_play(-4)
    hero.stage.advance(0.1)
    assert hero.frame == 1


def test_unknown_names_suggest_the_nearest_and_change_nothing(hero):
    with pytest.raises(ValueError, match=r"unknown animation 'atack'\. Did you mean 'attack'"):
        hero.play("atack")
    with pytest.raises(ValueError, match="no animation 9"):
        hero.play(9)
    with pytest.raises(ValueError, match="Did you mean 'hold'"):
        hero.play("attack", mode="held")
    with pytest.raises(ValueError, match="unknown label"):
        hero.goto_and_stop("strike")
    with pytest.raises(KeyError, match="Did you mean 'portrait'"):
        ge.Atlas({"portrait": solid()}).frames["portait"]
    hero.stage.advance(2 / 24)
    assert (hero.animation_name, hero.frame) == ("idle", 2)


def test_own_fps_speed_and_direction():
    clip = staged(20)
    stage, seen = clip.stage, []
    for name, value in [("fps", 20), ("speed", 2), ("reverse", True), ("speed", -1), ("fps", None)]:
        setattr(clip, name, value)
        stage.advance(0.1)
        seen.append(clip.frame)
    assert seen == [2, 6, 2, 4, 5]


def test_reversing_a_pingpong_turns_it_round():
    clip = staged(5, mode="pingpong")
    clip.stage.advance(0.6)
    log = log_of(clip)
    clip.reverse = True
    clip.stage.advance(0.1)
    assert log == [3]


def test_hit_stop_delays_by_exactly_its_length():
    clip, times = staged(mode="hold"), []
    clip.on("frame", lambda frame: frame == 2 and (clip.freeze(0.25), clip.freeze(0.1)))
    clip.on("complete", lambda: times.append(clip.stage.time))
    clip.stage.advance(0.5)
    assert (clip.frame, clip.playing) == (2, True)
    clip.stage.advance(0.5)
    assert times == [0.65]


def test_offsets_move_the_picture_and_the_bounds():
    stage = ge.Stage(20, 20)
    animation = ge.Animation([solid()] * 2, 10, offsets=[(0, 0), (3, -2)])
    clip = stage.add(ge.MovieClip(animation, x=10, y=10, scale_x=-1))
    stage.advance(0.1)
    assert covered(shot(stage)) == (5, 8, 6, 9)
    assert clip.bounds == stage.bounds == (5, 6, 4, 4)


def test_a_clip_waits_while_it_is_off_stage():
    clip = staged(10)
    stage = clip.stage
    stage.advance(0.15)
    clip.remove()
    stage.advance(1)
    other = ge.Stage(4, 4, step_rate=20)
    other.add(clip)
    other.advance(0.05)
    assert (clip.frame, on_show(other)) == (2, 2)


def test_listeners_run_in_the_order_the_clips_were_made_and_may_remove_others():
    stage, animation, order = ge.Stage(), ge.Animation(numbered_frames(2), 60), []
    for _ in range(100):
        ge.MovieClip(animation)
    gc.collect()
    clips = [stage.add(ge.MovieClip(animation)) for _ in range(60)]
    for number, clip in enumerate(clips):
        clip.on("frame", lambda _, n=number: (order.append(n), clips[n + 1].remove()))
    stage.advance(STEP)
    assert order == list(range(0, 60, 2))


def test_no_listener_hears_a_frame_of_the_animation_that_was_left(hero):
    heard = []
    hero.on("frame", lambda frame: frame == 3 and hero.play("attack"))
    hero.on("frame", lambda frame: heard.append((hero.animation_name, frame)))
    hero.stage.advance(1)
    assert heard == [("idle", 1), ("idle", 2), *(("attack", frame) for frame in range(4))]


def test_a_jump_from_a_listener_is_heard_after_the_frame_that_caused_it():
    clip = staged(10)
    clip.on("frame", lambda frame: frame == 2 and clip.goto_and_play(7))
    log = log_of(clip)
    clip.stage.advance(0.3)
    assert log == [1, 2, 7, 8]
    clip.on("frame", lambda frame: clip.goto_and_play(9 - frame))
    with pytest.raises(ge.Error, match="without end"):
        clip.goto_and_play(0)


@pytest.mark.parametrize("fps", [24, 50, 240])
def test_a_clip_that_restarts_itself_keeps_time(fps):
    clip = staged(3, fps, mode="hold")
    log = log_of(clip)
    clip.on("complete", clip.play)
    clip.stage.advance(6)
    assert log.count("complete") == 2 * fps


@pytest.mark.parametrize("extras", [0, 30])
def test_bystanders_do_not_change_what_a_listener_sees(extras):
    hero = staged(10)
    foe, *_ = (hero.stage.add(ge.MovieClip(hero.animation)) for _ in range(1 + extras))
    foe.on("complete", print)
    hero.on("frame", lambda frame: frame == 2 and foe.stop())
    hero.stage.advance(0.5)
    assert foe.frame == 2


def test_two_blows_in_one_step_both_land_despite_hit_stop():
    hero, times = staged(10), []
    fighters = hero, hero.stage.add(ge.MovieClip(hero.animation))

    def land(frame):
        if frame == 2:
            times.append(hero.stage.time)
            for fighter in fighters:
                fighter.freeze(0.1)

    for fighter in fighters:
        fighter.on("frame", land)
    hero.stage.advance(0.4)
    assert (times, [fighter.frame for fighter in fighters]) == ([0.2, 0.2], [3, 3])


def test_reversing_before_the_start_plays_the_whole_animation_backwards():
    clip = staged(3, mode="hold")
    clip.reverse = True
    log = log_of(clip)
    clip.stage.advance(1)
    assert log == [1, 0, "complete"]


def test_a_subclass_may_use_the_obvious_private_names_and_add_events():
    class Enemy(ge.MovieClip):
        events = ("died",)

    enemy = ge.Stage(4, 4).add(Enemy(numbered_frames(3), fps=10, mode="hold"))
    for name in [
        "speed",
        "fps",
        "jump",
        "world",
        "start",
        "size",
        "stage",
        "parent",
        "texture",
        "playing",
        "move_to",
    ]:
        setattr(enemy, f"_{name}", 200)
    log = log_of(enemy)
    enemy.on("died", print)
    enemy.play(restart=True)
    enemy.stage.advance(0.3)
    assert (log, enemy.bounds) == ([0, 1, 2, "complete"], (-2, -2, 4, 4))


ACTS = {
    "look": lambda clip: None,
    "stop": lambda clip: clip.stop(),
    "play": lambda clip: clip.play(),
    "jump": lambda clip: clip.goto_and_play(2),
    "switch": lambda clip: clip.play("other"),
    "freeze": lambda clip: clip.freeze(0.05),
    "turn": lambda clip: setattr(clip, "speed", -clip.speed),
    "hurry": lambda clip: setattr(clip, "fps", 200),
    "leave": lambda clip: clip.remove(),
    "listen": lambda clip: clip.on("loop", lambda: clip.log.append("looped")),
    "fail": lambda clip: 1 / 0,
}


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["frame", "loop"]),
            st.sampled_from([25, 60, 70]),
            st.integers(1, 6),
            st.sampled_from(list(ACTS)),
            st.integers(-1, 2),
        ),
        min_size=2,
        max_size=6,
    )
)
def test_listeners_hear_and_see_the_same_in_a_crowd(plans):
    frames = numbered_frames(5)
    source = {"main": ge.Animation(frames[:3]), "other": ge.Animation(frames, 40, mode="hold")}

    def play(extras):
        stage, log = ge.Stage(), []
        for _ in range(extras):
            stage.add(ge.MovieClip(source, fps=60)).on("frame", lambda frame: None)
        clips = [stage.add(ge.MovieClip(source, fps=plan[1])) for plan in plans]
        for number, (event, _, when, act, offset) in enumerate(plans):
            clips[number].log, other = log, clips[(number + offset) % len(clips)]

            def hear(*frame, number=number, when=when, act=act, other=other, calls=[]):  # noqa: B006
                calls.append(1)
                log.append((stage.time, number, frame, act == "look" and other.frame))
                if len(calls) == when:
                    ACTS[act](other)
                    log.append("done")

            clips[number].on(event, hear)
            if when % 2:
                clips[number].on(event, lambda *frame: log.append(frame))
        for _ in range(30):
            with contextlib.suppress(ZeroDivisionError):
                stage.advance(STEP)
            log.append([clip.frame for clip in clips])
        return log

    assert play(40) == play(0)


@pytest.mark.parametrize("question", ["overlapping", "bounds", "hit test"])
def test_a_listener_that_measures_many_clips_finds_each_on_the_frame_that_it_reports(question):
    stage, answers = ge.Stage(), []
    frames = solid(width=40), solid(width=4)
    crowd = stage.add(ge.Container())
    clips = [crowd.add(ge.MovieClip(ge.Animation(frames, 60), x=100)) for _ in range(40)]
    ask = {
        "overlapping": lambda: bool(ge.overlapping((110, 0), clips)),
        "bounds": lambda: crowd.bounds.contains(110, 0),
        "hit test": lambda: stage.hit_test(110, 0) is not None,
    }[question]
    for clip in clips:
        clip.on("frame", lambda frame: answers.append(ask()))
    stage.advance(STEP)
    assert answers == [True] * 39 + [False]

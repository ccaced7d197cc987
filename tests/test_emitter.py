"""Births, lives and motion, read from `count` and `positions`."""

import gc
import math
import tracemalloc
import weakref

import numpy as np
import pytest
from helpers import STEP, solid
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import glengine as ge

DOT = solid()


def staged(**options):
    stage = ge.Stage(200, 200)
    return stage, stage.add(ge.Emitter(DOT, **{"seed": 1} | options))


def play(stage, seconds, fps):
    for _ in range(round(seconds * fps)):
        stage.advance(1 / fps)


def slide(node, speed):
    node.on_update(lambda dt: setattr(node, "x", node.x + speed * dt))


def points(emitter):
    return emitter.positions @ [1, 1j]


# Births


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("rate", [100, 2000])
def test_births_are_evenly_spaced_along_the_path(fps, rate):
    stage, emitter = staged(rate=rate, speed=0, life=5)
    slide(emitter, 600)
    play(stage, 1, fps)
    assert emitter.count == rate
    assert_allclose(points(emitter), 600 * np.arange(1, rate + 1) / rate, atol=1e-3)


def test_births_are_evenly_spaced_in_time():
    stage, emitter = staged(rate=250, speed=100, direction=0, life=5)
    stage.advance(1)
    assert_allclose(points(emitter), 100 * np.arange(250)[::-1] / 250, atol=1e-3)


def test_a_turning_emitter_sweeps_evenly():
    stage, emitter = staged(rate=600, speed=0, direction=0, radius=10, life=5)
    emitter.on_update(lambda dt: setattr(emitter, "rotation", emitter.rotation + 600 * dt))
    stage.advance(0.25)
    assert_allclose(np.angle(points(emitter), deg=True), np.arange(1, 151), atol=1e-3)


@pytest.mark.parametrize("inside_a_step", [False, True])
@pytest.mark.parametrize("how", ["teleport", "parent", "jump", "uninterpolated"])
def test_a_jump_leaves_no_trail(how, inside_a_step):
    stage = ge.Stage()
    ship = stage.add(ge.Container(interpolate=how != "uninterpolated"))
    emitter = ship.add(ge.Emitter(DOT, rate=600, speed=0, life=5, space="stage"))
    end = 700 if how == "jump" else 30
    jump = {
        "teleport": lambda: emitter.teleport(end, 0),
        "parent": lambda: ship.teleport(end, 0),
    }.get(how, lambda: setattr(ship, "x", end))
    stage.advance(0.1)
    stage.after(0.01, jump) if inside_a_step else jump()
    stage.advance(0.1)
    assert_allclose(points(emitter), [0] * 60 + [end] * 60)


def test_placing_a_new_emitter_leaves_no_trail():
    stage, emitter = staged(rate=600, speed=0, life=5, prewarm=1, burst=5)
    emitter.position = 30, 40
    assert_allclose(points(emitter), [30 + 40j] * 605)
    stage.advance(0.1)
    assert_allclose(points(emitter), [30 + 40j] * 665)


def test_bursts_stay_where_they_were_made():
    stage, emitter = staged(rate=0, speed=0)
    for x in (10, 20):
        emitter.x = x
        emitter.burst(2)
    assert emitter.count == 4
    stage.advance(0.5)
    assert_allclose(points(emitter), [10, 10, 20, 20])


def test_the_seed_decides_all_at_any_frame_rate():
    def run(fps, seed):
        stage, emitter = staged(rate=333, life=(0.2, 1), circle=9, drag=(0, 2), seed=seed)
        slide(emitter, 70)
        stage.every(0.3, lambda: emitter.burst(200))
        stage.after(0.7, lambda: setattr(emitter, "speed", 5))
        play(stage, 1.5, fps)
        return emitter.positions.tobytes()

    assert run(2, 7) == run(24, 7) == run(144, 7) != run(144, 8)


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 60, 240, 3000]),
            st.integers(0, 400),
            # Never an exact age of a particle.
            st.sampled_from([(ticks + 0.5) / 12_000 for ticks in (50, 1500, 8000, 36_000)]),
            st.integers(1, 50),
        ),
        max_size=8,
    )
)
def test_the_living_are_those_born_less_than_a_life_ago(phases):
    stage, emitter = staged(speed=1, direction=0)
    born = []
    for rate, burst, life, steps in phases:
        emitter.rate, emitter.life = rate, life
        emitter.burst(burst)
        born += [(stage.time, life)] * burst
        born += [(stage.time + (n + 1) / rate, life) for n in range(rate * steps // 60)]
        stage.advance(steps * STEP)
        ages = [stage.time - birth for birth, life in born if stage.time - birth < life]
        assert emitter.count == len(ages)
        assert_allclose(emitter.positions[:, 0], ages, atol=1e-5)


def test_a_prewarmed_emitter_is_as_one_that_has_run():
    options = {"rate": 50, "speed": 40, "direction": 0, "life": 1.01}
    stage, run = staged(**options)
    stage.advance(30)
    assert_allclose(ge.Emitter(DOT, prewarm=30, **options).positions, run.positions, atol=1e-3)
    assert ge.Emitter(DOT, prewarm=30, duration=5).count == 0


def test_max_count_holds_births_back():
    stage, emitter = staged(rate=1000, life=(0.1, 1), max_count=50)
    emitter.burst(10**12)
    for _ in range(100):
        assert emitter.count == 50
        stage.advance(STEP)


# Starting and ending


def test_timers_start_and_stop_the_stream_on_time():
    stage, emitter = staged(rate=120, life=9, emitting=False)
    stage.after(0.5, emitter.start)
    stage.after(1, emitter.stop)
    stage.advance(2)
    assert (emitter.count, emitter.emitting) == (60, False)


def test_the_duration_ends_the_stream_and_start_renews_it():
    stage, emitter = staged(rate=1000, life=9, duration=0.255)
    stage.advance(1)
    assert (emitter.count, emitter.emitting) == (255, False)
    emitter.start()
    stage.advance(1)
    assert emitter.count == 510


@pytest.mark.parametrize(
    ("options", "step"),
    [({"burst": 9}, 30), ({"rate": 60, "duration": 1}, 90), ({"rate": 1, "duration": 0.5}, 30)],
)
def test_it_completes_once_as_the_last_particle_dies(options, step):
    stage, emitter = staged(life=0.5, **options)
    seen = []
    emitter.on("complete", lambda: seen.append((round(stage.time * 60), emitter.count)))
    play(stage, 3, 60)
    assert seen == [(step, 0)]
    assert emitter.parent is stage


def test_a_slow_stream_or_an_unused_emitter_does_not_complete():
    stage, slow = staged(rate=1, life=0.1, remove_when_complete=True)
    unused = stage.add(ge.Emitter(DOT, rate=0, remove_when_complete=True))
    stage.advance(5)
    assert stage.children == (slow, unused)


def test_those_that_remove_themselves_all_go_and_are_freed():
    stage, calls = ge.Stage(), []
    for _ in range(10):
        emitter = stage.add(ge.Emitter(DOT, burst=5, remove_when_complete=True))
        emitter.on("complete", lambda: calls.append(1))
    gone = weakref.ref(emitter)
    del emitter
    stage.advance(2)
    assert (len(calls), stage.children, gone()) == (10, (), None)


def test_a_listener_may_keep_it_going():
    stage, emitter = staged(burst=1, life=0.5, remove_when_complete=True)
    emitter.on("complete", lambda: emitter.burst(3))
    stage.advance(1.2)
    assert (emitter.count, emitter.parent) == (3, stage)


def test_clear_ends_the_particles_and_not_the_stream():
    stage, emitter = staged(rate=60, life=9)
    stage.advance(1)
    emitter.clear()
    assert emitter.positions.shape == (0, 2)
    stage.advance(0.5)
    assert emitter.count == 30


def test_it_runs_only_on_a_stage_whose_time_runs():
    stage, emitter = staged(rate=60, life=9)
    stage.paused = True
    stage.advance(1)
    stage.paused, stage.time_scale = False, 0.5
    stage.advance(1)
    before = emitter.positions
    emitter.remove()
    stage.advance(1)
    assert emitter.count == 30
    assert_allclose(emitter.positions, before)
    other = ge.Stage(step_rate=25)
    other.add(ge.Container()).add(emitter)
    other.advance(1)
    assert emitter.count == 90


def test_a_finished_emitter_lets_the_stage_rest():
    stage, _ = staged(burst=5)
    stage.advance(1e7)  # Step by step, this would take hours.


# Sources and motion


def test_the_sources_are_filled_evenly():
    def starts(**source):
        return ge.Emitter(DOT, burst=20_000, seed=1, x=5, y=7, **source).positions - (5, 7)

    assert not starts().any()
    line, box, disc = starts(line=(40, 20)), starts(box=(40, 10)), starts(circle=30)
    assert_allclose(line[:, 0], 2 * line[:, 1], atol=1e-4)
    quartiles = np.linspace(0, 1, 5)
    assert_allclose(np.quantile(line[:, 0], quartiles), 40 * quartiles - 20, atol=0.5)
    assert_allclose(np.quantile(box / (40, 10), quartiles, 0).T, [quartiles - 0.5] * 2, atol=0.02)
    assert_allclose(np.quantile(np.hypot(*disc.T) ** 2, quartiles) / 900, quartiles, atol=0.02)
    assert_allclose(np.hypot(*starts(radius=12).T), 12, atol=1e-4)


def test_ranges_and_spread_are_uniform():
    stage, emitter = staged(burst=20_000, life=2, speed=(10, 30), direction=90, spread=40)
    stage.advance(1)
    assert_allclose(np.quantile(abs(points(emitter)), [0, 0.5, 1]), [10, 20, 30], atol=0.3)
    angles = np.angle(points(emitter), deg=True)
    assert_allclose(np.quantile(angles, [0, 0.5, 1]), [70, 90, 110], atol=0.5)


@given(st.sampled_from([0, 1e-4, 0.05, 0.2, 3, 500]), st.integers(1, 200), st.integers(0, 359))
def test_gravity_and_drag_follow_their_formula(drag, steps, degrees):
    options = {"speed": 80, "direction": degrees, "gravity": (10, 200), "drag": drag}
    stage, emitter = staged(burst=1, life=9, **options)
    stage.advance(t := steps * STEP)
    velocity, gravity = 80 * np.exp(1j * math.radians(degrees)), 10 + 200j
    expected = velocity * t + gravity * t * t / 2
    if drag:
        expected = gravity / drag * t - (velocity - gravity / drag) * math.expm1(-drag * t) / drag
    assert_allclose(points(emitter), [expected], atol=1e-3)


@pytest.mark.parametrize(("radial", "tangential"), [(90, 0), (0, 90), (-40, 30), (-100, -60)])
def test_radial_and_tangential_acceleration_match_a_fine_integration(radial, tangential):
    options = {"radial_acceleration": radial, "tangential_acceleration": tangential}
    stage, emitter = staged(
        burst=1, life=2, radius=20, speed=150, direction=0, gravity=(0, 30), drag=0.5, **options
    )
    stage.advance(1.5)
    place, velocity, dt = 20 + 0j, 150 + 0j, 1e-4
    for _ in range(15_000):
        velocity += (30j + complex(radial, tangential) * place / abs(place) - 0.5 * velocity) * dt
        place += velocity * dt
    assert_allclose(points(emitter), [place], atol=0.2)


def test_an_orbit_spirals_to_its_end_radius():
    stage, emitter = staged(burst=1, life=2, direction=0, radius=100, end_radius=20, orbit=90)
    stage.advance(1)
    assert_allclose(points(emitter), [60j], atol=1e-3)


def test_a_turned_and_scaled_emitter_scales_the_effect_and_gravity_stays_down():
    options = {"speed": 10, "direction": 0, "gravity": (0, 8), "life": 2}
    stage, emitter = staged(burst=1, rotation=90, scale=(-3, 3), **options)
    stage.advance(1)
    assert_allclose(points(emitter), [-30j + 12j], atol=1e-3)


def test_a_change_reaches_only_later_births():
    stage, emitter = staged(burst=1, speed=10, direction=0, life=9)
    stage.advance(1)
    emitter.speed, emitter.gravity = 20, (0, 2)
    emitter.burst(1)
    stage.advance(1)
    assert_allclose(points(emitter), [20, 20 + 1j], atol=1e-4)


# Spaces


@pytest.mark.parametrize(
    ("space", "left"), [("local", 1122), ("parent", 1112), ("world", 1012), ("stage", 12)]
)
def test_particles_stay_put_in_their_space(space, left):
    stage = ge.Stage()
    world = stage.add(ge.Container(x=4))
    ship = world.add(ge.Container(x=5))
    emitter = ge.Emitter(DOT, x=5, burst=1, speed=0, space=world if space == "world" else space)
    ship.add(emitter)
    stage.advance(STEP)
    world.x, ship.x, emitter.x = 1004, 105, 15
    assert emitter.bounds == pytest.approx((left, -2, 4, 4))


def test_changing_the_space_moves_nothing():
    stage = ge.Stage()
    emitter = stage.add(ge.Container(x=50, rotation=30, scale=2)).add(ge.Emitter(DOT, x=9))
    stage.advance(0.5)
    before = emitter.bounds
    for space in ("stage", "local", "parent"):
        emitter.space = space
        assert emitter.bounds == pytest.approx(before, abs=1e-3)


def test_far_and_late_particles_are_exact():
    stage = ge.Stage(step_rate=2)
    emitter = stage.add(ge.Emitter(DOT, x=1e8, rate=2, life=1.2, speed=1000, direction=90))
    slide(emitter, 200.25)
    stage.advance(2000)
    ages = np.array([1, 0.5, 0])
    assert_allclose(points(emitter) - emitter.x, ages * (1000j - 200.25), atol=0.01)


# Costs and errors


def test_memory_follows_the_living_and_none_is_an_object():
    stage, emitter = staged(rate=0, life=60)
    emitter.burst(1)
    emitter.life = 0.5
    objects = len(gc.get_objects())
    tracemalloc.start()
    try:
        emitter.burst(100_000)
        assert len(gc.get_objects()) < objects + 100
        assert tracemalloc.get_traced_memory()[0] < 100_000 * 120
        stage.advance(3)
        assert tracemalloc.get_traced_memory()[0] < 100_000
    finally:
        tracemalloc.stop()
    assert emitter.count == 1


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rate": -1}, ValueError, "rate .* not -1"),
        ({"life": (1, 2, 3)}, ValueError, r"life .* not \(1, 2, 3\)"),
        ({"life": "long"}, TypeError, "life .* 'long'"),
        ({"speed": (0, math.nan)}, ValueError, "speed .* nan"),
        ({"gravity": 9.8}, TypeError, "gravity .* 9.8"),
        ({"box": (-1, 2)}, ValueError, "box .* -1"),
        ({"max_count": 2_000_000}, ValueError, "max_count .* 2000000"),
        ({"color": "blurple"}, ValueError, "blurple"),
        ({"color": []}, ValueError, r"color .* \[\]"),
        ({"color_over_life": "red"}, TypeError, "color_over_life .* 'red'"),
        ({"alpha_over_life": []}, ValueError, "alpha_over_life .* not 0"),
        ({"size_over_life": {2: 1}}, ValueError, "size_over_life .* not 2"),
        ({"animate": "rand"}, ValueError, "Did you mean 'random'"),
        ({"space": "world"}, ValueError, "'world'.*'parent'"),
        ({"space": 3}, TypeError, "space .* 3"),
        ({"burst": 1.5}, ValueError, "burst .* 1.5"),
        ({"seed": -1}, ValueError, "seed .* -1"),
        ({"lifetime": 1}, TypeError, "'lifetime'. Did you mean 'life'"),
    ],
)
def test_a_bad_argument_is_named(options, error, message):
    with pytest.raises(error, match=message):
        ge.Emitter(DOT, **options)


def test_a_path_is_not_a_picture():
    with pytest.raises(TypeError, match=r"'spark.png'; load it with Texture"):
        ge.Emitter("spark.png")

import asyncio
import gc
import traceback

import pytest
from helpers import STEP, numbered_frames

import glengine as ge


@pytest.fixture
def stage():
    return ge.Stage()


@pytest.fixture
def node(stage):
    return stage.add(ge.Container())


def record(node, awaitable):
    """A list that gets the time and the result when `awaitable` ends."""
    log, stage = [], node.stage

    @node.start_coroutine
    async def follow():
        result = await awaitable
        log.append((pytest.approx(stage.time), result))

    return log


async def answer(node, seconds, value):
    await node.wait(seconds)
    return value


async def explode(node):
    await node.wait(0.1)
    raise KeyError("boom")


@pytest.mark.parametrize(("seconds", "rounds"), [(0.1, 600), (0.01, 6000), (0, 1440)])
def test_a_loop_of_waits_does_not_drift(seconds, rounds):
    stage, calls = ge.Stage(step_rate=24), []

    @stage.start_coroutine
    async def loop():
        while True:
            await stage.wait(seconds)
            calls.append(1)

    stage.advance(60)
    assert len(calls) == rounds


def test_what_can_be_awaited(stage, node):
    clip, future = stage.add(ge.MovieClip(numbered_frames(5), fps=10, mode="remove")), ge.Future()
    looping = stage.add(ge.MovieClip(numbered_frames(2), fps=10))
    tween = node.tween(0.2, x=1).wait(0.1)
    stage.after(0.7, lambda: future.resolve("late"))
    logs = [
        record(node, tween),
        record(clip, clip.wait_for_end()),
        record(node, looping.wait_for_end()),
        record(node, clip.wait_for("frame")),
        record(node, stage.start_coroutine(answer(stage, 0.6, 42))),
        record(node, future),
    ]
    stage.advance(1)
    ends = [(0.3, None), (0.5, None), (0.2, None), (0.1, 1), (0.6, 42), (0.7, "late")]
    assert logs == [[end] for end in ends]
    assert record(node, tween) == record(node, clip.wait_for_end()) == [(1, None)]


def test_no_event_is_missed_between_steps(stage):
    keys = []

    @stage.start_coroutine
    async def listen():
        while True:
            keys.append((await stage.wait_for("key_down")).key)

    for key in "abc":
        stage.input.feed("key_down", key=key)
    assert keys == ["a", "b", "c"]


def test_several_at_once(stage, node):
    loser, done = node.tween(1, x=100), ge.Future()
    done.resolve(7)
    both = record(node, ge.wait_all(answer(node, 0.5, "a"), done, answer(node, 0.2, "b")))
    first = record(node, ge.wait_any(loser, answer(node, 0.25, "c")))
    assert record(node, ge.wait_any(done, answer(node, 1, 0), done)) == [(0, (0, 7))]
    assert record(node, ge.wait_all()) == [(0, [])]
    stage.advance(2)
    assert (both, first, node.x) == ([(0.5, ["a", 7, "b"])], [(0.25, (1, "c"))], 25)
    assert not node._timed_tasks


def test_it_waits_while_its_node_is_away(stage, node):
    future = ge.Future()
    timed, told = record(node, answer(node, 1, 0)), record(node, future)
    keyed = record(node, stage.wait_for("key_down"))
    stage.advance(0.5)
    node.remove()
    future.resolve(1)
    stage.input.feed("key_down", key="a")
    stage.advance(2)
    assert timed == told == keyed == []
    stage.add(node)
    stage.advance(1)
    stage.input.feed("key_down", key="b")
    assert (timed, told, keyed[0][1].key) == ([(3, 0)], [(2.5 + STEP, 1)], "b")


def test_cancel_runs_finally_and_stops_what_it_alone_awaits(stage, node):
    own, shared, future, log = node.tween(1, x=1), node.tween(1, y=1), ge.Future(), []

    @node.start_coroutine
    async def routine():
        try:
            await ge.wait_all(own, shared, future)
        finally:
            log.append("finally")

    other = record(node, shared)
    routine.cancel()
    stage.advance(1)
    assert (log, node.position, future.done, other) == (["finally"], (0, 1), False, [(1, None)])


def test_it_may_cancel_itself(stage, node):
    @node.start_coroutine
    async def routine():
        await node.wait(0.1)
        routine.cancel()
        await node.tween(1, x=1)

    stage.advance(2)
    assert (node.x, routine.active) == (0, False)


def test_a_takeover_ends_the_waiter_quietly_unless_caught(stage, node):
    ended, rounds = record(node, node.tween(1, x=1)), []

    async def insist():
        while True:
            try:
                await node.tween(1, x=2)
            except ge.Cancelled:
                rounds.append(1)

    node.start_coroutine(insist())
    node.start_coroutine(insist())
    stage.advance(1)
    assert (ended, len(rounds)) == ([], 60)


@pytest.mark.parametrize("wrap", [lambda inner: inner, ge.wait_all])
def test_an_exception_comes_out_with_its_traceback(stage, node, wrap):
    routine = node.start_coroutine(wrap(explode(node)))
    with pytest.raises(KeyError, match="boom") as caught:
        stage.advance(1)
    assert traceback.extract_tb(caught.tb)[-1].name == "explode"
    stage.advance(1)
    assert not routine.active


def test_an_exception_goes_to_whoever_awaits(stage, node):
    @node.start_coroutine
    async def careful():
        with pytest.raises(KeyError):
            await node.start_coroutine(explode(node))
        return "caught"

    log = record(node, careful)
    stage.advance(1)
    assert log == [(0.1, "caught")]


def test_one_waiter_that_raises_does_not_strand_the_others(node):
    future = ge.Future()

    @node.start_coroutine
    async def careless():
        raise KeyError(await future)

    log = record(node, future)
    with pytest.raises(KeyError):
        future.resolve(3)
    assert log == [(0, 3)]


def test_one_that_never_reaches_a_stage_makes_no_noise(recwarn):
    node = ge.Container()
    node.start_coroutine(ge.wait_all(answer(node, 1, 0), answer(node, 1, 0)))
    with pytest.raises(TypeError, match="5"):
        ge.wait_any(answer(node, 1, 0), 5)
    del node
    gc.collect()
    assert not recwarn.list


def test_mistakes_are_named(node):
    with pytest.raises(TypeError, match="async def"):
        node.start_coroutine(print)
    with pytest.raises(TypeError, match="asyncio"):
        node.start_coroutine(asyncio.sleep(0))
    with pytest.raises(ValueError, match="nothing"):
        node.wait_for("nothing")


def test_wait_until_looks_in_each_step_that_its_node_is_on_the_stage():
    stage, log = ge.Stage(), []
    node = stage.add(ge.Container())

    async def watch(x):
        await ge.wait_until(lambda: stage.x >= x)
        log.append(x)

    routines = [node.start_coroutine(watch(x)) for x in (0, 1, 2)]
    assert log == [0]
    node.remove()
    stage.x = 1
    stage.advance(1)
    assert log == [0]
    stage.add(node)
    stage.advance(1 / 60)
    routines[2].cancel()
    assert (log, stage._step_scheduler.polls.places) == ([0, 1], {})


def test_wait_until_sees_in_the_same_step_what_a_later_update_has_done():
    stage, woken = ge.Stage(), []

    async def watch():
        await ge.wait_until(lambda: stage.x == 3)
        woken.append(round(stage.time * 60))

    stage.start_coroutine(watch)
    stage.on_update(lambda dt: setattr(stage, "x", stage.x + 1))
    stage.advance(0.1)
    assert woken == [3]


def test_an_async_callback_or_hook_is_refused_and_not_ignored():
    class Level(ge.Scene):
        async def on_enter(self):
            pass

    stage, hook = ge.Stage(), Level().on_enter
    for mistake in (
        lambda: stage.after(1, hook),
        lambda: stage.on("click", hook),
        lambda: stage.wait(1).call(hook),
        lambda: stage.scenes.switch(Level),
    ):
        with pytest.raises(TypeError, match="start_coroutine"):
            mistake()

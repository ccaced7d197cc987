"""Recorded input, and its file."""

import json

import pytest
from helpers import STEP, WHITE, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.display.event import INPUT_EVENTS


def game():
    """A stage that logs all that it sees, with a moving card that can be dragged."""
    stage, log = ge.Stage(100, 100), []
    card = stage.add(ge.Sprite(solid(WHITE, 50, 80), y=40, draggable=True, tooltip="A card"))
    for node in (card, stage):
        for name in INPUT_EVENTS:
            node.on(name, lambda event: log.append((stage.time, event, event.target is card)))
    stage.on("key_down", lambda e: e.key == "p" and setattr(stage, "paused", not stage.paused))
    stage.on("wheel", lambda event: stage.input.feed("text", text="fed by a listener"))

    @stage.on_update
    def step(dt):
        pad = stage.input.gamepad()
        card.x = (card.x + 7 + pad.axis("left_x")) % 100
        state = stage.input.was_pressed("a"), pad.was_pressed("a"), stage.input.tooltips.text
        log.append((card.position, *state))

    return stage, log


def feeds(names, **fields):
    return st.tuples(st.sampled_from(names.split()), st.fixed_dictionaries(fields))


FEEDS = st.one_of(
    feeds("key_down key_up", key=st.sampled_from("ap")),
    feeds("pointer_down pointer_up pointer_move wheel", x=st.floats(0, 99), y=st.floats(0, 99)),
    feeds("pointer_leave release_all gamepad_disconnect"),
    feeds("gamepad_down gamepad_up", button=st.just("a")),
    feeds("gamepad_axis", axis=st.just("left_x"), value=st.floats(-1, 1)),
)


@given(st.lists(st.tuples(FEEDS, st.floats(0, 0.1)), max_size=25))
def test_a_saved_recording_replays_alike_at_any_frame_rate(tmp_path_factory, script):
    stage, expected = game()
    recording = stage.input.record()
    for (event, fields), wait in script:
        stage.input.feed(event, **fields)
        stage.advance(wait)
    ge.save_input(recording, path := tmp_path_factory.getbasetemp() / "input.json")
    assert ge.load_input(path) == recording
    for fps in (24, 60, 144):
        stage, log = game()
        stage.input.replay(ge.load_input(path))
        while stage.input.replaying:
            stage.input.feed("key_down", key="p")
            stage.advance(1 / fps)
        assert log[: len(expected)] == expected


def test_a_bot_that_feeds_from_a_timer_is_replayed_exactly():
    stage, expected = game()
    recording = stage.input.record()
    stage.after(0.1, lambda: stage.input.feed("key_down", key="a"))
    stage.advance(0.5)
    stage, log = game()
    stage.input.replay(recording)
    stage.advance(0.5)
    assert log == expected


def test_the_first_version_of_the_file_replays_on_an_idle_stage(tmp_path):
    (path := tmp_path / "old.json").write_text("""
        {"format": "glengine-input", "version": 1, "step_rate": 60.0, "steps": 600, "events": [
        {"step": 120, "type": "key_down", "key": "space"},
        {"step": 300, "type": "pointer_down", "button": "left", "x": 10.0, "y": 20.0}
        ]}""")
    stage, times = ge.Stage(), []
    stage.advance(1)
    for name in ("key_down", "pointer_down"):
        stage.on(name, lambda event: times.append(stage.time))
    stage.input.replay(ge.load_input(path))
    stage.advance(10 - STEP)
    assert (times, stage.input.pointer, stage.input.replaying) == ([3, 6], (10, 20), True)
    with pytest.raises(ge.Error, match="stop"):
        stage.input.record()
    stage.input.stop()
    assert not stage.input.is_down("space")
    with pytest.raises(ValueError, match="step_rate of 60"):
        ge.Stage(step_rate=30).input.replay(ge.load_input(path))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not recorded input"),
        ({"version": 2}, "version 2.*Upgrade"),
        ({"steps": 10**400}, "too large"),
        ({"events": None}, "no list"),
        ({"events": [3]}, "event 1"),
        ({"events": [{"step": 11, "type": "pointer_move"}]}, "event 1: step"),
        ({"events": [{"step": 1, "type": "key_down", "key": "spice"}]}, "'space'"),
        ({"events": [{"step": 1, "type": "pointer_move", "x": float("nan")}]}, "finite"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, change, cause):
    good = {"format": "glengine-input", "version": 1, "step_rate": 60, "steps": 10, "events": []}
    (path := tmp_path / "bad.json").write_text(json.dumps(good | change))
    with pytest.raises(ge.AssetError, match=f"bad.json.*{cause}"):
        ge.load_input(path)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left")

    (path := tmp_path / "input.json").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(ge.AssetError, match="No space left"):
        ge.save_input(ge.Stage().input.record(), path)
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], "old")
    with pytest.raises(ge.AssetError, match="not valid JSON"):
        ge.load_input(path)

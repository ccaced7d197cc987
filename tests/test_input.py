import pytest
from helpers import STEP

import glengine as ge


def test_keys_as_events_and_as_state():
    stage, events = ge.Stage(), []
    for name in ("key_down", "key_up"):
        stage.on(name, lambda event: events.append((event.type, event.key)))
    stage.input.feed("key_down", key="right_shift")
    stage.input.feed("key_down", key="right_shift")
    assert stage.input.is_down("shift")
    assert not stage.input.is_down("left_shift")
    stage.input.release_all()
    assert not stage.input.is_down("shift")
    assert events == [("key_down", "right_shift"), ("key_up", "right_shift")]


def test_a_tap_between_steps_is_seen_by_exactly_one():
    stage, seen = ge.Stage(), []
    stage.on_update(lambda dt: seen.append(stage.input.was_pressed("space")))
    stage.input.feed("key_down", key="space")
    stage.input.feed("key_up", key="space")
    stage.advance(3 * STEP)
    assert seen == [True, False, False]


def test_the_pointer():
    stage, events = ge.Stage(), []
    stage.on("pointer_down", events.append)
    stage.input.feed("pointer_move", x=3, y=4)
    stage.input.feed("pointer_down", button="right")
    assert events == [ge.Event("pointer_down", 3, 4, button="right")]
    assert (stage.input.pointer, stage.input.buttons) == ((3, 4), {"right"})


def test_a_misspelt_name_is_an_error():
    stage = ge.Stage()
    with pytest.raises(ValueError, match="Did you mean 'escape'"):
        stage.input.is_down("Esc")
    with pytest.raises(ValueError, match="Did you mean 'key_down'"):
        stage.on("keydown", print)


def test_a_gamepad_has_a_round_dead_zone_and_lets_go_when_unplugged():
    stage, log = ge.Stage(), []
    for name in ("connect", "disconnect", "down", "up", "axis"):
        stage.on(f"gamepad_{name}", lambda event, name=name: log.append(name))
    pad = stage.input.gamepad(1)
    pad.dead_zone = 0.25
    stage.input.feed("gamepad_axis", gamepad=1, axis="left_x", value=0.2)
    assert (log, pad.stick(), stage.input.gamepads) == (["connect"], (0, 0), (pad,))
    stage.input.feed("gamepad_axis", gamepad=1, axis="left_x", value=0.3)
    stage.input.feed("gamepad_axis", gamepad=1, axis="left_y", value=-0.4)
    assert pad.stick() == pytest.approx((0.6 / 3, -0.8 / 3))
    stage.input.feed("gamepad_down", gamepad=1, button="start")
    assert pad.was_pressed("start")
    assert not stage.input.gamepad(0).is_down("start")
    stage.advance(STEP)
    assert pad.is_down("start")
    assert not pad.was_pressed("start")
    log.clear()
    stage.input.feed("gamepad_disconnect", gamepad=1)
    assert (log, pad.stick(), pad.connected) == (
        ["up", "axis", "axis", "disconnect"],
        (0, 0),
        False,
    )


def test_a_held_key_repeats_and_marks_its_text():
    stage, log = ge.Stage(), []
    for name in ("key_down", "key_repeat", "key_up", "text"):
        stage.on(name, lambda event: log.append((event.type, event.repeat)))
    for event in ("key_down", "text", "key_down", "text", "key_up", "text"):
        stage.input.feed(event, key="a", text="a")
    assert [name for name, _ in log[::2]] == ["key_down", "key_repeat", "key_up"]
    assert [repeat for _, repeat in log[1::2]] == [False, True, False]

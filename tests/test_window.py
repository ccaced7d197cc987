"""Each window opens in a process of its own, under Xvfb."""

import functools
import signal
import subprocess
import sys
import textwrap
import time

import pytest
from helpers import linux_only, run_script
from window_driver import find_window, screen, wait_for

import glengine as ge
from glengine.hosts.limiter import FrameLimiter

PRELUDE = """
import glfw, numpy as np
import glengine as ge
from helpers import *
from window_driver import *
"""


@pytest.fixture
def in_x(display):
    return lambda source, **env: run_script(
        PRELUDE + textwrap.dedent(source), DISPLAY=display, **env
    )


def test_the_screen_shows_the_stage_upright_and_letterboxed_through_a_resize(in_x):
    in_x("""
        pixels, stage = noise(40, 30), ge.Stage(40, 30)
        stage.add(ge.Sprite(ge.Texture(pixels, smooth=False), anchor=0))
        with ge.Window(stage, "picture") as window:
            handle = find_window("picture")
            wait_for(lambda: np.array_equal(screen(40, 30), pixels), window.step)
            xdotool("windowsize", handle, 120, 60)
            expected = filled(BLACK, 120, 60)
            expected[:, 20:100] = pixels.repeat(2, 0).repeat(2, 1)
            wait_for(lambda: np.array_equal(screen(120, 60), expected), window.step)
            assert window.size == window.renderer.size == (120, 60)
            with window.renderer.current():
                assert window.renderer.ctx.error == "GL_NO_ERROR"
    """)


def test_real_keys_and_pointer_arrive_in_stage_coordinates(in_x):
    in_x("""
        stage, log = ge.Stage(100, 50), []
        stage.on("key_down", lambda e: log.append(("down", e.key, stage.input.is_down(e.key))))
        stage.on("key_up", lambda e: log.append(("up", e.key)))
        stage.on("text", lambda e: log.append(e.text))
        stage.on("pointer_down", lambda e: log.append((e.button, e.x, e.y)))
        stage.on("wheel", lambda e: log.append(e.wheel_y))
        with ge.Window(stage, "input", size=(200, 200)) as window:
            handle = find_window("input")
            xdotool("mousemove", "--window", handle, 50, 70, "click", 3, "click", 5, "key", "a")
            wait_for(lambda: len(log) >= 5, window.step)
        assert log == [("right", 25, 10), 1, ("down", "a", True), "a", ("up", "a")], log
    """)


def test_the_pointer_on_a_dense_screen_and_minimising(in_x):
    in_x("""
        stage = ge.Stage(320, 180)
        stage.add(ge.Sprite(ge.Texture(noise(320, 180)), anchor=0))
        with ge.Window(stage, "dense", size=(800, 600)) as window:
            handle, real_size = find_window("dense"), glfw.get_framebuffer_size
            glfw.get_framebuffer_size = lambda _: (1600, 1200)  # As macOS and Wayland report.
            for cursor, place in [((400, 300), (160, 90)), ((0, 75), (0, 0))]:
                xdotool("mousemove", "--window", handle, *cursor)
                wait_for(lambda: stage.input.pointer == place, window.step)
            glfw.get_framebuffer_size = real_size
            wait_for(lambda: window.step() and screen(800, 600)[75].any(axis=0)[:3].all())
            before = screen(800, 600)
            for size in [(0, 0), (800, 0)]:
                glfw.get_framebuffer_size = lambda _: size  # As Windows reports.
                xdotool("mousemove_relative", 3, 3)
                assert window.step()
            glfw.get_framebuffer_size = real_size
            wait_for(lambda: window.step() and np.array_equal(screen(800, 600), before))
    """)


def test_windows_snapshots_and_a_glfw_host_share_a_process(in_x):
    in_x("""
        red, blue = ge.Stage(8, 8, "red"), ge.Stage(8, 8, "blue")
        assert_pixels(shot(blue), BLUE)
        first, second = ge.Window(red), ge.Window(blue)
        for _ in range(2):
            first.step(), second.step()
            assert_pixels(shot(blue), BLUE)
            assert_pixels(drawn(first.renderer, red), RED)
            assert_pixels(drawn(second.renderer, blue), BLUE)
        first.close()
        assert_pixels(drawn(second.renderer, red), RED)
        second.close()
        host = glfw.create_window(8, 8, "host", None, None)
        glfw.make_context_current(host)
        with ge.Renderer.attach() as renderer:
            assert_pixels(shot(blue), BLUE)
            with ge.Window(blue) as third:
                third.step()
            assert glfw.get_current_context()
            assert_pixels(drawn(renderer, red), RED)
    """)


def test_a_window_changes_its_stage_and_the_old_one_is_left_alone(in_x):
    in_x("""
        red, blue = ge.Stage(8, 8, "red"), ge.Stage(8, 8, "blue")
        with ge.Window(red, "change") as window:
            red.on("key_down", lambda event: setattr(window, "stage", blue))
            find_window("change")
            xdotool("keydown", "a")
            try:
                wait_for(lambda: window.stage is blue, window.step)
                assert not red.input.is_down("a")
            finally:
                xdotool("keyup", "a")
            stopped_at = red.time
            red.quit()
            xdotool("key", "b")
            wait_for(lambda: blue.time > 0.1 and (screen(8, 8) == BLUE).all(), window.step)
            assert_pixels(window.renderer.read(), BLUE)
            assert window.is_open and red.time == stopped_at
            blue.quit()
            assert not window.is_open
    """)


def test_every_way_out_closes_the_window(in_x):
    in_x("""
        stage = ge.Stage(8, 8)
        stage.after(0.05, stage.quit)
        ge.run(stage, title="exit")
        window = ge.Window(stage, "exit")
        stage.after(0.05, window.close)
        window.run()
        stage.after(0.05, lambda: 1 / 0)
        try:
            ge.run(stage, title="exit")
        except ZeroDivisionError:
            assert stage.time >= 0.15 and not xdotool("search", "--name", "exit")
        else:
            raise AssertionError("the exception was swallowed")
    """)


def test_ctrl_c_ends_a_demo_quietly(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    command = [sys.executable, "-m", "glengine", "demo"]
    # A test run in the background ignores SIGINT, and its children would inherit that.
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        try:
            find_window("gallery")
            wait_for(lambda: screen(100, 100)[..., :3].any())
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


def test_the_limiter_keeps_its_rate_despite_oversleeping_and_does_not_race_after_a_stall(
    monkeypatch,
):
    now = [50.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds + 0.002))
    limiter = FrameLimiter(50)
    for stall in (0, 5):
        now[0] += stall
        start = now[0]
        for _ in range(101):
            limiter.wait()
        assert now[0] - start == pytest.approx(2.002)


@linux_only
@pytest.mark.parametrize("name", ["", ":9876"])
def test_no_display_says_what_to_do(monkeypatch, name):
    monkeypatch.setenv("DISPLAY", name)
    with pytest.raises(ge.GraphicsError, match=r"display.*snapshot\(\)"):
        ge.run(ge.Stage())


def test_closing_over_an_egl_context_from_a_listener_or_by_dropping(in_x):
    in_x("""
        import gc, moderngl
        ctx = moderngl.create_context(
            standalone=True, backend="egl", libgl="libGL.so.1", libegl="libEGL.so.1"
        )
        buffer = ctx.buffer(b"host")
        stage = ge.Stage(8, 8, fit="resize")
        window = ge.Window(stage, "closing", size=(50, 50))
        stage.input.feed("key_down", key="escape")
        stage.on("resize", lambda event: window.close())
        window.run()
        assert not stage.input.is_down("escape") and buffer.read() == b"host"
        ge.Window(ge.Stage(8, 8), "closing").step()
        gc.collect()
        with ge.Window(ge.Stage(8, 8, "red"), "other") as other:
            other.step()
            assert_pixels(other.renderer.read(), RED)
            assert not xdotool("search", "--name", "closing")
    """)


def test_the_close_button_sends_quit_once(in_x):
    in_x("""
        stage, log = ge.Stage(8, 8), []
        stage.on("quit", lambda: log.append("quit"))
        window = ge.Window(stage)
        glfw.poll_events = lambda: glfw.set_window_should_close(window._handle, True)
        window.run()
        assert log == ["quit"]
    """)


def test_ctrl_c_inside_a_glfw_callback_is_not_lost(in_x):
    in_x("""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        window = ge.Window(ge.Stage(8, 8))
        glfw.set_window_refresh_callback(
            window._handle, lambda _: signal.raise_signal(signal.SIGINT)
        )
        try:
            wait_for(lambda: not window.step())
        except KeyboardInterrupt:
            pass
    """)


def test_a_real_click_hover_and_drag_reach_a_node_and_replay(in_x):
    in_x("""
        def game():
            stage, log = ge.Stage(100, 100), []
            card = stage.add(ge.Sprite(solid(RED, 20, 20), x=20, y=20, draggable=True))
            card.hover_cursor = "hand"
            for name in ("pointer_enter", "click", "drag_end", "key_down", "pointer_leave"):
                card.on(name, lambda event: log.append(event.type))
            return stage, card, log

        cursors, set_cursor = [], glfw.set_cursor
        glfw.set_cursor = lambda handle, shape: (cursors.append(shape), set_cursor(handle, shape))
        xdotool("mousemove", 900, 700)
        stage, card, log = game()
        recording = stage.input.record()
        with ge.Window(stage, "drag", size=(200, 200)) as window:
            handle = find_window("drag")
            for count, words in enumerate(
                ["mousemove 40 40", "click 1", "mousedown 1 mousemove 140 100 mouseup 1", "key a",
                 "mousemove 900 700"], 1
            ):
                xdotool(*words.split())
                wait_for(lambda: len(log) >= count, window.step)
        assert log == ["pointer_enter", "click", "drag_end", "key_down", "pointer_leave"], log
        assert card.position == (70, 50) and [*map(bool, cursors)] == [True, False]
        again, card, replayed = game()
        again.input.replay(recording)
        again.advance(recording.duration)
        assert (replayed, card.position) == (log, (70, 50))
    """)


def test_a_gamepad_is_read_from_glfw(in_x):
    in_x("""
        from types import SimpleNamespace
        states = {3: SimpleNamespace(buttons=[0] * 15, axes=[0, 0, 0, 0, -1, -1])}
        glfw.joystick_is_gamepad, glfw.get_gamepad_state = states.__contains__, states.get
        glfw.get_gamepad_name = lambda joystick: "Pad"
        stage = ge.Stage(8, 8)
        pad = stage.input.gamepad()
        with ge.Window(stage) as window:
            window.step()
            assert (pad.connected, pad.name, pad.axis("left_trigger")) == (True, "Pad", 0)
            states[3].buttons[glfw.GAMEPAD_BUTTON_B] = states[3].axes[1] = states[3].axes[5] = 1
            window.step()
            assert (pad.is_down("b"), pad.stick(), pad.axis("right_trigger")) == (True, (0, 1), 1)
            states.clear()
            window.step()
            assert not pad.connected and not pad.is_down("b")
    """)


def test_a_held_key_repeats(in_x):
    in_x("""
        stage, log = ge.Stage(8, 8), []
        for name in ("key_down", "key_repeat", "text"):
            stage.on(name, lambda event: log.append((event.type, event.repeat)))
        with ge.Window(stage, "repeat") as window:
            find_window("repeat")
            xdotool("keydown", "a")
            try:
                wait_for(lambda: len(log) >= 4, window.step)
            finally:
                xdotool("keyup", "a")
        first = [("key_down", False), ("text", False)]
        again = [("key_repeat", False), ("text", True)]
        assert log[:4] == first + again, log
    """)

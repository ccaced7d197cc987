"""The Qt widget, and input from pygame and pyglet. Each runs in its own process, under Xvfb."""

import textwrap

import pytest
from helpers import run_program, run_script
from window_driver import xdotool

COMMON = """
import sys, time
import glengine as ge
from embedded_scene import *
from helpers import *
from window_driver import *

def check_input(title, stage, step, ratio=1):
    log = []
    for name in ("key_down", "key_up"):
        stage.on(name, lambda e: log.append((e.type, e.key)))
    stage.on("text", lambda e: log.append(e.text))
    stage.on("pointer_down", lambda e: log.append((e.button, round(e.x), round(e.y))))
    stage.on("wheel", lambda e: log.append(e.wheel_y))
    for _ in range(10):
        step()
    find_window(title)
    for _ in range(10):
        step()
    for words, expected in [
        (f"mousemove {50 * ratio} {70 * ratio} click 3", [("right", 25, 10)]),
        ("click 5", [1]),
        ("key a", [("key_down", "a"), "a", ("key_up", "a")]),
        ("key Prior", [("key_down", "page_up"), ("key_up", "page_up")]),
        ("keydown Shift_L keydown 1 keyup Shift_L keyup 1", [
            ("key_down", "left_shift"), ("key_down", "1"), "!",
            ("key_up", "left_shift"), ("key_up", "1"),
        ]),
        ("keydown Up", [("key_down", "up")]),
    ]:
        xdotool(*words.split())
        wait_for(lambda: len(log) >= len(expected), step)
        assert log == expected, (words, log)
        log.clear()
    with ge.Window(ge.Stage(8, 8), "thief"):
        find_window("thief")
        wait_for(lambda: not stage.input.is_down("up"), step)
    xdotool("keyup", "Up")
"""
QT = """
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget
from glengine.hosts.qt import StageWidget
app = QApplication([])

def step():
    app.processEvents()
    time.sleep(0.005)

def shown(widget, title, *size):
    widget.setWindowTitle(title)
    widget.resize(*size)
    widget.show()
    step()
    find_window(title)
    return widget
"""


@pytest.fixture
def in_x(display):
    def run(*parts, **environment):
        source = COMMON + "".join(map(textwrap.dedent, parts))
        return run_script(source, DISPLAY=display, SDL_VIDEO_X11_WMCLASS="input", **environment)

    yield run
    xdotool("keyup", "Up", "1", "Shift_L", display=display)


@pytest.mark.parametrize("ratio", [1, 2])
def test_qt_draws_at_the_screens_density_through_a_resize_and_reparenting(in_x, ratio):
    source = f"""
        def shows(width, height):
            size = width * {ratio}, height * {ratio}
            expected = effects_over(BLUE, *size, {ratio})
            wait_for(lambda: np.array_equal(screen(*size), expected), step)
            assert widget.stage.size == (width, height)

        class Snapping(StageWidget):
            def paintGL(self):
                assert_pixels(shot(solid(RED)), RED)
                super().paintGL()

        widget = shown(Snapping(effects_stage("blue")), "alone", 40, 30)
        shows(40, 30)
        widget.resize(60, 50)
        shows(60, 50)
        first, window = widget.renderer, QWidget()
        layout = QVBoxLayout(window)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(widget)
        shown(window, "parent", 70, 40)
        shows(70, 40)
        assert first._device.closed and widget.renderer is not first
        last = widget.renderer
        widget.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert last._device.closed
    """
    in_x(QT, source, QT_SCALE_FACTOR=str(ratio))


def test_qt_forwards_input_on_a_dense_screen_and_shows_the_cursor(in_x):
    source = """
        stage = ge.Stage(100, 50)
        stage.add(ge.Sprite(solid(RED, 10, 10), x=80, y=40)).hover_cursor = "hand"
        widget = shown(StageWidget(stage), "input", 200, 200)
        xdotool("mousemove", 320, 260)
        wait_for(lambda: widget.cursor().shape() == Qt.CursorShape.PointingHandCursor, step)
        xdotool("mousemove", 900, 700)
        wait_for(lambda: stage.input.hovered is None, step)
        check_input("input", stage, step, ratio=2)
    """
    in_x(QT, source, QT_SCALE_FACTOR="2")


def test_qt_runs_only_while_shown_and_reports_an_exception_once(in_x):
    source = """
        def stands_still():
            before = stage.time
            for _ in range(20):
                step()
            return stage.time == before

        stage, errors = ge.Stage(8, 8), []
        widget = shown(StageWidget(stage), "time", 40, 40)
        wait_for(lambda: stage.time > 0, step)
        widget.hide()
        assert stands_still()
        sys.excepthook = lambda kind, *rest: errors.append(kind)
        stage.on_update(lambda dt: 1 / 0)
        widget.show()
        wait_for(lambda: errors, step)
        sys.excepthook = sys.__excepthook__
        assert stands_still() and errors == [ZeroDivisionError] and not widget.running
        widget.stage, widget.running = ge.Stage(8, 8, "red"), True
        wait_for(lambda: widget.stage.time > 0, step)
        assert widget.grabFramebuffer().pixelColor(1, 1).getRgb() == RED
    """
    in_x(QT, source)


def test_pygame_forwards_input_and_may_replace_its_context(in_x):
    in_x("""
        import pygame
        from glengine.hosts.pygame_input import forward_event

        def open_window(size):
            pygame.display.init()
            pygame.display.set_mode(size, pygame.OPENGL | pygame.DOUBLEBUF)
            pygame.display.set_caption("input")

        def step():
            for event in pygame.event.get():
                forward_event(event, stage, renderer)
            renderer.draw(stage)
            pygame.display.flip()

        open_window((200, 200))
        stage, renderer = ge.Stage(100, 50), ge.Renderer.attach()
        check_input("input", stage, step)
        stage = effects_stage("blue")
        for size in (50, 40), (60, 30):
            pygame.display.quit()
            open_window(size)
            step()
            find_window("input")
            wait_for(lambda: np.array_equal(screen(*size), effects_over(BLUE, *size)), step)
    """)


def test_pyglet_forwards_input(in_x):
    in_x("""
        import pyglet
        from glengine.hosts.pyglet_input import InputForwarder

        def step():
            window.dispatch_events()
            renderer.draw(stage)
            window.flip()

        window = pyglet.window.Window(200, 200, "input")
        stage, renderer = ge.Stage(100, 50), ge.Renderer.attach()
        window.push_handlers(InputForwarder(window, stage, renderer))
        check_input("input", stage, step)
    """)


def test_a_window_on_the_wrong_thread_or_after_closing_is_an_error(in_x):
    in_x("""
        import pytest
        from concurrent.futures import ThreadPoolExecutor
        stage = ge.Stage(8, 8, "red")
        with ge.Window(stage) as window, ThreadPoolExecutor(1) as pool:
            for call in (window.step, window.poll, window.draw, window.close):
                with pytest.raises(ge.GraphicsError, match="thread"):
                    pool.submit(call).result()
            assert window.step()
            assert_pixels(pool.submit(shot, solid(BLUE)).result(), BLUE)
            assert_pixels(window.renderer.read(), RED)
        for call in (window.poll, window.draw, window.renderer.read):
            with pytest.raises(ge.GraphicsError, match="closed"):
                call()
    """)


def test_an_input_listeners_exception_shows_its_traceback_and_nothing_else(display):
    source = """
        def my_listener(event):
            raise RuntimeError("mine")

        stage = ge.Stage(8, 8)
        stage.on("key_down", my_listener)
        stage.after(0.05, lambda: (find_window("fault"), xdotool("key", "a")))
        ge.run(stage, title="fault")
    """
    done = run_program(["-c", COMMON + textwrap.dedent(source)], DISPLAY=display)
    assert done.returncode == 1
    assert done.stderr.count("Traceback") == 1
    assert "in my_listener" in done.stderr
    assert done.stderr.endswith("RuntimeError: mine\n")

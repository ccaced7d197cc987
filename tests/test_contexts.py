import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import BLUE, RED, assert_pixels, drawn, linux_only, run_script, shot, solid

import glengine as ge
from glengine.gpu.platforms import current_binding


def stage_of(color):
    stage = ge.Stage(4, 4)
    stage.add(ge.Sprite(solid(color), anchor=0))
    return stage


def test_two_renderers_interleave_and_share_a_stage(renderer):
    red, blue = stage_of(RED), stage_of(BLUE)
    with ge.Renderer.offscreen(8, 8) as other:
        renderer.draw(red)
        other.draw(blue)
        assert_pixels(renderer.read(), RED)
        assert_pixels(other.read(), BLUE)
        red.children[0].tint = "black"
        assert_pixels(drawn(other, red), (0, 0, 0, 255))
    assert_pixels(drawn(renderer, red), (0, 0, 0, 255))
    assert current_binding() is None


def test_snapshots_from_many_threads():
    def work(number):
        stage = ge.Stage(4, 4)
        for _ in range(200):
            stage.add(ge.MovieClip([solid(BLUE), solid((number, 0, 0, 255))], anchor=0))
        stage.advance(1 / 24)
        return shot(stage)[0, 0, 0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(24))) == list(range(24))


def test_the_wrong_thread_and_a_closed_renderer_are_errors(renderer):
    with ThreadPoolExecutor(1) as pool:
        for call in (renderer.read, renderer.close):
            with pytest.raises(ge.GraphicsError, match="thread"):
                pool.submit(call).result()
    with ge.Renderer.offscreen(1, 1) as closed:
        closed.close()
    with pytest.raises(ge.GraphicsError, match="closed"):
        closed.draw(ge.Stage())


def test_a_renderer_that_is_dropped_on_any_thread_is_freed():
    held = [ge.Renderer.offscreen(4, 4)]
    held[0].draw(stage_of(RED))
    device = held[0]._device
    thread = threading.Thread(target=lambda: (held.clear(), gc.collect()))
    thread.start()
    thread.join()
    assert not device.closed
    ge.Renderer.offscreen(1, 1).close()
    assert device.closed


def test_importing_is_inert_and_headless_needs_no_flags_or_closing():
    run_script("""
        import sys, threading
        import glengine as ge
        stage = ge.Stage(2, 2, "red")
        assert not {"moderngl", "glfw"} & set(sys.modules) and threading.active_count() == 1
        assert ge.snapshot(stage).getpixel((0, 0)) == (255, 0, 0, 255)
        renderer = ge.Renderer.offscreen(2, 2)
        renderer.draw(stage)
        assert "glfw" not in sys.modules
    """)


@linux_only
def test_no_driver_is_one_error_that_says_what_to_install():
    source = """
        import glengine as ge
        try:
            ge.snapshot(ge.Stage())
        except ge.GraphicsError as error:
            print(error)
    """
    said = run_script(source, __EGL_VENDOR_LIBRARY_FILENAMES="/no/such/driver.json")
    assert "Tried EGL" in said
    assert "apt-get install libegl1" in said


@linux_only
def test_a_forked_child_is_told_to_use_spawn():
    said = run_script("""
        import os, warnings
        import glengine as ge
        warnings.simplefilter("ignore", DeprecationWarning)
        ge.snapshot(ge.Stage(1, 1))
        if os.fork() == 0:
            try:
                ge.snapshot(ge.Stage(1, 1))
            except ge.GraphicsError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
        assert ge.snapshot(ge.Stage(1, 1, "red")).getpixel((0, 0)) == (255, 0, 0, 255)
    """)
    assert "spawn" in said

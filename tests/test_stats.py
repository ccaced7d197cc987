"""What a draw reports, and the overlay that shows it."""

import itertools
import time

import numpy as np
import pytest
from helpers import BLUE, RED, STEP, assert_pixels, drawn, run_script, shot, solid

import glengine as ge

INTRUDERS = {
    "large SpriteBatch": (lambda: ge.SpriteBatch(solid(), 2001), 2),
    "Emitter": (lambda: ge.Emitter(solid(), rate=100, prewarm=1), 2),
    "blend=multiply": (lambda: ge.Sprite(solid(), blend="multiply"), 2),
    "filters": (lambda: ge.Sprite(solid(), filters=[ge.Blur(2)]), 1),
    "mask": (lambda: ge.Sprite(solid(), mask=(0, 0, 2, 2)), 1),
    "flatten": (lambda: ge.Text("ab", flatten=True, alpha=0.5), 1),
}


@pytest.mark.parametrize("cause", INTRUDERS)
def test_each_cause_of_a_break_is_named_until_it_leaves(renderer, cause):
    stage, (make, count) = ge.Stage(64, 64), INTRUDERS[cause]
    nodes = [stage.add(node) for node in (ge.Sprite(solid()), make(), ge.Sprite(solid()))]
    renderer.draw(stage)
    assert renderer.stats.breaks == {cause: count}
    assert renderer.stats.draw_calls > 1
    nodes[1].remove()
    renderer.draw(stage)
    assert (renderer.stats.breaks, renderer.stats.draw_calls) == ({}, 1)


def test_what_shares_the_draw_is_no_break(renderer):
    stage = ge.Stage(64, 64)
    for node in (ge.Sprite(solid(), blend="add"), ge.Text("a"), ge.SpriteBatch(solid(), 9)):
        stage.add(node)
    renderer.draw(stage)
    assert (renderer.stats.breaks, renderer.stats.draw_calls) == ({}, 1)


def test_the_overlay_covers_a_corner_and_is_neither_counted_nor_moved_by_the_stage():
    stage = ge.Stage(400, 300, "blue", x=50, filters=[ge.ColorMatrix(flash=0)])
    stage.add(ge.Sprite(solid(RED), x=300, y=200))
    with ge.Renderer.offscreen(400, 300) as renderer:
        renderer.draw(stage)
        plain, stats = drawn(renderer, stage), renderer.stats
        stage.show_stats = True
        shown = drawn(renderer, stage)
        assert renderer.stats == stats
        assert_pixels(shown[1, 1], (0, 0, 64, 255))
        assert shown[:120, :250, 0].max() > 200  # White letters.
        assert np.array_equal(shown[150:], plain[150:])
        assert len(stage.children) == 1
        assert_pixels(shot(stage), plain)
        stage.show_stats = False
        assert_pixels(drawn(renderer, stage)[1, 1], BLUE)


def test_the_overlay_tells_the_pace_and_the_busiest_frame(renderer, monkeypatch):
    stage, now = ge.Stage(64, 64), [100.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr("glengine.display.stage.perf_counter", lambda: now[0])
    stage.on_update(lambda dt: now.append(now.pop() + 0.004))
    stage.add(ge.Sprite(solid()))
    stage.show_stats = True
    renderer.draw(stage)
    for frame, wait in enumerate(itertools.islice(itertools.cycle([0.012, 0.022]), 24)):
        now[0] += wait
        stage.advance(STEP)
        batch = stage.add(ge.SpriteBatch(solid(), 3000 * (frame == 5)))
        renderer.draw(stage)
        batch.remove()
    pace, times, draws, *_, cause = renderer._overlays[stage._node_store].label.text.splitlines()
    assert pace == "48 fps, 21.0 ms, worst 26.0 ms"
    assert times == "logic 4.00, draw 0.00, other 17.00 ms"
    assert draws == "draw calls 2, quads 3,001"
    assert cause == "batch broken by large SpriteBatch: 1"


@pytest.mark.parametrize("arguments", [[], ["battle"]])
def test_the_command_shows_it_in_a_window(display, arguments):
    script = f"""
        import glengine as ge
        from glengine.cli.main import main

        def one_frame(window):
            with window:
                window.draw()
                print(window.renderer._overlays[window.stage._node_store].label.text)

        ge.Window.run = one_frame
        main({["demo", *arguments, "--stats"]})
    """
    assert "draw calls" in run_script(script, DISPLAY=display)

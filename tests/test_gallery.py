import subprocess
import sys

import numpy as np
import pytest
from glengine.demos import DEMOS, gallery
from helpers import run_script, shot
from PIL import Image
from window_driver import find_window, screen, wait_for, xdotool

import glengine as ge


@pytest.fixture
def stage():
    return gallery.build()


def test_each_demo_has_a_card_with_its_picture_and_room_for_its_words(stage):
    assert tuple(card.name for card in stage.cards) == DEMOS
    pixels = shot(stage, 2)[..., :3].astype(int)
    for card in stage.cards:
        words, face = card.children[-1].bounds, card.children[1].bounds
        assert words.y + words.height < face.y + face.height < stage.height
        path = gallery.thumbnail_path(card.name)
        assert path.exists(), "run python -m glengine.demos.art.thumbnails"
        with Image.open(path) as image:
            expected = np.asarray(image)
        drawn = pixels[round(2 * face.y) :, round(2 * face.x) :][: image.height, : image.width]
        assert abs(drawn - expected)[24:].max() <= 2  # Beneath the rounded corners.


def test_a_demo_with_no_stored_picture_is_drawn_on_the_spot(monkeypatch, tmp_path):
    monkeypatch.setattr(gallery, "ASSETS", tmp_path)
    monkeypatch.setattr(gallery, "DEMOS", ("battle",))
    assert shot(gallery.build())[110:240, 40:300, 0].std() > 20


def test_keys_and_clicks_choose_a_demo(stage):
    opened = []
    stage.on("open", opened.append)
    for key in ("left", "up", "enter", "right", "down", "space"):
        stage.input.feed("key_down", key=key)
        stage.input.feed("key_up", key=key)
    for x, y in (stage.cards[2].position, (5, 5)):
        stage.input.feed("pointer_down", x=x, y=y)
        stage.input.feed("pointer_up")
    assert opened == [DEMOS[0], DEMOS[4], DEMOS[2]]


def test_every_demo_opens_in_the_same_window_and_escape_comes_back(stage, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)

    def shows_gallery():
        return abs(screen(*stage.size) - np.asarray(ge.snapshot(stage), int)).max() <= 2

    def visit(name):
        wait_for(lambda: xdotool("getwindowname", window).startswith(name))
        wait_for(lambda: not shows_gallery())
        xdotool("key", "Escape")
        wait_for(shows_gallery)

    xdotool("mousemove", 1270, 790)
    with subprocess.Popen([sys.executable, "-m", "glengine", "demo"]) as process:
        try:
            window = find_window("gallery")
            wait_for(shows_gallery)
            for card in stage.cards:
                stage.select(card)
                xdotool("key", "Return")
                visit(card.name)
                xdotool("key", "Right")
            stage.select(stage.cards[1])
            xdotool("mousemove", *map(round, stage.cards[1].position), "click", 1)
            visit(DEMOS[1])
            xdotool("key", "Escape")
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_the_close_button_ends_it_from_inside_a_demo(display):
    run_script(
        """
        import glfw
        from glengine.demos import gallery

        stage, poll, opened = gallery.build(), glfw.poll_events, []
        stage.after(0.05, lambda: stage.emit("open", "battle"))
        stage.on("open", opened.append)
        create, handles = glfw.create_window, []
        glfw.create_window = lambda *given: handles.append(create(*given)) or handles[-1]
        glfw.poll_events = lambda: (poll(), opened and glfw.set_window_should_close(handles[-1], 1))
        gallery.run(stage, "close")
        assert opened == ["battle"]
        """,
        DISPLAY=display,
    )

"""The tutorial's game, put together as its reader would. test_docs.py runs the page's own test."""

import random

import pytest
from helpers import STEP, shot

import glengine as ge
from glengine.testing import Player
from manual import tutorial

STEPS = tutorial.steps()
SKY, GRASS, WICKER = (191, 230, 255, 255), (106, 176, 76, 255), (217, 164, 65, 255)


@pytest.fixture
def stage():
    state = random.getstate()
    random.seed(5)
    yield tutorial.build()
    random.setstate(state)


@pytest.mark.parametrize("number", range(1, len(STEPS) + 1))
def test_each_step_runs_and_shows_what_it_has_so_far(number, monkeypatch):
    shown = []
    monkeypatch.setitem(vars(ge), "run", lambda stage, title: shown.append(stage))
    exec(STEPS[number - 1], {"__name__": "__main__"})
    (stage,) = shown
    Player(stage).hold("left", seconds=1.5)
    pixels = shot(stage)
    assert (tuple(pixels[200, 2]), tuple(pixels[350, 2])) == (SKY, GRASS)
    assert (tuple(pixels[320, 36]) == WICKER) == (number >= 2)
    assert (pixels[80:300, :, :3] == (232, 57, 47)).all(axis=2).any() == (number >= 3)
    stage.advance(20)


def test_the_finished_file_is_current():
    assert tutorial.FINISHED.read_text("utf-8") == tutorial.finished(), "run python3 start.py docs"


def test_following_the_apples_catches_them_all(stage):
    game = stage.scenes.current
    for _ in range(10 * 60):
        tutorial.steer(stage)
        stage.advance(STEP)
    # One is dropped every 0.9 s, and each is either caught or still falling.
    assert (game.score + len(game.apples.children), game.lives) == (11, 3)
    assert game.readout.text == f"Apples: {game.score}    Lives: 3"
    assert game.score >= 9


def test_three_misses_freeze_the_round_until_space_starts_another(stage):
    game, player = stage.scenes.current, Player(stage)
    player.press("space")
    player.hold("right", seconds=12)
    first, over = stage.scenes.stack
    assert (first, game.lives, game.basket.x) == (game, 0, 480 - 36)
    assert over.children[0].text == f"You caught {game.score}"

    places = [node.position for node in (game.basket, *game.apples.children)]
    player.hold("left", seconds=1)
    assert [node.position for node in (game.basket, *game.apples.children)] == places

    player.press("space")
    player.wait(0.5)
    (again,) = stage.scenes.stack
    assert (again.score, again.lives, again.basket.x) == (0, 3, 240)
    assert again is not game

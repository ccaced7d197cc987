import math
from types import SimpleNamespace

import numpy as np
import pytest
from glengine.demos import flappy
from helpers import run_script, shot

import glengine as ge
from glengine.cli.main import main

STEP = 1 / 30


@pytest.fixture
def game():
    return flappy.build(seed=2)


def press(stage, key="space"):
    stage.input.feed("key_down", key=key)
    stage.input.feed("key_up", key=key)


def click(stage, x, y):
    stage.input.feed("pointer_down", x=x, y=y)
    stage.input.feed("pointer_up")


def fly_to(game, score):
    while game.round.score < score:
        assert game.round.state != "game_over"
        if flappy.should_flap(game.round):
            press(game)
        game.advance(STEP)


def test_it_waits_for_a_flap_which_rises_66_pixels(game):
    press(game, "a")
    game.advance(10)
    assert (game.round.state, game.round.pipes, game.step_rate) == ("ready", [], 30)
    bird, heights = game.round.bird, []
    assert game.size == (384, 512)
    assert (bird.texture.size, bird.frame_count, bird.fps) == ((46, 32), 3, 10)
    start = bird.y
    press(game)
    for _ in range(20):
        game.advance(STEP)
        heights.append(start - bird.y)
    assert (heights[0], max(heights)) == pytest.approx((11, 66))


def test_the_bird_tips_as_its_fall_passes_each_speed(game):
    click(game, 10, 10)
    bird, tilts = game.round.bird, {}
    for _ in range(30):
        game.advance(STEP)
        tilts[round(bird.fall_speed)] = bird.rotation
    speeds = (-300, 240, 270, 360, 390, 480, 510)
    assert [tilts[speed] for speed in speeds] == [-30, -30, 30, 30, 60, 60, 90]


def test_pipes_keep_their_size_gap_spacing_and_speed(game):
    for score in range(1, 13):
        fly_to(game, score)
        pipes = game.round.pipes
        assert len(pipes) == len(game.round.course.children) <= 4
        assert np.diff([pair.x for pair in pipes]) == pytest.approx(189)
        for pair in pipes:
            lower, upper = (pipe.bounds for pipe in pair.children)
            assert (lower.width, upper.width, upper.y) == pytest.approx((69, 69, 0))
            assert (lower.y + lower.height, lower.y - upper.height) == (448, 126)
            assert 56 <= lower.height <= 272
    last, ground = pipes[-1], game.round.strips[-1]
    before = last.x, ground.scroll_x
    game.advance(0.2)
    assert (before[0] - last.x, ground.scroll_x - before[1]) == pytest.approx([138.75 / 5] * 2)


def test_there_is_no_way_over_the_pipes(game):
    for _ in range(150):
        if game.round.state != "game_over":
            press(game)
        game.advance(STEP)
    assert (game.round.state, game.round.score) == ("game_over", 0)


def test_a_round_makes_each_sound_and_the_next_keeps_the_best_score(game):
    heard = []
    for name in game.sounds:
        game.sounds[name] = SimpleNamespace(play=lambda name=name: heard.append(name))
    press(game)
    assert heard == ["wing"]
    fly_to(game, 2)
    first = game.round
    while first.state == "playing":
        press(game)
        game.advance(STEP)
    press(game)  # Too late to flap, and too soon to restart.
    game.advance(3)
    click(game, 10, 10)
    assert [name for name in heard if name != "wing"] == ["point", "point", "hit", "fall", "swoosh"]
    assert game.round is first
    assert first.bird.landed
    click(game, *first.board.button.to_global())
    game.advance(1)
    assert game.scenes.current is game.round is not first
    assert (game.round.state, game.round.score, game.best) == ("ready", 0, 2)
    press(game)
    game.advance(3)
    press(game)
    game.advance(1)
    assert (game.round.state, game.best) == ("ready", 2)


@pytest.mark.parametrize("fps", [24, 60, 144])
def test_one_recording_gives_one_score_and_picture_at_any_frame_rate(game, tmp_path, fps):
    recording = game.input.record()
    fly_to(game, 3)
    game.advance(3)
    click(game, *game.round.board.button.to_global())
    game.advance(1)
    fly_to(game, 2)
    while game.time < math.ceil(game.time):  # So that every rate has a frame at the end.
        if flappy.should_flap(game.round):
            press(game)
        game.advance(STEP)
    game.input.stop()
    ge.save_input(recording, tmp_path / "game.json")
    assert (game.round.state, game.best) == ("playing", 3)

    again = flappy.build(seed=2)
    again.input.replay(ge.load_input(tmp_path / "game.json"))
    with ge.Renderer.offscreen(12, 16) as renderer:
        for frame in range(round(recording.duration * fps)):
            again.advance(1 / fps)
            if frame % 7 == 0:
                renderer.draw(again)
    assert (again.round.score, again.best) == (game.round.score, 3)
    assert np.array_equal(shot(again), shot(game))


def test_real_keys_and_clicks_score_die_and_restart(display):
    # The game's clock waits for each event, so a slow machine plays the same game.
    run_script(
        """
        import glengine as ge
        from glengine.demos import flappy
        from window_driver import find_window, screen, wait_for, xdotool

        game, arrived = flappy.build(seed=2), []
        game.on("key_up", arrived.append)
        game.on("pointer_up", arrived.append)

        def send(*words):
            arrived.clear()
            xdotool(*words)
            wait_for(lambda: arrived, window.poll)

        def click(x, y):
            send("mousemove", "--window", handle, round(x), round(y), "click", 1)

        def shows_the_game():
            window.draw()
            return abs(screen(384, 512).astype(int) - ge.snapshot(game)).max() <= 2

        with ge.Window(game, "flappy") as window:
            handle, first = find_window("flappy"), game.round
            for score, flap in [(1, lambda: send("key", "space")), (2, lambda: click(50, 50))]:
                while first.score < score:
                    assert first.state != "game_over"
                    if flappy.should_flap(first):
                        flap()
                    game.advance(1 / 30)
            game.advance(3)
            assert (first.state, first.score, game.best) == ("game_over", 2, 2)
            wait_for(shows_the_game, window.poll)
            click(*first.board.button.to_global())
            game.advance(1)
            assert (game.round.state, game.round.score, game.best) == ("ready", 0, 2)
            wait_for(shows_the_game, window.poll)
            send("key", "space")
            assert game.round.state == "playing"
            xdotool("key", "Escape")
            wait_for(lambda: not window.is_open, window.poll)
        """,
        DISPLAY=display,
    )


def test_its_pose_is_in_mid_flight(tmp_path):
    game = flappy.build()
    flappy.pose(game)
    assert (game.round.state, game.round.score) == ("playing", 3)
    assert main(["demo", "flappy", "--out", str(tmp_path / "a.png")]) == 0

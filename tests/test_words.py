from itertools import pairwise
from random import Random

import numpy as np
import pytest
from glengine.demos import words
from glengine.demos.words.game import FLASH_SECONDS
from glengine.demos.words.puzzle import CELLS, Puzzle, touch
from glengine.demos.words.themes import THEMES
from helpers import assert_pixels, drawn
from PIL import Image

import glengine as ge
from glengine.cli.main import main


@pytest.fixture
def game():
    return words.build(seed=3)


@pytest.fixture
def screen(renderer, game):
    renderer.resize(*game.size)
    return renderer


def point(game, event, cell):
    x, y = game.board.tiles[cell].to_global()
    game.input.feed(event, x=x, y=y)


def click(game, *cells):
    for cell in cells:
        point(game, "pointer_down", cell)
        point(game, "pointer_up", cell)


def drag(game, cells):
    """Hold the button, and move in small steps as a real pointer does."""
    point(game, "pointer_down", cells[0])
    for start, end in pairwise(game.board.tiles[cell].to_global() for cell in cells):
        for x, y in np.linspace(start, end, 12).tolist():
            game.input.feed("pointer_move", x=x, y=y)


def press(game, key):
    game.input.feed("key_down", key=key)
    game.input.feed("key_up", key=key)


def write(game, letters):
    for letter in letters.lower():
        game.input.feed("text", text=letter)


def cells_in(game, color, pixels):
    """Those whose body, beside the letter, shows mostly red, green or blue."""
    found = set()
    for cell, tile in game.board.tiles.items():
        x, y = tile.to_global(-0.27 * game.board.pitch, 0)
        shown = pixels[int(y), int(x), :3].astype(int)
        if np.ptp(shown) > 80 and ("red", "green", "blue")[shown.argmax()] == color:
            found.add(cell)
    return found


@pytest.mark.parametrize("theme", THEMES)
def test_every_board_is_filled_by_words_that_can_be_traced(theme):
    for seed in range(5):
        puzzle = Puzzle(theme, Random(seed))
        assert sorted(puzzle.free_cells) == sorted(CELLS)
        for word, home in puzzle.homes.items():
            assert word in THEMES[theme]
            assert "".join(map(puzzle.letters.get, home)) == word
            assert all(touch(*pair) for pair in pairwise(home))


def test_a_dragged_word_is_blue_and_then_green_and_scores(game, screen):
    word, home = next(iter(game.puzzle.homes.items()))
    drag(game, home)
    assert cells_in(game, "blue", drawn(screen, game)) == set(home)
    game.input.feed("pointer_up")
    game.advance(2)
    assert cells_in(game, "green", drawn(screen, game)) == set(home)
    assert (game.clues.score.text, game.clues.words[word].text) == (str(10 * len(word)), word)
    click(game, home[0])
    assert not game.puzzle.selection


def test_a_wrong_word_is_red_for_a_moment(game, screen):
    cells = [(0, 0), (1, 1), (2, 1)]
    click(game, *cells, cells[-1])
    assert cells_in(game, "red", drawn(screen, game)) == set(cells)
    game.advance(FLASH_SECONDS + 0.1)
    assert {tile.state for tile in game.board.tiles.values()} == {"unselected"}
    assert game.puzzle.score == 0


def test_a_selection_can_be_taken_back_or_started_again(game):
    click(game, (0, 0), (1, 0), (2, 0), (3, 0), (2, 0))
    press(game, "backspace")
    assert game.puzzle.selection == [(0, 0), (1, 0)]
    drag(game, [(4, 4), (4, 3), (3, 3), (4, 3)])
    assert game.puzzle.selection == [(4, 4), (4, 3)]


def test_typing_every_word_wins_and_enter_deals_again(game):
    puzzle = game.puzzle
    write(game, "ß")
    assert not puzzle.selection
    press(game, "1")
    for word in puzzle.homes:
        write(game, word)
        press(game, "enter")
    assert {tile.state for tile in game.board.tiles.values()} == {"right"}
    assert (puzzle.score, game.controls.message.text[:6]) == (360 - 15, "Solved")
    press(game, "enter")
    assert (game.puzzle.theme != puzzle.theme, game.puzzle.found) == (True, [])


def test_another_word_of_the_theme_scores_once_and_takes_no_tiles():
    def extras(puzzle):
        return [w for w in THEMES[puzzle.theme] if w not in puzzle.homes and puzzle.spell(w)]

    puzzle = next(filter(extras, (Puzzle("Animals", Random(seed)) for seed in range(50))))
    word = extras(puzzle)[0]
    assert [puzzle.spell(word) and puzzle.submit() for _ in range(2)] == [25, 0]
    assert len(puzzle.free_cells) == len(CELLS)


def test_the_board_is_one_draw_call_and_no_bake_a_frame(game, screen):
    words.pose(game)
    screen.draw(game)
    for cell in game.puzzle.free_cells[:5]:
        click(game, cell)
        game.tick()
        screen.draw(game)
        assert (screen.stats.draw_calls, screen.stats.bakes) == (1, 0)


def test_redrawing_bakes_every_tile_every_frame_and_looks_the_same(game, screen):
    write(game, game.puzzle.missing[0])
    game.advance(1)
    game.paused = True
    board = np.s_[:, : int(game.clues.x)]
    baked = drawn(screen, game)[board]
    press(game, "tab")
    for _ in range(3):
        game.tick()
        assert_pixels(drawn(screen, game)[board], baked)
        assert screen.stats.bakes == len(CELLS)
    press(game, "tab")
    game.tick()
    screen.draw(game)
    assert screen.stats.bakes == 0


@pytest.mark.parametrize("size", [(1500, 400), (400, 900), (500, 500), (40, 30)])
def test_the_game_fits_any_window_and_keeps_its_state(game, renderer, size):
    click(game, (0, 0))
    game.advance(1)
    renderer.resize(*size)
    renderer.draw(game)
    for part in game.children:
        assert part.bounds.intersection(ge.Rect(0, 0, *size)) == pytest.approx(part.bounds)
    click(game, (1, 1))
    assert game.puzzle.selection == [(0, 0), (1, 1)]
    assert game.board.tiles[0, 0].body.texture.width == game.board.pitch


def test_a_window_of_one_pixel_is_no_error(game, renderer):
    renderer.resize(1, 1)
    renderer.draw(game)


def test_the_command_writes_a_picture(tmp_path, game):
    assert main(["demo", "words", "--out", str(tmp_path / "a.png")]) == 0
    with Image.open(tmp_path / "a.png") as image:
        assert len(cells_in(game, "green", np.asarray(image))) >= 8

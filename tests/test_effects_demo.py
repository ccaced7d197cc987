import subprocess
import sys

import formulas
import numpy as np
import pytest
from glengine.demos import battle, effects
from glengine.demos.effects import modes
from glengine.demos.effects.duel import HEART, PAUSE
from glengine.demos.effects.spells import SPELLS
from helpers import premultiplied, shot
from PIL import Image
from window_driver import find_window, screen, wait_for, xdotool

import glengine as ge
from glengine.cli.main import main


@pytest.fixture
def stage():
    return effects.build()


def press(stage, key):
    stage.input.feed("key_down", key=key)
    stage.input.feed("key_up", key=key)


def hits_of_last_spell(stage):
    hits = []
    stage.duel.spells.children[-1].on("hit", lambda x, y: hits.append((x, y)))
    return hits


@pytest.mark.parametrize(("key", "count"), [("1", 3), ("2", 4), ("3", 1)])
def test_a_key_casts_a_spell_that_flashes_the_golem_and_then_leaves(stage, key, count):
    press(stage, key)
    (spell,) = stage.duel.spells.children
    hits, flashes = hits_of_last_spell(stage), []
    spell.on("hit", lambda x, y: flashes.append(stage.duel.flash.flash))
    stage.advance(2.95)
    assert len(hits) == count
    assert max(flashes) > 0
    assert not any(part.count for part in spell.children)
    stage.advance(0.1)
    assert spell.parent is None


def test_a_click_casts_at_the_pointer_and_a_miss_leaves_the_golem_alone(stage):
    stage.input.feed("pointer_down", x=300, y=60, button="left")
    hits = hits_of_last_spell(stage)
    stage.advance(1)
    assert hits == [pytest.approx((300, 60))] * 3
    assert stage.duel.golem.animation_name == "idle"


def test_it_casts_each_spell_by_itself_and_nothing_piles_up(stage):
    seen = set()
    for _ in range(12):
        stage.advance(PAUSE)
        seen |= {type(spell) for spell in stage.duel.spells.children}
        assert len(stage.duel.spells.children) <= 3
    assert seen == set(SPELLS)


def test_bloom_only_adds_light(stage):
    effects.pose(stage)
    lit = shot(stage).astype(int)
    press(stage, "b")
    gain = lit - shot(stage)
    assert gain.min() >= -1
    assert gain.max() > 60


def test_the_command_shows_an_opaque_scene_that_is_white_hot_where_the_spells_land(tmp_path):
    assert main(["demo", "effects", "--out", str(tmp_path / "a.png")]) == 0
    with Image.open(tmp_path / "a.png") as picture:
        assert min(picture.getpixel(HEART)) > 240
        assert np.asarray(picture)[..., 3].min() == 255


def test_the_second_page_shows_every_mode_by_its_formula(stage):
    assert {*modes.MODES, *modes.ALIASES.values()} == set(formulas.MODES)
    press(stage, "tab")
    page = shot(stage)
    squares, under, over = (
        premultiplied(shot(draw())) / 255
        for draw in (modes.checkerboard, modes.backdrop, modes.ball)
    )
    assert set(np.unique(under[..., 3]).round(1)) == {0, 0.5, 1}
    # On the ball's edges, dodge and burn magnify the rounding of the snapshots above.
    flat = np.isin((over[..., 3] * 255).round(), (0, 127, 128, 255))
    for mode, sample in stage.modes.samples.items():
        x, y = map(int, sample.to_global())
        expected = formulas.blended(squares, formulas.blended(under, over, mode))
        seen = page[y : y + modes.SIZE, x : x + modes.SIZE]
        formulas.assert_close(seen[flat], expected[flat], within=3)
        assert sample.parent.children[-1].text.split()[0] == mode


def test_the_duel_waits_behind_the_second_page(stage):
    press(stage, "tab")
    press(stage, "1")
    stage.advance(5)
    press(stage, "tab")
    assert stage.duel.stage is stage
    assert not stage.duel.spells.children


def test_a_blow_in_the_battle_throws_sparks_away_from_the_attacker():
    stage = battle.build()
    (sparks,) = (node for node in stage.children[0].children if isinstance(node, ge.Emitter))
    press(stage, "a")
    stage.advance(0.25)
    assert sparks.count == 0
    stage.advance(0.25)
    assert sparks.count == 70
    assert sparks.positions[:, 0].mean() > sparks.x + 20


def test_it_turns_its_page_in_a_window(stage, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    press(stage, "tab")
    page = shot(stage).astype(int)
    with subprocess.Popen([sys.executable, "-m", "glengine", "demo", "effects"]) as process:
        try:
            find_window("effects")
            xdotool("key", "Tab")
            wait_for(lambda: abs(screen(*stage.size) - page).max() <= 2)
            xdotool("key", "Escape")
            assert process.wait(60) == 0
        finally:
            process.kill()

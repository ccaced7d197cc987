import gc
import math
import threading
import weakref

import numpy as np
import pytest
from glengine.demos import ASSETS, rpg
from glengine.demos.rpg.files import read
from glengine.demos.rpg.hero import SPEED
from glengine.demos.rpg.loading import BAR
from glengine.demos.rpg.place import SEE_THROUGH
from helpers import run_script, shot
from PIL import Image
from window_driver import wait_for

import glengine as ge
from glengine.cli.main import main
from glengine.formats.background import Job

STEP = 1 / 60


@pytest.fixture
def stage():
    made = rpg.build()
    yield made
    made.quit()


@pytest.fixture
def hold(monkeypatch):
    """`hold(name)` stalls the loading of that file until what it returns is set."""
    gates, run = {}, Job.run

    def run_when_allowed(job):
        if job.path.name in gates:
            gates[job.path.name].wait()
        run(job)

    gc.collect()  # Or an earlier test's pictures would still be in the cache.
    monkeypatch.setattr(Job, "run", run_when_allowed)
    yield lambda name: gates.setdefault(name, threading.Event())
    for gate in gates.values():
        gate.set()


def run_until(stage, condition):
    wait_for(condition, lambda: stage.advance(STEP))


def point_at(stage, cell, above=0):
    x, y = stage.place.grid.to_world(*cell)
    return dict(zip("xy", stage.place.camera.to_stage(x, y - above), strict=True))


def click(stage, cell, button="left", above=0):
    for kind in ("pointer_down", "pointer_up"):
        stage.input.feed(kind, button=button, **point_at(stage, cell, above))


def stand(stage, cell):
    hero = stage.place.hero
    assert hero.grid.is_walkable(*cell)
    hero.cell, hero.position = cell, hero.grid.to_world(*cell)
    stage.place.camera.jump()
    stage.advance(0.5)


def named(stage, name):
    clips = [node for node in stage.place.things.children if isinstance(node, ge.MovieClip)]
    return [clip for clip in clips if clip.animation_name == name]


def step_into_portal(stage):
    (cell,) = stage.place.teleports
    stand(stage, (cell[0], cell[1] + 1))
    click(stage, cell, above=50)
    run_until(stage, lambda: stage.scenes.busy)


def travel(stage):
    step_into_portal(stage)
    run_until(stage, lambda: not stage.scenes.busy)


def scenery_at(stage, cell):
    (node,) = (node for node in stage.place.scenery if stage.place.cell_of(node) == cell)
    return node


@pytest.mark.parametrize("name", ["village", "cave"])
def test_a_place_is_larger_than_the_window_and_its_grid_lies_where_the_file_says(name):
    stage, data = rpg.Game(name), read(name)
    stage.quit()
    assert data["size"][0] > stage.width
    assert data["size"][1] > stage.height
    assert stage.place.grid.corners(0, 0)[0] == tuple(data["origin"])
    assert stage.place.cell_of(stage.place.hero) == tuple(data["start"])


def test_a_click_walks_each_of_eight_ways_at_one_speed(stage):
    hero = stage.place.hero
    compass = {"e": (1, 0), "s": (0, 1), "w": (-1, 0), "n": (0, -1)}
    for across, down in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]:
        stand(stage, (26, 27))
        (x, y), goal = hero.position, (26 + across, 27 + down)
        click(stage, goal)
        stage.advance(0.1)
        share = 0.1 * SPEED / math.hypot(across, down)
        moved = hero.x - x, hero.y - y
        assert moved == pytest.approx((32 * (across - down) * share, 16 * (across + down) * share))
        facing = hero.animation_name.removeprefix("hero_walk_")
        assert np.array_equal(np.sum([compass[way] for way in facing], 0), np.sign(moved))
        stage.advance(0.3)
        assert (stage.place.cell_of(hero), hero.animation_name) == (goal, f"hero_idle_{facing}")


def test_the_hero_keeps_off_blocked_cells_whenever_clicks_come_and_the_camera_follows(stage):
    place, random = stage.place, np.random.default_rng(1)
    hero, view = place.hero, ge.Rect(0, 0, 1920, 1280)
    for _ in range(40):
        click(stage, tuple(random.integers((10, 18), 44).tolist()))
        for _ in range(random.integers(1, 40)):
            before = hero.position
            stage.advance(STEP)
            assert math.dist(before, hero.position) <= 64 / math.sqrt(2) * SPEED * STEP + 1e-6
            assert place.grid.is_walkable(*place.cell_of(hero))
            seen = place.camera.visible_rect
            assert min(seen.left, seen.top, view.right - seen.right, view.bottom - seen.bottom) >= 0
    click(stage, (22, 26))  # The fountain
    stage.advance(12)
    assert math.dist(hero.cell, (22, 26)) == 2
    assert hero.to_global(0, -40) == pytest.approx((400, 300), abs=0.5)
    assert not place.marks.children


@pytest.mark.parametrize(
    ("cell", "point", "hidden"), [((25, 36), (0, -38), True), ((27, 38), (0, -40), False)]
)
def test_a_tree_is_drawn_over_a_hero_behind_it_and_turns_translucent(stage, cell, point, hidden):
    stand(stage, cell)
    place, tree = stage.place, scenery_at(stage, (26, 37))
    x, y = (round(value) for value in place.hero.to_global(*point))
    assert tree in place.things.hit_test_all(x, y)
    assert tree.alpha == pytest.approx(SEE_THROUGH if hidden else 1)

    together, alpha = shot(stage)[y, x], tree.alpha
    tree.visible = False
    hero_alone = shot(stage)[y, x]
    tree.visible, tree.alpha, place.hero.visible = True, 1, False
    tree_alone = shot(stage)[y, x]
    assert np.abs(tree_alone.astype(int) - hero_alone).max() > 30
    share = alpha if hidden else 0
    assert together == pytest.approx(share * tree_alone + (1 - share) * hero_alone, abs=2)


def test_scenery_turns_solid_again_and_its_clear_corners_hide_nothing(stage):
    tree, hero = scenery_at(stage, (38, 28)), stage.place.hero
    stand(stage, (37, 27))
    assert tree.alpha < 1
    stand(stage, (36, 29))
    assert tree.y > hero.y
    assert ge.overlaps(tree, hero)
    assert tree.alpha == 1


def test_the_portal_loops_and_has_a_tooltip(stage):
    stand(stage, (23, 8))
    (portal,), loops = named(stage, "portal"), []
    portal.on("loop", lambda: loops.append(stage.time))
    stage.input.feed("pointer_move", **point_at(stage, (22, 6), above=50))
    stage.advance(3 * portal.frame_count / portal.fps)
    assert (len(loops), portal.playing) == (3, True)
    assert (stage.input.tooltips.text, stage.input.cursor) == ("To the Glimmerdeep", "hand")
    stage.input.feed("pointer_move", **point_at(stage, (24, 10)))
    assert stage.input.tooltips.text is None


def test_a_chest_opens_once_when_the_hero_gets_there_and_stays_open(stage):
    stand(stage, (35, 21))
    (chest,), frames = named(stage, "chest"), []
    chest.on("frame", frames.append)
    click(stage, (35, 16), above=8)
    stage.advance(0.5)
    assert (chest.frame, chest.playing) == (0, False)
    stage.advance(2)
    click(stage, (35, 16), above=8)
    stage.advance(2)
    assert frames == list(range(1, 10))
    assert not chest.playing
    travel(stage)
    assert named(stage, "chest")[0].frame == 0
    travel(stage)
    assert named(stage, "chest")[0].frame == 9


def test_a_spell_follows_its_offsets_and_removes_itself(stage):
    entry, before = read("actors")["animations"]["spell"], set(stage.place.things.children)
    click(stage, (28, 25), "right")
    (spell,) = named(stage, "spell")
    assert (stage.place.hero.animation_name, stage.place.hero.cell) == ("hero_idle_e", (26, 27))
    for name, (dx, dy) in zip(entry["frames"], entry["offsets"], strict=True):
        plain = ge.Sprite(stage.kit.actors.frames[name], x=spell.x + dx, y=spell.y + dy)
        stage.place.things.add(plain)
        assert tuple(spell.bounds) == pytest.approx(tuple(plain.bounds))
        plain.remove()
        stage.advance(1 / entry["fps"])
    assert set(stage.place.things.children) == before


def test_a_path_goes_round_a_teleport_that_is_not_its_goal(stage):
    stand(stage, (22, 8))
    stage.place.hero.walk_to((21, 5))
    stage.advance(3)
    assert (stage.place.title, stage.place.hero.cell) == ("Willowmere", (21, 5))


def test_the_cover_shows_progress_and_the_thumbnail_stands_in_for_the_picture(hold, stage):
    cave = read("cave")
    scenery, picture = hold(cave["atlas"]), hold(cave["picture"])
    step_into_portal(stage)
    run_until(stage, lambda: stage.assets.progress == 1 / 3)
    stage.advance(1)
    pixels = shot(stage).astype(int)
    with Image.open(ASSETS / "rpg_cover.webp") as image:
        cover = np.asarray(image.convert("RGBA"))
    assert stage.scenes.current is None
    assert np.abs(pixels - cover)[:500].max() <= 1
    lit = (pixels[int(BAR.y + BAR.height / 2)] == (0x7F, 0xE3, 0xFF, 255)).all(axis=1)
    assert lit.sum() == pytest.approx(BAR.width / 3, abs=3)
    assert stage.screen.children[-1].texture is stage.assets["thumbnail"]

    scenery.set()
    run_until(stage, lambda: not stage.scenes.busy)
    assert stage.screen.bar.width == BAR.width
    assert stage.screen.stage is None
    place = stage.place
    assert (place.hero.cell, place.hero.animation_name) == ((22, 35), "hero_idle_ne")
    place.things.visible = False

    def distance_from(name):
        with Image.open(ASSETS / cave[name]) as image:
            whole = image.convert("RGBA").resize(cave["size"], Image.Resampling.BILINEAR)
        left, top = (round(value) for value in place.camera.to_world(0, 0))
        expected = np.asarray(whole, int)[top : top + 600, left : left + 800]
        return np.abs(shot(stage) - expected)[60:560].mean()

    assert distance_from("thumbnail") < 1 < distance_from("picture")
    picture.set()
    run_until(stage, lambda: stage.assets.done)
    assert distance_from("picture") < 0.1 < distance_from("thumbnail")


def test_leaving_before_the_full_picture_has_come_does_no_harm(hold, stage):
    picture = hold("rpg_cave.webp")
    travel(stage)
    travel(stage)
    picture.set()
    run_until(stage, lambda: stage.assets.done)
    assert (stage.place.title, stage.place.hero.cell) == ("Willowmere", (23, 8))


def test_the_old_place_and_its_pictures_are_freed_behind_the_cover(hold, stage):
    hold("rpg_cave_scenery.xml")
    shot(stage)
    old = stage.place, stage.place.hero, stage.assets["ground"], stage.assets["scenery"]
    old = [weakref.ref(each) for each in old]
    step_into_portal(stage)
    run_until(stage, lambda: stage.scenes.current is None)
    assert [each() for each in old] == [None] * 4


def test_m_switches_the_music_and_escape_ends_it(stage):
    for key, playing in [("m", False), ("m", True), ("escape", False)]:
        stage.input.feed("key_down", key=key)
        stage.input.feed("key_up", key=key)
        wait_for(lambda playing=playing: stage.music.playing == playing)


def test_the_command_writes_its_picture(tmp_path):
    assert main(["demo", "rpg", "--out", str(tmp_path / "a.png")]) == 0
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (800, 600)


def test_real_clicks_take_the_hero_to_the_cave_and_back(display):
    # The game is paused while a click is on its way, and between clicks it is advanced by hand,
    # so neither the aim nor the number of frames depends on the machine's speed.
    script = """
        import numpy as np
        import glengine as ge
        from glengine.demos import rpg
        from window_driver import find_window, screen, wait_for, xdotool

        stage, presses = rpg.build(), []
        stage.paused = True
        stage.on("pointer_up", presses.append)

        def play():
            stage.paused = False
            stage.advance(0.5)
            stage.paused = True
            window.step()

        def click(cell, above=0):
            x, y = stage.place.grid.to_world(*cell)
            x, y = stage.place.camera.to_stage(x, y - above)
            assert 0 < x < 800 and 0 < y < 600
            presses.clear()
            xdotool("mousemove", "--window", handle, round(x), round(y), "click", 1)
            wait_for(lambda: presses, window.step)

        def take_portal():
            click(*stage.place.teleports, above=50)
            wait_for(lambda: stage.scenes.busy, play)
            wait_for(lambda: not stage.scenes.busy and stage.assets.done, play)
            stage.input.feed("pointer_leave")
            expected = np.asarray(ge.snapshot(stage), int)
            wait_for(lambda: abs(screen(800, 600) - expected).mean() < 1, window.step)
            return stage.place.title, stage.place.hero.cell, stage.place.hero.facing

        with ge.Window(stage, "rpg", size=(800, 600)) as window:
            handle = find_window("rpg")
            for cell in (23, 19), (23, 11):
                click(cell)
                wait_for(lambda: not stage.place.hero.walking, play)
                assert stage.place.hero.cell == cell
            assert take_portal() == ("The Glimmerdeep", (22, 35), "ne")
            assert take_portal() == ("Willowmere", (23, 8), "sw")
    """
    run_script(script, DISPLAY=display)

"""The game demos' pictures, sounds and data files agree with each other."""

import json
import wave

import numpy as np
import pytest
from glengine.demos import ASSETS
from PIL import Image

import glengine as ge

SCENES = ("village", "cave")
FACINGS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")


def read(name):
    return json.loads((ASSETS / f"rpg_{name}.json").read_text())


def walkable(scene):
    rows = enumerate(scene["blocked"])
    return {(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "."}


def reachable(cells, start):
    reached, frontier = set(), {tuple(start)} & cells
    while frontier:
        reached |= frontier
        steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
        frontier = {(x + dx, y + dy) for x, y in frontier for dx, dy in steps} & cells - reached
    return reached


def test_flappy_frames_have_the_games_sizes():
    atlas = ge.load_atlas(ASSETS / "flappy.xml")
    assert [frame.size for frame in atlas.animations["bird"].frames] == [(46, 32)] * 3
    assert atlas.frames["pipe"].width == 69
    assert atlas.frames["pipe"].height >= 272
    for name, size in (("sky", (384, 512)), ("ground", (384, 64))):
        image = atlas.frames[name].to_image()
        assert image.size == size
        assert image.getchannel("A").getextrema() == (255, 255)


def test_actors_have_every_frame_facing_and_mode():
    actors = read("actors")
    atlas = ge.load_atlas(ASSETS / actors["atlas"])
    made = {name: atlas.add_animation(name, **how) for name, how in actors["animations"].items()}
    assert {f"hero_{act}_{to}" for act in ("idle", "walk") for to in FACINGS} <= set(made)
    for name, mode in (("portal", "loop"), ("chest", "hold"), ("spell", "remove")):
        assert made[name].mode == mode
        assert len({frame.size for frame in made[name].frames}) > 1
        assert len(set(made[name].offsets)) > 1


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_names_only_what_exists(name):
    scene = read(name)
    width, height = scene["size"]
    with Image.open(ASSETS / scene["picture"]) as picture:
        assert picture.size == (width, height)
    with Image.open(ASSETS / scene["thumbnail"]) as thumbnail:
        assert thumbnail.width * height == thumbnail.height * width
    frames = ge.load_atlas(ASSETS / scene["atlas"]).frames
    assert {item["frame"] for item in scene["scenery"]} == set(frames)
    assert {item["name"] for item in scene["animations"]} <= set(read("actors")["animations"])
    assert not {tuple(item["cell"]) for item in scene["scenery"]} & walkable(scene)


@pytest.mark.parametrize("name", SCENES)
def test_everything_in_a_scene_can_be_reached(name):
    scene = read(name)
    cells = walkable(scene)
    teleports = {tuple(teleport["cell"]) for teleport in scene["teleports"]}
    assert teleports
    assert teleports <= cells == reachable(cells, scene["start"])
    assert reachable(cells - teleports, scene["start"]) == cells - teleports
    for item in scene["animations"]:
        cell = tuple(item["cell"])
        assert cell in reachable(cells | {cell}, scene["start"])


@pytest.mark.parametrize("name", SCENES)
def test_teleports_land_on_plain_walkable_cells(name):
    for teleport in read(name)["teleports"]:
        target = read(teleport["scene"])
        assert tuple(teleport["to"]) in walkable(target)
        assert teleport["to"] not in [other["cell"] for other in target["teleports"]]
        assert teleport["facing"] in FACINGS


@pytest.mark.parametrize(
    "name",
    [f"flappy_{name}" for name in ("swoosh", "wing", "point", "hit", "fall")]
    + [f"rpg_{name}" for name in ("teleport", "spell", "chest", "tune")],
)
def test_a_sound_is_audible_unclipped_and_ends_where_it_starts(name):
    with wave.open(str(ASSETS / f"{name}.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
    assert 0.3 < np.abs(samples).max() < 0.8
    assert abs(samples[-1] - samples[0]) < 0.03

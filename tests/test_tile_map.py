import gc

import numpy as np
import pytest
from helpers import BLUE, GREEN, RED, WHITE, assert_pixels, drawn, noise, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.images.texture import Frame, cut_frame

PICTURES = np.array([noise(8, 8, seed) for seed in range(4)])
CELLS = np.random.default_rng(0).integers(4, size=(60, 60))
WHOLE = PICTURES[CELLS].swapaxes(1, 2).reshape(480, 480, 4)


def scene(level=None, background=None, **options):
    stage = ge.Stage(64, 64, background)
    camera = stage.add(ge.Camera(**options))
    return stage, camera, camera.add(level or ge.TileMap(map(ge.Texture, PICTURES), CELLS))


def test_scrolling_shows_the_right_part_in_one_draw_call(renderer):
    stage, camera, _ = scene()
    camera.add(ge.Sprite(solid(), x=-99))
    for x, y in [(0, 0), (3, 1), (23, 0), (25, 26), (416, 416), (200, 7)]:
        camera.position = x + 32, y + 32
        assert_pixels(drawn(renderer, stage), WHOLE[y : y + 64, x : x + 64])
    assert renderer.stats.draw_calls == 1


@pytest.mark.parametrize("zoom", [0.07, 1.075, 1.939])
@given(st.floats(0, 1), st.sampled_from([0, 33.3]), st.booleans(), st.sampled_from([0, 50_000]))
def test_no_seams(zoom, offset, rotation, smooth, far):
    for color, behind, expected in [(WHITE, "magenta", 255), ((255, 255, 255, 128), "black", 128)]:
        grid = ge.Grid(60, 60, 32, origin=(far, far))
        level = ge.TileMap([solid(color, 32, 32, smooth=smooth)], grid)
        level.add_layer("", CELLS * 0).flips[:] = CELLS + CELLS.T
        middle = far + 960 + offset * 7
        stage, *_ = scene(level, behind, x=middle, y=middle + offset, zoom=zoom, rotation=rotation)
        assert (shot(stage)[..., :3] == expected).all()


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_a_huge_map_has_as_many_quads_and_uploads_as_a_small_one(orientation):
    counts = []
    for side in (50, 1000):
        level = ge.TileMap(
            [solid(RED, 8, 8)], np.zeros((side, side), int), 8, orientation=orientation
        )
        stage, camera, _ = scene(level)
        camera.position = level.area.center
        with ge.Renderer.offscreen(64, 64) as renderer:
            for _ in range(20):
                camera.x += 2
                renderer.draw(stage)
                counts.append((renderer.stats.quads, renderer.stats.data_uploads))
        assert stage._node_store.sprites.used < 2048
    assert counts[:20] == counts[20:]


def test_edits_show_at_once(renderer):
    stage, _, level = scene()
    renderer.draw(stage)
    level.cells[0, :3] = 3, -1, 1
    level.set_tile(0, 1, 2, flip_x=True)
    pixels = drawn(renderer, stage)
    assert_pixels(pixels[:8, :24], np.hstack([PICTURES[3], PICTURES[0] * 0, PICTURES[1]]))
    assert_pixels(pixels[8:16, :8], PICTURES[2][:, ::-1])
    level.cells[0, 0] = 9
    with pytest.raises(ValueError, match="no tile 9"):
        renderer.draw(stage)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("flips", range(8))
def test_flips_of_a_trimmed_oblong_tile(flips, turned):
    kept = noise(3, 2)
    sheet = ge.Texture(np.rot90(kept, -turned))._sheet
    tile = cut_frame(sheet, Frame((0, 0), (3, 2), (1, 1), (8, 6), turned, False))
    expected = np.pad(kept, ((1, 3), (1, 4), (0, 0)))
    expected = expected.swapaxes(0, 1) if flips & 1 else expected
    expected = expected[:: -1 if flips & 2 else 1, :: -1 if flips & 4 else 1]
    level = ge.TileMap([tile], [[0]], 1)
    level.layers["ground"].flips[:] = flips
    assert_pixels(shot(level), expected)
    level.make_scenery("ground")
    assert_pixels(shot(level), expected)


def test_a_tall_tile_shows_from_a_cell_far_below_the_view():
    cells = np.full((40, 1), -1)
    cells[30] = 0
    stage, *_ = scene(ge.TileMap([solid(RED, 8, 300)], cells, 8))
    assert_pixels(shot(stage)[:, :8], RED)


def test_animated_tiles_keep_the_stages_time():
    water = ge.Animation([solid(RED), solid(BLUE)], durations=[0.1, 0.2])
    stage, _, level = scene(ge.TileMap([water], [[0]], cache=True))
    for seconds, color in [(0.05, RED), (0.05, BLUE), (0.15, BLUE), (0.05, RED)]:
        stage.advance(seconds)
        assert_pixels(shot(stage)[:4, :4], color)
        assert_pixels(shot(level), color)


@pytest.mark.parametrize(
    "dress",
    [
        lambda node: setattr(node, "cache", True),
        lambda node: setattr(node.parent, "cache", True),
        lambda node: setattr(node.stage, "mask", (5, 5, 40, 40)),
        lambda node: setattr(node, "mask", ge.Sprite(solid(), scale=110)),
        lambda node: setattr(node, "filters", [ge.Blur(20)]),
        lambda node: node.parent.add(ge.Sprite(solid(RED), scale=300, mask=node)),
        lambda node: node.parent.add(ge.Sprite(solid(RED, 999, 999), mask=node.remove() or node)),
    ],
)
def test_effects_and_two_views_match_one_large_sprite(renderer, dress):
    stage, camera, level = scene()
    twin, twin_camera, sprite = scene(ge.Sprite(ge.Texture(WHOLE), anchor=0))
    dress(level), dress(sprite)
    with ge.Renderer.offscreen(64, 16) as strip:
        stage.fit = twin.fit = "fill"
        for x in (20, 200, 230):
            camera.position = twin_camera.position = x, 200
            for view in (strip, renderer):
                assert_pixels(drawn(view, stage), drawn(view, twin), within=2)
    level.mask, level.filters = None, []
    assert_pixels(shot(level), WHOLE)


def test_characters_sort_with_scenery():
    level = ge.TileMap([solid(GREEN, 8, 16)], [[-1], [0]], 8)
    hero = level.make_scenery("ground").add(ge.Sprite(solid(RED, 8, 8), x=4, y=11))
    assert_pixels(shot(level)[10, 4], GREEN)
    hero.y = 13
    assert_pixels(shot(level)[10, 4], RED)


def test_memory_stays_level_as_maps_come_and_go(renderer):
    stage, sizes = ge.Stage(64, 64), []
    for number in range(200):
        stage.clear()
        _, camera, level = scene(zoom=1 + number % 3, cache=bool(number % 2))
        stage.add(camera).follow(level.add(ge.Sprite(solid(), x=99, y=99)))
        stage.advance(0.02)
        renderer.draw(stage)
        if number % 10 == 9:
            gc.collect()
            store, pages = stage._node_store, renderer._sprites.supply.pages.texture
            sizes.append((store.sprites.used, store.groups.used, pages.size))
    assert sizes[9] == sizes[-1]
    assert len(stage._node_store.draw_list.viewers.culled) == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ge.TileMap([solid()], [[0, 1]]), "no tile 1"),
        (lambda: ge.TileMap([solid()], [0]), "shape"),
        (lambda: ge.TileMap([solid()], [[0.5]]), "whole numbers"),
        (lambda: ge.TileMap(solid(), [[0]]), "Atlas.grid"),
        (lambda: ge.TileMap([solid()], [[0]]).set_tile(-1, 0, 0), "outside"),
        (lambda: ge.TileMap([solid()], [[0]]).tile_at(0, 0, "grond"), "ground"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_a_layer_is_hit_only_in_the_cells_that_hold_a_tile(orientation):
    level = ge.Stage().add(ge.TileMap([solid()], [[0, 0, -1]], orientation=orientation))
    roofs = level.add_layer("roofs", [[0, -1, -1]])
    hits = [level.hit_test(*level.grid.to_world(column, 0)) for column in range(3)]
    assert hits == [roofs, level.layers["ground"], None]

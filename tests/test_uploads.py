"""Draw calls, uploads and memory, as counts."""

import gc
import tracemalloc

import numpy as np
import pytest
from helpers import RED, STEP, assert_pixels, drawn, noise, solid

import glengine as ge


def tile_wall(stage, sizes, first_seed=0):
    """Add a sheet of each size, showing its last 8x8 pixels. Return what each should show."""
    expected = []
    for seed, (width, height) in enumerate(sizes, first_seed):
        pixels = noise(width, height, seed)
        corner = ge.Texture(pixels).crop(width - 8, height - 8, 8, 8)
        stage.add(ge.Sprite(corner, x=seed % 8 * 8, y=seed // 8 * 8, anchor=0))
        expected.append(pixels[-8:, -8:])
    return expected


def assert_wall(pixels, expected):
    for place, tile in enumerate(expected):
        assert_pixels(pixels[place // 8 * 8 :, place % 8 * 8 :][:8, :8], tile, within=0)


@pytest.mark.parametrize("largest_side", [256, None])
def test_mixed_sheets_are_one_draw_and_upload_once_as_the_pages_grow(renderer, largest_side):
    pages, stage, expected = renderer._sprites.supply.pages, ge.Stage(64, 64), []
    pages.largest_side = largest_side or pages.largest_side
    chance = np.random.default_rng(0)
    for _ in range(10):
        expected += tile_wall(stage, chance.integers(8, 257, (6, 2)).tolist(), len(expected))
        assert_wall(drawn(renderer, stage), expected)
        assert (renderer.stats.draw_calls, renderer.stats.texture_uploads) == (1, 6)
    assert pages.layout > 2
    assert (pages.texture.layers > 10) == bool(largest_side)


def test_a_scene_that_really_outgrows_a_page(renderer):
    stage = ge.Stage(64, 64)
    expected = tile_wall(stage, [(2100, 2100)] * 2 + [(5000, 8)])
    assert_wall(drawn(renderer, stage), expected)
    assert renderer.stats.draw_calls == 1


@pytest.mark.parametrize(
    ("sizes", "words"),
    [([(300, 8)], "300x8.*largest texture is 256"), ([(200, 200)] * 3, "2 pages")],
)
def test_too_much_for_the_driver_is_an_error_that_leaves_the_stage_usable(renderer, sizes, words):
    pages, stage = renderer._sprites.supply.pages, ge.Stage(64, 64)
    pages.largest_side, pages.most_layers = 256, 2
    expected = tile_wall(stage, [(8, 8)])
    renderer.draw(stage)
    culprits = stage.add(ge.Container())
    tile_wall(culprits, sizes, first_seed=1)
    for _ in range(2):
        with pytest.raises(ge.GraphicsError, match=words):
            renderer.draw(stage)
    culprits.remove()
    assert_wall(drawn(renderer, stage), expected)


def test_an_oversize_target_is_an_error_that_leaves_the_renderer_usable(renderer):
    with pytest.raises(ge.GraphicsError, match="100000x4"):
        renderer.resize(100_000, 4)
    assert_pixels(drawn(renderer, ge.Stage(1, 1, "red")), RED)


def test_only_sheets_that_are_drawn_upload(renderer):
    stage = ge.Stage(64, 64)
    waiting = ge.Sprite(solid(RED, 64, 64), anchor=0)
    stage.add(ge.MovieClip(ge.Atlas.grid(noise(64, 8), 8, 8)))
    uploads = []
    for _ in range(30):
        renderer.draw(stage)
        uploads.append(renderer.stats.texture_uploads)
        stage.advance(STEP)
    assert uploads == [1] + [0] * 29
    stage.add(waiting)
    assert_pixels(drawn(renderer, stage), RED)


def test_the_room_of_dropped_textures_is_used_again(renderer):
    stage, chance = ge.Stage(64, 64), np.random.default_rng(0)
    for _ in range(150):
        stage.clear()
        expected = tile_wall(stage, chance.integers(8, 200, (2, 2)).tolist())
        assert_wall(drawn(renderer, stage), expected)
    assert np.prod(renderer._sprites.supply.pages.texture.size) <= 512 * 512


def test_a_still_crowd_uploads_nothing_and_one_mover_uploads_little(renderer):
    stage, texture = ge.Stage(64, 64), solid()
    crowd = [stage.add(ge.Sprite(texture, x=-9)) for _ in range(20_000)]
    renderer.draw(stage)
    stage.advance(1)
    renderer.draw(stage)
    stats = renderer.stats
    assert (stats.draw_calls, stats.quads, stats.data_uploads) == (1, 20_000, 0)
    crowd[12_345].x = -10
    renderer.draw(stage)
    assert renderer.stats.data_bytes == 1024 * 8
    stage.x = 1
    renderer.draw(stage)
    assert renderer.stats.data_bytes < 1024


def test_a_moving_sprite_takes_at_most_335_bytes(renderer):
    stage, texture, count = ge.Stage(64, 64), solid(), 30_000
    stage.add(ge.Sprite(texture))
    renderer.draw(stage)
    tracemalloc.start()
    try:
        for _ in range(count):
            stage.add(ge.Sprite(texture, x=-9))
        stage.on_update(lambda dt: [setattr(child, "x", -20) for child in stage.children])
        stage.advance(STEP)
        renderer.draw(stage)
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] / count <= 335
    finally:
        tracemalloc.stop()


def test_a_small_scene_never_compiles_again_and_a_crowd_looks_the_same(renderer, monkeypatch):
    stage = ge.Stage(64, 64)
    sprite = stage.add(ge.Sprite(ge.Texture(noise(20, 20)), x=30, y=30))
    changes = {
        "rotation": 30,
        "scale": 1.5,
        "skew_x": 9,
        "anchor": 0.2,
        "tint": "gold",
        "alpha": 0.7,
    }
    pictures = []
    for name, value in changes.items():
        setattr(sprite, name, value)
        pictures.append(drawn(renderer, stage))
    assert len(renderer._sprites._programs._programs) == 1
    monkeypatch.setattr("glengine.render.sprite_programs.CROWD", 1)
    stage = ge.Stage(64, 64)
    sprite = stage.add(ge.Sprite(sprite.texture, x=30, y=30))
    for (name, value), picture in zip(changes.items(), pictures, strict=True):
        setattr(sprite, name, value)
        assert_pixels(drawn(renderer, stage), picture)
    assert len(renderer._sprites._programs._programs) == 7


@pytest.mark.parametrize("side", [16, 300])
def test_a_translucent_texture_updated_in_every_frame_shows_each_picture(side):
    texture = ge.Texture(noise(side + 9, side + 5)).crop(7, 3, side, side)
    stage = ge.Stage(side, side)
    stage.add(ge.Sprite(texture, anchor=0))
    with ge.Renderer.offscreen(side, side) as renderer:
        for seed in range(3):
            texture.update(pixels := noise(side, side, seed, opaque=False))
            assert_pixels(drawn(renderer, stage), pixels, within=0)
            assert renderer.stats.texture_uploads == 1


def test_edits_are_found_among_more_changes_than_are_logged(renderer):
    stage = ge.Stage(4, 4)
    texture = stage.add(ge.Sprite(solid(), anchor=0)).texture
    renderer.draw(stage)
    texture.update(np.full((4, 4, 4), RED, np.uint8))
    for _ in range(3000):
        solid()
    assert_pixels(drawn(renderer, stage), RED)

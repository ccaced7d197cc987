"""When a canvas is baked, what that costs, and that how it was reached does not show."""

import gc
import math
import tracemalloc

import numpy as np
import pytest
from browser.scenes import SCENES
from helpers import BLUE, RED, assert_pixels, drawn, noise, shot, solid
from hypothesis import given
from hypothesis import strategies as st

import glengine as ge
from glengine.canvas import sheet as canvas_sheet
from glengine.core.compositing import OPERATIONS


def staged(canvas):
    stage = ge.Stage(*canvas.size)
    stage.add(ge.Sprite(canvas, anchor=0))
    return stage


def dab(canvas, seed):
    chance = np.random.default_rng(seed)
    canvas.fill_style = (chance.integers(1, 3, 4) * 120).tolist()
    canvas.begin_path()
    canvas.arc(*chance.uniform(0, 64, 2), 6, 0, math.tau)
    canvas.fill()


def test_a_board_with_letters_is_one_draw_and_no_bake_a_frame(renderer):
    stage = ge.Stage(64, 64)
    tiles = [SCENES[f"tile_{name}"](ge.Canvas) for name in ("red", "green", "blue")]
    stage.add(ge.Sprite(solid()))
    for place in range(36):
        sprite = stage.add(ge.Sprite(tiles[place % 3], x=place, y=place))
        stage.add(ge.Text(chr(65 + place % 26), x=place, y=place))
    renderer.draw(stage)
    assert renderer.stats.bakes == 3
    sprite.texture, sprite.x = tiles[0], 9
    renderer.draw(stage)
    stats = renderer.stats
    assert (stats.draw_calls, stats.bakes, stats.texture_uploads) == (1, 0, 0)


def test_it_bakes_again_for_a_change_or_a_new_density_alone(renderer):
    canvas = ge.Canvas(64, 64)
    stage, bakes = staged(canvas), []
    for change in (
        lambda: None,
        lambda: dab(canvas, 0),
        lambda: (canvas.translate(0, 0), canvas.line_to(3, 3), canvas.measure_text("a")),
        lambda: renderer.resize(256, 256),
        lambda: None,
    ):
        change()
        renderer.draw(stage)
        bakes.append(renderer.stats.bakes)
    assert bakes == [1, 1, 0, 1, 0]
    large = ge.Canvas(256, 256)
    large.scale(4, 4)
    dab(large, 0)
    assert_pixels(renderer.read(), shot(large), within=10)


def test_pixel_art_and_a_fixed_density_are_not_baked_finer():
    for options, block in (({"smooth": False}, 4), ({"smooth": False, "density": 2}, 2)):
        canvas = ge.Canvas(64, 64, **options)
        dab(canvas, 0)
        pixels = shot(canvas, 4)
        assert_pixels(pixels, pixels[::block, ::block].repeat(block, 0).repeat(block, 1), within=0)
        assert canvas.to_image().size == (64, 64)


def test_two_views_at_two_densities_do_not_bake_in_turn(renderer):
    stage = staged(SCENES["tile_red"](ge.Canvas))
    bakes = 0
    for _ in range(5):
        for viewport in (None, (0, 0, 16, 16)):
            renderer.draw(stage, viewport=viewport)
            bakes += renderer.stats.bakes
    assert bakes == 2


def test_resizing_for_long_does_not_fill_the_gpu(renderer):
    stage = staged(SCENES["tile_red"](ge.Canvas))
    for side in range(100, 200):
        renderer.resize(side, side)
        renderer.draw(stage)
    assert np.prod(renderer._sprites.supply.pages.texture.size) <= 1024 * 512


def test_baked_pixels_survive_the_pages_growing(renderer):
    canvas = ge.Canvas(64, 64)
    dab(canvas, 1)
    stage = staged(canvas)
    before = drawn(renderer, stage)
    stage.add(ge.Sprite(solid(RED, 900, 900), x=-2000))
    assert_pixels(drawn(renderer, stage), before, within=0)
    assert renderer.stats.bakes == 0


def test_rects_images_paths_and_text_in_a_row_are_one_draw(renderer):
    canvas, images = ge.Canvas(64, 64), [solid(RED), solid(BLUE), SCENES["tile_red"](ge.Canvas)]
    stage = staged(canvas)
    for _ in range(2):
        canvas.clear_rect(0, 0, 64, 64)
        for place in range(300):
            canvas.draw_image(images[place % 3], place % 64, 9)
            canvas.fill_rect(place % 64, 0, 2, 2)
            canvas.fill_text("a", 0, 9)
            dab(canvas, place)
        renderer.draw(stage)
    assert (renderer.stats.draw_calls, renderer.stats.bakes) == (2, 1)


def command(canvas, other, kind, seed):
    chance = np.random.default_rng(seed)
    x, y = chance.uniform(-8, 56, 2).tolist()
    if kind == "dab":
        dab(canvas, seed)
    elif kind == "rect":
        canvas.fill_rect(x, y, 20, 9)
    elif kind == "clear":
        canvas.clear_rect(*((0, 0, 64, 64) if seed % 2 else (x, y, 20, 20)))
    elif kind == "operation":
        canvas.global_composite_operation = OPERATIONS[seed % 26]
    elif kind == "shadow":
        canvas.shadow_color, canvas.shadow_blur, canvas.shadow_offset_x = "teal", seed % 3 * 7, 5
    elif kind == "clip":
        canvas.save()
        canvas.begin_path()
        canvas.arc(x, y, 40, 0, 6) if seed % 2 else canvas.rect(x - 20, y - 20, 50, 50)
        canvas.clip()
    elif kind == "restore":
        canvas.restore()
    elif kind == "gradient":
        canvas.fill_style = gradient = canvas.create_linear_gradient(x, y, 64, 64)
        gradient.add_color_stop(0, "red")
        gradient.add_color_stop(1, "#00f8")
    elif kind == "pattern":
        canvas.fill_style = canvas.create_pattern(other if seed % 2 else canvas)
    else:
        canvas.draw_image(canvas if kind == "self" else other, x / 2, y / 2)


KINDS = [
    *("dab", "dab", "rect", "rect", "clear", "operation", "shadow"),
    *("clip", "restore", "gradient", "pattern", "self", "other"),
]
commands = st.tuples(st.booleans(), st.sampled_from(KINDS), st.integers(0, 99), st.booleans())


@given(st.lists(commands, min_size=8, max_size=24), st.sampled_from([1, 1.5]))
def test_baking_along_the_way_changes_nothing(script, scale):
    pictures = []
    for watched in (False, True):
        pair = ge.Canvas(64, 64), ge.Canvas(64, 64)
        for which, kind, seed, look in script:
            command(pair[which], pair[not which], kind, seed)
            if watched and look:
                ge.snapshot(pair[which], scale)
        pictures.append(np.hstack([shot(canvas, scale) for canvas in pair]))
    assert_pixels(*pictures, within=2)


def redraw(canvas, spare, frame):
    canvas.clear_rect(0, 0, 64, 64)
    dab(canvas, frame)


def cover(canvas, spare, frame):
    canvas.fill_style = "navy"
    canvas.fill_rect(-5, -5, 99, 99)
    dab(canvas, frame)


def paint(canvas, spare, frame):
    dab(canvas, frame)


def stamp_a_video(canvas, spare, frame):
    canvas.draw_image(ge.Texture(noise(32, 32, frame)), frame % 32, 0)


def scroll(canvas, spare, frame):
    canvas.draw_image(canvas, -1, 0)
    dab(canvas, frame)


def feed_back(canvas, spare, frame):
    for target, source in ((spare, canvas), (canvas, spare)):
        target.clear_rect(0, 0, 64, 64)
        target.draw_image(source, 1, 0)
    dab(canvas, frame)


@pytest.mark.parametrize("work", [redraw, cover, paint, stamp_a_video, scroll, feed_back])
def test_endless_drawing_grows_in_neither_memory_nor_cost(renderer, monkeypatch, work):
    monkeypatch.setattr(canvas_sheet, "_LEAST_GROWTH", 1 << 16)
    canvas, spare = ge.Canvas(64, 64), ge.Canvas(64, 64)
    stage, sizes, costs = staged(canvas), [], []
    tracemalloc.start()
    try:
        for frame in range(400):
            work(canvas, spare, frame)
            renderer.draw(stage)
            costs.append(renderer.stats.draw_calls + renderer.stats.quads)
            if frame % 200 == 199:
                gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[-1] < max(sizes[:200]) + 60_000
    assert max(costs) < 20
    assert np.prod(renderer._sprites.supply.pages.texture.size) <= 512 * 512


@pytest.mark.parametrize("scale", [1, 2])
def test_collapsing_keeps_the_picture_for_every_renderer(renderer, monkeypatch, scale):
    monkeypatch.setattr(canvas_sheet, "_LEAST_GROWTH", 1 << 12)
    renderer.resize(64 * scale, 64 * scale)
    canvas, whole = ge.Canvas(64, 64), ge.Canvas(64, 64)
    stage = staged(canvas)
    for seed in range(100):
        dab(canvas, seed)
        dab(whole, seed)
        renderer.draw(stage)
    assert canvas._sheet.head.count < 40
    assert_pixels(renderer.read(), shot(whole, scale), within=0)
    assert_pixels(shot(canvas, scale), shot(whole, scale), within=0)


def test_a_canvas_that_nothing_shows_is_bounded_too(monkeypatch):
    whole, canvas = ge.Canvas(64, 64), ge.Canvas(64, 64)
    for seed in range(400):
        dab(whole, seed)
    monkeypatch.setattr(canvas_sheet, "_MOST_BYTES", 1 << 15)
    monkeypatch.setattr("glengine.canvas.boxes.CHUNK_BYTES", 1 << 13)
    for seed in range(400):
        dab(canvas, seed)
        assert canvas._sheet.head.weight < 1 << 16
    assert_pixels(shot(canvas), shot(whole), within=0)


def test_a_long_chain_of_canvases_is_cut_short():
    canvas = ge.Canvas(8, 8)
    canvas.draw_image(solid(RED, 8, 8), 0, 0)
    for _ in range(500):
        source, canvas = canvas, ge.Canvas(8, 8)
        canvas.draw_image(source, 0, 0)
    assert canvas._sheet.depth < 30
    assert_pixels(shot(canvas), RED, within=0)


def test_a_canvas_larger_than_the_driver_allows_is_shown_coarser(renderer):
    renderer._sprites.supply.pages.largest_side = 256
    canvas = ge.Canvas(1000, 1000)
    canvas.fill_style = "red"
    canvas.fill_rect(0, 0, 500, 500)
    stage = ge.Stage(64, 64)
    stage.add(ge.Sprite(canvas, anchor=0))
    assert_pixels(drawn(renderer, stage), RED)


def opaque_gradient(canvas):
    canvas.fill_style = gradient = canvas.create_radial_gradient(9, 9, 0, 20, 20, 40)
    gradient.add_color_stop(0, "red")
    canvas.fill_rect(0, 0, 64, 64)


def opaque_canvas(canvas):
    back = ge.Canvas(64, 64)
    cover(back, None, 0)
    canvas.draw_image(back, 0, 0)


def opaque_pattern(canvas):
    canvas.fill_style = canvas.create_pattern(solid(RED))
    canvas.fill_rect(0, 0, 64, 64)


@pytest.mark.parametrize(
    "backdrop",
    [opaque_gradient, opaque_canvas, opaque_pattern, lambda c: c.draw_image(solid(), 0, 0, 64, 64)],
)
def test_any_opaque_backdrop_drops_the_frames_before_it(renderer, backdrop):
    canvas = ge.Canvas(64, 64)
    for frame in range(50):
        backdrop(canvas)
        dab(canvas, frame)
    renderer.draw(staged(canvas))
    assert renderer.stats.quads < 9


def test_a_backdrop_with_a_hole_drops_nothing():
    canvas, back = ge.Canvas(64, 64), ge.Canvas(64, 64)
    canvas.draw_image(solid(RED), 0, 0, 64, 64)
    cover(back, None, 0)
    back.clear_rect(0, 0, 4, 4)
    canvas.draw_image(back, 0, 0)
    canvas.fill_style = gradient = canvas.create_radial_gradient(30, 30, 1, 60, 60, 4)
    gradient.add_color_stop(0, "blue")
    canvas.fill_rect(0, 0, 64, 64)
    assert_pixels(shot(canvas)[0, 0], RED)


def test_fading_trails_are_not_replayed_from_the_start(renderer):
    canvas = ge.Canvas(64, 64)
    stage, canvas.fill_style = staged(canvas), "#0001"
    for _ in range(350):
        canvas.fill_rect(0, 0, 64, 64)
        renderer.draw(stage)
    renderer.draw(stage, viewport=(0, 0, 50, 50))
    assert renderer.stats.quads < 110


def test_many_versions_of_a_source_are_not_all_on_the_gpu_at_once(renderer, monkeypatch):
    for module in ("canvas.boxes", "render.supply"):
        monkeypatch.setattr(f"glengine.{module}.CHUNK_BYTES", 1 << 12)
    canvas, back = ge.Canvas(64, 64), ge.Canvas(64, 64)
    for place in range(256):
        back.reset()
        back.fill_rect(place % 16 * 4, place // 16 * 4, 4, 4)
        canvas.draw_image(back, 0, 0)
    assert_pixels(drawn(renderer, staged(canvas)), (0, 0, 0, 255))
    assert np.prod(renderer._sprites.supply.pages.texture.size) <= 256 * 256


@pytest.mark.parametrize("scale", [1.25, 1.5])
def test_scrolling_and_collapsing_keep_pixels_exact_at_any_density(renderer, monkeypatch, scale):
    canvas = ge.Canvas(100, 4)
    canvas.fill_rect(90, 0, 10, 4)
    canvas.global_composite_operation = "copy"
    for _ in range(60):
        canvas.draw_image(canvas, -1, 0)
    assert (shot(canvas, scale)[0, :, 3] > 127).argmax() == pytest.approx(30 * scale, abs=1)

    monkeypatch.setattr(canvas_sheet, "_LEAST_GROWTH", 1 << 12)
    canvas, pixels = ge.Canvas(64, 64), noise(20, 20)
    canvas.put_image_data(pixels, 0, 0)
    renderer.resize(64 * scale, 64 * scale)
    for _ in range(70):
        canvas.fill_rect(60, 60, 2, 2)
        renderer.draw(staged(canvas))
    assert canvas._sheet.head.count < 40
    assert_pixels(canvas.get_image_data(0, 0, 20, 20), pixels, within=0)

"""What a canvas draws, against formulas, and what it refuses."""

import math
import pickle

import numpy as np
import pytest
from helpers import BLUE, CLEAR, GREEN, RED, assert_pixels, covered, noise, run_script, shot, solid
from hypothesis import given, settings
from hypothesis import strategies as st

import glengine as ge
from glengine.images.rasterise import rasterise
from glengine.images.texture import Frame, cut_frame

coordinates = st.floats(-30, 80).map(lambda value: round(value, 3))
points = st.tuples(coordinates, coordinates)


def trace(canvas, corners):
    canvas.begin_path()
    for corner in corners:
        canvas.line_to(*corner)


def sampled(corners, rule, size=48, fine=12):
    """The share of a grid of points in each pixel that a polygon winds around."""
    ys, xs = (np.indices((size * fine, size * fine)) + 0.5) / fine
    winding = np.zeros(xs.shape, int)
    for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True):
        if y0 != y1:
            right = xs > x0 + (ys - y0) * (x1 - x0) / (y1 - y0)
            winding += right * ((ys >= y0).astype(int) - (ys >= y1))
    inside = winding % 2 if rule == "evenodd" else winding != 0
    cells = winding.reshape(size, fine, size, fine)
    return inside.reshape(size, fine, size, fine).mean(axis=(1, 3)), np.ptp(cells, axis=(1, 3))


@given(st.lists(points, min_size=3, max_size=7), st.sampled_from(["nonzero", "evenodd"]))
def test_a_polygon_covers_each_pixel_by_its_area(corners, rule):
    canvas = ge.Canvas(48, 48)
    trace(canvas, corners)
    canvas.fill(rule)
    expected, spread = sampled(corners, rule)
    error = abs(shot(canvas)[..., 3] / 255 - expected)
    # Where three windings meet in one pixel, a sum of areas cannot tell them apart.
    assert error[spread < 2].max() < 0.1


@given(st.lists(points, min_size=3, max_size=7), st.sampled_from(["nonzero", "evenodd"]))
def test_hit_testing_agrees_with_the_picture(corners, rule):
    canvas = ge.Canvas(48, 48)
    trace(canvas, corners)
    canvas.fill(rule)
    alpha = shot(canvas)[..., 3]
    for y in range(1, 48, 9):
        for x in range(2, 48, 9):
            if not np.ptp(alpha[y - 1 : y + 2, x - 1 : x + 2]) and alpha[y, x] in (0, 255):
                assert canvas.is_point_in_path(x + 0.4321, y + 0.5678, rule) == bool(alpha[y, x])


def test_hit_testing_counts_the_edge_and_ignores_the_present_transform():
    canvas = ge.Canvas(10, 10)
    assert not canvas.is_point_in_path(0, 0)
    canvas.rect(20, 20, 10, 10)
    canvas.translate(500, 0)
    hits = [canvas.is_point_in_path(*at) for at in [(20, 20), (30, 25), (25, 25), (30.01, 25)]]
    assert hits == [True, True, True, False]
    canvas.line_width = 4
    assert [canvas.is_point_in_stroke(x, 25) for x in (17, 19, 25)] == [False, True, False]


@pytest.mark.parametrize("radius", [1.5, 9, 38, 300])
@pytest.mark.parametrize("scale", [1, 2.5])
def test_a_disc_has_the_area_of_a_circle(radius, scale):
    side = 2 * math.ceil(radius) + 4
    canvas = ge.Canvas(side, side)
    canvas.arc(side / 2, side / 2, radius, 0, math.tau)
    canvas.fill()
    area = shot(canvas, scale)[..., 3].sum() / 255
    assert math.sqrt(area / math.pi) == pytest.approx(radius * scale, abs=0.05)


lengths = st.integers(1, 160).map(lambda quarters: quarters / 4)


@given(
    st.sampled_from(["line", "rect", "round_rect", "arc"]),
    st.tuples(*[lengths] * 6),
    st.sampled_from([None, ("butt", "miter"), ("square", "bevel"), ("round", "round")]),
    st.sampled_from([(1, 0, 0, 1), (1, 0.1, 0, 1.2), (0.8, 0.6, -0.6, 0.8)]),
)
@settings(max_examples=200)
def test_a_lone_shape_draws_as_it_does_in_a_longer_path(kind, numbers, pen, matrix):
    x, y, width, height, radius, line_width = numbers
    # Outlines fold over where a pen is wider than a curve, as they do in browsers.
    line_width = min(line_width / 4, radius, width / 2, height / 2)
    pictures = []
    for spare_move in (False, True):
        canvas = ge.Canvas(48, 48)
        canvas.transform(*matrix, 0, 0)
        if kind == "line":
            trace(canvas, [(x, y), (width, height)])
        elif kind == "arc":
            canvas.arc(x, y, radius, 0, math.tau)
            canvas.close_path()
        else:
            getattr(canvas, kind)(x, y, width, height, *[radius][: kind == "round_rect"])
        if spare_move:
            canvas.move_to(0, 0)
        if pen:
            canvas.line_cap, canvas.line_join, canvas.line_width = *pen, line_width
        canvas.stroke() if pen else canvas.fill()
        pictures.append(shot(canvas))
    assert_pixels(*pictures, within=64)
    areas = [picture[..., 3].sum() / 255 for picture in pictures]
    assert areas[0] == pytest.approx(areas[1], rel=0.03, abs=0.5)


@pytest.mark.parametrize("cap", ["butt", "round", "square"])
def test_a_segment_of_no_length_draws_nothing(cap):
    canvas = ge.Canvas(16, 16)
    canvas.line_cap, canvas.line_width = cap, 8
    trace(canvas, [(8, 8), (8, 8)])
    canvas.stroke()
    canvas.stroke_rect(8, 8, 0, 0)
    assert not shot(canvas).any()


def test_stops_mix_before_they_are_premultiplied():
    canvas = ge.Canvas(101, 1)
    canvas.fill_style = gradient = canvas.create_linear_gradient(0, 0, 101, 0)
    gradient.add_color_stop(0, "red")
    gradient.add_color_stop(1, "rgba(0, 0, 255, 0)")
    canvas.fill_rect(0, 0, 101, 1)
    assert abs(shot(canvas)[0, 50] - np.array([128, 0, 128, 128])).max() <= 2


def test_a_gradient_of_a_thousand_stops_hits_each():
    colors = noise(1000, 1)[0]
    canvas = ge.Canvas(1000, 1)
    canvas.fill_style = gradient = canvas.create_linear_gradient(0.5, 0, 999.5, 0)
    for place, color in enumerate(colors.tolist()):
        gradient.add_color_stop(place / 999, color)
    canvas.fill_rect(0, 0, 1000, 1)
    assert_pixels(shot(canvas)[0], colors)


@pytest.mark.parametrize("scale", [1.1, 1.37, 2.5])
def test_what_meets_on_whole_units_shows_no_seam_at_any_density(scale):
    canvas, tile = ge.Canvas(70, 70), solid(RED, 7, 7)
    canvas.fill_style = "red"
    for x in range(0, 70, 7):
        for y in range(0, 70, 7):
            canvas.draw_image(tile, x, y) if y % 2 else canvas.fill_rect(x, y, 7, 7)
    assert_pixels(shot(canvas, scale), RED, within=0)
    canvas.clear_rect(7, 7, 21, 21)
    assert set(np.unique(shot(canvas, scale)[..., 3])) == {0, 255}


@pytest.mark.parametrize("turned", [False, True])
def test_a_trimmed_frame_draws_and_repeats_as_its_untrimmed_picture(turned):
    sheet = ge.Texture(noise(20, 20))._sheet
    frame = cut_frame(sheet, Frame((3, 5), (6, 4), (2, 1), (11, 8), turned))
    pictures = []
    for image in (frame, ge.Texture(frame.to_image())):
        canvas = ge.Canvas(64, 64)
        canvas.image_smoothing_enabled = False
        canvas.draw_image(image, 1, 1)
        canvas.draw_image(image, 14, 0, 22, 24)
        canvas.draw_image(image, 3, 0, 8, 3, 40, 0, 16, 9)
        canvas.image_smoothing_enabled = True
        canvas.scale(1.5, 1.25)
        canvas.fill_style = canvas.create_pattern(image, "repeat")
        canvas.fill_rect(0, 24, 40, 24)
        pictures.append(shot(canvas))
    assert_pixels(pictures[0][1:9, 1:12], np.asarray(frame.to_image()))
    assert_pixels(*pictures)


def test_draw_image_keeps_the_pixels_that_a_texture_had():
    canvas, texture = ge.Canvas(8, 4), solid(RED)
    canvas.draw_image(texture, 0, 0)
    texture.update(np.full((4, 4, 4), BLUE, np.uint8))
    canvas.draw_image(texture, 4, 0)
    assert_pixels(shot(canvas)[0, [0, 7]], np.array([RED, BLUE]))


@pytest.mark.usefixtures("each_batch_route")
def test_a_canvas_goes_wherever_a_texture_does():
    canvas = ge.Canvas(8, 4)
    canvas.fill_style = "red"
    canvas.fill_rect(0, 0, 4, 4)
    atlas, left = ge.Atlas.grid(canvas, 4, 4), canvas.crop(0, 0, 4, 4)
    canvas.fill_style = "lime"
    canvas.fill_rect(4, 0, 4, 4)
    clip, batch = ge.MovieClip(atlas), ge.SpriteBatch(left, 1)
    clip.goto_and_stop(1)
    for scale in (1, 1.5):
        assert_pixels(shot(clip, scale), GREEN)
        assert_pixels(shot(batch, scale), RED)
    for picture in (canvas, pickle.loads(pickle.dumps(canvas))):
        assert_pixels(np.asarray(picture.to_image())[0, [3, 4]], np.array([RED, GREEN]))
    left.update(np.full((4, 4, 4), BLUE, np.uint8))
    assert_pixels(shot(canvas)[0, [3, 4]], np.array([BLUE, GREEN]))


def test_image_data_goes_in_and_out_whatever_the_state():
    canvas, pixels = ge.Canvas(8, 8), noise(6, 6, opaque=False)
    canvas.fill_rect(0, 0, 8, 8)
    canvas.global_alpha = 0.2
    canvas.rotate(1)
    canvas.put_image_data(pixels, -2, 4)
    assert_pixels(canvas.get_image_data(0, 4, 4, 4), pixels[:4, 2:])
    assert_pixels(canvas.get_image_data(7, 7, 2, 1)[0], np.array([(0, 0, 0, 255), CLEAR]))


def test_settings_read_back_and_transforms_round_trip():
    canvas = ge.Canvas(4, 4)
    canvas.set_line_dash([1, 2, 3])
    assert canvas.get_line_dash() == [1, 2, 3, 1, 2, 3]
    canvas.transform(1, 2, 3, 4, 5, 6)
    kept = canvas.get_transform()
    canvas.set_transform()
    assert canvas.get_transform() == (1, 0, 0, 1, 0, 0)
    canvas.set_transform(kept)
    assert (canvas.get_transform().c, canvas.line_width, canvas.font) == (3, 1, "10px sans-serif")


@pytest.mark.parametrize("font", ["14px sans-serif", "bold 60px sans-serif"])
@pytest.mark.parametrize("align", ["left", "center", "right"])
def test_measure_text_bounds_the_ink(font, align):
    canvas = ge.Canvas(400, 120)
    canvas.font, canvas.text_align, canvas.text_baseline = font, align, "middle"
    canvas.fill_text("jolly", 200, 60)
    _, left, right, ascent, descent, *_ = canvas.measure_text("jolly")
    edges = 200 - left, 199 + right, 60 - ascent, 59 + descent
    assert covered(shot(canvas)) == pytest.approx(edges, abs=1.5)


def test_small_text_has_the_ink_of_its_outlines():
    pictures = []
    for outlines in (False, True):
        canvas = ge.Canvas(120, 24)
        canvas.font = "16px sans-serif"
        if outlines:
            canvas.fill_style = canvas.create_pattern(solid((0, 0, 0, 255)))
        canvas.fill_text("Hamburg 123", 2.3, 18)
        pictures.append(shot(canvas)[..., 3].astype(int))
    assert pictures[0].sum() == pytest.approx(pictures[1].sum(), rel=0.04)
    assert abs(pictures[0] - pictures[1]).mean() < 2


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("fill_style", "reddish"), ("stroke_style", (1, 2)), ("shadow_color", "#12")],
        *[("font", "big"), ("font", "12px No Such Family"), ("letter_spacing", "wide")],
        *[("line_width", 0), ("line_width", math.nan), ("miter_limit", -1), ("shadow_blur", -1)],
        *[("line_cap", "flat"), ("line_join", "mitre"), ("global_alpha", 1.5)],
        *[("global_composite_operation", "add"), ("text_align", "centre")],
        *[("text_baseline", "base"), ("shadow_offset_x", math.inf), ("direction", "up")],
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(name, value):
    canvas = ge.Canvas(4, 4)
    before = getattr(canvas, name)
    with pytest.raises(ValueError, match=str(value).removeprefix("12px ").strip("()")):
        setattr(canvas, name, value)
    assert getattr(canvas, name) == before


@pytest.mark.parametrize(
    ("call", "arguments", "words"),
    [
        ("fill_rect", (0, 0, math.nan, 1), "width must be finite"),
        ("fill_rect", ("0", 0, 1, 1), "x must be a number, not '0'"),
        ("line_to", (0, math.inf), "y must be finite"),
        ("move_to", (1e300, 0), "1e\\+300"),
        ("arc", (0, 0, -1, 0, 1), "radius.*-1"),
        ("ellipse", (0, 0, 1, -2, 0, 0, 1), "radius_y.*-2"),
        ("arc_to", (0, 0, 1, 1, -3), "radius.*-3"),
        ("round_rect", (0, 0, 9, 9, [1] * 5), "one to four"),
        ("round_rect", (0, 0, 9, 9, -1), "radius.*-1"),
        ("fill", ("odd",), "'odd'.*evenodd"),
        ("set_line_dash", ([1, -1],), "dash.*-1"),
        ("scale", (2, None), "y must be a number"),
        ("set_transform", (1, 2), "six numbers"),
        ("create_radial_gradient", (0, 0, -1, 0, 0, 1), "r0.*-1"),
        ("create_pattern", (solid(), "tile"), "'tile'"),
        ("draw_image", ("ship.png", 0, 0), "Texture"),
        ("draw_image", (solid(), 0, 0, 1), "2, 4 or 8"),
        ("fill_text", ("a", 0, 0, 0), "max_width"),
    ],
)
def test_a_bad_argument_is_named_and_draws_nothing(call, arguments, words):
    canvas = ge.Canvas(4, 4)
    with pytest.raises((ValueError, TypeError), match=words):
        getattr(canvas, call)(*arguments)
    canvas.fill()
    assert not shot(canvas).any()


def test_a_misspelt_setting_is_an_error():
    with pytest.raises(AttributeError, match="fillStyle"):
        ge.Canvas(4, 4).fillStyle = "red"


@pytest.mark.parametrize("size", [(0, 4), (4, -1), (2.5, 4), (16385, 1), (16384, 16384)])
def test_a_bad_size_is_refused_at_once(size):
    with pytest.raises(ValueError, match="|".join(str(side) for side in size if side != 4)):
        ge.Canvas(*size)


def test_runaway_nesting_and_dashes_are_refused():
    canvas = ge.Canvas(4, 4)
    trace(canvas, [(0, 0), (1e6, 0), (0, 4)])
    canvas.set_line_dash([0.01])
    with pytest.raises(ValueError, match="dashes"):
        canvas.stroke()
    with pytest.raises(ValueError, match="256 deep"):
        [canvas.clip() for _ in range(300)]
    with pytest.raises(ValueError, match="no restore"):
        [canvas.save() for _ in range(20_000)]


def test_drawing_needs_no_context():
    run_script("""
        import sys, glengine as ge
        canvas = ge.Canvas(64, 64)
        canvas.arc(9, 9, 9, 0, 3)
        canvas.stroke()
        canvas.fill_text("abc", 0, 20)
        ge.Canvas(9, 9).draw_image(canvas, 0, 0)
        ge.Text("abc").width
        assert "moderngl" not in sys.modules
    """)


@given(st.lists(st.tuples(st.integers(0, 7), points, points), min_size=4, max_size=20))
def test_a_run_of_boxes_draws_as_each_would_alone(calls):
    whole, pictures = ge.Texture(noise(20, 20)), []
    trimmed = cut_frame(whole._sheet, Frame((3, 5), (6, 4), (2, 1), (11, 8)))
    for alone in (False, True):
        canvas = ge.Canvas(96, 96)
        for kind, (x, y), (width, height) in calls:
            image = trimmed if kind % 2 else whole
            if kind < 4:
                canvas.draw_image(image, x, y, *[width, height][: kind // 2 * 2])
            elif kind < 6:
                canvas.fill_rect(x, y, width, height)
            elif kind == 6:
                canvas.set_transform(1.5, x // 20 / 4, 0, 0.8, x / 4, y / 4)
            else:
                canvas.global_alpha = abs(x) / 80
            if alone:
                canvas._sheet.seal()
        pictures.append(shot(canvas))
    assert_pixels(*pictures, within=2)


def test_blank_text_still_erases_under_an_unbounded_operation():
    canvas = ge.Canvas(8, 8)
    canvas.fill_rect(0, 0, 8, 8)
    canvas.global_composite_operation = "destination-in"
    canvas.fill_text(" ", 0, 8)
    assert not shot(canvas).any()


def test_a_subclass_has_the_plain_names_to_itself():
    class Tile(ge.Canvas):
        def __init__(self):
            super().__init__(4, 4)
            self._id = self._frame = self._state = self._points = self._saved = self._start = (
                "selected"
            )
            self._paint()

        def _paint(self):
            self.save()
            self.rect(0, 0, 4, 4)
            self.fill()

    assert_pixels(shot(Tile()), (0, 0, 0, 255))


def test_image_data_is_read_once_until_the_canvas_changes(monkeypatch):
    canvas, reads = ge.Canvas(8, 8), []
    monkeypatch.setattr(
        "glengine.canvas.sheet.rasterise", lambda *given: reads.append(1) or rasterise(*given)
    )
    for color in (RED, GREEN, BLUE):
        canvas.fill_style = color
        canvas.fill_rect(0, 0, 4, 4)
        for x in range(4):
            assert_pixels(canvas.get_image_data(x, 0, 1, 1), color)
    canvas.clear_rect(0, 0, 8, 8)
    assert (canvas.get_image_data(0, 0, 8, 8).any(), len(reads)) == (False, 4)


def test_a_part_of_an_image_repeats_as_it_first_drew():
    canvas, pixels = ge.Canvas(16, 4), noise(8, 4)
    image = ge.Texture(pixels)
    for place, left in enumerate([0, 4, 0, 4]):
        canvas.draw_image(image, left, 0, 4, 4, 4 * place, 0, 4, 4)
    assert_pixels(shot(canvas), np.hstack([pixels, pixels]))

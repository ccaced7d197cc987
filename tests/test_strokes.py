"""Curves, strokes and dashes against their formulas, and a Path2D against the same calls."""

import contextlib
import math
import tracemalloc

import numpy as np
import pytest
from helpers import assert_pixels, shot
from hypothesis import given, settings
from hypothesis import strategies as st

import glengine as ge
from glengine.core.compositing import shadow_sigma

SIZE = 64
YS, XS = np.indices((SIZE, SIZE)) + 0.5
CENTRES = XS + 1j * YS
quick = settings(max_examples=60)
coordinates = st.integers(-40, 300).map(lambda quarters: quarters / 4)
points = st.builds(complex, coordinates, coordinates)
matrices = st.sampled_from(
    [(1, 0, 0, 1), (1.5, 0.2, 0.4, 0.8), (0, 1, 1, 0), (0.8, 0.6, -0.6, 0.8)]
)


def alpha(canvas):
    return shot(canvas)[..., 3] / 255


def distance_to(line, places):
    starts, along = line[:-1], np.diff(line)
    offsets = places[..., None] - starts
    shares = ((offsets * along.conjugate()).real / (abs(along) ** 2 + 1e-30)).clip(0, 1)
    return abs(offsets - along * shares).min(axis=-1)


def assert_inside(canvas, depth, margin=0.9):
    """`depth` is how far inside the shape each pixel's centre lies."""
    drawn = alpha(canvas)
    assert (drawn[depth > margin] > 0.99).all()
    assert (drawn[depth < -margin] < 0.01).all()


@quick
@given(st.lists(points, min_size=4, max_size=4, unique=True), st.booleans(), st.booleans(),
       st.integers(1, 40), matrices)  # fmt: skip
def test_a_round_pen_covers_what_is_near_its_path(corners, curved, closed, width, matrix):
    canvas, (first, one, two, last) = ge.Canvas(SIZE, SIZE), corners
    canvas.transform(*matrix, 0, 0)
    canvas.line_width, canvas.line_cap, canvas.line_join = width, "round", "round"
    canvas.move_to(first.real, first.imag)
    if curved:
        canvas.bezier_curve_to(one.real, one.imag, two.real, two.imag, last.real, last.imag)
        t = np.linspace(0, 1, 100)
        corners = (1 - t) ** 3 * first + 3 * t * (1 - t) * ((1 - t) * one + t * two) + t**3 * last
    else:
        for corner in corners[1:]:
            canvas.line_to(corner.real, corner.imag)
    if closed:
        canvas.close_path()
    canvas.stroke()
    (a, c), (b, d) = np.linalg.inv(np.reshape(matrix, (2, 2)).T)
    places = a * XS + c * YS + 1j * (b * XS + d * YS)
    line = np.array([*corners, first] if closed else corners)
    assert_inside(canvas, width / 2 - distance_to(line, places), margin=1.4)


@pytest.mark.parametrize("width", [3, 16, 30])
@pytest.mark.parametrize("counterclockwise", [False, True])
def test_the_ends_of_an_arc_lie_along_its_radii(width, counterclockwise):
    """At the greatest width it is a slice of a pie."""
    canvas = ge.Canvas(SIZE, SIZE)
    canvas.line_width = width
    canvas.arc(32, 32, 15, *[0, math.pi / 2][:: -1 if counterclockwise else 1], counterclockwise)
    canvas.stroke()
    ring = width / 2 - abs(abs(CENTRES - (32 + 32j)) - 15)
    assert_inside(canvas, np.minimum(ring, np.minimum(XS, YS) - 32))
    assert alpha(canvas).sum() == pytest.approx(width * 15 * math.pi / 2, rel=0.01)


@pytest.mark.parametrize("cap", ["butt", "square"])
def test_the_ends_of_a_flat_ellipse_lie_square_to_it(cap):
    canvas = ge.Canvas(SIZE, SIZE)
    canvas.line_width, canvas.line_cap = 16, cap
    canvas.ellipse(30, 32, 20, 1, 0, 0, math.tau)
    canvas.stroke()
    turns = np.linspace(0, math.tau, 400)
    depth = 8 - distance_to(30 + 32j + 20 * np.cos(turns) + 1j * np.sin(turns), CENTRES)
    if cap == "square":
        depth = np.maximum(depth, 8 - np.maximum(abs(XS - 50), abs(YS - 32)))
    assert_inside(canvas, depth)


def test_a_miter_follows_a_curve_that_turns_at_once():
    canvas = ge.Canvas(SIZE, SIZE)
    canvas.line_width, canvas.line_cap = 20, "round"
    canvas.move_to(-20, 30)
    canvas.line_to(40, 30)
    canvas.quadratic_curve_to(40, 30.5, -20, 60)  # It sets out straight down.
    canvas.stroke()
    assert (alpha(canvas)[20:30, 40:50] > 0.99).all()
    assert not alpha(canvas)[:, 51:].any()


def test_dashes_are_counted_along_the_path():
    canvas = ge.Canvas(SIZE, SIZE)
    canvas.line_width = 4
    canvas.set_line_dash([4, 4])
    canvas.arc(0, 1e6 + 32, 1e6, -math.pi / 2, -math.pi / 2 + 1e-4)
    canvas.stroke()
    assert_inside(canvas, np.minimum(2 - abs(YS - 32), 2 - abs(XS % 8 - 2)), margin=0.4)
    canvas.begin_path()
    canvas.move_to(0, 0)
    for _ in range(3):
        canvas.line_to(3e5, 0)
        canvas.close_path()
    with pytest.raises(ValueError, match="dashes"):
        canvas.stroke()


@pytest.mark.parametrize("dashed", [False, True])
def test_many_huge_curves_take_bounded_memory(dashed):
    canvas = ge.Canvas(SIZE, SIZE)
    if dashed:
        canvas.line_width, canvas.line_cap = 1e7, "round"
        canvas.set_line_dash([1, 1])
        canvas.move_to(0, 0)
        canvas.line_to(3000, 0)
    for place in range(0 if dashed else 1000):
        canvas.arc(place, 0, 1e7, 0, math.tau)
    canvas.stroke() if dashed else canvas.fill()
    tracemalloc.start()
    try:
        assert alpha(canvas).all()
        assert tracemalloc.get_traced_memory()[1] < 150e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("join", "corner"), [("miter", 1), ("round", math.pi / 4), ("bevel", 0.5)])
def test_a_corner_has_the_area_of_its_join(join, corner):
    canvas = ge.Canvas(SIZE, SIZE)
    canvas.line_width, canvas.line_join = 9, join
    for x, y in [(10.3, 10.2), (50.3, 10.2), (50.3, 50.2)]:
        canvas.line_to(x, y)
    canvas.stroke()
    assert alpha(canvas).sum() == pytest.approx(80 * 9 + (corner - 1) * 4.5**2, abs=0.5)


@quick
@given(st.lists(st.integers(3, 15), min_size=1, max_size=4), st.integers(-50, 50))
def test_dashes_follow_their_list_round_a_circle(lengths, offset):
    canvas = ge.Canvas(SIZE, SIZE)
    canvas.line_width, canvas.line_dash_offset = 8, offset
    canvas.set_line_dash(lengths)
    canvas.arc(32, 32, 24, 0, math.tau)
    canvas.stroke()
    marks = np.cumsum([0, *canvas.get_line_dash()])
    along = np.angle(CENTRES - (32 + 32j)) % math.tau * 24
    phase = (along + offset) % marks[-1]
    depth = abs(phase[..., None] - marks).min(axis=-1) * (marks.searchsorted(phase) % 2 * 2 - 1)
    depth *= np.minimum(along, 24 * math.tau - along) > 1.5  # The ends meet at any phase.
    assert_inside(canvas, np.minimum(depth, 4 - abs(abs(CENTRES - (32 + 32j)) - 24)), margin=1.2)


def scribble(canvas, seed):
    random = np.random.default_rng(seed)
    canvas.begin_path()
    canvas.set_transform(1, 0, seed % 3 / 4, 1, 0, 0)
    canvas.set_line_dash([[], [5, 3], [2, 6, 4]][seed % 5 % 3])
    canvas.line_width, canvas.line_join = 1 + seed % 4, ["miter", "round", "bevel"][seed % 3]
    canvas.fill_style, canvas.stroke_style = random.integers(0, 256, (2, 3)).tolist()
    canvas.bezier_curve_to(*random.uniform(-9, 70, 6))
    canvas.arc(*random.uniform(1, 40, 3), 1, 4)
    if seed % 2:
        canvas.fill()
    canvas.stroke()


@pytest.mark.parametrize("block_bytes", [1 << 10, 1 << 20])
def test_paths_that_share_a_bake_draw_as_each_would_alone(renderer, monkeypatch, block_bytes):
    monkeypatch.setattr("glengine.canvas.tiles._BLOCK_BYTES", block_bytes)
    together, apart, stage = ge.Canvas(SIZE, SIZE), ge.Canvas(SIZE, SIZE), ge.Stage(SIZE, SIZE)
    stage.add(ge.Sprite(apart, anchor=0))
    for seed in range(30):
        scribble(together, seed)
        scribble(apart, seed)
        renderer.draw(stage)
    assert_pixels(shot(together), renderer.read())


@pytest.mark.parametrize("far", [1e3, 1e6, 1e12])
def test_an_edge_from_far_away_keeps_its_place(far):
    canvas = ge.Canvas(SIZE, SIZE)
    for x, y in [(-2 * far, 20 - far), (2 * far, 20 + far), (-far, far)]:
        canvas.line_to(x, y)
    canvas.fill()
    assert_inside(canvas, YS - 20 - XS / 2)
    assert alpha(canvas).sum() == pytest.approx(64 * 28, abs=0.5)


extremes = st.sampled_from([0, 1e-300, 1e-160, 1e-9, 1, -7, 33, 1e5, 1e9, -1e14])


@settings(max_examples=150)
@given(st.lists(extremes, min_size=12, max_size=12), st.booleans())
def test_any_numbers_draw_or_are_refused(numbers, dashed):
    canvas, (x, y, *rest) = ge.Canvas(8, 8), numbers
    calls = [
        lambda: canvas.scale(rest[0] or 1, rest[1] or 1),
        lambda: setattr(canvas, "line_width", abs(rest[2])),
        lambda: canvas.set_line_dash([abs(rest[3]), abs(rest[4])] * dashed),
        lambda: canvas.arc(x, y, abs(rest[5]), 0, rest[6]),
        canvas.stroke,
        lambda: canvas.quadratic_curve_to(*rest[6:]),
        lambda: canvas.arc_to(x, y, *rest[7:]),
        canvas.fill,
        canvas.stroke,
        lambda: canvas.is_point_in_stroke(x, y),
        lambda: canvas.stroke_rect(*rest[6:]),
    ]
    for call in calls:
        with contextlib.suppress(ValueError):
            call()
    assert shot(canvas).shape == (8, 8, 4)


@pytest.mark.parametrize("blur", [1, 4, 14, 40])
@pytest.mark.parametrize("radius", [0, 5, 15])
@pytest.mark.parametrize("stroked", [False, True])
def test_the_shadow_of_a_lone_box_is_a_gaussian_blur_in_the_same_draw(
    renderer, blur, radius, stroked
):
    canvas, stage = ge.Canvas(SIZE, SIZE), ge.Stage(SIZE, SIZE)
    canvas.shadow_color, canvas.shadow_blur, canvas.shadow_offset_x = "black", blur, 100
    canvas.translate(-70, 32)
    canvas.rotate(0.3)
    canvas.line_width, canvas.line_join = 6, "round"
    canvas.round_rect(-15, -15, 30, 30, radius)
    canvas.stroke() if stroked else canvas.fill()
    stage.add(ge.Sprite(canvas, anchor=0))
    renderer.draw(stage)
    assert renderer.stats.draw_calls == 2  # The bake and the sprite.

    fine = (np.arange(8 * SIZE) + 0.5) / 8
    places = (fine + 1j * fine[:, None] - (30 + 32j)) * np.exp(-0.3j)
    past = abs(np.array([places.real, places.imag])) - 15 + radius
    outside = np.hypot(*past.clip(min=0)) + past.max(axis=0).clip(max=0) - radius
    bell = np.exp(-0.5 * ((fine - fine[:, None]) / shadow_sigma(blur)) ** 2)
    bell = bell.reshape(SIZE, 8, -1).mean(axis=1) / (8 * shadow_sigma(blur) * math.sqrt(math.tau))
    expected = bell @ (abs(outside) < 3 if stroked else outside < 0) @ bell.T
    assert abs(renderer.read()[..., 3] - 255 * expected).max() < (4 if blur > 1 else 8)


def leaf(path):
    path.move_to(8, 30)
    path.bezier_curve_to(8, 5, 30, 5, 50, 20)
    path.arc_to(50, 50, 20, 50, 9)
    path.close_path()
    path.round_rect(20, 20, 15, 12, [2, 5])
    path.ellipse(30, 40, 14, 6, 0.5, 0, 5)


@pytest.mark.parametrize(
    "use", [("fill",), ("fill", "evenodd"), ("stroke",), ("clip",), ("clip", "evenodd")]
)
def test_a_path2d_draws_as_the_same_calls_on_the_canvas(use):
    (name, *rule), path = use, ge.Path2D()
    direct, kept = ge.Canvas(SIZE, SIZE), ge.Canvas(SIZE, SIZE)
    kept.rect(0, 0, 3, 3)
    leaf(path)
    for canvas in (direct, kept):
        canvas.transform(1.1, 0.1, 0, 0.9, 2, 1)
    leaf(direct)
    getattr(direct, name)(*rule)
    getattr(kept, name)(path, *rule)
    for x, y in [(30, 25), (12, 25), (11, 29), (60, 2)]:
        assert kept.is_point_in_path(path, x, y, *rule) == direct.is_point_in_path(x, y, *rule)
        assert kept.is_point_in_stroke(path, x, y) == direct.is_point_in_stroke(x, y)
    path.rect(0, 0, SIZE, SIZE)  # This comes too late to count.
    for canvas in (direct, kept) if name == "clip" else ():
        canvas.fill_rect(0, 0, SIZE, SIZE)
    assert alpha(direct).sum() > 100
    assert_pixels(shot(kept), shot(direct), within=0)
    assert kept.is_point_in_path(1, 1)


def test_add_path_transforms_a_copy_and_starts_a_subpath():
    triangle = ge.Path2D()
    for x, y in [(0, 0), (10, 0), (0, 10)]:
        triangle.line_to(x, y)
    both, canvas = ge.Path2D(triangle), ge.Canvas(SIZE, SIZE)
    both.add_path(triangle, {"a": 2, "d": 3, "e": 30, "f": 20})
    both.add_path(ge.Path2D())
    canvas.fill(both)
    assert (alpha(canvas)[:12].sum(), alpha(canvas)[20:, 30:].sum()) == pytest.approx(
        (50, 300), abs=0.2
    )
    assert not canvas.is_point_in_path(triangle, 32, 22)
    with pytest.raises(ValueError, match=r"1e\+15"):
        both.add_path(both, (1e14, 0, 0, 1, 0, 0))


@pytest.mark.parametrize(
    ("data", "area"),
    [
        ("", 0),
        ("M10 10h20v30H10z m30 0 10 0 0 10", 650),
        ("M10 30 A20 20 0 0 1 50 30", 200 * math.pi),
        ("M10 30 a1 1 0 0 0 40 0", 200 * math.pi),  # Radii that are too small grow.
        ("M32 32 h20 A20 20 0 1 0 32 52z", 300 * math.pi),
        ("M32 12 A20 10 90 0 1 32 52", 100 * math.pi),
        ("M0 0 H9 A0 5 0 0 1 9 9 A5 5 0 0 1 9 9", 40.5),
        ("M2 30 Q17 0 32 30 T62 30", 600),
        ("M2 30 c0-20 30-20 30 0 s30 20 30 0", 720),
    ],
)
def test_svg_path_data(data, area):
    canvas = ge.Canvas(SIZE, SIZE)
    canvas.fill(ge.Path2D(data))
    assert alpha(canvas).sum() == pytest.approx(area, rel=0.005)


@pytest.mark.parametrize("data", ["circle", "M 1", "L 1 1", "Z", "M0 0 A1 1 0", "M0 0 L é"])
def test_bad_svg_path_data_is_named(data):
    with pytest.raises(ValueError, match=data):
        ge.Path2D(data)


def test_only_a_path2d_is_a_path():
    canvas = ge.Canvas(4, 4)
    for call in (canvas.fill, canvas.stroke, canvas.clip, ge.Path2D, ge.Path2D().add_path):
        with pytest.raises(TypeError, match="Path2D, not 7"):
            call(7)

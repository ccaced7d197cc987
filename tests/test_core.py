import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glengine.core.color import parse_color
from glengine.core.columns import ALL_LINES, LINE, Changes, spans
from glengine.core.fit import FITS, fit_view
from glengine.core.rect import Rect
from glengine.display.children import stable_order
from glengine.images.shelves import Shelves


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("tomato", (255, 99, 71, 255)),
        ("#f80", (255, 136, 0, 255)),
        ("#14202b80", (20, 32, 43, 128)),
        ("rgba(255,255,255,.2)", (255, 255, 255, 51)),
        ("hsl(120deg 100% 25%)", (0, 128, 0, 255)),
        ("oklch(0.628 0.2577 29.23)", (255, 0, 0, 255)),
        ("lab(54.29 80.8 69.89)", (255, 0, 0, 255)),
        ("transparent", (0, 0, 0, 0)),
        ((1, 2, 3), (1, 2, 3, 255)),
        (np.array([1.0, 2, 3, 4]), (1, 2, 3, 4)),
    ],
)
def test_colours(value, expected):
    assert parse_color(value) == expected


@pytest.mark.parametrize("value", ["redd", "", "currentcolor", (1, 2), (0, 0, 256), 5, ("a",) * 3])
def test_a_bad_colour_is_named(value):
    with pytest.raises((ValueError, TypeError)) as caught:
        parse_color(value)
    assert repr(value) in str(caught.value)


@given(st.sets(st.integers(0, 40)), st.integers(1, 40))
def test_spans_cover_exactly_the_lines(lines, line_count):
    runs = spans(sum(1 << line for line in lines), line_count * LINE)
    found = [line for run in runs for line in range(run.start // LINE, run.stop // LINE)]
    assert found == sorted(line for line in lines if line < line_count)


def test_changes_older_than_the_log_count_as_everything():
    changes = Changes()
    for line in range(100):
        changes.record(1 << line)
    assert changes.since(100) == 0
    assert changes.since(98) == 3 << 98
    assert changes.since(1) == ALL_LINES


@given(st.lists(st.floats(allow_nan=False, width=32) | st.sampled_from([0.0, -0.0, 1.0])))
def test_the_packed_sort_is_a_stable_sort(values):
    expected = sorted(range(len(values)), key=values.__getitem__)
    assert stable_order(np.array(values, float)).tolist() == expected


@given(st.lists(st.tuples(st.integers(1, 40), st.integers(1, 40)), max_size=60))
def test_shelves_never_overlap_or_overflow(sizes):
    shelves, uses = Shelves(64, 64, 60), np.zeros((60, 128, 128), int)
    for width, height in sizes:
        x, y, page = shelves.take(width, height)
        uses[page, y : y + height, x : x + width] += 1
    assert uses.max() <= 1
    assert uses[:, :64, :64].sum() == sum(width * height for width, height in sizes)


@given(*[st.integers(1, 3000)] * 4, st.sampled_from(FITS))
def test_a_fitted_view_is_centred_inside_its_area(width, height, across, down, fit):
    area = Rect(5, 7, across, down)
    view = fit_view(width, height, fit, area)
    assert view.pixels.intersection(area) == view.pixels
    assert view.pixels.center == pytest.approx(area.center, abs=0.5)
    assert view.to_stage(*view.pixels.center) == pytest.approx((width / 2, height / 2))

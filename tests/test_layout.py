import fontpkg_noto_sans
import pytest
import uharfbuzz as hb
from hypothesis import given, settings
from hypothesis import strategies as st
from uniseg.linebreak import line_break_breakables

from glengine.text import installed, recent
from glengine.text.bitmap_face import BitmapFace, Character
from glengine.text.breaks import may_break
from glengine.text.draft import Draft
from glengine.text.font import Font, Metrics, Style
from glengine.text.layout import ALIGNS, LONGEST_SHORT, lay_out
from glengine.text.opentype import OpenTypeFace
from glengine.text.typeface import find_typeface
from glengine.text.words import Words

NOTO = hb.Face((fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf").read_bytes())
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def squares(kerning=None):
    """A typeface whose characters are all one em wide, and whose glyphs are those characters."""
    codes = [*range(33, 127), *map(ord, "龙门镇。「」אבגד\u0301")]
    characters = {code: Character(code != 0x301, lambda code=code: chr(code)) for code in codes}
    characters[32] = Character(1, lambda: None)
    face = BitmapFace(8, Metrics(0.75, 0.25, 0, 0.75), characters, kerning or {}, True)
    return find_typeface(Font("Squares", [Style((400, 400), False, 100, lambda *_: face)]))


SQUARES = squares()


def rows(text, *arguments, **options):
    layout = lay_out(text, SQUARES, *arguments, **options)
    lines = [""] * layout.lines
    for index, x, y in zip(layout.glyphs, layout.xs, layout.ys, strict=True):
        lines[int(y)] = lines[int(y)].ljust(round(x)) + SQUARES.glyphs[index]
    return lines


def harfbuzz(text):
    """The x of each glyph with ink, and the width, from one plain call."""
    font, buffer, pen, xs = hb.Font(NOTO), hb.Buffer(), 0, []
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        if font.get_glyph_extents(info.codepoint).width:
            xs.append((pen + position.x_offset) / 1000)
        pen += position.x_advance
    return xs, pen / 1000


@pytest.fixture
def shaped(monkeypatch):
    """Every text that reaches HarfBuzz."""
    texts, shape = [], OpenTypeFace.shape

    def record(face, text, *options):
        texts.append(text)
        return shape(face, text, *options)

    monkeypatch.setattr(OpenTypeFace, "shape", record)
    return texts


@pytest.mark.parametrize("text", ["", "AVATAR To.", "office", "Плитка, да", "x\u0301 q\u0323"])
def test_a_line_is_what_harfbuzz_makes_of_it(text):
    line, (xs, width) = find_typeface(None).shape(text), harfbuzz(text)
    assert (line.xs, line.width) == (pytest.approx(xs), pytest.approx(width))


def test_letter_spacing_parts_ligatures_and_keeps_marks_on_their_letters():
    shape = find_typeface(None).shape
    assert (len(shape("fi").glyphs), len(shape("fi", 0.5).glyphs)) == (1, 2)
    (x, mark, after), width = harfbuzz("x\u0301l")
    spaced = shape("x\u0301l", letter_spacing=0.5)
    assert [*spaced.xs, spaced.width] == pytest.approx([x, mark, after + 0.5, width + 1])


def test_controls_and_broken_text_do_no_harm():
    shape = find_typeface(None).shape
    assert shape("l\nl\tl") == shape("l l l")
    assert shape("l\0\u200dl") == shape("ll")
    assert len(shape("l\ud800").glyphs) == 2


def test_lines_stack_by_their_height():
    typeface = find_typeface(None)
    layout = lay_out("l\r\n\nl", typeface)
    assert (layout.lines, layout.height) == (3, pytest.approx(3 * 1.362))
    assert layout.ys == pytest.approx([1.069, 1.069 + 2 * 1.362])
    tall = lay_out("l\nl", typeface, line_height=2)
    assert (tall.height, tall.ys) == (4, pytest.approx([1.388, 3.388]))
    assert lay_out("", typeface) == ([], [], [], 0, pytest.approx(1.362), 1)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("one two three", {"wrap": 7}, ["one two", "three"]),
        ("one    two", {"wrap": 4}, ["one", "two"]),
        ("a well-known", {"wrap": 8}, ["a well-", "known"]),
        ("a b\xa0c", {"wrap": 4}, ["a", "b c"]),
        ("ab\xadcd\xadef", {"wrap": 5}, ["abcd-", "ef"]),
        ("ab\xadcd\xadef", {"wrap": 4}, ["ab-", "cdef"]),
        ("a unbroken", {"wrap": 3}, ["a", "unb", "rok", "en"]),
        ("x\u0301y z", {"wrap": 0}, ["x\u0301", "y", "z"]),
        ("龙门镇。龙「门」", {"wrap": 3}, ["龙门", "镇。龙", "「门」"]),
        ("a\n\tb", {}, ["a", "        b"]),
        ("a\t1\nbbbbbbb\t2", {}, ["a       1", "bbbbbbb 2"]),
        ("abcdefgh\t1\na\t\t2", {}, ["abcdefgh        1", "a               2"]),
        ("a\tb c\td\te", {"wrap": 12, "align": "justify"}, ["a       b c", "d       e"]),
        ("אב\tגד", {}, ["דג      בא"]),
        ("ab\t1\n" * 50 + "c\t2\t3", {"wrap": 9}, ["ab      1"] * 50 + ["c       2", "3"]),
        ("a\nbbb", {"align": "center"}, [" a", "bbb"]),
        ("a bbb", {"align": "right", "wrap": 4}, ["   a", " bbb"]),
        ("a b c dd e", {"align": "justify", "wrap": 7}, ["a  b  c", "dd e"]),
        ("ab cd", {"wrap": 6, "letter_spacing": 1}, ["a b", "c d"]),
        ("a אב 12 גד b", {}, ["a דג 12 בא b"]),
        ("אב ab (גד).", {}, [".(דג) ab בא"]),
        ("אב גד a.", {"wrap": 5}, ["דג בא", ".a"]),
    ],
)
def test_lines(text, options, expected):
    assert rows(text, **options) == expected


@pytest.mark.skipif("dejavu sans" not in installed.families(), reason="needs that font")
def test_arabic_letters_join():
    assert len(set(find_typeface("DejaVu Sans").shape("ببب").glyphs)) == 3


@quick
@given(st.text("ab1 -.(龙。\n\t", max_size=60), st.integers(1, 12), st.sampled_from([*ALIGNS]))
def test_wrapping_loses_nothing_and_stays_in_the_box(text, wrap, align):
    layout = lay_out(text, SQUARES, wrap, align)
    assert "".join(SQUARES.glyphs[index] for index in layout.glyphs) == "".join(text.split())
    assert all(-1e-6 <= x <= wrap - 1 + 1e-6 for x in layout.xs)
    assert layout.width == wrap


@quick
@given(st.text("AVTo.,fi1 Ж", max_size=40).map(str.strip))
def test_text_fits_the_width_that_it_measured(text):
    free = lay_out(text, find_typeface(None))
    assert lay_out(text, find_typeface(None), free.width) == free


@quick
@given(st.text(max_size=20) | st.text("aא1ب \u200d\u202b\u202c\u202e\u2067\u2069\u0301\x1c\n"))
def test_any_text_can_be_wrapped(text):
    layout = lay_out(text, find_typeface(None), 2, "justify")
    assert len(layout.glyphs) == len(layout.xs) == len(layout.ys)


def test_breaks_are_those_of_the_whole_text():
    text = 'He said "no-one (yet) pays $1,200.50/day", e.g. 50%… 龙门镇。「ちょっと」한국어 a—b!'
    expected = list(map(bool, line_break_breakables(text)))[1:]
    assert [may_break(text, index) for index in range(1, len(text))] == expected


@pytest.mark.parametrize("words", ["some words ", "a", "Жи ши "])
def test_a_long_text_is_shaped_about_twice(shaped, words):
    text = words * 2000
    lay_out(text, find_typeface(None), 20)
    assert sum(map(len, shaped)) < 2.2 * len(text) + 200


@pytest.mark.parametrize("pattern", ["Score: {}", "x{}.5", "Счёт {}/9"])
def test_a_changing_number_is_not_shaped_again(shaped, pattern):
    typeface = find_typeface(None)
    for number in range(1000, 1010):
        lay_out(pattern.format(number), typeface)
    shaped.clear()
    layouts = {
        number: lay_out(pattern.format(number), typeface) for number in range(1010, 9999, 37)
    }
    assert shaped == []
    for number, layout in layouts.items():
        assert layout.xs == pytest.approx(harfbuzz(pattern.format(number))[0])
        assert layout.glyphs == typeface._set(pattern.format(number)).glyphs


@pytest.mark.parametrize("pair", ["74", "x7"])
def test_digits_that_kern_are_always_shaped(pair):
    typeface = squares({tuple(map(ord, pair)): -0.5})
    for number in range(10, 100):
        assert lay_out(f"x{number}", typeface).width == 3 - 0.5 * (pair in f"x{number}")


def test_remembered_layouts_are_bounded_and_not_shared():
    typeface = squares()
    for _ in range(10):
        layout = lay_out("ab", typeface)
        assert layout.xs == [0, 1]
        layout.xs.clear()
    for number in range(2 * recent.MAX_PATTERNS):
        lay_out("a", typeface, line_height=number)
    assert len(typeface._recent._patterns) <= recent.MAX_PATTERNS


@pytest.mark.parametrize(
    "options",
    [{"align": "middle"}, {"wrap": -1}, {"line_height": -2}, {"letter_spacing": float("nan")}],
)
def test_a_bad_option_is_named(options):
    ((name, value),) = options.items()
    with pytest.raises(ValueError, match=f"{name}.*{value}"):
        lay_out("a", SQUARES, **options)


PIECES = [
    "AVAST",
    "To",
    "office",
    "well-known",
    "x\u0301",
    "Жи",
    "龙门镇。",
    "אב גד",
    "a" * 40,
    "\n",
    " ",
]


@settings(quick, max_examples=40)
@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map(" ".join),
    st.sampled_from([None, 6.1, 15.3]),
    st.sampled_from([*ALIGNS]),
    st.sampled_from([0, 0.1]),
    st.booleans(),
)
def test_words_are_set_as_whole_lines_would_be(text, wrap, align, spacing, kerns_spaces):
    kerning = {(32, ord("A")): -0.25, (ord("T"), 32): -0.5, (ord("o"), 32): 0.25}
    typeface = squares(kerning) if kerns_spaces else find_typeface(None)
    if kerns_spaces:
        text = text.replace("Жи", "To")
    whole = lay_out(text[:LONGEST_SHORT], typeface, wrap, align, None, spacing)
    padded = lay_out(text[:LONGEST_SHORT] + "\n" * 300, typeface, wrap, align, None, spacing)
    assert (padded.glyphs.tolist(), padded.lines) == (whole.glyphs, whole.lines + 300)
    assert [*padded.xs, *padded.ys] == pytest.approx(whole.xs + whole.ys, abs=1e-5)


def test_a_long_text_shapes_each_word_once(shaped):
    typeface, text = find_typeface(None, 321), "one two three " * 3000
    for wrap in (20, 25):
        lay_out(text, typeface, wrap)
    assert sum(map(len, shaped)) < 200


@pytest.mark.parametrize("cell", ["", "87", "Robert", "1234567"])
def test_tab_stops_are_eight_digits_apart(cell):
    noto = find_typeface()
    assert lay_out(cell + "\t", noto).width == pytest.approx(noto.shape("0" * 8).width)


def test_a_line_of_many_tabs_is_shaped_once(monkeypatch):
    lines, line = [], Words.line
    monkeypatch.setattr(Words, "line", lambda *given: lines.append(given) or line(*given))
    assert lay_out("a\t" * 1000, SQUARES, 800).lines == 10
    assert len(lines) < 15


def test_adding_to_a_long_text_sets_only_its_last_lines(monkeypatch):
    text, draft, lines = "one two three " * 3000, Draft(), []
    lay_out(text, SQUARES, 20, draft=draft)
    line = Words.line
    monkeypatch.setattr(Words, "line", lambda *given: lines.append(given) or line(*given))
    for added in ("x", "xy\nz"):
        lay_out(text + added, SQUARES, 20, draft=draft)
    assert len(lines) < 12

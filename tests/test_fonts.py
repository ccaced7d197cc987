import math
import string
from concurrent.futures import ThreadPoolExecutor

import fontpkg_noto_sans
import numpy as np
import pytest
import uharfbuzz as hb
from helpers import run_script
from PIL import Image, ImageDraw, ImageFont

from glengine.core.errors import AssetError
from glengine.core.outline import CLOSE, CONTROL, MOVE
from glengine.formats.fonts import load_font
from glengine.text import families, installed, opentype
from glengine.text.css_font import parse_css_font
from glengine.text.typeface import find_typeface

NOTO = fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf"
NOTO_ITALIC = NOTO.with_name("NotoSans-Italic[wdth,wght].ttf")


def needs_font_for(character):
    missing = not any(installed.fallbacks(character))
    return pytest.mark.skipif(missing, reason=f"no installed font has {character!a}")


@pytest.fixture(autouse=True)
def _forget_loaded_fonts(monkeypatch):
    monkeypatch.setattr(families, "_loaded", {})
    yield
    families.version += 1


def subset(path, text=string.ascii_letters + " ", weight=400):
    """Write a font of one weight, cut from the default font."""
    face, plan = hb.Face(NOTO.read_bytes()), hb.SubsetInput()
    plan.unicode_set.update(set(map(ord, text)))
    plan.pin_axis_location(face, "wght", weight)
    plan.pin_axis_location(face, "wdth", 100)
    path.write_bytes(hb.subset(face, plan).blob.data)
    return path


def glyph(character, *arguments):
    typeface = find_typeface(*arguments)
    (index,) = typeface.shape(character).glyphs
    return typeface.glyphs[index]


def area(raster):
    return raster.pixels[..., 3].sum() / 255 / raster.density[0] / raster.density[1]


def spread(raster):
    """The mean and variance of the ink in x and in y, in units."""
    weights = raster.pixels[..., 3].astype(float)
    places = (np.indices(weights.shape)[::-1].reshape(2, -1).T + 0.5) / raster.density
    mean = np.average(places, 0, weights.ravel())
    return mean + raster.origin, np.average((places - mean) ** 2, 0, weights.ravel())


def bar(size):
    """The letter l, which is a rectangle, with its width and height."""
    left, top, right, bottom = glyph("l").ink
    return glyph("l"), (right - left) * size, (bottom - top) * size


def test_the_default_font_has_the_metrics_in_its_tables():
    typeface = find_typeface(None)
    assert (typeface.ascent, typeface.descent, typeface.line_gap) == (1.069, 0.293, 0)
    assert (typeface.em_ascent, typeface.em_descent) == pytest.approx((1069 / 1362, 293 / 1362))
    assert (typeface.natural_size, typeface.smooth) == (None, True)


@pytest.mark.parametrize("name", ["sans-serif", "noto SANS", "'No Such', sans-serif", [None]])
def test_the_default_font_has_many_names(name):
    assert find_typeface(name) is find_typeface(None)


def test_plain_text_needs_no_heavy_import_until_used_and_no_scan():
    run_script("""
        import sys, glengine.formats.fonts, glengine.text.css_font as css
        assert not {"uharfbuzz", "uniseg", "bidi"} & set(sys.modules)
        css.parse_css_font("12px sans-serif").typeface.shape("Плитка")
        assert not {"uniseg", "bidi"} & set(sys.modules)
        assert not sys.modules["glengine.text.installed"]._members.cache_info().currsize
    """)


@pytest.mark.parametrize("name", ["Arial", "Helvetica", "Times", "Courier New", "Verdana", "serif"])
def test_web_safe_names_work_with_nothing_installed(name, monkeypatch):
    monkeypatch.setattr(installed, "families", dict)
    assert families.resolve(name) == (families.default_font(),)


def test_a_bad_font_or_weight_is_named():
    with pytest.raises(ValueError, match=r"'Notto Sans'\. Did you mean 'Noto Sans'"):
        find_typeface("Notto Sans")
    with pytest.raises(ValueError, match="Nope, Never"):
        find_typeface("Nope, Never")
    with pytest.raises(ValueError, match=r"load_font\('a.fnt'\)"):
        find_typeface("a.fnt")
    with pytest.raises(TypeError, match="not 12"):
        find_typeface(12)
    with pytest.raises(ValueError, match=r"weight.*not 0"):
        find_typeface(None, 0)


def test_loaded_files_make_one_family(tmp_path):
    with pytest.raises(ValueError, match="Game"):
        parse_css_font("9px Game")
    for weight in (300, 500, 800):
        font = load_font(subset(tmp_path / f"{weight}.ttf", weight=weight), family="Game")
    assert font.family == "Game"
    for asked, matched in {200: 300, 350: 300, 400: 500, 550: 800, 900: 800}.items():
        found = parse_css_font(f"{asked} 9px game").typeface
        assert found.shape("m").width == pytest.approx(
            find_typeface(None, matched).shape("m").width, abs=0.001
        )


def test_a_path_is_a_font(tmp_path):
    path = subset(tmp_path / "a.ttf", weight=900)
    assert glyph("l", path).ink == pytest.approx(glyph("l", None, 900).ink, abs=0.001)
    assert find_typeface(str(path)) is find_typeface(path)


def test_a_collection_gives_all_its_styles(tmp_path):
    fonts = [bytearray(subset(tmp_path / "a.ttf", weight=each).read_bytes()) for each in (400, 700)]
    starts = 20, 20 + len(fonts[0])
    for start, font in zip(starts, fonts, strict=True):
        np.frombuffer(font, ">u4", 4 * font[5], 12)[2::4] += start
    header = b"ttcf" + np.array([0x10000, 2, *starts], ">u4").tobytes()
    (tmp_path / "a.ttc").write_bytes(header + b"".join(fonts))
    font = load_font(tmp_path / "a.ttc")
    assert font.family == "Noto Sans"
    for weight in (400, 700):
        assert glyph("l", font, weight).ink == pytest.approx(glyph("l", None, weight).ink, abs=1e-3)


def test_bold_and_italic_are_faked_where_a_family_lacks_them(tmp_path):
    font = load_font(subset(tmp_path / "a.ttf"))
    _, width, height = bar(100)
    bold, slanted = glyph("l", font, 700).raster(100, 1), glyph("l", font, 400, True).raster(100, 1)
    assert area(bold) == pytest.approx((width + 100 / 32) * (height + 100 / 32), rel=0.02)
    assert area(slanted) == pytest.approx(width * height, rel=0.01)
    assert spread(slanted)[1][0] == pytest.approx((width**2 + (height / 4) ** 2) / 12, rel=0.02)
    assert find_typeface(font, 700, True).shape(" ").glyphs == []


def test_the_real_italic_is_used():
    assert glyph("a", None, 400, True).outline == glyph("a", NOTO_ITALIC).outline


def test_missing_letters_come_from_the_next_font(tmp_path):
    first = load_font(subset(tmp_path / "a.ttf", "a", 100))
    second = load_font(subset(tmp_path / "b.ttf", "ab", 900))
    for letter, source in {"a": first, "b": second, "c": None}.items():
        assert glyph(letter, [first, second]).outline == glyph(letter, source).outline


@needs_font_for("龙")
def test_chinese_comes_from_an_installed_font():
    typeface = find_typeface(None)
    line = typeface.shape("Плитка 龙门镇")
    assert len(set(line.glyphs)) == 9
    assert line.width == pytest.approx(typeface.shape("Плитка ").width + 3)


@pytest.mark.skipif("noto color emoji" not in installed.families(), reason="needs that font")
def test_emoji_keep_their_colours_and_their_sequences():
    heart = glyph("❤\ufe0f")
    assert (heart.colored, heart.outline) == (True, None)
    pixels = heart.raster(40, 1).pixels
    red, green, _, alpha = pixels[len(pixels) // 2, pixels.shape[1] // 2]
    assert (red > 200, green < 120, alpha) == (True, True, 255)
    assert np.ptp(heart.raster(40, 1, border=2).pixels, axis=2).max() == 0
    assert glyph("👩\u200d🚀").colored
    assert glyph("🇯🇵").colored


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "No such file"),
        (b"", "not a font"),
        (b"\x89PNG\r\n", "not a font"),
        (b"wOF2" + bytes(60), "Convert it"),
        (b"OTTO" + bytes(60), "not a whole"),
        (NOTO.read_bytes().replace(b"GDEF", b"\xffDEF", 1), "not a whole"),
        (NOTO.read_bytes()[:200], "not a whole"),
        (NOTO.read_bytes()[:-9000], "not a whole"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named(tmp_path, content, words):
    if content is not None:
        (tmp_path / "bad.ttf").write_bytes(content)
    with pytest.raises(AssetError, match=f"bad.ttf.*{words}"):
        load_font(tmp_path / "bad.ttf")


def test_a_huge_file_is_refused(monkeypatch):
    monkeypatch.setattr(opentype, "MAX_BYTES", 2**20)
    with pytest.raises(AssetError, match="limit of 1 MB"):
        load_font(NOTO)


@pytest.mark.parametrize("character", "g&Ж")
def test_pixels_agree_with_freetype(character):
    raster = glyph(character).raster(50, 2)
    height, width = raster.pixels.shape[:2]
    large = Image.new("L", (width * 10, height * 10))
    pen = [round(-20 * each) for each in raster.origin]
    ImageDraw.Draw(large).text(pen, character, 255, ImageFont.truetype(NOTO, 1000), "ls")
    difference = abs(np.asarray(large.reduce(10), int) - raster.pixels[..., 3])
    assert difference.mean() < 1.5


@pytest.mark.parametrize(
    ("size", "density", "used"),
    [(12, 1, (3, 1)), (12, 2.5, (7.5, 2.5)), (80, 1, (1, 1)), (4096, 2, (0.25, 0.25))],
)
def test_a_raster_has_the_right_ink_in_the_right_place(size, density, used):
    letter, width, height = bar(size)
    raster = letter.raster(size, density)
    assert raster.density == pytest.approx(used)
    assert area(raster) == pytest.approx(width * height, rel=0.01)
    centre = np.reshape(letter.ink, (2, 2)).mean(axis=0) * size
    assert spread(raster)[0] == pytest.approx(centre, abs=0.06 / used[1])
    baseline = -raster.origin[1] * raster.density[1]
    assert baseline == pytest.approx(round(baseline))
    assert raster.pixels.flags.c_contiguous
    assert np.ptp(raster.pixels, axis=2).max() == 0
    assert raster.pixels.sum() == raster.pixels[1:-1, 1:-1].sum()


@pytest.mark.parametrize(("size", "border"), [(20, 0.3), (20, 3), (100, 2), (100, 40), (10, 900)])
def test_a_border_is_round(size, border):
    letter, width, height = bar(size)
    outer = width * height + 2 * (width + height) * border + math.pi * border**2
    inner = width * height
    assert area(letter.raster(size, 1, border)) == pytest.approx(outer, rel=0.01)
    assert area(letter.raster(size, 1, border, hollow=True)) == pytest.approx(outer - inner, 0.015)


def test_a_border_wider_than_a_dot_has_no_hole():
    left, top, right, bottom = glyph(".").ink
    radius = (right - left + bottom - top) / 4 * 60 + 20
    assert area(glyph(".").raster(60, 1, 20)) == pytest.approx(math.pi * radius**2, rel=0.02)


def test_a_hollow_glyph_does_not_show_where_contours_overlap():
    for character in "AЖ#&":
        letter = glyph(character, None, 900)
        band = letter.raster(200, 1, 0.5, hollow=True).pixels[..., 3]
        inside = letter.raster(200, 1, 0.5).pixels[..., 3] == 255
        for axis in (0, 1) * 3:
            inside &= np.roll(inside, 1, axis) & np.roll(inside, -1, axis)
        assert inside.any()
        assert not band[inside].any()


def test_a_blur_keeps_the_ink_and_adds_its_variance():
    letter, width, height = bar(100)
    raster = letter.raster(100, 2, blur=4)
    assert area(raster) == pytest.approx(width * height, rel=0.01)
    assert spread(raster)[1] == pytest.approx((width**2 / 12 + 16, height**2 / 12 + 16), rel=0.03)


def test_an_outline_is_in_ems_with_y_down():
    letter = glyph("H")
    points, tags = letter.outline
    assert (tags[0], tags[-1], CONTROL in tags, len(points)) == (MOVE, CLOSE, False, len(tags))
    xs, ys = np.real(points), np.imag(points)
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == pytest.approx(letter.ink)
    assert letter.ink[1::2] == pytest.approx((-0.714, 0))  # The cap height in the OS/2 table.


def test_threads_agree_on_a_typeface_and_its_glyphs():
    def work(turn):
        typeface = find_typeface(None, 432)
        return typeface, typeface.shape(" ".join(string.ascii_letters)).glyphs

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(work, range(32)))
    assert all(result == results[0] for result in results)
    assert len(results[0][0].glyphs) == 52


@pytest.mark.parametrize(
    ("text", "size", "weight", "italic"),
    [
        ("10px sans-serif", 10, 400, False),
        ("italic bold 24px/1.2 'Noto Sans', sans-serif", 24, 700, True),
        ("normal small-caps 300 condensed 12PT / normal Noto   Sans", 16, 300, False),
        ("oblique 10deg 1.5em sans-serif", 15, 400, True),
        ('250% "Nope", system-ui', 25, 400, False),
        ("x-large sans-serif", 24, 400, False),
        ("menu", 16, 400, False),
    ],
)
def test_css_fonts(text, size, weight, italic):
    assert parse_css_font(text) == (find_typeface(None, weight, italic), size)


@pytest.mark.parametrize(
    "text",
    [
        *("", "serif", "12 serif", "12px", "-1px serif", "1e999px serif", "12px serif,"),
        *("heavy 9px serif", "bold 700 9px serif", "9px/ serif", "9px Start 2P", "9px inherit"),
    ],
)
def test_a_bad_css_font_is_named(text):
    with pytest.raises(ValueError, match="cannot read") as caught:
        parse_css_font(text)
    assert repr(text) in str(caught.value)

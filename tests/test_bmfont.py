import contextlib
import math
import string
import struct

import numpy as np
import pytest
from helpers import CORPUS, needs_corpus, noise, premultiplied
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from glengine.core.errors import AssetError
from glengine.formats import bmfont_records
from glengine.formats.fonts import load_font
from glengine.text.css_font import parse_css_font
from glengine.text.layout import lay_out
from glengine.text.typeface import find_typeface

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
PAGE = noise(16, 16, opaque=False)
A = {"id": 65, "x": 1, "y": 2, "width": 5, "height": 6, "xoffset": -1, "yoffset": 3}
A |= {"xadvance": 7, "page": 0, "chnl": 15}


def records(chars=(A,), kernings=(), pages=1, **common):
    return [
        ("info", {"face": "Test Pixels", "size": -10}),
        ("common", {"lineHeight": 12, "base": 9, **common}),
        *(("page", {"id": number, "file": f"page {number}.png"}) for number in range(pages)),
        *(("char", char) for char in chars),
        *(("kerning", {"first": a, "second": b, "amount": by}) for a, b, by in kernings),
    ]


def as_text(entries):
    def field(name, value):
        return f'{name}="{value}"' if isinstance(value, str) else f"{name}={value}"

    lines = (" ".join([tag, *(field(*item) for item in fields.items())]) for tag, fields in entries)
    return "\n".join(lines).encode()


def as_xml(entries):
    quoted = [(tag, {key: str(each[key]) for key in each}) for tag, each in entries]
    return b"<font><" + as_text(quoted).replace(b"\n", b"/>\n<") + b"/></font>"


def as_binary(entries):
    def rows(wanted):
        return [fields.values() for tag, fields in entries if tag == wanted]

    blocks = [
        struct.pack("<h12x", -10) + b"Test Pixels\0",
        struct.pack("<HH11x", 12, 9),
        b"".join(name.encode() + b"\0" for _, name in rows("page")),
        b"".join(struct.pack("<I4H3h2B", *row) for row in rows("char")),
        b"".join(struct.pack("<IIh", *row) for row in rows("kerning")),
    ]
    return b"BMF\3" + b"".join(
        struct.pack("<BI", kind, len(block)) + block for kind, block in enumerate(blocks, 1)
    )


def load(folder, data, pages=(PAGE,), **options):
    for number, pixels in enumerate(pages):
        Image.fromarray(pixels).save(folder / f"page {number}.png")
    (folder / "font.fnt").write_bytes(data)
    return find_typeface(load_font(folder / "font.fnt", **options))


def glyph(typeface, character="A"):
    return typeface.glyphs[typeface.shape(character).glyphs[0]]


def texels(typeface, character="A"):
    return glyph(typeface, character).raster(10, 1).pixels[1:-1, 1:-1]


def area(raster):
    return raster.pixels[..., 3].sum() / 255 / raster.density[0] / raster.density[1]


def test_a_glyph_is_its_part_of_the_page_at_its_own_density(tmp_path):
    typeface = load(tmp_path, as_text(records()), smooth=False)
    assert (typeface.natural_size, typeface.ascent, typeface.descent) == (10, 0.9, 0.3)
    assert not typeface.smooth
    letter = glyph(typeface)
    assert (letter.ink, letter.colored, letter.outline) == ((-0.1, -0.6, 0.4, 0), False, None)
    pixels, origin, density = letter.raster(20, 3)
    assert (origin, density) == ((-4, -14), (0.5, 0.5))
    expected = np.pad(premultiplied(PAGE[2:8, 1:6]), ((1, 1), (1, 1), (0, 0)))
    assert np.array_equal(pixels, expected)
    assert parse_css_font("10px Test Pixels").typeface is typeface


def test_what_the_font_lacks_comes_from_elsewhere(tmp_path):
    typeface = load(tmp_path, as_text(records([A, A | {"id": ord("é")}])))
    assert typeface.shape("A A").xs == pytest.approx([0, 0.95])
    assert glyph(typeface, "e\u0301") is glyph(typeface, "é")
    assert glyph(typeface, "B") is glyph(find_typeface(None), "B")


small = st.integers(-20, 20)


@quick
@given(st.lists(st.tuples(small, small, small, st.integers(0, 1)), min_size=2, max_size=2), small)
def test_the_three_forms_agree(tmp_path_factory, values, kern):
    keys = "xoffset", "yoffset", "xadvance", "page"
    one, two = (A | dict(zip(keys, each, strict=True)) for each in values)
    entries = records([one, two | {"id": 0x1F600}], [(65, 0x1F600, kern)], pages=2)
    pages = PAGE, PAGE[::-1]
    for write in (as_text, as_xml, as_binary):
        typeface = load(tmp_path_factory.mktemp("font"), write(entries), pages)
        layout = lay_out("A😀", typeface)
        pens = 0, one["xadvance"] + kern
        assert layout.width * 10 == pytest.approx(pens[1] + two["xadvance"])
        for char, pen, index, x, y in zip((one, two), pens, *layout[:3], strict=True):
            left, top, _, _ = typeface.glyphs[index].ink
            corner = pen + char["xoffset"], char["yoffset"]
            assert ((x + left) * 10, (y + top) * 10) == pytest.approx(corner)
        assert np.array_equal(texels(typeface, "😀")[..., 3], pages[two["page"]][2:8, 1:6, 3])


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.replace(" x", "\tx").replace("lineHeight", "lineheight").encode(),
        lambda text: text.replace("char id=65", 'char letter=""" note= id=65').encode(),
        lambda text: text.replace("char id=65", 'char letter=" " id= 65').encode(),
        lambda text: text.replace('"page 0', '"C:\\art\\PAGE 0').encode(),
    ],
)
def test_text_as_other_tools_write_it(tmp_path, rewrite):
    typeface = load(tmp_path, rewrite(as_text(records()).decode()))
    assert (glyph(typeface).ink, typeface.descent) == ((-0.1, -0.6, 0.4, 0), 0.3)


def test_grey_is_coverage(tmp_path):
    typeface = load(tmp_path, as_text(records()), [PAGE[..., 0]])
    assert (texels(typeface) == PAGE[2:8, 1:6, :1]).all()


@pytest.mark.parametrize(("bit", "channel"), [(1, 2), (2, 1), (4, 0), (8, 3)])
def test_a_packed_glyph_is_one_channel(tmp_path, bit, channel):
    typeface = load(tmp_path, as_text(records([A | {"chnl": bit}], packed=1)))
    assert (texels(typeface) == PAGE[2:8, 1:6, channel, None]).all()


def test_one_channel_can_hold_a_glyph_and_its_outline(tmp_path):
    page = np.zeros((16, 16), np.uint8)
    page[2, 1:4] = 255, 127, 50
    row = texels(load(tmp_path, as_text(records(alphaChnl=2)), [page]))[0, :3]
    assert row.tolist() == [[255] * 4, [0, 0, 0, 254], [0, 0, 0, 100]]


@pytest.mark.parametrize("smooth", [True, False])
def test_a_bitmap_glyph_takes_a_border_and_a_blur(tmp_path, smooth):
    letter = glyph(load(tmp_path, as_text(records()), [PAGE | 255], smooth=smooth))
    outer = 30 + 22 * 2 + math.pi * 4
    within = 0.05 if smooth else 0.02  # Smoothing rounds the corners off.
    assert area(letter.raster(10, 4, border=2)) == pytest.approx(outer, rel=within)
    assert area(letter.raster(10, 4, blur=1)) == pytest.approx(30, rel=0.02)
    if not smooth:
        assert area(letter.raster(10, 4, 2, hollow=True)) == pytest.approx(outer - 30, rel=0.02)
    assert max(letter.raster(10, 1, blur=1e5).pixels.shape) < 300


@pytest.mark.parametrize("kind", ["sdf", "msdf"])
@pytest.mark.parametrize("size", [5, 10, 200])
def test_a_distance_field_is_sharp_at_any_size(tmp_path, kind, size):
    inward = 5.5 - np.hypot(*(np.indices((16, 16)) - 7.5))
    field = ((inward / 4 + 0.5).clip(0, 1) * 255).round().astype(np.uint8)
    full = np.full_like(field, 255)
    page = np.dstack([full, full, full, field] if kind == "sdf" else [full, field, ~full])
    entries = records([A | {"x": 0, "y": 0, "width": 16, "height": 16}])
    entries.append(("distanceField", {"fieldType": kind, "distanceRange": 4}))
    raster = glyph(load(tmp_path, as_xml(entries), [page])).raster(size, 1)
    radius = 0.55 * size
    assert area(raster) == pytest.approx(math.pi * radius**2, rel=0.03)
    if size == 200:
        assert np.isin(raster.pixels[..., 3], range(1, 255)).sum() < 1.3 * 2 * math.pi * radius


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (as_text(records([A | {"x": 12}])), "id=65.*outside page 0.png, which is 16x16"),
        (as_text(records([A | {"width": "wide"}])), 'id=65.*width="wide"'),
        (as_text(records([A | {"page": 3}])), "page 3"),
        (as_text(records([{"id": 65}])), "xadvance is missing"),
        (as_text(records([])), "no 'char'"),
        (as_text(records(lineHeight=0)), "lineHeight 0"),
        (as_text(records(pages=2)), "cannot find its page 'page 1.png'"),
        (as_text(records(pages=257)), "over 256 pages"),
        (as_xml(records())[:-3], "not valid XML"),
        (as_binary(records())[:-9], "cut short"),
        (b"BMF\2", "version 2"),
        (b"char\n" * 500_001, "over 500,000 lines"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_named(tmp_path, data, words):
    Image.fromarray(PAGE).save(tmp_path / "font.png")
    with pytest.raises(AssetError, match=f"font.fnt.*{words}"):
        load(tmp_path, data)


def test_a_huge_file_is_refused(tmp_path):
    with pytest.raises(AssetError, match="limit of 16 MB"):
        load(tmp_path, bytes(bmfont_records.MAX_BYTES + 1))


@quick
@given(st.sampled_from([as_text, as_xml, as_binary]), st.integers(0, 250), st.binary(max_size=3))
def test_a_damaged_file_works_or_is_an_asset_error(tmp_path_factory, write, place, junk):
    data = write(records())
    place %= len(data)
    with contextlib.suppress(AssetError):
        typeface = load(tmp_path_factory.mktemp("font"), data[:place] + junk + data[place + 2 :])
        for index in typeface.shape("A").glyphs:
            typeface.glyphs[index].raster(10, 1, 1)


@needs_corpus
@pytest.mark.parametrize("form", ["text", "xml", "binary"])
def test_a_real_font_in_three_forms(form):
    folder = CORPUS / "bmfont" / "three-encodings"
    font = load_font(folder / f"test-font-{form}.fnt")
    typeface = find_typeface(font)
    assert (font.family, typeface.natural_size) == ("Cute Dino", 32)
    assert lay_out("FJ", typeface)[1:] == ([0, 16 / 32], [12 / 32] * 2, 34 / 32, 16 / 32, 1)
    with Image.open(folder / "test-font_0.png") as page:
        assert np.array_equal(texels(typeface, "F")[..., 3], np.asarray(page)[:20, 34:61])


@needs_corpus
@pytest.mark.parametrize(
    "name",
    ["msdf-multipage/Roboto-Regular.fnt", "text-orbitron/Orbitron.fnt", "xml-desyrel/desyrel.fnt"],
)
def test_real_fonts_draw_all_their_letters(name):
    typeface = find_typeface(load_font(CORPUS / "bmfont" / name))
    for character in string.ascii_letters + string.digits + '"=<&':
        letter = glyph(typeface, character)
        assert letter.outline is None
        assert area(letter.raster(40, 1)) > 1

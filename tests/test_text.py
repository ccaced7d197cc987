"""Text nodes: their pixels, their boxes and what a change costs."""

import gc

import numpy as np
import pytest
from browser import PICTURES
from browser.compare import mismatch
from helpers import CORPUS, assert_pixels, covered, drawn, needs_corpus, shot, solid
from PIL import Image

import glengine as ge
from glengine.text.typeface import find_typeface

ASCENT = 1.069  # Noto Sans, from its hhea table.


def on_stage(text, width=160, height=64):
    stage = ge.Stage(width, height)
    stage.add(text)
    return stage


@pytest.mark.parametrize(
    ("scene", "words", "style"),
    [
        ("text_filled", "Hagy", {}),
        ("text_kerning", "AVATo", {}),
        ("text_bold_italic", "Hagy", {"weight": "bold", "italic": True}),
    ],
)
def test_it_matches_the_browser(scene, words, style):
    text = ge.Text(words, font_size=48, color="#2070e0", x=6, y=48 - 48 * ASCENT, **style)
    with Image.open(PICTURES / f"{scene}.png") as expected:
        assert mismatch(ge.snapshot(on_stage(text)), expected) is None


def test_changing_a_score_uploads_no_pixels_and_stays_one_draw(renderer):
    score = ge.Text("Score: 0", outline=1, shadow_color="black")
    stage = on_stage(score, 64, 64)
    stage.add(ge.Sprite(solid()))
    renderer.draw(stage)
    for points in (7, 1234567890, -5.5, 99):
        score.text, score.color = f"Score: {points:,}", (points % 255, 0, 0)
        renderer.draw(stage)
        assert (renderer.stats.texture_uploads, renderer.stats.draw_calls) == (0, 1)


def test_it_is_as_sharp_scaled_or_at_a_higher_density_as_at_that_size():
    large = shot(on_stage(ge.Text("Rag", font_size=60), 150, 90))
    assert_pixels(shot(on_stage(ge.Text("Rag", font_size=20), 50, 30), 3), large, within=2)
    stage = ge.Stage(150, 90)
    group = stage.add(ge.Container())
    group.add(ge.Text("Rag", font_size=20))
    shot(stage)
    group.scale = 3
    assert_pixels(shot(stage), large, within=2)


def test_a_pulse_draws_its_glyphs_a_few_times_only(renderer):
    text, uploads = ge.Text("A"), 0
    stage = on_stage(text, 64, 64)
    for frame in range(200):
        text.scale = 1.25 + 0.25 * np.sin(frame / 5)
        renderer.draw(stage)
        uploads += renderer.stats.texture_uploads
    assert uploads <= 3


def test_the_baseline_sits_on_a_pixel_wherever_the_node_is():
    pictures = [shot(on_stage(ge.Text("Ez", font_size=13, y=y))) for y in (9.8, 10.1, 10.4)]
    assert_pixels(pictures[0], pictures[1], within=0)
    assert_pixels(pictures[0], pictures[2], within=0)


def test_the_anchor_is_a_fraction_of_the_box():
    text = ge.Text("one\nthree", font_size=20, line_height=1.5, x=80, y=32)
    assert (text.height, text.line_count, text.bounds[:2]) == (60, 2, (80, 32))
    text.anchor = 0.5
    assert text.bounds.center == pytest.approx((80, 32))
    moved = ge.Text("one\nthree", font_size=20, line_height=1.5, position=text.bounds[:2])
    assert_pixels(shot(on_stage(text)), shot(on_stage(moved)), within=2)


@pytest.mark.parametrize(("align", "middle"), [("left", 0), ("center", 50), ("right", 100)])
def test_wrapping_and_alignment(align, middle):
    text = ge.Text("HHHH HHHH HHHH", font_size=20, wrap=100, align=align)
    assert (text.width, text.line_count) == (100, 3)
    left, right, _, _ = covered(shot(on_stage(text, 120, 100)))
    assert left + (right - left) * middle / 100 == pytest.approx(middle, abs=3)


def test_an_outline_and_a_shadow_lie_behind_and_reach_as_far_as_asked():
    def picture(**style):
        return shot(on_stage(ge.Text("HH", font_size=40, x=20, **style)))

    plain = picture()
    edges, inside = np.array(covered(plain)), plain[..., 3] == 255
    outlined = picture(outline=4, outline_color="red")
    shadowed = picture(shadow_color="blue", shadow_offset=(6, 3))
    assert covered(outlined) == pytest.approx(edges + np.array([-4, 4, -4, 4]), abs=1)
    assert covered(shadowed) == pytest.approx(edges + np.array([0, 6, 0, 3]), abs=1)
    assert (outlined[inside] == 255).all()
    assert (shadowed[inside] == 255).all()
    assert_pixels(outlined[edges[2] + 9, edges[0] - 2], (255, 0, 0, 255))
    assert not picture(outline=4, color="transparent")[inside].any()


def test_a_snapshot_holds_ink_that_leaves_the_box():
    style = {"outline": 6, "shadow_color": "black", "shadow_blur": 8, "shadow_offset": -9}
    whole = shot(on_stage(ge.Text("jf", x=60, y=40, **style), 160, 120))[..., 3].sum()
    assert shot(ge.Text("jf", **style))[..., 3].sum() == pytest.approx(whole, rel=0.002)


def test_every_attribute_can_change_later():
    style = {
        **{"font_size": 18, "weight": 700, "italic": True, "color": "gold", "align": "right"},
        **{"wrap": 90, "line_height": 1.1, "letter_spacing": 2, "outline": 1.5},
        **{"outline_color": "navy", "shadow_color": "red", "shadow_offset": (3, 1)},
        **{"shadow_blur": 2, "font": "sans-serif", "anchor": (-0.2, 0)},
    }
    text = ge.Text("was")
    stage = on_stage(text)
    text.text = "two short words"
    before = shot(stage)
    for name, value in style.items():
        setattr(text, name, value)
        now = shot(stage)
        assert name in ("font", "align", "shadow_offset") or (now != before).any(), name
        before = now
    assert_pixels(now, shot(on_stage(ge.Text("two short words", **style))), within=0)


def test_texts_that_come_and_go_leave_nothing_behind(renderer):
    stage = ge.Stage(64, 64)
    for count in range(300):
        stage.clear()
        stage.add(ge.Text("x" * (count % 20), font_size=10 + count / 10))
        renderer.draw(stage)
    stage.clear()
    stage.add(ge.Text(""))
    gc.collect()
    assert not drawn(renderer, stage).any()
    assert stage._node_store.sprites.used < 200
    assert len(renderer._sprites.supply.pages._slots) <= 32


def test_fallback_fonts_fill_in():
    shapes = find_typeface().shape("龙门镇").glyphs
    if len(set(shapes)) < 3:
        pytest.skip("no CJK font is installed")
    text = ge.Text("Плитка 龙门镇", font_size=20, wrap=45)
    assert text.line_count == 4
    pictures = [shot(on_stage(ge.Text(each, font_size=20))).tobytes() for each in "龙门镇"]
    assert len(set(pictures)) == 3


@needs_corpus
def test_a_bitmap_font_shows_the_pixels_of_its_page():
    import xml.etree.ElementTree as ET

    path = next(file for file in (CORPUS / "bmfont/xml-desyrel").iterdir() if file.suffix != ".png")
    root = ET.parse(path).getroot()
    box = {
        key: int(value) for key, value in root.find(".//char[@id='65']").items() if key != "letter"
    }
    with Image.open(path.with_name(root.find(".//page").get("file"))) as page:
        source = np.asarray(page.convert("RGBA"))[box["y"] :, box["x"] :]
    stage = on_stage(ge.Text("A", font=ge.load_font(path), x=20, y=20), 160, 160)
    shown = shot(stage)[20 + box["yoffset"] :, 20 + box["xoffset"] :]
    part = np.s_[: box["height"], : box["width"]]
    assert_pixels(shown[part], source[part])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("color", "reddish"), ("font", "No Such Family"), ("font_size", 0), ("font_size", 1e9)],
        *[("weight", "heavy"), ("align", "centre"), ("wrap", -1), ("outline", -2)],
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(name, value):
    text = ge.Text("a")
    before = getattr(text, name), text.width
    with pytest.raises(ValueError, match=str(value)):
        setattr(text, name, value)
    with pytest.raises(ValueError, match=str(value)):
        ge.Text("a", **{name: value})
    assert (getattr(text, name), text.width) == before


@pytest.mark.parametrize(
    "style",
    [
        {"wrap": 300},
        {"wrap": 300, "align": "justify", "outline": 1},
        {"align": "right", "anchor": 0},
    ],
)
def test_a_long_text_that_is_edited_shows_what_a_new_one_would(style):
    story = "Some well-known words, and then a few more of them. " * 3 + "\n"
    story, style = story * 4, style | {"font_size": 8, "color": "gold"}
    text = ge.Text(**style)
    stage = on_stage(text, 700, 200)
    versions = [story[:end] for end in (150, 230, 231, 232, 400, 480, 479, 300, 100, 500)]
    versions += [story + "❤️ x", story + "❤️ xy", story[157:], "x" * 170 + "\n" + story, story]
    with ge.Renderer.offscreen(700, 200) as renderer:
        for count, version in enumerate(versions):
            text.text = version[:-9]
            assert text.line_count  # A layout that is never drawn.
            text.text = version
            if count == 5:
                stage = on_stage(text, 700, 200)
            expected = shot(on_stage(ge.Text(version, **style), 700, 200))
            assert_pixels(drawn(renderer, stage), expected, within=0)

"""Text in the default font, large enough that its outlines matter more than its anti-aliasing."""

from .common import inked, scene, with_stops


def lettered(Canvas, width, height, font="48px sans-serif"):
    c = inked(Canvas, width, height, 3)
    c.fill_style, c.font = "#2070e0", font
    return c


def word(Canvas, font, text="Hagy"):
    c = lettered(Canvas, 160, 64, font)
    c.fill_text(text, 6, 48)
    return c


@scene
def text_filled(Canvas):
    return word(Canvas, "48px sans-serif")


@scene
def text_bold(Canvas):
    return word(Canvas, "bold 48px Noto Sans")


@scene
def text_italic(Canvas):
    return word(Canvas, "italic 48px Noto Sans")


@scene
def text_bold_italic(Canvas):
    return word(Canvas, "italic 700 48px 'Noto Sans', sans-serif")


@scene
def text_kerning(Canvas):
    return word(Canvas, "48px Noto Sans", "AVATo")


@scene
def text_cyrillic_and_combining_marks(Canvas):
    return word(Canvas, "48px Noto Sans", "Щиq\u0301я")


@scene
def text_white_space_becomes_spaces(Canvas):
    return word(Canvas, "48px Noto Sans", "a\nb\t c")


@scene
def text_stroked(Canvas):
    c = lettered(Canvas, 128, 88, "72px sans-serif")
    c.line_join = "round"
    c.stroke_text("Sol", 8, 72)
    return c


@scene
def text_outlined_and_filled(Canvas):
    c = lettered(Canvas, 144, 72, "bold 56px sans-serif")
    c.line_width, c.line_join, c.fill_style = 8, "round", "gold"
    c.stroke_text("Win", 14, 56)
    c.fill_text("Win", 14, 56)
    return c


@scene
def text_aligns(Canvas):
    c = lettered(Canvas, 144, 200, "40px sans-serif")
    for row, align in enumerate(["start", "left", "center", "right", "end"]):
        c.text_align = align
        c.fill_text("Hill", 72, 35 + 40 * row)
    return c


@scene
def text_baselines(Canvas):
    """At these sizes each baseline is all but on a whole pixel, which Chromium snaps it to."""
    c = lettered(Canvas, 240, 104)
    for column, baseline in enumerate(
        ["top", "hanging", "middle", "alphabetic", "ideographic", "bottom"]
    ):
        c.font = f"{41 if baseline == 'ideographic' else 42}px sans-serif"
        c.text_baseline = baseline
        c.fill_text("E", 4 + 40 * column, 56)
    return c


@scene
def text_max_width(Canvas):
    """It squeezes text that is too wide, about its anchor, and never stretches any."""
    c = lettered(Canvas, 128, 144)
    c.fill_text("Hold", 6, 42, 64)
    c.fill_text("Hold", 6, 88, 400)
    c.text_align = "center"
    c.fill_text("Hold", 80, 134, 72)
    return c


@scene
def text_letter_spacing(Canvas):
    c = lettered(Canvas, 144, 96)
    c.letter_spacing = "3px"
    c.fill_text("Hold", 6, 42)
    c.text_align = "right"
    c.fill_text("Hold", 140, 88)
    return c


@scene
def text_with_a_gradient(Canvas):
    c = lettered(Canvas, 112, 56, "bold 56px sans-serif")
    c.fill_style = with_stops(c.create_linear_gradient(10, 0, 100, 0), (0, "red"), (1, "blue"))
    c.fill_text("Hot", 4, 48)
    return c


@scene
def text_rotated_and_scaled(Canvas):
    c = lettered(Canvas, 128, 96, "32px sans-serif")
    c.translate(26, 88)
    c.rotate(-0.5)
    c.scale(1.5, 2)
    c.fill_text("Turn", 0, 0)
    return c


@scene
def text_with_a_shadow(Canvas):
    c = lettered(Canvas, 96, 72, "bold 56px sans-serif")
    c.shadow_color, c.shadow_blur, c.shadow_offset_x, c.shadow_offset_y = "black", 6, 6, 8
    c.fill_text("Hi", 8, 50)
    return c


@scene
def text_cut_out_of_a_shape(Canvas):
    c = lettered(Canvas, 80, 80, "bold 56px sans-serif")
    c.fill_rect(2, 2, 76, 76)
    c.global_composite_operation, c.text_align = "destination-out", "center"
    c.fill_text("R", 40, 60)
    return c

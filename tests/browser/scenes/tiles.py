"""The round tiles of a word game."""

from functools import partial

from .common import SCENES, disc, scene, with_stops

# top, bottom, glow, rim
TILE_COLORS = {
    "red": ("#a52222", "#7e0101", "165,34,34", "#520101"),
    "blue": ("#1d97c9", "#0a7cab", "123,181,197", "#105a78"),
    "green": ("#1dc924", "#0faf15", "29,201,36", "#107814"),
}


def word_tile(top, bottom, glow, rim, Canvas):
    c, r = Canvas(128, 128), 46
    c.translate(64, 64)
    c.fill_style = with_stops(
        c.create_radial_gradient(0, 0, r, 0, 0, 62), (0, f"rgb({glow})"), (1, f"rgba({glow},0)")
    )
    disc(c, 0, 0, 62)
    c.fill()
    disc(c, 0, 0, r)
    c.stroke_style, c.line_width = rim, 4
    c.stroke()
    c.fill_style = with_stops(c.create_linear_gradient(0, -r, 0, r), (0, top), (1, bottom))
    c.fill()
    c.fill_style = with_stops(
        c.create_radial_gradient(0, 0, r - 4, 0, 0, r),
        (0, "rgba(255,255,255,0)"),
        (1, "rgba(255,255,255,.2)"),
    )
    c.fill()
    return c


for name, colors in TILE_COLORS.items():
    SCENES[f"tile_{name}"] = partial(word_tile, *colors)


@scene
def tile_inset(Canvas):
    c = Canvas(128, 128)
    disc(c, 64, 64, 52)
    c.stroke_style, c.line_width = "rgba(255,255,255,.25)", 10
    c.stroke()
    c.fill_style = with_stops(
        c.create_radial_gradient(64, 64, 10, 64, 64, 52),
        (0, "rgba(255,255,255,.1)"),
        (1, "#a1aaae"),
    )
    c.fill()
    return c

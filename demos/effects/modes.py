"""The second page: one source over one backdrop, in every blend mode."""

import math

import glengine as ge

MODES = (
    *("normal", "add", "subtract", "multiply", "screen", "overlay", "darken", "lighten"),
    *("color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"),
    *("hue", "saturation", "color", "luminosity", "erase", "xor", "copy"),
    *("source-in", "source-out", "source-atop"),
    *("destination-over", "destination-in", "destination-atop"),
)
ALIASES = {"normal": "source-over", "add": "lighter", "erase": "destination-out"}
COLUMNS, SIZE = 9, 90
LEGEND = "A ball over a backdrop that is opaque, then half clear, then empty"


def checkerboard() -> ge.Canvas:
    canvas = ge.Canvas(SIZE, SIZE, pivot=0)
    for row in range(9):
        for column in range(9):
            canvas.fill_style = "#4c4a58" if (row + column) % 2 else "#35333f"
            canvas.fill_rect(10 * column, 10 * row, 10, 10)
    return canvas


def backdrop() -> ge.Canvas:
    canvas = ge.Canvas(SIZE, SIZE, pivot=0)
    canvas.fill_style = sky = canvas.create_linear_gradient(0, 0, 0, SIZE)
    for offset, color in ((0, "#10207c"), (0.4, "#1890e0"), (0.7, "#50d8a8"), (1, "#f8f8d8")):
        sky.add_color_stop(offset, color)
    canvas.fill_rect(0, 0, 40, SIZE)
    canvas.global_alpha = 0.5
    canvas.fill_rect(40, 0, 20, SIZE)
    return canvas


def ball() -> ge.Canvas:
    """As large as the backdrop, since `copy` and its kind reach only as far as the quad."""
    canvas, middle = ge.Canvas(SIZE, SIZE, pivot=0), SIZE / 2
    canvas.fill_style = colors = canvas.create_conic_gradient(0, middle, middle)
    for step, color in enumerate(("#ffd830", "#ff5020", "#d020a0", "#ff9060", "#ffd830")):
        colors.add_color_stop(step / 4, color)
    for radius, alpha in ((39, 0.5), (30, 1)):
        canvas.begin_path()
        canvas.arc(middle, middle, radius, 0, math.tau)
        canvas.global_alpha = alpha
        canvas.fill()
    return canvas


class Modes(ge.Container):
    def __init__(self) -> None:
        super().__init__()
        self.add(ge.Text("Blend modes", x=13, y=8, font_size=20, weight="bold"))
        self.add(ge.Text(LEGEND, x=887, y=15, anchor=(1, 0), font_size=13, alpha=0.75))
        squares, under, over = checkerboard(), backdrop(), ball()
        self.samples: dict[str, ge.Container] = {}
        for index, mode in enumerate(MODES):
            row, column = divmod(index, COLUMNS)
            cell = self.add(ge.Container(x=13 + 98 * column, y=44 + 128 * row))
            cell.add(ge.Sprite(squares))
            # Flattened, so that the ball blends with the backdrop alone, and not with the squares.
            sample = self.samples[mode] = cell.add(ge.Container(flatten=True))
            sample.add(ge.Sprite(under))
            sample.add(ge.Sprite(over, blend=mode))
            name = f"{mode}\n({ALIASES[mode]})" if mode in ALIASES else mode
            label = cell.add(ge.Text(name, x=SIZE / 2, y=SIZE + 3, font_size=11, align="center"))
            label.anchor = 0.5, 0

"""The manual's pictures. The engine draws every one."""

import math
import random
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

import numpy as np
from glengine.demos import ASSETS, DEMOS, effects, gallery
from PIL import Image

import glengine as ge
from glengine.core.fit import Fit

from . import DOCS, tutorial

FOLDER = DOCS / "pictures"
PAPER, PANEL, ACCENT, DIM = "#12152a", "#232846", "#ffc857", "#aab2d5"
GAP, CAPTION = 10, 22


def sheet(cells: Mapping[str, ge.Node], columns: int, width: int, height: int) -> Image.Image:
    """A captioned grid. Each node's origin is put in the middle of its cell."""
    across, down = width + GAP, height + CAPTION + GAP // 2
    rows = math.ceil(len(cells) / columns)
    stage = ge.Stage(columns * across + GAP, rows * down + GAP, background=PAPER)
    for index, (caption, node) in enumerate(cells.items()):
        row, column = divmod(index, columns)
        x, y = GAP + column * across + width // 2, GAP + row * down + height // 2
        cell = stage.add(ge.Container(x=x, y=y))
        cell.add(box(width, height, PANEL))
        cell.add(node)
        cell.add(ge.Text(caption, y=height / 2 + 3, anchor=(0.5, 0), font_size=12, color=DIM))
    return ge.snapshot(stage)


def group(*nodes: ge.Node, flatten: bool = False) -> ge.Container:
    container = ge.Container(flatten=flatten)
    for node in nodes:
        container.add(node)
    return container


def box(width: int, height: int, color: str) -> ge.Sprite:
    canvas = ge.Canvas(width, height)
    canvas.fill_style = color
    canvas.fill_rect(0, 0, width, height)
    return ge.Sprite(canvas)


def disc(radius: int, color: str) -> ge.Sprite:
    canvas = ge.Canvas(2 * radius, 2 * radius)
    canvas.fill_style = color
    canvas.arc(radius, radius, radius, 0, math.tau)
    canvas.fill()
    return ge.Sprite(canvas)


def golem() -> ge.Texture:
    return ge.load_atlas(ASSETS / "golem.xml").animations["idle"].frames[0]


def demos() -> Image.Image:
    size = gallery.CARD_WIDTH - 8, gallery.PICTURE_HEIGHT - 4
    cells = {}
    for name in DEMOS:
        small = gallery.draw_thumbnail(name).resize(size, Image.Resampling.LANCZOS)
        cells[name] = ge.Sprite(ge.Texture(small))
    return sheet(cells, 3, *size)


def demo(name: str) -> Image.Image:
    stage = gallery.load(name).build()
    gallery.load(name).pose(stage)
    picture = ge.snapshot(stage)
    picture.thumbnail((600, 400), Image.Resampling.LANCZOS)
    return picture


def orchard(is_over: bool) -> Image.Image:
    random.seed(3)
    stage = tutorial.build()
    game = stage.scenes.current
    while game.score < 7:
        tutorial.steer(stage)
        stage.advance(1 / 60)
    stage.input.release_all()
    stage.advance(20 if is_over else 0.25)
    return ge.snapshot(stage, 0.75)


def anchors() -> Image.Image:
    bunny = ge.Atlas.grid(ASSETS / "bunnies.png", 32, 40).frames["1"]
    cells = {}
    for anchor in ((0, 0), (0.5, 0.5), (0.5, 1)):
        for rotation in (0, 45):
            parts = box(32, 40, "#4a5288"), ge.Sprite(bunny)
            for part in parts:
                part.anchor, part.rotation = anchor, rotation
            cells[f"{anchor}, {rotation}°"] = group(*parts, disc(3, ACCENT))
    return sheet(cells, 6, 104, 108)


def fits() -> Image.Image:
    cells = {}
    for fit in get_args(Fit):
        stage = ge.Stage(48, 40, background="#3d6fb4", fit=fit)
        stage.add(disc(18, ACCENT)).position = 24, 20
        with ge.Renderer.offscreen(128, 72) as renderer:
            renderer.draw(stage)
            cells[fit] = ge.Sprite(ge.Texture(renderer.read()))
    return sheet(cells, 5, 128, 72)


def easings() -> Image.Image:
    cells = {}
    for name, ease in ge.EASINGS.items():
        if name.startswith("out_") or name in ("linear", "in_quad", "in_out_quad", "in_back"):
            canvas = ge.Canvas(88, 80)
            canvas.stroke_style = "#4a5288"
            canvas.stroke_rect(8.5, 22.5, 72, 46)
            for share in np.linspace(0, 1, 120).tolist():
                canvas.line_to(8.5 + 72 * share, 68.5 - 46 * float(ease(share)))
            canvas.stroke_style, canvas.line_width, canvas.line_join = ACCENT, 2, "round"
            canvas.stroke()
            cells[name] = ge.Sprite(canvas)
    return sheet(cells, 7, 88, 80)


def blend_modes() -> Image.Image:
    backdrop = ge.Canvas(44, 44)
    ramp = backdrop.create_linear_gradient(0, 0, 0, 44)
    for place, color in enumerate(("white", "#2f9be0", "#102a60")):
        ramp.add_color_stop(place / 2, color)
    backdrop.fill_style = ramp
    backdrop.fill_rect(0, 0, 44, 44)
    cells = {}
    for mode in ge.BLEND_MODES:
        if mode not in ("source-over", "lighter", "destination-out"):  # These have short names.
            source = disc(22, "#f2702e")
            source.position, source.blend = (10, 6), mode
            cells[mode] = group(ge.Sprite(backdrop, x=-10, y=-6), source, flatten=True)
    return sheet(cells, 7, 92, 68)


def filters() -> Image.Image:
    waves = np.full((24, 1, 4), 128, np.uint8)
    waves[:, 0, 0] = 128 + 127 * np.sin(np.arange(24) * math.tau / 24)
    waves[..., 3] = 255
    shown: dict[str, ge.Filter | None] = {
        "No filter": None,
        "Blur": ge.Blur(3),
        "Glow": ge.Glow("aqua"),
        "DropShadow": ge.DropShadow(6, 2, "black"),
        "Outline": ge.Outline(2, "white"),
        "Bloom": ge.Bloom(0.4, 6, 3),
        "ColorMatrix: hue": ge.ColorMatrix(hue=150, saturation=1.5),
        "ColorMatrix: flash": ge.ColorMatrix(flash=0.7),
        "Displacement": ge.Displacement(ge.Texture(waves), 5),
        "Pixelate": ge.Pixelate(6),
    }
    whole = golem().to_image()
    small = whole.crop(whole.getbbox())
    small.thumbnail((96, 88), Image.Resampling.LANCZOS)
    cells = {name: ge.Sprite(ge.Texture(small), filters=one) for name, one in shown.items()}
    return sheet(cells, 5, 128, 116)


def stats() -> Image.Image:
    stage = effects.build()
    effects.pose(stage)
    with ge.Renderer.offscreen(*map(int, stage.size)) as renderer:
        renderer.draw(stage)  # The first draw uploads everything.
        stage.show_stats, until = True, time.perf_counter() + 0.7
        while time.perf_counter() < until:
            stage.advance(1 / 600)
            renderer.draw(stage)
        return Image.fromarray(renderer.read()[:200, :480])


PICTURES: dict[str, Callable[[], Image.Image]] = {
    "demos": demos,
    **{name: partial(demo, name) for name in ("effects", "rpg", "words")},
    "orchard": partial(orchard, is_over=False),
    "orchard-over": partial(orchard, is_over=True),
    "anchors": anchors,
    "fits": fits,
    "easings": easings,
    "blend-modes": blend_modes,
    "filters": filters,
    "stats": stats,
}


def write() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, draw in PICTURES.items():
        picture = draw().convert("RGB")
        is_flat = picture.getcolors(4096) is not None
        picture.save(FOLDER / f"{name}.webp", lossless=is_flat, quality=85, method=6)

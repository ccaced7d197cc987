"""Vector drawing. Of the peers, only Skia fills and strokes curves with anti-aliasing.

It always fills its pixels, so only the drawn rows set like against like.
"""

import string
from collections.abc import Iterator
from itertools import count, cycle
from typing import NamedTuple

import numpy as np

from bench.data import HEIGHT, WIDTH, Data, Rgb
from bench.workload import Workload, faster, under

LETTER_SIZE = 36
TILE, TILE_RADIUS, GLOW_RADIUS, RIM = 128, 46, 62, 4
COLUMNS = 8
PITCH = HEIGHT // COLUMNS
LETTER_DROP = 13  # From a tile's centre to its letter's baseline.
RECT = 24
PATH_RADIUS, PATH_LINE, BLOB_LINE = 20, 3, 2


class Look(NamedTuple):
    top: Rgb
    bottom: Rgb
    glow: Rgb
    rim: Rgb


LOOKS = (
    Look((170, 178, 186), (120, 130, 140), (150, 160, 170), (80, 88, 96)),
    Look((29, 151, 201), (10, 124, 171), (123, 181, 197), (16, 90, 120)),
    Look((29, 201, 36), (15, 175, 21), (29, 201, 36), (16, 120, 20)),
    Look((165, 34, 34), (126, 1, 1), (165, 34, 34), (82, 1, 1)),
)


def board(data: Data) -> list[tuple[int, int, Look, str]]:
    """The centre, look and letter of each tile."""
    return [
        (
            index % COLUMNS * PITCH + PITCH // 2,
            index // COLUMNS % COLUMNS * PITCH + PITCH // 2,
            LOOKS[frame % len(LOOKS)],
            string.ascii_uppercase[index % 26],
        )
        for index, frame in enumerate(data.start_frames.tolist())
    ]


def marks(data: Data) -> Iterator[list[tuple[int, int, Rgb]]]:
    """A new place and colour for each item. They are made in advance, so as not to be timed."""
    random = np.random.default_rng(2)
    frames = random.integers((WIDTH, HEIGHT, 256, 256, 256), size=(16, data.size, 5)).tolist()
    return cycle([[(x, y, (r, g, b)) for x, y, r, g, b in frame] for frame in frames])


def blob_outlines(data: Data) -> Iterator[Iterator[tuple[tuple[int, ...], list[float]]]]:
    """A colour, and the nine points of a loop of three cubic curves. No shape comes twice."""
    random = np.random.default_rng(7)
    colours = [tuple(row) for row in random.integers(256, size=(data.size, 3)).tolist()]
    turns = np.exp(2j * np.pi * (np.arange(9) / 9 + random.random((data.size, 1))))
    radii, rates = random.uniform(10, 26, (data.size, 9)), random.uniform(0.05, 0.2, (data.size, 9))
    centres = (data.positions @ (1, 1j))[:, None]
    for frame in count():
        points = centres + turns * (radii + 3 * np.sin(rates * frame))
        yield zip(colours, points.view(np.float64).tolist(), strict=True)


def blob_shifts() -> Iterator[float]:
    """How far the kept shapes have drifted, so that no frame is the same as the last."""
    return cycle(step / 4 for step in range(40))


_SKIA = ("skia",)
_HOST = (
    Workload(
        "board-baked",
        "canvas.board_baked",
        64,
        "A board of {n} baked tiles with letters",
        faster(20, "board-redrawn"),
        only=_SKIA,
    ),
    Workload(
        "board-redrawn", "canvas.board_redrawn", 64, "A board of {n} tiles, redrawn", only=_SKIA
    ),
    Workload(
        "tile-bake",
        "canvas.tile_bake",
        1,
        f"Baking one {TILE} px tile",
        under(2),
        only=_SKIA,
        work=None,
    ),
    Workload(
        "marks",
        "canvas.rects_and_images",
        2_000,
        "{n} fill_rect and {n} draw_image",
        only=(*_SKIA, "arcade", "raylib", "sdl"),
    ),
    Workload(
        "paths", "canvas.paths", 500, "{n} circles and leaves, filled and stroked", only=_SKIA
    ),
    Workload("blobs", "canvas.blobs", 1_000, "{n} different paths, filled and stroked", only=_SKIA),
    Workload(
        "blobs-kept", "canvas.blobs_kept", 1_000, "{n} different Path2Ds, drawn again", only=_SKIA
    ),
)
ROWS = (*_HOST, *(row.drawn() for row in _HOST))

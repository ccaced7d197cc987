"""What every engine is asked to draw in the text and canvas scenes."""

import string
from collections.abc import Iterator
from itertools import count, cycle
from typing import NamedTuple

import fontpkg_noto_sans
import numpy as np

from bench.data import HEIGHT, WIDTH, Data

Rgb = tuple[int, int, int]
Point = tuple[int, int]

# glengine's default font. The peers load the same file.
FONT_FAMILY = "Noto Sans"
FONT_FILE = str(fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf")
LABEL_SIZE, LETTER_SIZE = 16, 36
TILE, TILE_RADIUS, GLOW_RADIUS, RIM = 128, 46, 62, 4
COLUMNS = 8
PITCH = HEIGHT // COLUMNS
LETTER_DROP = 13  # From a tile's centre to its letter's baseline.
RECT = 24
PATH_RADIUS, PATH_LINE = 20, 3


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


def places(data: Data) -> list[Point]:
    """On whole pixels, where every engine is at its quickest and they agree on the picture."""
    return [(x, y) for x, y in data.positions.astype(int).tolist()]


def scores(data: Data) -> Iterator[list[str]]:
    """A text for each label. None comes twice, so no cache of whole strings can help."""
    for frame in count(1):
        yield [f"Score: {n}" for n in range(frame * data.size, (frame + 1) * data.size)]


def marks(data: Data) -> Iterator[list[tuple[int, int, Rgb]]]:
    """A new place and colour for each item. They are made in advance, so as not to be timed."""
    random = np.random.default_rng(2)
    frames = random.integers((WIDTH, HEIGHT, 256, 256, 256), size=(16, data.size, 5)).tolist()
    return cycle([[(x, y, (r, g, b)) for x, y, r, g, b in frame] for frame in frames])

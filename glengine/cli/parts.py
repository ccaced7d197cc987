"""What the views of an atlas share: its entries, their geometry, and some plain furniture."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

import glengine as ge

BACKGROUND, PANEL, CHOSEN = "#14202b", "#223445", "#35608a"
GAP, FOOTER, FONT_SIZE, LIST_WIDTH = 8, 30, 13, 230
_MOST_LETTERS = 200
_LARGEST_MIPMAPPED = 8192  # With its halvings, a larger frame might not fit on the GPU.

Entry = tuple[str, ge.Animation]


def entries_of(atlas: ge.Atlas) -> list[Entry]:
    """Animations come first, longest first, then the frames that are in none."""
    animated = {frame for one in atlas.animations.values() for frame in one.frames}
    entries = sorted(atlas.animations.items(), key=lambda entry: -len(entry[1].frames))
    stills = ((name, frame) for name, frame in atlas.frames.items() if frame not in animated)
    return entries + [(name, ge.Animation([frame])) for name, frame in stills]


def frame_box(frame: ge.Texture, offset: tuple[float, float] = (0, 0)) -> ge.Rect:
    """The untrimmed frame, measured from its pivot."""
    (width, height), (x, y) = frame._sheet_frame.size, frame.pivot
    return ge.Rect(offset[0] - x * width, offset[1] - y * height, width, height)


def box_around(animation: ge.Animation) -> ge.Rect:
    """All its frames, lined up on their pivots."""
    boxes = list(map(frame_box, animation.frames, animation.offsets))
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return ge.Rect(left, top, right - left, bottom - top)


def zoom_to_fit(box: ge.Rect, width: float, height: float, most: float) -> float:
    """A whole number, unless the box has to shrink."""
    zoom = min(max(width, 1) / max(box.width, 1), max(height, 1) / max(box.height, 1), most)
    return math.floor(zoom) or zoom


def for_zoom(frame: ge.Texture, zoom: float) -> ge.Texture:
    """With mipmaps if it is shrunk, or its thin lines would break up."""
    wanted = zoom < 1 and max(frame.size) <= _LARGEST_MIPMAPPED
    return frame.replace(mipmaps=True) if wanted else frame


def endless_clip(animation: ge.Animation, least_zoom: float) -> ge.MovieClip:
    if least_zoom < 1:
        frames = [for_zoom(frame, least_zoom) for frame in animation.frames]
        animation = ge.Animation(frames, **animation._options())
    return ge.MovieClip(animation, mode="pingpong" if animation.mode == "pingpong" else "loop")


def line(text: str, width: float, x: float, y: float, anchor_x: float = 0.5) -> ge.Text:
    """One line about (x, y), which loses its start if it is wider than `width`."""
    # The end is what tells the names of one atlas apart.
    text = " ".join(text[-_MOST_LETTERS:].split())
    made = ge.Text(text, x=x, y=y, font_size=FONT_SIZE, anchor=(anchor_x, 0.5))
    while text and made.width > width:
        text = text[max(int(len(text) * (1 - width / made.width)), 1) :]
        made.text = f"…{text}"
    return made


class Paint:
    """Flat boxes and checkerboards."""

    def __init__(self) -> None:
        self._white = ge.Texture(np.full((1, 1), 255, np.uint8), smooth=False, pivot=0)
        self._checks = ge.Texture(np.array([[88, 112], [112, 88]], np.uint8), smooth=False, pivot=0)

    def box(self, color: str, area: Iterable[float] = (0, 0, 1, 1)) -> ge.Sprite:
        x, y, width, height = area
        return ge.Sprite(self._white, x=x, y=y, scale=(width, height), tint=color)

    def checkerboard(self, area: Iterable[float]) -> ge.TilingSprite:
        x, y, width, height = area
        return ge.TilingSprite(self._checks, width, height, x=x, y=y, tile_scale=8)

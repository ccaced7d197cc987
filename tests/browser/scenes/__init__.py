"""Canvas scenes whose right pixels come from a browser.

A scene takes a Canvas class and returns the canvas it drew. It uses only the Canvas 2D API in
snake_case and reads nothing back, so the same function runs on glengine.Canvas and in Chromium.
No scene holds a case where Chromium departs from the HTML specification, or a value that a
browser ignores and the engine refuses.
"""

from . import (
    clips,
    compositing,
    gradients,
    images,
    paths,
    rects,
    shadows,
    state,
    strokes,
    text,
    tiles,
)
from .common import SCENES

__all__ = [
    "SCENES",
    "clips",
    "compositing",
    "gradients",
    "images",
    "paths",
    "rects",
    "shadows",
    "state",
    "strokes",
    "text",
    "tiles",
]

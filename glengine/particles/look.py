"""How an emitter's particles look over their lives, in the form that shaders/particle.vert reads.

The first texel has the lengths of the four lists that follow the second: size keys, colour keys,
alpha keys and frames. The second has the anchor, how frames are picked, and flags.
"""

from itertools import accumulate
from typing import Any

import numpy as np

from glengine.core.rect import Rect
from glengine.images.animation import Animation
from glengine.particles.recipe import Recipe
from glengine.particles.values import ends
from glengine.timing.ticks import TICKS_PER_SECOND

TEXELS_PER_KEY = 3  # Its fraction of life, and the two ends of its range.
BY_LIFE, AT_RANDOM, LOOPED, ONCE = range(4)
FACES_MOTION, HAS_ANCHOR = 1, 2


class Look:
    __slots__ = ("frame_box", "frame_ids", "texels", "textures")

    def __init__(self, recipe: Recipe, anchor: tuple[float, float] | None) -> None:
        given = recipe.frames
        timed = isinstance(given, Animation)
        animate = recipe.animate or ("time" if timed else "life")
        if timed or animate == "time":
            animation = given if timed else Animation(given)
            timeline = animation._timeline(animation.mode if animate == "time" else "loop", False)
            textures, ticks = timeline.textures, timeline.ticks
        else:
            textures, ticks = given, [1] * len(given)
        if animate == "time":
            picking, unit = LOOPED if timeline.repeats else ONCE, TICKS_PER_SECOND
        elif animate == "life":
            picking, unit = BY_LIFE, sum(ticks)
        else:
            picking, unit, ticks = AT_RANDOM, len(ticks), [1] * len(ticks)

        curves = recipe.size_over_life, recipe.color_over_life, recipe.alpha_over_life
        flags = FACES_MOTION * recipe.face_motion + HAS_ANCHOR * (anchor is not None)
        texels: list[Any] = [
            (*map(len, curves), len(textures)),
            (*(anchor or (0, 0)), picking, flags),
        ]
        for curve in curves:
            for stop, value in curve.items():
                texels += [(stop, 0, 0, 0), *map(_texel, ends(value))]
        self.textures = tuple(textures)
        self.frame_ids = [texture._frame_id for texture in textures]
        frame_ends = accumulate(ticks)
        texels += [
            (end / unit, id_, 0, 0) for end, id_ in zip(frame_ends, self.frame_ids, strict=True)
        ]
        self.texels = np.array(texels, np.float32)

        largest = max(0, *(end for value in curves[0].values() for end in ends(value)))
        self.frame_box = self._box_around_frames(anchor, largest)
        """Around the anchor and all that a particle of size 1 covers while it is not turned."""

    def _box_around_frames(self, anchor: tuple[float, float] | None, scale: float) -> Rect:
        xs, ys = [0.0], [0.0]
        for frame in (texture._sheet_frame for texture in self.textures):
            parts = zip((xs, ys), frame.offset, anchor or frame.pivot, frame.size, strict=True)
            for edges, offset, fraction, side in parts:
                edges += [(offset + (end - fraction) * side) * scale for end in (0, 1)]
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _texel(value: Any) -> tuple[float, ...]:
    return (value,) * 4 if isinstance(value, float) else tuple(part / 255 for part in value)

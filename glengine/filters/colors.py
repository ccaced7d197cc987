"""A filter that changes each pixel's colour by a matrix."""

from __future__ import annotations

import math
from functools import lru_cache, partial
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from glengine.core import checks
from glengine.core.color import Color, ColorLike, parse_color
from glengine.filters.base import Filter, Kit, Picture, built_in, packed

# From the Filter Effects standard.
_GREY = np.tile([0.213, 0.715, 0.072], (3, 1))
_QUARTER_TURN = np.array([[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]])
_PARTS = np.dstack([_GREY, np.identity(3) - _GREY, _QUARTER_TURN])
_UNCHANGED = np.eye(4, 5)
_NEUTRAL = {"matrix": None, "hue": 0, "saturation": 1, "brightness": 1, "contrast": 1, "flash": 0}


def _checked_matrix(matrix: Any) -> tuple[tuple[float, ...], ...] | None:
    if matrix is None:
        return None
    values = np.asarray(matrix, object)
    if values.shape not in ((20,), (4, 5)):
        raise ValueError(f"matrix must be 4 rows of 5 numbers, not {matrix!r}")
    return tuple(tuple(checks.number("matrix", at) for at in row) for row in values.reshape(4, 5))


class ColorMatrix(Filter):
    """Recolours a node. The settings apply in the order of the arguments.

        hurt = ColorMatrix(flash=1)  # All white. Lower `flash` to 0 over a few frames.
        frozen = ColorMatrix(hue=180, saturation=0.4)

    `matrix` is 4 rows of 5 on straight RGBA from 0 to 1, as in SVG. `hue` (degrees), `saturation`,
    `brightness` and `contrast` are as in CSS. `flash` mixes towards `flash_color`.
    """

    _checks = {  # noqa: RUF012
        "matrix": _checked_matrix,
        "hue": partial(checks.number, "hue"),
        **{
            name: partial(checks.number, name, least=0, most=1000)
            for name in ("saturation", "brightness", "contrast")
        },
        "flash": partial(checks.number, "flash", least=0, most=1),
        "flash_color": parse_color,
    }
    _recolors = True

    matrix: Any
    """4 rows of 5 numbers, on straight RGBA from 0 to 1, or None."""
    hue: float
    """Degrees around the colour wheel."""
    saturation: float
    """0 is grey, and 1 changes nothing."""
    brightness: float
    """0 is black, and 1 changes nothing."""
    contrast: float
    """0 is flat grey, and 1 changes nothing."""
    flash: float
    """From 0 to 1: how much of `flash_color` is mixed in."""
    flash_color: ColorLike
    """The colour of a full flash."""

    def __init__(
        self,
        matrix: ArrayLike | None = None,
        *,
        hue: float = 0,
        saturation: float = 1,
        brightness: float = 1,
        contrast: float = 1,
        flash: float = 0,
        flash_color: ColorLike = "white",
    ) -> None:
        super().__init__(matrix=matrix, hue=hue, saturation=saturation, brightness=brightness)
        self.contrast, self.flash, self.flash_color = contrast, flash, flash_color

    @property
    def _is_idle(self) -> bool:
        return _NEUTRAL.items() <= vars(self).items()

    @property
    def _numbers(self) -> bytes:
        red, green, blue, _ = cast(Color, self.flash_color)
        columns = _columns(self.matrix, self.hue, self.saturation, self.brightness, self.contrast)
        return columns + packed(red / 255, green / 255, blue / 255, self.flash)

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        return kit.shade(built_in("color"), {}, picture)


@lru_cache(maxsize=1024)
def _columns(
    matrix: Any, hue: float, saturation: float, brightness: float, contrast: float
) -> bytes:
    """Of the one matrix that does all of these."""
    angle, gain = math.radians(hue), brightness * contrast
    # Saturation leaves grey as it is, and so only scales what the hue turns.
    shares = 1, saturation * math.cos(angle), saturation * math.sin(angle)
    whole = _UNCHANGED.copy() if matrix is None else np.array(matrix)
    whole[:3] = np.dot(_PARTS, [share * gain for share in shares]) @ whole[:3]
    whole[:3, 4] += (1 - contrast) / 2
    return whole.T.tobytes()

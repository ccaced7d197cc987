"""A filter that changes each pixel's colour by a matrix."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glengine.core import checks
from glengine.core.color import ColorLike, parse_color
from glengine.filters.base import Filter, Kit, Picture, built_in

# From the Filter Effects standard.
_GREY = np.tile([0.213, 0.715, 0.072], (3, 1))
_QUARTER_TURN = np.array([[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]])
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
    _uniforms: tuple[int, dict[str, object]] = (-1, {})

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

    def _apply(self, kit: Kit, picture: Picture) -> Picture:
        return kit.shade(built_in("color"), self._as_uniforms(), picture)

    def _as_uniforms(self) -> dict[str, object]:
        if self._uniforms[0] != self._version:
            whole = self._combined().astype(np.float32)
            weights, offsets = whole[:, :4].T.tobytes(), whole[:, 4].tobytes()
            uniforms = {"color_weights": weights, "color_offsets": offsets}
            vars(self)["_uniforms"] = self._version, uniforms
        return self._uniforms[1]

    def _combined(self) -> NDArray[np.float64]:
        whole = np.eye(4, 5) if self.matrix is None else np.array(self.matrix)
        angle, color = math.radians(self.hue), np.identity(3) - _GREY
        turned = _GREY + math.cos(angle) * color + math.sin(angle) * _QUARTER_TURN
        rgb = (_GREY + self.saturation * color) @ turned @ whole[:3]
        rgb *= self.brightness * self.contrast
        rgb[:, 4] += (1 - self.contrast) / 2
        rgb *= 1 - self.flash
        rgb[:, 4] += np.array(self.flash_color[:3]) * (self.flash / 255)
        return np.vstack([rgb, whole[3:]])

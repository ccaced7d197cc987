"""Turns flat outlines into lit, inked forms, all under one light."""

from dataclasses import dataclass

from .canvas import Canvas, blend
from .geometry import Shape, heading, moved

INK = "#150f28"
TO_LIGHT = heading(-55)


@dataclass(frozen=True)
class Material:
    light: str
    base: str
    shade: str
    rim: str
    ink: str = INK


STEEL = Material("#ffffff", "#b9cbe6", "#63709f", "#f0a9a0")
DARK_STEEL = Material("#b9c9e8", "#7683b0", "#434a78", "#b47f96")
MAIL = Material("#5b6596", "#373b68", "#232345", "#7a5580")
GOLD = Material("#fff6c4", "#f5bd4a", "#b5692c", "#f3a257")
CRIMSON = Material("#ff8a70", "#e0364a", "#8f1c45", "#f0685a")
AZURE = Material("#6fc0ff", "#2f74d6", "#22408f", "#6a6ac4")


def _underlay(canvas: Canvas, shape: Shape, ink: str, width: float, drop: float) -> None:
    # The shadow on parts already drawn is what separates overlapping limbs.
    canvas.fill(moved(shape, -TO_LIGHT * drop), ink + "48", atop=True)
    canvas.line(shape, ink, width, closed=True)


def rounded(
    canvas: Canvas, shape: Shape, material: Material, depth: float = 3, ink: float = 1.8
) -> None:
    """A cel-shaded form; `depth` is the width of its shaded side."""
    _underlay(canvas, shape, material.ink, ink, drop=depth * 0.6)
    canvas.fill(shape, blend([material.base, material.light], 0.3), material.base)
    canvas.fill(shape, material.light, outside=moved(shape, -TO_LIGHT * min(depth * 0.4, 1.3)))
    canvas.fill(shape, material.shade, outside=moved(shape, TO_LIGHT * depth))
    canvas.fill(shape, material.rim, outside=moved(shape, min(depth * 0.25, 1)))


def faceted(canvas: Canvas, shape: Shape, material: Material, plateau: float = 0.6) -> None:
    """A chiselled form from a clockwise polygon; `plateau` is the size of its front face."""
    _underlay(canvas, shape, material.ink, 2.8, drop=5)
    tones = [material.shade, material.base, material.light]
    centre = sum(shape) / len(shape)
    lift = TO_LIGHT * abs(shape[0] - centre) * 0.12
    face = [centre + lift + (point - centre) * plateau for point in shape]
    canvas.fill(shape, blend(tones, 0.68), blend(tones, 0.36))
    for index, end in enumerate(shape):
        edge = end - shape[index - 1]
        lit = (edge / abs(edge) * -1j / TO_LIGHT).real
        bevel = [shape[index - 1], end, face[index], face[index - 1]]
        canvas.fill(bevel, blend(tones, 0.45 + 0.45 * lit), inside=shape)
        if lit > 0.2:
            canvas.line(bevel[2:], material.light + "b0", 0.8)
    canvas.fill(shape, material.light, outside=moved(shape, -TO_LIGHT * 1.3))
    canvas.fill(shape, material.rim, outside=moved(shape, 1.5))

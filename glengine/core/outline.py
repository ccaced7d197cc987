"""Shapes made of lines and curves, and their strokes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, starmap
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pathops

# What each point of an outline is. CLOSE is a line back to the contour's start, which it repeats.
MOVE, LINE, CLOSE, CONTROL, QUAD, CUBIC = range(6)
CAPS = ("butt", "round", "square")  # In Skia's order.
JOINS = ("miter", "round", "bevel")
# By Skia's verb. Its close has no point, and a fill closes every contour anyway.
_TAGS_OF_VERB = tuple(
    map(bytes, ([MOVE], [LINE], [CONTROL, QUAD], [], [CONTROL, CONTROL, CUBIC], []))
)


class Outline(NamedTuple):
    """Points as x + yj, with a tag for each. A curve is its control points and then its end."""

    points: Sequence[complex]
    tags: bytes


class Pen(NamedTuple):
    width: float = 1.0
    cap: str = "butt"
    join: str = "miter"
    miter_limit: float = 10.0
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0.0


def to_skia(outline: Outline) -> pathops.Path:
    """Segments of no length are left out, as the HTML standard asks."""
    import pathops

    path, points = pathops.Path(), outline.points
    last, started = 0j, False
    for index, tag in enumerate(outline.tags):
        if tag == CONTROL:
            continue
        point = points[index]
        if tag == MOVE:
            started = False
        elif tag == CLOSE:
            if started:
                path.close()
            started = False
        elif point != last or (tag != LINE and not last == points[index - 1] == points[index - 2]):
            if not started:
                started = True
                path.moveTo(last.real, last.imag)
            if tag == LINE:
                path.lineTo(point.real, point.imag)
            elif tag == QUAD:
                control = points[index - 1]
                path.quadTo(control.real, control.imag, point.real, point.imag)
            else:
                one, two = points[index - 2], points[index - 1]
                path.cubicTo(one.real, one.imag, two.real, two.imag, point.real, point.imag)
        last = point
    return path


def stroke(outline: Outline, pen: Pen, zoom: float = 1.0) -> Outline:
    """The shape that `pen`, made `zoom` times as large, covers. Fill it by the nonzero rule.

    It is good to about a quarter of a unit, so pass an outline that is enlarged.
    """
    dashes = [length * zoom for length in pen.dashes] if any(pen.dashes) else None
    path, cap, join = to_skia(outline), CAPS.index(pen.cap), JOINS.index(pen.join)
    path.stroke(pen.width * zoom, cap, join, pen.miter_limit, dashes, pen.dash_offset * zoom)
    if CONTROL in outline.tags or "round" in (pen.cap, pen.join):
        path.convertConicsToQuads()
        tags = b"".join(map(_TAGS_OF_VERB.__getitem__, path.verbs))
        return Outline(list(starmap(complex, path.points)), tags)
    # It is all lines, and listing the verbs would take most of the time.
    contours = [contour.points for contour in path.contours]
    tags = b"".join([bytes([MOVE]) + bytes([LINE]) * (len(points) - 1) for points in contours])
    return Outline(list(starmap(complex, chain.from_iterable(contours))), tags)

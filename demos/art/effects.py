"""Light and shadow: weapon trails, the hit burst, embers and the ground shadow."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from .canvas import Canvas, blend, faded
from .geometry import Bone, ellipse, heading, polygon, star
from .shading import INK

FIRE = ("#c2302c", "#ff7a2a", "#ffc94d", "#fffbe0")
IMPACT_SIZE = 128


@dataclass(frozen=True)
class Sweep:
    """Part of an ellipse, in degrees, travelled by the tip of a weapon."""

    centre: complex
    radius_x: float
    radius_y: float
    start: float
    end: float
    width: float

    def at(self, along: float, inset: float) -> complex:
        unit = heading(self.start + (self.end - self.start) * along)
        edge = complex(unit.real * self.radius_x, unit.imag * self.radius_y)
        return self.centre + edge - unit * inset


def draw_sweep(canvas: Canvas, sweep: Sweep, colours: Sequence[str]) -> None:
    """Nested crescents, thickest near the leading end."""
    steps = [step / 40 for step in range(41)]
    for layer, colour in enumerate(colours):
        width = 3.1 * sweep.width * (1 - layer / len(colours))
        outer = [sweep.at(along, 0) for along in steps]
        inner = [sweep.at(along, width * along**2 * (1 - along) ** 0.5) for along in steps]
        canvas.fill(outer + inner[::-1], colour)


def _impact(burst: float, ring: float, age: float) -> Image.Image:
    canvas = Canvas((IMPACT_SIZE, IMPACT_SIZE))
    centre = complex(IMPACT_SIZE, IMPACT_SIZE) / 2
    chance = random.Random(4)  # The same seed every frame keeps each spark on its path.
    canvas.glow(centre, 40 + ring * 0.4, FIRE[1], 0.75 - 1.5 * age)
    hole = ellipse(centre, ring - 5 * (1 - age) - 0.6)
    canvas.fill(ellipse(centre, ring), faded(FIRE[2], 1.2 - age), outside=hole)
    spikes = [reach for _ in range(9) for reach in (chance.uniform(0.6, 1), 0.34)]
    if burst:
        for scale, colour in zip((1, 0.82, 0.6), FIRE[1:], strict=True):
            flash = star(centre, [reach * burst * scale for reach in spikes], turn=12)
            canvas.fill(flash, colour)
    for index in range(13):
        flight = heading(index * 360 / 13 + chance.uniform(-10, 10))
        distance = min(ring * chance.uniform(0.85, 1.3), 58)
        spark = Bone(centre + flight * distance, flight * (1.25 - age))
        canvas.fill(spark(polygon("-13,0 1,-2.2 5,0 1,2.2")), blend(FIRE, 1 - age * 0.55))
    return canvas.finish()


def impact_frames() -> list[Image.Image]:
    sizes = [(42, 14), (62, 28), (52, 38), (24, 45), (0, 49), (0, 52)]
    return [_impact(*size, age=frame / len(sizes)) for frame, size in enumerate(sizes)]


def shadow() -> Image.Image:
    canvas = Canvas((160, 32))
    canvas.glow(80 + 16j, 79, INK, 0.7, squash=0.19)
    canvas.glow(80 + 16j, 79, INK, 0.5, squash=0.19)
    return canvas.finish()


def ember() -> Image.Image:
    canvas = Canvas((12, 12))
    canvas.glow(6 + 6j, 6.5, FIRE[1])
    canvas.glow(6 + 6j, 3.2, FIRE[-1])
    return canvas.finish()

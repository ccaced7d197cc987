"""A sunny meadow."""

import math
import random
from dataclasses import dataclass

from PIL import Image

from .canvas import Canvas, blend
from .geometry import Bone, bezier, curve, ellipse, heading, moved, polygon, rectangle, ribbon

WIDTH, HEIGHT = 960, 540
SUN = 820 + 92j
PETALS = ("#ffffff", "#ffd1e3", "#fff2a0", "#ffffff", "#dcc8ff")


@dataclass(frozen=True)
class Hill:
    level: float
    swell: float
    phase: float
    crest_colour: str
    foot_colour: str

    def crest(self, x: float) -> complex:
        wave = math.sin(x / 150 + self.phase) + 0.3 * math.sin(x / 71 + self.phase * 2)
        return complex(x, self.level + self.swell * wave)

    def draw(self, canvas: Canvas) -> None:
        skyline = [self.crest(x) for x in range(0, WIDTH + 1, 6)]
        slope = [*skyline, complex(WIDTH, HEIGHT), HEIGHT * 1j]
        canvas.fill(slope, self.crest_colour, self.foot_colour)
        canvas.fill(slope, "#ffffd050", outside=moved(slope, 4j))


FAR_HILLS = (Hill(276, 34, 2.6, "#86c4e0", "#d6f0e0"), Hill(312, 22, 0.2, "#92d6b0", "#62b894"))
ORCHARD = Hill(360, 22, 3.6, "#a4de7c", "#42a462")
LAWN = Hill(428, 13, 1.2, "#94d95e", "#45a64e")


def _puffs(
    canvas: Canvas, bone: Bone, puffs: list[tuple[complex, float]], shade: str, light: str
) -> None:
    for centre, radius in puffs:
        canvas.fill(bone(ellipse(centre, radius)), shade)
    for centre, radius in puffs:
        canvas.fill(bone(ellipse(centre + radius * (0.07 - 0.12j), radius * 0.86)), light)


def _sky(canvas: Canvas) -> None:
    canvas.fill(rectangle(0, 0, WIDTH, 330), "#3f9be8", "#7cc8f6", "#e2f6f6")
    canvas.glow(SUN, 210, "#fffbd8", 0.7)
    canvas.fill(ellipse(SUN, 50), "#fffbd070")
    canvas.fill(ellipse(SUN, 39), "#fffde6", "#ffec94")
    for band, colour in enumerate(
        ("#ff8090", "#ffb870", "#fff080", "#90e8a0", "#80b8ff", "#b898f8")
    ):
        outer, inner = (ellipse(400 + 380j, 250 - edge * 8) for edge in (band, band + 1))
        canvas.fill(outer, colour + "d0", colour + "00", colour + "00", outside=inner)
    cloud = [(-52 + 6j, 15), (54 + 6j, 15), (-28 - 2j, 24), (32 + 0j, 22), (2 - 10j, 32.0)]
    for at, scale in (
        (120 + 150j, 1.1),
        (540 + 82j, 0.8),
        (700 + 190j, 1),
        (910 + 168j, 0.6),
        (310 + 226j, 0.55),
    ):
        _puffs(canvas, Bone(at, scale), cloud, "#d9edfb", "#ffffff")


def _tree(canvas: Canvas, root: Bone, shade: str, light: str) -> None:
    canvas.fill(root(ellipse(-8 + 2j, 34, 5)), "#2a7a5040")
    canvas.fill(root(curve("-8,3! -4,-12 -5,-46! 5,-46! 4,-12 8,3!")), "#6a4638", "#a4724c")
    crown = [(-25 - 48j, 19), (25 - 48j, 19), (-15 - 70j, 21), (13 - 73j, 22), (-50j, 22.0)]
    _puffs(canvas, root, crown, shade, light)
    for spot in (16 - 82j, 25 - 74j, -14 - 76j, 30 - 54j, 4 - 58j, -24 - 52j):
        canvas.fill(root(ellipse(spot, 4, 2.6)), "#ffffe060")


def _fence(canvas: Canvas) -> None:
    posts = [LAWN.crest(x) + 6j for x in range(590, WIDTH + 40, 34)]
    for height in (10j, 22j):
        canvas.line(moved(posts, -height), "#ead9b8", 4)
    for post in posts:
        picket = moved(polygon("-4,0 -4,-29 0,-34 4,-29 4,0"), post)
        canvas.fill(picket, "#fffaea")
        canvas.fill(picket, "#d6bf9c", outside=moved(picket, 2))


def _growth(canvas: Canvas, chance: random.Random) -> None:
    for depth in sorted(chance.random() for _ in range(190)):
        crest = LAWN.crest(chance.uniform(0, WIDTH))
        root = Bone(crest + (8 + depth * (HEIGHT - crest.imag)) * 1j, 0.5 + depth * 0.8)
        green = blend(["#62b84e", "#2c8a48"], depth)
        for tip in (-6 - 8j, 1 - 13j, 7 - 9j):
            canvas.fill(root(ribbon(bezier([0, tip.real * 0.2 - 6j, tip]), [2.4, 0])), green)
        if chance.random() < 0.42:
            petal = chance.choice(PETALS)
            for degrees in range(-90, 270, 72):
                canvas.fill(root(ellipse(-14j + 3.3 * heading(degrees), 2.4)), petal)
            canvas.fill(root(ellipse(-14j, 1.9)), "#ffb52e")


def meadow() -> Image.Image:
    canvas = Canvas((WIDTH, HEIGHT), oversample=3)
    _sky(canvas)
    for hill in FAR_HILLS:
        hill.draw(canvas)
    for x in (330, 356, 560, 590, 612, 800):
        _tree(canvas, Bone(FAR_HILLS[-1].crest(x) + 5j, 0.3), "#58ae90", "#74c49a")
    ORCHARD.draw(canvas)
    for x, scale in ((196, 0.75), (700, 0.6), (880, 0.95)):
        _tree(canvas, Bone(ORCHARD.crest(x) + 12j, scale), "#389660", "#5fbe62")
    LAWN.draw(canvas)
    _tree(canvas, Bone(LAWN.crest(84) + 10j, 1.6), "#ee8fb4", "#ffbdd4")
    _fence(canvas)
    _growth(canvas, random.Random(3))
    return canvas.finish().convert("RGB")

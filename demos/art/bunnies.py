"""Six bunnies."""

from PIL import Image

from .canvas import Canvas
from .geometry import Bone, bezier, curve, ellipse, polygon
from .shading import Material, rounded

FRAME_SIZE = (32, 40)
EYE = "#33203f"
BLUSH = "#ff8fa8"
# Each coat with the tilt of its left and right ear, so that no two share a silhouette.
BUNNIES = (
    (Material("#ffffff", "#fffaf5", "#d8cde6", "#eee6f5", "#5c4a72"), -10, 10),
    (Material("#ffe8f0", "#ffb3cd", "#e783ad", "#ffc4d8", "#7a3058"), -22, 6),
    (Material("#fffbd8", "#ffe070", "#eeac45", "#ffe590", "#7d4c26"), -4, 34),
    (Material("#e4f6ff", "#93d2ff", "#629ee6", "#b0dcff", "#2c4682"), -26, 26),
    (Material("#f2e6ff", "#c6a6ff", "#9878de", "#d4bcff", "#493080"), -36, 4),
    (Material("#ffdcb8", "#f0a068", "#c67148", "#f5b585", "#66322a"), -5, 18),
)


def _bunny(coat: Material, left_tilt: float, right_tilt: float) -> Image.Image:
    canvas = Canvas(FRAME_SIZE, oversample=8)
    middle = Bone(16 + 1j, 0.95)
    rounded(canvas, middle(ellipse(9 + 33j, 3)), BUNNIES[0][0], 1)
    rounded(canvas, middle(curve("0,24 7,28 8,35 0,38 -8,35 -7,28")), coat, 1.8)
    canvas.fill(middle(ellipse(34j, 4, 3.4)), "#ffffffb0")
    for side, tilt in ((-1, left_tilt), (1, right_tilt)):
        rounded(canvas, middle(ellipse(side * 5.4 + 37j, 3.4, 1.9)), coat, 0.8, ink=1.6)
        ear = middle.child(side * 4.4 + 16j, tilt)
        rounded(canvas, ear(curve("-2,1 -3.3,-8 0,-14.5 3.3,-8 2,1")), coat, 1.2)
        canvas.fill(ear(ellipse(-7j, 1.4, 4.8)), BLUSH)
    rounded(
        canvas,
        middle(curve("0,13 8,15.5 11.5,23.5 8,28.6 0,30 -8,28.6 -11.5,23.5 -8,15.5")),
        coat,
        1.6,
    )
    for side in (-1, 1):
        eye = middle.at(side * 5 + 21.5j)
        canvas.fill(ellipse(eye + side * 2.6 + 3.4j, 2.1, 1.3), BLUSH + "c0")
        canvas.fill(ellipse(eye, 1.7, 2.2), EYE)
        canvas.fill(ellipse(eye + 0.5 - 0.9j, 0.7), "#ffffff")
        canvas.line(middle(bezier([25.2j, side * 1.8 + 27.6j, side * 3.1 + 24.8j])), EYE, 0.7)
    canvas.fill(middle(polygon("-1.3,23 1.3,23 0,24.7")), "#e8567e")
    return canvas.finish()


def bunny_frames() -> list[Image.Image]:
    return [_bunny(*bunny) for bunny in BUNNIES]

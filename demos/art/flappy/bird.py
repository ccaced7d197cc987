"""A plump red finch with a crest, 46x32, facing right."""

from PIL import Image

from ..canvas import Canvas
from ..geometry import Bone, curve, ellipse, heading, moved
from ..shading import GOLD, Material, rounded

INK = "#3a1433"
RED = Material("#ffb08a", "#ff5348", "#d12c55", "#ff7a63", INK)
WING = Material("#ffffff", "#ffe9b8", "#f7a94f", "#ffc770", INK)
PLUM = Material("#b98af0", "#7a48c4", "#552f9a", "#7a48c4", INK)
BODY = curve("8,18 13,8 24,4.5 34,8 38.5,17 34,27 23,30.8 13,27.5")


def _bird(wing_angle: float) -> Image.Image:
    canvas = Canvas((46, 32), 8)
    for feather in ("12,20! 4,22.5 1.5,19! 6,16", "12,19! 3,16 1,10.5! 8,12"):
        rounded(canvas, curve(feather), PLUM, 1.5, 1.8)
    for feather in ("21,8! 14,7 11,3! 17,3", "28,7! 21,5 18.5,1.1! 25,1.8"):
        rounded(canvas, curve(feather), PLUM, 1.2, 1.8)
    rounded(canvas, BODY, RED, 3, 2.2)
    belly = ellipse(28 + 28j, 12, 8)
    canvas.fill(belly, "#fff6dc", "#ffd9a0", inside=BODY)
    canvas.fill(belly, "#f5b583", inside=BODY, outside=moved(BODY, -1.8j))
    rounded(canvas, curve("36,18! 42.5,18.5! 40,21.5 36,21.5!"), GOLD, 1.5, 1.6)
    rounded(canvas, curve("36,13.5! 41,14 45,18! 35,19!"), GOLD, 1, 1.6)
    canvas.fill(ellipse(30.5 + 13j, 5.3, 5.8), INK)
    canvas.fill(ellipse(30.5 + 13j, 4.5, 5), "#ffffff", "#e6ecff")
    canvas.fill(ellipse(32 + 13.2j, 2.6, 3.3), INK)
    canvas.fill(ellipse(32.8 + 11.8j, 1.1), "#ffffff")
    wing = curve("1,0 -2,-4 -9,-4.6 -16,-3! -13,0! -14.5,2! -10.5,3! -10.5,5! -3,4.4")
    rounded(canvas, Bone(21 + 18j, heading(wing_angle) * 0.92)(wing), WING, 2, 1.8)
    return canvas.finish()


def bird_frames() -> list[Image.Image]:
    return [_bird(angle) for angle in (48, 0, -42)]

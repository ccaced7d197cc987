"""The young wizard, the village elder and a slime. They face the viewer until turned."""

import math
from dataclasses import dataclass

from .buildings import GOLD, TIMBER
from .camera import INK
from .model import Model
from .paints import blended

SKIN = "#ffd9b5"
FACINGS = ("s", "sw", "w", "nw", "n", "ne", "e", "se")  # Each is turned 45 degrees further.


@dataclass(frozen=True)
class Outfit:
    cloth: str
    scarf: str
    hair: str
    gem: str
    bearded: bool = False


HERO = Outfit("#4a72f0", "#ff4f55", "#f58a3a", "#8ff8ff")
ELDER = Outfit("#9a55c8", "#ffc94d", "#f6f3fa", "#b6ff8a", bearded=True)


def _eyes(model: Model, spread: float, y: float, z: float) -> None:
    for side in (-1, 1):
        model.ball((side * spread, y, z), (1.8, 1.3, 2.9), INK, 1)
        model.ball((side * spread - 0.5, y + 1, z + 1.3), 0.8, "#ffffff", 1)


def _head(outfit: Outfit, sway: float) -> Model:
    head, hat = Model(), Model()
    head.ball((0, 0, 0), (12.5, 11.5, 11.5), SKIN, 0.65)
    head.ball((0, -3.5, 1), (13.4, 11, 12), outfit.hair, 0.2)
    _eyes(head, 4.8, 10, -0.5)
    for side in (-1, 1):
        head.ball((side * 7.8, 7.6, -4.4), (2.2, 1.4, 1.4), "#ff9d94", 0.8)
        head.tube([(side * 11, 3, 5, 3), (side * 12, 4, -4, 1.4)], outfit.hair, 0.3)
    for x in (-6, 0, 6):
        head.ball((x, 8.6 - abs(x) / 5, 6.6), (4, 3, 2.8), outfit.hair, 0.4)
    if outfit.bearded:
        head.tube([(0, 6, -9, 7), (0, 11, -15, 5), (sway, 14, -23, 1)], outfit.hair, 0.4)
    hat.lathe([(19, -1), (18.5, 0.6), (11, 2)], outfit.cloth)
    hat.lathe([(11.6, 1.5), (10.2, 6)], GOLD)
    hat.lathe([(10.2, 6), (6.4, 15)], outfit.cloth)
    tip = (3 + sway, -10, 25)
    hat.tube([(0, 0, 14, 6.5), (0.5, -1, 20, 4.6), (1.5, -5, 25, 3), (*tip, 1.4)], outfit.cloth)
    hat.ball(tip, 2.5, GOLD, 0.4)
    return head.add(hat, (0, -1.5, 7), tilt=13)


def wizard(outfit: Outfit, phase: float, walking: bool) -> Model:
    """`phase` runs from 0 to 1 over a breath, or over two steps."""
    model, body, angle = Model(), Model(), phase * math.tau
    stride = math.sin(angle) * walking
    bob = 2.2 * abs(math.cos(angle)) if walking else 0.7 * math.sin(angle)
    flutter = math.sin(2 * angle) * 2 if walking else math.cos(angle)
    for side in (-1, 1):
        y, lift = side * stride * 9, max(0, side * math.cos(angle)) * 4.5 * walking
        model.tube([(side * 4.5, 0, 18, 3), (side * 4.5, y, lift + 4, 2.8)], "#453a66")
        model.ball((side * 4.5, y + 2, lift + 3), (3.8, 5.6, 3.2), "#9a5c38")
        hand = (side * 14, 4 - side * stride * 6, 22)
        body.tube([(side * 7, 0, 31, 3.2), (side * 12, hand[1] * 0.7, 24, 3.8)], outfit.cloth)
        body.ball(hand, 3, SKIN, 0.4)
    body.lathe([(11.6, 12), (9, 22), (7.5, 31), (3, 36)], outfit.cloth)
    body.lathe([(12.4, 11), (11.6, 13.6)], GOLD)
    body.lathe([(9.7, 21), (9.2, 24)], TIMBER)
    body.ball((0, 9.2, 22.5), (2.4, 1.2, 2.2), GOLD)
    body.ball((0, 0, 34), (10, 9.5, 3.8), outfit.scarf, 0.2)
    trail = 1 if walking else 0.25
    tail = [(2, -8, 34, 3), (3 + flutter, -11 - 4 * trail, 27 + 4 * trail, 3.4)]
    body.tube(
        [*tail, (4 - flutter, -12 - 12 * trail, 17 + 13 * trail + flutter, 1.6)], outfit.scarf, 0.2
    )
    grip = 5 + stride * 6
    body.tube([(-11, grip - 4, 5, 1.2), (-18, grip + 3, 33, 1.6)], "#a8703f")
    body.ball((-18, grip + 3, 33), (3, 3, 2), GOLD)
    body.ball((-19, grip + 4, 37.5), 4.2, blended("#ffffff", outfit.gem, "#3fa8e8"), 1)
    body.add(_head(outfit, flutter), (0, 1, 46), tilt=9)
    return model.add(body, (0, 0, bob), turn=stride * 5)


def slime(phase: float) -> Model:
    model, squash = Model(), 1 + 0.14 * math.sin(phase * math.tau)
    width, height = 17 / squash**0.7, 16 * squash
    jelly = blended("#d5ffb0", "#6fe58a", "#2fb894", "#2fb894")
    model.ball((0, 0, height * 0.6), (width, width, height), jelly, 0.6)
    model.tube([(0, 0, height * 1.4, 5), (2, 0, height * 1.95, 1.4)], "#c2faa8", 0.6)
    model.ball((-width * 0.45, width * 0.45, height * 1.32), (3, 2, 1.6), "#ffffff", 1)
    _eyes(model, 5.5, width * 0.86, height)
    model.ball((0, width * 0.97, height * 0.72), (2.4, 1, 1.4), "#1d6b5c", 1)
    return model

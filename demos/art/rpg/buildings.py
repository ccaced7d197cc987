"""Things that people made. Square ones are turned by 45 degrees, to lie along the grid."""

from itertools import pairwise

import numpy as np

from .model import Model, corners
from .paints import blended, bricks, grooved, shingles

TIMBER, PLASTER, GOLD, LAMPLIGHT = "#80503a", "#fff0d2", "#ffc94d", "#ffe08a"
STONE = ("#a6a2b5", "#d9d3d0", "#6f6885")
RUIN = ("#8d8cc4", "#c3c2ec", "#55518f")


def _on_grid(model: Model, turn: float = 0) -> Model:
    return Model().add(model, turn=45 + turn)


def _window(flowers: bool = True) -> Model:
    model = Model()
    model.box((0, 0, 0), (21, 3, 23), TIMBER)
    for x in (-4.4, 4.4):
        for z in (2.5, 12.3):
            model.box((x, 1, z), (7, 2, 8), LAMPLIGHT, 0.9)
    if flowers:
        model.box((0, 4, -6), (25, 8, 6), "#a86a42")
        for index, x in enumerate(range(-10, 11, 4)):
            model.ball((x, 6, 0), 3.4, "#4fae4c")
            model.ball((x, 8, 2 + index % 2), 2, ("#ff6584", "#fff6e8")[index % 2], 0.5)
    return model


def _door() -> Model:
    model = Model()
    model.box((0, 0, 0), (32, 3, 34), STONE[0])
    model.ball((0, 0, 34), (16, 2, 16), STONE[0])
    model.box((0, 1, 0), (24, 4, 35), grooved(4, "#5d3a2e", "#b87545"))
    model.ball((0, 2, 34), (12, 1.5, 12), "#ab6b41")
    model.ball((7, 4, 21), 2, GOLD)
    model.box((0, 6, 0), (34, 12, 4), STONE[1])
    return model


def cottage(roof: tuple[str, str, str], turn: float = 0) -> Model:
    model, half, eaves, ridge = Model(), 54, 70, 128
    model.box((0, 0, 0), (112, 112, 16), bricks(7, 2, *STONE))
    model.box((0, 0, 16), (108, 108, eaves - 16), PLASTER)
    for side in range(4):
        wall = Model()
        wall.box((half - 1, half - 1, 16), (7, 7, eaves - 16), TIMBER)
        wall.box((0, half, eaves - 7), (112, 4, 6), TIMBER)
        wall.box((0, half, 16), (110, 3, 4), TIMBER)
        if side % 2:
            wall.box((0, half, 16), (5, 3, eaves - 16), TIMBER)
            wall.add(_window(), (-26, half, 29)).add(_window(), (26, half, 29))
        else:
            top = (0, half, ridge)
            wall.face((-half, half, eaves), (half, half, eaves), top, top, PLASTER)
            wall.add(_door(), (-20, half + 2, 0)).add(_window(), (26, half, 29))
            wall.add(_window(flowers=False), (0, half, 78))
        model.add(wall, turn=90 * side)
    slope = [(0, ridge + 6), (22, ridge - 21), (45, ridge - 45), (67, ridge - 61)]
    for side in (-1, 1):
        for (x0, z0), (x1, z1) in pairwise(slope):
            x0, x1 = x0 * side, x1 * side
            model.face(
                (x0, -64, z0), (x0, 64, z0), (x1, 64, z1), (x1, -64, z1), shingles(10, 3, *roof)
            )
        for y in (-64, 64):
            model.tube([(x * side, y, z - 1, 3.2) for x, z in slope], TIMBER)
    model.tube([(0, -66, ridge + 6, 4), (0, 66, ridge + 6, 4)], roof[0])
    model.box((24, -26, 96), (18, 18, 50), bricks(2, 7, *STONE))
    model.box((24, -26, 146), (23, 23, 5), STONE[1])
    model.box((24, -26, 151), (13, 13, 0.5), "#3a2c48")
    return _on_grid(model, turn)


def windmill() -> Model:
    model, sails, sail = Model(), Model(), Model()
    model.lathe([(56, 0), (51, 44)], bricks(18, 5, *STONE))
    model.lathe([(50, 44), (38, 140)], bricks(16, 10, "#f7e3c0", PLASTER, "#dcc39f"))
    model.lathe([(54, 41), (54, 47), (48, 48)], TIMBER)
    model.lathe(
        [(0, 205), (18, 174), (34, 152), (49, 136)],
        shingles(20, 7, "#94303c", "#d9534a", "#ff9068"),
    )
    model.ball((0, 0, 206), 4, GOLD)
    model.add(_door(), (0, 54, 0)).add(Model().add(_window(), (0, 46, 72)), turn=-70)
    sail.tube([(0, 0, 0, 2.6), (0, 96, 0, 2)], TIMBER)
    sail.face(
        (2, 22, 0),
        (24, 22, 0),
        (28, 94, 0),
        (2, 94, 0),
        bricks(1, 6, "#fff6e2", "#ffffff", TIMBER),
        0.4,
    )
    for turn in range(28, 388, 90):
        sails.add(sail, turn=turn)
    model.add(sails, (0, 60, 136), tilt=-84)
    model.tube([(0, 30, 138, 5), (0, 62, 136, 6)], TIMBER)
    return Model().add(model, turn=25)


def fountain() -> Model:
    model, water = Model(), blended("#d5fbff", "#4fcbe6", "#8fe9f2", "#3fb6e0", "#2f9ad0")
    model.lathe([(60, 0), (60, 16)], bricks(18, 2, *STONE))
    model.lathe([(63, 15), (63, 20), (52, 20), (52, 11)], grooved(18, STONE[2], "#efe9e2"))
    model.lathe([(8, 12), (52, 12)], water, glow=0.5)
    model.lathe([(14, 12), (8, 20), (7, 38), (24, 48), (26, 53), (22, 53)], STONE[1])
    model.lathe([(0, 52), (22, 52)], water, glow=0.5)
    model.lathe([(5, 52), (3, 66), (8, 72), (0, 74)], STONE[1])
    model.ball((0, 0, 80), 7, GOLD)
    for turn in range(30, 390, 60):
        jet = Model()
        arc = [(24 + 2.2 * step, 0, 53 - 0.64 * step**2, 1.6) for step in range(9)]
        jet.tube(arc, blended("#8fe9f2", "#f0ffff"), 1)
        jet.ball((42, 0, 12), (6, 6, 1.5), "#f0ffff", 1)
        model.add(jet, turn=turn)
    return model


def lamp() -> Model:
    model = Model()
    model.lathe([(8, 0), (7, 6), (3, 11), (2.2, 40), (2.2, 64), (7, 68)], "#4d4868")
    model.facets([corners(4, 7, 68), corners(4, 10, 84)], blended("#ffb84a", "#fff6c4"), 1)
    model.facets([corners(4, 13, 84), corners(4, 0, 96)], "#4d4868")
    return model


def barrels() -> Model:
    model, staves = Model(), grooved(12, "#6b4230", "#c48a52")
    for at in ((-9, -5, 0), (11, 7, 0)):
        model.lathe([(9, 0), (11.5, 9), (11.5, 17), (9.5, 26), (8, 24)], staves, at)
        model.lathe([(0, 24), (9, 24)], "#d9a468", at)
        for z in (6, 18):
            model.lathe([(11.8, z), (11.8, z + 2.5)], "#6a6885", at)
    return model


def bridge(length: float) -> Model:
    """Flat, with low kerbs, as it is painted into the ground and everyone walks in front of it."""
    model, planks = Model(), int(length / 12)
    for index in range(planks):
        colour = ("#d39a5c", "#c48a52", "#dea96a", "#c9905a", "#b87d4b")[index * 3 % 5]
        model.box((index % 3 - 1, (index + 0.5) * 12 - length / 2, 0), (64, 10.4, 4), colour)
    for x in (-30, 30):
        model.box((x, 0, 10), (3.5, length - 10, 3.5), TIMBER)
        for y in np.linspace(6 - length / 2, length / 2 - 6, 6):
            model.box((x, y, 0), (6, 6, 18), "#a06840")
    return _on_grid(model)


def pillar(broken: bool = False) -> Model:
    model, height = Model(), 52 if broken else 118
    model.box((0, 0, 0), (36, 36, 9), RUIN[0])
    model.lathe([(16, 9), (17, 13), (13, 17)], RUIN[1])
    model.lathe([(13, 15), (12, height)], grooved(12, RUIN[2], RUIN[1]))
    model.lathe([(13.6, 34), (13.6, 38)], "#7df3ff", glow=1)
    if broken:
        model.facets(
            [
                corners(8, 12, height - 1),
                corners(8, 10, height + np.resize([9, 1, 4], 8)),
                corners(8, 0, height),
            ],
            RUIN[1],
        )
        model.box((8, 24, 0), (13, 10, 8), RUIN[0])
    else:
        model.lathe([(13, height - 6), (14, height - 3), (18, height + 3)], GOLD)
        model.box((0, 0, height + 3), (34, 34, 9), RUIN[1])
    return _on_grid(model)


def runestone() -> Model:
    model = Model()
    model.facets([corners(4, 16, 0), corners(4, 12, 66), corners(4, 0, 80)], blended(*RUIN[:2]))
    model.box((0, 0, 0), (24, 24, 4), RUIN[0])
    for turn in (-45, 45):
        marks = Model()
        diamond = np.array(
            [(0, 11, 28, 0.9), (4.5, 10.5, 38, 0.9), (0, 10, 48, 0.9), (-4.5, 10.5, 38, 0.9)]
        )
        for index in range(4):
            marks.tube([diamond[index - 1], diamond[index]], "#9dfbff", 1)
        for z in (13, 21, 38, 56):
            marks.ball((0, 11.4 - z * 0.043, z), 1.8, "#9dfbff", 1)
        model.add(marks, turn=turn)
    return model


def chest(opening: float) -> Model:
    """`opening` is the lid's angle in degrees."""
    model, lid, wood = Model(), Model(), "#b0603a"
    model.box((0, 0, 0), (41, 24, 18), bricks(1, 3, wood, "#c4773f", "#5d3a2e"))
    for x in (-17, 17):
        model.box((x, 0, 0), (5, 28, 18.5), GOLD)
    model.box((0, 12, 9), (8, 5, 9), GOLD)
    model.box((0, 14, 11), (2, 2, 4), "#3a2c48")
    if opening:
        for x, y, z in np.random.RandomState(1).uniform((-13, -8, 18), (13, 9, 22), (36, 3)):
            model.ball((x, y, z), (3.4, 3.4, 1.6), "#ffe066" if z > 20 else "#f5a933", 0.7)
        model.ball((5, 3, 24), 3.2, "#ff4f7b", 0.7)
        model.ball((-7, 4, 23), 2.6, "#5fe8ff", 0.7)
    arch = corners(16, 1, 0)[:9][:, (2, 0, 1)]
    for x, width, radius, paint in ((0, 41, 12, wood), (-17, 5.6, 14, GOLD), (17, 5.6, 14, GOLD)):
        ends = [(x + side * width / 2, 13, 0) for side in (-1, 1)]
        rings = [
            arch * size + end
            for size, end in ((0, ends[0]), (radius, ends[0]), (radius, ends[1]), (0, ends[1]))
        ]
        lid.facets(rings, paint)
    model.add(lid, (0, -13, 18), tilt=opening)
    return _on_grid(model)

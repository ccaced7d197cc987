"""Things that grow: trees, bushes, rocks, crystals and toadstools."""

import math
import random
from collections.abc import Sequence

import numpy as np

from ..canvas import blend
from ..fields import Array, crazed, fade, graded, mixed
from .model import Model, Point, corners
from .paints import blended, grooved

GREEN = ("#237a55", "#3fa34d", "#7cc947", "#c6e860")
PINK = ("#c4589c", "#f088b8", "#ffb8d2", "#ffe6ec")
AMBER = ("#c24a35", "#ec7d32", "#fbb03f", "#ffe070")
BARK = grooved(7, "#5d3a2e", "#96633f")


def _foliage(model: Model, centre: Point, radius: float, tones: Sequence[str], seed: int) -> None:
    chance = np.random.RandomState(seed)
    model.ball(centre, radius * 0.9, tones[0])
    for out in chance.normal(size=(int(radius**2 / 3.2), 3)):
        out /= np.linalg.norm(out)
        if out[1] + 0.6 * out[2] > -0.25:
            tone = 0.42 + 0.36 * out[2] - 0.18 * out[0] + chance.uniform(-0.1, 0.1)
            size = chance.uniform(3.6, 5.6)
            leaf = out * radius * chance.uniform(0.88, 1) + centre
            model.ball(
                leaf,
                (size, size, size * 0.6),
                blend(tones, tone)[:7],
                0.25,
                np.add(out, (0, 0.4, 0)),
            )


def tree(tones: Sequence[str], seed: int) -> Model:
    model, chance = Model(), random.Random(seed)
    model.tube([(0, 0, 0, 11), (1, 0, 16, 7.5), (-2, 0, 40, 6.5), (1, 0, 80, 6)], BARK)
    for x, y in ((-17, 5), (15, 9), (-2, 17)):
        model.tube([(0, 0, 12, 5.5), (x * 0.6, y * 0.6, 3, 4), (x, y, 0, 2)], BARK)
    clumps = [(-32, 4, 80, 25), (32, 2, 84, 25), (0, 22, 84, 24), (-16, -4, 112, 27)]
    for index, (x, y, z, radius) in enumerate([*clumps, (18, 2, 116, 24), (0, -6, 136, 20)]):
        centre = (x + chance.uniform(-4, 4), y, z + chance.uniform(-5, 5))
        model.tube([(-2, 0, 38, 4.5), (*centre, 2.5)], BARK)
        _foliage(model, centre, radius, tones, seed * 10 + index)
    return model


def bush(berry: str) -> Model:
    model, chance = Model(), random.Random(2)
    for seed, (x, y, z, radius) in enumerate(((-10, 2, 7, 13), (11, 3, 6, 12), (0, -4, 15, 14))):
        _foliage(model, (x, y, z), radius, GREEN, seed)
        for _ in range(5):
            out = np.array([chance.uniform(-1, 1), 0.7, chance.uniform(0, 1.2)])
            model.ball(out / np.linalg.norm(out) * (radius + 4) + (x, y, z), 2.2, berry, 0.5)
    return model


def pine() -> Model:
    model = Model()
    model.lathe([(9, 0), (6, 10), (5, 40)], BARK)
    for tier in range(6):
        radius, z = 44 - tier * 6.3, 26 + tier * 22
        hem = np.resize([1, 0.8], 22)
        rings = [corners(22, radius * hem, z + 30 * (1 - hem)), corners(22, radius * 0.42, z + 24)]
        skirt = Model()
        skirt.facets(rings, blended(blend(["#3fa878", "#7fd07c"], tier / 5)[:7], "#1f705f"))
        skirt.facets([rings[1], corners(22, 0, z + 44)], blended("#1f705f", "#3fa878"))
        model.add(skirt, turn=tier * 25)
    return model


def rock(colour: str, seed: int, height: float = 26, radius: float = 21) -> Model:
    chance, model = np.random.RandomState(seed), Model()
    for at, size in (((0, 0, 0), 1), ((radius * 0.8, 10, 0), 0.42), ((-radius * 0.7, 13, 0), 0.3)):
        rings = [
            corners(
                7,
                radius * girth * chance.uniform(0.85, 1.1, 7),
                height * z * chance.uniform(0.9, 1.1, 7),
            )
            for girth, z in ((1, 0), (0.92, 0.5), (0.52, 0.95))
        ]
        stone = Model()
        stone.facets([*rings, corners(7, 0, height)], colour)
        model.add(stone, at, turn=chance.uniform(0, 360), size=size)
    return model


def stalagmite() -> Model:
    model, chance = Model(), np.random.RandomState(4)
    for x, y, radius, height in ((0, -3, 19, 120), (17, 8, 12, 62), (-16, 9, 10, 42)):
        spire = Model()
        for step in range(4):
            girths = [radius * (1 - part / 4) for part in (step - 0.25, step + 0.9)]
            rings = [
                corners(7, girth, height * (step + top) / 4) for top, girth in enumerate(girths)
            ]
            tones = [blend(["#4c4683", "#a59bd6"], (step + top) / 4)[:7] for top in (0, 1.5)]
            piece = Model()
            piece.facets([*rings, corners(7, 0, height * (step + 1) / 4 + 2)], blended(*tones))
            spire.add(piece, turn=chance.uniform(0, 50))
        model.add(spire, (x, y, 0))
    return model


def crystal(tones: Sequence[str], seed: int, size: float = 1) -> Model:
    chance, model = random.Random(seed), rock("#5a5490", seed, 9, 21)
    shards = [
        (0, 0.0, 11, 84),
        *((t, chance.uniform(20, 34), 8, chance.uniform(42, 60)) for t in (80, 170, 275)),
    ]
    shards += [(turn, chance.uniform(40, 55), 5, chance.uniform(24, 34)) for turn in (20, 130, 215)]
    for turn, tilt, radius, length in shards:
        shard = Model()
        shoulder = corners(6, radius, length * 0.76)
        shard.facets([corners(6, radius * 0.7, 0), shoulder], blended(*tones[:3]), 0.3)
        shard.facets([shoulder, corners(6, 0, length)], blended(*tones[2:]), 0.4)
        for x, y, z in shoulder:
            shard.tube(
                [(x * 0.85, y * 0.85, z / 2, 0.1), (x, y, z, 0.7), (0, 0, length, 0.4)], tones[3], 1
            )
        model.add(Model().add(shard, turn=17), (0, 0, 2), turn + chance.uniform(-12, 12), tilt)
    return Model().add(model, size=size)


def toadstool(tones: Sequence[str]) -> Model:
    def cap(u: Array, v: Array) -> Array:
        angle = u * math.tau
        across, down = v * np.cos(angle) * 3.3 + 9, v * np.sin(angle) * 3.3 + 9
        spot = fade(crazed(across, down, 3)[0], 0.42, 0.5)
        return mixed(graded(tones[2::-1], v), tones[3], spot)

    one = Model()
    one.tube(
        [(0, 0, 0, 8), (3, 0, 20, 5.5), (2, 0, 40, 4.5), (0, 0, 62, 5)],
        blended("#8f8cc9", "#f2ecff"),
        0.4,
    )
    dome = [(32 * math.sin(step / 7), 58 + 24 * math.cos(step / 7)) for step in range(13)]
    one.lathe(dome, cap, glow=0.6)
    model = Model().add(one, tilt=6)
    return model.add(one, (19, 10, 0), 70, 14, 0.48).add(one, (-16, 13, 0), -70, 16, 0.32)


def pumpkins() -> Model:
    model = Model()
    for x, y, radius in ((-6, -2, 10), (12, 8, 6.5)):
        for lobe in corners(8, radius * 0.5, radius * 0.7):
            model.ball(
                np.add(lobe, (x, y, 0)), (radius * 0.6, radius * 0.6, radius * 0.75), "#fb9230"
            )
        model.tube([(x, y, radius, 1.8), (x + 2, y, radius * 1.4 + 4, 1.2)], "#3f8a45")
    for x, y in ((-18, 8), (8, -10), (-2, 14), (20, -2)):
        model.ball((x, y, 2), (6, 6, 2), "#55b04c")
    return model

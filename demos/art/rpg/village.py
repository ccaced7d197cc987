"""A village on a green island, with a river between it and the portal."""

import random

import numpy as np
from PIL import Image

from ..canvas import Canvas
from ..fields import Array, fade, graded, mixed, noise, to_image
from ..geometry import ellipse, moved, polygon, star
from . import terrain
from .buildings import bridge
from .camera import photograph
from .props import picture_of
from .site import SIZE, Plane, Site, centre_of, hides, value_at
from .terrain import inside

TITLE = "Willowmere"
BACKGROUND = "#2266b8"
START = (26, 27)
PORTAL, ARRIVAL = (22, 6), (23, 8)
FOUNTAIN, BRIDGE = (22, 26), (23, 15)
FIELD = (32, 32)
CLIFF = 36


def _furnish(site: Site, roads: Array, cave_arrival: tuple[int, int]) -> None:
    site.floor |= {(BRIDGE[0], BRIDGE[1] + step) for step in range(-4, 5)}
    site.portal(PORTAL, "To the Glimmerdeep", "cave", cave_arrival, "ne")
    site.place("fountain", FOUNTAIN)
    site.place("red_cottage", (18, 19))
    site.place("blue_cottage", (14, 25))
    site.place("straw_cottage", (17, 34))
    site.place("windmill", (32, 19))
    site.place("lamp", (19, 29), (25, 22), (19, 23), (21, 10))
    site.place("barrels", (20, 18), (31, 22), (18, 36))
    site.place("flower_bush", (16, 23), (15, 27), (19, 32))
    site.place(
        "pumpkins", *[(30 + step % 3 * 2, 30 + step // 3 * 2) for step in (0, 1, 3, 5, 7, 8)]
    )
    site.place("cherry", (26, 37), (17, 7))
    site.animate("elder_idle", (21, 22), "Elder Rowan")
    site.animate("chest", (35, 16), "A chest")
    site.keep_clear(START, 3)
    site.keep_clear(FIELD, 4)
    plane = Plane()
    sights = [(FIELD, 160), ((35, 16), 60), ((17, 34), 110), ((32, 19), 100), (PORTAL, 110)]
    views = plane.blobs(*[(centre_of(cell), radius) for cell, radius in sights])
    coast = (site.land > -120) & ~hides(np.minimum(views, roads - 30))
    north = plane.y < 1300
    site.scatter(("oak", "pine", "oak", "pine", "maple"), 26, coast & north, 1)
    site.scatter(("oak", "maple", "cherry", "pine"), 9, coast & ~north, 2)
    site.scatter(("berry_bush", "rock", "flower_bush"), 26, roads > 40, 3)


def _meadow_details(grass: Array) -> Image.Image:
    canvas, chance = Canvas(SIZE, 2), random.Random(1)
    beds = noise(SIZE, (120, 60), 9)
    tuft = polygon("-3,0 -6,-6 -1.5,-2 0,-9 2,-2 6,-6 4,0")
    for index in range(15000):
        at = complex(chance.uniform(0, SIZE[0]), chance.uniform(0, SIZE[1]))
        if value_at(grass, at) < 0.99:
            continue
        if index % 3 == 0:
            size = chance.uniform(0.6, 1.1)
            colour = chance.choice(("#2f8f4a70", "#2f8f4a50", "#d3f07a80"))
            canvas.fill(moved([point * size for point in tuft], at), colour)
        elif value_at(beds, at) > 0.5 or index % 50 == 1:
            petal = ("#ffffff", "#ffe066", "#ff9cc2", "#a9b8ff")[
                int(at.real / 170 + chance.random()) % 4
            ]
            canvas.fill(ellipse(at + 1 + 3j, 3.4, 1.6), "#2a804870")
            canvas.fill(star(at, [3.4, 3.4, 1.6] * 5, chance.uniform(0, 72)), petal)
            canvas.fill(ellipse(at, 1.1), "#f59a2e")
    return canvas.finish()


def _paint(site: Site, roads: Array, square: Array) -> Image.Image:
    land, plane = site.land, Plane(2.5, 3)
    colour = terrain.water(land, CLIFF, ("#7deadb", "#3cc4d9", "#2a90d2", BACKGROUND), "#f4ffff")
    colour = terrain.cliffs(colour, land, CLIFF, ("#54384a", "#a86a50", "#f0c088"), "#3a9448")
    under_bridge = Plane().trails(60, "1130,575 1310,485")
    colour = mixed(colour, "#17457a", 0.4 * inside(under_bridge, 5))
    ragged = noise(SIZE, (7, 5), 2)
    patches = noise(SIZE, (190, 95), 1) + 0.35 * noise(SIZE, (44, 22), 2) + 0.1 * ragged
    light = 0.3 + 0.15 * patches + 0.12 * (fade(patches, -0.4, -0.34) + fade(patches, 0.3, 0.36))
    light += 0.22 * fade(roads, 70, 0) + 0.3 * fade(land, -9, -3)
    top = graded(("#3f9f52", "#6cbf4c", "#9ad655", "#c9e86c"), light)

    verge = roads + 4 * ragged
    dirt = graded(("#c99a62", "#e8c488", "#f5dba3"), fade(verge, 4, -22) * 0.8 + 0.1 * ragged)
    stones, solid = terrain.paving(plane, 19, ("#a59a9c", "#d9cdbf", "#fbf0dc"), 1)
    paved = inside(square + 14 * noise(SIZE, (20, 10), 8), 2)
    strays = fade(noise(SIZE, (26, 13), 6), 0.55, 0.65) * inside(roads + 10)
    dirt = mixed(
        mixed(dirt, "#a3846c", paved * 0.8), stones, solid * np.maximum(paved, strays * 0.8)
    )
    top = mixed(mixed(top, "#4a9a48", 0.5 * inside(verge - 3)), dirt, inside(verge))

    middle = centre_of(FIELD)
    x, y = plane.x - middle.real, plane.y - 2 * middle.imag
    field = np.maximum(np.abs(x + y), np.abs(x - y)) - 178 + 3 * ragged
    soil = graded(
        ("#6b4232", "#96623f", "#b98452"), 0.5 + 0.35 * np.sin((y - x) * np.pi / 16) + 0.12 * ragged
    )
    top = mixed(mixed(top, "#4a8a42", inside(field - 5)), soil, inside(field))
    top = terrain.rune_circle(top, centre_of(PORTAL), 100, ("#6f6890", "#b9b5d0", "#8ff8ff"))

    picture = to_image(mixed(colour, top, inside(land))).convert("RGBA")
    dais = plane.distance(centre_of(PORTAL)) - 110
    picture.alpha_composite(
        _meadow_details(fade(np.minimum.reduce([verge, field, dais, -land]), 0, 8))
    )
    photograph(bridge(290)).paste_on(picture, centre_of(BRIDGE))
    terrain.strew_offshore(picture, land, picture_of("rock"), "#e6ffff", 9)
    return to_image(terrain.shaded(picture, site, "#94b0c4"))


def village(cave_arrival: tuple[int, int]) -> tuple[Site, Image.Image]:
    coast, plane = Plane(24, 1), Plane(8, 5)
    island = coast.blobs(
        (900 + 620j, 600), (620 + 480j, 370), (1400 + 390j, 380),
        (1370 + 800j, 350), (600 + 790j, 370), (980 + 890j, 340),
    )  # fmt: skip
    river = plane.trails(150, "900,200 1020,400 1200,490 1330,560 1500,660 1850,600")
    site = Site(np.logaddexp(island / 12, -river / 12) * 12)
    square = plane.distance(centre_of(FOUNTAIN)) - 205
    lanes = plane.trails(
        58,
        "832,656 1020,600 1120,560 1216,496",
        "1216,496 1340,430 1450,420 1472,336",
        "832,656 900,560 880,510",
        "832,656 700,600 630,545",
        "832,656 660,740 560,800 480,740",
        "832,656 1000,760 1200,860 1350,750",
    )
    roads = np.minimum(lanes, square - 8)
    _furnish(site, roads, cave_arrival)
    return site, _paint(site, roads, square)

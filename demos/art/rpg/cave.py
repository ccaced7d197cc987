"""A ruined shrine on rock islands in an underground lake, lit by crystals."""

import random

import numpy as np
from PIL import Image, ImageChops

from ..canvas import Canvas
from ..fields import Array, crazed, fade, graded, mixed, noise, rgb, to_image
from ..geometry import ellipse, polygon
from . import terrain
from .camera import Picture
from .props import PROPS, picture_of
from .site import SIZE, Plane, Site, centre_of, hides, value_at
from .terrain import inside

TITLE = "The Glimmerdeep"
BACKGROUND = "#0c0b26"
PORTAL, ARRIVAL = (22, 38), (22, 35)
START = ARRIVAL
SHRINE = (22, 22)
CLIFF = 62


def _furnish(site: Site, ways: Array, village_arrival: tuple[int, int]) -> None:
    site.portal(PORTAL, "To Willowmere", "village", village_arrival, "sw")
    site.place("great_crystal", SHRINE)
    site.place("pillar", (17, 20), (20, 17), (25, 17), (17, 25))
    site.place("broken_pillar", (19, 27), (27, 25), (25, 27), (27, 19))
    site.place("amber_crystal", (20, 6), (23, 5))
    site.animate("chest", (22, 7), "An old chest")
    site.animate("slime_idle", (38, 23), "A slime")
    site.animate("slime_idle", (10, 23), "A slime")
    site.keep_clear(SHRINE, 5)
    plane = Plane()
    aside = (ways > 40) & (plane.distance(centre_of(SHRINE)) > 300)
    grove = plane.distance(1450 + 880j) < 340
    site.scatter(("mint_toadstool", "rose_toadstool"), 8, aside & grove, 1)
    views = plane.blobs((centre_of(PORTAL), 120), (centre_of(SHRINE), 200), (1450 + 880j, 120))
    rim = aside & (site.land > -85) & ~hides(np.minimum(views, ways))
    site.scatter(("blue_crystal", "stalagmite", "rose_crystal"), 27, rim, 2)
    site.scatter(("dark_rock", "rose_toadstool", "dark_rock", "amber_crystal"), 9, aside, 3)


def _glimmers(land: Array, moss: Array) -> Image.Image:
    canvas, chance = Canvas(SIZE, 2), random.Random(2)
    for index in range(4200):
        at = complex(chance.uniform(0, SIZE[0]), chance.uniform(0, SIZE[1]))
        if value_at(land, at) > 30 and index % 14 == 0:
            canvas.glow(at, 9, "#5fd8ff", 0.35)
            canvas.glow(at, chance.uniform(1.5, 3), "#dffcff")
        elif value_at(land, at) < -12 and value_at(moss, at) > 0.9:
            colour, size = (
                chance.choice(("#8dffd8", "#8ff3ff", "#ffa3ee")),
                chance.uniform(0.6, 1.2),
            )
            canvas.glow(at, 11 * size, colour, 0.3)
            canvas.fill([at + point * size for point in polygon("-1,0 1,0 1,5 -1,5")], "#c9d4f5")
            canvas.fill(ellipse(at, 3.4 * size, 2.2 * size), "#ffffff", colour, colour)
    return canvas.finish()


def _paint(site: Site, ways: Array) -> Image.Image:
    land, plane, rough = site.land, Plane(), Plane(5, 2)
    lake = terrain.water(land, CLIFF, ("#2cb8d8", "#1c56a0", "#161f5e", BACKGROUND), "#62e0f5")
    colour = terrain.cliffs(lake, land, CLIFF, ("#15123a", "#38336f", "#6f66b0"), "#4c478a")
    ragged = noise(SIZE, (7, 4), 2)
    stones, solid = terrain.paving(rough, 52, ("#423e7c", "#565296", "#7671b5"), 4)
    top = mixed(stones, "#2e2a60", (1 - solid) * 0.8) * (1 + 0.025 * ragged[..., None])
    damp = noise(SIZE, (150, 75), 5) + 0.3 * noise(SIZE, (30, 15), 1) + 0.12 * ragged
    damp += fade(plane.distance(1450 + 880j), 340, 160) * 0.7 + 0.3 * fade(land, -70, 0)
    moss = fade(damp, 0.5, 0.58)
    top = mixed(top, graded(("#1f5f78", "#2a8c8c", "#3fb59c"), damp - 0.45), moss * 0.9)

    slabs, chance = terrain.tiles(plane, ("#5f5ca3", "#8583c4", "#b0aee3"), "#37336b")
    out = plane.distance(centre_of(SHRINE))
    # A slab is there or not as a whole, so each is judged at its own centre.
    columns, rows = (np.floor((plane.y + side * plane.x) / 64) + 0.5 for side in (1, -1))
    x = np.clip((columns - rows) * 32, 0, SIZE[0] - 1).astype(int)
    y = np.clip((columns + rows) * 16, 0, SIZE[1] - 1).astype(int)
    laid = (np.minimum(ways, out - 270)[y, x] < 24 * chance - 4) & (chance > 0.07)
    cracks = fade(crazed(rough.x / 90, rough.y / 90, 8)[0], 0.03, 0.01) * (chance < 0.4)
    top = mixed(top, "#2a2658", terrain.lowered(laid, 3) * 0.8)
    top = mixed(top, mixed(slabs, "#37336b", cracks * 0.7), laid * 1.0)
    moss *= ~laid & (out > 200)
    for cell, radius in ((SHRINE, 165), (PORTAL, 100)):
        top = terrain.rune_circle(top, centre_of(cell), radius, ("#3c3875", "#7c7abd", "#8ff8ff"))
        moss *= plane.distance(centre_of(cell)) > radius + 10
    top = mixed(top, "#a29be0", 0.5 * fade(land, -7, -2))

    colour = terrain.shaded(to_image(mixed(colour, top, inside(land))), site, "#b4b0d4")
    light = np.full(colour.shape, 0.88, np.float32)
    for name, cell in site.scenery:
        if glow := PROPS[name].light:
            reach = 150 + 200 * PROPS[name].reach
            light += (
                rgb(glow) * 0.8 * fade(plane.distance(centre_of(cell)), reach, 0)[..., None] ** 2
            )
    picture = to_image(colour * light).convert("RGBA")
    spire = picture_of("stalagmite")
    dim = ImageChops.multiply(spire.image, Image.new("RGBA", spire.image.size, "#5868b4"))
    terrain.strew_offshore(picture, land, Picture(dim, spire.pivot), "#2f7fc0", 26)
    picture.alpha_composite(_glimmers(land, moss))
    return picture.convert("RGB")


def cave(village_arrival: tuple[int, int]) -> tuple[Site, Image.Image]:
    coast, shrine = Plane(26, 11), centre_of(SHRINE)
    ways = Plane().trails(96, "448,848 1440,352")
    paths = ("520,400 700,420 760,520 960,592", "960,592 1200,660 1200,840 1450,880")
    islands = coast.blobs(
        (shrine, 400), (460 + 860j, 260), (1450 + 350j, 250), (1450 + 880j, 290), (520 + 390j, 250)
    )
    links = Plane(12, 4).trails(200, "448,848 1440,352", *paths)
    site = Site(-np.logaddexp(-islands / 16, -links / 16) * 16)
    _furnish(site, np.minimum(ways, Plane().trails(50, *paths)), village_arrival)
    return site, _paint(site, ways)

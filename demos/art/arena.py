"""A ruined terrace at moonrise, painted from the sky forwards."""

import random
from itertools import pairwise

from PIL import Image

from .canvas import Canvas, blend, faded
from .effects import FIRE
from .geometry import (
    Bone,
    Shape,
    bezier,
    curve,
    ellipse,
    mirrored,
    moved,
    polygon,
    rectangle,
    ribbon,
    star,
)
from .shading import CRIMSON, GOLD, INK

WIDTH, HEIGHT = 900, 450
MIDDLE = WIDTH / 2
FLOOR_TOP = 346
MOON = 450 + 146j
MASONRY = ("#211a3e", "#392c58")
MOONLIT_EDGE = "#9a78ae"
BRAZIER = 208 + 346j


def _sky(canvas: Canvas, chance: random.Random) -> None:
    colours = ("#100f30", "#201b4d", "#3f2c6c", "#7d4584", "#d0707f", "#f5a682")
    canvas.fill(rectangle(0, 0, WIDTH, 300), *colours)
    for _ in range(150):
        at = complex(chance.uniform(0, WIDTH), chance.uniform(0, 190))
        twinkle = chance.uniform(0.2, 0.9) * (0.45 if at.imag < 70 else 1)
        canvas.fill(ellipse(at, chance.uniform(0.4, 1)), faded("#ffeeff", twinkle))
    for at in (262 + 96j, 596 + 88j, 668 + 132j, 330 + 150j):
        canvas.fill(star(at, [4, 0.9] * 4), "#fff0f0d0")
    canvas.glow(MOON, 210, "#e79ab8", 0.3)
    canvas.glow(MOON, 105, "#ffdcd0", 0.6)
    disc = ellipse(MOON, 58)
    canvas.fill(disc, "#fff9e8", "#ffe6cc", "#f8bfb0")
    for offset, radius in (
        (-22 - 20j, 14),
        (-4 - 33j, 6),
        (24 + 4j, 16),
        (-26 + 16j, 8),
        (33 - 26j, 6),
        (2 + 32j, 9),
    ):
        crater = ellipse(MOON + offset, radius, radius * 0.9)
        canvas.fill(crater, "#d9a0a830")
        canvas.fill(crater, "#c890a830", outside=moved(crater, 1.5 + 1.5j))
    cloud = curve("-100,2! -66,-3 -44,-9 -24,-8 -2,-15 24,-10 44,-9 66,-3 110,1! 40,5 -30,5")
    for at, scale in (
        (250 + 132j, 0.9),
        (690 + 108j, 1),
        (540 + 172j, 0.75),
        (366 + 192j, 0.85),
        (130 + 176j, 1),
        (780 + 184j, 1.1),
    ):
        bank = Bone(at, scale)(cloud)
        tone = blend(["#5c4488", "#c9809f"], (at.imag - 100) / 100)
        canvas.fill(bank, tone, faded(tone, 0.75), faded(tone, 0.1))
        canvas.fill(bank, "#ffd0c878", "#ffd0c800", outside=moved(bank, 1.6j))


def _ridge(chance: random.Random, peaks: str, roughness: float) -> Shape:
    points = list(polygon(peaks))
    for _ in range(3):
        finer = points[:1]
        for start, end in pairwise(points):
            jolt = chance.uniform(-1, 1) * abs(end - start) * roughness
            finer += [(start + end) / 2 + jolt * 1j, end]
        points = finer
    return [*points, complex(WIDTH, FLOOR_TOP), FLOOR_TOP * 1j]


def _castle(canvas: Canvas, base: Bone) -> None:
    colour = "#47336f"
    canvas.fill(base(polygon("-34,-20 36,-20 42,14 74,50 -70,50 -40,14")), colour)
    for x, half, top in ((-34, 6, -32), (-15, 6, -50), (2, 9, -68), (19, 5, -44), (36, 6, -28)):
        canvas.fill(base(rectangle(x - half, top, x + half, 20)), colour)
        eaves = complex(x, top)
        roof = base([eaves - half - 2.5, eaves - half * 3.4j, eaves + half + 2.5])
        canvas.fill(roof, "#382963")
        canvas.fill(roof, "#c088b0", outside=moved(roof, 1))
        canvas.glow(base.at(eaves + 9j), 7, FIRE[1], 0.4)
        canvas.fill(base(ellipse(eaves + 9j, 1.1, 2.4)), FIRE[2])


def _landscape(canvas: Canvas, chance: random.Random) -> None:
    layers = (
        (
            "0,200 90,168 190,222 285,186 380,246 470,232 540,250 640,206 760,160 900,214",
            "#70498a",
            "#c07890",
        ),
        (
            "0,230 120,214 220,246 300,236 420,280 540,272 630,232 690,226 790,250 900,222",
            "#49346f",
            "#96608c",
        ),
        ("0,262 140,270 300,288 450,304 600,292 760,272 900,258", "#352a5e", "#6c4a7e"),
    )
    for depth, (peaks, top, haze) in enumerate(layers):
        if depth == 1:
            _castle(canvas, Bone(656 + 222j, 0.9))
        ridge = _ridge(chance, peaks, 0.13 - depth * 0.04)
        canvas.fill(ridge, top, blend([top, haze], 0.7), haze)
        canvas.fill(ridge, "#f0a8b030", outside=moved(ridge, 5 + 3j))
    pine = polygon("0,-40 4,-29 2,-29 7,-18 4,-19 10,-7 6,-8 13,4 2,4 2,30")
    for _ in range(90):
        x = chance.uniform(0, WIDTH)
        size = 0.35 + abs(x - MIDDLE) / MIDDLE * chance.uniform(0.5, 1.2)
        tree = Bone(complex(x, chance.uniform(312, 324)), size)
        canvas.fill(tree([*pine, *mirrored(pine)[::-1]]), "#292250", "#4b3669")
    canvas.glow(MIDDLE + 318j, 420, "#b07aa4", 0.35, squash=0.08)


def _stone(canvas: Canvas, chance: random.Random, block: Shape) -> None:
    tone = blend(MASONRY, chance.random())
    canvas.line(block, "#18122e", 1.5, closed=True)
    canvas.fill(block, tone, blend([tone, INK], 0.25))
    inward = 2 if block[0].real < MIDDLE else -2
    canvas.fill(block, faded(MOONLIT_EDGE, 0.5), outside=moved(block, -inward + 1j))


def _parapet(canvas: Canvas, chance: random.Random) -> None:
    for row in range(4):
        bottom = FLOOR_TOP - row * 13
        for left in range(-(row % 2) * 20, WIDTH, 40):
            # The wall has crumbled away in the middle, leaving the fighters a clear stage.
            if abs(left + 20 - MIDDLE) >= (0, 190, 265, 330)[row]:
                _stone(canvas, chance, rectangle(left, bottom - 13, left + 39, bottom))


def _column(canvas: Canvas, chance: random.Random, x: float, half: float, drums: int) -> None:
    base = FLOOR_TOP + 6
    for drum in range(drums):
        bottom, left = base - 18 - drum * 31, x - half + chance.uniform(-1, 1)
        _stone(canvas, chance, rectangle(left, bottom - 31, left + 2 * half, bottom))
    top = base - 18 - drums * 31
    for flute in (-0.55, 0, 0.55):
        shaft = x + flute * half
        canvas.line([complex(shaft, top), complex(shaft, base)], INK + "50", 3)
    for level, flare in ((base, 9), (base - 10, 4), (top + 6, 4), (top - 4, 9)):
        _stone(canvas, chance, rectangle(x - half - flare, level - 10, x + half + flare, level))


def _arch(canvas: Canvas, chance: random.Random, x: float, blocks: range) -> None:
    for block in blocks:
        spoke = Bone(complex(x, 168)).child(0, -180 + (block + 0.5) * 20)
        _stone(canvas, chance, spoke(polygon("42,-7.4 72,-12.6 72,12.6 42,7.4")))


def _banner(canvas: Canvas, top: Bone, *colours: str) -> None:
    cloth = curve("-14,0! 14,0! 13,40 16,88! 2,76! -11,90! -14,44")
    canvas.fill(top(moved(cloth, 3j)), INK + "70")
    canvas.fill(top(cloth), *colours)
    canvas.fill(top(cloth), INK + "48", outside=top(moved(cloth, 7)))
    canvas.line(top.child(6j, scale=0.8)(cloth), GOLD.shade, 1, closed=True)
    canvas.fill(top(star(34j, [8, 3, 13, 3] * 2)), "#d9a050")
    canvas.line(top([-18, 18]), GOLD.shade, 3)


def _ivy(canvas: Canvas, chance: random.Random, root: complex, length: int) -> None:
    leaf = curve("0,0! 3,-2.4 8,0! 3,2.4")
    for drop in range(0, length, 2):
        root += complex(chance.uniform(-1.3, 1.3), 2)
        sprig = Bone(root).child(0, chance.uniform(-10, 190), 1.15 - 0.5 * drop / length)
        canvas.fill(sprig(leaf), blend(["#1a2c44", "#376668"], chance.random()))


def _floor(canvas: Canvas, chance: random.Random) -> None:
    def project(across: float, y: float) -> complex:
        return complex(MIDDLE + across * (y - 262), y)

    canvas.fill(rectangle(0, FLOOR_TOP, WIDTH, HEIGHT), "#2e2448", "#1b1533")
    for row, (top, bottom) in enumerate(pairwise((FLOOR_TOP, 354, 364, 377, 394, 417, 452))):
        for column in range(-8, 8):
            left = (column + row % 2 / 2) * 0.72
            right, low = left + 0.706, bottom - 1.2
            slab = [
                project(left, top),
                project(right, top),
                project(right, low),
                project(left, low),
            ]
            tone = blend(["#4c3f6e", "#645283"], chance.random())
            canvas.fill(slab, tone, blend([tone, INK], 0.16))
            canvas.fill(slab, "#b99ac650", outside=moved(slab, 1j))
            if chance.random() < 0.25:
                start = project(left + chance.uniform(0.2, 0.5), top)
                crack = Bone(start, (bottom - top) / 14)(polygon("0,0 -5,4 2,6 -3,9 1,12"))
                canvas.fill(ribbon(crack, [1.5, 0]), "#2a2046")
    canvas.glow(MIDDLE + 384j, 340, "#e3b4cc", 0.36, squash=0.17)
    canvas.fill(rectangle(0, FLOOR_TOP, WIDTH, 362), INK + "80", INK + "00")
    canvas.fill(rectangle(0, 394, WIDTH, HEIGHT), INK + "00", INK + "c0")


def _brazier(canvas: Canvas, chance: random.Random, foot: Bone) -> None:
    for block in (
        rectangle(-10, -38, 10, 4),
        rectangle(-16, 2, 16, 12),
        rectangle(-14, -42, 14, -36),
    ):
        _stone(canvas, chance, foot(block))
    canvas.glow(foot.at(16j), 120, FIRE[1], 0.26, squash=0.22)
    canvas.glow(foot.at(-66j), 115, FIRE[1], 0.3)
    canvas.glow(foot.at(-68j), 42, FIRE[2], 0.5)
    flame = curve("-13,0! -16,-12 -12,-26! -8,-18! -4,-32 4,-47! 5,-33 9,-22! 14,-29! 16,-12 13,0!")
    for scale, colour in zip((1, 0.72, 0.42), FIRE[1:], strict=True):
        canvas.fill(foot.child(-54j, scale=scale)(flame), colour)
    canvas.fill(foot(curve("-22,-56! 22,-56! 15,-46 0,-41 -15,-46")), "#4a2634", INK)
    canvas.line(foot([-22 - 56j, 22 - 56j]), GOLD.base, 1.6)


def _foreground(canvas: Canvas, chance: random.Random) -> None:
    rubble = polygon("0,404 24,398 52,412 62,428 92,426 118,440 160,450 0,450")
    for heap in (rubble, mirrored(rubble, MIDDLE)):
        canvas.fill(heap, "#19132f", "#0e0a1e")
        canvas.fill(heap, "#54406e", outside=moved(heap, 1.5j))
        for _ in range(30):
            root = chance.choice(heap[:7]) + complex(chance.uniform(-8, 8), 8)
            tip = root + complex(chance.uniform(-14, 14), chance.uniform(-32, -14))
            canvas.fill(ribbon(bezier([root, root - 14j, tip]), [3, 0]), "#120d25")


def arena() -> Image.Image:
    canvas = Canvas((WIDTH, HEIGHT), oversample=3)
    chance = random.Random(11)
    _sky(canvas, chance)
    _landscape(canvas, chance)
    _floor(canvas, chance)
    _parapet(canvas, chance)
    _arch(canvas, chance, 72, range(9))
    _arch(canvas, chance, 828, range(3, 9))
    for x, drums in ((15, 5), (129, 5), (771, 4), (885, 5)):
        _column(canvas, chance, x, 18, drums)
    _banner(canvas, Bone(129 + 184j), "#2c56a8", "#1f2f6e")
    _banner(canvas, Bone(771 + 214j), "#a82c48", CRIMSON.shade)
    for root, length in (
        (52 + 104j, 70),
        (66 + 98j, 44),
        (92 + 102j, 56),
        (28 + 160j, 96),
        (836 + 98j, 60),
        (856 + 106j, 84),
        (872 + 160j, 110),
    ):
        _ivy(canvas, chance, root, length)
    for foot in (BRAZIER, *mirrored([BRAZIER], MIDDLE)):
        _brazier(canvas, chance, Bone(foot))
    _foreground(canvas, chance)
    return canvas.finish().convert("RGB")

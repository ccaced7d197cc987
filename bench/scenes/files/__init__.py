"""Reading and packing files, and mixing sound. No peer lets a program run its mixer."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from bench.data import FRAMES, SIDE, Data, strip
from bench.workload import Workload, at_most, under


def large_picture(side: int) -> Path:
    """It is translucent, so that it has to be premultiplied."""
    tile = np.random.default_rng(0).integers(0, 256, (64, 64, 4), np.uint8)
    pixels = np.tile(tile, (side // 64 + 1, side // 64 + 1, 1))[:side, :side]
    path = Path(tempfile.mkdtemp()) / "large.png"
    Image.fromarray(pixels).save(path, compress_level=1)
    return path


def write_map(data: Data) -> Path:
    """A Tiled map of one layer, in CSV."""
    side, path = math.isqrt(data.size), Path(tempfile.mkdtemp()) / "level.tmx"
    Image.fromarray(strip()).save(path.with_name("tiles.png"))
    numbers = np.random.default_rng(0).integers(1, FRAMES + 1, (side, side)).tolist()
    rows = ",\n".join(",".join(map(str, row)) for row in numbers)
    size, tile = f'width="{side}" height="{side}"', f'tilewidth="{SIDE}" tileheight="{SIDE}"'
    path.write_text(
        f'<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" {size} {tile} '
        'renderorder="right-down" infinite="0" nextlayerid="2" nextobjectid="1">'
        f'<tileset firstgid="1" name="tiles" {tile} tilecount="{FRAMES}" columns="{FRAMES}">'
        f'<image source="tiles.png" width="{SIDE * FRAMES}" height="{SIDE}"/></tileset>'
        f'<layer id="1" name="ground" {size}><data encoding="csv">\n{rows}\n</data></layer></map>'
    )
    return path


def _reading(kind: str) -> tuple[Workload, ...]:
    name, scene = f"read-{kind.lower()}", f"files.read_{kind.lower()}"
    row = Workload(
        name,
        scene,
        5_000,
        f"Loading an atlas of {{n}} frames of {kind}",
        measure="calls",
        work=None,
    )
    return (
        replace(row, target=at_most(1.3, f"{name}-floor")),
        replace(
            row,
            name=f"{name}-floor",
            scene=f"{scene}_floor",
            description=f"Only decoding and parsing {{n}} frames of {kind}",
        ),
        replace(row, name=f"{name}-tenfold", count=50_000, target=at_most(12, name)),
    )


_PACK = Workload(
    "pack",
    "files.pack",
    2_000,
    "Packing {n} mixed sprites, before encoding",
    measure="once",
    work=None,
)

ROWS = (
    *_reading("XML"),
    *_reading("JSON"),
    replace(_PACK, target=under(1000)),
    replace(_PACK, name="pack-tenfold", count=20_000, target=at_most(12, "pack")),
    Workload(
        "pack-waste",
        "files.pack_waste",
        2_000,
        "The empty part of a sheet of {n}",
        under(15, "%"),
        "percent",
        work=None,
    ),
    Workload(
        "load-map", "files.load_map", 10_000, "Loading a Tiled map of {n} tiles", measure="calls"
    ),
    Workload(
        "load-picture",
        "files.load_picture",
        4096,
        "The worst frame while a {n} px square loads",
        under(16.7),
        "worst-frame",
        work=None,
    ),
    Workload("mix", "files.mix", 24, "Mixing 10 ms of {n} voices", measure="calls"),
)

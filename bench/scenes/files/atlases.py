"""The atlases to load and the sprites to pack, and the least that loading could cost."""

import json
import math
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from bench.data import Pixels

CELL, CLIP = 32, 10


def write_atlas(count: int, suffix: str) -> Path:
    """Trimmed frames in animations of ten, a quarter of them rotated, on a sheet of shaded dots."""
    random, across = np.random.default_rng(0), math.ceil(math.sqrt(count))
    ys, xs = np.mgrid[:CELL, :CELL] - CELL / 2
    shade = (1.5 - np.hypot(xs, ys) / 10).clip(0, 1)[..., None]
    dots = (random.integers(64, 256, (251, 1, 1, 4)) * shade).astype(np.uint8)
    cells = dots[random.integers(len(dots), size=(across, across))]
    path = Path(tempfile.mkdtemp()) / f"atlas{suffix}"
    pixels = cells.swapaxes(1, 2).reshape(across * CELL, across * CELL, 4)
    Image.fromarray(pixels).save(path.with_suffix(".png"))
    frames = [
        (f"clip{n // CLIP}_{n % CLIP:04}.png", n % across * CELL, n // across * CELL, n % 4 == 0)
        for n in range(count)
    ]
    path.write_text(_xml(frames) if suffix == ".xml" else _json(frames))
    return path


def decode_and_parse(path: Path) -> None:
    """With the standard library's C parsers, and with the pixels left inside Pillow."""
    (ElementTree.fromstring if path.suffix == ".xml" else json.loads)(path.read_bytes())
    with Image.open(path.with_suffix(".png")) as image:
        image.load()


def mixed_sprites(count: int) -> dict[str, Pixels]:
    """Mostly small, a few large, up to 3:1 either way, and each inside a clear border."""
    random, sprites = np.random.default_rng(0), {}
    for number in range(count):
        side, stretch = random.lognormal(3.5, 0.6), 3 ** random.uniform(-0.5, 0.5)
        height, width = np.clip([side * stretch, side / stretch], 4, 512).astype(int)
        pixels = random.integers(1, 256, (height, width, 4), np.uint8)
        sprites[f"sprite{number}"] = np.pad(pixels, (*random.integers(0, 9, (2, 2)), (0, 0)))
    return sprites


def _xml(frames: list[tuple[str, int, int, bool]]) -> str:
    lines = (
        f'<SubTexture name="{name}" x="{x}" y="{y}" width="30" height="30" frameX="-5" frameY="-3" '
        f'frameWidth="40" frameHeight="40" rotated="{str(turned).lower()}"/>\n'
        for name, x, y, turned in frames
    )
    return f'<TextureAtlas imagePath="atlas.png">\n{"".join(lines)}</TextureAtlas>'


def _json(frames: list[tuple[str, int, int, bool]]) -> str:
    described = {
        name: {
            "frame": {"x": x, "y": y, "w": 30, "h": 30},
            "rotated": turned,
            "trimmed": True,
            "spriteSourceSize": {"x": 5, "y": 3, "w": 30, "h": 30},
            "sourceSize": {"w": 40, "h": 40},
        }
        for name, x, y, turned in frames
    }
    return json.dumps({"frames": described, "meta": {"image": "atlas.png"}}, indent=1)

"""The art, scene data and sounds of the rpg demo."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from ..sheets import Sprite, atlas
from ..synth import save_wav
from . import cave, sounds, village
from .actors import actors
from .cover import cover
from .props import picture_of
from .site import CELL_SIZE, ORIGIN, SIZE, Cell, Site

THUMBNAIL_SHRINK = 10


def _save_picture(path: Path, image: Image.Image, quality: int = 82) -> str:
    image.save(path, quality=quality, method=5)
    return path.name


def _save_atlas(path: Path, sprites: Sequence[Sprite]) -> str:
    picture = path.with_suffix(".webp")
    sheet, xml = atlas(sorted(sprites, key=lambda sprite: sprite.image.height), picture.name)
    _save_picture(picture, sheet, 90)
    path.write_bytes(xml)
    return path.name


def _tabulated(value: Any) -> str:
    """JSON with one record a line, so that it reads as a table."""
    if isinstance(value, dict):
        rows, ends = [f'"{key}": {json.dumps(row)}' for key, row in value.items()], "{}"
    elif isinstance(value, list):
        rows, ends = [json.dumps(row) for row in value], "[]"
    else:
        return json.dumps(value)
    return ends[0] + ",".join(f"\n    {row}" for row in rows) + "\n  " + ends[1]


def _save_data(path: Path, data: dict[str, Any]) -> None:
    fields = ",\n".join(f'  "{key}": {_tabulated(value)}' for key, value in data.items())
    path.write_text("{\n" + fields + "\n}\n", newline="\n")


def _save_scene(
    stem: Path, site: Site, ground: Image.Image, title: str, background: str, start: Cell
) -> None:
    pictures = {name: picture_of(name) for name, _ in site.scenery}
    sprites = [Sprite(name, picture.image, picture.pivot) for name, picture in pictures.items()]
    data = {
        "title": title,
        "picture": _save_picture(Path(f"{stem}.webp"), ground),
        "thumbnail": _save_picture(Path(f"{stem}_thumb.webp"), ground.reduce(THUMBNAIL_SHRINK)),
        "size": SIZE,
        "background": background,
        "atlas": _save_atlas(Path(f"{stem}_scenery.xml"), sprites),
        "cell_size": CELL_SIZE,
        "origin": ORIGIN,
        "start": start,
        "blocked": site.blocked_rows(start),
        "scenery": [{"frame": name, "cell": cell} for name, cell in site.scenery],
        "animations": site.animations,
        "teleports": site.teleports,
    }
    _save_data(Path(f"{stem}.json"), data)


def write_rpg(folder: Path) -> None:
    for name, plan, (site, ground) in (
        ("village", village, village.village(cave.ARRIVAL)),
        ("cave", cave, cave.cave(village.ARRIVAL)),
    ):
        _save_scene(folder / f"rpg_{name}", site, ground, plan.TITLE, plan.BACKGROUND, plan.START)
    sprites, animations = actors()
    sheet = _save_atlas(folder / "rpg_actors.xml", sprites)
    _save_data(folder / "rpg_actors.json", {"atlas": sheet, "animations": animations})
    _save_picture(folder / "rpg_cover.webp", cover(), 88)
    for sound in (sounds.teleport, sounds.spell, sounds.chest):
        save_wav(folder / f"rpg_{sound.__name__}.wav", sound(), 0.55)
    save_wav(folder / "rpg_tune.wav", sounds.tune(), 0.4, sounds.TUNE_RATE)

"""Reads the game's data. A new place needs only its files, and a teleport that leads there.

`rpg_NAME.json` describes a place. A cell is [column, row].

    title, background            its name, and the colour behind it
    picture, thumbnail, size     the ground as one large picture, and a small copy of that
    cell_size, origin, blocked   the grid: `origin` is its top corner, and "#" cannot be entered
    start                        the hero's cell, if the game begins here
    atlas, scenery               what stands still: {frame, cell}
    animations                   what moves: {name, cell, tooltip}
    teleports                    {cell, scene, to, facing}
"""

import json
from typing import Any, TypeAlias

import glengine as ge

from .. import ASSETS

Data: TypeAlias = dict[str, Any]
Cell: TypeAlias = tuple[int, int]


def read(name: str) -> Data:
    data: Data = json.loads((ASSETS / f"rpg_{name}.json").read_text(encoding="utf-8"))
    return data


def make_grid(data: Data) -> ge.Grid:
    rows, (width, height), (x, y) = data["blocked"], data["cell_size"], data["origin"]
    left = x - len(rows) * width / 2  # A Grid is placed by the box around it.
    return ge.Grid.from_text(rows, (width, height), orientation="isometric", origin=(left, y))


def load_place(assets: ge.Loader, data: Data) -> None:
    assets.add("thumbnail", data["thumbnail"])  # For the loading screen
    assets.add("scenery", data["atlas"])
    # It is usable as soon as the thumbnail is, and turns sharp by itself.
    assets.add("ground", data["picture"], stand_in=data["thumbnail"])


class Kit:
    """What every place uses. It is loaded once, and kept."""

    def __init__(self) -> None:
        actors = read("actors")
        self.actors = ge.load_atlas(ASSETS / actors["atlas"])
        for name, entry in actors["animations"].items():
            self.actors.add_animation(name, **entry)  # Its frames, fps, mode and offsets
        self.cover = ge.Texture(ASSETS / "rpg_cover.webp")
        names = "teleport", "spell", "chest", "tune"
        self.sounds = {name: ge.Sound(ASSETS / f"rpg_{name}.wav") for name in names}

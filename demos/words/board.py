"""The grid of tiles, with the links that trace each word."""

from __future__ import annotations

import math
from itertools import pairwise

import glengine as ge

from .puzzle import SIDE, Cell
from .tiles import LOOKS, State, paint_tile

POP, POP_DECAY = 1.14, 0.9  # A scale, and how much of it is lost in a second.
# Less than half a pitch, so that a diagonal drag misses the tiles on either side.
REACH = 0.42


class Tile(ge.Container):
    def __init__(self, letter: str, picture: ge.Canvas, x: float, y: float) -> None:
        super().__init__(x=x, y=y)
        self.state: State = "unselected"
        self.body = self.add(ge.Sprite(picture))
        self.own_picture = ge.Canvas(*picture.size)
        size = picture.width * 0.42
        self.letter = self.add(
            ge.Text(letter, font_size=size, weight=800, anchor=0.5, y=-0.03 * size)
        )


class Board(ge.Container):
    """Its tiles are `pitch` apart. Their pictures are made at that size, and so stay sharp."""

    def __init__(self, letters: dict[Cell, str], pitch: int, x: float, y: float) -> None:
        super().__init__(x=x, y=y)
        self.pitch = pitch
        self.baked = {state: paint_tile(ge.Canvas(pitch, pitch), state) for state in LOOKS}
        self.bar = ge.Canvas(pitch, pitch // 5 + 3, pivot=(0, 0.5))
        self.bar.fill_style = "white"
        self.bar.fill_rect(0, 1, pitch, self.bar.height - 2)  # A clear edge smooths a slant.
        self.links = self.add(ge.Container())
        picture = self.baked["unselected"]
        self.tiles = {
            cell: self.add(Tile(letter, picture, *self.centre(cell)))
            for cell, letter in letters.items()
        }
        self.on_update(self.settle)

    def centre(self, cell: Cell) -> tuple[float, float]:
        return (cell[0] + 0.5) * self.pitch, (cell[1] + 0.5) * self.pitch

    def cell_at(self, stage_x: float, stage_y: float) -> Cell | None:
        x, y = self.to_local(stage_x, stage_y)
        cell = int(x // self.pitch), int(y // self.pitch)
        near = math.dist((x, y), self.centre(cell)) < REACH * self.pitch
        return cell if near and 0 <= min(cell) <= max(cell) < SIDE else None

    def show(self, paths: list[tuple[list[Cell], State]], pop: bool = True) -> None:
        """Colour and link each path, later ones on top. Every tile gets its baked picture."""
        states = {cell: state for path, state in paths for cell in path}
        for cell, tile in self.tiles.items():
            state = states.get(cell, "unselected")
            if pop and state not in (tile.state, "unselected"):
                tile.body.scale = POP
            tile.state, tile.body.texture = state, self.baked[state]
            tile.letter.color = LOOKS[state].letter
        self.links.clear()
        for path, state in paths:
            for start, end in pairwise(path):
                across, down = end[0] - start[0], end[1] - start[1]
                link = self.links.add(ge.Sprite(self.bar, position=self.centre(start)))
                link.rotation = math.degrees(math.atan2(down, across))
                link.scale_x, link.tint = math.hypot(across, down), LOOKS[state].bottom

    def redraw(self) -> None:
        """The slow way: draw the gradients of every tile again."""
        for tile in self.tiles.values():
            tile.body.texture = paint_tile(tile.own_picture, tile.state)

    def settle(self, dt: float) -> None:
        for tile in self.tiles.values():
            if tile.body.scale_x > 1:
                tile.body.scale = max(tile.body.scale_x - POP_DECAY * dt, 1)

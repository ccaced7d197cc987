"""The kinds of tile that a map has, and how each looks when flipped."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeAlias

from glengine.core import checks
from glengine.core.affine import enclose
from glengine.core.rect import Rect
from glengine.display.movie_clip import MovieClip
from glengine.display.sprite import Sprite
from glengine.images.animation import Animation
from glengine.images.atlas import Atlas
from glengine.images.texture import Pair, Texture, cut_frame

if TYPE_CHECKING:
    from glengine.maps.objects import MapObject

EMPTY = -1
FLIP_DIAGONAL, FLIP_Y, FLIP_X = 1, 2, 4  # As in the top three bits of a Tiled cell.
MAX_TILE_NUMBER = 2**28 - 1


@dataclass(frozen=True, eq=False)
class Tile:
    """A picture that sits on its cell's bottom-left corner, moved by `offset`.

    `size` stretches it. `objects` are the collision shapes drawn on it in Tiled.
    """

    picture: Texture | Animation
    """What it shows. An animation keeps the stage's time."""
    offset: Pair = (0, 0)
    """`(x, y)` in pixels."""
    size: Pair | None = None
    """`(width, height)` in pixels, or None for the picture's own."""
    type: str = ""
    """Its class in Tiled."""
    properties: dict[str, Any] = field(default_factory=dict)
    """What `TileMap.cells_with` looks in."""
    objects: tuple[MapObject, ...] = ()
    """Its collision shapes."""

    def __post_init__(self) -> None:
        if not isinstance(self.picture, Texture | Animation):
            raise TypeError(f"a tile is a Texture, an Animation or a Tile, not {self.picture!r}")
        checks.point("offset", self.offset)
        for side in () if self.size is None else checks.point("size", self.size):
            checks.positive("size", side)

    @property
    def texture(self) -> Texture:
        """The picture, or its first frame."""
        return self.picture if isinstance(self.picture, Texture) else self.picture.frames[0]


Tiles: TypeAlias = (
    Atlas | Mapping[int, Texture | Animation | Tile] | Iterable[Texture | Animation | Tile]
)


class Look:
    """A tile with its flips, as frames whose pivot is at the bottom-left once they are scaled.

    Nothing is rotated, since a sine's rounding would open cracks between neighbours.
    """

    def __init__(self, tile: Tile, flips: int) -> None:
        self.offset, picture = tile.offset, tile.picture
        frames, self._ends, self._loops = [tile.texture], [], True
        if isinstance(picture, Animation):
            self._loops = picture.mode in ("loop", "pingpong")
            timeline = picture._timeline(picture.mode, False)
            frames, self._ends = list(timeline.textures), list(accumulate(timeline.ticks))
        width, height = tile.texture.size
        across, down = (1, 1) if tile.size is None else tile.size
        if tile.size is not None:
            across, down = across / max(width, 1), down / max(height, 1)
        if flips & FLIP_DIAGONAL:
            across, down = down, across
        mirror_x, mirror_y = (
            bool(flips & FLIP_X),
            bool(flips & FLIP_Y) ^ bool(flips & FLIP_DIAGONAL),
        )
        if flips & FLIP_DIAGONAL and tile.texture._sheet_frame.turned:
            mirror_x, mirror_y = not mirror_x, not mirror_y
        self.scale = -across if mirror_x else across, -down if mirror_y else down
        pivot = float(mirror_x), float(not mirror_y)
        self.frames = [_variant(each, bool(flips & FLIP_DIAGONAL), pivot) for each in frames]
        self.is_animated = len(frames) > 1
        box, first = self._box(), self.frames[0]._frame_id
        self.summary = box.x, box.y, box.right, box.bottom, *self.offset, *self.scale, first

    def frame_at(self, ticks: int) -> Texture:
        if not self.is_animated:
            return self.frames[0]
        place = bisect_right(self._ends, ticks % self._ends[-1] if self._loops else ticks)
        return self.frames[min(place, len(self.frames) - 1)]

    def _box(self) -> Rect:
        """Around all its frames, from the cell's bottom-left corner."""
        boxes = []
        for texture in self.frames:
            width, height, x, y = (
                part * scale
                for part, scale in zip(
                    (*texture.size, *texture._sheet_frame.offset), self.scale * 2, strict=True
                )
            )
            x, y = x + self.offset[0], y + self.offset[1]
            boxes.append(Rect(x, y - abs(height), abs(width), abs(height)))
        return boxes[0] if len(boxes) == 1 else enclose(boxes) or boxes[0]


def _variant(texture: Texture, turn: bool, pivot: Pair) -> Texture:
    frame = texture._sheet_frame._replace(pivot=pivot)
    if turn:  # Toggling `turned` shows the same pixels a quarter turn round.
        (x, y), (across, down), (width, height) = frame.trim, frame.stored, frame.size
        trim = (height - y - down, x) if frame.turned else (y, width - x - across)
        frame = frame._replace(
            turned=not frame.turned, stored=(down, across), size=(height, width), trim=trim
        )
    return cut_frame(texture._sheet, frame)


class TileSet:
    """The tiles of one map, by number."""

    def __init__(self, tiles: Tiles) -> None:
        if isinstance(tiles, Atlas):
            tiles = tiles.frames.values()
        if isinstance(tiles, str) or not isinstance(tiles, Iterable):
            raise TypeError(
                f"tiles must be a list of Textures or an Atlas, not {tiles!r}; "
                "cut a sheet with Atlas.grid(image, width, height)"
            )
        numbered = tiles.items() if isinstance(tiles, Mapping) else enumerate(tiles)
        self.by_number: dict[int, Tile] = {
            checks.whole("a tile's number", number, 0, MAX_TILE_NUMBER): (
                tile if isinstance(tile, Tile) else Tile(tile)
            )
            for number, tile in numbered
        }
        self._looks: dict[int, Look] = {}
        # How far any tile, flipped in any way, can be from its cell's corner.
        self.reach: float = max(map(_reach, self.by_number.values()), default=0)

    def look(self, kind: int) -> Look:
        """`kind` is a tile's number times 8, plus its flips."""
        if (look := self._looks.get(kind)) is None:
            look = self._looks[kind] = Look(self.tile(kind >> 3), kind & 7)
        return look

    def tile(self, number: int) -> Tile:
        if number not in self.by_number:
            raise ValueError(
                f"there is no tile {number}: the map has {len(self.by_number)} tiles, numbered up "
                f"to {max(self.by_number, default=EMPTY)}, and {EMPTY} is an empty cell"
            )
        return self.by_number[number]


def _reach(tile: Tile) -> float:
    picture, shift = tile.picture, max(map(abs, tile.offset))
    side: float = max(tile.texture.size)
    if isinstance(picture, Animation):
        side = max(max(frame.size) for frame in picture.frames)
        side += max(abs(part) for offset in picture.offsets for part in offset)
    if tile.size is not None:
        return shift + side * max(tile.size) / max(min(tile.texture.size), 1)
    return shift + side


def tile_sprite(tile: Tile, flips: int, size: Pair | None, anchor: Pair) -> Sprite:
    """A node that shows a tile at `size`, with the fraction `anchor` of its box at the origin."""
    look, picture = Look(tile, flips), tile.picture
    if isinstance(picture, Texture):
        sprite = Sprite(look.frames[0])
    else:
        frames = [_variant(each, bool(flips & FLIP_DIAGONAL), (0, 0)) for each in picture.frames]
        timing = picture.durations
        sprite = MovieClip(
            Animation(frames, durations=timing, offsets=picture.offsets, mode=picture.mode)
        )
    (across, down), (width, height) = look.scale, (max(side, 1) for side in look.frames[0].size)
    width_shown, height_shown = width * abs(across), height * abs(down)
    x, y = anchor[0] - tile.offset[0] / width_shown, anchor[1] - tile.offset[1] / height_shown
    sprite.anchor = 1 - x if across < 0 else x, 1 - y if down < 0 else y
    if size is not None:
        across, down = across * size[0] / width_shown, down * size[1] / height_shown
    sprite.scale = across, down
    return sprite

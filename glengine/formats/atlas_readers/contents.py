"""What an atlas file says, whatever its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from glengine.formats.atlas_readers.cuts import Cuts
from glengine.images.animation import MAX_FPS, Animation, Mode
from glengine.images.slices import Slice
from glengine.images.texture import Texture

MAX_PAGES = 256
MAX_UNROLLED = 10_000

TextureAt = Callable[[int], Texture]


class Clip(NamedTuple):
    rows: Sequence[int]  # Places among the frames of all the pages.
    pingpong: bool = False
    passes: int = 0  # 0 is endless. Each way of a ping-pong counts as one.

    def animation(self, texture_at: TextureAt, seconds: Sequence[float] | None) -> Animation:
        rows = list(self.rows)
        mode: Mode = "pingpong" if self.pingpong else "loop"
        # Tools write a huge count to mean for ever.
        if self.passes == 1 or 0 < self.passes * len(rows) <= MAX_UNROLLED:
            later = (rows[-2::-1], rows[1:]) if self.pingpong else (rows, rows)
            rows = rows + [row for turn in range(self.passes - 1) for row in later[turn % 2]]
            mode = "hold"
        durations = None if seconds is None else [max(seconds[row], 1 / MAX_FPS) for row in rows]
        return Animation(map(texture_at, rows), durations=durations, mode=mode)


@dataclass
class Contents:
    pages: list[Cuts]
    clips: dict[str, Clip] = field(default_factory=dict)
    unsorted: list[str] | None = None
    """The frames to group by their numbering. None means all, unless there are `clips`."""
    seconds: Sequence[float] | None = None
    scale: float = 1.0
    timing: dict[str, object] = field(default_factory=dict)
    slices: dict[str, Callable[[TextureAt], Slice]] = field(default_factory=dict)

    def rows_by_name(self) -> dict[str, int]:
        """A repeated name replaces the earlier one."""
        names = [name for page in self.pages for name in page.listing.names]
        return dict(zip(names, range(len(names)), strict=True))

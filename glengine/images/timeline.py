"""An animation unrolled for one mode and direction, in a form that numpy can step."""

from collections.abc import Sequence
from typing import Any

from glengine.images.registry import Registry
from glengine.images.texture import Texture
from glengine.timing.ticks import duration_ticks

# What it means to leave a place on a timeline.
NEXT_FRAME, LOOP, END = 1, 2, 4

# For each place: the next one's duration, frame id and frame index, how far on it is, and what
# getting there means.
MOVES = Registry(
    [("ticks", "i8"), ("frame", "i4"), ("index", "i4"), ("stride", "i4"), ("events", "i1")]
)


class Timeline:
    """One cycle of places, each showing a frame for some ticks. Its moves begin at `start`."""

    __slots__ = ("frames", "mode", "repeats", "start", "textures", "ticks")

    def __init__(
        self, textures: Sequence[Texture], seconds: Sequence[float], mode: str, backwards: bool
    ) -> None:
        frames = list(range(len(textures)))[:: -1 if backwards else 1]
        if mode == "pingpong":
            frames += frames[-2:0:-1]
        self.mode = mode
        self.repeats = mode in ("loop", "pingpong")
        self.frames = frames
        self.textures = [textures[frame] for frame in frames]
        self.ticks = [duration_ticks(seconds[frame]) for frame in frames]
        moves = [
            (self.ticks[place], self.textures[place]._frame_id, frames[place], 1, NEXT_FRAME)
            for place in range(1, len(frames))
        ]
        last_events = NEXT_FRAME | LOOP if self.repeats else END
        first = self.ticks[0], self.textures[0]._frame_id, frames[0]
        moves.append((*first, 1 - len(frames), last_events))
        self.start = MOVES.add(moves)

    def place_of(self, frame: int) -> int:
        """The first place that shows `frame`."""
        return abs(frame - self.frames[0])

    def __del__(self, release: Any = MOVES.release) -> None:
        release(self.start, len(self.frames))

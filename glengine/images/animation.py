"""A sequence of frames and its timing, shared by any number of clips."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, get_args

from glengine.core import checks
from glengine.core.errors import unknown_name
from glengine.images.texture import Pair, Texture, check_texture, cut_frame
from glengine.images.timeline import Timeline

Mode: TypeAlias = Literal["loop", "pingpong", "hold", "rewind", "remove"]
MODES: tuple[str, ...] = get_args(Mode)
MAX_FPS = 10_000
LONGEST_FRAME = 1_000_000


class AnimationOptions(TypedDict, total=False):
    """The keywords that describe an `Animation`."""

    fps: float
    """Frames a second."""
    durations: Iterable[float] | None
    """Each frame's seconds, in place of 1 / `fps`."""
    offsets: Iterable[Pair] | None
    """Each frame's shift, as (x, y) in pixels."""
    mode: Mode
    """What happens at the end."""
    labels: Mapping[str, int] | None
    """Frame indices by name."""


class Animation:
    """Frames to play in order. It never changes; `replace` makes a variant.

        attack = Animation(frames, fps=12, mode="hold", labels={"strike": 5})

    `durations` gives each frame's length in seconds, in place of 1 / `fps`. `offsets` shifts each
    frame by (x, y) pixels. `labels` names frames by index. The modes are `loop`, `pingpong`, and
    three that play once: `hold` stays on the last frame, `rewind` rests on the first, and `remove`
    takes the clip out of the tree.
    """

    __slots__ = ("_durations", "_fps", "_frames", "_labels", "_mode", "_offsets", "_timelines")

    def __init__(
        self,
        frames: Iterable[Texture],
        fps: float = 24,
        *,
        durations: Iterable[float] | None = None,
        offsets: Iterable[Pair] | None = None,
        mode: Mode = "loop",
        labels: Mapping[str, int] | None = None,
    ) -> None:
        self._frames = frames_of(frames)
        count = len(self._frames)
        self._fps = check_fps(fps)
        self._mode = checks.choice("mode", mode, MODES)
        self._durations = _one_per_frame("durations", durations, count, _check_duration)
        self._offsets = _one_per_frame("offsets", offsets, count, checks.point)
        self._labels = {
            label: checks.index("frame", frame, count) for label, frame in (labels or {}).items()
        }
        self._timelines: dict[tuple[str, bool], Timeline] = {}

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        # Timelines are rows of this process's tables, so a copy builds its own.
        return None, {name: getattr(self, name) for name in Animation.__slots__} | {
            "_timelines": {}
        }

    def __repr__(self) -> str:
        return f"<Animation of {len(self._frames)} frames, {self.duration:g} s, {self._mode}>"

    @property
    def frames(self) -> tuple[Texture, ...]:
        """The textures, in order."""
        return self._frames

    @property
    def fps(self) -> float:
        """Frames a second."""
        return self._fps

    @property
    def mode(self) -> Mode:
        """What happens at the end: "loop", "pingpong", "hold", "rewind" or "remove"."""
        return self._mode

    @property
    def durations(self) -> tuple[float, ...]:
        """The seconds for which each frame shows."""
        return self._durations or (1 / self._fps,) * len(self._frames)

    @property
    def duration(self) -> float:
        """The seconds that one pass through the frames takes."""
        return sum(self._durations) if self._durations else len(self._frames) / self._fps

    @property
    def offsets(self) -> tuple[Pair, ...]:
        """Each frame's shift, as (x, y) in pixels."""
        return self._offsets or ((0.0, 0.0),) * len(self._frames)

    @property
    def labels(self) -> Mapping[str, int]:
        """Frame indices by name, for `goto_and_play` and `goto_and_stop`."""
        return MappingProxyType(self._labels)

    def replace(self, **changes: Unpack[AnimationOptions]) -> Animation:
        """The same frames with other timing, offsets, mode or labels."""
        return Animation(self._frames, **(self._options() | changes))

    def _options(self) -> AnimationOptions:
        return {
            "fps": self._fps,
            "durations": self._durations,
            "offsets": self._offsets,
            "mode": self._mode,
            "labels": self._labels,
        }

    def index_of(self, frame: int | str) -> int:
        """The index that a label or a (possibly negative) index names."""
        if not isinstance(frame, str):
            return checks.index("frame", frame, len(self._frames))
        if frame not in self._labels:
            raise unknown_name("label", frame, self._labels)
        return self._labels[frame]

    def _timeline(self, mode: Mode, backwards: bool) -> Timeline:
        timeline = self._timelines.get((mode, backwards))
        if timeline is None:
            shown = [
                cut_frame(frame._sheet, frame._sheet_frame._replace(offset=offset))
                if any(offset)
                else frame
                for frame, offset in zip(self._frames, self.offsets, strict=True)
            ]
            timeline = Timeline(shown, self.durations, mode, backwards)
            self._timelines[mode, backwards] = timeline
        return timeline


def check_fps(fps: float) -> float:
    return checks.number("fps", fps, 1 / LONGEST_FRAME, MAX_FPS)


def frames_of(frames: Iterable[Texture]) -> tuple[Texture, ...]:
    """At least one texture, from a sequence of them or from a mapping's values."""
    if not isinstance(frames, Iterable):
        raise TypeError(f"frames must be a list of Textures, not {frames!r}")
    values = frames.values() if isinstance(frames, Mapping) else frames
    textures = tuple(check_texture("each frame", frame) for frame in values)
    if not textures:
        raise ValueError("there must be at least one frame")
    return textures


def _check_duration(name: str, seconds: float) -> float:
    return checks.number(name, seconds, 1 / MAX_FPS, LONGEST_FRAME)


def _one_per_frame(
    name: str, values: Iterable[Any] | None, count: int, check: Any
) -> tuple[Any, ...] | None:
    if values is None:
        return None
    checked = tuple(check(f"each of {name}", value) for value in values)
    if len(checked) != count:
        raise ValueError(f"{name} has {len(checked)} items, but there are {count} frames")
    return checked

"""A sprite that plays animations."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Unpack, cast

from glengine.core import checks
from glengine.core.errors import unknown_name
from glengine.display.attributes import SizedOptions
from glengine.display.sprite import Sprite
from glengine.display.store import Store
from glengine.images.animation import MODES, Animation, Mode, check_fps
from glengine.images.atlas import Atlas
from glengine.images.naming import DEFAULT_ANIMATION
from glengine.images.texture import Texture
from glengine.images.timeline import LOOP, NEXT_FRAME, Timeline
from glengine.timing.tasks import Timer
from glengine.timing.ticks import duration_ticks, progress_ticks

if TYPE_CHECKING:
    from glengine.display.stage import Stage

MAX_SPEED = 1000
_WAKE_FOR = {"frame": NEXT_FRAME, "loop": LOOP}
_births = itertools.count()


class MovieClip(Sprite):
    """Plays an animation, or any of an atlas's, for as long as it is on a stage.

        hero = stage.add(MovieClip(atlas, "idle"))
        hero.play("attack", mode="hold")
        hero.on("complete", lambda: hero.play("idle"))

    Events: `"frame"` passes the index of each frame entered, by time or by a jump; `"loop"` comes
    each time round; `"complete"` ends an animation that plays once. None is skipped, however long
    the step. Clips advance together in numpy, and Python runs only for one with a listener due.
    """

    __slots__ = (
        "_animation",
        "_animation_name",
        "_birth",
        "_finished",
        "_fps",
        "_playhead",
        "_playing",
        "_reverse",
        "_source",
        "_speed",
        "_thaw",
        "_timeline",
    )

    events: ClassVar[tuple[str, ...]] = ("frame", "loop", "complete")

    def __init__(
        self,
        source: Animation | Atlas | Mapping[str, Animation] | Iterable[Texture],
        animation: str | int | None = None,
        *,
        mode: Mode | None = None,
        fps: float | None = None,
        speed: float = 1.0,
        reverse: bool = False,
        playing: bool = True,
        frame: int | str | None = None,
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[SizedOptions],
    ) -> None:
        self._source = _as_source(source)
        self._animation_name, self._animation = self._find(0 if animation is None else animation)
        self._fps = None if fps is None else check_fps(fps)
        self._speed = checks.number("speed", speed, -MAX_SPEED, MAX_SPEED)
        self._reverse, self._playing, self._finished = bool(reverse), bool(playing), False
        self._thaw: Timer | None = None
        self._birth = next(_births)
        self._timeline = timeline = self._timeline_for(self._animation, mode)
        place = 0 if frame is None else timeline.frames.index(self._animation.index_of(frame))
        super().__init__(timeline.textures[place], x=x, y=y)
        playheads = self._store_table.store.playheads
        self._playhead = playheads.new_row()
        playheads.sprite.cells[0][self._playhead] = self._store_row
        self._enter(place, timeline.ticks[place])
        if options:
            self._configure(options)

    def __del__(self) -> None:
        if hasattr(self, "_playhead"):
            self._store_table.store.playheads.released.append(self._playhead)
        super().__del__()

    # What is showing

    @property
    def animation(self) -> Animation:
        return self._animation

    @property
    def animation_name(self) -> str:
        return self._animation_name

    @property
    def mode(self) -> Mode:
        return cast(Mode, self._timeline.mode)

    @property
    def frame_count(self) -> int:
        return len(self._animation.frames)

    @property
    def frame(self) -> int:
        """The index of the frame on show. Setting an index or a label jumps to its start."""
        return self._timeline.frames[self._place]

    @frame.setter
    def frame(self, frame: int | str) -> None:
        self._goto(frame, self._playing)

    @property
    def texture(self) -> Texture:
        return self._animation.frames[self.frame]

    @texture.setter
    def texture(self, texture: Texture) -> None:
        raise AttributeError("a MovieClip shows its animation's frames; use play() or frame")

    # Pace

    @property
    def playing(self) -> bool:
        """False when stopped or complete. A frozen clip is still playing."""
        return self._playing

    @playing.setter
    def playing(self, playing: bool) -> None:
        if playing:
            self.play()
        else:
            self.stop()

    @property
    def fps(self) -> float:
        """The animation's rate until set, and again if set to None. It scales `durations` too."""
        return self._fps or self._animation.fps

    @fps.setter
    def fps(self, fps: float | None) -> None:
        self._fps = None if fps is None else check_fps(fps)
        self._update_rate()

    @property
    def speed(self) -> float:
        """A multiple of `fps`. Negative plays the other way."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = checks.number("speed", speed, -MAX_SPEED, MAX_SPEED)
        self._update_direction()

    @property
    def reverse(self) -> bool:
        """Whether to play from the last frame to the first."""
        return self._reverse

    @reverse.setter
    def reverse(self, reverse: bool) -> None:
        self._reverse = bool(reverse)
        self._update_direction()

    # Control

    def play(
        self,
        animation: str | int | Animation | None = None,
        *,
        mode: Mode | None = None,
        restart: bool = False,
    ) -> None:
        """Switch to `animation`, or carry on with the present one.

        Naming the one that is playing changes nothing, so this may be called in every step. One
        that is complete starts again. `mode` overrides the animation's own until the next switch.
        """
        name, chosen = self._animation_name, self._animation
        if animation is not None and animation != name:
            name, chosen = self._find(animation)
        switching = chosen is not self._animation or name != self._animation_name
        timeline = self._timeline_for(chosen, mode if switching else mode or self.mode)
        if switching or restart or self._finished:
            self._animation_name, self._animation, self._timeline = name, chosen, timeline
            self._jump(0, playing=True, announce=True)
        elif timeline is not self._timeline or not self._playing:
            if timeline is not self._timeline:
                self._change_timeline(timeline, timeline.frames.index(self.frame))
            self._playing = True
            self._update_rate()

    def stop(self) -> None:
        """Stay on this frame until `play()`."""
        self._playing = False
        self._update_rate()

    def goto_and_play(self, frame: int | str) -> None:
        """Play from a frame index or a label."""
        self._goto(frame, playing=True)

    def goto_and_stop(self, frame: int | str) -> None:
        """Stay on a frame index or a label."""
        self._goto(frame, playing=False)

    def freeze(self, seconds: float) -> None:
        """Hit-stop: hold the picture for `seconds` of stage time. The longer of two wins."""
        ticks = duration_ticks(checks.number("seconds", seconds, 0))
        if not seconds or (self._thaw is not None and self._thaw.ticks_left >= ticks):
            return
        if self._thaw is not None:
            self._thaw.cancel()
        self._thaw = cast(Timer, self.after(seconds, self._end_freeze))
        self._update_rate()

    # The playhead

    @property
    def _place(self) -> int:
        move: int = self._store_table.store.playheads.move.cells[0][self._playhead]
        return move - self._timeline.start

    @property
    def _remaining(self) -> int:
        ticks: int = self._store_table.store.playheads.remaining.cells[0][self._playhead]
        return ticks

    def _enter(self, place: int, remaining: int) -> None:
        playheads, timeline = self._store_table.store.playheads, self._timeline
        playheads.move.cells[0][self._playhead] = timeline.start + place
        playheads.remaining.cells[0][self._playhead] = remaining
        self._set_texture(timeline.textures[place])

    def _catch_up(self) -> None:
        """Cross each frame boundary that this step has passed. Callbacks may change anything."""
        while (remaining := self._remaining) <= 0:
            timeline, listeners = self._timeline, self._listeners
            place = (self._place + 1) % len(timeline.frames)
            if place == 0 and not timeline.repeats:
                self._complete()
                return
            self._enter(place, remaining + timeline.ticks[place])
            if listeners is not None:
                listeners.emit("frame", timeline.frames[place])
                if place == 0:
                    listeners.emit("loop")

    def _complete(self) -> None:
        self._finished = True
        self.stop()
        if self.mode == "rewind":
            self._enter(0, self._timeline.ticks[0])
        self.emit("complete")
        if self._finished and self.mode == "remove":
            self.remove()

    def _goto(self, frame: int | str, playing: bool) -> None:
        index = self._animation.index_of(frame)
        self._jump(self._timeline.frames.index(index), playing, announce=index != self.frame)

    def _jump(self, place: int, playing: bool, announce: bool) -> None:
        self._playing, self._finished = playing, False
        self._enter(place, self._timeline.ticks[place])
        self._update_rate()
        if announce and self._listeners is not None:
            self._listeners.emit("frame", self._timeline.frames[place])

    def _timeline_for(self, animation: Animation, mode: Mode | None) -> Timeline:
        mode = animation.mode if mode is None else checks.choice("mode", mode, MODES)
        return animation._timeline(mode, self._reverse != (self._speed < 0))

    def _change_timeline(self, timeline: Timeline, place: int) -> None:
        self._timeline = timeline
        self._enter(place, timeline.ticks[place] if self._finished else self._remaining)

    def _update_direction(self) -> None:
        timeline = self._timeline_for(self._animation, self.mode)
        if timeline is not self._timeline:
            mirrored = (self.frame_count - 1 - self._place) % len(timeline.frames)
            self._change_timeline(timeline, mirrored)
        self._update_rate()

    def _update_rate(self) -> None:
        playheads, rate = self._store_table.store.playheads, 0
        if self._playing and self._stage is not None and self._thaw is None:
            pace = abs(self._speed) * self.fps / self._animation.fps
            rate = progress_ticks(self._stage._scheduler.step_ticks * pace)
        playheads.rate.cells[0][self._playhead] = rate
        if not rate and self._remaining <= 0:  # Halted part-way through a step: drop the rest.
            playheads.remaining.cells[0][self._playhead] = 1

    def _end_freeze(self) -> None:
        self._thaw = None
        self._update_rate()

    def _find(self, wanted: str | int | Animation) -> tuple[str, Animation]:
        source = self._source
        animations = source.animations if isinstance(source, Atlas) else source
        if isinstance(wanted, Animation):
            return next((name for name in animations if animations[name] is wanted), ""), wanted
        if not isinstance(wanted, str):
            if not animations:
                raise ValueError("there are no animations to play; name a frame, or add one")
            place = checks.index("animation", wanted, len(animations))
            return next(itertools.islice(animations.items(), place, None))
        if wanted in animations:
            return wanted, animations[wanted]
        if isinstance(source, Atlas) and wanted in source.frames:
            return wanted, Animation([source.frames[wanted]])
        raise unknown_name("animation", wanted, animations)

    # Node's hooks

    def _drawn_texture(self) -> Texture:
        return self._timeline.textures[self._place]

    def _listening_for(self, event: str) -> None:
        self._store_table.store.playheads.wake.cells[0][self._playhead] |= _WAKE_FOR.get(event, 0)

    def _set_stage(self, stage: Stage | None) -> None:
        if self._stage is not None:
            del self._stage._clips[self._playhead]
        super()._set_stage(stage)
        if stage is not None:
            stage._clips[self._playhead] = self
        self._update_rate()

    def _move_to(self, store: Store) -> None:
        old_playheads = self._store_table.store.playheads
        super()._move_to(store)
        self._playhead = store.playheads.take_from(old_playheads, self._playhead)
        store.playheads.sprite.cells[0][self._playhead] = self._store_row


def _as_source(source: object) -> Atlas | Mapping[str, Animation]:
    if isinstance(source, Animation):
        return {DEFAULT_ANIMATION: source}
    if isinstance(source, Atlas):
        return source
    if isinstance(source, Mapping) and all(isinstance(one, Animation) for one in source.values()):
        return source
    if isinstance(source, str) or not isinstance(source, Iterable):
        raise TypeError(f"a MovieClip plays an Atlas, an Animation or Textures, not {source!r}")
    return {DEFAULT_ANIMATION: Animation(source)}

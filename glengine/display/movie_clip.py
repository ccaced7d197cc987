"""A sprite that plays animations."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Unpack, cast

from glengine.core import checks
from glengine.core.errors import Error, unknown_name
from glengine.display.attributes import SizedOptions
from glengine.display.sprite import Sprite
from glengine.display.store import Store
from glengine.images.animation import MODES, Animation, Mode, check_fps
from glengine.images.atlas import Atlas
from glengine.images.naming import DEFAULT_ANIMATION
from glengine.images.texture import Texture
from glengine.images.timeline import LOOP, NEXT_FRAME, Timeline
from glengine.timing.futures import Future, NextEvent
from glengine.timing.tasks import Timer
from glengine.timing.ticks import duration_ticks, progress_ticks

if TYPE_CHECKING:
    from glengine.display.stage import Stage

MAX_SPEED = 1000
_MOST_CHAINED_JUMPS = 1000
_WAKE_FOR = {"frame": NEXT_FRAME, "loop": LOOP}
_births = itertools.count()


class MovieClip(Sprite):
    """Plays an animation, or any of an atlas's, for as long as it is on a stage.

        hero = stage.add(MovieClip(atlas, "idle"))
        hero.play("attack", mode="hold")
        hero.on("complete", lambda: hero.play("idle"))

    Events: `"frame"` passes the index of each frame that time or a jump leads to; `"loop"` comes
    each time round; `"complete"` ends an animation that plays once. None is skipped, however long
    the step. Clips advance together in numpy, and Python runs only for one with a listener due.
    """

    __slots__ = (
        "__animation",
        "__animation_name",
        "__finished",
        "__fps",
        "__overshoot",
        "__playhead",
        "__playing",
        "__reverse",
        "__source",
        "__speed",
        "__thaw",
        "__timeline",
        "__unannounced",
        "_birth_order",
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
        self.__source = _as_source(source)
        self.__animation_name, self.__animation = self.__find(0 if animation is None else animation)
        self.__fps = None if fps is None else check_fps(fps)
        self.__speed = checks.number("speed", speed, -MAX_SPEED, MAX_SPEED)
        self.__reverse, self.__playing, self.__finished = bool(reverse), bool(playing), False
        self.__thaw: Timer | None = None
        self.__overshoot: int | None = None  # Ticks past the boundary that is being crossed.
        self.__unannounced: list[tuple[int, Animation]] | None = None
        self._birth_order = next(_births)
        self.__timeline = timeline = self.__timeline_for(self.__animation, mode)
        place = 0 if frame is None else timeline.place_of(self.__animation.index_of(frame))
        super().__init__(timeline.textures[place], x=x, y=y)
        playheads = self._store_table.store.playheads
        self.__playhead = playheads.new_row()
        playheads.sprite.cells[0][self.__playhead] = self._store_row
        self.__enter(place, timeline.ticks[place])
        if options:
            self._apply_keywords(options)

    def __del__(self) -> None:
        if hasattr(self, "_MovieClip__playhead"):
            self._store_table.store.playheads.released.append(self.__playhead)
        super().__del__()

    # What is showing

    @property
    def animation(self) -> Animation:
        """The animation that it is on. `play` changes it."""
        return self.__animation

    @property
    def animation_name(self) -> str:
        """The name of that animation."""
        return self.__animation_name

    @property
    def mode(self) -> Mode:
        """What happens at the end: the animation's mode, unless `play` was given another."""
        return cast(Mode, self.__timeline.mode)

    @property
    def frame_count(self) -> int:
        """How many frames the present animation has."""
        return len(self.__animation.frames)

    @property
    def frame(self) -> int:
        """The index of the frame on show. Setting an index or a label jumps to its start."""
        return self.__timeline.frames[self.__place]

    @frame.setter
    def frame(self, frame: int | str) -> None:
        self.__goto(frame, self.__playing)

    @property
    def texture(self) -> Texture:
        return self.__animation.frames[self.frame]

    @texture.setter
    def texture(self, texture: Texture) -> None:
        raise AttributeError("a MovieClip shows its animation's frames; use play() or frame")

    # Pace

    @property
    def playing(self) -> bool:
        """False when stopped or complete. A frozen clip is still playing."""
        return self.__playing

    @playing.setter
    def playing(self, playing: bool) -> None:
        if playing:
            self.play()
        else:
            self.stop()

    @property
    def fps(self) -> float:
        """The animation's rate until set, and again if set to None. It scales `durations` too."""
        return self.__fps or self.__animation.fps

    @fps.setter
    def fps(self, fps: float | None) -> None:
        self.__fps = None if fps is None else check_fps(fps)
        self.__update_rate()

    @property
    def speed(self) -> float:
        """A multiple of `fps`. Negative plays the other way."""
        return self.__speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self.__speed = checks.number("speed", speed, -MAX_SPEED, MAX_SPEED)
        self.__update_direction()

    @property
    def reverse(self) -> bool:
        """Whether to play from the last frame to the first."""
        return self.__reverse

    @reverse.setter
    def reverse(self, reverse: bool) -> None:
        self.__reverse = bool(reverse)
        self.__update_direction()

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
        name, chosen = self.__animation_name, self.__animation
        if animation is not None and (animation != name or restart or self.__finished):
            name, chosen = self.__find(animation)
        switching = chosen is not self.__animation or name != self.__animation_name
        timeline = self.__timeline_for(chosen, mode if switching else mode or self.mode)
        if switching or restart or self.__finished:
            self.__animation_name, self.__animation, self.__timeline = name, chosen, timeline
            self.__jump(0, playing=True, announce=True)
        elif timeline is not self.__timeline or not self.__playing:
            if timeline is not self.__timeline:
                self.__change_timeline(timeline, timeline.place_of(self.frame))
            self.__playing = True
            self.__update_rate()

    def stop(self) -> None:
        """Stay on this frame until `play()`."""
        self.__playing = False
        self.__update_rate()

    def goto_and_play(self, frame: int | str) -> None:
        """Play from a frame index or a label."""
        self.__goto(frame, playing=True)

    def goto_and_stop(self, frame: int | str) -> None:
        """Stay on a frame index or a label."""
        self.__goto(frame, playing=False)

    def freeze(self, seconds: float) -> None:
        """Hit-stop: hold the picture for `seconds` of stage time. The longer of two wins."""
        ticks = duration_ticks(checks.number("seconds", seconds, 0))
        if not seconds or (self.__thaw is not None and self.__thaw.ticks_left >= ticks):
            return
        if self.__thaw is not None:
            self.__thaw.cancel()
        self.__thaw = cast(Timer, self.after(seconds, self.__end_freeze))
        self.__update_rate()

    def wait_for_end(self) -> Future:
        """For a coroutine to await: the next "complete" or "loop". At once if it is complete."""
        return NextEvent(self.on, ("complete", "loop"), lambda: self.__finished)

    # The playhead

    @property
    def __place(self) -> int:
        move: int = self._store_table.store.playheads.move.cells[0][self.__playhead]
        return move - self.__timeline.start

    @property
    def __remaining(self) -> int:
        ticks: int = self._store_table.store.playheads.remaining.cells[0][self.__playhead]
        return ticks

    def __enter(self, place: int, remaining: int) -> None:
        playheads, timeline = self._store_table.store.playheads, self.__timeline
        playheads.move.cells[0][self.__playhead] = timeline.start + place
        playheads.remaining.cells[0][self.__playhead] = remaining
        self._store_texture(timeline.textures[place])

    def _cross_frames(self, quietly: bool = False) -> None:
        """Cross each frame boundary that this step has passed. Callbacks may change anything.

        `quietly` stops short of the first one that a listener or an ending is waiting for.
        """
        try:
            while (remaining := self.__remaining) <= 0:
                if quietly and self._store_table.store.playheads.is_awake(self.__playhead):
                    return
                self.__overshoot, timeline = -remaining, self.__timeline
                place = (self.__place + 1) % len(timeline.frames)
                if place == 0 and not timeline.repeats:
                    self.__complete()
                    continue
                self.__enter(place, remaining + timeline.ticks[place])
                self.__announce(timeline.frames[place])
                if place == 0:
                    self.emit("loop")
        finally:
            self.__overshoot = None

    def __announce(self, frame: int) -> None:
        """Send "frame". One that a listener causes waits until all have heard of the one before."""
        if self._event_listeners is None:
            return
        if self.__unannounced is not None:
            if len(self.__unannounced) > _MOST_CHAINED_JUMPS:
                raise Error(f'the "frame" listeners of {self!r} keep making it jump, without end')
            self.__unannounced.append((frame, self.__animation))
            return
        queue = self.__unannounced = [(frame, self.__animation)]
        try:
            for index, animation in queue:
                for callback in self._event_listeners.callbacks("frame"):
                    if self.__animation is animation:  # After a switch, the index would mislead.
                        callback(index)
        finally:
            self.__unannounced = None

    def __complete(self) -> None:
        self.__finished = True
        self.stop()
        if self.mode == "rewind":
            self.__enter(0, self.__timeline.ticks[0])
        try:
            self.emit("complete")
        finally:
            if self.__finished and self.mode == "remove":
                self.remove()

    def __goto(self, frame: int | str, playing: bool) -> None:
        index = self.__animation.index_of(frame)
        announce = index != self.frame or (playing and self.__finished)
        self.__jump(self.__timeline.place_of(index), playing, announce)

    def __jump(self, place: int, playing: bool, announce: bool) -> None:
        self.__playing, self.__finished = playing, False
        # A jump from the clip's own listener happened at the boundary, and the step goes on.
        spent = self.__overshoot if playing and self.__overshoot else 0
        self.__enter(place, self.__timeline.ticks[place] - spent)
        self.__update_rate()
        if announce:
            self.__announce(self.__timeline.frames[place])

    def __timeline_for(self, animation: Animation, mode: Mode | None) -> Timeline:
        mode = animation.mode if mode is None else checks.choice("mode", mode, MODES)
        return animation._timeline(mode, self.__reverse != (self.__speed < 0))

    def __change_timeline(self, timeline: Timeline, place: int) -> None:
        self.__timeline = timeline
        self.__enter(place, timeline.ticks[place] if self.__finished else self.__remaining)

    def __update_direction(self) -> None:
        timeline = self.__timeline_for(self.__animation, self.mode)
        if timeline is not self.__timeline:
            unstarted = self.__place == 0 and self.__remaining == self.__timeline.ticks[0]
            if unstarted and self.__playing and not timeline.repeats:  # Or it would only complete.
                self.__timeline = timeline
                self.__jump(0, playing=True, announce=True)
            else:
                mirrored = (self.frame_count - 1 - self.__place) % len(timeline.frames)
                self.__change_timeline(timeline, mirrored)
        self.__update_rate()

    def __update_rate(self) -> None:
        playheads, rate = self._store_table.store.playheads, 0
        if self.__playing and self._tree_stage is not None and self.__thaw is None:
            pace = abs(self.__speed) * self.fps / self.__animation.fps
            rate = progress_ticks(self._tree_stage._step_scheduler.step_ticks * pace)
        playheads.rate.cells[0][self.__playhead] = rate
        # Halted part-way through a step, it drops the rest. A freeze by another clip's listener
        # waits, so that two blows that land in one step both count.
        halted = not self.__playing or self._tree_stage is None or self.__overshoot is not None
        if not rate and halted and self.__remaining <= 0:
            playheads.remaining.cells[0][self.__playhead] = 1

    def __end_freeze(self) -> None:
        self.__thaw = None
        self.__update_rate()

    def __find(self, wanted: str | int | Animation) -> tuple[str, Animation]:
        source = self.__source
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
        return self.__timeline.textures[self.__place]

    def _listening_for(self, event: str) -> None:
        self._store_table.store.playheads.wake.cells[0][self.__playhead] |= _WAKE_FOR.get(event, 0)

    def _set_tree_stage(self, stage: Stage | None) -> None:
        if self._tree_stage is not None:
            del self._tree_stage._clips_by_playhead[self.__playhead]
        super()._set_tree_stage(stage)
        if stage is not None:
            stage._clips_by_playhead[self.__playhead] = self
        self.__update_rate()

    def _move_to_store(self, store: Store) -> None:
        old_playheads = self._store_table.store.playheads
        super()._move_to_store(store)
        self.__playhead = store.playheads.take_from(old_playheads, self.__playhead)
        store.playheads.sprite.cells[0][self.__playhead] = self._store_row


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

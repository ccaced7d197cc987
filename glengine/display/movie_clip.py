"""A sprite that plays animations."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from typing import ClassVar, Unpack, cast

from glengine.core import checks
from glengine.core.errors import unknown_name
from glengine.display.attributes import SizedOptions
from glengine.display.playback import Playback
from glengine.images.animation import MODES, Animation, Mode, check_fps
from glengine.images.atlas import Atlas
from glengine.images.naming import DEFAULT_ANIMATION
from glengine.images.texture import Texture
from glengine.images.timeline import Timeline
from glengine.timing.futures import Future, NextEvent
from glengine.timing.tasks import Timer
from glengine.timing.ticks import checked_ticks

MAX_SPEED = 1000


class MovieClip(Playback):
    """Plays an animation, or any of an atlas's, for as long as it is on a stage.

        hero = stage.add(MovieClip(atlas, "idle"))
        hero.play("attack", mode="hold")
        hero.on("complete", lambda: hero.play("idle"))

    Events: `"frame"` passes the index of each frame that time or a jump leads to; `"loop"` comes
    each time round; `"complete"` ends an animation that plays once. None is skipped, however long
    the step. Clips advance together in numpy, and Python runs only for one with a listener due.
    """

    __slots__ = ("__animation_name", "__fps", "__reverse", "__source", "__speed", "__thaw")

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
        if animation is None and isinstance(source, Animation):
            self.__animation_name, self._clip_animation = DEFAULT_ANIMATION, source
        else:
            wanted = 0 if animation is None else animation
            self.__animation_name, self._clip_animation = self.__find(wanted)
        self.__fps = None if fps is None else check_fps(fps)
        self.__speed = checks.number("speed", speed, -MAX_SPEED, MAX_SPEED)
        self.__reverse, self._clip_playing = bool(reverse), bool(playing)
        self.__thaw: Timer | None = None
        self.__set_pace()
        timeline = self.__timeline_for(self._clip_animation, mode)
        place = 0 if frame is None else timeline.place_of(self._clip_animation.index_of(frame))
        Playback.__init__(self, timeline, place, x, y)
        if options:
            self._apply_keywords(options)

    # What is showing

    @property
    def animation(self) -> Animation:
        """The animation that it is on. `play` changes it."""
        return self._clip_animation

    @property
    def animation_name(self) -> str:
        """The name of that animation."""
        return self.__animation_name

    @property
    def mode(self) -> Mode:
        """What happens at the end: the animation's mode, unless `play` was given another."""
        return cast(Mode, self._clip_timeline.mode)

    @property
    def frame_count(self) -> int:
        """How many frames the present animation has."""
        return len(self._clip_animation.frames)

    @property
    def frame(self) -> int:
        """The index of the frame on show. Setting an index or a label jumps to its start."""
        return self._clip_timeline.frames[self._clip_place]

    @frame.setter
    def frame(self, frame: int | str) -> None:
        self.__goto(frame, self._clip_playing)

    @property
    def texture(self) -> Texture:
        return self._clip_animation.frames[self.frame]

    @texture.setter
    def texture(self, texture: Texture) -> None:
        raise AttributeError("a MovieClip shows its animation's frames; use play() or frame")

    # Pace

    @property
    def playing(self) -> bool:
        """False when stopped or complete. A frozen clip is still playing."""
        return self._clip_playing

    @playing.setter
    def playing(self, playing: bool) -> None:
        if playing:
            self.play()
        else:
            self.stop()

    @property
    def fps(self) -> float:
        """The animation's rate until set, and again if set to None. It scales `durations` too."""
        return self.__fps or self._clip_animation.fps

    @fps.setter
    def fps(self, fps: float | None) -> None:
        self.__fps = None if fps is None else check_fps(fps)
        self._before_change()
        self.__set_pace()
        self._update_rate()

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
        name, chosen = self.__animation_name, self._clip_animation
        if animation == name and self._clip_playing and mode is None and not restart:
            return
        self._before_change()
        if animation is not None and (animation != name or restart or self._clip_finished):
            name, chosen = self.__find(animation)
        switching = chosen is not self._clip_animation or name != self.__animation_name
        timeline = self.__timeline_for(chosen, mode if switching else mode or self.mode)
        if switching or restart or self._clip_finished:
            self.__animation_name, self._clip_animation, self._clip_timeline = (
                name,
                chosen,
                timeline,
            )
            self.__set_pace()
            self._jump_to_place(0, playing=True, announce=True)
        elif timeline is not self._clip_timeline or not self._clip_playing:
            if timeline is not self._clip_timeline:
                self.__change_timeline(timeline, timeline.place_of(self.frame))
            self._clip_playing = True
            self._update_rate()

    def goto_and_play(self, frame: int | str) -> None:
        """Play from a frame index or a label."""
        self.__goto(frame, playing=True)

    def goto_and_stop(self, frame: int | str) -> None:
        """Stay on a frame index or a label."""
        self.__goto(frame, playing=False)

    def freeze(self, seconds: float) -> None:
        """Hit-stop: hold the picture for `seconds` of stage time. The longer of two wins."""
        ticks = checked_ticks("seconds", seconds)
        if not seconds or (self.__thaw is not None and self.__thaw.ticks_left >= ticks):
            return
        if self.__thaw is not None:
            self.__thaw.cancel()
        self.__thaw = cast(Timer, self.after(seconds, self.__end_freeze))
        self._before_change()
        self._clip_frozen = True
        self._update_rate()

    def wait_for_end(self) -> Future:
        """For a coroutine to await: the next "complete" or "loop". At once if it is complete."""
        return NextEvent(self.on, ("complete", "loop"), lambda: self._clip_finished)

    # Internals

    def __goto(self, frame: int | str, playing: bool) -> None:
        index = self._clip_animation.index_of(frame)
        self._before_change()
        announce = index != self.frame or (playing and self._clip_finished)
        self._jump_to_place(self._clip_timeline.place_of(index), playing, announce)

    def __timeline_for(self, animation: Animation, mode: Mode | None) -> Timeline:
        mode = animation.mode if mode is None else checks.choice("mode", mode, MODES)
        return animation._timeline(mode, self.__reverse != (self.__speed < 0))

    def __change_timeline(self, timeline: Timeline, place: int) -> None:
        self._clip_timeline = timeline
        self._enter_place(
            place, timeline.ticks[place] if self._clip_finished else self._ticks_remaining
        )

    def __update_direction(self) -> None:
        self._before_change()
        self.__set_pace()
        timeline = self.__timeline_for(self._clip_animation, self.mode)
        if timeline is not self._clip_timeline:
            unstarted = (
                self._clip_place == 0 and self._ticks_remaining == self._clip_timeline.ticks[0]
            )
            if (
                unstarted and self._clip_playing and not timeline.repeats
            ):  # Or it would only complete.
                self._clip_timeline = timeline
                self._jump_to_place(0, playing=True, announce=True)
            else:
                mirrored = (self.frame_count - 1 - self._clip_place) % len(timeline.frames)
                self.__change_timeline(timeline, mirrored)
        self._update_rate()

    def __set_pace(self) -> None:
        fps = self._clip_animation._fps
        self._clip_pace = abs(self.__speed) * (self.__fps or fps) / fps

    def __end_freeze(self) -> None:
        self.__thaw, self._clip_frozen = None, False
        self._update_rate()

    def __find(self, wanted: str | int | Animation) -> tuple[str, Animation]:
        source = self.__source
        animations = source.animations if isinstance(source, Atlas) else source
        if isinstance(wanted, str) and wanted in animations:
            return wanted, animations[wanted]
        if isinstance(wanted, Animation):
            return next((name for name in animations if animations[name] is wanted), ""), wanted
        if not isinstance(wanted, str):
            if not animations:
                raise ValueError("there are no animations to play; name a frame, or add one")
            place = checks.index("animation", wanted, len(animations))
            return next(itertools.islice(animations.items(), place, None))
        if isinstance(source, Atlas) and wanted in source.frames:
            return wanted, Animation([source.frames[wanted]])
        raise unknown_name("animation", wanted, animations)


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

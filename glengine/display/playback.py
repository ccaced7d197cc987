"""The part of a MovieClip that moves along a timeline and sends its events."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

from glengine.core.errors import Error
from glengine.display.sprite import Sprite
from glengine.display.store import Store
from glengine.images.animation import Animation
from glengine.images.texture import Texture
from glengine.images.timeline import Timeline
from glengine.timing.ticks import progress_ticks

if TYPE_CHECKING:
    from glengine.display.stage import Stage

_MOST_CHAINED_JUMPS = 1000
_births = itertools.count()


class Playback(Sprite):
    """A sprite with a playhead. A subclass calls `_before_change` ahead of any change to that."""

    __slots__ = (
        "__overshoot",
        "__owes_loop",
        "__unannounced",
        "_birth_order",
        "_clip_animation",
        "_clip_finished",
        "_clip_frozen",
        "_clip_pace",
        "_clip_playing",
        "_clip_timeline",
        "_playhead_row",
        "_playhead_table",
    )

    _clip_animation: Animation
    _clip_pace: float  # A multiple of the animation's own.
    _clip_playing: bool

    def __init__(self, timeline: Timeline, place: int, x: float, y: float) -> None:
        Sprite.__init__(self, timeline.textures[place], x=x, y=y)
        self._clip_timeline = timeline
        self._clip_finished = self._clip_frozen = False
        self.__overshoot: int | None = None  # Ticks past the boundary that is being crossed.
        self.__unannounced: list[tuple[int, Animation]] | None = None
        self._playhead_table = heads = self._store_table.store.playheads
        self._playhead_row = row = heads.free.pop() if heads.free else heads.new_row()
        self._birth_order = heads.birth.cells[0][row] = next(_births)
        heads.sprite.cells[0][row] = self._store_row
        heads.move.cells[0][row] = timeline.start + place
        heads.remaining.cells[0][row] = timeline.ticks[place]

    def __del__(self) -> None:
        if hasattr(self, "_playhead_row"):
            self._playhead_table.released.append(self._playhead_row)
        Sprite.__del__(self)

    def stop(self) -> None:
        """Stay on this frame until `play()`."""
        self._before_change()
        self._clip_playing = False
        self._update_rate()

    # The playhead

    @property
    def _clip_place(self) -> int:
        heads = self._playhead_table
        if heads.turns is not None:
            heads.turns.interrupt(self, changing=False)
        move: int = heads.move.cells[0][self._playhead_row]
        return move - self._clip_timeline.start

    @property
    def _ticks_remaining(self) -> int:
        ticks: int = self._playhead_table.remaining.cells[0][self._playhead_row]
        return ticks

    def _before_change(self) -> None:
        if (turns := self._playhead_table.turns) is not None:
            turns.interrupt(self, changing=True)

    def _enter_place(self, place: int, remaining: int) -> None:
        heads, row, timeline = self._playhead_table, self._playhead_row, self._clip_timeline
        heads.move.cells[0][row] = timeline.start + place
        heads.remaining.cells[0][row] = remaining
        self._store_texture(timeline.textures[place])

    def _jump_to_place(self, place: int, playing: bool, announce: bool) -> None:
        self._clip_playing, self._clip_finished = playing, False
        # A jump from the clip's own listener happened at the boundary, and the step goes on.
        spent = self.__overshoot if playing and self.__overshoot else 0
        self._enter_place(place, self._clip_timeline.ticks[place] - spent)
        self._update_rate()
        if announce and self._event_listeners is not None:
            self.__announce(self._clip_timeline.frames[place])

    def _update_rate(self) -> None:
        heads, row, stage, rate = self._playhead_table, self._playhead_row, self._tree_stage, 0
        if self._clip_playing and stage is not None and not self._clip_frozen:
            rate = progress_ticks(stage._step_scheduler.step_ticks * self._clip_pace)
        heads.rate.cells[0][row] = rate
        # Halted part-way through a step, it drops the rest. A freeze by another clip's listener
        # waits, so that two blows that land in one step both count.
        halted = not self._clip_playing or stage is None or self.__overshoot is not None
        if not rate and halted and self._ticks_remaining <= 0:
            heads.remaining.cells[0][row] = 1

    # Its turn in a step, for display/clips.py

    def _cross_frames(self, quietly: bool = False) -> None:
        """Cross each frame boundary that this step has passed. Callbacks may change anything.

        `quietly` stops short of the first one that a listener or an ending is waiting for.
        """
        try:
            while True:
                heads, row, timeline = self._playhead_table, self._playhead_row, self._clip_timeline
                remaining = heads.remaining.cells[0][row]
                if remaining > 0 or (quietly and heads.is_awake(row)):
                    return
                self.__overshoot = -remaining
                place = (heads.move.cells[0][row] - timeline.start + 1) % len(timeline.frames)
                if place == 0 and not timeline.repeats:
                    self.__complete()
                    continue
                self._enter_place(place, remaining + timeline.ticks[place])
                if self._event_listeners is not None:
                    self.__announce(timeline.frames[place])
                    if place == 0:
                        self.emit("loop")
        finally:
            self.__overshoot = None

    def _step_back(self) -> None:
        """Undo a crossing that was made ahead of its turn."""
        place, ticks = self._clip_place, self._clip_timeline.ticks
        self._enter_place((place - 1) % len(ticks), self._ticks_remaining - ticks[place])

    def _take_over_turn(self, in_frame_listener: bool) -> None:
        """Be as `_cross_frames` would have left it, in the listener that is now running."""
        place, timeline = self._clip_place, self._clip_timeline
        self.__overshoot = timeline.ticks[place] - self._ticks_remaining
        self.__owes_loop = in_frame_listener and place == 0
        if in_frame_listener:
            self.__unannounced = [(timeline.frames[place], self._clip_animation)]

    def _finish_turn(self) -> None:
        """Go on as `_cross_frames` would, now that the listener has returned."""
        if self.__unannounced is not None:
            self.__tell_frames(self.__unannounced, 1)
        if self.__owes_loop:
            self.emit("loop")
        self._cross_frames()

    def _abandon_turn(self) -> None:
        self.__overshoot = self.__unannounced = None

    def __announce(self, frame: int) -> None:
        """Send "frame". One that a listener causes waits until all have heard of the one before."""
        if self.__unannounced is None:
            self.__unannounced = [(frame, self._clip_animation)]
            self.__tell_frames(self.__unannounced, 0)
        elif len(self.__unannounced) > _MOST_CHAINED_JUMPS:
            raise Error(f'the "frame" listeners of {self!r} keep making it jump, without end')
        else:
            self.__unannounced.append((frame, self._clip_animation))

    def __tell_frames(self, queue: list[tuple[int, Animation]], told: int) -> None:
        assert self._event_listeners is not None
        try:
            while told < len(queue):
                (frame, animation), told = queue[told], told + 1
                for listener in tuple(self._event_listeners.by_event.get("frame", ())):
                    if self._clip_animation is animation:  # After a switch, it would mislead.
                        listener._hear(frame)
        finally:
            self.__unannounced = None

    def __complete(self) -> None:
        self._clip_finished = True
        self.stop()
        if self._clip_timeline.mode == "rewind":
            self._enter_place(0, self._clip_timeline.ticks[0])
        try:
            self.emit("complete")
        finally:
            if self._clip_finished and self._clip_timeline.mode == "remove":
                self.remove()

    # Node's hooks

    def _drawn_texture(self) -> Texture:
        return self._clip_timeline.textures[self._clip_place]

    def _listening_for(self, event: str) -> None:
        if self._tree_stage is not None and event in ("frame", "loop"):
            self._before_change()
            self._tree_stage._stepped_clips.add(self)

    def _set_tree_stage(self, stage: Stage | None) -> None:
        if self._tree_stage is not None:
            self._before_change()
            self._tree_stage._stepped_clips.remove(self)
        Sprite._set_tree_stage(self, stage)
        if stage is not None:
            stage._stepped_clips.add(self)
        self._update_rate()

    def _move_to_store(self, store: Store) -> None:
        super()._move_to_store(store)
        self._playhead_row = store.playheads.take_from(self._playhead_table, self._playhead_row)
        self._playhead_table = store.playheads
        store.playheads.sprite.cells[0][self._playhead_row] = self._store_row

"""A stage's clips, and the turns in which their listeners hear of a step."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter, length_hint
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glengine.core.columns import Column
from glengine.core.events import Listener
from glengine.display.playheads import ALONE, LOOPED, Playheads
from glengine.images.timeline import END, LOOP, NEXT_FRAME

if TYPE_CHECKING:
    from glengine.display.playback import Playback

_WORTH_NUMPY = 24  # For fewer turns than this, Python is quicker.
_BIRTH_ORDER = attrgetter("_birth_order")


class _Several:
    """A clip's listeners for one event, called as one."""

    __slots__ = ("_clip", "_listeners")

    def __init__(self, clip: Playback, listeners: Iterable[Listener]) -> None:
        self._clip, self._listeners = clip, listeners

    def _hear(self, frame: int | None = None) -> None:
        clip = self._clip
        animation = clip._clip_animation
        for listener in tuple(self._listeners):
            if frame is None:
                listener._hear()
            elif clip._clip_animation is animation:  # After a switch, the index would mislead.
                listener._hear(frame)


class SteppedClips:
    def __init__(self) -> None:
        # All by playhead.
        self.by_row: dict[int, Playback] = {}
        self.on_frame: dict[int, Listener | _Several] = {}
        self.on_loop: dict[int, Listener | _Several] = {}

    def add(self, clip: Playback) -> None:
        """Also when it has gained a listener."""
        self.by_row[row := clip._playhead_row] = clip
        if clip._event_listeners is None:
            return
        wake, by_event = END, clip._event_listeners.by_event
        for event, bit, by_row in (
            ("frame", NEXT_FRAME, self.on_frame),
            ("loop", LOOP, self.on_loop),
        ):
            if listeners := by_event.get(event):
                wake |= bit
                by_row[row] = (
                    _Several(clip, listeners) if len(listeners) > 1 else next(iter(listeners))
                )
        clip._playhead_table.wake.cells[0][row] = wake

    def remove(self, clip: Playback) -> None:
        del self.by_row[row := clip._playhead_row]
        if clip._event_listeners is not None:
            self.on_frame.pop(row, None)
            self.on_loop.pop(row, None)

    def step(self, heads: Playheads, frames: Column) -> None:
        woken, few = heads.step(frames)
        for row in few:  # As numpy would have, so that no listener can tell how many there are.
            self.by_row[row]._cross_frames(quietly=True)
        # Row numbers depend on when the collector ran, so they must not decide the order.
        if len(woken) >= _WORTH_NUMPY:
            rows = np.concatenate([woken, few]) if few else woken
            Turns(self, heads, rows, frames).take()
        elif few or len(woken):
            for clip in sorted(
                map(self.by_row.__getitem__, woken.tolist() + few), key=_BIRTH_ORDER
            ):
                clip._cross_frames()


class Turns:
    """Many clips' turns in one step.

    Those that have one event to send cross their boundary together, ahead of their turns, which
    leaves only the calls for Python. A listener cannot tell: a clip that it touches is put back.
    """

    def __init__(
        self, clips: SteppedClips, heads: Playheads, rows: NDArray[Any], frames: Column
    ) -> None:
        births = heads.birth.array[:, 0].take(rows)
        order = births.argsort(kind="stable")  # Quick, as most are in order already.
        rows = rows.take(order)
        self._clips, self._heads, self._births = clips, heads, births.take(order)
        self._rows: list[int] = rows.tolist()
        self._cues: list[int] = heads.cross_ahead(rows, frames).tolist()
        self._waiting = iter(self._rows)
        self._taken_over: Playback | None = None
        self._any_ahead = True

    def take(self) -> None:
        clips, on_frame, on_loop = self._clips.by_row, self._clips.on_frame, self._clips.on_loop
        self._heads.turns = self
        try:
            for row, cue in zip(self._waiting, self._cues, strict=True):
                if cue >= 0:
                    on_frame[row]._hear(cue)
                elif cue == LOOPED:
                    on_loop[row]._hear()
                elif row in clips:
                    clips[row]._cross_frames()
                if self._taken_over is not None:
                    self._taken_over._finish_turn()
                    self._taken_over = None
        finally:
            self._heads.turns = None
            if self._taken_over is not None:
                self._taken_over._abandon_turn()
            self.put_back_rest()  # After an exception, they have their turns in the next step.

    def put_back_rest(self) -> None:
        """Those whose turns are still to come will cross their boundaries alone."""
        if self._any_ahead:
            self._any_ahead = False
            for place in range(self._turn + 1, len(self._rows)):
                if self._cues[place] != ALONE:
                    self._cues[place] = ALONE
                    self._clips.by_row[self._rows[place]]._step_back()

    @property
    def _turn(self) -> int:
        return len(self._rows) - length_hint(self._waiting) - 1

    def interrupt(self, clip: Playback, changing: bool) -> None:
        """A listener is about to look at this clip, or to change it."""
        place = turn = self._turn
        if self._rows[turn] != clip._playhead_row:
            place = int(self._births.searchsorted(clip._birth_order))
            if not turn < place < len(self._rows):
                return
        elif not changing:
            return
        cue = self._cues[place]
        if cue != ALONE and self._births.item(place) == clip._birth_order:
            self._cues[place] = ALONE
            if place == turn:
                self._taken_over = clip
                clip._take_over_turn(in_frame_listener=cue != LOOPED)
            else:
                clip._step_back()

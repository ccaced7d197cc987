"""Motion between steps: what a column did in the last three, and how much of it to show."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from glengine.core.columns import Changes, Column, lines_between, spans

HISTORY = 3
# The sharpest change of speed that is taken for motion and not for a jump, in units a second.
PIXEL_KICK = DEGREE_KICK = 1000.0
SCALE_KICK = 10.0
STEADY = 0.02  # Two steps that differ by less than this share are at one speed.
HEADROOM = 1.25  # A step may always be this many times as long as the calmer of the two before.


def believable_motion(
    latest: NDArray[Any], before: NDArray[Any], earlier: NDArray[Any], kick: float
) -> NDArray[Any]:
    """The motion to draw for a step, given the changes in that step and in the two before it.

    A change that is out of scale with those before is a spawn, a jump or a wrap-around, and the
    earlier motion carries on through it. Something that is already accelerating may also change
    its step by `kick`, as a bird does when it flaps. shaders/motion.glsl is the same rule.
    """
    calm = np.where(abs(before) < abs(earlier), before, earlier)
    slack = (abs(before - earlier) > STEADY * abs(before)) * kick
    ordinary = (abs(latest) <= HEADROOM * abs(calm) + slack) | (abs(latest - before) <= slack)
    return np.where(ordinary, latest, calm)


class History:
    """The change of every row in each of the last three steps, in a ring by step number."""

    __slots__ = ("before", "changes", "deltas", "moved", "unsaved")

    def __init__(self, values: NDArray[Any]) -> None:
        self.before = values.copy()  # The values when the step began, but for `unsaved` lines.
        self.unsaved = 0
        self.deltas = np.zeros((HISTORY, *values.shape), np.float32)
        self.moved = [0] * HISTORY  # The lines of each delta that may not be zero.
        self.changes = [Changes() for _ in range(HISTORY)]


class MotionColumn(Column):
    """A column that is drawn between steps. Only what is written during a step counts as motion."""

    __slots__ = ("history", "kick", "tracked")

    def __init__(self, default: Sequence[float], dtype: DTypeLike, capacity: int, kick: float):
        super().__init__(default, dtype, capacity)
        self.kick = kick
        self.tracked = True
        self.history: History | None = None

    @property
    def moving(self) -> bool:
        return self.history is not None and any(self.history.moved)

    def allocate(self) -> None:
        super().allocate()
        if self.history is None and self.tracked:
            self.history = History(self.array)

    def track(self, tracked: bool) -> None:
        """Start or stop keeping a history. Either way, the past is forgotten."""
        self.tracked, self.history = tracked, None
        if self.allocated:
            self.allocate()

    def resize(self, capacity: int) -> None:
        super().resize(capacity)
        if (history := self.history) is not None:
            added = self.array[len(history.before) :]
            history.before = np.concatenate([history.before, added])
            history.deltas = np.pad(history.deltas, ((0, 0), (0, len(added)), (0, 0)))

    def reset(self, rows: NDArray[np.intp]) -> None:
        super().reset(rows)
        self.forget(rows, lines_between(int(rows.min()), int(rows.max())))

    def forget(self, rows: int | NDArray[np.intp], lines: int) -> None:
        """Make `rows`, which lie in `lines`, look as if they had always been where they are."""
        if (history := self.history) is not None:
            history.before[rows] = self.array[rows]
            for slot, moved in enumerate(history.moved):
                if moved & lines:
                    history.deltas[slot, rows] = 0
                    history.changes[slot].record(moved & lines)

    def record(self, lines: int) -> None:
        self.changes.record(lines)
        if self.history is not None:
            self.history.unsaved |= lines

    def begin_step(self) -> None:
        if self.touched:
            self.flush()
        history = self.history
        if history is not None and history.unsaved:
            for span in spans(history.unsaved, len(self.array)):
                history.before[span] = self.array[span]
            history.unsaved = 0

    def end_step(self, step: int) -> None:
        if self.touched:
            self.flush()
        if (history := self.history) is None:
            return
        slot = step % HISTORY
        if stale := history.unsaved | history.moved[slot]:
            delta = history.deltas[slot]
            with np.errstate(invalid="ignore", over="ignore"):  # Users may park things at infinity.
                for span in spans(stale, len(self.array)):
                    np.subtract(self.array[span], history.before[span], out=delta[span])
            history.moved[slot] = history.unsaved
            history.changes[slot].record(stale)

    def between_steps(self, step: int, step_seconds: float, lags: NDArray[Any]) -> NDArray[Any]:
        """The first rows as they are drawn: each `lags` of a step short of its value."""
        count = len(lags)
        if self.history is None or not self.moving:
            return self.array[:count]
        deltas = self.history.deltas[:, :count]
        latest, before, earlier = (deltas[(step - age) % HISTORY] for age in range(HISTORY))
        motion = believable_motion(latest, before, earlier, self.kick * step_seconds)
        return np.asarray(self.array[:count] - lags[:, None] * motion)

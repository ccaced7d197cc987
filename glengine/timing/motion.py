"""Motion between steps: what a column did in the last three, and how much of it to show."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from glengine.core.affine import Numbers
from glengine.core.columns import ALL_LINES, Changes, Column, lines_between, spans

HISTORY = 3
_FEW_MOVERS = 8  # For this many numbers, Python is quicker than numpy.
_ALL_SAMPLED, _SAMPLED_ROWS = 4096, 64
# The sharpest change of speed that is taken for motion and not for a jump, in units a second.
PIXEL_KICK = DEGREE_KICK = 1000.0
SCALE_KICK = 10.0
STEADY = 0.02  # Two steps that differ by less than this share are at one speed.
HEADROOM = 1.25  # A step may always be this many times as long as the calmer of the two before.


def believable_motion(latest: Numbers, before: Numbers, earlier: Numbers, kick: float) -> Numbers:
    """The motion to draw for a step, given the changes in that step and in the two before it.

    A change that is out of scale with those before is a spawn, a jump or a wrap-around, and the
    earlier motion carries on through it. Something that is already accelerating may also change
    its step by `kick`, as a bird does when it flaps. shaders/motion.glsl is the same rule.
    """
    where: Any = _either if isinstance(latest, float) else np.where
    calm = where(abs(before) < abs(earlier), before, earlier)
    slack = (abs(before - earlier) > STEADY * abs(before)) * kick
    ordinary = (abs(latest) <= HEADROOM * abs(calm) + slack) | (abs(latest - before) <= slack)
    return where(ordinary, latest, calm)


def _either(test: bool, one: float, other: float) -> float:
    return one if test else other


class History:
    """Something about every row for each of the last three steps, in a ring by step number."""

    __slots__ = ("changes", "layers")

    def __init__(self, layers: NDArray[np.float32]) -> None:
        self.layers = layers
        self.changes = [Changes() for _ in range(HISTORY)]


class MotionColumn(Column):
    """A column that is drawn between steps. Unless `moving`, its history shows no change."""

    __slots__ = ("history", "moving")

    def __init__(self, default: Sequence[float], dtype: DTypeLike, capacity: int) -> None:
        super().__init__(default, dtype, capacity)
        self.history: History | None = None
        self.moving = False


class DeltaColumn(MotionColumn):
    """Keeps what each step added, exactly. What is written between steps is not motion."""

    __slots__ = ("_before", "_moved", "_unsaved", "kick")

    def __init__(self, default: Sequence[float], capacity: int, kick: float) -> None:
        super().__init__(default, np.float64, capacity)
        self.kick = kick
        self._before = self.array  # The values when the step began, but for `_unsaved` lines.
        self._unsaved = 0
        self._moved = [0] * HISTORY  # The lines of each layer that may not be zero.

    def allocate(self) -> None:
        if not self.allocated:
            super().allocate()
            self._before = self.array.copy()

    def resize(self, capacity: int) -> None:
        super().resize(capacity)
        if self.allocated:
            added = self.array[len(self._before) :]
            self._before = np.concatenate([self._before, added])
            if (history := self.history) is not None:
                history.layers = np.pad(history.layers, ((0, 0), (0, len(added)), (0, 0)))

    def reset(self, rows: NDArray[np.intp]) -> None:
        super().reset(rows)
        self.forget(rows, lines_between(int(rows.min()), int(rows.max())))

    def forget(self, rows: int | NDArray[np.intp], lines: int) -> None:
        """Make `rows`, which lie in `lines`, look as if they had always been where they are."""
        if self.allocated:
            self._before[rows] = self.array[rows]
        if (history := self.history) is not None:
            for slot, moved in enumerate(self._moved):
                if moved & lines:
                    history.layers[slot, rows] = 0
                    history.changes[slot].record(moved & lines)

    def record(self, lines: int) -> None:
        self.changes.record(lines)
        self._unsaved |= lines

    def begin_step(self) -> None:
        if self.dirty:
            self.flush()
        if self._unsaved:
            for span in spans(self._unsaved, len(self.array)):
                self._before[span] = self.array[span]
            self._unsaved = 0

    def end_step(self, step: int) -> None:
        if self.dirty:
            self.flush()
        slot = step % HISTORY
        if stale := self._unsaved | self._moved[slot]:
            history = self._started_history()
            for span in spans(stale, len(self.array)):
                np.subtract(self.array[span], self._before[span], history.layers[slot, span])
            history.changes[slot].record(stale)
            self._moved[slot] = self._unsaved
            self.moving = any(self._moved)

    def vouch_for(
        self, cells: NDArray[np.intp], strides: NDArray[Any], step: int, lines: int
    ) -> None:
        """Have `strides` at flat `cells` in `step` drawn as motion, however sudden they are.

        It puts them in the steps before too, wherever those would make them look like a jump.
        """
        history, least = self._started_history(), abs(strides).astype(np.float32) / HEADROOM
        for slot in ((step - 1) % HISTORY, (step - 2) % HISTORY):
            layer = history.layers[slot].reshape(-1)
            if len(doubted := (abs(layer.take(cells)) < least).nonzero()[0]):
                layer[cells.take(doubted)] = strides.take(doubted)
                history.changes[slot].record(lines)
                self._moved[slot] |= lines

    @property
    def moving_lines(self) -> int:
        return self._moved[0] | self._moved[1] | self._moved[2]

    def rows_moved_in(self, step: int) -> list[NDArray[np.intp]]:
        """Those that are drawn short of their values until the next step, in pieces."""
        if self.history is None:
            return []
        deltas = self.history.layers[step % HISTORY]
        return [
            (deltas[span] != 0).ravel().nonzero()[0] // deltas.shape[1] + span.start
            for span in spans(self._moved[step % HISTORY], len(deltas))
        ]

    def _started_history(self) -> History:
        if self.history is None:
            self.history = History(np.zeros((HISTORY, *self.array.shape), np.float32))
        return self.history

    def between_steps(
        self, rows: NDArray[np.intp], step: int, step_seconds: float, lags: NDArray[Any]
    ) -> NDArray[Any]:
        """`rows` as they are drawn: each `lags` of a step short of its value."""
        values = self.values_at(rows)
        if self.history is not None and self.moving:
            layers, kick = self.history.layers, self.kick * step_seconds
            latest = layers[step % HISTORY].take(rows, axis=0)
            before, earlier = layers[(step - 1) % HISTORY], layers[(step - 2) % HISTORY]
            if np.count_nonzero(latest) > _FEW_MOVERS:
                before, earlier = before.take(rows, axis=0), earlier.take(rows, axis=0)
                values -= lags[:, None] * believable_motion(latest, before, earlier, kick)
                return values
            places, parts = latest.nonzero()
            for at in zip(places.tolist(), parts.tolist(), strict=True):
                cell = rows.item(at[0]), at[1]
                deltas = latest.item(at), before.item(cell), earlier.item(cell)
                values[at] -= lags.item(at[0]) * believable_motion(*deltas, kick)
        return values


class SnapshotColumn(MotionColumn):
    """Keeps the values at the start of each step, and leaves the subtraction to the GPU.

    That is one pass over a large array where a DeltaColumn makes three, but it cannot tell when
    in a step a write came. Writes between steps show in a copy of the rows, or of a sample of many.
    """

    __slots__ = ("_sample", "_stale_layers", "tracked")

    def __init__(self, default: Sequence[float], capacity: int) -> None:
        super().__init__(default, np.float32, capacity)
        self.tracked = True
        self._stale_layers = 0
        self._sample = b""

    def track(self, tracked: bool) -> None:
        """Start or stop keeping a history. Either way, the past is forgotten."""
        self.tracked, self.history, self.moving = tracked, None, False

    def forget(self, rows: NDArray[np.intp]) -> None:
        """Make `rows` look as if they had always been where they are."""
        if self.history is not None:
            self.history.layers[:, rows] = self.array[rows]
            for changes in self.history.changes:
                changes.record(ALL_LINES)

    def record(self, lines: int) -> None:
        self.changes.record(lines)
        self._stale_layers = HISTORY
        self.moving = self.history is not None

    def begin_step(self, step: int) -> None:
        if self.history is None:
            if self.tracked:
                self.history, self._stale_layers = History(np.stack([self.array] * HISTORY)), 0
        elif self._stale_layers:
            self.history.layers[step % HISTORY] = self.array
            self.history.changes[step % HISTORY].record(ALL_LINES)
            self._stale_layers -= 1
            self.moving = self._stale_layers > 0

    def end_step(self) -> None:
        if self.history is not None:
            self._sample = self.array[:: _sample_stride(len(self.array))].tobytes()

    def between_steps(self, step: int, kick: float, lag: float) -> NDArray[Any]:
        """All rows as they are drawn: `lag` of a step short of their values."""
        values = self.array.astype(np.float64)
        if lag and self.history is not None:
            past = [
                values,
                *(self.history.layers[(step - age) % HISTORY] for age in range(HISTORY)),
            ]
            with np.errstate(invalid="ignore"):  # An item may be parked at infinity.
                latest, before, earlier = (past[age] - past[age + 1] for age in range(HISTORY))
                values -= lag * np.nan_to_num(believable_motion(latest, before, earlier, kick))
        return values

    def discount_writes_between_steps(self) -> bool:
        """Take such writes out of the motion. Return False if that leaves none to speak of."""
        stride = _sample_stride(len(self.array))
        now = self.array[::stride]
        if (sample := now.tobytes()) == self._sample or len(sample) != len(self._sample):
            return True
        at_end = np.frombuffer(self._sample, np.float32).reshape(now.shape)
        changed = (now != at_end).any(axis=1).nonzero()[0]
        if stride > 1 and len(changed) * 4 > len(now):
            return False
        self.forget(changed * stride)
        self._sample = sample
        return True


def _sample_stride(rows: int) -> int:
    return 1 if rows <= _ALL_SAMPLED else rows // _SAMPLED_ROWS | 1

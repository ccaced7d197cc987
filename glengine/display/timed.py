"""What a node can do in time: updates, timers, tweens and coroutines."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar, overload

from glengine.core.events import Callback, Handle
from glengine.core.misuse import check_takes_one, not_assignable
from glengine.display.goals import find_goals
from glengine.timing.easing import EaseLike
from glengine.timing.routines import Routine
from glengine.timing.tasks import SHORTEST_INTERVAL, Task, TickHook, Timer, Update
from glengine.timing.ticks import checked_ticks
from glengine.timing.tweens import Tween

if TYPE_CHECKING:
    from glengine.display.stage import Stage

Decorator = Callable[[Callback], Handle]
_Task = TypeVar("_Task", bound=Task)


class Timed:
    """A part of Node. All of this runs only while the node is on a stage, and waits meanwhile."""

    __slots__ = ()

    _timed_tasks: dict[Task, None] | None
    _tree_stage: Stage | None

    @not_assignable("call it with your function, as in node.on_update(move)")
    def on_update(self, callback: Callable[[float], object]) -> Handle:
        """Call `callback(dt)` in every fixed step while this node is on a stage."""
        check_takes_one(callback, "the step's length in seconds")
        return self._start_task(Update(callback))

    @overload
    def after(self, seconds: float) -> Decorator: ...
    @overload
    def after(self, seconds: float, callback: Callable[[], object]) -> Handle: ...
    def after(self, seconds: float, callback: Callback | None = None) -> Handle | Decorator:
        """Call `callback()` once, when this node has been on a stage for `seconds` more."""
        ticks = checked_ticks("seconds", seconds)
        if callback is None:
            return lambda function: self._start_task(Timer(function, ticks, 0))
        return self._start_task(Timer(callback, ticks, 0))

    @overload
    def every(self, seconds: float) -> Decorator: ...
    @overload
    def every(self, seconds: float, callback: Callable[[], object]) -> Handle: ...
    def every(self, seconds: float, callback: Callback | None = None) -> Handle | Decorator:
        """Call `callback()` each `seconds` on a stage, several times in a step if need be."""
        ticks = checked_ticks("seconds", seconds, SHORTEST_INTERVAL)
        if callback is None:
            return lambda function: self._start_task(Timer(function, ticks, ticks))
        return self._start_task(Timer(callback, ticks, ticks))

    def on_tick(self, callback: Callable[[float], object]) -> Handle:
        """Call `callback(seconds)` once a frame: after the steps of each `tick` or `advance`.

        It is called however many steps ran, even while paused, so it is for looks and not logic.
        """
        return self._start_task(TickHook(callback))

    def tween(
        self,
        seconds: float,
        ease: EaseLike = "linear",
        *,
        delay: float = 0,
        repeat: float = 0,
        yoyo: bool = False,
        of: object = None,
        on_complete: Callable[[], object] | None = None,
        **targets: Any,
    ) -> Tween:
        """Take attributes from their values at the start to `targets`, over `seconds`.

            bird.tween(0.4, "in_out_sine", y=bird.y - 8, yoyo=True, repeat=True)

        `yoyo` comes back again, in as many seconds more. `repeat` is how many more times to play,
        or True for ever. `of` is an object to change in place of this node, such as a filter. An
        attribute that is being tweened already is taken over.
        """
        tween = Tween(self, find_goals)
        tween._add_move(seconds, ease, delay, repeat, yoyo, of, on_complete, targets)
        return self._start_task(tween)

    def wait(self, seconds: float) -> Tween:
        """A pause, to await in a coroutine or to begin a sequence. 0 lasts until the next step."""
        return self._start_task(Tween(self, find_goals)._add_pause(seconds))

    def cancel_tweens(self) -> None:
        """Cancel every tween that was started on this node, but not plain waits."""
        for task in tuple(self._timed_tasks or ()):
            if isinstance(task, Tween) and task._changes_anything:
                task.cancel()

    def start_coroutine(
        self, coroutine: Coroutine[Any, Any, Any] | Callable[[], Coroutine[Any, Any, Any]]
    ) -> Routine:
        """Run a coroutine to its first `await` now, and on from there while this is on a stage.

        It also takes an `async def` function with no arguments, so it works as a decorator.
        """
        started = coroutine() if inspect.iscoroutinefunction(coroutine) else coroutine
        if not isinstance(started, Coroutine):
            raise TypeError(f"a coroutine comes from an `async def` function; {started!r} did not")
        return self._start_task(Routine(started))._begin()

    def _move_tasks(self) -> None:
        scheduler = None if self._tree_stage is None else self._tree_stage._step_scheduler
        for task in tuple(self._timed_tasks or ()):
            if task.active:  # A tween that starts may cancel another.
                task.run_on(scheduler)

    def _start_task(self, task: _Task) -> _Task:
        """Make a new task this node's, once its arguments have passed."""
        if (tasks := self._timed_tasks) is None:
            tasks = self._timed_tasks = {}  # type: ignore[misc]
        task._owner, tasks[task] = tasks, None
        if (stage := self._tree_stage) is not None:
            task._scheduler = stage._step_scheduler
            task._resume(stage._step_scheduler)
        return task

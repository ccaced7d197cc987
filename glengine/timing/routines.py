"""Runs `async def` functions in game time, with no event loop."""

from __future__ import annotations

import inspect
import types
from collections.abc import Awaitable, Callable, Coroutine, Generator, Sequence
from typing import Any

from glengine.core.events import checked_callback
from glengine.timing.futures import Cancelled, Future
from glengine.timing.scheduler import Scheduler
from glengine.timing.tasks import Task, Update

_WHO_AM_I = object()


class Routine(Task):
    """A coroutine that was started on a node. Awaiting it gives what it returns.

    `cancel()` closes it, which runs its `finally` blocks, and cancels the tween, wait or coroutine
    that it alone is awaiting.
    """

    __slots__ = ("_alarm", "_awaited", "_coroutine", "_ending", "_running")

    def __init__(self, coroutine: Coroutine[Any, Any, Any], owner: dict[Task, None]) -> None:
        super().__init__(_cannot_be_called, owner)
        self._coroutine = coroutine
        self._ending = Future(self.cancel)
        self._awaited: Future | None = None
        self._alarm: list[Any] | None = None
        self._running = False

    def __await__(self) -> Generator[Future, None, Any]:
        return self._ending.__await__()

    def cancel(self) -> None:
        if self.active:
            super().cancel()
            self._ending.cancel()
            if not self._running:  # Or it is closed at its next await.
                self._close()

    def _start(self, scheduler: Scheduler | None) -> Routine:
        # Even off a stage: Python warns of a coroutine that is dropped before it has begun.
        self.run_on(scheduler)
        self._proceed()
        return self

    def _close(self) -> None:
        awaited, self._awaited = self._awaited, None
        if awaited is not None:
            awaited._abandon()
        self._coroutine.close()

    def _resume(self, scheduler: Scheduler) -> None:
        if (awaited := self._awaited) is not None:
            awaited._watch(self._wake)
            if awaited.done:
                awaited._unwatch(self._wake)
                self._alarm = scheduler.set_alarm(scheduler.now, self._proceed)

    def _suspend(self, scheduler: Scheduler) -> None:
        # Nothing that lives on may hold this, or a node that has left would never be freed.
        if self._awaited is not None:
            self._awaited._unwatch(self._wake)
        if self._alarm is not None:
            scheduler.clear_alarm(self._alarm)
            self._alarm = None

    def _wake(self) -> None:
        scheduler, awaited = self._scheduler, self._awaited
        assert scheduler is not None
        assert awaited is not None
        if isinstance(awaited._error, Cancelled):
            # Not now, or two that keep taking a tween from each other would never let go.
            self._alarm = scheduler.set_alarm(scheduler.next_step, self._proceed)
        else:
            self._proceed()

    def _proceed(self) -> None:
        self._awaited = self._alarm = None
        try:
            self._awaited = self._run_to_next_await()
        except StopIteration as stop:
            result = stop.value
        except Cancelled:
            self.cancel()
            return
        except BaseException as error:
            super().cancel()
            is_awaited = bool(self._ending._waiters)
            self._ending.fail(error)
            if is_awaited:
                return
            raise
        else:
            if not self.active:
                self._close()
            elif self._scheduler is not None:
                self._resume(self._scheduler)
            return
        super().cancel()
        self._ending.resolve(result)

    def _run_to_next_await(self) -> Future:
        self._running = True
        try:
            request = self._coroutine.send(None)
            while not isinstance(request, Future):
                if request is _WHO_AM_I:
                    request = self._coroutine.send(self)
                else:
                    problem = "a node's coroutine cannot await asyncio's objects; use node.wait()"
                    request = self._coroutine.throw(TypeError(f"{problem}. It got {request!r}"))
            return request
        finally:
            self._running = False


def wait_all(*awaitables: Awaitable[Any]) -> Coroutine[Any, Any, list[Any]]:
    """Await several things at once. It gives their results in a list."""

    async def wait() -> list[Any]:
        results = await _first(len(awaitables), awaitables) if awaitables else {}
        return [results[place] for place in range(len(awaitables))]

    _check_awaitable(awaitables)
    return wait()


def wait_any(*awaitables: Awaitable[Any]) -> Coroutine[Any, Any, tuple[int, Any]]:
    """Await the first of several things to end, and cancel the rest. It gives `(index, result)`."""

    async def wait() -> tuple[int, Any]:
        return (await _first(1, awaitables)).popitem()

    if not awaitables:
        raise ValueError("wait_any needs something to wait for")
    _check_awaitable(awaitables)
    return wait()


def wait_until(condition: Callable[[], object]) -> Coroutine[Any, Any, None]:
    """Await `condition()` being true. It is asked at once, and then in each step."""

    async def wait() -> None:
        parent = await _current_routine()
        while not condition():
            step = Future()
            update = Update(step.resolve, parent._owner)
            update.run_on(parent._scheduler)
            try:
                await step
            finally:
                update.cancel()

    checked_callback(condition)
    return wait()


async def _first(count: int, awaitables: Sequence[Awaitable[Any]]) -> dict[int, Any]:
    """The results of the first `count` to end, by place. Each is followed by its own routine."""
    parent = await _current_routine()
    results: dict[int, Any] = {}
    followers: list[Routine] = []

    def cancel_followers() -> None:
        while followers:
            followers.pop().cancel()

    async def follow(place: int) -> None:
        try:
            results[place] = await awaitables[place]
        except (Exception, Cancelled) as error:
            cancel_followers()
            outcome.fail(error)
        else:
            if len(results) == count:
                cancel_followers()
                outcome.resolve(dict(results))

    outcome = Future(cancel_followers)
    for place in range(len(awaitables)):
        followers.append(Routine(follow(place), parent._owner)._start(parent._scheduler))
    if outcome.done:
        cancel_followers()
    first: dict[int, Any] = await outcome
    return first


@types.coroutine
def _current_routine() -> Generator[object, Routine, Routine]:
    return (yield _WHO_AM_I)


def _check_awaitable(awaitables: Sequence[object]) -> None:
    for wrong in awaitables:
        if not inspect.isawaitable(wrong):
            for coroutine in filter(inspect.iscoroutine, awaitables):
                coroutine.close()
            raise TypeError(f"{wrong!r} cannot be awaited; a tween, wait or coroutine can")


def _cannot_be_called(*args: object) -> None:
    raise TypeError("this coroutine has been started already; await it, or cancel() it")

"""Runs `async def` functions in game time, with no event loop."""

from __future__ import annotations

import inspect
import types
from collections.abc import Awaitable, Callable, Coroutine, Generator, Sequence
from typing import Any

from glengine.core.events import checked_callback
from glengine.timing.futures import Cancelled, Future
from glengine.timing.scheduler import Scheduler
from glengine.timing.tasks import Poll, Task

_WHO_AM_I = object()


class Routine(Task):
    """A coroutine that was started on a node. Awaiting it gives what it returns.

    `cancel()` closes it, which runs its `finally` blocks, and cancels the tween, wait or coroutine
    that it alone is awaiting.
    """

    __slots__ = ("_awaited", "_coroutine", "_ending", "_running")

    def __init__(self, coroutine: Coroutine[Any, Any, Any]) -> None:
        self.callback, self._interval = _cannot_be_called, 0
        self._scheduler = self._bucket = None
        self._coroutine = coroutine
        self._ending = Future(self.cancel)
        self._awaited: Future | None = None
        self._running = False

    def __await__(self) -> Generator[Future, None, Any]:
        return self._ending.__await__()

    def cancel(self) -> None:
        if self.active:
            super().cancel()
            self._ending.cancel()
            if not self._running:  # Or it is closed at its next await.
                self._close()

    def _begin(self) -> Routine:
        # Even off a stage: Python warns of a coroutine that is dropped before it has begun.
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
                scheduler.alarms.set(self, scheduler.now)

    def _suspend(self, scheduler: Scheduler) -> None:
        # Nothing that lives on may hold this, or a node that has left would never be freed.
        if self._awaited is not None:
            self._awaited._unwatch(self._wake)
        scheduler.alarms.clear(self)

    def _wake(self) -> None:
        scheduler, awaited = self._scheduler, self._awaited
        assert scheduler is not None
        assert awaited is not None
        if isinstance(awaited._error, Cancelled):
            # Not now, or two that keep taking a tween from each other would never let go.
            scheduler.alarms.set(self, scheduler.next_step)
        else:
            self._proceed()

    def _ring(self) -> None:
        self._proceed()

    def _proceed(self) -> None:
        self._awaited = None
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
            if self not in self._owner:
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
    """Await `condition()` being true. It is asked at once, and then after each step's updates."""

    async def wait() -> None:
        if condition():
            return
        met = Future()

        def ask(dt: float) -> None:
            try:
                if not condition():
                    return
            except (Exception, Cancelled) as error:
                met.fail(error)
            else:
                met.resolve()

        poll = Poll(ask)
        poll.start_beside(await _current_routine())
        try:
            await met
        finally:
            poll.cancel()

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
        follower = Routine(follow(place))
        follower.start_beside(parent)
        followers.append(follower._begin())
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

"""What a coroutine can wait for: a result that comes later."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from typing import Any

from glengine.core.events import Callback, Handle


class Cancelled(BaseException):
    """Raised at an `await` whose subject was cancelled. Uncaught, it quietly ends the coroutine."""


class Future:
    """A result that comes later, for coroutines to await.

        answer = Future()
        stage.on("key_down", lambda event: answer.resolve(event.key))
        key = await answer

    Only the first of `resolve`, `fail` and `cancel` counts. Call them on the stage's thread. A
    class becomes awaitable with `def __await__(self): return self.future.__await__()`.

    `on_abandon` is called if the last coroutine that awaits this is cancelled.
    """

    __slots__ = ("_error", "_on_abandon", "_value", "_waiters", "done")

    def __init__(self, on_abandon: Callable[[], object] | None = None) -> None:
        self.done = False
        """Whether it has been resolved, has failed or was cancelled."""
        self._value: Any = None
        self._error: BaseException | None = None
        self._on_abandon = on_abandon
        self._waiters: dict[Callable[[], None], None] = {}

    def __await__(self) -> Generator[Future, None, Any]:
        if not self.done:
            yield self
        if self._error is not None:
            raise self._error
        return self._value

    def resolve(self, value: object = None) -> None:
        """Make `await` give `value`. Coroutines that are waiting go on now."""
        self._settle(value, None)

    def fail(self, error: BaseException) -> None:
        """Make `await` raise `error`."""
        if not isinstance(error, BaseException):
            raise TypeError(f"a Future fails with an exception, not {error!r}")
        self._settle(None, error)

    def cancel(self) -> None:
        """Make `await` raise Cancelled."""
        self._settle(None, Cancelled())

    def _settle(self, value: object, error: BaseException | None) -> None:
        if self.done:
            return
        self.done, self._value, self._error, self._on_abandon = True, value, error, None
        if len(self._waiters) == 1:
            return self._waiters.popitem()[0]()
        with ExitStack() as wakers:  # So that one that raises does not strand the rest.
            for waiter in reversed(self._waiters):
                wakers.callback(self._wake, waiter)

    def _wake(self, waiter: Callable[[], None]) -> None:
        if waiter in self._waiters:
            del self._waiters[waiter]
            waiter()

    def _watch(self, waiter: Callable[[], None]) -> None:
        self._waiters[waiter] = None

    def _unwatch(self, waiter: Callable[[], None]) -> None:
        self._waiters.pop(waiter, None)

    def _abandon(self) -> None:
        if self._on_abandon is not None and not self._waiters:
            self._on_abandon()


class NextEvent(Future):
    """The next of some events. It stops listening while those who await it are off the stage."""

    __slots__ = ("_events", "_has_happened", "_listen", "_listeners")

    def __init__(
        self,
        listen: Callable[[str, Callback], Handle],
        events: Iterable[str],
        has_happened: Callable[[], bool] = bool,
    ) -> None:
        super().__init__(self.cancel)
        self._listen, self._events, self._has_happened = listen, events, has_happened
        self._listeners: list[Handle] = []
        self._start_listening()

    def _start_listening(self) -> None:
        if self._has_happened():
            self.resolve()
        elif not (self.done or self._listeners):
            self._listeners = [self._listen(event, self._hear) for event in self._events]

    def _stop_listening(self) -> None:
        while self._listeners:
            self._listeners.pop().cancel()

    def _hear(self, *args: object) -> None:
        self.resolve(args[0] if len(args) == 1 else args or None)

    def _settle(self, value: object, error: BaseException | None) -> None:
        self._stop_listening()
        super()._settle(value, error)

    def _watch(self, waiter: Callable[[], None]) -> None:
        self._start_listening()
        super()._watch(waiter)

    def _unwatch(self, waiter: Callable[[], None]) -> None:
        super()._unwatch(waiter)
        if not self._waiters:
            self._stop_listening()

"""Callbacks that can be cancelled, and lists of them by event name."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

Callback: TypeAlias = Callable[..., object]


def checked_callback(callback: Callback) -> Callback:
    if not callable(callback):
        raise TypeError(f"the callback must be a function, not {callback!r}")
    if inspect.iscoroutinefunction(callback):
        raise TypeError(
            f"{callback!r} is an `async def`, which a call does not run; "
            "use a plain function that passes it to node.start_coroutine()"
        )
    return callback


class Handle:
    """A registered callback. `cancel()` ends it, at any time and any number of times.

    Calling the handle calls the callback, so a decorated function still works as a function.
    """

    __slots__ = ("_owner", "callback")

    def __init__(self, callback: Callback, owner: "dict[Any, None]") -> None:
        self.callback = checked_callback(callback)
        """The function that was registered."""
        self._owner = owner
        owner[self] = None

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.callback(*args, **keywords)

    @property
    def active(self) -> bool:
        """False once it is cancelled or, for a one-shot timer, has fired."""
        return self in self._owner

    def cancel(self) -> None:
        """Never call the callback again."""
        self._owner.pop(self, None)


class Listeners:
    """The callbacks of one node, by event."""

    __slots__ = ("_by_event",)

    def __init__(self) -> None:
        self._by_event: dict[str, dict[Handle, None]] = {}

    def add(self, event: str, callback: Callback) -> Handle:
        return Handle(callback, self._by_event.setdefault(event, {}))

    def has_any(self, events: Iterable[str]) -> bool:
        return any(map(self._by_event.get, events))

    def callbacks(self, event: str) -> Iterator[Callback]:
        """The listeners in order. They may add or cancel listeners as they are called."""
        if handles := self._by_event.get(event):
            for handle in tuple(handles):
                if handle in handles:
                    yield handle.callback

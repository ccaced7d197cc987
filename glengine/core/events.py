"""Callbacks that can be cancelled, and lists of them by event name."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType, MethodType
from typing import Any, TypeAlias

Callback: TypeAlias = Callable[..., object]


def do_nothing(*args: object) -> None:
    """Stands in for a callback that is gone, so that a loop over many need not ask each."""


def checked_callback(callback: Callback) -> Callback:
    # The usual kinds first, as asking `inspect` takes longer than starting a timer.
    function = callback.__func__ if type(callback) is MethodType else callback
    if type(function) is FunctionType and not function.__code__.co_flags & inspect.CO_COROUTINE:
        return callback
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


class Listener(Handle):
    """`_hear` is the callback until it is cancelled."""

    __slots__ = ("_hear",)

    def __init__(self, callback: Callback, owner: "dict[Any, None]") -> None:
        Handle.__init__(self, callback, owner)
        self._hear = callback

    def cancel(self) -> None:
        self._hear = do_nothing
        self._owner.pop(self, None)


class Listeners:
    """The callbacks of one node, by event."""

    __slots__ = ("by_event",)

    def __init__(self) -> None:
        self.by_event: dict[str, dict[Listener, None]] = {}

    def add(self, event: str, callback: Callback) -> Handle:
        return Listener(callback, self.by_event.setdefault(event, {}))

    def has_any(self, events: Iterable[str]) -> bool:
        return any(map(self.by_event.get, events))

    def callbacks(self, event: str) -> Iterator[Callback]:
        """The listeners in order. They may add or cancel listeners as they are called."""
        if listeners := self.by_event.get(event):
            for listener in tuple(listeners):
                if listener in listeners:
                    yield listener.callback

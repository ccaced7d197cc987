"""Callbacks that are all called in turn, as quickly as a loop over a list of them."""

from itertools import islice

from glengine.core.events import Callback, Handle, do_nothing


class Roster:
    """One that is added while they are being called waits until the next time."""

    __slots__ = ("_calling", "_calls", "places")

    def __init__(self) -> None:
        self.places: dict[Handle, int] = {}
        self._calls: list[Callback] = []  # One that has gone leaves `do_nothing` for a while.
        self._calling = False

    def add(self, handle: Handle) -> None:
        self.places[handle] = len(self._calls)
        self._calls.append(handle.callback)

    def remove(self, handle: Handle) -> None:
        self._calls[self.places.pop(handle)] = do_nothing
        self._close_gaps()

    def call_each(self, seconds: float) -> None:
        self._calling = True
        try:
            for call in islice(self._calls, len(self._calls)):
                call(seconds)
        finally:
            self._calling = False
            self._close_gaps()

    def _close_gaps(self) -> None:
        if len(self._calls) > 1.5 * len(self.places) and not self._calling:
            self._calls = [handle.callback for handle in self.places]
            self.places = {handle: place for place, handle in enumerate(self.places)}

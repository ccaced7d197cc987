"""Callbacks that are all called in turn, as quickly as a loop over a list of them."""

from itertools import islice

from glengine.core.events import Callback, Handle, do_nothing


class Roster:
    """One that is added while they are being called waits until the next time.

    One that leaves and comes back meanwhile keeps its turn, and is last from then on.
    """

    __slots__ = ("_calling", "_calls", "_vacated", "places")

    def __init__(self) -> None:
        self.places: dict[Handle, int] = {}
        self._calls: list[Callback] = []  # One that has gone leaves `do_nothing` for a while.
        self._calling = False
        self._vacated: dict[Handle, int] = {}  # The places of those that left during the calls.

    def add(self, handle: Handle) -> None:
        self.places[handle] = len(self._calls)
        self._calls.append(handle.callback)
        if handle in self._vacated:
            self._calls[self._vacated[handle]] = handle.callback

    def remove(self, handle: Handle) -> None:
        self._calls[place := self.places.pop(handle)] = do_nothing
        if self._calling:
            self._calls[self._vacated.setdefault(handle, place)] = do_nothing
        else:
            self._close_gaps()

    def call_each(self, seconds: float) -> None:
        self._calling = True
        try:
            for call in islice(self._calls, len(self._calls)):
                call(seconds)
        finally:
            self._calling = False
            if self._vacated:
                for place in self._vacated.values():
                    self._calls[place] = do_nothing
                self._vacated.clear()
                self._close_gaps()

    def _close_gaps(self) -> None:
        if len(self._calls) > 1.5 * len(self.places):
            self._calls = [handle.callback for handle in self.places]
            self.places = {handle: place for place, handle in enumerate(self.places)}

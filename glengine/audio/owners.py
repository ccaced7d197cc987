"""Ties voices to a node, as timers are."""

from __future__ import annotations

from typing import Any

from glengine.audio.voice import Voice
from glengine.core.events import Handle, do_nothing
from glengine.timing.scheduler import Scheduler
from glengine.timing.tasks import Task


def tie(voice: Voice, node: Any) -> None:
    """Start `voice` when `node` is on a stage, and stop it when that leaves."""
    if "_owned_voices" not in vars(node):
        vars(node)["_owned_voices"] = node._start_task(_OwnedVoices(node))
    node._owned_voices.add(voice)


class _OwnedVoices(Task):
    __slots__ = ("_node", "_voices", "_watch")

    def __init__(self, node: Any) -> None:
        self.callback, self._scheduler = do_nothing, None
        self._node = node
        self._voices: list[Voice] = []
        self._watch: Handle | None = None

    def add(self, voice: Voice) -> None:
        # Pruned here, since voices end on the device's thread, which must leave nodes alone.
        self._voices = [*(each for each in self._voices if not each.ended), voice]
        voice._hold(self._scheduler is None)
        if self._scheduler is None and self._stage_above() is not None:
            self._wait_in_scene()

    def _resume(self, scheduler: Scheduler) -> None:
        self._stop_watching()
        for voice in self._voices:
            voice._hold(False)

    def _suspend(self, scheduler: Scheduler) -> None:
        self._voices = [each for each in self._voices if not each.ended]  # It may be dying away.
        if self._stage_above() is None:
            self._stop()
        elif self._voices:
            self._wait_in_scene()

    def _wait_in_scene(self) -> None:
        """A frozen scene's nodes count as off the stage, so none is told when it is removed."""
        for voice in self._voices:
            voice._hold(True)
        self._watch = self._watch or self._stage_above().on_tick(self._stop_if_removed)

    def _stop_if_removed(self, seconds: float) -> None:
        if self._stage_above() is None:
            self._stop()

    def _stop(self) -> None:
        self._stop_watching()
        for voice in self._voices:
            if not voice.ended:
                voice.stop()

    def _stop_watching(self) -> None:
        if self._watch is not None:
            self._watch.cancel()
            self._watch = None

    def _stage_above(self) -> Any:
        root = self._node
        while root.parent is not None:
            root = root.parent
        return root._tree_stage

"""Ties voices to a node, as timers are."""

from __future__ import annotations

from typing import Any

from glengine.audio.voice import Voice
from glengine.timing.scheduler import Scheduler
from glengine.timing.tasks import Task


def tie(voice: Voice, node: Any) -> None:
    """Start `voice` when `node` is on a stage, and stop it when that leaves."""
    if "_owned_voices" not in vars(node):
        vars(node)["_owned_voices"] = node._start_task(_OwnedVoices, tie, node=node)
    owned = node._owned_voices
    # Pruned here, since voices end on the device's thread, which must leave nodes alone.
    owned.voices = [*(each for each in owned.voices if not each.ended), voice]
    voice._hold(node.stage is None)


class _OwnedVoices(Task):
    __slots__ = ("_node", "voices")

    def __init__(self, callback: Any, owner: dict[Task, None], node: Any) -> None:
        super().__init__(callback, owner)
        self._node = node
        self.voices: list[Voice] = []

    def _resume(self, scheduler: Scheduler) -> None:
        for voice in self.voices:
            voice._hold(False)

    def _suspend(self, scheduler: Scheduler) -> None:
        root = self._node
        while root.parent is not None:
            root = root.parent
        for voice in self.voices:
            if voice.ended:  # It may be dying away.
                continue
            if root.stage is None:
                voice.stop()
            else:  # It is still in the tree, in a scene that is paused.
                voice._hold(True)

"""One screen of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Unpack

from glengine.display.attributes import SizedOptions, Sort
from glengine.display.container import Container

if TYPE_CHECKING:
    from glengine.display.scenes import Scenes
    from glengine.display.stage import Stage


class Scene(Container):
    """A container that `stage.scenes` shows. Override the hooks, or listen for the same events.

        class Title(Scene):
            def on_enter(self) -> None:
                self.add(Text("Press any key"))

        stage.scenes.switch(Title(), transition="fade")

    While it is paused, or on its way out, it is drawn but frozen: its nodes count as off the
    stage, so their updates, timers, clips and voices wait, and `stage` is None for them once
    the step or the event that froze it is over.
    """

    events: ClassVar[tuple[str, ...]] = ("enter", "exit", "pause", "resume")

    _scene_stack: Scenes | None = None
    _scene_left: tuple[Stage, int] | None = None  # The stage, and the step in which it left.

    def __init__(
        self, sort: Sort = None, *, x: float = 0.0, y: float = 0.0, **options: Unpack[SizedOptions]
    ) -> None:
        options.setdefault("hit_area", "everywhere")  # So that it hears clicks on empty space.
        super().__init__(sort, x=x, y=y, **options)

    def remove(self) -> None:
        """Leave the stack, wherever in it, as `pop` would. It waits for a change under way."""
        if self._scene_stack is None:
            super().remove()
        else:
            self._scene_stack._withdraw(self)

    def _set_own_stage(self, stage: Stage | None) -> None:
        if (old := self._tree_stage) is not None:
            self._scene_left = None if stage else (old, old._step_scheduler.steps)
        super()._set_own_stage(stage)

    def _stage_just_left(self) -> Stage | None:
        if self._scene_left is None:
            return None
        stage, step = self._scene_left
        in_callback = stage._step_scheduler._stepping or stage.input._delivering
        return stage if in_callback and stage._step_scheduler.steps == step else None

    def on_enter(self) -> None:
        """It has just been put on the stage."""

    def on_exit(self) -> None:
        """It is about to be taken off the stage."""

    def on_pause(self) -> None:
        """Another scene is about to be pushed over it."""

    def on_resume(self) -> None:
        """The scene over it has been popped."""

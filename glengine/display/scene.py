"""One screen of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Unpack

from glengine.display.attributes import SizedOptions, Sort
from glengine.display.container import Container

if TYPE_CHECKING:
    from glengine.display.scenes import Scenes


class Scene(Container):
    """A container that `stage.scenes` shows. Override the hooks, or listen for the same events.

        class Title(Scene):
            def on_enter(self) -> None:
                self.add(Text("Press any key"))

        stage.scenes.switch(Title(), transition="fade")

    While it is paused, or on its way out, it is drawn but frozen: its nodes count as off the
    stage, so their updates, timers, clips and voices wait, and `stage` is None for them.
    """

    events: ClassVar[tuple[str, ...]] = ("enter", "exit", "pause", "resume")

    _scene_stack: Scenes | None = None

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

    def on_enter(self) -> None:
        """It has just been put on the stage."""

    def on_exit(self) -> None:
        """It is about to be taken off the stage."""

    def on_pause(self) -> None:
        """Another scene is about to be pushed over it."""

    def on_resume(self) -> None:
        """The scene over it has been popped."""

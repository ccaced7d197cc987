"""One screen of a game."""

from typing import ClassVar, Unpack

from glengine.display.attributes import SizedOptions, Sort
from glengine.display.container import Container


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

    def __init__(
        self, sort: Sort = None, *, x: float = 0.0, y: float = 0.0, **options: Unpack[SizedOptions]
    ) -> None:
        options.setdefault("hit_area", "everywhere")  # So that it hears clicks on empty space.
        super().__init__(sort, x=x, y=y, **options)

    def on_enter(self) -> None:
        """It has just been put on the stage."""

    def on_exit(self) -> None:
        """It is about to be taken off the stage."""

    def on_pause(self) -> None:
        """Another scene is about to be pushed over it."""

    def on_resume(self) -> None:
        """The scene over it has been popped."""

"""Plays a particle effect."""

import glengine as ge
from glengine.cli.parts import BACKGROUND, FONT_SIZE, FOOTER, GAP

WIDTH, HEIGHT = 800, 600
_POSE_STEP = 0.1
_LONGEST_POSE = 10


class EffectViewer(ge.Stage):
    """An effect that ends starts again."""

    def __init__(self, emitter: ge.Emitter) -> None:
        super().__init__(WIDTH, HEIGHT + FOOTER, BACKGROUND)
        self.emitter = self.add(emitter)
        emitter.position = WIDTH / 2, HEIGHT / 2
        emitter.on("complete", emitter.start)
        self.footer = self.add(ge.Text(x=GAP, y=HEIGHT, font_size=FONT_SIZE))
        self.show_count()
        self.every(_POSE_STEP, self.show_count)
        self.on("key_down", self.press)
        self.on("pointer_down", lambda event: self.emitter.teleport(event.x, event.y))
        self.on("pointer_move", self.drag)

    def show(self, emitter: ge.Emitter) -> None:
        """Change to a newer effect."""
        emitter.position = self.emitter.position
        emitter.on("complete", emitter.start)
        self.emitter.remove()
        self.emitter = self.add(emitter)
        self.add(self.footer)

    def pose(self) -> None:
        """Run until it is in full flow."""
        life, duration = max(self.emitter.life), self.emitter.duration
        seconds = life if duration is None else min(life, duration + life / 4)
        self.advance(min(max(seconds, 1 / self.step_rate), _LONGEST_POSE))
        self.show_count()

    def show_count(self) -> None:
        keys = "Drag: move    Space: pause    Esc: quit"
        self.footer.text = f"{keys}    {self.emitter.count:,} particles"

    def drag(self, event: ge.Event) -> None:
        if self.input.buttons:
            self.emitter.position = event.x, event.y

    def press(self, event: ge.Event) -> None:
        if event.key == "space":
            self.paused = not self.paused
        elif event.key == "escape":
            self.quit()

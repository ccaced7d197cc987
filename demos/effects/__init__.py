"""A duel of spells, and a page that shows every blend mode.

It plays by itself. 1, 2 and 3 cast at the golem, and a click casts the next spell at the pointer.
B switches the bloom, and Tab turns the page.

Read `pictures`, `spells`, `duel` and `modes`, in that order.
"""

import glengine as ge

from ..battle import HEIGHT, WIDTH
from .duel import Duel
from .modes import Modes

SPELL_HINT = "1: slashes    2: meteors    3: lightning    Click: cast there    B: bloom"


class Effects(ge.Stage):
    def __init__(self) -> None:
        super().__init__(WIDTH, HEIGHT, background="#120e22")
        self.duel, self.modes = Duel(), Modes()
        self.page: ge.Container = self.add(self.duel)
        # Beside the page and not in it, so that no filter touches it.
        self.hint = self.add(ge.Text(x=WIDTH / 2, y=HEIGHT - 14, anchor=0.5, font_size=13))
        self.hint.outline, self.hint.alpha = 1.5, 0.75
        self.show(self.duel)
        self.on("key_down", self.press)
        self.on("pointer_down", self.click)

    def show(self, page: ge.Container) -> None:
        self.page.remove()  # Off the stage, its timers and particles wait.
        self.page = self.insert(0, page)
        keys = f"{SPELL_HINT}    Tab: blend modes" if page is self.duel else "Tab: spells"
        self.hint.text = f"{keys}    Esc: leave"

    def press(self, event: ge.Event) -> None:
        match event.key:
            case "escape":
                self.quit()
            case "tab":
                self.show(self.modes if self.page is self.duel else self.duel)
            case "b" if self.page is self.duel:
                self.duel.bloom.strength = 0 if self.duel.bloom.strength else Duel.BLOOM
            case "1" | "2" | "3" if self.page is self.duel:
                self.duel.cast(int(event.key) - 1)

    def click(self, event: ge.Event) -> None:
        if self.page is self.duel:
            self.duel.cast_next((event.x, event.y))


def build() -> Effects:
    return Effects()


def pose(stage: Effects) -> None:
    """All three spells at once."""
    for key, seconds in (("2", 0.52), ("1", 0.3), ("3", 0.11)):
        stage.input.feed("key_down", key=key)
        stage.input.feed("key_up", key=key)
        stage.advance(seconds)

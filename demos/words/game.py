"""The stage: it lays the parts out, and turns input into moves."""

from __future__ import annotations

from itertools import cycle
from random import Random

import glengine as ge

from .board import Board
from .cards import BLUE, BRIGHT, CARD, GOLD, GREEN, RED, Clues, Controls
from .meter import FrameMeter
from .puzzle import SIDE, Cell, Puzzle
from .themes import THEMES
from .tiles import State

WIDTH, HEIGHT = 930, 630
FLASH_SECONDS = 0.7


class Words(ge.Stage):
    def __init__(self, seed: int | None) -> None:
        super().__init__(WIDTH, HEIGHT, background="#0f1824", fit="resize")
        self.random = Random(seed)
        self.themes = cycle(self.random.sample(list(THEMES), len(THEMES)))
        self.redrawing = False
        self.meter = FrameMeter()
        self.flash: list[tuple[list[Cell], State]] = []
        self.flash_timer: ge.Handle | None = None
        self.submit_on_release = False
        self.deal()
        self.on("resize", lambda event: self.lay_out())
        self.on("pointer_down", self.press_pointer)
        self.on("pointer_move", self.drag_pointer)
        self.on("pointer_up", self.release_pointer)
        self.on("key_down", self.press_key)
        self.on("text", self.type_letter)
        self.on_tick(self.show_frame)

    def show_frame(self, seconds: float) -> None:
        """Once a frame, where `on_update` would run once a step."""
        self.meter.count_frame()
        self.controls.timing.text = self.meter.reading
        if self.redrawing:
            self.board.redraw()

    # What is shown

    def lay_out(self) -> None:
        """The board is two cards square, and the cards go beside it or beneath it."""
        wide = self.width >= self.height
        across, down = (3, 2) if wide else (2, 3)
        card = min(self.width / (across + 0.1), self.height / (down + 0.1))
        # An even pitch and a whole corner put each tile's texels exactly on pixels.
        pitch = 2 * max(int(card / SIDE), 1)
        card = pitch * SIDE // 2
        x, y = (self.width - across * card) // 2, (self.height - down * card) // 2
        first = (x + 2 * card, y) if wide else (x, y + 2 * card)
        second = x + (across - 1) * card, y + (down - 1) * card
        actions = {"Hint: 1": self.hint, "New: 2": self.deal, "Redraw: Tab": self.switch_drawing}
        self.clear()
        self.board = self.add(Board(self.puzzle.letters, pitch, x, y))
        self.clues = self.add(Clues(self.puzzle, card / CARD, *first))
        self.controls = self.add(Controls(actions, card / CARD, *second))
        self.refresh(pop=False)

    def refresh(self, pop: bool = True) -> None:
        puzzle, mode = self.puzzle, self.controls.mode
        found: list[tuple[list[Cell], State]] = [(puzzle.homes[w], "right") for w in puzzle.found]
        self.board.show([*found, *self.flash, (puzzle.selection, "selected")], pop)
        self.clues.refresh()
        if puzzle.selection:
            self.controls.say(puzzle.word, BLUE)
        elif not puzzle.missing:
            self.controls.say("Solved! Enter plays on", GOLD)
        else:
            self.controls.say(*self.verdict or (f"{len(puzzle.missing)} to find", BRIGHT))
        mode.text = "Tiles redrawn every frame" if self.redrawing else "Tiles baked once"
        mode.color = RED if self.redrawing else GREEN
        self.controls.timing.text = self.meter.reading

    def end_flash(self) -> None:
        if self.flash_timer:
            self.flash_timer.cancel()
        self.flash = []
        self.verdict: tuple[str, str] | None = None

    # Moves

    def deal(self) -> None:
        self.puzzle = Puzzle(next(self.themes), self.random)
        self.end_flash()
        self.lay_out()

    def hint(self) -> None:
        self.puzzle.hint()

    def switch_drawing(self) -> None:
        self.redrawing, self.meter = not self.redrawing, FrameMeter()

    def submit(self) -> None:
        path, word = self.puzzle.selection, self.puzzle.word
        if not path:
            return
        self.end_flash()
        if points := self.puzzle.submit():
            self.flash, self.verdict = [(path, "right")], (f"{word} +{points}", GREEN)
        else:
            self.flash, self.verdict = [(path, "wrong")], (word, RED)

        def fade() -> None:
            self.end_flash()
            self.refresh()

        self.flash_timer = self.after(FLASH_SECONDS, fade)

    # Input

    def press_pointer(self, event: ge.Event) -> None:
        if event.button != "left":
            self.puzzle.selection = []
        elif action := self.controls.action_at(event.x, event.y):
            action()
        elif cell := self.board.cell_at(event.x, event.y):
            self.submit_on_release = self.puzzle.selection[-1:] == [cell]
            self.puzzle.select(cell)
        self.refresh()

    def drag_pointer(self, event: ge.Event) -> None:
        cell, selection = self.board.cell_at(event.x, event.y), self.puzzle.selection
        if "left" not in self.input.buttons or not cell or selection[-1:] == [cell]:
            return
        if self.puzzle.can_extend(cell) and (cell not in selection or cell == selection[-2]):
            self.puzzle.select(cell)
            self.submit_on_release = True
            self.refresh()

    def release_pointer(self, event: ge.Event) -> None:
        if self.submit_on_release:
            self.submit_on_release = False
            if len(self.puzzle.selection) == 1:  # A change of mind, and not a guess.
                self.puzzle.selection = []
            self.submit()
            self.refresh()

    def type_letter(self, event: ge.Event) -> None:
        if event.text.isalpha():
            letters = self.puzzle.word + event.text.upper()
            if self.puzzle.spell(letters):
                self.refresh()
            else:
                self.controls.say(f"No {letters} here", RED)

    def press_key(self, event: ge.Event) -> None:
        match event.key:
            case "enter" | "kp_enter":
                (self.submit if self.puzzle.missing else self.deal)()
            case "backspace":
                del self.puzzle.selection[-1:]
            case "1":
                self.hint()
            case "2":
                self.deal()
            case "tab":
                self.switch_drawing()
            case "escape":
                self.quit()
            case _:
                return
        self.refresh()

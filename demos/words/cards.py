"""The two square cards beside the board: the clues, and the controls."""

from __future__ import annotations

import math
from collections.abc import Callable

import glengine as ge

from .puzzle import Puzzle

CARD = 300  # Units a side, before the card is scaled to the window.
LEFT, RIGHT, MIDDLE = 28, CARD - 28, CARD / 2
BRIGHT, DIM, GREEN, BLUE, RED, GOLD = "#eef3f8", "#8fa3b8", "#62e06f", "#5cc8ff", "#ff7a70", "gold"
HELP = (
    "Drag or click across touching tiles, or type. "
    "Click the last tile again or press Enter to submit."
)


class Card(ge.Container):
    def __init__(self, zoom: float, x: float, y: float) -> None:
        super().__init__(x=x, y=y, scale=zoom)
        self.add_plate(ge.Rect(10, 10, CARD - 20, CARD - 20), 18, "#1e2d40", "#172334")

    def add_plate(self, box: ge.Rect, radius: float, top: str, bottom: str) -> None:
        # A canvas follows the screen's density but not its node's scale, so draw it at full size.
        zoom = self.scale_x
        canvas = ge.Canvas(math.ceil(box.width * zoom), math.ceil(box.height * zoom), pivot=0)
        canvas.scale(zoom, zoom)
        canvas.fill_style = fill = canvas.create_linear_gradient(0, 0, 0, box.height)
        fill.add_color_stop(0, top)
        fill.add_color_stop(1, bottom)
        canvas.stroke_style = "rgba(255,255,255,.09)"
        canvas.round_rect(1, 1, box.width - 2, box.height - 2, radius)
        canvas.fill()
        canvas.stroke()
        self.add(ge.Sprite(canvas, x=box.x, y=box.y, scale=1 / zoom))

    def add_line(
        self, x: float, y: float, size: float, color: str, text: str = "", weight: int = 500
    ) -> ge.Text:
        """Text that grows away from the nearer edge, or both ways from the middle."""
        anchor = {RIGHT: 1, MIDDLE: 0.5}.get(x, 0), 0.5
        return self.add(
            ge.Text(text, x=x, y=y, font_size=size, color=color, weight=weight, anchor=anchor)
        )


class Clues(Card):
    def __init__(self, puzzle: Puzzle, zoom: float, x: float, y: float) -> None:
        super().__init__(zoom, x, y)
        self.puzzle = puzzle
        self.add_line(LEFT, 36, 11, DIM, "THEME")
        self.add_line(RIGHT, 36, 11, DIM, "SCORE")
        self.add_line(LEFT, 59, 23, BRIGHT, puzzle.theme, weight=700)
        self.score = self.add_line(RIGHT, 59, 23, GOLD, weight=700)
        self.words = {
            word: self.add_line(LEFT, 100 + 27 * row, 18, DIM, weight=600)
            for row, word in enumerate(sorted(puzzle.homes, key=lambda word: (len(word), word)))
        }
        for word, line in self.words.items():
            line.letter_spacing = 3
            self.add_line(RIGHT, line.y, 13, DIM, str(len(word)))

    def refresh(self) -> None:
        self.score.text = self.puzzle.score
        for word, line in self.words.items():
            found, given = word in self.puzzle.found, self.puzzle.letters_given[word]
            line.text = word if found else word[:given].ljust(len(word), "_")
            line.color = GREEN if found else BRIGHT


class Controls(Card):
    def __init__(
        self, actions: dict[str, Callable[[], None]], zoom: float, x: float, y: float
    ) -> None:
        super().__init__(zoom, x, y)
        self.message = self.add_line(MIDDLE, 48, 26, BRIGHT, weight=700)
        help_text = self.add_line(MIDDLE, 102, 12.5, DIM, HELP, weight=400)
        help_text.wrap, help_text.align = RIGHT - LEFT, "center"
        self.buttons: dict[ge.Rect, Callable[[], None]] = {}
        pitch = (RIGHT - LEFT + 8) / len(actions)
        for place, (caption, action) in enumerate(actions.items()):
            box = ge.Rect(LEFT + place * pitch, 144, pitch - 8, 52)
            self.buttons[box] = action
            self.add_plate(box, 10, "#38506c", "#283b52")
            name, key = caption.split(": ")
            centre = box.x + box.width / 2
            self.add_line(centre, 162, 13, BRIGHT, name, weight=600).anchor = 0.5
            self.add_line(centre, 180, 11, DIM, key).anchor = 0.5
        self.mode = self.add_line(MIDDLE, 228, 15, BRIGHT, weight=600)
        self.timing = self.add_line(MIDDLE, 254, 13, DIM)

    def say(self, text: str, color: str) -> None:
        self.message.text, self.message.color, self.message.font_size = text, color, 26
        if self.message.width > RIGHT - LEFT:
            self.message.font_size *= (RIGHT - LEFT) / self.message.width

    def action_at(self, stage_x: float, stage_y: float) -> Callable[[], None] | None:
        x, y = self.to_local(stage_x, stage_y)
        for box, action in self.buttons.items():
            if box.left <= x < box.right and box.top <= y < box.bottom:
                return action
        return None

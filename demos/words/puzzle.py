"""The rules: words of one theme wind through the grid, and each cell is in exactly one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, product
from random import Random

from .themes import THEMES

SIDE = 6
LETTER_POINTS, BONUS_POINTS, HINT_COST = 10, 25, 15
Cell = tuple[int, int]  # Column and row.
CELLS: list[Cell] = [(column, row) for row, column in product(range(SIDE), repeat=2)]


def touch(one: Cell, other: Cell) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def _winding_path(random: Random) -> list[Cell]:
    """Through every cell, without crossing itself. Each move ties one end back into the path."""
    path = [(SIDE - 1 - column if row % 2 else column, row) for column, row in CELLS]
    for _ in range(400):
        if random.random() < 0.5:
            path.reverse()
        end = path[-1]
        joint = random.choice([cell for cell in path if touch(cell, end)])
        crossed = {(end[0], joint[1]), (joint[0], end[1])}
        if crossed not in map(set, pairwise(path)):
            after = path.index(joint) + 1
            path[after:] = reversed(path[after:])
    return path


def _words_that_fill(choices: tuple[str, ...], random: Random) -> list[str]:
    while True:
        words = random.sample(choices, random.randint(6, 7))
        if sum(map(len, words)) == len(CELLS):
            return words


class Puzzle:
    def __init__(self, theme: str, random: Random) -> None:
        self.theme, path = theme, iter(_winding_path(random))
        self.homes = {
            word: [next(path) for _ in word] for word in _words_that_fill(THEMES[theme], random)
        }
        self.letters = {
            cell: letter
            for word, home in self.homes.items()
            for cell, letter in zip(home, word, strict=True)
        }
        self.letters_given = dict.fromkeys(self.homes, 1)
        self.found: list[str] = []
        self.bonuses: list[str] = []
        self.selection: list[Cell] = []
        self.score = 0

    @property
    def word(self) -> str:
        return "".join(self.letters[cell] for cell in self.selection)

    @property
    def missing(self) -> list[str]:
        return [word for word in self.homes if word not in self.found]

    @property
    def free_cells(self) -> list[Cell]:
        return [cell for word in self.missing for cell in self.homes[word]]

    def can_extend(self, cell: Cell) -> bool:
        return cell in self.free_cells and bool(self.selection) and touch(cell, self.selection[-1])

    def select(self, cell: Cell) -> None:
        """Go back to `cell`, go on to it, or start again from it."""
        if cell in self.selection:
            del self.selection[self.selection.index(cell) + 1 :]
        elif self.can_extend(cell):
            self.selection.append(cell)
        else:
            self.selection = [cell] if cell in self.free_cells else []

    def spell(self, letters: str) -> bool:
        """Select cells that spell `letters`, if any do. A hidden word's own come first."""
        own = (
            self.homes[word][: len(letters)] for word in self.missing if word.startswith(letters)
        )
        path = next(own, None) or next(self._paths(letters, []), None)
        if path is not None:
            self.selection = path
        return path is not None

    def submit(self) -> int:
        """Clear the selection, and return the points that it earned.

        A word takes its own cells however it was traced, so the rest can always be found.
        """
        word, points = self.word, 0
        if word in self.missing:
            self.found.append(word)
            points = LETTER_POINTS * len(word)
        elif word in THEMES[self.theme] and word not in self.found + self.bonuses:
            self.bonuses.append(word)
            points = BONUS_POINTS
        self.selection = []
        self.score += points
        return points

    def hint(self) -> None:
        """Give away one more letter of the first word that has one to give."""
        for word in self.missing:
            if self.letters_given[word] < len(word):
                self.letters_given[word] += 1
                self.score -= HINT_COST
                return

    def _paths(self, letters: str, start: list[Cell]) -> Iterator[list[Cell]]:
        if not letters:
            yield start
            return
        for cell in self.free_cells:
            reached = not start or (cell not in start and touch(cell, start[-1]))
            if reached and self.letters[cell] == letters[0]:
                yield from self._paths(letters[1:], [*start, cell])

"""Labels, and long wrapped text."""

import string
from collections.abc import Iterator
from itertools import count, cycle

import numpy as np

from bench.data import WIDTH, Data

PROSE_SIZE, MARGIN = 12, 10
WRAP = WIDTH - 2 * MARGIN
_VOCABULARY, _PARAGRAPH, _ADDED = 2_000, 100, 60  # Words.


def _words(size: int, seed: int) -> list[str]:
    """Made-up words, each with the space or the new line that follows it."""
    random, letters = np.random.default_rng(6), np.array(list(string.ascii_lowercase))
    lengths = random.integers(2, 9, _VOCABULARY)
    known = [
        "".join(row[:n])
        for row, n in zip(random.choice(letters, (_VOCABULARY, 8)).tolist(), lengths, strict=True)
    ]
    picks = np.random.default_rng(seed).integers(_VOCABULARY, size=size).tolist()
    return [known[pick] + (" " if n % _PARAGRAPH else "\n") for n, pick in enumerate(picks, 1)]


def pages(data: Data) -> Iterator[str]:
    """Texts of `data.size` words. Each paragraph starts with a number, so none comes twice."""
    drafts = ["".join(_words(data.size, seed)).strip().split("\n") for seed in range(7)]
    for number, paragraphs in zip(count(), cycle(drafts)):
        yield "\n".join(f"{number} {paragraph}" for paragraph in paragraphs)


def additions(data: Data) -> Iterator[tuple[str, str | None]]:
    """A text, and the word just added to it. Now and then it starts again, and that is None."""
    words = _words(_ADDED, 7)
    for text in pages(data):
        yield text, None
        for word in words:
            text += f" {word.strip()}"
            yield text, f" {word.strip()}"

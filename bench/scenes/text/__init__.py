"""Labels, and long wrapped text. raylib neither shapes nor kerns it."""

import string
from collections.abc import Iterator, Sequence
from itertools import count, cycle
from typing import Any

import numpy as np

from bench.data import WIDTH, Data
from bench.engines.base import Update
from bench.workload import Workload, faster

LABEL_SIZE = 16
PROSE_SIZE, MARGIN = 12, 10
WRAP = WIDTH - 2 * MARGIN
_VOCABULARY, _PARAGRAPH, _ADDED = 2_000, 100, 60  # Words.


def label_places(data: Data) -> list[tuple[int, int]]:
    """On whole pixels, where every engine is at its quickest and they agree on the picture."""
    return [(x, y) for x, y in data.positions.astype(int).tolist()]


def scores(data: Data) -> Iterator[list[str]]:
    """A text for each label. None comes twice, so no cache of whole strings can help."""
    for frame in count(1):
        yield [f"Score: {n}" for n in range(frame * data.size, (frame + 1) * data.size)]


def change_scores(labels: Sequence[Any], data: Data) -> Update:
    texts = scores(data)

    def update(dt: float) -> None:
        for label, text in zip(labels, next(texts), strict=True):
            label.text = text

    return update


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


_LABELS = Workload("labels", "text.labels", 300, "{n} labels that all change", faster(10))
# The first frames meet new words, and so time the filling of caches.
_WRAP = Workload("wrap", "text.wrapped", 1_000, "{n} wrapped words, laid out anew", warm_frames=7)

ROWS = (
    _LABELS,
    Workload("labels-still", "text.labels_still", 2_000, "{n} still labels", work=1),
    _WRAP,
    Workload("wrap-append", "text.appended", 1_000, "A word added to {n} wrapped words"),
    _LABELS.drawn(),
    _WRAP.drawn(),
)

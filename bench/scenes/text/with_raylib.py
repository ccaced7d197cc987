import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import repeat
from typing import Any

import numpy as np
import raylib as rl

from bench.data import Data
from bench.engines.base import Update
from bench.engines.immediate import run_all
from bench.engines.with_raylib import LINE_HEIGHT, WHITE, Runner, font
from bench.scenes.text import (
    LABEL_SIZE,
    MARGIN,
    PROSE_SIZE,
    WRAP,
    additions,
    label_places,
    pages,
    scores,
)


def _writer(size: int) -> Callable[[Iterable[bytes], Iterable[Any]], None]:
    letters = font(size)
    style = repeat(letters.baseSize), repeat(0), repeat(WHITE)
    return lambda texts, places: run_all(map(rl.DrawTextEx, repeat(letters), texts, places, *style))


def labels_still(engine: Runner, data: Data) -> Update:
    write, places = _writer(LABEL_SIZE), engine.places(np.array(label_places(data)))
    texts = [text.encode() for text in next(scores(data))]
    return lambda dt: write(texts, places)


def labels(engine: Runner, data: Data) -> Update:
    write, places = _writer(LABEL_SIZE), engine.places(np.array(label_places(data)))
    texts = scores(data)
    return lambda dt: write(map(str.encode, next(texts)), places)


def _page(engine: Runner, data: Data, texts: Iterator[str]) -> Update:
    """It does not wrap text, so this does, keeping each word's width and each paragraph's lines."""
    letters, write = font(PROSE_SIZE), _writer(PROSE_SIZE)
    places = [engine.place(MARGIN, MARGIN + n * PROSE_SIZE * LINE_HEIGHT) for n in range(data.size)]

    @cache
    def width_of(word: str) -> float:
        return rl.MeasureTextEx(letters, f"{word} ".encode(), letters.baseSize, 0).x

    @lru_cache(data.size // 10)
    def lines_of(paragraph: str) -> list[bytes]:
        lines, room = [[]], WRAP
        for word in paragraph.split():
            if (width := width_of(word)) > room:
                lines.append([])
                room = WRAP
            lines[-1].append(word)
            room -= width
        return [" ".join(line).encode() for line in lines]

    return lambda dt: write(itertools.chain(*map(lines_of, next(texts).split("\n"))), places)


def wrapped(engine: Runner, data: Data) -> Update:
    return _page(engine, data, pages(data))


def appended(engine: Runner, data: Data) -> Update:
    return _page(engine, data, (text for text, _ in additions(data)))

from typing import Any

import pyglet

from bench.data import HEIGHT, Data
from bench.engines.base import Update
from bench.engines.pyglet_family import PygletEngine, font
from bench.scenes.text import (
    LABEL_SIZE,
    MARGIN,
    PROSE_SIZE,
    WRAP,
    additions,
    change_scores,
    label_places,
    pages,
    scores,
)


def _batch(engine: PygletEngine) -> "pyglet.graphics.Batch":
    """One batch draws all the text together."""
    engine.drawn, engine.upright = pyglet.graphics.Batch(), True
    return engine.drawn


def _labels(engine: PygletEngine, data: Data) -> list[Any]:
    batch = _batch(engine)
    engine.kept = [
        engine.label(text, x, HEIGHT - y, anchor_y="top", batch=batch, **font(LABEL_SIZE))
        for text, (x, y) in zip(next(scores(data)), label_places(data), strict=True)
    ]
    return engine.kept


def labels_still(engine: PygletEngine, data: Data) -> None:
    _labels(engine, data)


def labels(engine: PygletEngine, data: Data) -> Update:
    # begin_update(), and editing only the digits in the document, are no quicker.
    return change_scores(_labels(engine, data), data)


def wrapped(engine: PygletEngine, data: Data) -> Update:
    texts = pages(data)
    box = {"width": WRAP, "multiline": True, "anchor_y": "top"}
    page = engine.label(
        "", MARGIN, HEIGHT - MARGIN, batch=_batch(engine), **box, **font(PROSE_SIZE)
    )

    def update(dt: float) -> None:
        page.text = next(texts)

    return update


def appended(engine: PygletEngine, data: Data) -> Update:
    # This layout flows only the lines that an edit touches.
    document, texts = pyglet.text.document.UnformattedDocument(" "), additions(data)
    document.set_style(0, 0, {**font(PROSE_SIZE), "color": (255, 255, 255, 255)})
    engine.kept = pyglet.text.layout.IncrementalTextLayout(
        document, x=MARGIN, width=WRAP, height=HEIGHT - MARGIN, multiline=True, batch=_batch(engine)
    )

    def update(dt: float) -> None:
        text, word = next(texts)
        if word:
            document.insert_text(len(document.text), word)
        else:
            document.text = text

    return update

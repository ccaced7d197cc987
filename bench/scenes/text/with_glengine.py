import glengine as ge
from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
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


def _labels(engine: Runner, data: Data) -> list[ge.Text]:
    return [
        engine.stage.add(ge.Text(text, x=x, y=y, font_size=LABEL_SIZE))
        for text, (x, y) in zip(next(scores(data)), label_places(data), strict=True)
    ]


def labels_still(engine: Runner, data: Data) -> None:
    _labels(engine, data)


def labels(engine: Runner, data: Data) -> Update:
    return change_scores(_labels(engine, data), data)


def _page(engine: Runner) -> ge.Text:
    return engine.stage.add(ge.Text(x=MARGIN, y=MARGIN, font_size=PROSE_SIZE, wrap=WRAP))


def wrapped(engine: Runner, data: Data) -> Update:
    page, texts = _page(engine), pages(data)

    def update(dt: float) -> None:
        page.text = next(texts)

    return update


def appended(engine: Runner, data: Data) -> Update:
    page, texts = _page(engine), additions(data)

    def update(dt: float) -> None:
        page.text = next(texts)[0]

    return update

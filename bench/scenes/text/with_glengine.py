import glengine as ge
from bench.data import Data
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.text import MARGIN, PROSE_SIZE, WRAP, additions, pages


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

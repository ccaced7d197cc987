from functools import lru_cache

from bench.data import Data
from bench.engines.base import Update
from bench.engines.pygame_family import PygameEngine, font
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


def labels_still(engine: PygameEngine, data: Data) -> Update:
    letters = font(LABEL_SIZE)
    rendered = [letters.render(text, True, "white") for text in next(scores(data))]
    places = [
        each.get_frect(topleft=at) for each, at in zip(rendered, label_places(data), strict=True)
    ]
    pictures = [engine.adopt(each) for each in rendered]
    return lambda dt: engine.stamp(places, pictures)


def labels(engine: PygameEngine, data: Data) -> Update:
    letters, texts, places = font(LABEL_SIZE), scores(data), label_places(data)

    def update(dt: float) -> None:
        for text, (x, y) in zip(next(texts), places, strict=True):
            engine.blit_once(letters.render(text, True, "white"), x, y)

    return update


def wrapped(engine: PygameEngine, data: Data) -> Update:
    letters, texts = font(PROSE_SIZE), pages(data)

    def update(dt: float) -> None:
        engine.blit_once(letters.render(next(texts), True, "white", None, WRAP), MARGIN, MARGIN)

    return update


def appended(engine: PygameEngine, data: Data) -> Update:
    # Only a paragraph that has changed is rendered again.
    letters, texts = font(PROSE_SIZE), additions(data)
    render = lru_cache(data.size // 10)(
        lambda text: engine.adopt(letters.render(text, True, "white", None, WRAP))
    )

    def update(dt: float) -> None:
        y = MARGIN
        for paragraph in map(render, next(texts)[0].split("\n")):
            engine.blit(paragraph, MARGIN, y)
            y += paragraph.height

    return update

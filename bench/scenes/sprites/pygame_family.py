from functools import lru_cache
from types import SimpleNamespace

from bench.data import HEIGHT, WIDTH, Data
from bench.engines.base import Update
from bench.engines.pygame_family import PygameEngine, font
from bench.scenes.loops import keep_score
from bench.scenes.sprites import SCORE_SIZE
from bench.scenes.sprites.immediate import objects


def flappy(engine: PygameEngine, data: Data) -> Update:
    score, letters = SimpleNamespace(text="0"), font(SCORE_SIZE)
    play = keep_score(objects(engine, data), score)
    render = lru_cache(1)(lambda text: engine.adopt(letters.render(text, True, "white")))

    def update(dt: float) -> None:
        play(dt)
        engine.blit(render(score.text), WIDTH / 2, HEIGHT / 2)

    return update

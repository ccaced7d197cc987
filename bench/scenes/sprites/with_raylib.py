from types import SimpleNamespace

import raylib as rl

from bench.data import HEIGHT, WIDTH, Data
from bench.engines.base import Update
from bench.engines.with_raylib import WHITE, Runner, font
from bench.scenes.loops import keep_score
from bench.scenes.sprites import SCORE_SIZE
from bench.scenes.sprites.immediate import objects


def flappy(engine: Runner, data: Data) -> Update:
    score, letters = SimpleNamespace(text="0"), font(SCORE_SIZE)
    play, place = keep_score(objects(engine, data), score), engine.place(WIDTH / 2, HEIGHT / 2)

    def update(dt: float) -> None:
        play(dt)
        rl.DrawTextEx(letters, score.text.encode(), place, letters.baseSize, 0, WHITE)

    return update

from itertools import cycle

import glengine as ge
from bench.data import FPS, HEIGHT, WIDTH, Data, pairs
from bench.engines.base import Update
from bench.engines.with_glengine import Runner
from bench.scenes.timing import GLIDE, LONGEST_PERIOD, listener, periods


def clips(engine: Runner, data: Data) -> None:
    animation = ge.Animation(engine.frames(), fps=FPS)
    for (x, y), speed, frame in zip(
        pairs(data.positions), data.speeds.tolist(), data.start_frames.tolist(), strict=True
    ):
        engine.stage.add(ge.MovieClip(animation, x=x, y=y, speed=speed, frame=frame))


def listeners(engine: Runner, data: Data) -> None:
    clips(engine, data)
    for clip in engine.stage.children:
        clip.on("frame", listener)


def timers(engine: Runner, data: Data) -> None:
    for period in periods(data):
        engine.stage.every(period, listener)
    engine.stage.advance(LONGEST_PERIOD)


def coroutines(engine: Runner, data: Data) -> None:
    async def patrol(period: float) -> None:
        while True:
            await engine.stage.wait(period)
            listener()

    for period in periods(data):
        engine.stage.start_coroutine(patrol(period))
    engine.stage.advance(LONGEST_PERIOD)


def tweens(engine: Runner, data: Data) -> None:
    sprites = engine.sprites(data)
    ends = pairs(data.positions + GLIDE)
    for sprite, end, seconds in zip(sprites, ends, data.speeds.tolist(), strict=True):
        sprite.tween(seconds, "in_out_quad", position=end, yoyo=True, repeat=True)


def cross_fades(engine: Runner, data: Data, transition: str = "cross_fade") -> Update:
    first, second, director = ge.Scene(), ge.Scene(), engine.stage.scenes
    engine.sprites_at(data.positions, first)
    engine.sprites_at((WIDTH, HEIGHT) - data.positions, second)
    director.switch(first)
    scenes = cycle([second, first])
    return lambda dt: director.busy or director.switch(next(scenes), transition)


def slides(engine: Runner, data: Data) -> Update:
    return cross_fades(engine, data, "slide")

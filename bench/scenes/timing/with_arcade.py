import pyglet

from bench.data import DT, Data
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.timing import LONGEST_PERIOD, listener, periods


def listeners(engine: Runner, data: Data) -> Update:
    sprites, textures, changes = engine.sprites(data), engine.textures, data.clip_changes()
    for sprite, frame in zip(sprites, data.start_frames.tolist(), strict=True):
        sprite.texture = textures[frame]
    callbacks = [listener] * data.size

    def update(dt: float) -> None:
        for index, frame in next(changes):
            sprites[index].texture = textures[frame]
            callbacks[index](frame)

    return update


def timers(engine: Runner, data: Data) -> Update:
    now = 0.0
    engine.show([])
    clock = pyglet.clock.Clock(lambda: now)
    for period in periods(data):
        clock.schedule_interval(listener, period)

    def update(dt: float) -> None:
        nonlocal now
        now += dt
        clock.tick()

    for _ in range(round(LONGEST_PERIOD / DT)):
        update(DT)
    return update

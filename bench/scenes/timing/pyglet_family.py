import pyglet

from bench.data import DT, Data
from bench.engines.base import Update
from bench.engines.pyglet_family import PygletEngine
from bench.scenes.timing import LONGEST_PERIOD, listener, periods


def timers(engine: PygletEngine, data: Data) -> Update:
    now = 0.0
    engine.draw_with(lambda: None)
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

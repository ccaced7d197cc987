import numpy as np

from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.immediate import ImmediateEngine
from bench.scenes.loops import move_by_xy
from bench.scenes.sprites import SMALL_BATCH, depths


def still(engine: ImmediateEngine, data: Data) -> Update:
    places = engine.places(data.corners())
    return lambda dt: engine.stamp(places)


def cached(engine: ImmediateEngine, data: Data) -> Update:
    engine.clear()
    engine.stamp_array(data.corners())
    engine.draw()
    pixels = engine.read().copy()
    pixels[..., 3] = 255
    baked = engine.picture(pixels)
    return lambda dt: engine.blit(baked, 0, 0)


def batch(engine: ImmediateEngine, data: Data) -> Update:
    corners, steps = data.corners(), data.steps()
    return lambda dt: engine.stamp_array(np.add(corners, next(steps), out=corners))


def small_batches(engine: ImmediateEngine, data: Data) -> Update:
    return batch(engine, Data(data.size * SMALL_BATCH))


def objects(engine: ImmediateEngine, data: Data) -> Update:
    places, steps = engine.places(data.corners()), data.step_lists()

    def update(dt: float) -> None:
        engine.move(places, next(steps))
        engine.stamp(places)

    return update


def objects_xy(engine: ImmediateEngine, data: Data) -> Update:
    places = engine.places(data.corners())
    move = move_by_xy(places, data)

    def update(dt: float) -> None:
        move(dt)
        engine.stamp(places)

    return update


def churn(engine: ImmediateEngine, data: Data) -> Update:
    # A dict keeps its order, and puts a key that comes back last.
    live, replacements = dict(enumerate(engine.places(data.corners()))), data.replacement_lists()
    place, half = engine.place, SIDE / 2

    def update(dt: float) -> None:
        for index, (x, y) in next(replacements):
            del live[index]
            live[index] = place(x - half, y - half)
        engine.stamp(live.values())

    return update


churn_sweep = churn


def ysort(engine: ImmediateEngine, data: Data) -> Update:
    corners, steps = data.corners(), data.steps()

    def update(dt: float) -> None:
        corners[: data.active] += next(steps)
        engine.stamp_array(corners.take(corners[:, 1].argsort(), axis=0))

    return update


def zsort(engine: ImmediateEngine, data: Data) -> Update:
    places = np.fromiter(engine.places(data.corners()), object)
    z, changes = data.positions[:, 1].copy(), depths(data)

    def update(dt: float) -> None:
        z[: data.active] = next(changes)
        engine.stamp(places[z.argsort()].tolist())

    return update

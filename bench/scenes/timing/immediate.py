import numpy as np

from bench.data import SIDE, Data
from bench.engines.base import Update
from bench.engines.immediate import ImmediateEngine
from bench.scenes.timing import glides, listener


def clips(engine: ImmediateEngine, data: Data) -> Update:
    places, (sheet, frames) = engine.places(data.corners()), engine.sheet()
    parts, shown = np.fromiter(frames, object), data.clip_frames()
    return lambda dt: engine.stamp_parts(sheet, parts[next(shown)].tolist(), places)


def listeners(engine: ImmediateEngine, data: Data) -> Update:
    places, (sheet, frames) = engine.places(data.corners()), engine.sheet()
    parts, changes = [frames[frame] for frame in data.start_frames], data.clip_changes()
    callbacks = [listener] * data.size

    def update(dt: float) -> None:
        for index, frame in next(changes):
            parts[index] = frames[frame]
            callbacks[index](frame)
        engine.stamp_parts(sheet, parts, places)

    return update


def tweens(engine: ImmediateEngine, data: Data) -> Update:
    frames = glides(data)
    return lambda dt: engine.stamp_array(next(frames) - SIDE / 2)

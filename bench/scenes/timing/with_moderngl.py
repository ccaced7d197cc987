from bench.data import FRAMES, Data, strip
from bench.engines.base import Update
from bench.engines.with_moderngl import Runner


def clips(engine: Runner, data: Data) -> Update:
    engine.program = engine.prepare(strip(), FRAMES)
    buffer, frames = engine.ctx.buffer(reserve=4 * data.size, dynamic=True), data.clip_frames()
    engine.show(data, (buffer, "1i/i", "frame"))
    return lambda dt: buffer.write(next(frames))

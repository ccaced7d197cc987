import glengine as ge
from bench.data import FPS, Data, pairs
from bench.engines.with_glengine import Runner
from bench.scenes.timing import LONGEST_PERIOD, listener, periods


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

import glengine as ge
from bench.data import HEIGHT, WIDTH, Data, pairs
from bench.engines.with_glengine import Runner
from bench.scenes.particles import FEW, LIFE, TOP_SPEED


def _emitter(engine: Runner, count: int, x: float, y: float) -> None:
    motion = {"rate": count / LIFE, "life": LIFE, "speed": (0, TOP_SPEED), "prewarm": LIFE}
    engine.stage.add(
        ge.Emitter(engine.texture, x=x, y=y, alpha_over_life=[1], seed=int(x), **motion)
    )


def particles(engine: Runner, data: Data) -> None:
    _emitter(engine, data.size, WIDTH / 2, HEIGHT / 2)


def emitters(engine: Runner, data: Data) -> None:
    for x, y in pairs(data.positions):
        _emitter(engine, FEW, x, y)

import cmath
import random

from arcade.particles import EmitInterval, Emitter, LifetimeParticle

from bench.data import DT, HEIGHT, WIDTH, Data, pairs
from bench.engines.base import Update
from bench.engines.with_arcade import Runner
from bench.scenes.particles import FEW, LIFE, TOP_SPEED


class _Stream(EmitInterval):
    """Fills an emitter in its first update, where running it until it is full takes minutes."""

    def __init__(self, count: int) -> None:
        super().__init__(LIFE / count)
        self.ages = [LIFE * index / count for index in range(count)]

    def how_many(self, delta_time: float, current_particle_count: int) -> int:
        return len(self.ages) or super().how_many(delta_time, current_particle_count)


class _Emitters(list[Emitter]):
    def update(self, dt: float) -> None:
        for emitter in self:
            emitter.update(dt)

    def draw(self) -> None:
        for emitter in self:
            emitter.draw()


def _emitter(engine: Runner, count: int, x: float, y: float) -> Emitter:
    # LifetimeParticle is the cheapest that dies. It does not fade, so no engine's does.
    stream, texture, uniform = _Stream(count), engine.textures[0], random.Random(x).uniform

    def particle(emitter: Emitter) -> LifetimeParticle:
        age = stream.ages.pop() if stream.ages else 0
        velocity = cmath.rect(uniform(0, TOP_SPEED), uniform(0, cmath.tau))
        step, place = velocity * DT, velocity * age
        return LifetimeParticle(
            texture, (step.real, step.imag), LIFE - age, (place.real, place.imag)
        )

    emitter = Emitter((x, y), stream, particle)
    emitter.update(0)
    return emitter


def particles(engine: Runner, data: Data) -> Update:
    engine.drawn = _emitter(engine, data.size, WIDTH / 2, HEIGHT / 2)
    return engine.drawn.update


def emitters(engine: Runner, data: Data) -> Update:
    engine.drawn = _Emitters(_emitter(engine, FEW, x, y) for x, y in pairs(data.positions))
    return engine.drawn.update

import itertools
from collections.abc import Callable
from itertools import cycle

import pygame

from bench.data import Data
from bench.engines.base import Update
from bench.engines.pygame_family import PygameEngine
from bench.scenes.picking import KEYS, Call, heard, probing, sweeping


def _under_point(places: list[pygame.FRect]) -> Callable[[float, float], list[int]]:
    return lambda x, y: pygame.FRect(x, y, 0.01, 0.01).collidelistall(places)


def hit_test(engine: PygameEngine, data: Data) -> Update:
    places = engine.places(data.corners())
    return probing(_under_point(places), data, lambda dt: engine.stamp(places))


def hit_test_moving(engine: PygameEngine, data: Data) -> Update:
    places, steps = engine.places(data.corners()), data.step_lists()

    def play(dt: float) -> None:
        engine.move(places, next(steps))
        engine.stamp(places)

    return probing(_under_point(places), data, play)


def overlapping(engine: PygameEngine, data: Data) -> Call:
    places, hero, centres = engine.places(data.corners()), engine.place(0, 0), data.probes()

    def query() -> object:
        hero.center = next(centres)
        return hero.collidelistall(places)

    return query


overlapping_batch = overlapping


def overlap_pairs(engine: PygameEngine, data: Data) -> Call:
    places = engine.places(data.corners())
    return lambda: list(map(pygame.FRect.colliderect, places, reversed(places)))


def pointer_moves(engine: PygameEngine, data: Data) -> Call:
    under_point = _under_point(engine.places(data.corners()))
    return sweeping(lambda x, y: heard(under_point(x, y)[-1:]), data)


def key_presses(engine: PygameEngine, data: Data) -> Call:
    keys = [pygame.key.key_code(name) for name in itertools.islice(cycle(KEYS), data.size)]

    def press() -> None:
        for key in keys:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
            pygame.event.post(pygame.Event(pygame.KEYUP, key=key))
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN:
                heard(event)

    return press

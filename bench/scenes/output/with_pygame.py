from collections.abc import Iterator

import numpy as np
import pygame
from PIL import Image

from bench.data import DT, SIDE, Data
from bench.engines.with_pygame import Runner
from bench.scenes.output import (
    FILM_FRAMES,
    FILM_SIZE,
    SNAPSHOT_SIZE,
    SNAPSHOTS,
    Command,
    first_picture_command,
)
from bench.scenes.sprites.immediate import batch


def first_png(engine: Runner, data: Data) -> Command:
    return first_picture_command("pygame")


def snapshots(engine: Runner, data: Data) -> Iterator[object]:
    engine.screen = pygame.Surface(SNAPSHOT_SIZE)
    places = [
        engine.place(12 * index - SIDE / 2, 12 * index - SIDE / 2) for index in range(data.size)
    ]
    for number in range(SNAPSHOTS):
        places[0].centerx = number % 100
        engine.clear()
        engine.stamp(places)
        yield Image.frombytes("RGB", SNAPSHOT_SIZE, engine.screen.get_buffer(), "raw", "BGRX")


def film(engine: Runner, data: Data) -> Iterator[object]:
    # It draws straight into the array, in the byte order of its quickest blitter.
    out = np.empty((*FILM_SIZE[::-1], 4), np.uint8)
    engine.screen, engine.update = (
        pygame.image.frombuffer(out, FILM_SIZE, "BGRA"),
        batch(engine, data),
    )
    for _ in range(FILM_FRAMES):
        engine.advance(DT)
        yield out

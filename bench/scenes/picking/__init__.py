"""What is under a point, what overlaps what, and the routing of input."""

import itertools
from collections.abc import Callable
from dataclasses import replace

from bench.data import Data
from bench.engines.base import Update
from bench.workload import Workload, under

POINTER_MOVES = 100
KEYS = "a", "d", "space", "left"

Call = Callable[[], object]


def probing(
    hit_test: Callable[[float, float], object], data: Data, move: Update | None = None
) -> Update:
    probes = data.probes()

    def update(dt: float) -> None:
        if move:
            move(dt)
        hit_test(*next(probes))

    return update


def sweeping(move_to: Callable[[float, float], object], data: Data) -> Call:
    places = list(itertools.islice(data.probes(), POINTER_MOVES))

    def sweep() -> None:
        for x, y in places:
            move_to(x, y)

    return sweep


def heard(*event: object) -> None:
    """A listener that does nothing."""


_HIT = Workload(
    "hit-test", "picking.hit_test", 100_000, "A frame with a hit test among {n}", under(2)
)

ROWS = (
    _HIT,
    replace(
        _HIT,
        name="hit-test-moving",
        scene="picking.hit_test_moving",
        description="A hit test among {n}, {active} moving",
        active=300,
    ),
    replace(
        _HIT,
        name="hit-test-batch",
        scene="picking.hit_test_batch",
        description="A hit test in a moving batch of {n}",
    ),
    Workload(
        "overlapping",
        "picking.overlapping",
        10_000,
        "Which of {n} Sprites overlap one",
        measure="calls",
    ),
    Workload(
        "overlapping-batch",
        "picking.overlapping_batch",
        100_000,
        "Which of a batch of {n} overlap one",
        measure="calls",
    ),
    Workload(
        "overlap-pairs",
        "picking.overlap_pairs",
        1_000,
        "{n} overlap tests of two Sprites",
        measure="calls",
    ),
    Workload(
        "pointer-moves",
        "picking.pointer_moves",
        1_000,
        f"{POINTER_MOVES} pointer moves over {{n}} listening Sprites",
        measure="calls",
    ),
    Workload(
        "key-presses",
        "picking.key_presses",
        500,
        "{n} key presses, fed to one listener",
        measure="calls",
    ),
)

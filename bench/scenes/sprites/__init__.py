"""Crowds of sprites. An engine with no batches moves them by whatever means is quickest."""

from collections.abc import Iterator
from dataclasses import replace

from bench.data import Data, Points
from bench.workload import BEST_PEER, Workload, at_most, faster, under

SMALL_BATCH = 20
SCORE_SIZE = 36
CACHED_GROUP = 50


def depths(data: Data) -> Iterator[Points]:
    """A new z for each of the first `data.active` items. At first, an item's z is its y."""
    return (places[:, 1] for _, places in data.replacements())


_SLOW = ("pyglet",)
_BATCH = Workload(
    "batch", "sprites.batch", 100_000, "{n} moving in a SpriteBatch", faster(300), without=_SLOW
)
_MILLION = Workload(
    "batch-million",
    "sprites.batch_uninterpolated",
    1_000_000,
    "{n} in a batch, not interpolated",
    under(4),
    only=("bare",),
    work=None,
)
_OBJECTS = Workload(
    "objects", "sprites.objects", 100_000, "{n} Sprites moved by position", faster(2), without=_SLOW
)
_CHURN = Workload(
    "churn",
    "sprites.churn",
    10_000,
    "{n} live, {active} removed and added singly",
    faster(15),
    active=200,
)
_STILL = Workload("still", "sprites.still", 100_000, "{n} still Sprites", work=1)
_ANY_PEER = faster(2, BEST_PEER)

ROWS = (
    _BATCH,
    _MILLION,
    replace(_BATCH, name="batch-small", count=100, target=_ANY_PEER, without=()),
    Workload(
        "small-batches",
        "sprites.small_batches",
        1_000,
        f"{{n}} SpriteBatches of {SMALL_BATCH}, all moving",
    ),
    _OBJECTS,
    Workload(
        "objects-floor",
        "sprites.objects_floor",
        100_000,
        "The same loop over {n} hollow objects",
        work=None,
    ),
    Workload(
        "objects-xy",
        "sprites.objects_xy",
        100_000,
        "{n} Sprites moved by x and y",
        faster(2),
        without=_SLOW,
    ),
    replace(_OBJECTS, name="objects-small", count=100, target=_ANY_PEER, without=()),
    Workload(
        "one-moving", "sprites.objects", 100_000, "One Sprite moving among {n}", active=1, work=1
    ),
    Workload("flappy", "sprites.flappy", 15, "A Flappy frame: {n} movers and a score", faster(2)),
    _CHURN,
    replace(
        _CHURN,
        name="churn-sweep",
        scene="sprites.churn_sweep",
        description="{n} live, {active} replaced in one sweep",
        target=_ANY_PEER,
    ),
    Workload(
        "ysort", "sprites.ysort", 20_000, "{n} sorted by y, {active} moving", faster(12), active=300
    ),
    Workload("zsort", "sprites.zsort", 20_000, "{n} sorted by z, {active} changing", active=300),
    Workload(
        "cached-groups",
        "sprites.cached_groups",
        100,
        f"{{n}} cached groups of {CACHED_GROUP}, moving",
    ),
    Workload(
        "create",
        "sprites.still",
        100_000,
        "Making and first drawing {n}",
        faster(3),
        "first-frame",
        without=_SLOW,
    ),
    # Equal costs would miss a strict bar on every other run, so allow for timing noise.
    replace(_STILL, target=at_most(1.1, "still-10")),
    replace(_STILL, name="still-10", count=10, work=None),
    Workload(
        "memory",
        "sprites.still",
        100_000,
        "Memory of a Sprite, among {n}",
        at_most(0.5, "Arcade"),
        "memory",
        only=("arcade",),
        work=None,
    ),
    _BATCH.drawn(count=20_000, target=at_most(1.2, "bare"), work=None),
    _STILL.drawn(
        count=20_000,
        target=at_most(1.2, "bare"),
        description="{n} still, unrotated Sprites",
        work=10,
    ),
    Workload(
        "cached",
        "sprites.cached",
        20_000,
        "{n} still Sprites, cached",
        faster(10, "draw-still"),
        rasterise=True,
        work=1,
    ),
    # GALLIUM_NOOP skips the driver's copy into a texture, so these two rows put it back.
    replace(
        _BATCH,
        name="upload-batch",
        description="Only uploading {n} moving",
        target=None,
        measure="uploads",
        only=("bare",),
    ),
    replace(
        _MILLION,
        name="upload-million",
        description="Only uploading {n}, not interpolated",
        target=None,
        measure="uploads",
    ),
)

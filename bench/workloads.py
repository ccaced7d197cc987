"""What is measured, and the bar that glengine has to clear on each."""

from dataclasses import dataclass, replace
from typing import Literal

_MODERNGL = ("glengine", "bare")
_LIBRARIES = ("glengine", "arcade", "pyglet")
_TWEENERS = ("glengine", "arcade")
_PICKERS = ("glengine", "arcade")
_CANVASES = ("glengine", "skia")


@dataclass(frozen=True)
class Target:
    """glengine's figure may be at most `factor` times the figure named by `against`.

    `against` is an engine, "best peer", another workload on glengine, or None for 1 ms.
    """

    label: str
    factor: float
    against: str | None


def faster(times: float, than: str = "Arcade") -> Target:
    return Target(f"{times:g}x {than}", 1 / times, than.lower())


def at_most(times: float, of: str) -> Target:
    return Target(f"at most {times:g}x {of}", times, of.lower())


@dataclass(frozen=True)
class Workload:
    """One row of the table. `scene` names the `Engine` method that builds it."""

    name: str
    scene: str
    count: int
    target: Target | None = None
    measure: Literal[
        "frames",
        "first-frame",
        "memory",
        "uploads",
        "worst-frame",
        "pack",
        "waste",
        "process",
        "pictures",
    ] = "frames"
    engines: tuple[str, ...] = (*_LIBRARIES, "bare")
    active: int = 0
    """How many items move or are replaced each frame, in scenes where not all do."""
    rasterise: bool = False
    """Really draw and wait for the result, where other rows time the host alone."""

    @property
    def real_driver(self) -> bool:
        return self.rasterise or self.measure == "uploads"

    @property
    def unit(self) -> str:
        return {"memory": "B", "waste": "%"}.get(self.measure, "ms")


_SPRITES = (
    Workload("batch", "batch", 100_000, faster(300)),
    Workload(
        "batch-million",
        "batch_uninterpolated",
        1_000_000,
        Target("under 4 ms", 4, None),
        engines=_MODERNGL,
    ),
    Workload("clips", "clips", 100_000, faster(50)),
    Workload("objects", "objects", 100_000, faster(2)),
    Workload("objects-xy", "objects_xy", 100_000, faster(2)),
    Workload("churn", "churn", 10_000, faster(15), active=200),
    Workload("churn-sweep", "churn_sweep", 10_000, faster(2, "best peer"), active=200),
    Workload("ysort", "ysort", 20_000, faster(12), active=300),
    Workload("create", "still", 100_000, faster(3), measure="first-frame"),
    # Equal costs would miss a strict bar on every other run, so allow for timing noise.
    Workload("still", "still", 100_000, at_most(1.1, "still-10")),
    Workload("still-10", "still", 10),
    Workload(
        "memory",
        "still",
        100_000,
        at_most(0.5, "Arcade"),
        measure="memory",
        engines=_LIBRARIES,
    ),
    Workload("draw-batch", "batch", 20_000, at_most(1.2, "bare"), rasterise=True),
    Workload("draw-objects", "still", 20_000, at_most(1.2, "bare"), rasterise=True),
    # GALLIUM_NOOP skips the driver's copy into a texture, so these two rows put it back.
    Workload("upload-batch", "batch", 100_000, measure="uploads", engines=_MODERNGL),
    Workload(
        "upload-million",
        "batch_uninterpolated",
        1_000_000,
        measure="uploads",
        engines=_MODERNGL,
    ),
    Workload("batch-small", "batch", 100, faster(2, "best peer")),
    Workload("objects-small", "objects", 100, faster(2, "best peer")),
    Workload("flappy", "flappy", 15, faster(2), engines=("glengine", "arcade")),
    Workload(
        "cached", "cached", 20_000, faster(10, "uncached"), engines=("glengine",), rasterise=True
    ),
    Workload("uncached", "still", 20_000, engines=("glengine",), rasterise=True),
)
_PARTICLES = (
    Workload("particles", "particles", 200_000, faster(100), engines=("glengine", "arcade")),
    Workload("emitters", "emitters", 200, faster(2), engines=("glengine", "arcade")),
    Workload(
        "upload-particles",
        "particles",
        200_000,
        Target("under 4 ms", 4, None),
        measure="uploads",
        engines=("glengine",),
    ),
)
_TWEENS = (
    Workload("tweens", "tweens", 10_000, Target("under 1 ms", 1, None), engines=_TWEENERS),
    Workload("tween-one", "tweens", 1, engines=_TWEENERS),
)
_EFFECTS = (
    Workload("multiply", "multiply", 1_000, engines=("glengine", "arcade")),
    Workload("overlay", "overlay", 1_000, engines=("glengine",)),
    Workload("normal-add", "normal_add", 10_000, engines=("glengine", "arcade")),
    Workload("filtered", "filtered", 100, engines=("glengine",)),
    Workload("flash", "flash", 100, engines=("glengine",)),
    Workload("masked", "masked", 100, engines=("glengine",)),
)
_EFFECTS_DRAWN = (
    *(
        replace(row, name=f"draw-{row.name}", engines=(*row.engines, "skia"), rasterise=True)
        for row in _EFFECTS
    ),
    Workload("blur-narrow", "blur_narrow", 100, engines=_CANVASES, rasterise=True),
    Workload(
        "blur-wide",
        "blur_wide",
        100,
        at_most(1.25, "blur-narrow"),
        engines=_CANVASES,
        rasterise=True,
    ),
)
_TEXT = (
    Workload("labels", "labels", 300, faster(10), engines=_LIBRARIES),
    Workload("labels-still", "labels_still", 2_000, engines=_LIBRARIES),
)
_INPUT = (
    Workload("hit-test", "hit_test", 100_000, Target("under 2 ms", 2, None), engines=_PICKERS),
    Workload(
        "hit-test-moving",
        "hit_test_moving",
        100_000,
        Target("under 2 ms", 2, None),
        engines=_PICKERS,
        active=300,
    ),
    Workload(
        "hit-test-batch",
        "hit_test_batch",
        100_000,
        Target("under 2 ms", 2, None),
        engines=("glengine",),
    ),
)
_CANVAS = (
    Workload("board-baked", "board_baked", 64, faster(20, "board-redrawn"), engines=_CANVASES),
    Workload("board-redrawn", "board_redrawn", 64, engines=_CANVASES),
    Workload("tile-bake", "tile_bake", 1, Target("under 2 ms", 2, None), engines=_CANVASES),
    Workload("immediate", "immediate", 2_000, engines=(*_CANVASES, "arcade")),
    Workload("paths", "paths", 500, engines=_CANVASES),
)
# Skia always fills its pixels, so only these rows set like against like.
_CANVAS_DRAWN = tuple(
    replace(workload, name=f"draw-{workload.name}", target=None, rasterise=True)
    for workload in _CANVAS
)
_LOADING = (
    Workload(
        "load-picture",
        "load_picture",
        4096,
        Target("under 16.7 ms", 1000 / 60, None),
        measure="worst-frame",
        engines=("glengine", "arcade"),
    ),
)
_OURS = ("glengine",)
_ATLAS_READING = tuple(
    workload
    for name, scene in (("read-xml", "read_xml"), ("read-json", "read_json"))
    for workload in (
        Workload(name, scene, 5_000, at_most(1.3, f"{name}-floor"), engines=_OURS),
        Workload(f"{name}-floor", f"{scene}_floor", 5_000, engines=_OURS),
        Workload(f"{name}-10x", scene, 50_000, at_most(12, name), engines=_OURS),
    )
)
_MAP_ENGINES = ("glengine", "arcade")
_MAPS = (
    Workload("map-1000", "tile_map", 1000**2, at_most(1.1, "map-50"), engines=_MAP_ENGINES),
    Workload("map-50", "tile_map", 50**2, engines=_MAP_ENGINES),
)
_PACK = Workload("pack", "still", 2_000, measure="pack", engines=("glengine",))
_PACKING = (
    replace(_PACK, target=Target("under 1 s", 1000, None)),
    replace(_PACK, name="pack-tenfold", count=20_000, target=at_most(12, "pack")),
    replace(_PACK, name="pack-waste", measure="waste", target=Target("under 15%", 15, None)),
)
_PICTURES = tuple(
    Workload(name, scene, count, target, measure, ("glengine", peer), rasterise=True)
    for name, scene, count, target, measure, peer in (
        ("first-png", "still", 1, at_most(0.5, "Arcade"), "process", "arcade"),
        ("snapshots", "snapshots", 10, faster(2), "pictures", "arcade"),
        ("record-1080p", "film", 1_000, at_most(1.3, "bare"), "pictures", "bare"),
    )
)
_EMBEDDING = (
    Workload(
        "state-guard", "state_guard", 1, Target("under 0.1 ms", 0.1, None), engines=("glengine",)
    ),
    Workload("attached-10", "attached", 10, engines=("glengine",)),
)

_A = ("glengine", "arcade")
_ODD = (
    Workload("characters", "trees.characters", 2_000, engines=_A),
    Workload("deep-tree", "trees.deep_tree", 200, engines=_A),
    Workload("textures-first", "textures.distinct", 4_000, measure="first-frame", engines=_A),
    Workload("textures", "textures.distinct", 4_000, engines=_A),
    Workload("stream", "textures.stream", 512**2, engines=_A),
    Workload("stream-alpha", "textures.stream_translucent", 512**2, engines=_A),
    Workload("draw-stream", "textures.stream", 512**2, engines=_A, rasterise=True),
    Workload("small-batches", "sprites.small_batches", 1_000, engines=_A),
    Workload("one-moving", "objects", 100_000, engines=_A, active=1),
    Workload("world", "world.scroll", 100_000, engines=_A),
    Workload("draw-world", "world.scroll_culled", 100_000, engines=_A, rasterise=True),
    Workload("listeners", "timing.listeners", 10_000, engines=_A),
    Workload("timers", "timing.timers", 10_000, engines=_A),
    Workload("wrap", "text.wrapped", 1_000, engines=_A),
    Workload("wrap-append", "text.appended", 1_000, engines=_A),
    Workload("blobs", "canvas.blobs", 1_000, engines=_CANVASES),
    *(
        Workload(f"set-{name}", f"setters.{name}", 10_000, engines=_A)
        for name in ("rotation", "scale", "alpha", "tint", "texture")
    ),
)

TABLES = {
    "Trees, textures, timers and setters": _ODD,
    "Sprites": _SPRITES,
    "Particles": _PARTICLES,
    "Tweens": _TWEENS,
    "Loading an atlas of Count frames. A floor only decodes and parses": _ATLAS_READING,
    "Scrolling tile maps": _MAPS,
    "Effects: host time": _EFFECTS,
    "Effects: every engine fills the pixels": _EFFECTS_DRAWN,
    "Text": _TEXT,
    "Packing an atlas, before encoding": _PACKING,
    "Embedding: the guard on a host's state alone, and a whole frame inside it": _EMBEDDING,
    "Hit tests: a whole frame with one in it": _INPUT,
    "Canvas: host time, except that Skia's includes filling the pixels": _CANVAS,
    "Canvas: every engine fills the pixels": _CANVAS_DRAWN,
    "Pictures out, of Count sprites: a whole process, or each picture": _PICTURES,
    "Loading a picture of Count pixels a side: the worst frame": _LOADING,
}
WORKLOADS = {workload.name: workload for table in TABLES.values() for workload in table}

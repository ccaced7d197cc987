"""What a row of the tables is: a scene, a size, a way of timing it, and perhaps a target."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from bench.data import Data

BEST_PEER = "best peer"
REFERENCE = "arcade"  # The peer whose ratio is shown on every row, best or not.
SIZES = {"usual": 1, "small": 0.1, "tenfold": 10}
# Rows this small are about fixed costs, so --scale leaves them alone.
_UNSCALED = 100


@dataclass(frozen=True)
class Target:
    """glengine's figure may be at most `factor` times the figure named by `against`.

    `against` is an engine, "best peer", another workload on glengine, or None for 1 ms.
    """

    label: str
    factor: float
    against: str | None
    is_speed_up: bool = False


def faster(times: float, than: str = "Arcade") -> Target:
    return Target(f"{times:g}x {than}", 1 / times, than.lower(), is_speed_up=True)


def at_most(times: float, of: str) -> Target:
    return Target(f"at most {times:g}x {of}", times, of.lower())


def under(limit: float, unit: str = " ms") -> Target:
    return Target(f"under {limit:,g}{unit}", limit, None)


@dataclass(frozen=True)
class Workload:
    name: str
    scene: str
    """`topic.function`, in bench/scenes/topic/."""
    count: int
    description: str
    """In plain words, with {n} for the count."""
    target: Target | None = None
    measure: str = "frames"
    """A key of `measures.MEASURES`."""
    only: tuple[str, ...] | None = None
    """The engines to run beside glengine. By default, all that have the scene."""
    without: tuple[str, ...] = ()
    """Peers that are far from the best here, and take many seconds to show it."""
    active: int = 0
    """How many items move or are replaced each frame, in scenes where not all do."""
    rasterise: bool = False
    """Really draw and wait for the result, where other rows time the host alone."""
    via: Literal["offscreen", "attach", "window"] = "offscreen"
    work: float | None = 10
    """How many times the work ten times the count is. None: the row has one size."""
    most: float = math.inf
    """The largest count that the engine allows."""
    needs_display: bool = False
    warm_frames: int = 3
    prepare: Callable[[Data], object] | None = None
    """Makes cached input, for a row whose set-up is timed."""

    @property
    def draws(self) -> bool:
        return self.measure not in ("calls", "once", "memory", "percent")

    @property
    def real_driver(self) -> bool:
        return self.rasterise or self.measure == "uploads"

    @property
    def unit(self) -> str:
        return {"memory": "B", "percent": "%"}.get(self.measure, "ms")

    def count_at(self, size: str, scale: float = 1) -> int:
        usual = max(round(self.count * scale), min(self.count, _UNSCALED))
        return round(min(max(usual * SIZES[size], 1), self.most))

    def active_at(self, count: int) -> int:
        # Where the work is not meant to grow, neither does the number of items that move.
        return min(self.active, count) if self.work == 1 else -(-self.active * count // self.count)

    def describe(self, count: int) -> str:
        return self.description.format(n=f"{count:,}", active=f"{self.active_at(count):,}")

    def drawn(self, **changes: Any) -> "Workload":
        """The same scene, with its pixels filled."""
        twin = {"name": f"draw-{self.name}", "target": None, "only": None, "rasterise": True}
        return replace(self, **twin | changes)

"""The figures of a run, what follows from them, and the JSON file that keeps them."""

import json
import os
import platform
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from bench.catalogue import WORKLOADS
from bench.engines import ENGINES, PEERS
from bench.workload import BEST_PEER, Workload

HOST, SOFTWARE, GPU, CPU = "host", "software", "gpu", "cpu"
# Beyond its work, a row may grow by this much before it is flagged: for noise, and for caches.
GROWTH_ALLOWANCE = 1.5


def kind_of_driver(driver: str) -> str:
    """By the name that the driver itself gives, and not by what was asked of it."""
    if driver == "NOOP":
        return HOST
    return SOFTWARE if any(name in driver for name in ("llvmpipe", "softpipe")) else GPU


def this_machine(driver: str) -> dict[str, str]:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    cpu = f"{next(names, platform.machine())}, {os.cpu_count()} cores"
    return {"CPU": cpu, "Driver": driver, "Python": platform.python_version()}


@dataclass
class Figure:
    workload: str
    engine: str
    size: str
    count: int
    driver: str
    rounds: list[float]

    @property
    def key(self) -> tuple[str, str, str]:
        return self.workload, self.engine, self.size

    @property
    def value(self) -> float:
        # Noise from the rest of the machine only ever adds time, so the best round is the truest.
        return min(self.rounds)

    @property
    def kind(self) -> str:
        if not WORKLOADS[self.workload].draws:
            return HOST
        return CPU if ENGINES[self.engine].on_cpu else kind_of_driver(self.driver)


@dataclass
class Results:
    machine: dict[str, str]
    settings: dict[str, Any]
    versions: dict[str, dict[str, str]] = field(default_factory=dict)
    figures: dict[tuple[str, str, str], Figure] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "Results":
        """Rows that no longer exist are left out."""
        try:
            saved = json.loads(path.read_text())
            figures = [Figure(**each) for each in saved["figures"]]
            known = {each.key: each for each in figures if each.workload in WORKLOADS}
            return cls(saved["machine"], saved["settings"], saved["versions"], known)
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path} does not hold the benchmarks' figures: {error!r}") from error

    def save(self, path: Path) -> None:
        saved = vars(self) | {"figures": [asdict(each) for each in self.figures.values()]}
        path.write_text(json.dumps(saved, indent=1) + "\n")

    def add(self, figure: Figure) -> None:
        if earlier := self.figures.get(figure.key):
            earlier.rounds += figure.rounds
        else:
            self.figures[figure.key] = figure

    def forget(self, workloads: list[str], engines: list[str]) -> None:
        self.figures = {
            key: figure
            for key, figure in self.figures.items()
            if not (figure.workload in workloads and figure.engine in engines)
        }

    def figure(self, workload: str, engine: str = "glengine", size: str = "usual") -> Figure | None:
        if engine != BEST_PEER:
            return self.figures.get((workload, engine, size))
        # A peer that got another driver than ours, as under Xvfb beside a GPU, is no comparison.
        ours = self.figure(workload, size=size)
        peers = filter(None, (self.figure(workload, peer, size) for peer in PEERS))
        alike = (peer for peer in peers if not ours or peer.kind in (ours.kind, CPU))
        return min(alike, key=lambda peer: peer.value, default=None)

    def ratio(self, workload: str, against: str = BEST_PEER, size: str = "usual") -> float | None:
        """How many times quicker glengine is. Under 1, it loses."""
        ours, theirs = self.figure(workload, size=size), self.figure(workload, against, size)
        return theirs.value / ours.value if ours and theirs else None

    def growth(self, workload: str) -> float | None:
        usual, tenfold = self.figure(workload), self.figure(workload, size="tenfold")
        return tenfold.value / usual.value if usual and tenfold else None

    def grows_too_fast(self, workload: Workload) -> bool:
        growth = self.growth(workload.name)
        return bool(growth and workload.work and growth > GROWTH_ALLOWANCE * workload.work)

    def against_target(self, workload: Workload) -> float | None:
        """Our figure over the one that the target names, if both were taken at its count."""
        target, ours = workload.target, self.figure(workload.name)
        if not (target and ours) or ours.count != workload.count:
            return None
        if target.against is None:
            return ours.value
        other_row = target.against in WORKLOADS
        theirs = self.figure(*[target.against] if other_row else [workload.name, target.against])
        return ours.value / theirs.value if theirs else None

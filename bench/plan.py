"""Which jobs a round is made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.catalogue import ROWS, WORKLOADS, engines_of
from bench.engines import ENGINES
from bench.results import Results
from bench.worker import Job
from bench.workload import BEST_PEER, REFERENCE, SIZES, Workload

# Rounds differ by up to twice, so an engine this far behind the best peer will not become it.
HOPELESS = 2.5
_PICTURED = "frames", "mean-frame"


def choose(names: list[str], on_gpu: bool = False) -> list[Workload]:
    """The rows of these names and topics, or all, with those that their targets refer to."""
    chosen = {
        row for name in names for row in ([WORKLOADS[name]] if name in WORKLOADS else ROWS[name])
    }
    if not names:
        # On a GPU every row is drawn, so one with a drawn twin would be measured twice.
        chosen = {
            row for row in WORKLOADS.values() if not (on_gpu and f"draw-{row.name}" in WORKLOADS)
        }
    needed = {row.target.against for row in chosen if row.target}
    return [row for name, row in WORKLOADS.items() if row in chosen or name in needed]


@dataclass
class Plan:
    workloads: list[Workload]
    engines: list[str]
    results: Results
    """What has been measured so far, which decides what is worth measuring again."""
    seconds: float = 0.25
    all_sizes: bool = False
    on_gpu: bool = False
    pictures: Path | None = None

    def round(self) -> Iterator[Job]:
        for workload in self.workloads:
            if self.pictures and workload.measure not in _PICTURED:
                continue
            for size in SIZES if self.all_sizes and workload.work else ["usual"]:
                for engine in engines_of(workload):
                    if engine in self.engines and self._is_worthwhile(workload, engine, size):
                        yield self._job(workload, engine, size)

    def _is_worthwhile(self, workload: Workload, engine: str, size: str) -> bool:
        known = self.results.figure(workload.name, engine, size)
        best = self.results.figure(workload.name, BEST_PEER)
        if known and workload.unit != "ms":
            return False  # It comes out the same every time.
        if size == "tenfold":
            # It is slow and only judges growth, so it runs again only to see if a flag was noise.
            return engine == "glengine" and (not known or self.results.grows_too_fast(workload))
        if size == "small":
            return not known and engine in ("glengine", best and best.engine)
        # Both sides of a ratio that is shown get the same number of rounds.
        shown = "glengine", REFERENCE, workload.target and workload.target.against
        if not known or engine in shown:
            return True
        return ENGINES[engine].peer and (not best or known.value < HOPELESS * best.value)

    def _job(self, workload: Workload, engine: str, size: str) -> Job:
        settings, drawn = self.results.settings, self.on_gpu or bool(self.pictures)
        file = f"{workload.name}-{engine}.png"
        return Job(
            workload.name,
            engine,
            size,
            count=workload.count_at(size, settings["scale"]),
            via=settings["via"] if workload.via == "offscreen" else workload.via,
            seconds=self.seconds,
            noop=not (drawn or workload.real_driver),
            wait=drawn or workload.rasterise,
            picture=str(self.pictures.absolute() / file) if self.pictures else None,
        )

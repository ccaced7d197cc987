"""Collects the workers' results, judges the targets, and writes Markdown or JSON."""

import math
import os
import platform
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path
from typing import Any

from bench.engines import ENGINES, PEERS
from bench.workloads import TABLES, WORKLOADS, Workload

BLANK = "-"


def _cpu() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, platform.machine())}, {os.cpu_count()} cores"


def _number(value: float) -> str:
    """Three significant figures or more, with no exponent."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value))) if value > 0 else 0}f}"


def _ratio(top: float | None, bottom: float | None) -> str:
    return f"{_number(top / bottom)}x" if top and bottom else BLANK


def _table(rows: list[list[str]]) -> str:
    """The first row is the header. A column with nothing beneath it is left out."""
    used = [set(column[1:]) != {BLANK} for column in zip(*rows, strict=True)]
    rows = [list(compress(row, used)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * (width - 1) + ":" for width in widths]
    return "\n".join(
        "| " + " | ".join(map(str.rjust, row, widths)) + " |" for row in (rows[0], rule, *rows[1:])
    )


@dataclass
class Report:
    settings: dict[str, Any]
    rounds: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    drivers: set[str] = field(default_factory=set)
    versions: dict[str, dict[str, str]] = field(default_factory=dict)

    def add(self, workload: str, engine: str, result: dict[str, Any]) -> None:
        self.rounds.setdefault(workload, {}).setdefault(engine, []).append(result["value"])
        self.counts[workload] = result["count"]
        self.drivers.add(result["driver"])
        self.versions[engine] = result["versions"]

    def value(self, workload: str, engine: str = "glengine") -> float | None:
        if engine == "best peer":
            return min(filter(None, (self.value(workload, peer) for peer in PEERS)), default=None)
        values = self.rounds.get(workload, {}).get(engine)
        # Noise from the rest of the machine only ever adds time, so the best round is the truest.
        return min(values) if values else None

    def met(self, workload: Workload) -> bool | None:
        """None where there is no target, a figure is missing, or the size is not the target's."""
        target, ours = workload.target, self.value(workload.name)
        if target is None or ours is None or self.counts[workload.name] != workload.count:
            return None
        if target.against is None:
            return ours < target.factor
        if target.against in WORKLOADS:
            theirs = self.value(target.against)
        else:
            theirs = self.value(workload.name, target.against)
        return None if theirs is None else ours <= target.factor * theirs

    def _row(self, workload: Workload) -> list[str]:
        name, ours = workload.name, self.value(workload.name)
        values = (self.value(name, engine) for engine in ENGINES)
        return [
            name,
            f"{self.counts[name]:,}",
            *(BLANK if value is None else f"{_number(value)} {workload.unit}" for value in values),
            _ratio(self.value(name, "arcade"), ours),
            _ratio(self.value(name, "best peer"), ours),
            _ratio(ours, self.value(name, "bare")),
            workload.target.label if workload.target else BLANK,
            self._result(workload),
        ]

    def _result(self, workload: Workload) -> str:
        result = {True: "met", False: "missed", None: BLANK}[self.met(workload)]
        target = workload.target
        # No column has the ratio to another row.
        if result != BLANK and target and target.against in WORKLOADS and target.factor < 1:
            result += f", {_ratio(self.value(target.against), self.value(workload.name))}"
        return result

    def markdown(self) -> str:
        titles = [entry.title for entry in ENGINES.values()]
        ratios = ["Arcade / ours", "Best peer / ours", "Ours / bare"]
        header = ["Workload", "Count", *titles, *ratios, "Target", "Result"]
        notes = {
            "Settings": ", ".join(f"{name} {value}" for name, value in self.settings.items()),
            "CPU": _cpu(),
            "Driver": "; ".join(sorted(self.drivers)),
            "Python": platform.python_version(),
        }
        for engine, versions in self.versions.items():
            notes[ENGINES[engine].title] = ", ".join(map(" ".join, versions.items()))
        lines = []
        for title, workloads in TABLES.items():
            if rows := [self._row(each) for each in workloads if each.name in self.rounds]:
                lines += [f"### {title}", "", _table([header, *rows]), ""]
        return "\n".join([*lines, *(f"- {name}: {note}" for name, note in notes.items())])

    def as_json(self) -> dict[str, Any]:
        return {
            "settings": self.settings,
            "cpu": _cpu(),
            "drivers": sorted(self.drivers),
            "python": platform.python_version(),
            "versions": self.versions,
            "workloads": {
                name: {
                    "count": self.counts[name],
                    "unit": WORKLOADS[name].unit,
                    "best": {engine: self.value(name, engine) for engine in rounds},
                    "rounds": rounds,
                    "met": self.met(WORKLOADS[name]),
                }
                for name, rounds in self.rounds.items()
            },
        }

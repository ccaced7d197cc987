"""Every row, and which engines run it."""

from importlib import import_module

from bench.engines import ENGINES
from bench.scenes import TOPICS, module_with
from bench.workload import Workload

ROWS: dict[str, tuple[Workload, ...]] = {
    topic: import_module(f"bench.scenes.{topic}").ROWS for topic in TOPICS
}
WORKLOADS = {workload.name: workload for rows in ROWS.values() for workload in rows}


def engines_of(workload: Workload) -> list[str]:
    """A CPU rasteriser always fills its pixels, so a row of host cost has to ask for it."""
    if workload.only is not None:
        return ["glengine", *workload.only]
    return [
        name
        for name, entry in ENGINES.items()
        if module_with(workload.scene, name)
        and name not in workload.without
        and (workload.rasterise or not entry.on_cpu)
        and (workload.via != "window" or name != "bare")
    ]

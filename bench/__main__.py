"""Run the benchmarks, print the tables, and write them with the figures and a chart."""

import argparse
import math
import os
import sys
from pathlib import Path
from time import perf_counter

import glengine as ge
from bench import chart, tables
from bench.catalogue import ROWS, WORKLOADS, engines_of
from bench.engines import ENGINES, PEERS
from bench.launch import ROOT, Launcher, LaunchError, install_peers
from bench.plan import Plan, choose
from bench.results import GPU, Figure, Results, kind_of_driver, this_machine

DEFAULT_JSON = ROOT / "build" / "bench" / "results.json"


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add, add_mode = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add(
        "rows", nargs="*", metavar="ROW", help="a row or a topic, as --list gives them; default all"
    )
    add("--engines", nargs="+", choices=ENGINES, default=list(ENGINES))
    add("--via", choices=("offscreen", "attach", "window"), default="offscreen")
    add("--sizes", action="store_true", help="also run a tenth and ten times the count")
    add("--scale", type=float, default=1.0, metavar="F", help="multiply the large counts by F")
    add("--rounds", type=int, default=2, choices=range(1, 100), metavar="N", help="default 2")
    add("--quick", action="store_true", help="one short round")
    add(
        "--json",
        type=Path,
        default=DEFAULT_JSON,
        metavar="FILE",
        help="a .md and .png go beside it",
    )
    add("--peer-python", type=Path, metavar="PATH", help="a Python that has the peers installed")
    add_mode("--update", action="store_true", help="replace these rows in FILE, and keep the rest")
    add_mode("--extend", action="store_true", help="add rounds to those in FILE")
    add_mode("--report", action="store_true", help="only rebuild the tables and chart from FILE")
    add_mode("--picture", type=Path, metavar="DIR", help="save real frames, in place of timing")
    add_mode("--list", action="store_true", help="list the rows and their engines")
    args = parser.parse_args(arguments)
    for name in args.rows:
        if name not in WORKLOADS and name not in ROWS:
            parser.error(f"there is no row or topic {name!r}; --list gives them")
    if not 0 < args.scale < math.inf:
        parser.error(f"--scale must be a number above 0, not {args.scale}")
    if args.json.suffix != ".json":
        parser.error(f"--json must name a .json file, not {str(args.json)!r}")
    return args


def _list() -> None:
    for topic, rows in ROWS.items():
        print(topic)
        for row in rows:
            print(f"  {row.name:22} {row.describe(row.count)} ({', '.join(engines_of(row))})")


def _plan(args: argparse.Namespace) -> Plan:
    with ge.Renderer.offscreen(1, 1) as renderer, renderer.current():
        driver = renderer.ctx.info["GL_RENDERER"]
    on_gpu = kind_of_driver(driver) == GPU
    workloads = choose(args.rows, on_gpu)
    results = Results(this_machine(driver), {"via": args.via, "scale": args.scale})
    if args.update or args.extend:
        now, results = (results.machine, results.settings), Results.load(args.json)
        if (then := (results.machine, results.settings)) != now:
            raise ValueError(f"{args.json} was measured with {then}, and this run has {now}")
    if args.update:
        results.forget([row.name for row in workloads], args.engines)
    seconds, sizes = Plan.seconds / (2 if args.quick else 1), args.sizes and not args.picture
    return Plan(workloads, args.engines, results, seconds, sizes, on_gpu, args.picture)


def _measure(plan: Plan, args: argparse.Namespace) -> list[str]:
    """Returns the jobs that failed."""
    python, failed, start = args.peer_python, [], perf_counter()
    if not python and any(job.engine in PEERS for job in plan.round()):
        python = install_peers()
    (args.picture or args.json.parent).mkdir(parents=True, exist_ok=True)
    # Not resolve(): following a venv's link would leave the venv.
    with Launcher(Path(python or sys.executable).absolute()) as launcher:
        # Rounds are interleaved, so that a noisy spell does not fall on one engine alone.
        for number in range(1 if args.quick or args.picture else args.rounds):
            for job in plan.round():
                if (name := f"{job.workload} ({job.count:,}) on {job.engine}") in failed:
                    continue
                print(
                    f"[round {number + 1}, {perf_counter() - start:.1f} s] {name}", file=sys.stderr
                )
                try:
                    reply = launcher.run(job)
                except LaunchError as error:
                    print(error, file=sys.stderr)
                    failed.append(name)
                    continue
                if not args.picture:
                    what = job.workload, job.engine, job.size, job.count
                    plan.results.add(Figure(*what, reply["driver"], [reply["value"]]))
                    plan.results.versions[job.engine] = reply["versions"]
                    plan.results.save(args.json)  # An interrupted run then keeps its figures.
    return failed


def _report(results: Results, json_file: Path) -> None:
    summary, written = tables.summary(results), [json_file, json_file.with_suffix(".md")]
    print(summary)
    page = "\n\n".join(["# Benchmark figures", summary, tables.every_engine(results)])
    written[1].write_text(f"{page}\n", encoding="utf-8")
    if chart.save(results, picture := json_file.with_suffix(".png")):
        written.append(picture)
    print(f"\nSee {', '.join(map(str, written))}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> int:
    args = _parse(arguments)
    os.environ.pop("GALLIUM_NOOP", None)  # Each job sets it for itself.
    if args.list:
        _list()
        return 0
    if args.report:
        _report(Results.load(args.json), args.json)
        return 0
    plan = _plan(args)
    failed = _measure(plan, args)
    if plan.results.figures:
        _report(plan.results, args.json)
    for name in failed:
        print(f"Failed: {name}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (LaunchError, OSError, ValueError, ge.Error) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)

"""Run the benchmarks, and print a Markdown table of median frame times."""

import argparse
import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.engines import ENGINES, PEERS
from bench.launch import LaunchError, peer_python, run_worker
from bench.report import Report
from bench.worker import Job
from bench.workloads import WORKLOADS


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    add("workloads", nargs="*", metavar="WORKLOAD", help=f"any of: {', '.join(WORKLOADS)}")
    add("--engines", nargs="+", choices=ENGINES, default=list(ENGINES))
    add("--via", choices=("offscreen", "attach", "window"), default="offscreen")
    add("--scale", type=float, default=1.0, metavar="F", help="multiply the large counts by F")
    add("--rounds", type=int, default=5, choices=range(1, 100), metavar="N", help="default 5")
    add("--quick", action="store_true", help="one short round")
    add("--json", type=Path, metavar="FILE", help="also save every round's figures")
    add("--picture", type=Path, metavar="DIR", help="save real frames, in place of timing")
    add("--peer-python", type=Path, metavar="PATH", help="a Python that has the peers installed")
    args = parser.parse_args()
    for name in args.workloads:
        if name not in WORKLOADS:
            parser.error(f"unknown workload {name!r}; choose from {', '.join(WORKLOADS)}")
    if not 0 < args.scale < math.inf:
        parser.error(f"--scale must be a number above 0, not {args.scale}")
    args.rounds, args.seconds = (1, 0.25) if args.quick or args.picture else (args.rounds, 0.6)
    return args


def _jobs(args: argparse.Namespace) -> Iterator[Job]:
    chosen = set(args.workloads or WORKLOADS)
    # A target may be set against another workload, which then has to run too.
    targets = (WORKLOADS[name].target for name in chosen)
    chosen |= {target.against for target in targets if target and target.against}
    workloads = [workload for name, workload in WORKLOADS.items() if name in chosen]
    # Rounds are interleaved, so that a noisy spell does not fall on one engine alone.
    for round_index in range(args.rounds):
        for workload in workloads:
            if round_index and workload.measure == "memory":
                continue
            if args.picture and workload.measure == "pictures":
                continue
            for engine in workload.engines:
                if engine in args.engines:
                    file = f"{workload.name}-{engine}.png"
                    picture = str(args.picture.absolute() / file) if args.picture else None
                    yield Job(engine, workload.name, args.scale, args.seconds, args.via, picture)


def _run(args: argparse.Namespace) -> int:
    jobs = list(_jobs(args))
    pythons = dict.fromkeys(ENGINES, Path(sys.executable))
    if any(job.engine in PEERS for job in jobs):
        # Not resolve(): following a venv's link would leave the venv.
        pythons |= dict.fromkeys(PEERS, (args.peer_python or peer_python()).absolute())
    if args.picture:
        args.picture.mkdir(parents=True, exist_ok=True)
    report = Report({name: getattr(args, name) for name in ("via", "scale", "rounds")})
    failed: list[Job] = []
    for number, job in enumerate(jobs, 1):
        if job in failed:
            continue
        print(f"[{number}/{len(jobs)}] {job.workload} on {job.engine}", file=sys.stderr)
        try:
            report.add(job.workload, job.engine, run_worker(job, pythons[job.engine]))
        except LaunchError as error:
            print(error, file=sys.stderr)
            failed.append(job)
    if not args.picture:
        print(report.markdown())
        if args.json:
            args.json.write_text(json.dumps(report.as_json(), indent=2) + "\n")
    for job in failed:
        print(f"Failed: {job.workload} on {job.engine}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(_run(_parse()))
    except (LaunchError, OSError) as error:
        sys.exit(str(error))

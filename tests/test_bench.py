"""The benchmarks' catalogue, plan and report, on made-up figures. No time is asserted."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

from bench import chart, tables
from bench.__main__ import main
from bench.catalogue import ROWS, WORKLOADS, engines_of
from bench.engines import ENGINES
from bench.measures import MEASURES
from bench.plan import Plan, choose
from bench.results import Figure, Results
from bench.scenes import module_with
from bench.workload import BEST_PEER

NOOP, LLVMPIPE, CARD = "NOOP", "llvmpipe (LLVM 15.0.6, 256 bits)", "NVIDIA GeForce RTX 4070"


def results_with(machine_driver: str = LLVMPIPE) -> Results:
    return Results({"CPU": "A CPU", "Driver": machine_driver}, {"via": "offscreen", "scale": 1.0})


def record(results, row, driver=NOOP, size="usual", **times):
    for engine, time in times.items():
        results.add(Figure(row, engine, size, WORKLOADS[row].count_at(size), driver, [time]))


def section(results: Results, title: str) -> str:
    return tables.summary(results).split(f"## {title}\n")[1].split("\n## ")[0]


def test_every_row_can_be_run_and_judged():
    assert len(WORKLOADS) == sum(map(len, ROWS.values()))
    assert not WORKLOADS.keys() & {*ROWS, *ENGINES}
    for row in WORKLOADS.values():
        assert row.measure in MEASURES
        assert all(module_with(row.scene, engine) for engine in engines_of(row)), row.name
        if row.target:
            assert row.target.against in {None, BEST_PEER, *WORKLOADS, *engines_of(row)}


def test_a_row_sets_the_best_round_against_the_best_peer():
    results = results_with()
    record(results, "characters", glengine=9, arcade=12, raylib=7, bare=0.1)
    record(results, "characters", glengine=2, raylib=8)
    record(results, "deep-tree", glengine=0.4, arcade=0.1)
    host = section(results, "Host cost")
    assert (
        "| 2,000 five-part characters, all joints turning | 2.00 | raylib | 7.00 | 3.5x |" in host
    )
    assert "| 0.400 | Arcade | 0.100 | **0.25x** |" in host


def test_the_driver_that_took_a_figure_decides_its_table():
    results = results_with()
    record(results, "blobs", glengine=10, skia=30)
    record(results, "draw-blobs", LLVMPIPE, glengine=60, skia=30)
    assert "| 10.0 | Skia† | 30.0 | 3.0x |" in section(results, "Host cost")
    assert "| 60.0 | Skia | 30.0 | **0.50x** |" in section(results, "Drawn on llvmpipe")
    assert "real GPU" not in tables.summary(results)


def test_a_gpu_is_named_and_is_not_compared_with_another_driver():
    results = results_with(CARD)
    record(results, "batch", CARD, glengine=1, arcade=40)
    record(results, "batch", LLVMPIPE, raylib=20)
    drawn = section(results, "On a real GPU")
    assert CARD in drawn
    assert "| Arcade | 40.0 | 40x |" in drawn
    assert "## Host cost" not in tables.summary(results)
    jobs = list(Plan(choose([], on_gpu=True), list(ENGINES), results, on_gpu=True).round())
    assert all(job.wait and not job.noop for job in jobs)


@pytest.mark.parametrize(
    ("row", "tenfold", "flagged"),
    [("timers", 11, False), ("timers", 40, True), ("scroll", 1.1, False), ("scroll", 9, True)],
)
def test_growth_is_judged_against_the_work(row, tenfold, flagged):
    results = results_with()
    record(results, row, glengine=2)
    record(results, row, size="tenfold", glengine=2 * tenfold)
    assert results.growth(row) == tenfold
    assert ("**yes**" in section(results, "Growth")) == flagged


def test_targets_are_judged_only_at_their_own_count():
    results = results_with()
    record(results, "batch", glengine=1, arcade=200)
    record(results, "still", glengine=1.05)
    record(results, "still-10", glengine=1)
    results.add(Figure("tweens", "glengine", "usual", 100, NOOP, [0.1]))
    targets = section(results, "Targets")
    assert "| 300x Arcade | 200x | **missed** |" in targets
    assert "| at most 1.1x still-10 | 1.05x | met |" in targets
    assert "tweens" not in targets


def test_a_later_round_leaves_out_hopeless_peers_but_not_a_target():
    results = results_with()
    plan = Plan(choose(["objects"]), list(ENGINES), results, all_sizes=True)
    record(results, "objects", glengine=20, arcade=90, raylib=30, sdl=10)
    usual = [(engine, 100_000) for engine in ("glengine", "arcade", "sdl")]
    others = [("glengine", 10_000), ("sdl", 10_000), ("glengine", 1_000_000)]
    assert [(job.engine, job.count) for job in plan.round()] == usual + others


def test_the_largest_size_runs_again_only_while_it_is_flagged():
    results = results_with()
    plan = Plan(choose(["timers"]), ["glengine"], results, all_sizes=True)
    record(results, "timers", glengine=1)
    for tenfold, again in (30, True), (10, False):
        record(results, "timers", size="tenfold", glengine=tenfold)
        assert ("tenfold" in [job.size for job in plan.round()]) == again


def test_the_report_is_rebuilt_from_the_file_and_bars_follow_a_log_axis(tmp_path, capsys):
    results = results_with()
    record(results, "timers", glengine=1, arcade=100)
    record(results, "draw-still", LLVMPIPE, glengine=10, pygame=1)
    results.save(file := tmp_path / "saved.json")
    assert main(["--report", "--json", str(file)]) == 0
    assert capsys.readouterr().out == tables.summary(results) + "\n"
    assert "| `timers` | 1.00 | 100 |" in file.with_suffix(".md").read_text(encoding="utf-8")
    with Image.open(file.with_suffix(".png")) as picture:
        pixels = np.asarray(picture.convert("RGB"), int)
    win, loss = (
        np.flatnonzero((abs(pixels - ImageColor.getrgb(color)).max(axis=2) < 8).any(axis=0))
        for color in (chart.WIN, chart.LOSS)
    )
    assert loss.max() + 1 == win.min()
    assert len(win) == pytest.approx(2 * len(loss), abs=1)


@pytest.mark.parametrize("text", ["", "[]", '{"figures": [{}]}'])
def test_a_file_that_holds_something_else_is_refused(tmp_path, text):
    (file := tmp_path / "other.json").write_text(text)
    with pytest.raises(ValueError, match=r"other\.json"):
        main(["--report", "--json", str(file)])


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_rows_are_measured_again_into_a_file(tmp_path):
    def bench(*arguments: str) -> subprocess.CompletedProcess:
        options = "--quick", "--engines", "glengine", "--json", tmp_path / "run.json"
        command = [sys.executable, "-m", "bench", *arguments, *options]
        return subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True)

    def rounds() -> dict[str, int]:
        figures = Results.load(tmp_path / "run.json").figures.values()
        return {figure.workload: len(figure.rounds) for figure in figures}

    bench("tween-one").check_returncode()
    bench("tween-one", "still-10", "--extend").check_returncode()
    assert rounds() == {"tween-one": 2, "still-10": 1}
    bench("tween-one", "--update").check_returncode()
    assert rounds() == {"tween-one": 1, "still-10": 1}
    assert b"was measured with" in bench("tween-one", "--update", "--scale", "2").stderr

"""The figures as Markdown."""

import math
from collections.abc import Iterator

from bench.catalogue import ROWS, WORKLOADS
from bench.engines import ENGINES
from bench.results import CPU, GPU, GROWTH_ALLOWANCE, HOST, SOFTWARE, Figure, Results
from bench.scenes import TOPICS
from bench.workload import BEST_PEER, REFERENCE, SIZES, Workload

DAGGER = "†"
TITLES = {HOST: "Host cost", SOFTWARE: "Drawn on llvmpipe", GPU: "On a real GPU"}
_INTRODUCTIONS = {
    HOST: "The work of Python and the libraries. Frames run under `GALLIUM_NOOP=1`, where Mesa\n"
    "accepts every call, draws nothing, and skips the copy into a texture.",
    SOFTWARE: "Mesa's software driver fills the pixels on the CPU, and a frame waits for it.",
    GPU: "Drawn by {driver}. `GALLIUM_NOOP` is not used, and a frame waits for its picture.",
}
_LEGEND = """\
Times are in milliseconds. A ratio is the peer's time over glengine's, and a loss to the best peer
is in bold. raylib and pygame-ce keep no sprites: their scenes hold rectangles or arrays, and draw
each item in every frame. pygame-ce's Renderer draws with OpenGL, and its blits on the CPU."""
_FOOTNOTE = (
    f"{DAGGER} This peer fills its pixels on the CPU and its time includes that, "
    "so the row is not like for like."
)


def number(value: float, figures: int = 3) -> str:
    """That many significant figures or more, with no exponent."""
    places = figures - 1 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{max(0, places)}f}"


def times(ratio: float | None) -> str:
    return "" if ratio is None else f"{number(ratio, 2)}x"


def _value(figure: Figure | None) -> str:
    if figure is None:
        return ""
    unit = WORKLOADS[figure.workload].unit
    return number(figure.value) + ("" if unit == "ms" else f" {unit}")


def _table(header: list[str], rows: list[list[str]], words: tuple[int, ...] = (0,)) -> str:
    """The columns of `words` are set left. One with nothing beneath its header is left out."""
    rule = ["---" if column in words else "--:" for column in range(len(header))]
    used = [column for column in range(len(header)) if any(row[column] for row in rows)]
    return "\n".join(f"| {' | '.join(row[n] for n in used)} |" for row in (header, rule, *rows))


def peer_name(ours: Figure, peer: Figure) -> str:
    entry = ENGINES[peer.engine]
    title = entry.title if WORKLOADS[peer.workload].draws else entry.library
    return title + DAGGER * (peer.kind == CPU and ours.kind != SOFTWARE)


def figures_of_kind(results: Results, kind: str, rows: tuple[Workload, ...]) -> list[Figure]:
    return [ours for row in rows if (ours := results.figure(row.name)) and ours.kind == kind]


def describe(figure: Figure) -> str:
    return WORKLOADS[figure.workload].describe(figure.count)


def _comparison(results: Results, ours: Figure) -> list[str]:
    peer, ratio = results.figure(ours.workload, BEST_PEER), results.ratio(ours.workload)
    shown = f"**{times(ratio)}**" if ratio and ratio < 1 else times(ratio)
    name = peer_name(ours, peer) if peer else ""
    return [
        describe(ours),
        _value(ours),
        name,
        _value(peer),
        shown,
        times(results.ratio(ours.workload, REFERENCE)),
    ]


def _kind(results: Results, kind: str) -> Iterator[str]:
    header, tables = ["glengine", "Best peer", "Its time", "Ratio", "Against Arcade"], []
    for topic, title in TOPICS.items():
        if figures := figures_of_kind(results, kind, ROWS[topic]):
            rows = [_comparison(results, ours) for ours in figures]
            tables.append(_table([title, *header], rows, words=(0, 2)))
    if tables:
        yield f"## {TITLES[kind]}"
        yield _INTRODUCTIONS[kind].format(driver=results.machine["Driver"])
        yield from tables
    if any(DAGGER in table for table in tables):
        yield _FOOTNOTE


def _growth(results: Results) -> Iterator[str]:
    header = ["A tenth", "Usual", "Tenfold", "Growth", "Work", "Too fast", "Ratio at a tenth"]
    tables = []
    for kind, title in TITLES.items():
        rows = [
            [
                describe(ours),
                *(
                    _value(results.figure(row.name, size=size))
                    for size in sorted(SIZES, key=SIZES.get)
                ),
                times(results.growth(row.name)),
                f"{row.work:g}x",
                "**yes**" * results.grows_too_fast(row),
                times(results.ratio(row.name, size="small")),
            ]
            for row in WORKLOADS.values()
            for ours in figures_of_kind(results, kind, (row,))
            if row.work and results.growth(row.name)
        ]
        tables += [_table([title, *header], rows)] if rows else []
    if tables:
        yield "## Growth"
        yield (
            "glengine at three sizes. Growth is the time at ten times the count over the usual\n"
            f"time, and is too fast above {GROWTH_ALLOWANCE:g} times that of the work.\n"
            "A tree stops at its limit of 999 deep. The last ratio is to the usual best peer."
        )
        yield from tables


def _targets(results: Results) -> Iterator[str]:
    rows = []
    for row in WORKLOADS.values():
        if row.target and (share := results.against_target(row)) is not None:
            if row.target.against is None:
                reached = f"{number(share)} {row.unit}"
            else:
                reached = f"{number(1 / share if row.target.is_speed_up else share)}x"
            verdict = "met" if share <= row.target.factor else "**missed**"
            rows.append(
                [f"`{row.name}`", row.describe(row.count), row.target.label, reached, verdict]
            )
    if rows:
        yield "## Targets"
        yield _table(["Row", "Workload", "Target", "Reached", "Result"], rows, words=(0, 1, 2, 4))


def _machine(results: Results) -> Iterator[str]:
    rounds = max((len(figure.rounds) for figure in results.figures.values()), default=0)
    settings = results.settings | {"rounds": rounds}
    notes = results.machine | {"Settings": ", ".join(f"{k} {v}" for k, v in settings.items())}
    versions = {" ".join(pair) for each in results.versions.values() for pair in each.items()}
    notes["Versions"] = ", ".join(sorted(versions))
    yield "## Machine"
    yield "\n".join(f"- {name}: {note}" for name, note in notes.items())


def summary(results: Results) -> str:
    parts = [
        _LEGEND,
        *(part for kind in TITLES for part in _kind(results, kind)),
        *_growth(results),
        *_targets(results),
        *_machine(results),
    ]
    return "\n\n".join(parts)


def every_engine(results: Results) -> str:
    parts = ["## Every engine"]
    for kind, title in TITLES.items():
        rows = [
            [
                f"`{ours.workload}`",
                *(_value(results.figure(ours.workload, name)) for name in ENGINES),
            ]
            for ours in figures_of_kind(results, kind, tuple(WORKLOADS.values()))
        ]
        if rows:
            parts.append(_table([title, *(entry.title for entry in ENGINES.values())], rows))
    return "\n\n".join(parts)

"""The ratios to the best peer as bars on a log axis, drawn with glengine's own Canvas."""

import math
from pathlib import Path
from typing import NamedTuple

import glengine as ge
from bench import tables
from bench.catalogue import WORKLOADS
from bench.results import Results
from bench.workload import BEST_PEER, REFERENCE

LINE, HEADING, MARGIN = 14, 3, 12  # Pixels, lines and pixels.
WORDS, BARS, NAMES, ARCADE = 280, 190, 108, 40  # The widths of a column's parts.
COLUMN = WORDS + BARS + NAMES + ARCADE
TICKS = 0.01, 0.1, 1, 10, 100
LOWEST, HIGHEST = 0.004, 400  # A longer bar is cut off, and its number tells the rest.
AIM = 2
INK, FAINT, RULE = "#1c2530", "#66717d", "#dde2e7"
WIN, NARROW_WIN, LOSS = "#1b6fb5", "#93bde0", "#d9541e"


class Bar(NamedTuple):
    description: str
    ratio: float
    peer: str
    against_arcade: float | None


class Panel(NamedTuple):
    title: str
    bars: list[Bar]


def panels(results: Results) -> list[Panel]:
    """One for each kind of figure, best ratio first. A row that no peer can do has no bar."""
    found = []
    for kind, title in tables.TITLES.items():
        bars = [
            Bar(
                tables.describe(ours),
                peer.value / ours.value,
                tables.peer_name(ours, peer),
                results.ratio(ours.workload, REFERENCE),
            )
            for ours in tables.figures_of_kind(results, kind, tuple(WORKLOADS.values()))
            if (peer := results.figure(ours.workload, BEST_PEER))
        ]
        if bars:
            found.append(Panel(title, sorted(bars, key=lambda bar: -bar.ratio)))
    return found


def _columns(whole: list[Panel]) -> list[list[Panel]]:
    """Two of about the same height, where there is enough for two."""
    room = max(math.ceil((sum(len(bars) + HEADING for _, bars in whole) + HEADING) / 2), 24)
    left, right = [], []
    for title, bars in whole:
        fit = max(room - HEADING, 0)
        room -= len(bars) + HEADING
        if bars[:fit]:
            left.append(Panel(title, bars[:fit]))
        if bars[fit:]:
            right.append(Panel(f"{title}, continued" if fit else title, bars[fit:]))
    return [column for column in (left, right) if column]


def _x(ratio: float) -> int:
    share = math.log(min(max(ratio, LOWEST), HIGHEST) / LOWEST) / math.log(HIGHEST / LOWEST)
    return round(WORDS + BARS * share)


def _write(canvas: ge.Canvas, text: str, x: float, y: float, align: str, color: str = INK) -> None:
    canvas.text_align, canvas.fill_style = align, color
    canvas.fill_text(text, x, y + LINE - 3)


def _draw_panel(canvas: ge.Canvas, panel: Panel) -> None:
    canvas.font = "bold 13px 'Noto Sans'"
    _write(canvas, panel.title, WORDS - 6, LINE, "right")
    canvas.font = "11px 'Noto Sans'"
    _write(canvas, "Best peer", WORDS + BARS, LINE, "left")
    _write(canvas, "To Arcade", COLUMN, LINE, "right")
    for tick in TICKS:
        _write(canvas, f"{tick:g}x", _x(tick), LINE, "center", FAINT)
        canvas.fill_style = FAINT if tick == 1 else RULE
        canvas.fill_rect(_x(tick), 2 * LINE + 2, 1, len(panel.bars) * LINE + 2)
    for line, (description, ratio, peer, against_arcade) in enumerate(panel.bars, 2):
        y, side = line * LINE + 4, -1 if ratio >= 1 else 1
        _write(canvas, description, WORDS - 6, y, "right")
        canvas.fill_style = WIN if ratio >= AIM else NARROW_WIN if ratio >= 1 else LOSS
        canvas.fill_rect(_x(1), y + 2, _x(ratio) - _x(1), LINE - 4)
        _write(canvas, tables.times(ratio), _x(1) + 4 * side, y, "left" if side > 0 else "right")
        _write(canvas, peer, WORDS + BARS, y, "left", FAINT)
        _write(canvas, tables.times(against_arcade), COLUMN, y, "right", FAINT)
    canvas.translate(0, (len(panel.bars) + HEADING) * LINE)


def save(results: Results, path: Path) -> bool:
    """Returns False, and writes nothing, if no row has a peer."""
    if not (columns := _columns(panels(results))):
        return False
    lines = max(sum(len(bars) + HEADING for _, bars in column) for column in columns)
    width, height = 2 * MARGIN + len(columns) * (COLUMN + MARGIN), (lines + 3) * LINE + MARGIN
    canvas = ge.Canvas(width, height)
    canvas.fill_style = "white"
    canvas.fill_rect(0, 0, width, height)
    for index, column in enumerate(columns):
        canvas.save()
        canvas.translate(MARGIN + index * (COLUMN + MARGIN), 0)
        for panel in column:
            _draw_panel(canvas, panel)
        canvas.restore()
    canvas.font = "11px 'Noto Sans'"
    notes = (
        f"The best peer's time over glengine's. Dark blue is {AIM}x or more, and orange is a loss.",
        f"{tables.DAGGER} Its time includes filling the pixels on the CPU.",
        f"{results.machine['CPU']}; {results.machine['Driver']}",
    )
    for line, note in enumerate(notes, lines):
        _write(canvas, note, MARGIN, line * LINE, "left", FAINT)
    ge.snapshot(canvas).convert("RGB").quantize(48, method=2).save(path, optimize=True)
    return True

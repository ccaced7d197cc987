"""The statistics that `stage.show_stats` writes over a picture."""

import math
import time
from dataclasses import fields

import numpy as np

from glengine.display.container import Container
from glengine.display.sprite import Sprite
from glengine.display.store import Store, build_in, store_for_node
from glengine.display.text import Text
from glengine.gpu.stats import Stats
from glengine.images.texture import Texture

_SECONDS_BETWEEN_CHANGES = 0.5
_SECONDS_AWAY = 2  # So long a gap means that it was switched off.
_MARGIN = 6
_COUNTS = [each.name for each in fields(Stats) if each.name != "breaks"]


class StatsOverlay:
    """It is no part of the stage, so nothing there covers or moves it, and it is not counted.

    Times are means, and counts the highest, since the text last changed.
    """

    _logic: float
    _drawing: float
    _longest: float

    def __init__(self) -> None:
        users = store_for_node()
        build_in(Store())
        self.root = Container()
        black = Texture(np.zeros((1, 1), np.uint8))
        self._panel = self.root.add(Sprite(black, anchor=0, alpha=0.75))
        self.label = self.root.add(Text(x=_MARGIN, y=_MARGIN, font_size=13, line_height=1.3))
        build_in(users)
        self._logic_total = 0.0
        self._changed_at: float | None = None
        self._drawn_at = -math.inf
        self._start_again()

    def note(self, logic_total: float, stats: Stats, draw_seconds: float) -> None:
        """Call after each draw, with the seconds that the stage has ever spent on its steps."""
        now = time.perf_counter()
        if now - self._drawn_at > _SECONDS_AWAY:
            self._changed_at, self._logic_total = None, logic_total
            self._start_again()
        self._logic += logic_total - self._logic_total
        self._logic_total = logic_total
        self._frames += 1
        self._drawing += draw_seconds
        self._longest, self._drawn_at = max(self._longest, now - self._drawn_at), now
        if stats.draw_calls >= self._most.draw_calls:
            self._most.breaks = stats.breaks
        for name in _COUNTS:
            setattr(self._most, name, max(getattr(self._most, name), getattr(stats, name)))
        if self._changed_at is None or now - self._changed_at >= _SECONDS_BETWEEN_CHANGES:
            self.label.text = "\n".join([*self._times(now), *self._counts()])
            self._panel.scale = self.label.width + 2 * _MARGIN, self.label.height + 2 * _MARGIN
            self._changed_at = now
            self._start_again()

    def _start_again(self) -> None:
        self._frames, self._most = 0, Stats()
        self._logic = self._drawing = self._longest = 0.0

    def _times(self, now: float) -> list[str]:
        if self._changed_at is None:
            return ["measuring", ""]
        frame, logic, drawing = (
            1e3 * seconds / self._frames
            for seconds in (now - self._changed_at, self._logic, self._drawing)
        )
        return [
            f"{1e3 / frame:.0f} fps, {frame:.1f} ms, worst {1e3 * self._longest:.1f} ms",
            f"logic {logic:.2f}, draw {drawing:.2f}, other {frame - logic - drawing:.2f} ms",
        ]

    def _counts(self) -> list[str]:
        most = self._most
        return [
            f"draw calls {most.draw_calls:,}, quads {most.quads:,}",
            f"texture uploads {most.texture_uploads:,}, bakes {most.bakes:,}",
            f"data uploads {most.data_uploads:,} ({most.data_bytes / 1024:,.0f} KB)",
            *(f"batch broken by {cause}: {count:,}" for cause, count in most.breaks.items()),
        ]

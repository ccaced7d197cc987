"""The root of a display tree, with its clock and its input."""

from __future__ import annotations

from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, ClassVar, Unpack

from glengine.core import checks
from glengine.core.color import Color, ColorLike, parse_color
from glengine.core.fit import FITS, Fit
from glengine.display.attributes import NodeOptions, Sort
from glengine.display.clips import SteppedClips
from glengine.display.container import Container, move_tree
from glengine.display.emitters import SteppedEmitters
from glengine.display.event import Event
from glengine.display.input import Input
from glengine.display.scenes import Scenes
from glengine.display.store import store_for_stage
from glengine.images.rasterise import preview_of_node
from glengine.timing.scheduler import Scheduler

if TYPE_CHECKING:
    from glengine.display.node import Node


class Stage(Container):
    """A scene of a logical size, which a window, a host app or a snapshot can show.

        stage = Stage(800, 600, background="#14202b")

    With no background it is transparent. `fit` says how it meets a target of another shape:
    "letterbox", "fill", "stretch", "integer" or "resize". Logic runs `step_rate` fixed steps a
    second. A stage and its nodes are for one thread at a time.
    """

    events: ClassVar[tuple[str, ...]] = ("resize", "quit")

    def __init__(
        self,
        width: float = 800,
        height: float = 600,
        background: ColorLike | None = None,
        fit: Fit = "letterbox",
        step_rate: float = 60,
        *,
        sort: Sort = None,
        show_stats: bool = False,
        x: float = 0.0,
        y: float = 0.0,
        **options: Unpack[NodeOptions],
    ) -> None:
        self.__size = _checked_size(width, height)
        self.background = background
        self.fit = fit
        self.show_stats = show_stats
        """Whether renderers write the frame time and draw calls over it. A snapshot does not."""
        self._step_scheduler = Scheduler(
            checks.number("step_rate", step_rate, 1, 10_000), _World(self)
        )
        self._stepped_clips = SteppedClips()
        self._stepped_emitters = SteppedEmitters()
        self._logic_seconds = 0.0  # Of wall-clock time, in all. The statistics overlay reads it.
        self._node_store = store_for_stage()
        self.input = Input(self)
        """The state of the keys, the pointer and gamepads, and where events are fed in."""
        super().__init__(sort, x=x, y=y, **options)
        self._set_tree_stage(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width:g}x{self.height:g}>"

    def _repr_png_(self) -> bytes | None:
        return preview_of_node(self, self.size)

    @property
    def children(self) -> tuple[Node, ...]:
        """Those that were added. A tooltip that is showing is not among them."""
        children, tooltip = super().children, self.input.tooltips._holder
        if tooltip is None:
            return children
        return tuple(child for child in children if child is not tooltip)

    @property
    def size(self) -> tuple[float, float]:
        """The logical size. Changing it, as `fit="resize"` does, sends "resize"."""
        return self.__size

    @size.setter
    def size(self, size: tuple[float, float]) -> None:
        size = _checked_size(*checks.point("size", size))
        if size != self.__size:
            self.__size = size
            if (draw_list := self._node_store.draw_list) and draw_list.viewers:
                draw_list.viewers.settle()
            self.emit("resize", Event("resize", *self.input.pointer))

    @property
    def width(self) -> float:
        """The logical width, in stage units, whatever the size of the window."""
        return self.__size[0]

    @width.setter
    def width(self, width: float) -> None:
        self.size = width, self.height

    @property
    def height(self) -> float:
        """The logical height, in stage units."""
        return self.__size[1]

    @height.setter
    def height(self, height: float) -> None:
        self.size = self.width, height

    @property
    def background(self) -> Color | None:
        """The colour behind everything, or None for transparent."""
        return self.__background

    @background.setter
    def background(self, color: ColorLike | None) -> None:
        self.__background = None if color is None else parse_color(color)

    @property
    def fit(self) -> Fit:
        """How it meets a window or other target of another shape."""
        return self.__fit

    @fit.setter
    def fit(self, fit: Fit) -> None:
        self.__fit = checks.choice("fit", fit, FITS)

    @cached_property
    def scenes(self) -> Scenes:
        """Switches, pushes and pops scenes."""
        return Scenes(self)

    @property
    def step_rate(self) -> float:
        """Fixed steps a second. An update's `dt` is always one over this."""
        return self._step_scheduler.step_rate

    @property
    def time(self) -> float:
        """The seconds of game time that the steps so far add up to."""
        return self._step_scheduler.steps / self._step_scheduler.step_rate

    @property
    def frame_time(self) -> float:
        """The wall-clock seconds between calls of `tick`, averaged over the last half second."""
        return self._step_scheduler.frame_time

    @property
    def paused(self) -> bool:
        """While True no step runs. Input still arrives, and the stage still draws."""
        return self._step_scheduler.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._step_scheduler.paused = bool(paused)
        if paused:
            self._step_scheduler.settle()

    @property
    def time_scale(self) -> float:
        """How fast game time runs. Steps come more or less often, and keep their length."""
        return self._step_scheduler.time_scale

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        self._step_scheduler.time_scale = checks.number("time_scale", scale, 0, 1000)
        if not scale:
            self._step_scheduler.settle()

    def advance(self, seconds: float) -> None:
        """Let `seconds` pass, running every step that they enter."""
        started = perf_counter()
        self._step_scheduler.advance(checks.number("seconds", seconds, 0))
        self._logic_seconds += perf_counter() - started

    def tick(self) -> float:
        """Advance by the wall-clock time since the last call, 0.25 s at most, and return it."""
        started = perf_counter()
        seconds = self._step_scheduler.tick()
        self._logic_seconds += perf_counter() - started
        return seconds

    def quit(self) -> None:
        """Send "quit", on which a window that shows this stage closes."""
        self.emit("quit")

    def _adopt_mask(self, mask: Node) -> None:
        if mask._store_table.store is not self._node_store:
            move_tree(mask, self._node_store)
        if mask._tree_stage is not self:
            mask._set_tree_stage(self)


class _World:
    """What the scheduler steps."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def begin_step(self) -> None:
        store, clips = self._stage._node_store, self._stage._stepped_clips
        scheduler, emitters = self._stage._step_scheduler, self._stage._stepped_emitters
        store.begin_step(scheduler.steps)
        if emitters.by_row:
            emitters.begin_step(scheduler.steps, scheduler.step_seconds)
        if clips.by_row:
            clips.step(store.playheads, store.sprites.frame)

    def end_step(self) -> None:
        stage = self._stage
        stage._node_store.end_step(stage._step_scheduler.steps)
        if stage._stepped_emitters.by_row:
            stage._stepped_emitters.end_step(stage._step_scheduler.step_seconds)
        stage.input._end_step()

    def at_rest(self) -> bool:
        stage = self._stage
        busy = stage._stepped_emitters.by_row or not stage.input._at_rest()
        return stage._node_store.at_rest() and not busy


def _checked_size(width: float, height: float) -> tuple[float, float]:
    across, down = (
        int(side) if side.is_integer() else side  # So that `range(stage.width)` works.
        for side in (checks.positive("width", width), checks.positive("height", height))
    )
    return across, down

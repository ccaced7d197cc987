"""Draws stages, offscreen or in another program's context."""

from __future__ import annotations

import functools
import time
import weakref
from collections.abc import Sized
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Self

import moderngl

from glengine.core import checks
from glengine.core.color import Color
from glengine.core.fit import Fit, View, fit_view
from glengine.core.rect import Rect
from glengine.display.node import Node
from glengine.display.stage import Stage
from glengine.display.worlds import Moment
from glengine.gpu import raw
from glengine.gpu.blending import NORMAL
from glengine.gpu.devices import Device, HostDevice, OwnDevice
from glengine.gpu.stats import Stats
from glengine.images.pixels import Pixels
from glengine.images.sheet import Sheet
from glengine.render.filter_kit import FilterKit
from glengine.render.painter import Painter
from glengine.render.readback import read_now
from glengine.render.sprite_pass import SpritePass
from glengine.render.targets import Box, HostTarget, OffscreenTarget, Target, TextureTarget

if TYPE_CHECKING:
    from glengine.display.store import Store
    from glengine.render.overlay import StatsOverlay

_NOTHING, _NO_TIME = Color(0, 0, 0, 0), Moment()


class Renderer:
    """Make one with `Renderer.offscreen(width, height)` or `Renderer.attach()`.

        with Renderer.offscreen(640, 360) as renderer:
            renderer.draw(stage)
            pixels = renderer.read()

    Any number of renderers may show one stage. Each works on the thread that made it, and is
    freed when it is collected, or at once by `close()`.
    """

    def __init__(self, device: Device, target: Target, ctx: moderngl.Context | None = None) -> None:
        self._named_ctx = ctx
        self.stats = Stats()
        """What the latest `draw` did."""
        self._device, self._target = device, target
        self._pixel_ratio = 1.0
        self._view: View | None = None
        self._overlays: weakref.WeakKeyDictionary[Store, StatsOverlay] = weakref.WeakKeyDictionary()
        self._abandon = weakref.finalize(self, device.abandon)
        with device:
            self._build()

    @classmethod
    def offscreen(cls, width: int, height: int, *, pixel_ratio: float = 1.0) -> Self:
        """A renderer with a context and a picture of its own. It needs no display."""
        size = checks.whole("width", width, 0), checks.whole("height", height, 0)
        device = OwnDevice.headless()
        renderer = cls(device, OffscreenTarget(device))
        renderer.pixel_ratio = pixel_ratio
        renderer.resize(*size)
        return renderer

    @classmethod
    def attach(cls, ctx: moderngl.Context | None = None, *, pixel_ratio: float = 1.0) -> Self:
        """A renderer in the OpenGL context that is current, which `ctx`, if given, must be.

        It draws into whatever framebuffer and viewport the host has bound. It does not depend on
        the rest of the host's state, and leaves it as it was. If the host replaces its context,
        a renderer that was given no `ctx` rebuilds itself in the new one.
        """
        if ctx is not None and not isinstance(ctx, moderngl.Context):
            raise TypeError(f"ctx must be a moderngl context or None, not {ctx!r}")
        device = HostDevice(ctx)
        renderer = cls(device, HostTarget(device), ctx)
        renderer.pixel_ratio = pixel_ratio
        return renderer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def ctx(self) -> moderngl.Context:
        """The moderngl context. Unless it is the host's, use it inside `with current():`."""
        return self._named_ctx or self._device.ctx

    @property
    def pixel_ratio(self) -> float:
        """Physical pixels to a logical one, for a stage with `fit="resize"`."""
        return self._pixel_ratio

    @pixel_ratio.setter
    def pixel_ratio(self, ratio: float) -> None:
        self._pixel_ratio = checks.positive("pixel_ratio", ratio)

    @property
    def size(self) -> tuple[int, int]:
        """The target's size in physical pixels."""
        with self._device:
            return self._target.bind()[2:]

    def resize(self, width: int, height: int) -> None:
        """Change the size of an offscreen picture. At a size of 0, `draw` does nothing."""
        size = checks.whole("width", width, 0), checks.whole("height", height, 0)
        with self._device:
            self._target.resize(*size)

    def draw(
        self,
        stage: Stage,
        *,
        viewport: tuple[int, int, int, int] | None = None,
        clear: bool | None = None,
        into: moderngl.Texture | int | None = None,
    ) -> None:
        """Draw `stage` as it is now. Time does not advance.

        `viewport` is (x, y, width, height) in physical pixels from the target's top-left, and
        defaults to all of it. `clear` empties that area first; by default an attached renderer
        composites over the host, and the others clear.

        `into` is a texture of this context, or its OpenGL number, to use as the target. It is
        cleared by default, and gets premultiplied colours with the stage's top at v = 1.
        """
        if not isinstance(stage, Stage):
            raise TypeError(f"draw() takes a Stage, not {stage!r}; snapshot() takes any node")
        started = time.perf_counter()
        area = None if viewport is None else _checked_viewport(viewport)
        target = self._target
        scope: AbstractContextManager[None] = self._device
        if into is not None:
            scope = target = TextureTarget(self._device, into)
        if stage.fit == "resize":
            with scope:
                width, height = (area or target.bind())[2:]
            # Outside our state: the listeners may make OpenGL calls of their own.
            if width and height:
                stage.size = width / self._pixel_ratio, height / self._pixel_ratio
                if self._device.closed:  # By a listener.
                    return
        if clear is None:
            clear = into is not None or not isinstance(target, HostTarget)
        with scope:
            if self._built_in is not self._device.ctx:
                self._build()
            self.stats = stats = Stats()
            box = target.bind()
            if framing := _framing(stage.size, stage.fit, box, area):
                self._view, view, area = framing
                self._paint(stage, view, box, area if clear else None, stats)
                if stage.show_stats:
                    self._paint_overlay(stage, box, area, started)

    def to_stage(self, x: float, y: float) -> tuple[float, float]:
        """Turn physical pixels from the target's top-left into the last drawn stage's units."""
        return (x, y) if self._view is None else self._view.to_stage(x, y)

    def read(self, out: Pixels | None = None) -> Pixels:
        """The target as a (height, width, 4) array of straight-alpha RGBA, top row first.

        Given `out`, a uint8 array of that shape, it fills and returns that.
        """
        with self._device:
            return read_now(self._device, self._target.bind(), out)

    def finish(self) -> None:
        """Wait until the GPU has done all that it was given."""
        with self._device:
            self._device.ctx.finish()

    def current(self) -> AbstractContextManager[None]:
        """A block in which this renderer's context is current, for moderngl calls of your own."""
        return self._device

    def close(self) -> None:
        """Free what is on the GPU now. An attached renderer's context should still be current."""
        if not self._device.closed:
            self._device.check_thread()
            self._abandon.detach()
            self._target = HostTarget(self._device)
            del self._sprites, self._kit
            self._device.close()

    def _build(self) -> None:
        """All that is on the GPU mirrors the stage, so a new context can start from nothing."""
        self._sprites = SpritePass(self._device)
        self._kit = FilterKit(self._sprites.supply.bench, self._sprites.supply.programs)
        self._built_in = self._device.ctx

    def _fill_with(self, root: Node, region: Rect, width: int, height: int) -> None:
        """Resize the target, and fill it with `region` of `root`'s parent's coordinates."""
        self._target.resize(width, height)
        self.stats, area = Stats(), Rect(0, 0, width, height)
        self._paint(root, View(region, area), self._target.bind(), area, self.stats)

    def _bake(self, sheet: Sheet, density: float) -> Pixels:
        with self._device:
            self.stats = Stats()
            self._sprites.use_density((density, density), self.stats)
            bakery = self._sprites.frames.bakery
            bakery.bring([sheet], self.stats)
            return bakery.read(sheet)

    def _paint_overlay(self, stage: Stage, box: Box, area: Rect, started: float) -> None:
        from glengine.render.overlay import StatsOverlay  # It brings in all of text.

        seconds, store = time.perf_counter() - started, stage._node_store
        if (overlay := self._overlays.get(store)) is None:
            overlay = self._overlays[store] = StatsOverlay()
        overlay.note(stage._logic_seconds, self.stats, seconds)
        region = Rect(0, 0, area.width / self._pixel_ratio, area.height / self._pixel_ratio)
        if area.width and area.height:
            self._paint(overlay.root, View(region, area), box, None, Stats())

    def _paint(self, root: Node, view: View, box: Box, cleared: Rect | None, stats: Stats) -> None:
        moment, background = _NO_TIME, _NOTHING
        if isinstance(root, Stage):
            scheduler, background = root._step_scheduler, root.background or _NOTHING
            moment = Moment(scheduler.steps, scheduler.step_seconds, scheduler.lag)
        painter = Painter(self._sprites, self._kit, root, view, moment, stats)
        filtered_background = None
        if root._node_effects and isinstance(root, Stage) and root._node_effects.active_filters:
            filtered_background, background = background, _NOTHING

        gl = self._device.gl
        gl.Enable(raw.BLEND)
        gl.BlendEquation(raw.FUNC_ADD)
        gl.Enable(raw.SCISSOR_TEST)
        if cleared is not None and cleared != view.pixels:
            gl.Scissor(*_place(cleared, box))
            self._clear(_NOTHING)
        if view.pixels.width and view.pixels.height:
            place = _place(view.pixels, box)
            gl.Viewport(*place)
            gl.Scissor(*place)
            if cleared is not None or background.alpha == 255:
                self._clear(background)
            elif background.alpha:
                self._blend_over_all(background, stats)
            painter.draw(place, filtered_background)
            if place != box:
                gl.Viewport(*box)  # An attached renderer takes the viewport for its target.
        gl.Disable(raw.SCISSOR_TEST)

    def _clear(self, color: Color) -> None:
        self._device.gl.ClearColor(*_premultiplied(color))
        self._device.gl.Clear(raw.COLOR_BUFFER_BIT)

    def _blend_over_all(self, color: Color, stats: Stats) -> None:
        program = self._sprites.supply.programs.get("fill", frozenset(), {})
        self._device.gl.BlendFuncSeparate(*NORMAL.factors)
        program.set({"color": color.premultiplied()})
        program.cover(stats)


_premultiplied = functools.lru_cache(maxsize=64)(Color.premultiplied)


def _checked_viewport(viewport: tuple[int, int, int, int]) -> Rect:
    if not isinstance(viewport, Sized) or len(viewport) != 4:
        raise ValueError(f"viewport must be (x, y, width, height), not {viewport!r}")
    x, y = (checks.whole("a viewport's corner", part) for part in viewport[:2])
    width, height = (checks.whole("a viewport's size", part, 0) for part in viewport[2:])
    return Rect(x, y, width, height)


@functools.lru_cache(maxsize=64)
def _framing(
    size: tuple[float, float], fit: Fit, box: Box, area: Rect | None
) -> tuple[View, View, Rect] | None:
    """The view of a stage in `area`, and the parts of that view and area that are in the target."""
    whole = Rect(0, 0, box[2], box[3])
    area = area or whole
    if not (area.width and area.height):
        return None
    view = fit_view(*size, fit, area)
    return view, view.within(whole), area.intersection(whole)


@functools.lru_cache(maxsize=64)
def _place(area: Rect, box: Box) -> Box:
    """An area measured from the top-left of `box`, in OpenGL's coordinates."""
    x, y, width, height = map(int, area)
    return box[0] + x, box[1] + box[3] - y - height, width, height

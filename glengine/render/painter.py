"""One frame: uploads what has changed, bakes the caches that are out of date, and draws."""

import functools
import math

from glengine.core.affine import Affine
from glengine.core.color import Color
from glengine.core.fit import View
from glengine.core.rect import Rect
from glengine.display.cache import Cache, phase_of
from glengine.display.draw_list import DrawList, compile_tree
from glengine.display.effects import key_of
from glengine.display.node import Node
from glengine.display.order import Order
from glengine.display.segments import Run
from glengine.display.worlds import Moment
from glengine.gpu import blending
from glengine.gpu.stats import Stats
from glengine.render.compositor import Compositor
from glengine.render.filter_kit import FilterKit
from glengine.render.sprite_pass import SpritePass
from glengine.render.surfaces import Surface


class Painter:
    """It holds on to the stage, so it is made for each frame."""

    def __init__(
        self,
        sprites: SpritePass,
        kit: FilterKit,
        root: Node,
        view: View,
        moment: Moment,
        stats: Stats,
    ) -> None:
        """Send the GPU all that it needs. If that fails, nothing has been drawn yet."""
        self._sprites, self._kit, self._root, self._view = sprites, kit, root, view
        self._store, self._stats = root._store_table.store, stats
        self._draw_list: DrawList = compile_tree(root, view, moment)
        sprites.use_density(view.density, stats)
        sprites.upload_store(self._store, self._draw_list, stats)
        self._upload(order := self._draw_list.order)
        sprites.cull(self._store, self._draw_list, view.region, stats)
        stats.breaks = self._draw_list.breaks.of(order, self._store)

    def draw(self, viewport: tuple[int, int, int, int], background: Color | None) -> None:
        """Draw into the bound target. A `background` goes under the root, inside its filters."""
        stage = None if background is None else (key_of(self._root), background)
        self._draw(self._draw_list.order, *_onto(viewport, self._view.region), stage)

    def _upload(self, order: Order) -> None:
        self._sprites.upload_order(self._store, order, self._draw_list, self._bake, self._stats)

    def _draw(
        self, order: Order, target: Surface, space: Affine, stage: tuple[int, Color] | None = None
    ) -> None:
        sprites, store, draw_list = self._sprites, self._store, self._draw_list
        sprites.begin(store, draw_list, order, self._stats)
        try:
            if order.needs_boxes:
                x, y, width, height = target.viewport
                compositor = Compositor(
                    sprites, self._kit, self._root, draw_list, order, self._stats, stage
                )
                compositor.draw(target, (x, y, x + width, y + height), space)
                return
            for run in order.items:
                assert isinstance(run, Run)
                sprites.draw_run(run, target, space, blending.ROUTES[run.mode])
        finally:
            sprites.end()

    def _bake(self, cache: Cache) -> None:
        """Draw a cached group as the stage would, with its own place in the view undone."""
        assert cache.box is not None
        self._upload(cache.order)
        supply, bakery, box = self._sprites.supply, self._sprites.frames.bakery, cache.box
        across, down = (part * cache.zoom for part in bakery.density)
        # Its texels line up with the pixels that it is on now.
        in_view = self._draw_list.placed.world_of(cache.row)
        phase = complex(phase_of(in_view.origin, self._view))
        left = math.floor(box.x * across + phase.real + 1e-6) - phase.real
        top = math.floor(box.y * down + phase.imag + 1e-6) - phase.imag
        right, bottom = box.right * across - left, box.bottom * down - top
        size = max(math.ceil(right - 1e-6), 1), max(math.ceil(bottom - 1e-6), 1)
        into_texels = Affine(across + 0j, -1j * down, complex(-left, size[1] + top))
        with supply.bench:
            scratch = supply.bench.scratch("canvas", *size)
            supply.bench.draw_into(scratch, (0, 0, *size), (0, 0, 0, 0), (0, 0, *size))
            target = Surface(scratch, (0, 0), (0, 0, *size))
            self._draw(cache.order, target, into_texels.after(in_view.inverse()))
            look = size, (left / across, top / down), (across, down)
            own = bakery.drawn.by_sheet.get(cache.id)
            if own is None or look != (own.slot.size, own.origin, own.density):
                (own,) = bakery.drawn.admit([cache], [size])
                own.origin, own.density, own.has_own_box = *look[1:], True
            supply.bench.copy_flipped(scratch, supply.pages.texture, own.slot.place, size)
        bakery.drawn.settle(cache, cache.revision)
        cache.note_bake(bakery.density, phase)
        self._stats.bakes += 1


@functools.lru_cache(maxsize=64)
def _onto(viewport: tuple[int, int, int, int], region: Rect) -> tuple[Surface, Affine]:
    x, y, width, height = viewport
    centre = complex(x + width / 2, y + height / 2)
    space = Affine(width / region.width + 0j, -1j * height / region.height, centre)
    return Surface(None, (0, 0), viewport), space

"""Draws a draw list as instanced quads."""

import functools
import math
import weakref
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray
from pyrr import matrix44

from glengine.canvas.job import Pair
from glengine.core.affine import Affine
from glengine.core.columns import ALL_LINES, Column, spans
from glengine.core.fit import View
from glengine.display.batch_arrays import BatchArrays
from glengine.display.cache import Cache
from glengine.display.draw_list import DrawList
from glengine.display.order import Order
from glengine.display.store import Store
from glengine.display.table import COLUMN_NAMES, USE_PIVOT
from glengine.gpu import raw
from glengine.gpu.devices import Device
from glengine.gpu.mirrors import Mirror
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import IDLE_DRAWS
from glengine.render.frame_table import FrameTable
from glengine.render.sprite_programs import HAS, MOVING, UNITS, SpritePrograms
from glengine.render.supply import Supply
from glengine.timing import motion

_MOST_DENSITIES = 4
_BATCH_COLUMNS = ("position", "rotation", "scale", "tint", "visible", "frame", "palette")
_SPRITE_COLUMNS = tuple(name for name in COLUMN_NAMES if name != "z")


class _Mirrors:
    """One renderer's copies of the columns of a store, an order or a batch, by sampler name."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.by_name: dict[str, Mirror] = {}
        self.groups = Mirror(ctx)
        self.unready_lines = ALL_LINES  # Lines that may name a frame that is not ready.
        self.checked_at = (-1, -1)  # The versions of the frames and the order when last checked.
        self.epoch: object = None  # That of the frame table then.

    def sync(self, name: str, column: Column, stats: Stats, read: Any = None) -> None:
        mirror = self.by_name.get(name)
        if mirror is None:
            mirror = self.by_name[name] = Mirror(self._ctx)
        mirror.sync(column, stats, read)


class SpritePass:
    frames: FrameTable

    def __init__(self, device: Device) -> None:
        self._device = device
        self.supply = Supply(device)
        self._tables: dict[Pair, FrameTable] = {}
        self._draws = 0
        self._programs = SpritePrograms(device.ctx)
        self._mirrors: weakref.WeakKeyDictionary[Store | Order | BatchArrays, _Mirrors]
        self._mirrors = weakref.WeakKeyDictionary()

    def use_density(self, density: Pair, stats: Stats) -> None:
        """Begin a draw. A few densities are kept, so that two views of a stage do not fight."""
        self._draws += 1
        self.supply.bench.age()
        if density not in self._tables:
            self._tables[density] = FrameTable(self.supply, density)
        self.frames = self._tables[density]
        self.frames.last_used = self._draws
        if len(self._tables) > 1:
            oldest = min(self._tables.values(), key=lambda table: table.last_used)
            if len(self._tables) > _MOST_DENSITIES or self._draws - oldest.last_used > IDLE_DRAWS:
                self._tables.pop(oldest.bakery.density).bakery.drawn.evict_all()
        self.frames.refresh(stats)

    def upload(self, store: Store, draw_list: DrawList, stats: Stats) -> None:
        """Send the GPU what has changed. If that fails, nothing has been drawn yet."""
        mirrors = self._mirrors_of(store)
        mirrors.groups.sync(draw_list.groups, stats)
        if len(draw_list.order.sprite_rows):
            sprites = store.sprites
            readers = {
                "position": draw_list.narrow_positions,
                "rotation": draw_list.narrow_rotations,
            }
            for name in _SPRITE_COLUMNS:
                if (column := getattr(sprites, name)).allocated:
                    read = functools.partial(readers[name], sprites) if name in readers else None
                    mirrors.sync(name, column, stats, read)
        self._upload_order(store, draw_list, draw_list.order, stats)

    def draw(self, store: Store, draw_list: DrawList, view: View, stats: Stats) -> None:
        projection = _projection(*view.region[2:])
        self._draw_order(store, draw_list, draw_list.order, projection, view.pixels[2:], stats)

    def _upload_order(self, store: Store, draw_list: DrawList, order: Order, stats: Stats) -> None:
        if len(order.sprite_rows):
            mirrors = self._mirrors_of(order)
            mirrors.sync("order", order.column, stats)
            if (frame_ids := self._frames_to_check(store, order, mirrors)) is not None:
                self._require(frame_ids, store, draw_list, stats)
            mirrors.checked_at = store.sprites.frame.changes.version, order.column.changes.version
            mirrors.epoch = self.frames.epoch
        for run in order.runs:
            if run.batch_row:
                batch = store.batches[run.batch_row]
                batch.prepare_to_draw(draw_list.moment.lag)
                mirrors = self._mirrors_of(batch)
                if mirrors.epoch is not self.frames.epoch:
                    self._require(batch.palette.array[:, 0], store, draw_list, stats)
                    mirrors.epoch = self.frames.epoch
                for name in _BATCH_COLUMNS:
                    if (column := getattr(batch, name)).allocated:
                        mirrors.sync(name, column, stats)
        self.frames.upload(stats)

    def _frames_to_check(
        self, store: Store, order: Order, mirrors: _Mirrors
    ) -> NDArray[Any] | None:
        """Those of the sprites that are drawn, unless it is plain that all are ready."""
        column = store.sprites.frame
        frame_ids, ready = column.array[:, 0], self.frames.ready
        if mirrors.epoch is not self.frames.epoch:
            mirrors.unready_lines = ALL_LINES
        elif mirrors.checked_at == (column.changes.version, order.column.changes.version):
            return None
        else:
            lines = mirrors.unready_lines | column.changes.since(mirrors.checked_at[0])
            if all(ready.take(frame_ids[span]).all() for span in spans(lines, len(frame_ids))):
                mirrors.unready_lines = 0
                return None
            mirrors.unready_lines = lines
        return np.asarray(frame_ids.take(order.sprite_rows))

    def _require(
        self, frame_ids: NDArray[Any], store: Store, draw_list: DrawList, stats: Stats
    ) -> None:
        """Make frames ready, and with them all others that are cut from the same sheets."""
        frames = self.frames
        frames.refresh(stats)
        if sheets := frames.missing(frame_ids):
            frames.bakery.bring(sheets, stats)
            for sheet in sheets:
                if isinstance(sheet, Cache) and not frames.bakery.drawn.stamps[sheet.id]:
                    self._bake(sheet, store, draw_list, stats)
            frames.settle(stats)

    def _bake(self, cache: Cache, store: Store, draw_list: DrawList, stats: Stats) -> None:
        """Draw a cached group as the stage would, with its own place in the view undone."""
        assert cache.box is not None
        self._upload_order(store, draw_list, cache.order, stats)
        bench, drawn, box = self.supply.bench, self.frames.bakery.drawn, cache.box
        across, down = (part * cache.zoom for part in self.frames.bakery.density)
        left, top = math.floor(box.x * across), math.floor(box.y * down)
        size = math.ceil(box.right * across) - left, math.ceil(box.bottom * down) - top
        centre = complex(left + size[0] / 2, top + size[1] / 2)
        x, y, origin = Affine(across + 0j, down * 1j, -centre).after(cache.in_view.inverse())
        into_texels = np.identity(4)
        into_texels[[0, 1, 3], :2] = [(point.real, point.imag) for point in (x, y, origin)]
        projection = into_texels @ np.frombuffer(_projection(*size), np.float32).reshape(4, 4)
        with bench:
            scratch = bench.scratch("canvas", *size)
            bench.draw_into(scratch, (0, 0, *size), clear=True)
            self._device.gl.Viewport(0, 0, *size)
            self._device.gl.BlendFunc(raw.ONE, raw.ONE_MINUS_SRC_ALPHA)
            matrix = projection.astype(np.float32).tobytes()
            self._draw_order(store, draw_list, cache.order, matrix, size, stats)
            look = size, (left / across, top / down), (across, down)
            own = drawn.by_sheet.get(cache.id)
            if own is None or look != (own.slot.size, own.origin, own.density):
                (own,) = drawn.admit([cache], [size])
                own.origin, own.density, own.has_own_box = *look[1:], True
            bench.copy_flipped(scratch, self.supply.pages.texture, own.slot.place, size)
        drawn.settle(cache, cache.revision)
        stats.bakes += 1

    def _draw_order(
        self,
        store: Store,
        draw_list: DrawList,
        order: Order,
        projection: bytes,
        size: tuple[float, ...],
        stats: Stats,
    ) -> None:
        device, mirrors, pages = self._device, self._mirrors[store], self.supply.pages.texture
        device.bind(UNITS["pages"], pages)
        device.bind(UNITS["frames"], self.frames.mirror.texture)
        device.bind(UNITS["groups"], mirrors.groups.texture)
        step, step_seconds, lag = draw_list.moment
        uniforms: dict[str, object] = {
            "projection": projection,
            "sizes": (size[0] / 2, size[1] / 2, pages.width, pages.height),
            "history_layers": _HISTORY_LAYERS[step % motion.HISTORY],
        }
        for first, count, row in order.runs:
            if not row:
                uniforms["run"] = first, count, 0, 0
                uniforms["timing"] = lag, lag, lag, step_seconds
                device.bind(UNITS["order"], self._mirrors[order].by_name["order"].texture)
                self._draw_quads(mirrors, None, count, uniforms, stats)
            else:
                batch = store.batches[row]
                origin = 0j if draw_list.origins is None else draw_list.origins[row]
                high = complex(np.complex64(origin)) if origin else 0j
                low = origin - high
                uniforms["run"] = 0, batch.count, row, len(batch.textures)
                uniforms["timing"] = *batch.lags, step_seconds
                uniforms["batch_origin"] = high.real, high.imag, low.real, low.imag
                uniforms["batch_anchor"] = batch.anchor
                self._draw_quads(self._mirrors[batch], batch, batch.count, uniforms, stats)

    def _mirrors_of(self, owner: Store | Order | BatchArrays) -> _Mirrors:
        mirrors = self._mirrors.get(owner)
        if mirrors is None:
            mirrors = self._mirrors[owner] = _Mirrors(self._device.ctx)
        return mirrors

    def _draw_quads(
        self,
        mirrors: _Mirrors,
        batch: BatchArrays | None,
        count: int,
        uniforms: dict[str, object],
        stats: Stats,
    ) -> None:
        switches = HAS["anchor"] if batch and batch.anchor[0] != USE_PIVOT else 0
        switches |= HAS["drawn"] * self.frames.has_drawn
        for name, mirror in mirrors.by_name.items():
            self._device.bind(UNITS[name], mirror.texture)
            switches |= HAS[name] | MOVING[name] if mirror.has_history else HAS[name]
        program = self._programs.choose(
            batch is not None, count, switches, self.frames.has_soft_trim
        )
        uniforms["switches"] = switches
        program.set(uniforms)
        program.draw_quads(count, stats)


_HISTORY_LAYERS = [
    tuple(1 + (step - age) % motion.HISTORY for age in range(motion.HISTORY))
    for step in range(motion.HISTORY)
]


@functools.lru_cache(maxsize=64)
def _projection(width: float, height: float) -> bytes:
    left, right, bottom, top = -width / 2, width / 2, height / 2, -height / 2
    matrix = matrix44.create_orthogonal_projection(left, right, bottom, top, -1, 1, dtype="f4")
    return bytes(matrix.tobytes())

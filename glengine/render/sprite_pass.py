"""Draws a draw list as instanced quads."""

import functools
import weakref
from collections.abc import Mapping
from typing import Any

import moderngl
import numpy as np
from pyrr import matrix44

from glengine.core.columns import ALL_LINES, Column, spans
from glengine.core.fit import View
from glengine.display.batch_arrays import BatchArrays
from glengine.display.draw_list import DrawList
from glengine.display.store import Store
from glengine.display.table import USE_PIVOT
from glengine.gpu.devices import Device
from glengine.gpu.mirrors import Mirror
from glengine.gpu.stats import Stats
from glengine.render.frame_table import FrameTable
from glengine.render.sprite_programs import HAS, MOVING, QUADS_PER_INSTANCE, UNITS, SpritePrograms
from glengine.timing import motion

_NUDGE = 1 / 64  # Pixels.
_BATCH_COLUMNS = ("position", "rotation", "scale", "tint", "visible", "frame", "palette")
_SPRITE_COLUMNS = (*_BATCH_COLUMNS[:-1], "skew", "anchor", "alpha", "interpolate", "parent")


class _Mirrors:
    """One renderer's copies of the columns of a store or a batch, by sampler name."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.by_name: dict[str, Mirror] = {}
        self.groups = Mirror(ctx)
        self.unready_lines = ALL_LINES  # Lines that may name a frame that is not ready.
        self.checked_at = (-1, -1)  # The versions of the frames and the order when last checked.

    def sync(self, name: str, column: Column, stats: Stats, read: Any = None) -> None:
        mirror = self.by_name.get(name)
        if mirror is None:
            mirror = self.by_name[name] = Mirror(self._ctx)
        mirror.sync(column, stats, read)


class SpritePass:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.frames = FrameTable(device)
        self._programs = SpritePrograms(device.ctx)
        self._mirrors: weakref.WeakKeyDictionary[Store | BatchArrays, _Mirrors]
        self._mirrors = weakref.WeakKeyDictionary()

    def upload(self, store: Store, draw_list: DrawList, stats: Stats) -> None:
        """Send the GPU what has changed. If that fails, nothing has been drawn yet."""
        self.frames.refresh(stats)
        mirrors = self._mirrors_of(store)
        mirrors.groups.sync(draw_list.groups, stats)
        if len(draw_list.sprite_rows):
            self._require_frames(store, draw_list, mirrors, stats)
            mirrors.sync("order", draw_list.order, stats)
            for name in _SPRITE_COLUMNS:
                if (column := getattr(store.sprites, name)).allocated:
                    read = None
                    if name in ("position", "rotation"):
                        read = functools.partial(draw_list.narrowed, store.sprites, name)
                    mirrors.sync(name, column, stats, read)
        for run in draw_list.runs:
            if run.batch_row and (batch := _visible_batch(store, run.batch_row)):
                batch.prepare_to_draw(draw_list.moment.lag)
                self._upload_batch(batch, stats)
        self.frames.upload(stats)

    def draw(self, store: Store, draw_list: DrawList, view: View, stats: Stats) -> None:
        device, mirrors = self._device, self._mirrors[store]
        device.bind(UNITS["pages"], self.frames.pages.texture)
        device.bind(UNITS["frames"], self.frames.mirror.texture)
        device.bind(UNITS["groups"], mirrors.groups.texture)
        step, step_seconds, lag = draw_list.moment
        uniforms = dict(_view_uniforms(*view.region[2:], *view.pixels[2:]))
        uniforms["history_layers"] = _HISTORY_LAYERS[step % motion.HISTORY]
        for first, count, row in draw_list.runs:
            if not row:
                uniforms["run"] = first, count, 0, 0
                uniforms["timing"] = lag, lag, lag, step_seconds
                self._draw_quads(mirrors, None, count, uniforms, stats)
            elif batch := _visible_batch(store, row):
                origin = 0j if draw_list.origins is None else draw_list.origins[row]
                high = complex(np.complex64(origin)) if origin else 0j
                low = origin - high
                uniforms["run"] = 0, batch.count, row, len(batch.textures)
                uniforms["timing"] = *batch.lags, step_seconds
                uniforms["batch_origin"] = high.real, high.imag, low.real, low.imag
                uniforms["batch_anchor"] = batch.anchor
                self._draw_quads(self._mirrors[batch], batch, batch.count, uniforms, stats)

    def _mirrors_of(self, owner: Store | BatchArrays) -> _Mirrors:
        mirrors = self._mirrors.get(owner)
        if mirrors is None:
            mirrors = self._mirrors[owner] = _Mirrors(self._device.ctx)
        return mirrors

    def _require_frames(
        self, store: Store, draw_list: DrawList, mirrors: _Mirrors, stats: Stats
    ) -> None:
        """Upload the sheets of the sprites that are drawn, and of no others."""
        column = store.sprites.frame
        versions = column.changes.version, draw_list.order.changes.version
        if versions == mirrors.checked_at:
            return
        frame_ids, ready = column.array[:, 0], self.frames.ready
        lines = mirrors.unready_lines | column.changes.since(mirrors.checked_at[0])
        if all(ready.take(frame_ids[span]).all() for span in spans(lines, len(frame_ids))):
            lines = 0
        else:
            self.frames.require(frame_ids.take(draw_list.sprite_rows), stats)
        mirrors.unready_lines, mirrors.checked_at = lines, versions

    def _upload_batch(self, batch: BatchArrays, stats: Stats) -> None:
        mirrors = self._mirrors_of(batch)
        if not mirrors.by_name:
            self.frames.require(batch.palette.array[:, 0], stats)
        for name in _BATCH_COLUMNS:
            if (column := getattr(batch, name)).allocated:
                mirrors.sync(name, column, stats)

    def _draw_quads(
        self,
        mirrors: _Mirrors,
        batch: BatchArrays | None,
        count: int,
        uniforms: dict[str, object],
        stats: Stats,
    ) -> None:
        switches = HAS["anchor"] if batch and batch.anchor[0] != USE_PIVOT else 0
        for name, mirror in mirrors.by_name.items():
            self._device.bind(UNITS[name], mirror.texture)
            switches |= HAS[name] | MOVING[name] if mirror.has_history else HAS[name]
        program = self._programs.choose(
            batch is not None, count, switches, self.frames.has_soft_trim
        )
        uniforms["switches"] = switches
        program.set(uniforms)
        vertices, instances = 6 * min(count, QUADS_PER_INSTANCE), -(-count // QUADS_PER_INSTANCE)
        program.vertex_array.render(moderngl.TRIANGLES, vertices, instances=instances)
        stats.draw_calls += 1
        stats.quads += count


_HISTORY_LAYERS = [
    tuple(1 + (step - age) % motion.HISTORY for age in range(motion.HISTORY))
    for step in range(motion.HISTORY)
]


def _visible_batch(store: Store, row: int) -> BatchArrays | None:
    batch = store.batches[row]
    return batch if batch.count and store.groups.visible.cells[0][row] else None


@functools.lru_cache(maxsize=64)
def _view_uniforms(width: float, height: float, across: int, down: int) -> Mapping[str, object]:
    left, right, bottom, top = -width / 2, width / 2, height / 2, -height / 2
    matrix = matrix44.create_orthogonal_projection(left, right, bottom, top, -1, 1, dtype="f4")
    return {"projection": matrix.tobytes(), "nudge": (-2 * _NUDGE / across, 2 * _NUDGE / down)}

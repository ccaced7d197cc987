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
from glengine.display import draw_list as compiled
from glengine.display.batch_arrays import BatchArrays
from glengine.display.draw_list import DrawList
from glengine.display.store import Store
from glengine.display.table import USE_PIVOT
from glengine.gpu.devices import Device
from glengine.gpu.mirrors import Mirror
from glengine.gpu.programs import Program
from glengine.gpu.stats import Stats
from glengine.render import frame_table
from glengine.render.frame_table import FrameTable
from glengine.timing import motion

# An instance of one quad leaves most lanes of a vertex unit idle, on a GPU as on llvmpipe.
QUADS_PER_INSTANCE = 256
_NUDGE = 1 / 64  # Pixels.
_CONSTANTS: dict[str, object] = {
    "QUADS_PER_INSTANCE": QUADS_PER_INSTANCE,
    "TEXELS_PER_GROUP": compiled.TEXELS_PER_GROUP,
    "USE_PIVOT": USE_PIVOT,
    **{
        name: getattr(frame_table, name)
        for name in ("TEXELS_PER_FRAME", "TURNED", "SHARP", "SOFT_LEFT")
    },
    **{
        name: getattr(motion, name)
        for name in ("STEADY", "HEADROOM", "PIXEL_KICK", "DEGREE_KICK", "SCALE_KICK")
    },
}
_BATCH_COLUMNS = ("position", "rotation", "scale", "tint", "visible", "frame", "palette")
_SPRITE_COLUMNS = (*_BATCH_COLUMNS[:-1], "skew", "anchor", "alpha", "interpolate", "parent")
_SAMPLERS = ("pages", "frames", "groups", "order", *_SPRITE_COLUMNS)
_UNITS = {name: unit for unit, name in enumerate(_SAMPLERS)} | {"palette": _SAMPLERS.index("order")}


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
        corners = np.arange(QUADS_PER_INSTANCE)[:, None] * 4 + [0, 1, 2, 2, 1, 3]
        self._indices = device.ctx.buffer(corners.astype(np.uint16))
        self._programs: dict[tuple[Any, ...], Program] = {}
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
        device.bind(_UNITS["pages"], self.frames.pages.texture)
        device.bind(_UNITS["frames"], self.frames.mirror.texture)
        device.bind(_UNITS["groups"], mirrors.groups.texture)
        step, step_seconds, lag = draw_list.moment
        uniforms = dict(_view_uniforms(*view.region[2:], *view.pixels[2:]))
        uniforms["history_layers"] = _HISTORY_LAYERS[step % motion.HISTORY]
        for first, count, row in draw_list.runs:
            if not row:
                uniforms["run"] = first, count, 0, 0
                uniforms["timing"] = lag, lag, lag, step_seconds
                self._draw_quads(mirrors, (), count, uniforms, stats)
            elif batch := _visible_batch(store, row):
                origin = 0j if draw_list.origins is None else draw_list.origins[row]
                high = complex(np.complex64(origin)) if origin else 0j
                low = origin - high
                uniforms["run"] = 0, batch.count, row, len(batch.textures)
                uniforms["timing"] = *batch.lags, step_seconds
                uniforms["batch_origin"] = high.real, high.imag, low.real, low.imag
                uniforms["batch_anchor"] = batch.anchor
                kind = ("BATCH",) if batch.anchor[0] == USE_PIVOT else ("BATCH", "HAS_ANCHOR")
                self._draw_quads(self._mirrors[batch], kind, batch.count, uniforms, stats)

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
        kind: tuple[str, ...],
        count: int,
        uniforms: Mapping[str, object],
        stats: Stats,
    ) -> None:
        columns = []
        for name, mirror in mirrors.by_name.items():
            self._device.bind(_UNITS[name], mirror.texture)
            columns.append((name, mirror.has_history))
        variant = kind, self.frames.features, frozenset(columns)
        program = self._programs.get(variant)
        if program is None:
            program = self._programs[variant] = self._compile(*variant)
        program.set(uniforms)
        vertices, instances = 6 * min(count, QUADS_PER_INSTANCE), -(-count // QUADS_PER_INSTANCE)
        program.vertex_array.render(moderngl.TRIANGLES, vertices, instances=instances)
        stats.draw_calls += 1
        stats.quads += count

    def _compile(
        self, kind: tuple[str, ...], features: frozenset[str], columns: frozenset[tuple[str, bool]]
    ) -> Program:
        switches = [*kind, *features, *(f"HAS_{name.upper()}" for name, _ in columns)]
        switches += [f"MOVING_{name.upper()}" for name, moving in columns if moving]
        # Sorted, so that the driver's cache of compiled shaders sees the same text each time.
        defines = _CONSTANTS | dict.fromkeys(sorted(switches), 1)
        program = Program(self._device.ctx, "sprite", defines, self._indices)
        program.set(_UNITS)
        return program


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

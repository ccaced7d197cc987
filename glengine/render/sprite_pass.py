"""Mirrors a draw list on the GPU, and draws its runs as instanced quads."""

import weakref
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray
from pyrr import matrix44

from glengine.canvas.job import Pair
from glengine.core.affine import Affine
from glengine.core.columns import ALL_LINES, Column, spans
from glengine.core.rect import Rect
from glengine.display.batch_arrays import ITEM_COLUMNS, BatchArrays
from glengine.display.cache import Cache
from glengine.display.culling import WORTH_CULLING, Culler
from glengine.display.draw_list import DrawList
from glengine.display.order import Order
from glengine.display.segments import Run
from glengine.display.store import Store
from glengine.display.table import DRAWN_COLUMNS, USE_PIVOT
from glengine.gpu.blending import Route
from glengine.gpu.devices import Device
from glengine.gpu.mirrors import Mirror
from glengine.gpu.programs import as_mat3x2
from glengine.gpu.stats import Stats
from glengine.gpu.workbench import IDLE_DRAWS
from glengine.render import particle_pass
from glengine.render.frame_table import FrameTable
from glengine.render.sprite_programs import HAS, MOVING, UNITS, SpritePrograms
from glengine.render.supply import Supply
from glengine.render.surfaces import Surface
from glengine.timing import motion

Baker = Callable[[Cache], None]

_MOST_DENSITIES = 4
_BATCH_COLUMNS = (*ITEM_COLUMNS, "palette")
_NARROWERS = {"position": DrawList.narrow_positions, "rotation": DrawList.narrow_rotations}


class _Mirrors:
    """One renderer's copies of the columns of a store, an order or a batch, by sampler name."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.by_name: dict[str, Mirror] = {}
        self.groups = Mirror(ctx)
        self.particles: particle_pass.ParticleMirrors | None = None
        self.culler: Culler | None = None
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
        self._programs = SpritePrograms(device.ctx, self.supply.programs.quad_indices)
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

    def upload_store(self, store: Store, draw_list: DrawList, stats: Stats) -> None:
        if store.arriving:
            self.supply.send_ahead(store.arriving, stats)
            self.frames.refresh(stats)
        mirrors = self._mirrors_of(store)
        mirrors.groups.sync(draw_list.groups, stats)
        if len(draw_list.order.sprite_rows):
            sprites, by_name = store.sprites, mirrors.by_name
            for name, column in zip(DRAWN_COLUMNS, sprites.columns, strict=False):
                if column.allocated and not (name in by_name and by_name[name].shows(column)):
                    read = _NARROWERS.get(name)
                    mirrors.sync(name, column, stats, read and partial(read, draw_list, sprites))

    def upload_order(
        self, store: Store, order: Order, draw_list: DrawList, bake: Baker, stats: Stats
    ) -> None:
        own = self._mirrors_of(order)
        versions = store.sprites.frame.changes.version, order.column.changes.version
        if len(order.sprite_rows) and (versions, self.frames.epoch) != (own.checked_at, own.epoch):
            own.sync("order", order.column, stats)
            if (frame_ids := self._frames_to_check(store, order, own)) is not None:
                self._require(frame_ids, bake, stats)
            own.checked_at, own.epoch = versions, self.frames.epoch
        for row in order.batch_rows:
            batch = store.batches[row]
            batch.prepare_to_draw(draw_list.moment.lag)
            mirrors = self._mirrors_of(batch)
            if mirrors.epoch is not self.frames.epoch:
                self._require(batch.palette.array[:, 0], bake, stats)
                mirrors.epoch = self.frames.epoch
            for name in _BATCH_COLUMNS:
                if (column := getattr(batch, name)).allocated:
                    mirrors.sync(name, column, stats)
        if order.emitter_rows:
            own.particles = own.particles or particle_pass.ParticleMirrors(self._device.ctx)
            own.particles.upload(store, order, draw_list, stats)
            if own.particles.epoch is not self.frames.epoch:
                self._require(own.particles.frame_ids(), bake, stats)
                own.particles.epoch = self.frames.epoch
        else:
            own.particles = None
        if len(order.filtered_keys) and (frame_ids := order.filter_frames(store)).size:
            self._require(frame_ids, bake, stats)
        self.frames.upload(stats)

    def cull(self, store: Store, draw_list: DrawList, region: Rect, stats: Stats) -> None:
        """Leave out of the main order's draws what has long lain still, far outside `region`."""
        own = self._mirrors[draw_list.order]
        if len(draw_list.order.sprite_rows) < WORTH_CULLING:
            own.culler = None
            return
        culler = own.culler = own.culler or Culler()
        culler.update(store, draw_list, complex(region.width, region.height))
        if culler.places is not None:
            own.sync("culled", culler.column, stats)

    def begin(self, store: Store, draw_list: DrawList, order: Order, stats: Stats) -> None:
        """Until `end`, `draw_run` works for this order, which has been uploaded."""
        device, pages = self._device, self.supply.pages.texture
        device.bind(UNITS["pages"], pages)
        device.bind(UNITS["frames"], self.frames.mirror.texture)
        mirrors = self._mirrors[store]
        device.bind(UNITS["groups"], mirrors.groups.texture)
        self._uniforms: dict[str, object] = {
            "page_size": (pages.width, pages.height),
            "history_layers": _HISTORY_LAYERS[draw_list.moment.step % motion.HISTORY],
        }
        self._scene = store, draw_list, order, stats, mirrors
        own = self._mirrors[order]
        self._kept = None if own.culler is None else own.culler.places
        self._order_mirror = own.by_name.get("order" if self._kept is None else "culled")
        self._bound: tuple[_Mirrors | None, int] = None, 0

    def end(self) -> None:
        del self._scene, self._bound

    def draw_run(
        self,
        run: Run,
        target: Surface,
        space: Affine,
        route: Route,
        faded: bool = True,
        part: tuple[int, int] | None = None,
        extra: Mapping[str, object] | None = None,
    ) -> None:
        """Draw into the bound target. `part` is a range of the run's quads."""
        if self.frames.switches:
            route = Route(route.factors, route.switches | self.frames.switches)
        if run.of_emitters:
            self._draw_particles(run, target, space, route)
            return
        (store, draw_list, order, stats, mirrors), uniforms = self._scene, self._uniforms
        _, step_seconds, lag = draw_list.moment
        batch = store.batches[run.batch_row] if run.batch_row else None
        start, stop = part or (0, run.length if batch is None else batch.count)
        if batch is None:
            switches = self._bind(mirrors, order)
            start, stop = run.first + start, run.first + stop
            if self._kept is not None and run.bundle is None:  # That has a table of its own.
                start, stop = self._kept.searchsorted((start, stop)).tolist()
                if start == stop:
                    return
            uniforms["run"] = start, stop - start, 0, 0
            uniforms["timing"] = lag, lag, lag, step_seconds
            if not run.inherits:
                switches = switches & ~HAS["visible"] | HAS["no_parent"]
        else:
            switches = self._bind(self._mirrors[batch], None)
            switches |= HAS["anchor"] * (batch.anchor[0] != USE_PIVOT)
            origin = 0j if draw_list.origins is None else draw_list.origins[run.batch_row]
            high = complex(np.complex64(origin)) if origin else 0j
            low = origin - high
            uniforms["run"] = start, stop - start, run.batch_row, len(batch.textures)
            uniforms["timing"] = *batch.lags, step_seconds
            uniforms["batch_origin"] = high.real, high.imag, low.real, low.imag
            uniforms["batch_anchor"] = batch.anchor
        switches |= HAS["drawn"] * self.frames.has_drawn | HAS["no_fade"] * (not faded)
        uniforms["switches"] = switches
        uniforms["into_pixels"], uniforms["projection"] = _view(space, *target[1:])
        program = self._programs.choose(
            batch is not None, stop - start, switches, self.frames.has_soft_trim, route.switches
        )
        program.set(uniforms if extra is None else {**uniforms, **extra})
        self._device.gl.BlendFuncSeparate(*route.factors)
        program.draw_quads(stop - start, stats)

    def _draw_particles(self, run: Run, target: Surface, space: Affine, route: Route) -> None:
        (_, _, order, stats, _), device, units = self._scene, self._device, particle_pass.UNITS
        mirrors, uniforms = self._mirrors[order].particles, self._uniforms
        assert mirrors is not None
        uniforms["into_pixels"], uniforms["projection"] = _view(space, *target[1:])
        for draw in mirrors.draws(run):
            self._bound = None, 0
            device.bind(units["records"], draw.records.texture)
            device.bind(units["emitters"], mirrors.emitters.mirror.texture)
            device.bind(units["owners"], mirrors.owners.mirror.texture)
            program = self.supply.programs.get(
                "particle", route.switches, units, particle_pass.CONSTANTS
            )
            program.set(uniforms | {"run": draw[1:]})
            device.gl.BlendFuncSeparate(*route.factors)
            program.draw_quads(draw.length, stats)

    def _bind(self, mirrors: _Mirrors, order: Order | None) -> int:
        """Bind the columns, and return the switches that say which there are."""
        if self._bound[0] is not mirrors:
            switches, bind = 0, self._device.bind
            if order is not None and self._order_mirror is not None:
                bind(UNITS["order"], self._order_mirror.texture)
            for name, mirror in mirrors.by_name.items():
                bind(UNITS[name], mirror.texture)
                switches |= HAS[name] if mirror.history is None else HAS[name] | MOVING[name]
            self._bound = mirrors, switches
        return self._bound[1]

    def _frames_to_check(
        self, store: Store, order: Order, mirrors: _Mirrors
    ) -> NDArray[Any] | None:
        """Those of the sprites that are drawn, unless it is plain that all are ready."""
        column = store.sprites.frame
        frame_ids, ready = column.array[:, 0], self.frames.ready
        if mirrors.epoch is not self.frames.epoch:
            mirrors.unready_lines = ALL_LINES
        else:
            lines = mirrors.unready_lines | column.changes.since(mirrors.checked_at[0])
            if all(ready.take(frame_ids[span]).all() for span in spans(lines, len(frame_ids))):
                mirrors.unready_lines = 0
                return None
            mirrors.unready_lines = lines
        return np.asarray(frame_ids.take(order.sprite_rows))

    def _require(self, frame_ids: NDArray[Any], bake: Baker, stats: Stats) -> None:
        """Make frames ready, and with them all others that are cut from the same sheets."""
        frames = self.frames
        frames.refresh(stats)
        if sheets := frames.missing(frame_ids):
            frames.bakery.bring(sheets, stats)
            for sheet in sheets:
                if isinstance(sheet, Cache) and not frames.bakery.drawn.stamps[sheet.id]:
                    bake(sheet)
            frames.settle(stats)

    def _mirrors_of(self, owner: Store | Order | BatchArrays) -> _Mirrors:
        mirrors = self._mirrors.get(owner)
        if mirrors is None:
            mirrors = self._mirrors[owner] = _Mirrors(self._device.ctx)
        return mirrors


_HISTORY_LAYERS = [
    tuple(1 + (step - age) % motion.HISTORY for age in range(motion.HISTORY))
    for step in range(motion.HISTORY)
]


@lru_cache(maxsize=64)
def _view(space: Affine, corner: tuple[int, int], viewport: tuple[int, ...]) -> tuple[bytes, bytes]:
    x, y, width, height = viewport
    shifted = space._replace(origin=space.origin - complex(corner[0] + x, corner[1] + y))
    return as_mat3x2(shifted), _projection(width, height)


@lru_cache(maxsize=256)
def _projection(width: int, height: int) -> bytes:
    matrix = matrix44.create_orthogonal_projection(0, width, 0, height, -1, 1, dtype="f4")
    return bytes(matrix.tobytes())

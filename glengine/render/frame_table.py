"""Where each frame lies on the pages at one density, in the form that shaders/sprite.vert reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glengine.canvas.job import Pair
from glengine.core.columns import Column, distinct
from glengine.gpu.mirrors import Mirror
from glengine.gpu.stats import Stats
from glengine.images.registry import grown
from glengine.images.sheet import SHEETS, Sheet
from glengine.images.texture import FRAMES, Texture
from glengine.render.supply import Bakery, Supply

TEXELS_PER_FRAME = 4
TURNED, SHARP, ON_BASELINE, MIPMAPPED = 1, 2, 4, 8
SOFT_LEFT = 16  # The top, right and bottom follow in the next three bits.


class FrameTable:
    """A frame is ready once its sheet is up to date on the pages and its texels are filled in."""

    def __init__(self, supply: Supply, density: Pair) -> None:
        self.bakery = Bakery(supply, density)
        self.mirror = Mirror(supply.bench.device.ctx)
        self.ready = np.ones(1, np.bool_)  # By frame id. Frame 0 is nothing, and always ready.
        self.epoch = object()  # Replaced when a frame that is in use may have ceased to be ready.
        self.has_soft_trim = False
        self.has_drawn = False  # Whether any frame's texels differ from its units.
        self.switches: frozenset[str] = frozenset()  # What else its frames ask of a shader.
        self.last_used = 0
        self._supply = supply
        self._texels = Column((0, 0, 0, 0), np.float32, TEXELS_PER_FRAME)
        self._texels.allocate()
        self._serials = np.zeros(1, np.int64)
        self._stamps = np.zeros(1, np.int64)  # Of the resident that each was filled in from.
        self._seen_versions = (-1, -1, -1)

    def refresh(self, stats: Stats) -> None:
        """Forget the frames that are gone, since their ids will be used again, or out of date."""
        versions = FRAMES.version, SHEETS.version, self._supply.pages.layout
        if versions == self._seen_versions:
            return
        self._supply.refresh(stats)
        versions = *versions[:2], self._supply.pages.layout  # A stand-in may just have moved.
        edited = self.bakery.drawn.sweep()
        with FRAMES.lock:
            if FRAMES.version != self._seen_versions[0]:
                count = len(FRAMES.serials)
                self._serials, self._stamps = (
                    grown(self._serials, count),
                    grown(self._stamps, count),
                )
                self.ready, kept = grown(self.ready, count), self._serials == FRAMES.serials
                self.ready &= kept
                self._stamps *= kept
            if edited:
                stale = np.zeros(len(SHEETS.serials), np.bool_)
                stale[edited] = True
                self.ready &= ~stale.take(FRAMES.records["sheet"])
                self.epoch = object()
        if versions[2] != self._seen_versions[2]:
            self.ready[1:], self._stamps[:], self.epoch = False, 0, object()
        self._seen_versions = versions

    def missing(self, frame_ids: NDArray[Any]) -> list[Sheet]:
        """The sheets of those frames that are not ready."""
        ready = self.ready.take(frame_ids)
        if ready.all():
            return []
        sheet_ids = distinct(FRAMES.records["sheet"][frame_ids[~ready]])
        return [Sheet.by_id[index] for index in sheet_ids]

    def settle(self, stats: Stats) -> None:
        """Make ready every frame whose sheet has been brought."""
        with FRAMES.lock:  # No new frame can appear, so none can refer to a sheet that is stale.
            self.refresh(stats)
            sheets = FRAMES.records["sheet"]
            stamps = self._supply.pixels.stamps.take(sheets, mode="clip")
            stamps += self.bakery.drawn.stamps.take(sheets, mode="clip")
            self.ready = (stamps != 0) & (FRAMES.serials != 0)
            ids = (self.ready & (stamps != self._stamps)).nonzero()[0]
            records = FRAMES.records[ids]
            self._serials[ids], self._stamps[ids] = FRAMES.serials[ids], stamps[ids]
        self.ready[0] = True
        if len(ids):
            self._fill(ids, records)

    def image(self, texture: Texture) -> dict[str, tuple[float, ...]]:
        """A ready frame as the Image of shaders/effect.frag."""
        first = texture._frame_id * TEXELS_PER_FRAME
        box, source, whole, texels = self._texels.array[first : first + TEXELS_PER_FRAME]
        size, pivot, density = whole[:2], whole[2:], texels[2:]
        return {
            "period_and_corner": (*np.rint(size * density), *source[:2]),
            "image": (*np.rint((box[:2] + pivot * size) * density), *texels[:2]),
            "density_layer_and_flags": (*density, *source[2:]),
        }

    def upload(self, stats: Stats) -> None:
        if self._texels.dirty or not self.mirror.shows(self._texels):
            self._texels.flush()
            self.mirror.sync(self._texels, stats)

    def _fill(self, ids: NDArray[np.intp], frames: NDArray[Any]) -> None:
        sheet_ids, which = np.unique(frames["sheet"], return_inverse=True)
        residents = map(self.bakery.resident, sheet_ids.tolist())
        sheets = np.array(
            [(*each.source, each.has_own_box, each.on_baseline) for each in residents]
        )
        place, texels, origin, density, own, on_baseline = np.split(
            sheets[which], [3, 5, 7, 9, 10], 1
        )

        trim, stored, size = frames["trim"], frames["stored"], frames["size"]
        soft = np.hstack([trim > 0, trim + stored < size])
        soft &= (frames["smooth"] & stored.all(axis=1))[:, None] & (own == 0)
        flags = (
            frames["turned"] * TURNED + ~frames["smooth"] * SHARP + frames["mipmaps"] * MIPMAPPED
        )
        flags = flags + soft @ (SOFT_LEFT << np.arange(4)) + on_baseline[:, 0] * ON_BASELINE
        turned = frames["turned"][:, None]
        far = frames["corner"] + np.where(turned, stored[:, ::-1], stored)
        corner = np.minimum(np.floor(frames["corner"] * density + 0.5), texels - 1)
        extent = np.maximum(np.floor(far * density + 0.5) - corner, 1)
        extent = np.where(own, texels, np.where(turned, extent[:, ::-1], extent))
        top_left = np.where(own, origin, trim + frames["offset"] - frames["pivot"] * size)
        stored = np.where(own, texels / density, stored)
        source = [place[:, :2] + corner, place[:, 2:], flags[:, None]]
        ratio = extent / np.maximum(stored, 1e-9)
        values = np.hstack([top_left, stored, *source, size, frames["pivot"], extent, ratio])

        column = self._texels
        column.make_room((int(ids.max()) + 1) * TEXELS_PER_FRAME)
        rows = (ids[:, None] * TEXELS_PER_FRAME + np.arange(TEXELS_PER_FRAME)).ravel()
        column.array[rows] = values.reshape(-1, 4)
        column.touch(rows)
        if frames["mipmaps"].any():
            self.switches = frozenset(["MIPMAPS"])
        self.has_soft_trim |= bool(soft.any())
        self.has_drawn |= bool((density != 1).any() or own.any())
